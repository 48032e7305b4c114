//! A door opens to the graphic after its template's, so each look and facing gets an item template.

use serde::Serialize;

use super::{Import, data_folder::DataFile};

/// How far east and south a door of each facing moves as it opens.
const SWINGS: [(&str, [i8; 2]); 8] = [
    ("WestCW", [-1, 1]),
    ("EastCCW", [1, 1]),
    ("WestCCW", [-1, 0]),
    ("EastCW", [1, -1]),
    ("SouthCW", [1, 1]),
    ("NorthCCW", [1, -1]),
    ("SouthCCW", [0, 0]),
    ("NorthCW", [0, -1]),
];

#[derive(Serialize)]
struct Door<'a> {
    id: &'a str,
    base_id: &'static str,
    name: &'a str,
    graphic: u16,
    props: Props,
}

#[derive(Serialize)]
struct Props {
    swing: [i8; 2],
}

pub fn swing(facing: &str) -> Result<[i8; 2], String> {
    let found = SWINGS.iter().find(|(name, _)| name.eq_ignore_ascii_case(facing));
    found.map(|&(_, swing)| swing).ok_or_else(|| format!("`{facing}` is not a facing, such as WestCW"))
}

/// Returns the template's id.
pub fn add_template(import: &mut Import, file: &DataFile, name: &str, graphic: u16, swing: [i8; 2]) -> String {
    let id = import.overlay.new_id(file, &format!("door_{graphic}"));
    let door = Door { id: &id, base_id: "door", name, graphic, props: Props { swing } };
    import.overlay.add("items", "item", file, &door);
    id
}
