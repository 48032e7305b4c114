//! Pets: orders, loyalty, bonds, stables and mounts. Taming and Animal Lore themselves are scripts.
//!
//! Hirelings and summons follow and take orders by these same rules.

mod boarding;
mod captives;
mod disclosure;
mod embarking;
mod feeding;
mod fetching;
mod foals;
mod following;
mod friends;
mod gear;
mod guarding;
mod hearing;
mod keeping;
mod loyalty;
mod menu;
mod mounts;
mod news;
mod obedience;
mod order_words;
mod orders;
mod ownership;
mod packs;
mod renaming;
mod roster;
mod service;
mod stable;
mod stablemaster;
pub mod state;
mod token;
mod transfer;
mod travelling;
mod verbs;
mod veterinarian;

pub use captives::{bring_back, captive_in, captives_owner, put_away};
pub use disclosure::follower_on_offer;
pub use embarking::{embark, stragglers};
pub use feeding::{FeedingResult, feed};
pub use foals::{end_rest, is_bred, mark_bred, rest_until, time_until_breeding};
pub use gear::equip;
pub use hearing::attend;
pub use keeping::{collect, hand_in, may_collect, may_hand_in, send_to_stable};
pub use loyalty::{loyalty, set_loyalty};
pub use news::{tell_of_loss, tell_of_parting};
pub use obedience::{OrderResponse, control_chance, obey};
pub use ownership::{AcquisitionResult, may_take_on, release, take_on, tame};
pub use packs::{hand_back, load};
pub use renaming::may_rename;
pub use roster::roster;
pub use service::own_follower;
pub use stable::{check_not_overfull, claim, has_stall, stable, stabled};
pub use stablemaster::{RANGE as STABLEMASTER_RANGE, TRAIT as STABLEMASTER, attending as attending_stablemaster};
pub use token::cancel_trade;

use super::{
    module::{ItemAccess, MenuItem, RuleModule},
    verb::Verb,
};
use crate::{
    model::{EntityId, ItemId, ItemPlace, MobileId},
    protocol::{Command, Message, Outcome},
    world::{GameEvent, StoredTimer, World},
};
use state::ServiceTerms;

crate::messages! {
    TAME("pets-label-tame", cliloc 502006) = "(tame)";
    BONDED("pets-label-bonded", cliloc 1049608) = "(bonded)";
    SUMMONED("pets-label-summoned", cliloc 1049646) = "(summoned)";
    HIRED("pets-label-hired") = "(hired)";
    SERVES("pets-serves") = "Serves { $owner }";
}

pub struct Pets;

