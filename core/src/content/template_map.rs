//! Templates that have ids: how they are amended, and how they inherit.

use itertools::Itertools;
use serde::de::DeserializeOwned;

use super::{
    ContentFiles, TemplateEntry, TemplateMap,
    sources::is_in_folder,
    template_entry::unknown,
    written::{Written, decode_amended},
};
use crate::model::Key;

/// How many templates deep `base_id` may go. Past that it is taken for a loop.
const MAX_BASES: usize = 16;

/// All that is written under one id.
#[derive(Default)]
struct Definition<'a> {
    /// The entry, and then its amendments.
    layers: Vec<Written<'a>>,
    base: Option<Key>,
    /// Whether it is outside the folders `builtin` and `uo`, and has no entry for this terrain yet.
    is_for_any_terrain: bool,
}

impl<'a> Definition<'a> {
    fn add(&mut self, mut layer: Written<'a>, sources: &ContentFiles) {
        if let Some(base) = layer.take("base_id", &sources.findings) {
            self.base = Some(base);
        }
        self.layers.push(layer);
    }

    fn report_base(&self, cause: String, sources: &ContentFiles) {
        if let Some(layer) = self.layers.iter().rfind(|layer| layer.location.find("base_id").is_some()) {
            sources.fault(layer.blame("base_id", cause));
        }
    }
}

impl ContentFiles {
    /// Every `[[kind]]` of the TOML files whose path starts with `prefix`. A prefix such as `templates/data/loot` lets
    /// a shard add `loot_extra.toml` beside the built-in file.
    ///
    /// Each has a unique `id`, may inherit from a `base_id`, and may be changed by entries with `amend = true`. `T`
    /// reads none of those keys. `check` sees each template once it is whole. One that cannot be read is left out.
    pub fn template_map<T: DeserializeOwned>(
        &self,
        prefix: &str,
        kind: &str,
        check: impl FnMut(&TemplateEntry<T>),
    ) -> TemplateMap<T> {
        self.template_map_of_all(&[prefix], kind, check)
    }

    /// The same for several prefixes. An entry under a later one replaces that of its id under an earlier one.
    pub fn template_map_of_all<T: DeserializeOwned>(
        &self,
        prefixes: &[&str],
        kind: &str,
        mut check: impl FnMut(&TemplateEntry<T>),
    ) -> TemplateMap<T> {
        let mut definitions = self.definitions(prefixes, kind);
        let mut templates = TemplateMap::default();
        for (id, bases) in self.lineages(&definitions) {
            let mut layers = std::mem::take(&mut definitions[&id].layers);
            let inherited: Vec<_> = bases.iter().rev().flat_map(|base| &definitions[base].layers).collect();
            let tables: Vec<_> = inherited.iter().map(|layer| &layer.table).collect();
            let has_its_base = bases.first().is_none_or(|base| templates.contains_key(base));
            if has_its_base && let Some(value) = decode_amended(&mut layers, &tables, &self.findings) {
                let locations: Vec<_> =
                    inherited.into_iter().chain(&layers).rev().map(|it| it.location.clone()).collect();
                self.findings.note_locations(kind, &id, locations.clone());
                let entry = TemplateEntry { value, locations, findings: self.findings.clone() };
                check(&entry);
                templates.insert(id.clone(), entry.value);
            } else {
                self.findings.note_unreadable(&id);
            }
            definitions[&id].layers = layers;
        }
        templates.sort_unstable_keys();
        templates
    }

