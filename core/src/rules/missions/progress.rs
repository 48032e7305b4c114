//! How far a player has come in each mission.

use super::state::{Journal, MissionProgress};
use crate::{
    content::missions::{Goal, Mission, Step},
    model::{Key, MobileId},
    protocol::{Outcome, Text},
    rules::staff_templates,
    world::World,
};

crate::messages! {
    NO_SUCH_MISSION("missions-no-such-mission") = "There is no mission \"{ $name }\".";
    STEP_COUNTED("missions-step-counted") = "{ $step } ({ $done } of { $wanted })";
}

pub fn mission<'a>(world: &'a World, id: &str) -> Outcome<&'a Mission> {
    staff_templates::mission(world, id).ok_or_else(|| NO_SUCH_MISSION.with("name", id).into())
}

pub(super) fn name(world: &World, id: &str) -> String {
    mission(world, id).map_or(id, |mission| &mission.name).to_owned()
}

pub(super) fn journal_of(world: &World, player: MobileId) -> Outcome<&Journal> {
    Ok(&world.player(player)?.journal)
}

pub(super) fn journal_mut(world: &mut World, player: MobileId) -> Outcome<&mut Journal> {
    Ok(&mut world.player_mut(player)?.journal)
}

pub(super) fn current<'a>(world: &'a World, player: MobileId, id: &str) -> Option<(&'a Step, MissionProgress)> {
    let &progress = journal_of(world, player).ok()?.under_way.get(id)?;
    Some((mission(world, id).ok()?.steps.get(progress.step)?, progress))
}

pub(super) fn under_way(world: &World, player: MobileId) -> impl Iterator<Item = (&Key, &Step, MissionProgress)> {
    let ids = journal_of(world, player).into_iter().flat_map(|journal| journal.under_way.keys());
    ids.filter_map(move |id| current(world, player, id).map(|(step, progress)| (id, step, progress)))
}

/// The words of the step that the player has come to, if the mission is under way.
pub fn next_step(world: &World, player: MobileId, id: &str) -> Option<Text> {
    let (step, progress) = current(world, player, id)?;
    let text = Text::with_hints(&step.text);
    Some(match step.goal {
        Goal::Slay(_) | Goal::Deed { .. } if step.count > 1 => {
            STEP_COUNTED.quoting("step", &text).with("done", progress.count).with("wanted", step.count).into()
        }
        _ => text,
    })
}
