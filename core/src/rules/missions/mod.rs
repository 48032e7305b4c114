//! Missions: a servant starts one, the player's own doings carry it on, and the journal follows it.

mod arrow;
mod contacts;
mod early_deeds;
mod followers;
mod journal;
mod progress;
pub mod state;
mod steps;

pub use contacts::{MissionContact, meet};
pub use progress::{mission, next_step};
pub use steps::{forget, start};

use super::{
    combat,
    module::{MenuItem, RuleModule},
    verb::Verb,
};
use crate::{
    content::missions::Goal,
    model::{EntityId, ItemId, MobileId},
    protocol::Outcome,
    world::{GameEvent, World},
};

crate::messages! {
    ABOUT_THE_MISSION("missions-about-the-mission") = "About the mission";
}

pub struct Missions;

impl RuleModule for Missions {
    fn verbs(&self) -> Vec<&'static Verb> {
        journal::VERBS.iter().collect()
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match *event {
            GameEvent::Did { player, deed, ref to } => {
                steps::check_followers(world, player)?;
                early_deeds::keep(world, player, deed, to)?;
                steps::count(world, player, |_, goal| early_deeds::asks_for(goal, deed, to))
            }
            GameEvent::Died { victim, killer, .. } => {
                let slain = world.mobile(victim)?.template.clone();
                for player in combat::sharers_of_kill(world, victim, killer) {
                    steps::count(world, player, |_, goal| matches!(goal, Goal::Slay(prey) if prey.contains(&slain)))?;
                }
                Ok(())
            }
            GameEvent::Removed(ref mobile) if mobile.is_player() => {
                steps::forget_performer(world, mobile.id);
                Ok(())
            }
            GameEvent::Entered(player) => arrow::follow_any(world, player),
            GameEvent::Reached { player, .. } => {
                steps::check_place(world, player)?;
                arrow::refresh(world, player)
            }
            GameEvent::Travelled { traveller, .. } if world.is_online(traveller) => arrow::refresh(world, traveller),
            _ => Ok(()),
        }
    }

    fn receive(&self, world: &mut World, giver: MobileId, receiver: MobileId, item: ItemId) -> Option<Outcome> {
        meet(world, giver, MissionContact::Person(receiver), Some(item))
    }

    fn talk(&self, world: &mut World, player: MobileId, listener: MobileId) -> Option<Outcome> {
        meet(world, player, MissionContact::Person(listener), None)
    }

    fn menu(&self, world: &World, player: MobileId, target: EntityId, menu: &mut Vec<MenuItem>) {
        let contact = target.mobile().map(MissionContact::Person);
        if let Some(contact) = contact.filter(|contact| contacts::mission_for(world, player, contact, None).is_some()) {
            let talk = move |world: &mut World| meet(world, player, contact, None).unwrap_or(Ok(()));
            menu.push(MenuItem::new(ABOUT_THE_MISSION, contacts::TALKING_RANGE, talk));
        }
    }
}
