//! `signs.cfg`. Each line is `MAP GRAPHIC X Y Z TEXT`.

use liegeward_core::model::Facet;

use super::{
    Import,
    data_folder::{self, DataFile, Point},
    fixtures::{self, Fixture, Slot, Taken},
    report::{Arrival, Loss},
};

/// A text such as `#1016093` is the number of a line in the client's own files.
pub const NO_WORDS: &str = "without its words, which are in the UO client's files";

struct Sign {
    map: u16,
    graphic: u16,
    point: Point,
    text: String,
}

pub fn import(import: &mut Import, taken: &mut Taken) {
    for file in import.data.read("signs.cfg", "cfg", &mut import.report) {
        for (number, line) in (1..).zip(file.text.lines().map(str::trim)) {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let outcome = match parse(line) {
                Ok(sign) => add(import, &file, taken, sign),
                Err(cause) => Err(import.report.unreadable(file.fault(number, cause))),
            };
            import.report.count("Signs", outcome);
        }
    }
}

fn parse(line: &str) -> Result<Sign, String> {
    let mut words = line.split_whitespace();
    let map = data_folder::number(words.next().unwrap_or_default())?;
    let graphic = data_folder::number(words.next().unwrap_or_default())?;
    let point = Point::parse(&mut words)?;
    Ok(Sign { map, graphic, point, text: words.collect::<Vec<_>>().join(" ") })
}

fn add(import: &mut Import, file: &DataFile, taken: &mut Taken, sign: Sign) -> Result<Arrival, Loss> {
    let facets: &[Facet] = match sign.map {
        0 => &[Facet::Felucca, Facet::Trammel],
        1 => &[Facet::Felucca],
        2 => &[Facet::Trammel],
        _ => return Err(Loss::other_map()),
    };
    let at = taken.claim(facets, sign.point, Slot::Sign)?;
    let mut fixture = Fixture { item: "sign".into(), graphic: Some(sign.graphic), ..Fixture::default() };
    let is_numbered = sign.text.starts_with('#');
    if !is_numbered && !sign.text.is_empty() {
        fixture.props.insert("text", sign.text);
    }
    fixtures::add(import, file, at, &fixture);
    Ok(if is_numbered { Arrival::InPart(Loss::new(NO_WORDS)) } else { Arrival::Whole })
}
