//! The template files that an import makes. Each comes from one file of ModernUO's, and its ids start with that file's
//! name, so a later import can add what an earlier one could not read.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use toml::ser::ValueSerializer;

use super::data_folder::DataFile;

/// How every imported id starts.
pub const ID_PREFIX: &str = "modernuo_";

#[derive(Default)]
pub struct Overlay {
    /// By path. Each is a list that has not been closed yet.
    files: BTreeMap<String, String>,
    uses_of_ids: HashMap<String, usize>,
}

impl Overlay {
    /// An id that nothing else has. Edits elsewhere in the file leave it the same.
    pub fn new_id(&mut self, file: &DataFile, name: &str) -> String {
        let id = format!("{ID_PREFIX}{}_{name}", file.id);
        let uses = self.uses_of_ids.entry(id.clone()).or_default();
        *uses += 1;
        if *uses == 1 { id } else { format!("{id}-{uses}") }
    }

    /// Adds a `[[kind]]` under that folder of `templates/`. In `uo`, it is read only on a UO installation's maps.
    pub fn add(&mut self, folder: &str, kind: &str, file: &DataFile, entry: &impl Serialize) {
        let path = format!("templates/{folder}/uo/modernuo/{}.toml", file.id);
        let text = self.files.entry(path).or_insert_with(|| format!("# Imported from ModernUO.\n\n{kind} = [\n"));
        text.push_str("  ");
        entry.serialize(ValueSerializer::new(text)).expect("an entry holds only what TOML can");
        text.push_str(",\n");
    }

    pub fn into_files(self) -> Vec<(String, String)> {
        self.files.into_iter().map(|(path, text)| (path, text + "]\n")).collect()
    }
}
