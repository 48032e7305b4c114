//! Fighting, death and crime.

mod arms;
mod crime;
mod death;
mod fights;
mod harm;
mod minds;
mod poison;
mod swings;

pub use arms::{armor, block_chance, damage_range, hit_chance, scaled_damage, swing_delay};
pub use crime::{is_criminal, is_murderer, set_criminal, would_be_crime};
use death::{corpses, raising};
pub use death::{
    corpses::corpse_of,
    kill,
    raising::{RAISED_HITS, may_raise_pet, offer_resurrection, raise_pet, raise_wild, resurrect},
};
pub use fights::{attack, call_off, is_invulnerable, may_attack, opponent, provoke, stop_fighting};
pub use harm::{heal, hurt, last_hurt};
pub use minds::calm;
pub use poison::{cure, poison, poison_damage, poison_level};

use super::{
    refusals::DEAD,
    subject::{Need, Subject},
};
use crate::{
    model::{EntityId, ItemId, ItemPlace, MobileId},
    protocol::{Command, Outcome, Status, TradeAction},
    world::{Alarm, Fact, World},
};

/// The kinds of item that a ghost can use.
const FOR_GHOSTS: [&str; 5] = ["ankh", "moongate", "gate", "teleporter", "sign"];

pub struct Combat;

impl Subject for Combat {
    fn alarms(&self) -> &'static [Alarm] {
        &[poison::TICK, corpses::DECAY, crime::FORGIVE, crime::murder::FADE]
    }

    fn notice(&self, world: &mut World, fact: &Fact) -> Outcome {
        match *fact {
            Fact::CharacterCreated(player) => corpses::bless_first_kit(world, player),
            Fact::Entered(player) => {
                fights::set_war_mode(world, player, false)?;
                poison::resume(world, player)?;
                raising::meet_healers(world, player)
            }
            Fact::Leaving(mobile) | Fact::Tamed { creature: mobile, .. } => {
                call_off(world, mobile);
                Ok(())
            }
            Fact::Woke(creature) => {
                minds::put_off_looking(world, creature)?;
                poison::resume(world, creature)
            }
            Fact::Stepped { player, .. } | Fact::Travelled { traveller: player, .. } => {
                world.mobile_scratch(player)?.fighter.last_step = Some(world.now());
                raising::meet_healers(world, player)
            }
            Fact::Took { player, from: ItemPlace::Inside(container, _), .. } => {
                corpses::took_from(world, player, container)
            }
            _ => Ok(()),
        }
    }

    fn permits(&self, world: &World, player: MobileId, command: &Command) -> Outcome {
        use Command::*;
        let needs_life = match *command {
            Lift { .. } | Move { .. } | UseOn { .. } | UseSkill { .. } | Cast { .. } | Attack(_) | OpenDoor => true,
            Buy { .. } | Sell { .. } => true,
            Trade(action) => action != TradeAction::Cancel,
            Use(EntityId::Item(item)) => !FOR_GHOSTS.iter().any(|kind| world.is_a(item, kind)),
            _ => false,
        };
        DEAD.when(needs_life && !world.mobile(player)?.is_alive())
    }

    fn command(&self, world: &mut World, player: MobileId, command: &Command) -> Option<Outcome> {
        Some(match *command {
            Command::WarMode(at_war) => fights::set_war_mode(world, player, at_war),
            Command::Attack(defender) => attack(world, player, defender),
            _ => return None,
        })
    }

    fn access(&self, world: &World, player: MobileId, item: ItemId, need: Need) -> Option<Outcome> {
        corpses::objection(world, player, item, need).err().map(Err)
    }

    fn use_thing(&self, world: &mut World, player: MobileId, thing: EntityId) -> Option<Outcome> {
        let item = thing.item()?;
        world.is_a(item, "ankh").then(|| raising::touch_ankh(world, player, item))
    }

    fn think(&self, world: &mut World, creature: MobileId) -> bool {
        minds::think(world, creature).unwrap_or(false)
    }

    fn status(&self, world: &World, status: &mut Status) {
        let Ok(player) = world.mobile(status.id) else { return };
        (status.armor, status.damage) = (armor(world, player), damage_range(world, player));
        let states = [
            (!player.is_alive(), "dead"),
            (player.conditions.at_war, "at war"),
            (player.conditions.poisoned, "poisoned"),
            (player.conditions.hidden, "hidden"),
            (player.fighter.criminal, "criminal"),
            (player.fighter.is_murderer(), "murderer"),
            (player.fighter.jailed, "jailed"),
        ];
        status.states.extend(states.into_iter().filter(|&(holds, _)| holds).map(|(_, state)| state.into()));
    }
}
