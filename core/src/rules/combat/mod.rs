//! Fighting, death and crime.

mod attacking;
mod bandages;
mod conditions;
mod considering;
mod creature_ai;
mod credit;
mod crime;
mod damage;
mod death;
mod equipment;
mod fights;
mod fleeing;
mod helping;
mod hiding;
mod leash;
mod lingering;
mod might;
mod moods;
mod opponents;
mod poison;
mod rescue;
mod staff;
pub mod state;
mod swings;
mod threat;
mod tracking;
mod verbs;

pub use attacking::{attack, hold_attack};
pub use bandages::{bandage, bandage_range, bandage_wait, patient_of, raising_chance};
pub use conditions::{set_frozen, set_hidden};
pub use credit::sharers_of_kill;
use crime::{guards, jail, murder, standing};
pub use crime::{
    guards::is_guarded,
    jail::at_liberty,
    murder::set_murders,
    standing::{answer_for_helping, is_criminal, is_murderer, set_criminal, would_be_crime},
};
pub use damage::{heal, hurt};
use death::{claims, corpses, looting, raising};
pub use death::{
    corpses::{corpse_of, ghost_of},
    dying::kill,
    raising::{ANKH, RAISED_HITS, may_raise_pet, offer_resurrection, raise_pet, resurrect, slots_of_dead_pet},
};
pub use equipment::{armor, block_chance, damage_range, hit_chance, scaled_damage, swing_delay};
pub use fights::{call_off, foes, is_fair_game, living, may_attack, may_catch, opponent, provoke, stop_fighting};
pub use helping::may_help;
pub use hiding::{hidden_near, reveal};
pub use leash::keep_up_with_journey;
pub use lingering::time_to_linger;
pub use might::might;
pub use moods::{calm, take_a_look};
pub use opponents::{add_threat, stand_ground, withdraw};
pub use poison::{cure, poison, poison_damage, poison_level};
pub use threat::threat_of;
pub use verbs::attack_and_pursue;

use super::{
    module::{ItemAccess, MenuItem, RuleModule},
    refusals::DEAD,
    speech::keywords::Keyword,
    verb::Verb,
};
use crate::{
    model::{EntityId, ItemId, ItemPlace, MobileId, Skill},
    protocol::{Command, Destination, Message, Outcome, Status, TimedEffect, TradeAction},
    world::{GameEvent, PlayerSpeech, StoredTimer, World},
};

crate::messages! {
    ASK_FOR_LIFE("combat-ask-for-life") = "Ask for life";
    STATUS_DEAD("combat-status-dead") = "dead";
    STATUS_AT_WAR("combat-status-at-war") = "at war";
    STATUS_POISONED("combat-status-poisoned") = "poisoned";
    STATUS_HIDDEN("combat-status-hidden") = "hidden";
    STATUS_CRIMINAL("combat-status-criminal") = "criminal";
    STATUS_MURDERER("combat-status-murderer") = "murderer";
    STATUS_JAILED("combat-status-jailed") = "jailed";
}

/// The kinds of item that a ghost can use.
const FOR_GHOSTS: [&str; 5] = [ANKH, "moongate", "gate", "teleporter", "sign"];

/// In a UO client's buff bar.
const HIDDEN_ICON: u16 = 1012;
const POISONED_ICON: u16 = 1038;

pub struct Combat;

