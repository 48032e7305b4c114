//! Lists of templates, read from a shard's files with their inheritance, and the places to blame for them.

use std::{
    collections::BTreeSet,
    ops::{Deref, Range},
};

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use serde::de::DeserializeOwned;
use toml::{
    Spanned,
    de::{DeTable, DeValue, ValueDeserializer},
};

use super::{ContentError, ContentResult, Source, Sources, sources::is_in_folder};
use crate::model::{Key, words};

/// How many templates deep `base_id` may go. Past that it is taken for a loop.
const MAX_BASES: usize = 16;
/// Ends the id under which an amended entry serves as the base of its amendment.
const AMENDED: &str = " as first written";

/// Templates by id. It is hashed, since the rules look them up all the time, and keeps the order they were put in.
pub type TemplateMap<T> = IndexMap<Key, T, FxBuildHasher>;

impl Source {
    fn tables(&self, kind: &str) -> ContentResult<Vec<Spanned<DeValue<'_>>>> {
        let document = DeTable::parse(self.read()).map_err(|error| self.toml_error(&error))?;
        let mut tables = Vec::new();
        for (key, value) in document.into_inner() {
            match value.into_inner() {
                DeValue::Array(array) if key.get_ref() == kind => tables.extend(array),
                _ => return Err(self.error(key.span(), format!("this file holds only `[[{kind}]]` entries"))),
            }
        }
        Ok(tables)
    }

    fn entry<T: DeserializeOwned>(&self, table: Spanned<DeValue>) -> ContentResult<TemplateEntry<T>> {
        let start = table.span().start;
        let value = T::deserialize(ValueDeserializer::from(table)).map_err(|error| self.toml_error(&error))?;
        Ok(TemplateEntry { value, source: self.clone(), start })
    }
}

impl Sources {
    /// Checks that an entry's script is in that folder of `scripts/`.
    pub fn require_script<T>(&self, entry: &TemplateEntry<T>, folder: &str, id: &str) -> ContentResult<()> {
        let path = format!("scripts/{folder}/{id}.lua");
        entry.ensure(self.get(&path).is_some(), id, &format!("there is no script {path}"))
    }

    /// Every `[[kind]]` of the TOML files whose path starts with `prefix`. A prefix such as `templates/data/shops`
    /// lets a shard add `shops_extra.toml` beside the built-in file.
    pub fn list<T: DeserializeOwned>(&self, prefix: &str, kind: &str) -> ContentResult<Vec<TemplateEntry<T>>> {
        let mut entries = Vec::new();
        for (_, source) in self.under(prefix, ".toml") {
            for table in source.tables(kind)? {
                entries.push(source.entry(table)?);
            }
        }
        Ok(entries)
    }

    /// Like `list`, for entries that each have a unique `id` and may inherit from a `base_id`. `T` reads neither key.
    /// Tables merge key by key, and all else is replaced. `check` sees each entry once it is whole. An entry for one
    /// terrain may have the id of one for both, and then inherits from it and takes its place.
    pub fn template_map<T: DeserializeOwned>(
        &self,
        prefix: &str,
        kind: &str,
        mut check: impl FnMut(&TemplateEntry<T>) -> ContentResult<()>,
    ) -> ContentResult<TemplateMap<T>> {
        let (mut written, mut amendable) = (TemplateMap::default(), BTreeSet::new());
        let is_for_one_terrain = |path| is_in_folder(path, "builtin") || is_in_folder(path, "uo");
        for (path, source) in self.under(prefix, ".toml").sorted_by_key(|&(path, _)| is_for_one_terrain(path)) {
            for table in source.tables(kind)? {
                let (id, mut entry) = Written::read(source, table)?;
                if !is_for_one_terrain(path) {
                    amendable.insert(id.clone());
                } else if let Some(first) = amendable.take(&id).and_then(|id| written.swap_remove(&id)) {
                    let base = Key::from(format!("{id}{AMENDED}"));
                    entry.base.get_or_insert(base.clone());
                    written.insert(base, first);
                }
                if let Some(first) = written.get(&id).map(|first: &Written| &first.source.origin) {
                    return Err(entry.blame(&id, format!("the {kind} `{id}` is also in {first}")));
                }
                written.insert(id, entry);
            }
        }
        let mut lines =
            written.iter().map(|(id, entry)| Ok((id, entry.ancestry(&written)?))).collect::<ContentResult<Vec<_>>>()?;
        // Bases go first, so that a wrong value is reported in the file that holds it.
        lines.sort_by_key(|(_, line)| line.len());
        let mut templates = TemplateMap::default();
        for (id, line) in lines {
            let mut whole = DeTable::new();
            for ancestor in line.iter().rev() {
                inherit(&mut whole, &ancestor.table);
            }
            let entry = line[0].source.entry(Spanned::new(line[0].span.clone(), DeValue::Table(whole)))?;
            check(&entry)?;
            templates.insert(id.clone(), entry.value);
        }
        templates.retain(|id, _| !id.ends_with(AMENDED));
        templates.sort_unstable_keys();
        Ok(templates)
    }
}

/// An entry as it stands in its file, before it inherits.
struct Written<'a> {
    source: &'a Source,
    span: Range<usize>,
    base: Option<Key>,
    table: DeTable<'a>,
}

