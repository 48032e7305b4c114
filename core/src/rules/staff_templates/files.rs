//! A staff entry as a file of an overlay.

use super::state::{StaffEntry, TemplateId};

pub struct TemplateFile {
    /// Within a shard.
    pub path: String,
    pub text: String,
}

impl TemplateFile {
    pub fn of(id: &TemplateId, entry: &StaffEntry) -> TemplateFile {
        match id {
            TemplateId::Spawn(facet, name) => {
                let prefix = format!("templates/spawns/{}/", facet.to_string().to_lowercase());
                TemplateFile::new(&prefix, "spawn", name, entry)
            }
            TemplateId::Mission(name) => TemplateFile::new("templates/data/missions_", "mission", name, entry),
        }
    }

    /// Each entry has a file of its own, and an amendment another, so that a later export can be copied over an
    /// earlier one and lose nothing of it.
    pub fn new(prefix: &str, kind: &str, name: &str, entry: &StaffEntry) -> TemplateFile {
        let mut text = format!("[[{kind}]]\nid = {}\n", toml::Value::from(name));
        if entry.amends {
            text += "amend = true\n";
        }
        for (key, value) in &entry.keys {
            text += &format!("{key} = {}\n", written(value));
        }
        let folder = if entry.amends { "staff_changes" } else { "staff" };
        let file = name.replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "-");
        let file = liegeward_os::portable_file_stem(&file);
        TemplateFile { path: format!("{prefix}{folder}/{file}.toml"), text }
    }
}

/// A list of tables has a line for each.
fn written(value: &toml::Value) -> String {
    let Some(tables) = value.as_array().filter(|list| list.iter().any(toml::Value::is_table)) else {
        return value.to_string();
    };
    let mut text = String::from("[\n");
    for table in tables {
        text += &format!("  {table},\n");
    }
    text + "]"
}
