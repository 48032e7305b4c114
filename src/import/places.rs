//! The `[[place]]` that a region or a named place becomes.

use liegeward_core::model::{Area, Position, Tune};
use serde::Serialize;

use super::{
    Import,
    data_folder::{DataFile, id_of},
};

#[derive(Serialize)]
pub struct Place {
    pub name: String,
    #[serde(flatten)]
    pub at: Position,
    pub areas: Vec<Area>,
    pub rules: Vec<&'static str>,
    pub music: Option<Tune>,
    pub unlisted: bool,
}

#[derive(Serialize)]
struct Entry {
    id: String,
    #[serde(flatten)]
    place: Place,
}

pub fn add(import: &mut Import, file: &DataFile, place: Place) {
    let id = import.overlay.new_id(file, &id_of(&format!("{} {}", place.at.facet, place.name)));
    import.overlay.add("places", "place", file, &Entry { id, place });
}
