//! What a player did or got before a mission asked for it. It counts, unless the mission can be repeated.

use super::progress::{journal_mut, journal_of, mission};
use crate::{
    content::missions::{Goal, Step},
    model::{Key, Mobile, MobileId, Presence},
    protocol::Outcome,
    rules::{followers, pets::state::Bond, staff_templates},
    world::World,
};

pub(super) fn asks_for(goal: &Goal, done: &str, to: &Key) -> bool {
    matches!(goal, Goal::Deed { deed, of } if deed == done && (of.is_empty() || of.contains(to)))
}

/// Keeps a deed for the first step to come that lacks it, in each mission that is not waiting for it now.
pub(super) fn keep(world: &mut World, player: MobileId, deed: &str, to: &Key) -> Outcome {
    let Ok(journal) = journal_of(world, player) else { return Ok(()) };
    let mut credited = Vec::new();
    for (id, mission) in staff_templates::missions(world) {
        if mission.repeatable || journal.done.contains_key(id) {
            continue;
        }
        let current = journal.under_way.get(id).map(|progress| progress.step);
        let kept = |at: usize| journal.early.get(id).and_then(|steps| steps.get(&at)).copied().unwrap_or(0);
        let lacks_it = |&(at, step): &(usize, &Step)| asks_for(&step.goal, deed, to) && kept(at) < step.count;
        let wanting = mission.steps.iter().enumerate().skip(current.unwrap_or(0)).find(lacks_it);
        if let Some((at, _)) = wanting.filter(|&(at, _)| Some(at) != current) {
            credited.push((id.clone(), at));
        }
    }
    for (id, at) in credited {
        *journal_mut(world, player)?.early.entry(id).or_default().entry(at).or_default() += 1;
    }
    Ok(())
}

/// How much of a step is done as the player comes to it.
pub(super) fn head_start(world: &World, player: MobileId, id: &Key, at: usize) -> Outcome<u32> {
    let mission = mission(world, id)?;
    let Some(step) = mission.steps.get(at).filter(|_| !mission.repeatable) else { return Ok(0) };
    let kept = journal_of(world, player)?.early.get(id).and_then(|steps| steps.get(&at)).copied().unwrap_or(0);
    if mission.steps[..at].iter().any(|earlier| is_same_deed(&earlier.goal, &step.goal)) {
        return Ok(kept);
    }
    let shows_it = |follower: &&Mobile| {
        deeds_shown_by(follower).into_iter().any(|deed| asks_for(&step.goal, deed, &follower.template))
    };
    Ok(kept.max(followers::owned(world, player).filter(shows_it).count() as u32))
}

fn is_same_deed(one: &Goal, other: &Goal) -> bool {
    matches!((one, other), (Goal::Deed { deed: one, .. }, Goal::Deed { deed: other, .. }) if one == other)
}

/// What having this follower stands for, however the player came by it.
fn deeds_shown_by(follower: &Mobile) -> Vec<&'static str> {
    let Some(service) = &follower.service else { return Vec::new() };
    let shown = [
        ("hire", service.hired().is_some()),
        ("tame", service.tamed().is_some()),
        ("feed", service.tamed().is_some_and(|tamed| tamed.bond() != Bond::None)),
        ("stable", follower.presence == Presence::Stabled),
        ("mount", matches!(follower.presence, Presence::RiddenBy(_))),
    ];
    shown.into_iter().filter(|&(_, holds)| holds).map(|(deed, _)| deed).collect()
}
