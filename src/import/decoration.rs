//! `Decoration/FOLDER/*.cfg`. A heading such as `Static 0x0063 (Hue=0x58)` is followed by an `X Y Z` for each piece.

use std::collections::BTreeMap;

use liegeward_core::model::{Facet, terrain::TileFlags};

use super::{
    Import,
    data_folder::{self, DataFile, Point},
    doors,
    fixtures::{self, Fixture, Site, Slot, Taken, UNSEEN},
    report::{Arrival, Loss},
    signs::NO_WORDS,
};

/// The types that work here, by a word in their names, with their item templates.
const WORKING: [(&str, &str); 3] = [("ankh", "ankh"), ("forge", "forge"), ("oven", "oven")];
/// The types with these words do something unseen, or something that their looks would falsely promise.
const NOT_FOR_SHOW: [&str; 6] = ["trap", "spawner", "teleporter", "moongate", "warningitem", "hintitem"];

struct Heading<'a> {
    kind: &'a str,
    graphic: Option<u16>,
    /// By their names in lower case.
    properties: BTreeMap<String, &'a str>,
}

/// What each piece under one heading becomes.
struct Piece {
    fixture: Fixture,
    slot: Slot,
    lack: Option<Loss>,
}

pub fn import(import: &mut Import, taken: &mut Taken) {
    for file in import.data.read("Decoration", "cfg", &mut import.report) {
        let (mut row, mut piece) = ("Decoration", None);
        for (number, line) in (1..).zip(file.text.lines().map(str::trim)) {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            if line.starts_with(char::is_alphabetic) {
                let read = Heading::parse(line).and_then(|heading| {
                    row = heading.row();
                    match facets(&file) {
                        Ok(_) => piece_for(import, &file, &heading),
                        Err(loss) => Ok(Err(loss)),
                    }
                });
                piece = Some(read.unwrap_or_else(|cause| Err(import.report.unreadable(file.fault(number, cause)))));
                continue;
            }
            let outcome = match (&piece, Point::parse(line.split_whitespace())) {
                (Some(Ok(piece)), Ok(point)) => add(import, &file, taken, piece, point),
                (Some(Err(loss)), _) => Err(loss.clone()),
                (None, _) => Err(import.report.unreadable(file.fault(number, "expected a type and a graphic first"))),
                (_, Err(cause)) => Err(import.report.unreadable(file.fault(number, cause))),
            };
            import.report.count(row, outcome);
        }
    }
}

fn facets(file: &DataFile) -> Result<&'static [Facet], Loss> {
    match file.folders.first().map_or("", String::as_str) {
        "britannia" => Ok(&[Facet::Felucca, Facet::Trammel]),
        "felucca" => Ok(&[Facet::Felucca]),
        "trammel" => Ok(&[Facet::Trammel]),
        other => Err(Loss::naming("not in the folder Britannia, Felucca or Trammel", [other])),
    }
}

fn add(import: &mut Import, file: &DataFile, taken: &mut Taken, piece: &Piece, point: Point) -> Result<Arrival, Loss> {
    let at = taken.claim(facets(file)?, point, piece.slot)?;
    fixtures::add(import, file, at, &piece.fixture);
    Ok(piece.lack.clone().map_or(Arrival::Whole, Arrival::InPart))
}

impl Heading<'_> {
    fn parse(line: &str) -> Result<Heading<'_>, String> {
        let (start, rest) = line.split_once('(').unwrap_or((line, ""));
        let (kind, graphic) = match start.trim().split_once(char::is_whitespace) {
            Some((kind, graphic)) => (kind, Some(data_folder::number(graphic.trim())?)),
            None => (start.trim(), None),
        };
        let mut properties = BTreeMap::new();
        for property in rest.strip_suffix(')').unwrap_or(rest).split(';') {
            let (name, value) = property.split_once('=').unwrap_or((property, ""));
            properties.insert(name.trim().to_lowercase(), value.trim());
        }
        Ok(Heading { kind, graphic, properties })
    }

    fn get(&self, property: &str) -> Option<&str> {
        self.properties.get(property).copied().filter(|value| !value.is_empty())
    }

    fn is(&self, kind: &str) -> bool {
        self.kind.eq_ignore_ascii_case(kind)
    }

    fn mentions(&self, word: &str) -> bool {
        self.kind.to_lowercase().contains(word)
    }

    fn is_door(&self) -> bool {
        self.mentions("door") || (self.mentions("gate") && !self.mentions("moongate"))
    }

    /// Of the report.
    fn row(&self) -> &'static str {
        if self.is_door() {
            "Doors"
        } else if self.mentions("teleporter") {
            "Teleporters"
        } else {
            "Decoration"
        }
    }

    /// `LampPost1` gives `lamp post`.
    fn noun(&self) -> String {
        let mut noun = String::new();
        for letter in self.kind.chars().filter(|letter| letter.is_alphabetic()) {
            if letter.is_uppercase() {
                noun.push(' ');
            }
            noun.extend(letter.to_lowercase());
        }
        let is_jargon = |word: &&str| ["addon", "east", "south", "fillable", "localized"].contains(word);
        noun.split_whitespace().filter(|word| !is_jargon(word)).collect::<Vec<_>>().join(" ")
    }
}

