//! Who is rewarded for a kill.

use std::time::Duration;

use itertools::Itertools;

use super::fights::foes;
use crate::{
    content::items::GOLD,
    model::{ItemId, ItemPlace, MobileId},
    protocol::Outcome,
    rules::{creation, goods},
    world::{Allegiance, VIEW_RANGE, World},
};

crate::messages! {
    SHARE("combat-share-of-gold") = "Your share of the gold is { $sum }.";
}

/// A member of the killer's party shares a kill for this long after fighting or helping.
const TAKING_PART_LASTS: Duration = Duration::from_secs(60);

/// The players who share a kill: its fame, its karma, the right to its loot and its credit in missions. Only those who
/// could have taken part do, so they are alive, connected and within view of it. Ask while the victim is still in the
/// world, as it is during `GameEvent::Died`.
pub fn sharers_of_kill(world: &World, victim: MobileId, killer: Option<MobileId>) -> Vec<MobileId> {
    let Some(killer) = killer.and_then(|killer| world.mobile(killer).ok()) else { return Vec::new() };
    let mut players = vec![world.principal(killer).id];
    for &member in world.party_members(players[0]) {
        if member != players[0] && has_just_taken_part(world, member) {
            players.push(member);
        }
    }
    players.retain(|&player| could_take_part(world, player, victim));
    players
}

fn has_just_taken_part(world: &World, player: MobileId) -> bool {
    let last = world.online_state(player).ok().and_then(|state| state.fighter.last_took_part);
    last.is_some_and(|last| world.now().since(last) < TAKING_PART_LASTS)
}

pub(super) fn note_attack(world: &mut World, attacker: MobileId, defender: MobileId) {
    let now = world.now();
    for fighter in [attacker, defender] {
        let Ok(side) = world.mobile(fighter).map(|fighter| world.principal(fighter).id) else { continue };
        if let Ok(state) = world.online_state_mut(side) {
            state.fighter.last_took_part = Some(now);
        }
    }
}

fn could_take_part(world: &World, player: MobileId, victim: MobileId) -> bool {
    world.is_connected(player)
        && world.present(player).is_ok_and(|player| player.is_alive())
        && world.within(VIEW_RANGE, player, victim)
}

/// Those who share the kill, and those who would have if the last blow had been theirs, so that stealing that blow takes
/// nobody's loot. Ask before the fights against the victim are called off.
pub(super) fn looters(world: &World, victim: MobileId, killer: Option<MobileId>) -> Vec<MobileId> {
    let fighters = killer.into_iter().chain(foes(world, victim));
    fighters.flat_map(|fighter| sharers_of_kill(world, victim, Some(fighter))).unique().collect()
}

/// Where a party has a claim to a corpse, its gold goes in equal shares into the packs of all who have one, so that the
/// quickest hand does not take it all. What is left over, or does not fit a pack, stays.
pub(super) fn share_gold(world: &mut World, corpse: ItemId, looters: &[MobileId]) -> Outcome {
    if !looters.iter().tuple_combinations().any(|(&one, &other)| world.stance(one, other) == Allegiance::Party) {
        return Ok(());
    }
    let mut stacks = gold_in(world, corpse);
    let share = stacks.iter().map(|&(_, amount)| amount).sum::<u32>() / looters.len() as u32;
    for &looter in looters {
        let pack = ItemPlace::Inside(creation::backpack(world, looter)?, None);
        let mut received = 0;
        for (coins, amount) in stacks {
            let part = amount.min(share - received);
            let moved = goods::transfer(world, coins, Some(part), pack);
            if world.allow_refusal(moved).is_some() {
                received += part;
            }
        }
        if received > 0 {
            world.tell(looter, SHARE.with("sum", received));
        }
        stacks = gold_in(world, corpse);
    }
    Ok(())
}

fn gold_in(world: &World, corpse: ItemId) -> Vec<(ItemId, u32)> {
    let items = world.contents_within(corpse).into_iter().filter_map(|item| world.item(item).ok());
    items.filter(|item| item.template == GOLD).map(|coins| (coins.id, coins.amount)).collect()
}