    /// Amendments come after every plain entry, whatever their files are called, and in the order of the overlays.
    fn definitions(&self, prefixes: &[&str], kind: &str) -> TemplateMap<Definition<'_>> {
        let (mut definitions, mut amendments) = (TemplateMap::default(), Vec::new());
        for prefix in prefixes {
            definitions.extend(self.plain_entries(prefix, kind, &mut amendments));
        }
        amendments.sort_by_key(|(_, amendment)| amendment.location.source.order);
        for (id, amendment) in amendments {
            if let Some(definition) = definitions.get_mut(&id) {
                definition.add(amendment, self);
            } else if !self.findings.is_unreadable(&id) {
                let cause = unknown(kind, &id, definitions.keys().map(Key::as_str));
                self.fault(amendment.blame(&id, format!("nothing to amend: {cause}")));
            }
        }
        definitions
    }

    /// An entry for one terrain amends that of its id for any terrain, with no need to say so.
    fn plain_entries<'a>(
        &'a self,
        prefix: &str,
        kind: &str,
        amendments: &mut Vec<(Key, Written<'a>)>,
    ) -> TemplateMap<Definition<'a>> {
        let mut definitions = TemplateMap::<Definition>::default();
        let is_for_one_terrain = |path| is_in_folder(path, "builtin") || is_in_folder(path, "uo");
        let files = self.under(prefix, ".toml").sorted_by_key(|&(path, file)| (is_for_one_terrain(path), file.order));
        for (path, file) in files {
            for mut entry in Written::all(file, kind, &self.findings) {
                if !entry.table.contains_key("id") {
                    self.fault(file.error(entry.location.span.clone(), "this entry has no `id`"));
                }
                let Some(id) = entry.take::<Key>("id", &self.findings) else { continue };
                if entry.amends {
                    amendments.push((id, entry));
                    continue;
                }
                let definition = definitions.entry(id.clone()).or_default();
                if let Some(first) = definition.layers.last()
                    && !(definition.is_for_any_terrain && is_for_one_terrain(path))
                {
                    let other = &first.location.source.origin;
                    let cause = format!("the {kind} `{id}` is also in {other}; to change that one, add `amend = true`");
                    self.fault(entry.blame(&id, cause));
                    continue;
                }
                definition.is_for_any_terrain = !is_for_one_terrain(path);
                definition.add(entry, self);
            }
        }
        definitions
    }

    /// Each id with its bases. Bases go first, so that their wrong keys are gone before anything inherits them.
    fn lineages(&self, definitions: &TemplateMap<Definition>) -> Vec<(Key, Vec<Key>)> {
        let mut lineages = Vec::new();
        for id in definitions.keys() {
            match self.bases_of(id, definitions) {
                Some(bases) => lineages.push((id.clone(), bases)),
                None => self.findings.note_unreadable(id),
            }
        }
        lineages.sort_by_key(|(_, bases)| bases.len());
        lineages
    }

    /// Its base, then the base of that, and so on.
    fn bases_of(&self, id: &Key, all: &TemplateMap<Definition>) -> Option<Vec<Key>> {
        let (mut bases, mut last) = (Vec::new(), &all[id]);
        while let Some(base) = &last.base {
            if bases.len() >= MAX_BASES {
                last.report_base(format!("`{base}` inherits from itself, or over {MAX_BASES} deep"), self);
                return None;
            }
            if !all.contains_key(base) && !self.findings.is_unreadable(base) {
                last.report_base(unknown("base", base, all.keys().map(Key::as_str)), self);
            }
            last = all.get(base)?;
            bases.push(base.clone());
        }
        Some(bases)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde::Deserialize;

    use super::*;
    use crate::content::{ContentError, ContentFile, ContentResult};

    #[derive(Debug, Default, Deserialize, PartialEq)]
    #[serde(default, deny_unknown_fields)]
    struct Beast {
        legs: u8,
        skills: BTreeMap<String, u8>,
    }

    fn beasts(text: &str) -> ContentResult<TemplateMap<Beast>> {
        let mut sources = ContentFiles::default();
        sources.insert("templates/beasts.toml", ContentFile::new("beasts.toml", text));
        let beasts = sources.template_map("templates/", "beast", |_| {});
        ContentError::if_any(&sources.findings.faults()).map(|()| beasts)
    }

    #[test]
    fn a_child_merges_tables_and_replaces_the_rest_whatever_the_line_ends() {
        let text = "\u{FEFF}[[beast]]\r\nid = 'mule'\r\nbase_id = 'horse'\r\nskills = { kick = 9 }\r\n\
                    [[beast]]\r\nid = 'horse'\r\nlegs = 4\r\nskills = { kick = 1, run = 2 }\r\n";
        let skills = [("kick".to_owned(), 9), ("run".to_owned(), 2)].into();
        assert_eq!(beasts(text).unwrap()["mule"], Beast { legs: 4, skills });
    }

    #[test]
    fn an_entry_for_one_terrain_amends_the_one_for_both() {
        let mut sources = ContentFiles::default();
        for (path, keys) in [("templates/uo/ox.toml", "legs = 3"), ("templates/zoo.toml", "legs = 4, skills.pull = 9")]
        {
            sources.insert(path, ContentFile::new(path, &format!("beast = [{{ id = 'ox', {keys} }}]")));
        }
        let lame_ox = Beast { legs: 3, skills: [("pull".to_owned(), 9)].into() };
        let beasts = sources.template_map::<Beast>("templates/", "beast", |_| {});
        assert_eq!(Vec::from_iter(beasts), [("ox".into(), lame_ox)]);
    }

    #[test]
    fn each_fault_names_file_line_and_cause() {
        for (text, place, cause) in [
            ("[[beast]]\nid = 'a'\nlegs = 'four'", "beasts.toml:3:8", "expected u8"),
            ("[[beast]]\nid = 'a'\nwings = 2", "beasts.toml:3:1", "unknown field `wings`"),
            (
                "[[beast]]\nid = 'horse'\n[[beast]]\nid = 'b'\nbase_id = 'hrose'",
                "beasts.toml:5",
                "did you mean `horse`",
            ),
            ("[[beast]]\nid = 'ox'\nbase_id = 'ox'", "beasts.toml:3", "inherits from itself"),
            ("[[beast]]\nid = 'ox'\n[[beast]]\nid = 'ox'", "beasts.toml:4", "is also in"),
            ("[[beest]]\nid = 'ox'", "beasts.toml:1", "only `[[beast]]`"),
            ("[[beast]]\nlegs = 2", "beasts.toml:1", "no `id`"),
        ] {
            let error = beasts(text).unwrap_err().to_string();
            assert!(error.contains(place) && error.contains(cause), "{error}");
        }
    }
}
