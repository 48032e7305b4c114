//! What a player is told of a skill that has no direct use, or that this world lacks.

use super::levels;
use crate::{
    model::{Lock, MobileId, Skill},
    protocol::{Message, Outcome},
    world::World,
};

crate::messages! {
    MISSING("skills-missing") = "This world has no { $skill }.";
    MISSING_BUT("skills-missing-but") = "This world has no { $skill }. { $hint }";
    CHOSEN_IN_VAIN("skills-chosen-but-missing") =
        "You chose { $skill }, which this world lacks. Its points are set to give way to other skills, and any \
         teacher can start you on one: type `train`.";
}

/// Why using it does nothing.
pub(super) fn explain(world: &World, skill: Skill) -> Option<Message> {
    let note = world.content.skills.get(skill.key())?;
    Some(match (note.missing, note.hint.is_empty()) {
        (false, _) => Message::with_hints(&note.hint),
        (true, true) => MISSING.with("skill", skill.name()),
        (true, false) => MISSING_BUT.with("skill", skill.name()).with("hint", &note.hint),
    })
}

/// A UO client's creation screen offers every skill that it knows.
pub(super) fn warn_of_missing(world: &mut World, player: MobileId) -> Outcome {
    for (skill, level) in world.mobile(player)?.skills.clone().iter() {
        if level.value.0 > 0 && world.content.skills.get(skill.key()).is_some_and(|note| note.missing) {
            levels::change(world, player, skill, |level| level.lock = Lock::Down)?;
            world.tell_or_keep(player, CHOSEN_IN_VAIN.with("skill", skill.name()));
        }
    }
    Ok(())
}