/// The outer error is a fault in the heading. The inner one is why its pieces are left out.
fn piece_for(import: &mut Import, file: &DataFile, heading: &Heading) -> Result<Result<Piece, Loss>, String> {
    let Some(graphic) = heading.graphic else { return Ok(Err(Loss::naming("it names no graphic", [heading.kind]))) };
    let hue = heading.get("hue").map(data_folder::number).transpose()?;
    let name = heading.get("name").map(str::to_owned);
    let fixture = Fixture { name, hue, graphic: Some(graphic), ..Fixture::default() };
    if heading.is_door() {
        let swing = doors::swing(heading.get("facing").unwrap_or("WestCW"))?;
        let item = doors::add_template(import, file, &heading.noun(), graphic, swing);
        return Ok(Ok(Piece { fixture: Fixture { item, graphic: None, ..fixture }, slot: Slot::Door, lack: None }));
    }
    if heading.is("Teleporter") || heading.is("KeywordTeleporter") {
        let Some(to) = heading.get("pointdest") else { return Ok(Err(Loss::new("it leads nowhere"))) };
        return Ok(teleporter(heading, Point::parse(to.trim_matches(['(', ')']).split(','))?, fixture));
    }
    if NOT_FOR_SHOW.iter().any(|word| heading.mentions(word)) {
        return Ok(Err(Loss::naming("nothing here works like its type", [heading.kind])));
    }
    Ok(Ok(furnishing(import, heading, graphic, fixture)))
}

fn teleporter(heading: &Heading, to: Point, mut fixture: Fixture) -> Result<Piece, Loss> {
    fixture.to = Some(Site::new(heading.get("mapdest").map(data_folder::facet).transpose()?, to)?);
    fixture.graphic = Some(UNSEEN);
    fixture.item = "teleporter".into();
    if heading.is("KeywordTeleporter") {
        let word = heading.get("substring").ok_or(Loss::new(NO_WORDS))?;
        fixture.item = "listening_stone".into();
        fixture.props.insert("word", word.to_lowercase());
    }
    Ok(Piece { fixture, slot: Slot::Teleporter, lack: None })
}

fn furnishing(import: &Import, heading: &Heading, graphic: u16, mut fixture: Fixture) -> Piece {
    let tile = import.content.terrain.static_data(graphic);
    let is_solid = tile.flags.has(TileFlags::IMPASSABLE) || heading.is("Blocker");
    let is_plain = heading.mentions("static") || heading.is("Blocker");
    let working = WORKING.iter().find(|(word, _)| heading.mentions(word)).map(|&(_, item)| item);
    fixture.item = working.unwrap_or(if is_solid { "solid_scenery" } else { "scenery" }).into();
    if fixture.name.is_none() && working.is_none() {
        let name = if is_plain { tile.name.to_owned() } else { heading.noun() };
        fixture.name = Some(name).filter(|name| !name.is_empty());
    }
    let lack = if heading.get("labelnumber").is_some() {
        Some(Loss::new(NO_WORDS))
    } else if heading.mentions("addon") || heading.mentions("ankh") {
        Some(Loss::new("only one tile of a thing that may have several"))
    } else if tile.flags.has(TileFlags::SURFACE) && !is_solid {
        Some(Loss::new("it cannot be stood on"))
    } else if !is_plain && working.is_none() {
        Some(Loss::new("only its looks: it cannot be opened, lit or used"))
    } else {
        None
    };
    Piece { fixture, slot: Slot::Graphic(graphic), lack }
}