impl<'a> Written<'a> {
    fn read(source: &'a Source, value: Spanned<DeValue<'a>>) -> ContentResult<(Key, Written<'a>)> {
        let span = value.span();
        let DeValue::Table(mut table) = value.into_inner() else { return Err(source.error(span, "expected a table")) };
        let mut take = |key| table.remove(key).map(|value| Ok(source.entry::<Key>(value)?.value)).transpose();
        let (id, base, _comment) = (take("id")?, take("base_id")?, take("comment")?);
        let id = id.ok_or_else(|| source.error(span.clone(), "this entry has no `id`"))?;
        Ok((id, Written { source, span, base, table }))
    }

    fn blame(&self, word: &str, cause: String) -> ContentError {
        self.source.blame_from(self.span.start, word, cause)
    }

    /// Itself, then its base, and so on.
    fn ancestry<'w>(&'w self, all: &'w TemplateMap<Written<'a>>) -> ContentResult<Vec<&'w Written<'a>>> {
        let (mut line, mut last) = (vec![self], self);
        while let Some(base) = &last.base {
            if line.len() > MAX_BASES {
                return Err(last.blame(base, format!("`{base}` inherits from itself, or over {MAX_BASES} deep")));
            }
            last = all.get(base).ok_or_else(|| last.blame(base, unknown("base", base, all)))?;
            line.push(last);
        }
        Ok(line)
    }
}

fn inherit<'a>(whole: &mut DeTable<'a>, child: &DeTable<'a>) {
    for (key, value) in child {
        match (whole.get_mut(key.get_ref().as_ref()).map(Spanned::get_mut), value.get_ref()) {
            (Some(DeValue::Table(inherited)), DeValue::Table(own)) => inherit(inherited, own),
            _ => drop(whole.insert(key.clone(), value.clone())),
        }
    }
}

fn unknown<T>(what: &str, id: &str, among: &TemplateMap<T>) -> String {
    let hint = words::nearest(id, among.keys().map(Key::as_str)).map(|near| format!("; did you mean `{near}`?"));
    format!("there is no {what} `{id}`{}", hint.unwrap_or_default())
}

/// A value, and the place in its file to blame for it.
pub struct TemplateEntry<T> {
    pub value: T,
    source: Source,
    start: usize,
}

impl<T> TemplateEntry<T> {
    /// Points at the word where this entry has it.
    pub fn blame(&self, word: &str, cause: impl AsRef<str>) -> ContentError {
        self.source.blame_from(self.start, word, cause)
    }

    /// The same place with another value, for a check that must wait until all entries are read.
    pub fn map<U>(&self, value: impl FnOnce(&T) -> U) -> TemplateEntry<U> {
        TemplateEntry { value: value(&self.value), source: self.source.clone(), start: self.start }
    }

    pub fn ensure(&self, holds: bool, word: &str, cause: &str) -> ContentResult<()> {
        if holds { Ok(()) } else { Err(self.blame(word, cause)) }
    }

    /// Checks that each of these ids refers to something.
    pub fn refer_all<R>(
        &self,
        what: &str,
        ids: impl IntoIterator<Item: AsRef<str>>,
        among: &TemplateMap<R>,
    ) -> ContentResult<()> {
        for id in ids {
            self.refer(what, id.as_ref(), among)?;
        }
        Ok(())
    }

    /// What an id of this entry refers to. `what` is its kind, for the error: `item`.
    pub fn refer<'c, R>(&self, what: &str, id: &str, among: &'c TemplateMap<R>) -> ContentResult<&'c R> {
        among.get(id).ok_or_else(|| self.blame(id, unknown(what, id, among)))
    }
}

impl<T> Deref for TemplateEntry<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use std::collections::BTreeMap;

    use super::*;

    #[derive(Debug, Default, Deserialize, PartialEq)]
    #[serde(default, deny_unknown_fields)]
    struct Beast {
        legs: u8,
        skills: BTreeMap<String, u8>,
    }

    fn beasts(text: &str) -> ContentResult<TemplateMap<Beast>> {
        let mut sources = Sources::default();
        sources.insert("templates/beasts.toml", Source::new("beasts.toml", text));
        sources.template_map("templates/", "beast", |_| Ok(()))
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
        let mut sources = Sources::default();
        for (path, keys) in [("templates/uo/ox.toml", "legs = 3"), ("templates/zoo.toml", "legs = 4, skills.pull = 9")]
        {
            sources.insert(path, Source::new(path, &format!("beast = [{{ id = 'ox', {keys} }}]")));
        }
        let lame_ox = Beast { legs: 3, skills: [("pull".to_owned(), 9)].into() };
        let beasts = sources.template_map::<Beast>("templates/", "beast", |_| Ok(())).unwrap();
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
            ("[[beast]]\nid = 'ox'\nbase_id = 'ox'", "beasts.toml:2", "inherits from itself"),
            ("[[beast]]\nid = 'ox'\n[[beast]]\nid = 'ox'", "beasts.toml:4", "is also in"),
            ("[[beest]]\nid = 'ox'", "beasts.toml:1", "only `[[beast]]`"),
            ("[[beast]]\nlegs = 2", "beasts.toml:1", "no `id`"),
        ] {
            let error = beasts(text).unwrap_err().to_string();
            assert!(error.contains(place) && error.contains(cause), "{error}");
        }
    }
}
