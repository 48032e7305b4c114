//! `teleporters.json`.

use serde::Deserialize;

use super::{
    Import,
    data_folder::{self, DataFile, Point},
    fixtures::{self, Fixture, Site, Slot, Taken, UNSEEN},
    report::{Arrival, Loss},
};

#[derive(Deserialize)]
struct Teleporter {
    src: End,
    dst: End,
    #[serde(default)]
    back: bool,
}

#[derive(Deserialize)]
struct End {
    map: String,
    loc: Point,
}

pub fn import(import: &mut Import, taken: &mut Taken) {
    for file in import.data.read("teleporters.json", "json", &mut import.report) {
        for teleporter in file.json_entries(&mut import.report) {
            let outcome = teleporter.and_then(|Teleporter { src, dst, back }| {
                if back {
                    let way_back = add(import, &file, taken, &dst, &src);
                    import.report.count("Teleporters", way_back);
                }
                add(import, &file, taken, &src, &dst)
            });
            import.report.count("Teleporters", outcome);
        }
    }
}

fn add(import: &mut Import, file: &DataFile, taken: &mut Taken, from: &End, to: &End) -> Result<Arrival, Loss> {
    let to = Site::new(Some(data_folder::facet(&to.map)?), to.loc)?;
    let at = taken.claim(&[data_folder::facet(&from.map)?], from.loc, Slot::Teleporter)?;
    let fixture = Fixture { item: "teleporter".into(), graphic: Some(UNSEEN), to: Some(to), ..Fixture::default() };
    fixtures::add(import, file, at, &fixture);
    Ok(Arrival::Whole)
}