impl RuleModule for Combat {
    fn verbs(&self) -> Vec<&'static Verb> {
        verbs::VERBS.iter().chain(staff::VERBS).collect()
    }

    fn timers(&self) -> &'static [StoredTimer] {
        &[
            poison::TICK,
            corpses::DECAY,
            standing::FORGIVE,
            murder::FADE,
            murder::FADE_RECENT,
            guards::STAND_DOWN,
            jail::RELEASE,
        ]
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match *event {
            GameEvent::CharacterCreated(player) => corpses::bless_first_kit(world, player),
            GameEvent::Entered(player) => {
                fights::set_war_mode(world, player, false)?;
                poison::resume(world, player)?;
                if let Some(reminder) = jail::time_left(world, player) {
                    world.tell(player, reminder);
                }
                raising::meet_healers(world, player)
            }
            GameEvent::Leaving(mobile) | GameEvent::Tamed { creature: mobile, .. } => {
                call_off(world, mobile);
                Ok(())
            }
            GameEvent::Attacked { attacker, defender } => {
                credit::note_attack(world, attacker, defender);
                lingering::note_attack(world, attacker, defender);
                opponents::react(world, defender, attacker)
            }
            GameEvent::Hurt { victim, by: Some(by), damage } => opponents::weigh_wound(world, victim, by, damage),
            GameEvent::Died { victim, .. } => {
                cure(world, victim);
                Ok(())
            }
            GameEvent::Woke(creature) => {
                moods::put_off_looking(world, creature)?;
                poison::resume(world, creature)
            }
            GameEvent::Stepped { player, .. } | GameEvent::Travelled { traveller: player, .. } => {
                world.mobile_mut_untracked(player)?.fighter.last_step = Some(world.now());
                hiding::reveal(world, player)?;
                looting::loot_on_arrival(world, player)?;
                raising::meet_healers(world, player)
            }
            GameEvent::Took { player, from: ItemPlace::Inside(container, _), .. } => {
                claims::took_from(world, player, container)
            }
            GameEvent::Spoke(ref said) => hear(world, said),
            _ => Ok(()),
        }
    }

    fn permits(&self, world: &World, player: MobileId, command: &Command) -> Outcome {
        use Command::*;
        let needs_life = match *command {
            Lift { .. } | Move { .. } | UseOn { .. } | UseSkill { .. } | Cast { .. } | Attack(_) | OpenDoor => true,
            Buy { .. } | Sell { .. } => true,
            Trade(action) => action != TradeAction::Cancel,
            Use(EntityId::Item(item)) => !is_for_ghosts(world, item),
            _ => false,
        };
        DEAD.when(needs_life && !world.mobile(player)?.is_alive())?;
        if let Move { item, to: Destination::Mobile(receiver) | Destination::Wear(receiver), .. } = *command
            && receiver != player
        {
            claims::may_hand_over(world, player, item)?;
        }
        if matches!(command, UseSkill { .. } | Cast { .. }) { at_liberty(world, player) } else { Ok(()) }
    }

    fn command(&self, world: &mut World, player: MobileId, command: &Command) -> Option<Outcome> {
        Some(match *command {
            Command::WarMode(at_war) => fights::set_war_mode(world, player, at_war),
            Command::Attack(defender) => verbs::open_attack(world, player, defender),
            Command::CallForHelp => rescue::call_for_help(world, player),
            _ => return None,
        })
    }

    fn access(&self, world: &World, player: MobileId, item: ItemId, need: ItemAccess) -> Option<Outcome> {
        // A cursor or a form may be answered by one who has died since it was opened.
        let is_ghost = world.mobile(player).is_ok_and(|it| !it.is_alive());
        if is_ghost && !is_for_ghosts(world, item) {
            return Some(Err(DEAD.into()));
        }
        claims::may_access(world, player, item, need).err().map(Err)
    }

    fn use_thing(&self, world: &mut World, player: MobileId, thing: EntityId) -> Option<Outcome> {
        Some(match thing.item()? {
            ankh if world.is_a(ankh, ANKH) => raising::touch_ankh(world, player, ankh),
            bandage if world.is_a(bandage, "bandage") => bandages::use_bandage(world, player, bandage),
            // What does not fit is shown, to be picked over.
            own if looting::is_own(world, player, own) => {
                looting::loot(world, player, own).or_else(|_| world.open_container(player, own))
            }
            _ => return None,
        })
    }

    fn use_skill(&self, world: &mut World, player: MobileId, skill: Skill) -> Option<Outcome> {
        Some(match skill {
            Skill::Anatomy => considering::ask_whom(world, player),
            Skill::Hiding => hiding::hide(world, player),
            Skill::Tracking => tracking::track(world, player),
            _ => return None,
        })
    }

    fn talk(&self, world: &mut World, player: MobileId, listener: MobileId) -> Option<Outcome> {
        raising::can_ask(world, player, listener).then(|| raising::ask_healer(world, player, listener))
    }

    fn understands(&self, _: &World, _: MobileId, line: &str) -> bool {
        murder::asks_for_counts(line)
    }

    fn menu(&self, world: &World, player: MobileId, target: EntityId, menu: &mut Vec<MenuItem>) {
        if let Some(healer) = target.mobile().filter(|&id| raising::can_ask(world, player, id)) {
            menu.push(MenuItem::new(ASK_FOR_LIFE, raising::HEALER_TILES, move |world| {
                raising::ask_healer(world, player, healer)
            }));
        }
    }

    fn think(&self, world: &mut World, creature: MobileId) -> bool {
        let turn_used = creature_ai::think(world, creature);
        world.allow_refusal(turn_used).unwrap_or(false)
    }

    fn describe(&self, world: &World, thing: EntityId, lines: &mut Vec<Message>) {
        if let Some(item) = thing.item().and_then(|id| world.item(id).ok()) {
            lines.extend(equipment::describe(world, item));
            lines.extend(corpses::describe(world, item));
        }
    }

    fn status(&self, world: &World, status: &mut Status) {
        let Ok(player) = world.mobile(status.id) else { return };
        (status.armor, status.damage) = (armor(world, player), damage_range(world, player));
        let states = [
            (!player.is_alive(), STATUS_DEAD),
            (player.conditions.at_war, STATUS_AT_WAR),
            (player.conditions.poisoned, STATUS_POISONED),
            (player.conditions.hidden, STATUS_HIDDEN),
            (player.fighter.criminal, STATUS_CRIMINAL),
            (player.fighter.is_murderer(), STATUS_MURDERER),
            (player.fighter.jailed, STATUS_JAILED),
        ];
        for (holds, state) in states {
            if holds {
                status.states.push(state.to_string().into());
            }
        }
        if player.conditions.hidden {
            status.effects.push(TimedEffect::new(STATUS_HIDDEN.to_string(), Some(HIDDEN_ICON), None, world.now()));
        }
        if player.conditions.poisoned {
            status.effects.push(TimedEffect::new(STATUS_POISONED.to_string(), Some(POISONED_ICON), None, world.now()));
        }
    }

    fn set(&self, world: &mut World, thing: EntityId, property: &str, value: &str) -> Option<Outcome> {
        staff::set(world, thing.mobile()?, property, value)
    }

    fn audit(&self, world: &World, faults: &mut Vec<String>) {
        for mobile in world.all_mobiles().iter() {
            let has_timer = |timer| world.timer_deadline(mobile.id, timer).is_some();
            let broken = [
                (!mobile.is_alive() && !mobile.is_player(), "is dead but still a creature"),
                (
                    mobile.conditions.poisoned != mobile.fighter.poisoning.is_some(),
                    "looks poisoned or is, but not both",
                ),
                (mobile.fighter.criminal && !has_timer(&standing::FORGIVE), "is a criminal for ever"),
                (mobile.fighter.jailed && !has_timer(&jail::RELEASE), "is in jail for ever"),
            ];
            let broken = broken.into_iter().filter(|&(holds, _)| holds);
            faults.extend(broken.map(|(_, fault)| format!("{} ({}) {fault}", mobile.name, mobile.id.0)));
        }
    }
}

fn is_for_ghosts(world: &World, item: ItemId) -> bool {
    FOR_GHOSTS.iter().any(|kind| world.is_a(item, kind))
}

fn hear(world: &mut World, said: &PlayerSpeech) -> Outcome {
    hiding::reveal(world, said.speaker)?;
    if murder::is_asked_in(said) {
        murder::tell_counts(world, said.speaker)?;
    }
    if Keyword::Guards.is_in(said) {
        let called = guards::call(world, said.speaker);
        world.tell_if_refused(said.speaker, called);
    }
    Ok(())
}
