//! The Tracking skill.

use std::time::Duration;

use itertools::Itertools;

use crate::{
    model::{MobileId, Skill, SkillValue},
    protocol::{Outcome, Report},
    rules::{naming, skills},
    world::World,
};

crate::messages! {
    NO_TRACKS("combat-tracking-nothing") = "You find no tracks.";
    TITLE("combat-tracking-title") = "Tracks";
    CREATURE("combat-tracking-column-creature") = "Creature";
    WHERE("combat-tracking-column-where") = "Where";
}

const SKILL_WAIT: Duration = Duration::from_secs(5);
/// In tiles, with no skill. Each point of Tracking adds half a tile.
const TRACKING_TILES: f64 = 24.0;
const MOST_TRACKED: usize = 12;

/// The nearest of each kind of wild creature that is beyond sight or in it.
pub(super) fn track(world: &mut World, player: MobileId) -> Outcome {
    skills::hold(world, player, SKILL_WAIT)?;
    NO_TRACKS.unless(skills::check(world, player, Skill::Tracking, SkillValue::whole(-50), SkillValue::whole(100)))?;
    let tracker = world.present(player)?;
    let (here, tiles) = (tracker.position, TRACKING_TILES + tracker.skill(Skill::Tracking).points() / 2.0);
    let wild = world.mobiles_where(here, tiles as u16, |it| !it.is_human() && !world.principal(it).is_player());
    let wild = wild.into_iter().flat_map(|id| world.mobile(id)).unique_by(|it| &it.template);
    let rows: Vec<_> =
        wild.take(MOST_TRACKED).map(|it| [it.name.to_string(), naming::whereabouts(here, it.position)]).collect();
    NO_TRACKS.when(rows.is_empty())?;
    world.show_report(player, Report::new(TITLE).table([CREATURE, WHERE], rows));
    Ok(())
}
