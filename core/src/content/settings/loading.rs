//! Reads the layers of settings, and finds every fault in them.

use serde::Deserialize;
use toml::de::DeTable;

use super::{GameSettings, Settings};
use crate::{
    content::{ContentError, ContentFile, ContentFiles, ContentResult, decoding, source::Location},
    model::words,
};

const TABLES: [&str; 8] = ["server", "cluster", "limits", "uo", "telnet", "world", "bench", "ultima"];

impl Settings {
    /// Each layer overrides those before it. The error holds every fault.
    pub fn load(layers: &[ContentFile]) -> ContentResult<Settings> {
        let shard = ContentFiles::default();
        let settings = Settings::with_faults(layers, &shard);
        ContentError::if_any(&shard.findings.faults()).map(|()| settings)
    }

    /// Leaves out each wrong key, and notes it as a fault of the shard.
    pub fn with_faults(layers: &[ContentFile], shard: &ContentFiles) -> Settings {
        let mut sound = Vec::new();
        for layer in layers {
            let Some(mut table) = decoding::parse(layer, &shard.findings) else { continue };
            refuse_strays(layer, &table, shard);
            if decoding::decode::<Settings>(layer, &(0..0), &[], &mut table, &shard.findings).is_some() {
                sound.push(table);
            }
        }
        let whole = decoding::merged(&sound.iter().collect::<Vec<_>>());
        let unreadable = |error: toml::de::Error| ContentError::general(error.message());
        let written: toml::Table = shard.note(decoding::whole(whole, &(0..0)).map_err(unreadable)).unwrap_or_default();
        let settings = shard.note(Settings::deserialize(written.clone()).map_err(unreadable)).unwrap_or_default();
        Settings { written, layers: layers.to_vec(), ..settings }
    }

    /// Points at the value, in the last layer that has it.
    pub(in crate::content) fn blame(&self, value: &str, cause: String) -> ContentError {
        for layer in self.layers.iter().rev() {
            if let Ok(table) = DeTable::parse(&layer.text)
                && let Some(span) = Location::of(layer, 0..0, table.get_ref()).find(value)
            {
                return layer.error(span, cause);
            }
        }
        ContentError::general(cause)
    }
}

/// A shard may have tables of its own, but not a key outside any table, nor what is plainly meant for one of ours.
fn refuse_strays(layer: &ContentFile, table: &DeTable, shard: &ContentFiles) {
    for (key, value) in table {
        let name: &str = key.get_ref();
        if TABLES.contains(&name) {
            continue;
        }
        let cause = match value.get_ref().as_table().map(|own| table_meant(name, own)) {
            None => format!("`{name}` is in no table; a setting's key starts with its table"),
            Some(Some(meant)) => format!("there is no table `{name}`; did you mean `{meant}`?"),
            Some(None) => continue,
        };
        shard.fault(layer.error(key.span(), cause));
    }
}

fn table_meant(name: &str, own: &DeTable) -> Option<String> {
    let is_alike = |one: &str, other: &str| strsim::osa_distance(one, &other.to_lowercase()) <= 1;
    if let Some(ours) = words::nearest(name, TABLES).filter(|ours| is_alike(ours, name)) {
        return Some(ours.to_owned());
    }
    let game = serde_json::json!(GameSettings::default());
    let (ours, keys) = game.as_object()?.iter().find(|(ours, _)| is_alike(ours, name))?;
    let has_our_key = keys.as_object()?.keys().any(|key| own.keys().any(|own| is_alike(key, own.get_ref())));
    has_our_key.then(|| format!("ultima.{ours}"))
}
