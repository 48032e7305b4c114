//! Carrying a mission from its start, step by step, to its end.

use super::{
    arrow, early_deeds,
    followers::has_such_a_follower,
    progress::{current, journal_mut, journal_of, mission, name, next_step, under_way},
    state::{CompletedMission, MissionGiver, MissionProgress},
};
use crate::{
    content::missions::{Goal, Mission},
    model::{Gold, Key, LedgerReason, MobileId, calendar::DAY, words},
    protocol::{Message, Outcome, Text},
    rules::{
        allowances, creation,
        goods::{self, money},
        speech,
    },
    world::{GameEvent, World},
};

crate::messages! {
    NEXT("missions-next-step") = "{ $mission }: { $step }";
    DONE_ALREADY("missions-done-already") = "You have done this already: { $step }";
    UNDER_WAY("missions-under-way") = "You are already on that mission. Type `journal`.";
    ONCE_ONLY("missions-once-only") = "You have already done that mission.";
    RESTING("missions-resting") = "You can do that mission again in { $wait }.";
    BEGUN("missions-begun") = "Mission begun: { $mission }. Type `journal` to follow it.";
    COMPLETE("missions-complete") = "Mission complete: { $mission }.";
    REWARDED("missions-rewarded") = "Your reward is { $gifts }.";
    HAD_REWARD("missions-had-reward") = "There is no reward this time: your account has already had it, or another from your address has.";
    CALLED_OFF("missions-called-off") = "The mission \"{ $mission }\" has been called off.";
    REWARD_GOLD("missions-reward-gold") = "{ $gold } gold, paid into your bank";
}

/// Whoever gave it, a mission that is not repeatable is done once.
pub fn start(world: &mut World, player: MobileId, id: &Key, giver: MissionGiver) -> Outcome {
    let mission = mission(world, id)?;
    UNDER_WAY.when(current(world, player, id).is_some())?;
    if let Some(done) = journal_of(world, player)?.done.get(id) {
        ONCE_ONLY.unless(mission.repeatable)?;
        let rest = (done.at + DAY * mission.rest_days.into()).since(world.now());
        RESTING.with("wait", words::span(rest)).unless(rest.is_zero())?;
    }
    let (briefing, news) = (Message::with_hints(&mission.briefing), BEGUN.with("mission", &mission.name));
    speech::say_to(world, giver.servant, player, briefing)?;
    world.tell(player, news);
    world.tables.missions.performers.insert((giver, player), ());
    advance(world, player, id, MissionProgress { giver, step: 0, count: 0 })
}

/// Stores the progress, and tells the player what is next or ends the mission.
pub(super) fn advance(world: &mut World, player: MobileId, id: &Key, mut progress: MissionProgress) -> Outcome {
    while let Some(step) = mission(world, id)?.steps.get(progress.step).filter(|_| progress.count == 0) {
        progress.count = early_deeds::head_start(world, player, id, progress.step)?;
        if progress.count < step.count {
            break;
        }
        world.tell_or_keep(player, DONE_ALREADY.quoting("step", &Text::with_hints(&step.text)));
        progress = step_done(progress);
    }
    journal_mut(world, player)?.under_way.insert(id.clone(), progress);
    let Some(next) = next_step(world, player, id) else { return complete(world, player, id, progress.giver) };
    world.tell_or_keep(player, NEXT.with("mission", &mission(world, id)?.name).quoting("step", &next));
    if progress.count == 0 {
        arrow::follow(world, player, Some(id.clone()))?;
    }
    // The player may be standing where the next step leads, or have the follower that it asks for.
    world.then(move |world| {
        let checked = check_followers(world, player);
        world.expect_success("checking a mission's follower", checked);
        let checked = check_place(world, player);
        world.expect_success("checking a mission's place", checked);
    });
    Ok(())
}

pub(super) fn step_done(progress: MissionProgress) -> MissionProgress {
    MissionProgress { step: progress.step + 1, count: 0, ..progress }
}

