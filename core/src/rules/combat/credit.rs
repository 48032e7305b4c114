//! Who is rewarded for a kill.

use std::time::Duration;

use itertools::Itertools;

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
/// A side shares the fame of a kill if it took this much of what the foremost side took.
const SHARE_FOR_CREDIT: f64 = 1.0 / 3.0;
/// A creature keeps count of so many players, which bounds the cost of a blow in a crowd.
const MOST_WOUNDERS: usize = 32;

/// A party or a lone player that hurt a creature.
struct Side {
    /// Those of it who could have taken part in the kill.
    players: Vec<MobileId>,
    hits_taken: f64,
}

/// Call it before the hits are taken.
pub(super) fn note_wound(world: &mut World, victim: MobileId, by: MobileId, damage: u16) -> Outcome {
    let Some(player) = player_behind(world, by).filter(|_| player_behind(world, victim).is_none()) else {
        return Ok(());
    };
    let creature = world.mobile_mut_untracked(victim)?;
    let (lacking, taken) = (creature.hits.max.saturating_sub(creature.hits.now), damage.min(creature.hits.now));
    let wounds = &mut creature.fighter.wounds;
    // What has healed counts no longer, or a claim could be built up by hurting and healing in turn.
    let counted: f64 = wounds.iter().map(|&(_, hits)| hits).sum();
    if counted > f64::from(lacking) {
        for (_, hits) in wounds.iter_mut() {
            *hits *= f64::from(lacking) / counted;
        }
    }
    if let Some((_, hits)) = wounds.iter_mut().find(|(known, _)| *known == player) {
        *hits += f64::from(taken);
        return Ok(());
    }
    if wounds.len() == MOST_WOUNDERS {
        wounds.sort_by(|one, other| other.1.total_cmp(&one.1));
        wounds.pop();
    }
    wounds.push((player, f64::from(taken)));
    Ok(())
}

/// The player that it is, or that it serves.
fn player_behind(world: &World, id: MobileId) -> Option<MobileId> {
    Some(world.principal(world.mobile(id).ok()?)).filter(|side| side.is_player()).map(|side| side.id)
}

/// The player, and those of their party who have just taken part. All are alive, connected and in view of the victim.
fn with_party(world: &World, player: MobileId, victim: MobileId) -> Vec<MobileId> {
    let mut players = vec![player];
    for &member in world.party_members(player) {
        if member != player && has_just_taken_part(world, member) {
            players.push(member);
        }
    }
    players.retain(|&player| could_take_part(world, player, victim));
    players
}

/// The foremost is first. Where no player's wounds were counted, the killer's side stands alone.
fn sides(world: &World, victim: MobileId, killer: Option<MobileId>) -> Vec<Side> {
    let mut wounds = world.mobile(victim).map(|victim| victim.fighter.wounds.clone()).unwrap_or_default();
    wounds.extend(killer.and_then(|killer| player_behind(world, killer)).map(|player| (player, 0.0)));
    let mut sides: Vec<Side> = Vec::new();
    for (wounder, hits_taken) in wounds {
        let players = with_party(world, wounder, victim);
        let Some(&first) = players.first() else { continue };
        let is_theirs =
            |side: &&mut Side| matches!(world.stance(first, side.players[0]), Allegiance::Own | Allegiance::Party);
        match sides.iter_mut().find(is_theirs) {
            Some(side) => {
                side.hits_taken += hits_taken;
                side.players = side.players.iter().copied().chain(players).unique().collect();
            }
            None => sides.push(Side { players, hits_taken }),
        }
    }
    sides.sort_by(|one, other| other.hits_taken.total_cmp(&one.hits_taken));
    sides
}

/// The players who share a kill's fame, karma and credit in missions, whichever of them struck last. Ask while the victim
/// is still in the world, as it is during `GameEvent::Died`.
pub fn sharers_of_kill(world: &World, victim: MobileId, killer: Option<MobileId>) -> Vec<MobileId> {
    let sides = sides(world, victim, killer);
    let most_taken = sides.first().map_or(0.0, |foremost| foremost.hits_taken);
    // A monster that is lured or provoked into the last blow takes nothing from those who did the work.
    let has_done_half = world.mobile(victim).is_ok_and(|victim| 2.0 * most_taken >= f64::from(victim.hits.max));
    if !has_done_half && killer.and_then(|killer| player_behind(world, killer)).is_none() {
        return Vec::new();
    }
    let least = most_taken * SHARE_FOR_CREDIT;
    sides.into_iter().filter(|side| side.hits_taken >= least).flat_map(|side| side.players).collect()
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

/// The side that took most of its hits, so that neither the last blow nor the quickest hand takes another's loot.
pub(super) fn looters(world: &World, victim: MobileId, killer: Option<MobileId>) -> Vec<MobileId> {
    sides(world, victim, killer).into_iter().next().map(|foremost| foremost.players).unwrap_or_default()
}

/// Where a party has a claim to a corpse, its gold goes in equal shares into the packs of all who have one, so that the
/// quickest hand does not take it all. What is left over, or does not fit a pack, stays.
pub(super) fn share_gold(world: &mut World, corpse: ItemId, looters: &[MobileId]) -> Outcome {
    if looters.len() < 2 {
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

/// Each stack of coins, with its size.
pub(super) fn gold_in(world: &World, corpse: ItemId) -> Vec<(ItemId, u32)> {
    let items = world.contents_within(corpse).into_iter().filter_map(|item| world.item(item).ok());
    items.filter(|item| item.template == GOLD).map(|coins| (coins.id, coins.amount)).collect()
}
