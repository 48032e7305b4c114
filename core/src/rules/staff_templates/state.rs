//! The templates that staff have written, as they are stored.

use serde::{Deserialize, Serialize};

use crate::model::{Facet, Key, NamedTables, TrackedMap};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TemplateId {
    Spawn(Facet, Key),
    Mission(Key),
}

impl TemplateId {
    /// The `id` of its entry in a file.
    pub fn name(&self) -> &Key {
        let (TemplateId::Spawn(_, name) | TemplateId::Mission(name)) = self;
        name
    }

    /// What the rules know it by: `trammel/wolves`.
    pub fn key(&self) -> Key {
        match self {
            TemplateId::Spawn(facet, name) => format!("{}/{name}", facet.to_string().to_lowercase()).into(),
            TemplateId::Mission(name) => name.clone(),
        }
    }
}

/// An entry as a file would have it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StaffEntry {
    pub keys: toml::Table,
    /// Whether it has only the keys that differ from an entry in the files.
    pub amends: bool,
}

#[derive(Default)]
pub struct Tables {
    pub(super) entries: TrackedMap<TemplateId, StaffEntry>,
}

impl Tables {
    pub fn named(&mut self) -> NamedTables<'_> {
        vec![("staff_templates", &mut self.entries)]
    }
}
