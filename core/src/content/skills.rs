//! `[[skill]]` in `templates/data/skills*.toml`: what a player is told of a skill that is not used from the list.

use serde::Deserialize;

use super::{ContentFiles, TemplateMap};
use crate::model::Skill;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SkillNote {
    /// How the skill comes into play. Backticks mark a command.
    pub hint: String,
    /// This world lacks the skill. It does not hold once a script gives the skill a use.
    pub missing: bool,
}

pub(super) fn load(sources: &ContentFiles) -> TemplateMap<SkillNote> {
    let mut notes = sources.template_map::<SkillNote>("templates/data/skills", "skill", |note| {
        note.ensure(note.missing || !note.hint.is_empty(), "id", "a skill needs a `hint`, or `missing = true`");
    });
    for (id, note) in &mut notes {
        let is_a_skill = Skill::parse(id).is_some_and(|skill| skill.key() == id.as_str());
        sources.entry("skill", id).ensure(is_a_skill, id, "this is no skill's id, such as `animal_taming`");
        note.missing &= sources.get(&format!("scripts/skills/{id}.lua")).is_none();
    }
    notes
}
