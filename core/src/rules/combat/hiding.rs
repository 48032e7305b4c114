//! The Hiding skill, and what gives away whoever is hidden.

use std::time::Duration;

use super::fights::{foes, stop_fighting};
use crate::{
    model::{Facet, Mobile, MobileId, Position, Skill, SkillValue},
    protocol::Outcome,
    rules::skills,
    world::{VIEW_RANGE, World},
};

crate::messages! {
    HIDDEN("combat-hiding-succeeded", cliloc 501240) = "You have hidden yourself well.";
    NOT_HIDDEN("combat-hiding-failed", cliloc 501241) = "You can't seem to hide here.";
    WATCHED("combat-hiding-watched", cliloc 501237) = "You can't seem to hide right now.";
    REVEALED("combat-hiding-revealed", cliloc 500814) = "You have been revealed!";
}

const SKILL_WAIT: Duration = Duration::from_secs(5);

pub(super) fn hide(world: &mut World, player: MobileId) -> Outcome {
    let is_watching = |foe: MobileId| world.within(VIEW_RANGE, foe, player) && world.in_line_of_sight(foe, player);
    WATCHED.when(foes(world, player).into_iter().any(is_watching))?;
    stop_fighting(world, player);
    let hidden = skills::check(world, player, Skill::Hiding, SkillValue(0), SkillValue::whole(100));
    world.mobile_mut(player)?.conditions.edit().hidden = hidden;
    world.tell(player, if hidden { HIDDEN } else { NOT_HIDDEN });
    skills::hold(world, player, SKILL_WAIT)
}

/// Those that a search could find. On Trammel that is no player or follower, since being found can be deadly.
pub fn hidden_near(world: &World, seeker: MobileId, centre: Position, tiles: u16) -> Vec<MobileId> {
    let can_be_found = |other: &Mobile| {
        let is_protected = other.position.facet == Facet::Trammel && world.principal(other).is_player();
        other.conditions.hidden && other.is_alive() && other.id != seeker && !other.power().is_staff() && !is_protected
    };
    world.mobiles_where(centre, tiles.min(VIEW_RANGE), |it| can_be_found(it) && world.in_line_of_sight(seeker, it.id))
}

/// A step or a word gives away all but the staff.
pub fn reveal(world: &mut World, id: MobileId) -> Outcome {
    let player = world.mobile(id)?;
    if player.conditions.hidden && !player.power().is_staff() {
        world.mobile_mut(id)?.conditions.edit().hidden = false;
        world.tell(id, REVEALED);
    }
    Ok(())
}
