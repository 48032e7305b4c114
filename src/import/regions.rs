//! `regions.json`: towns, dungeons and other areas.

use std::collections::BTreeMap;

use liegeward_core::model::{Area, Facet};
use serde::Deserialize;

use super::{
    Era, Import,
    data_folder::{self, DataFile, Point},
    overlay::ID_PREFIX,
    places::{self, Place},
    report::{Arrival, Loss},
};

/// In the order of their release.
const EXPANSIONS: [&str; 12] = ["None", "T2A", "UOR", "UOTD", "LBR", "AOS", "SE", "ML", "SA", "HS", "TOL", "EJ"];

/// The areas of each region by its facet and its name in lower case, for the spawners that fill one.
pub type RegionAreas = BTreeMap<(Facet, String), Vec<Area>>;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Region {
    #[serde(rename = "$type", default)]
    kind: String,
    map: String,
    name: Option<String>,
    #[serde(default)]
    area: Vec<Rectangle>,
    go_location: Option<Point>,
    music: Option<String>,
    #[serde(default)]
    guards_disabled: bool,
    min_expansion: Option<String>,
    max_expansion: Option<String>,
}

#[derive(Deserialize)]
struct Rectangle {
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
}

impl Region {
    fn is_of(&self, era: Era) -> bool {
        let rank = |name: &str| EXPANSIONS.iter().position(|known| known.eq_ignore_ascii_case(name));
        let now = rank(if era == Era::Uoml { "ML" } else { "EJ" });
        self.min_expansion.as_deref().is_none_or(|first| rank(first) <= now)
            && self.max_expansion.as_deref().is_none_or(|last| rank(last) >= now)
    }

    fn rules(&self) -> Vec<&'static str> {
        match self.kind.as_str() {
            "TownRegion" | "GuardedRegion" if !self.guards_disabled => vec!["guarded"],
            "DungeonRegion" => vec!["dark"],
            "JailRegion" | "GreenAcresRegion" => vec!["no_recall"],
            _ => Vec::new(),
        }
    }

    fn arrival(&self) -> Arrival {
        match self.kind.as_str() {
            "" | "BaseRegion" | "TownRegion" | "GuardedRegion" | "DungeonRegion" => Arrival::Whole,
            kind => Arrival::InPart(Loss::naming("its type has rules that do not come", [kind])),
        }
    }
}

pub fn import(import: &mut Import) -> RegionAreas {
    let mut areas = RegionAreas::new();
    for file in import.data.read("regions.json", "json", &mut import.report) {
        for region in file.json_entries(&mut import.report) {
            let outcome = region.and_then(|region| add(import, &file, &region, &mut areas));
            import.report.count("Regions", outcome);
        }
    }
    areas
}

fn add(import: &mut Import, file: &DataFile, region: &Region, known: &mut RegionAreas) -> Result<Arrival, Loss> {
    let facet = data_folder::facet(&region.map)?;
    if !region.is_of(import.era) {
        return Err(Loss::other_era());
    }
    let name = region.name.clone().filter(|name| !name.trim().is_empty()).ok_or(Loss::new("it has no name"))?;
    let areas: Vec<_> = region.area.iter().filter_map(|it| data_folder::area(it.x1, it.y1, it.x2, it.y2)).collect();
    let first = areas.first().ok_or(Loss::new("it has no area on the map"))?;
    let middle = Point { x: first.x1.midpoint(first.x2).into(), y: first.y1.midpoint(first.y2).into(), z: 0 };
    let at = region.go_location.unwrap_or(middle).on(facet)?;
    known.insert((facet, name.to_lowercase()), areas.clone());

    let mut own_places = import.content.places.iter().filter(|(id, _)| !id.starts_with(ID_PREFIX));
    let has_a_namesake = own_places.any(|(_, place)| place.name.eq_ignore_ascii_case(&name));
    let is_a_destination = matches!(region.kind.as_str(), "TownRegion" | "DungeonRegion");
    let unlisted = has_a_namesake || !is_a_destination || region.go_location.is_none();
    let music = region.music.as_ref().and_then(|name| name.trim_end_matches("_a").parse().ok());
    places::add(import, file, Place { name, at, areas, rules: region.rules(), music, unlisted });
    Ok(region.arrival())
}