/// Counts one towards each step whose goal is met.
pub(super) fn count(world: &mut World, player: MobileId, is_met: impl Fn(&World, &Goal) -> bool) -> Outcome {
    let met = under_way(world, player).filter(|(_, step, _)| is_met(world, &step.goal));
    for (id, wanted, progress) in met.map(|(id, step, it)| (id.clone(), step.count, it)).collect::<Vec<_>>() {
        let count = progress.count + 1;
        advance(
            world,
            player,
            &id,
            if count < wanted { MissionProgress { count, ..progress } } else { step_done(progress) },
        )?;
    }
    Ok(())
}

pub(super) fn check_followers(world: &mut World, player: MobileId) -> Outcome {
    count(
        world,
        player,
        |world, goal| matches!(goal, Goal::Follower { wanted, of } if has_such_a_follower(world, player, wanted, of)),
    )
}

pub(super) fn check_place(world: &mut World, player: MobileId) -> Outcome {
    let here = world.position_of(player)?;
    count(world, player, |world, goal| {
        let is_here = |id: &Key| world.content.places.get(id).is_some_and(|place| place.contains(here));
        matches!(goal, Goal::Reach(places) if places.iter().any(is_here))
    })
}

fn complete(world: &mut World, player: MobileId, id: &Key, giver: MissionGiver) -> Outcome {
    let (Mission { name, reward, repeatable, rest_days, .. }, at) = (mission(world, id)?.clone(), world.now());
    let journal = journal_mut(world, player)?;
    journal.under_way.remove(id);
    journal.early.remove(id);
    journal.done.insert(id.clone(), CompletedMission { giver, at });
    world.tell_or_keep(player, COMPLETE.with("mission", name));
    arrow::follow_any(world, player)?;
    world.report(GameEvent::Did { player, deed: "mission", to: id.clone() });
    if !allowances::claim_reward(world, player, id, reward.gold, repeatable.then(|| DAY * rest_days.into()))? {
        world.tell_or_keep(player, HAD_REWARD);
        return Ok(());
    }
    let mut gifts = Vec::new();
    for (template, &amount) in &reward.items {
        let item = creation::item(world, template, amount)?;
        gifts.push(world.item_name(&item));
        goods::give(world, player, item, LedgerReason::MISSIONS)?;
    }
    if reward.gold > Gold(0) {
        money::credit(world, player, reward.gold, LedgerReason::MISSIONS)?;
        gifts.push(REWARD_GOLD.with("gold", reward.gold).into());
    }
    if !gifts.is_empty() {
        world.tell_or_keep(player, REWARDED.with("gifts", words::listed(&gifts, "and")));
    }
    Ok(())
}

/// A character is gone for good. The table is sorted by task, so this takes one look for each task.
pub(super) fn forget_performer(world: &mut World, player: MobileId) {
    let performers = &mut world.tables.missions.performers;
    let mut next = performers.keys().next().copied();
    while let Some((giver, _)) = next {
        performers.remove(&(giver, player));
        next = performers.range((giver, MobileId(u32::MAX))..).next().map(|(&row, ())| row);
    }
}

/// A task is gone, and with it the record of who began or finished its mission.
pub fn forget(world: &mut World, giver: MissionGiver) {
    let rows = world.tables.missions.performers.range((giver, MobileId(0))..=(giver, MobileId(u32::MAX)));
    for player in rows.map(|(&(_, player), ())| player).collect::<Vec<_>>() {
        world.tables.missions.performers.remove(&(giver, player));
        let Ok(journal) = journal_mut(world, player) else { continue };
        journal.done.retain(|_, done| done.giver != giver);
        let called_off: Vec<_> = journal.under_way.extract_if(.., |_, it| it.giver == giver).collect();
        for (id, _) in called_off {
            world.tell_or_keep(player, CALLED_OFF.with("mission", name(world, &id)));
        }
        let pointed = arrow::follow_any(world, player);
        world.expect_success("pointing a mission's way", pointed);
    }
}
