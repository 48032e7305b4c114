//! What a new character starts with: `[[profession]]` in `templates/data/professions*.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{BaseTemplates, ContentFiles, TemplateMap, mobiles::KitPiece};
use crate::model::{Gold, Roll, Skill, Stats};

/// For a character made without choosing.
pub const DEFAULT: &str = "tamer";

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profession {
    pub description: String,
    /// The professions of a UO client's creation screen that get this one.
    #[serde(default)]
    pub uo_numbers: Vec<u8>,
    pub stats: Stats,
    pub skills: BTreeMap<Skill, Roll>,
    pub gold: u32,
    pub bank: Gold,
    /// What everyone of this profession wears.
    pub clothes: Vec<KitPiece>,
    #[serde(default)]
    pub equipment: Vec<KitPiece>,
}

pub(super) fn load(sources: &ContentFiles, base: &BaseTemplates) -> TemplateMap<Profession> {
    let professions = sources.template_map::<Profession>("templates/data/professions", "profession", |profession| {
        KitPiece::check(&profession.clothes, profession, &base.items);
        KitPiece::check(&profession.equipment, profession, &base.items);
    });
    sources.require_template("a profession", DEFAULT, &professions, "templates/data/");
    professions
}
