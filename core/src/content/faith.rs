//! `[[deity]]` in `templates/data/deities*.toml`, and `[[path]]` in `templates/data/meditation*.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{BaseTemplates, ContentFiles, TemplateMap};
use crate::{
    model::{Key, Skill},
    rules::faith::state::Believer,
};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deity {
    pub name: String,
    /// What its altar says, and its servants preach.
    pub text: String,
    /// Item templates.
    pub altar: Key,
    pub holy_item: Key,
    /// What its trial asks: at least this if above zero, for a deity of white light, and at most this for one of hate.
    pub alignment: i32,
    /// The least of each skill and characteristic that its trial asks.
    pub trial: BTreeMap<Skill, u8>,
}

impl Deity {
    /// The way that it draws alignment: 1 or -1.
    pub fn side(&self) -> i32 {
        self.alignment.signum()
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MeditationPath {
    /// `the Path of Still Water`.
    pub name: String,
}

pub struct FaithTemplates {
    pub deities: TemplateMap<Deity>,
    pub paths: TemplateMap<MeditationPath>,
}

impl FaithTemplates {
    pub(super) fn load(sources: &ContentFiles, base: &BaseTemplates) -> FaithTemplates {
        let deities = sources.template_map::<Deity>("templates/data/deities", "deity", |deity| {
            let takes_a_side = (1..=Believer::MOST).contains(&deity.alignment.saturating_abs());
            deity.ensure(takes_a_side, "alignment", "alignment is from -100 to 100, and not 0");
            deity.refer_all("item", [&deity.altar, &deity.holy_item], &base.items);
        });
        FaithTemplates { deities, paths: sources.template_map("templates/data/meditation", "path", |_| {}) }
    }
}
