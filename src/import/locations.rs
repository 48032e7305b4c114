//! `Locations/*.json`: the named places that staff go to.

use serde::Deserialize;

use super::{
    Import,
    data_folder::{self, DataFile, Point},
    places::{self, Place},
    report::{Arrival, Loss},
};

/// The outermost one has the name of the map.
#[derive(Deserialize)]
struct Category {
    name: String,
    #[serde(default)]
    categories: Vec<Category>,
    #[serde(default)]
    locations: Vec<Location>,
}

#[derive(Deserialize)]
struct Location {
    name: String,
    location: Point,
}

pub fn import(import: &mut Import) {
    for file in import.data.read("Locations", "json", &mut import.report) {
        if let Some(all) = file.json::<Category>(&mut import.report) {
            add_category(import, &file, &all.name, &all);
        }
    }
}

fn add_category(import: &mut Import, file: &DataFile, map: &str, category: &Category) {
    for location in &category.locations {
        let outcome = add(import, file, map, &category.name, location);
        import.report.count("Named places", outcome);
    }
    for inner in &category.categories {
        add_category(import, file, map, inner);
    }
}

fn add(import: &mut Import, file: &DataFile, map: &str, category: &str, location: &Location) -> Result<Arrival, Loss> {
    let at = location.location.on(data_folder::facet(map)?)?;
    // Many are called only `Entrance` or `Level 1`.
    let name = format!("{category} {}", location.name);
    places::add(import, file, Place { name, at, areas: Vec::new(), rules: Vec::new(), music: None, unlisted: true });
    Ok(Arrival::Whole)
}
