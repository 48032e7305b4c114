//! Spells. Casting is here; what each spell does is its script, on the functions that this module lends it.

mod books;
mod cast;
mod casting;
mod costs;
mod creature_ai;
mod effects;
mod lasting;
mod runes;
pub mod state;
mod summons;
mod tithing;
mod travel;
mod verbs;

pub use cast::TargetedSpell;
pub use casting::pay;
pub use creature_ai::{highest_circle, pause_between_casts};
pub use effects::{damage_factor, harm, heal, resist_chance, resists, show};
pub use lasting::{charm, is_paralysed};
pub use runes::{destination, mark, may_mark};
pub use summons::{may_summon, summon};
pub use travel::{free_tile, may_open_gates, may_recall, may_teleport, open_gates};

use super::{
    combat::ANKH,
    module::{MenuItem, RuleModule},
    verb::Verb,
};
use crate::{
    content::magic::{RUNE, SCROLL, SPELLBOOK},
    model::{EntityId, MobileId},
    protocol::{Command, Destination, Message, Outcome, Status},
    world::{GameEvent, StoredTimer, World},
};

crate::messages! {
    STAND_STILL("magic-stand-still") = "You cannot move while you cast.";
    UNDER_SPELL("magic-status-under-spell") = "under { $spell }";
}

pub struct Magic;

impl RuleModule for Magic {
    fn verbs(&self) -> Vec<&'static Verb> {
        verbs::VERBS.iter().collect()
    }

    fn timers(&self) -> &'static [StoredTimer] {
        &[lasting::WEAR_OFF, summons::FADE, travel::CLOSE]
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        let given_away = match *event {
            GameEvent::Stepped { player: id, .. }
            | GameEvent::Travelled { traveller: id, .. }
            | GameEvent::Attacked { attacker: id, .. }
            | GameEvent::Hurt { victim: id, .. } => Some(id),
            GameEvent::Spoke(ref said) => Some(said.speaker),
            _ => None,
        };
        if let Some(id) = given_away {
            lasting::forget_if_seen(world, id)?;
        }
        match *event {
            GameEvent::Hurt { victim, .. } => {
                casting::disturb(world, victim).and(lasting::end_paralysis(world, victim))
            }
            GameEvent::Stepped { player, .. } if casting::stands_still(world, player) => {
                casting::break_off(world, player)
            }
            GameEvent::Travelled { traveller: caster, .. } | GameEvent::Tamed { creature: caster, .. } => {
                casting::break_off(world, caster)
            }
            GameEvent::Leaving(player) => casting::break_off(world, player).and(summons::dismiss_all(world, player)),
            GameEvent::Died { victim, corpse, .. } => {
                casting::break_off(world, victim)?;
                lasting::end_at_death(world, victim, corpse)?;
                summons::dismiss_all(world, victim)
            }
            _ => Ok(()),
        }
    }

    fn permits(&self, world: &World, player: MobileId, command: &Command) -> Outcome {
        let moves = matches!(command, Command::Step { .. } | Command::WalkTo(_));
        STAND_STILL.when(moves && casting::stands_still(world, player))
    }

    fn command(&self, world: &mut World, player: MobileId, command: &Command) -> Option<Outcome> {
        Some(match *command {
            Command::Cast { spell, ref target } => books::cast(world, player, spell, target.clone()),
            Command::OpenSpellbook => books::open_first(world, player),
            Command::Move { item, to: Destination::Item(book, _), .. } if world.is_a(book, SPELLBOOK) => {
                books::add_scroll(world, player, book, item)
            }
            // The rules of movement have their own part in this.
            Command::Halt => return casting::break_off(world, player).err().map(Err),
            _ => return None,
        })
    }

    fn use_thing(&self, world: &mut World, player: MobileId, thing: EntityId) -> Option<Outcome> {
        Some(match thing.item()? {
            book if world.is_a(book, SPELLBOOK) => books::open(world, player, book),
            scroll if world.is_a(scroll, SCROLL) => books::read_scroll(world, player, scroll),
            rune if world.is_a(rune, RUNE) => runes::ask_for_label(world, player, rune),
            _ => return None,
        })
    }

    fn menu(&self, world: &World, player: MobileId, target: EntityId, menu: &mut Vec<MenuItem>) {
        if world.is_a(target, ANKH) {
            menu.push(tithing::menu_item(player));
        }
    }

    fn think(&self, world: &mut World, creature: MobileId) -> bool {
        let hunted = summons::hunt(world, creature);
        if world.allow_refusal(hunted) == Some(true) {
            return true;
        }
        let cast = creature_ai::think(world, creature);
        world.allow_refusal(cast) == Some(true)
    }

    fn describe(&self, world: &World, thing: EntityId, lines: &mut Vec<Message>) {
        if let Some(item) = thing.item() {
            lines.extend(books::describe(world, item));
            lines.extend(runes::describe(world, item));
        }
    }

    fn status(&self, world: &World, status: &mut Status) {
        let Ok(player) = world.mobile(status.id) else { return };
        status.tithing = player.caster.tithe;
        let spells = player.caster.charms.keys().filter_map(|id| world.content.magic.spells.get(id));
        status.states.extend(spells.map(|spell| UNDER_SPELL.with("spell", &spell.name).to_string().into()));
    }

    fn audit(&self, world: &World, faults: &mut Vec<String>) {
        for mobile in world.all_mobiles().iter() {
            let lacks = |timer| world.timer_deadline(mobile.id, timer).is_none();
            if mobile.is_summon() && lacks(&summons::FADE) {
                faults.push(format!("{} ({}) is summoned for ever", mobile.name, mobile.id.0));
            }
            if !mobile.caster.charms.is_empty() && lacks(&lasting::WEAR_OFF) {
                faults.push(format!("{} ({}) is under a spell for ever", mobile.name, mobile.id.0));
            }
        }
    }
}
