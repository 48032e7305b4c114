//! An account that is played stops being new. One that is left on its first day, with nothing gained, is removed in the
//! end, which frees its names.

use std::{collections::BTreeSet, time::Duration};

use super::{
    allowances::{self, state::Possessions},
    characters, cluster,
    goods::money,
    guilds,
    land::plots,
    module::RuleModule,
    servants,
};
use crate::{
    content::items::GOLD,
    model::{ItemId, Key, MobileId},
    protocol::Outcome,
    world::{GameEvent, World},
};

const ROUND_INTERVAL: Duration = Duration::from_secs(5 * 60);
/// They go a second apart.
const REMOVED_IN_A_ROUND: usize = 20;

pub struct NewAccounts;

impl RuleModule for NewAccounts {
    fn start(&self, world: &mut World) {
        plan_round(world);
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match *event {
            GameEvent::CharacterCreated(player) => note_kit(world, player),
            GameEvent::Entered(player) | GameEvent::Leaving(player) => note_visit(world, player),
            _ => Ok(()),
        }
    }
}

fn note_kit(world: &mut World, player: MobileId) -> Outcome {
    let (account, kit) = (world.player(player)?.account.clone(), possessions(world, player)?);
    world.tables.allowances.note_kit(&account, player, kit);
    Ok(())
}

fn note_visit(world: &mut World, player: MobileId) -> Outcome {
    let (account, now) = (world.player(player)?.account.clone(), world.now());
    world.tables.allowances.note_visit(&account, now);
    Ok(())
}

/// A round counts as play for each account that gave a command in it, so that none ages by lying idle.
fn count_play(world: &mut World) {
    let mut accounts = BTreeSet::new();
    for id in world.online() {
        let was_active = world.online_state(id).is_ok_and(|it| world.now().since(it.last_command_at) <= ROUND_INTERVAL);
        if was_active && let Ok(player) = world.player(id) {
            accounts.insert(player.account.clone());
        }
    }
    let needed = world.settings().ultima.fairness.new_account_hours.duration();
    for account in accounts {
        world.tables.allowances.count_play(account, ROUND_INTERVAL, needed);
    }
}

fn plan_round(world: &mut World) {
    world.after(ROUND_INTERVAL, |world| {
        plan_round(world);
        count_play(world);
        for (account, seconds) in overdue(world).into_iter().zip(0..) {
            world.after(Duration::from_secs(seconds), move |world| remove_if_unused(world, &account));
        }
        Ok(())
    });
}

fn overdue(world: &World) -> Vec<Key> {
    let span = world.settings().ultima.fairness.unused_account_days.duration();
    if span.is_zero() {
        return Vec::new();
    }
    world.tables.allowances.unused_for(span, world.now()).take(REMOVED_IN_A_ROUND).cloned().collect()
}

fn remove_if_unused(world: &mut World, key: &Key) -> Outcome {
    let Some(kits) = world.tables.allowances.take_kits(key) else { return Ok(()) };
    let Some(account) = world.tables.accounts.get(key).cloned() else { return Ok(()) };
    // One realm cannot tell what an account has in another.
    if cluster::is_member(world) || account.ban.is_some() || world.tables.contact.has_record_of(key) {
        return Ok(());
    }
    for &character in &account.characters {
        let Some(kit) = kits.get(&character) else { return Ok(()) };
        if has_ties(world, character)? || has_gained(&possessions(world, character)?, kit) {
            return Ok(());
        }
    }
    for character in account.characters {
        characters::delete(world, character)?;
    }
    world.tables.accounts.remove(key);
    allowances::forget_account(world, key);
    tracing::info!("the account {key} was removed, since it was never used after its first day");
    Ok(())
}

fn has_ties(world: &World, id: MobileId) -> Outcome<bool> {
    let character = world.mobile(id)?;
    Ok(world.is_online(id)
        || character.power().is_staff()
        || !character.owned.is_empty()
        || guilds::membership(world, id).is_some()
        || plots::held_by(world, id).next().is_some()
        || servants::employs_any(world, id))
}

fn has_gained(now: &Possessions, kit: &Possessions) -> bool {
    let came_with_it = |&(id, amount): &(ItemId, u32)| kit.items.iter().any(|&(own, most)| own == id && amount <= most);
    now.gold > kit.gold || now.skill_total > kit.skill_total || !now.items.iter().all(came_with_it)
}

fn possessions(world: &World, id: MobileId) -> Outcome<Possessions> {
    let character = world.mobile(id)?;
    let mut items = Vec::new();
    for &worn in &character.worn {
        for inner in world.contents_within(worn).into_iter().chain([worn]) {
            let item = world.item(inner)?;
            // A pack or a bank box is no gain, and coins are counted with the rest of the gold.
            if world.is_movable(item) && item.template != GOLD {
                items.push((inner, item.amount));
            }
        }
    }
    let skill_total = character.skills.iter().map(|(skill, _)| character.skill(skill).0).sum();
    Ok(Possessions { items, gold: money::wealth(world, id), skill_total })
}