impl RuleModule for Pets {
    fn verbs(&self) -> Vec<&'static Verb> {
        verbs::VERBS.iter().collect()
    }

    fn timers(&self) -> &'static [StoredTimer] {
        &[loyalty::DRAIN, boarding::LONG_ABSENCE]
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match *event {
            GameEvent::Spoke(ref said) => {
                hearing::hear(world, said)?;
                stablemaster::hear(world, said);
                Ok(())
            }
            GameEvent::Tamed { creature, .. } => {
                loyalty::restart_draining(world, creature)?;
                packs::provide(world, creature)
            }
            GameEvent::Woke(creature) => loyalty::start_draining(world, creature),
            GameEvent::Travelled { traveller, from, way } => travelling::come_along(world, traveller, from, way),
            GameEvent::Attacked { attacker, defender } => guarding::protect(world, defender, attacker),
            GameEvent::Engaged { attacker, defender } => guarding::head_off(world, defender, attacker),
            GameEvent::Hurt { victim, damage, .. } => guarding::warn_of_wound(world, victim, damage),
            GameEvent::Took { from: ItemPlace::Worn(bearer, _), .. } => gear::dress_again(world, bearer),
            GameEvent::Died { victim, killer, corpse } => {
                news::tell_of_death(world, victim, killer, corpse)?;
                token::cancel_trade(world, victim)?;
                mounts::fall_off(world, victim)?;
                match corpse {
                    Some(corpse) => roster::remember_corpse(world, corpse),
                    None => Ok(()),
                }
            }
            GameEvent::Removed(ref gone) => {
                token::cancel_trade_of(world, gone.owner(), gone.id);
                news::tell_of_removal(world, gone);
                Ok(())
            }
            GameEvent::ItemRemoved(ref item) => captives::item_removed(world, item),
            GameEvent::Leaving(player) => boarding::owner_left(world, player),
            GameEvent::Entered(player) => boarding::owner_returned(world, player),
            GameEvent::ItemMoved { item, from: Some(_) } => transfer::token_moved(world, item),
            _ => Ok(()),
        }
    }

    fn command(&self, world: &mut World, player: MobileId, command: &Command) -> Option<Outcome> {
        let Command::Rename { creature, name } = command else { return None };
        Some(renaming::rename(world, player, *creature, name))
    }

    fn access(&self, world: &World, player: MobileId, item: ItemId, need: ItemAccess) -> Option<Outcome> {
        gear::access(world, player, item, need).or_else(|| packs::access(world, player, item, need))
    }

    fn use_thing(&self, world: &mut World, player: MobileId, thing: EntityId) -> Option<Outcome> {
        let id = thing.mobile()?;
        let creature = world.mobile(id).ok()?;
        if id == player {
            creature.mount?;
            Some(mounts::dismount(world, player))
        } else if world.saddle(creature).is_some() {
            Some(mounts::mount(world, player, id))
        } else if packs::may_open(world, player, creature) {
            Some(packs::open(world, player, id))
        } else {
            None
        }
    }

    fn receive(&self, world: &mut World, giver: MobileId, receiver: MobileId, item: ItemId) -> Option<Outcome> {
        feeding::offer(world, giver, receiver, item)
    }

    fn talk(&self, world: &mut World, player: MobileId, listener: MobileId) -> Option<Outcome> {
        let has_dead = world.mobile(player).is_ok_and(|owner| roster::corpses(world, owner).next().is_some());
        (has_dead && world.is_a(listener, veterinarian::TRAIT)).then(|| veterinarian::offer(world, player, ""))
    }

    fn understands(&self, world: &World, player: MobileId, line: &str) -> bool {
        order_words::parse(world, player, line, &[]).is_some()
    }

    fn menu(&self, world: &World, player: MobileId, target: EntityId, menu: &mut Vec<MenuItem>) {
        if let Some(creature) = target.mobile().and_then(|id| world.mobile(id).ok()) {
            menu.extend(menu::entries(world, player, creature));
        }
    }

    fn think(&self, world: &mut World, creature: MobileId) -> bool {
        let turn = following::think(world, creature);
        world.allow_refusal(turn).unwrap_or(false)
    }

    fn describe(&self, world: &World, thing: EntityId, lines: &mut Vec<Message>) {
        lines.extend(thing.item().and_then(|item| captives::describe(world, item)));
        disclosure::describe(world, thing, lines);
        let Some(service) = thing.mobile().and_then(|id| world.mobile(id).ok()?.service.as_ref()) else { return };
        lines.push(match service.terms {
            ServiceTerms::Tamed(_) if service.is_bonded() => BONDED,
            ServiceTerms::Tamed(_) => TAME,
            ServiceTerms::Hired(_) => HIRED,
            ServiceTerms::Summoned(_) => SUMMONED,
        });
        lines.push(SERVES.with("owner", world.definite_name(service.owner)));
    }

    fn set(&self, world: &mut World, thing: EntityId, property: &str, value: &str) -> Option<Outcome> {
        let set = match property {
            "loyalty" => loyalty::set_by_staff,
            "bonded" => feeding::set_by_staff,
            _ => return None,
        };
        Some(set(world, thing.mobile()?, value))
    }
}
