//! Templates that need no id, such as recipes, and how they are amended.

use serde::de::DeserializeOwned;
use toml::de::DeValue;

use super::{
    ContentFiles, TemplateEntry,
    written::{Written, decode_amended},
};
use crate::model::Key;

/// An entry, and then its amendments.
struct Listed<'a> {
    id: Option<Key>,
    layers: Vec<Written<'a>>,
}

impl ContentFiles {
    /// Every `[[kind]]` of the TOML files whose path starts with `prefix`, in the order of their paths.
    ///
    /// An entry with `amend = true` changes the last one that has its `id`, or else the same value under the key
    /// `known_by`. `T` reads the `id` only if that is the key.
    pub fn list<T: DeserializeOwned>(&self, prefix: &str, kind: &str, known_by: &str) -> Vec<TemplateEntry<T>> {
        let mut entries = Vec::new();
        for Listed { mut layers, .. } in self.listed(prefix, kind, known_by) {
            if let Some(value) = decode_amended(&mut layers, &[], &self.findings) {
                let locations = layers.into_iter().rev().map(|layer| layer.location).collect();
                entries.push(TemplateEntry { value, locations, findings: self.findings.clone() });
            }
        }
        entries
    }

    fn listed(&self, prefix: &str, kind: &str, known_by: &str) -> Vec<Listed<'_>> {
        let (mut list, mut amendments) = (Vec::new(), Vec::new());
        for (_, file) in self.under(prefix, ".toml") {
            for mut entry in Written::all(file, kind, &self.findings) {
                let id = if known_by == "id" { None } else { entry.take("id", &self.findings) };
                if entry.amends {
                    amendments.push((id, entry));
                } else {
                    list.push(Listed { id, layers: vec![entry] });
                }
            }
        }
        amendments.sort_by_key(|(_, amendment)| amendment.location.source.order);
        for (id, amendment) in amendments {
            self.amend(&mut list, id, amendment, kind, known_by);
        }
        list
    }

    fn amend<'a>(
        &self,
        list: &mut [Listed<'a>],
        id: Option<Key>,
        mut amendment: Written<'a>,
        kind: &str,
        known_by: &str,
    ) {
        let (key, amended) = if id.is_some() {
            ("id", list.iter_mut().rfind(|listed| listed.id == id))
        } else if let Some(wanted) = amendment.table.remove(known_by) {
            let fits = |listed: &Listed| {
                listed.layers[0].table.get(known_by).is_some_and(|own| includes(own.get_ref(), wanted.get_ref()))
            };
            (known_by, list.iter_mut().rfind(|listed| fits(listed)))
        } else {
            return self.fault(amendment.blame("amend", format!("give the `{known_by}` of the {kind} to amend")));
        };
        match amended {
            Some(listed) => listed.layers.push(amendment),
            None => self.fault(amendment.blame(key, format!("nothing to amend: no {kind} has this `{key}`"))),
        }
    }
}

/// Whether the values are the same, or the first is a list or table with all that the second has.
fn includes(whole: &DeValue, part: &DeValue) -> bool {
    match (whole, part) {
        (DeValue::String(whole), DeValue::String(part)) => whole == part,
        (DeValue::Integer(whole), DeValue::Integer(part)) => whole.as_str() == part.as_str(),
        (DeValue::Array(whole), DeValue::Array(part)) => {
            part.iter().all(|wanted| whole.iter().any(|own| includes(own.get_ref(), wanted.get_ref())))
        }
        (DeValue::Table(whole), DeValue::Table(part)) => part.iter().all(|(key, wanted)| {
            whole.get(key.get_ref().as_ref()).is_some_and(|own| includes(own.get_ref(), wanted.get_ref()))
        }),
        _ => false,
    }
}
