//! Spells. Casting is here; what each spell does is its script, on the functions that this module lends it.

mod aiming;
mod books;
mod cast;
mod casting;
mod costs;
mod creature_ai;
mod effects;
mod fields;
mod guises;
mod lasting;
mod runes;
pub mod state;
mod summons;
mod tithing;
mod travel;
mod verbs;
mod wards;

pub use cast::TargetedSpell;
pub use casting::pay;
pub use creature_ai::{highest_circle, pause_between_casts};
pub use effects::{damage_factor, harm, heal, resist_chance, resists, show};
pub use fields::{field_tiles, raise_field};
pub use guises::{change_shape, disguise, may_change_shape};
pub use lasting::{charm, forget_if_seen, is_paralysed, lift_and_tell, reflect};
pub use runes::{destination, mark, may_mark};
pub use summons::{fade, may_summon, summon};
pub use travel::{free_tile, may_open_gates, may_recall, may_teleport, open_gates};
pub use wards::{has_ward, may_open_from_afar, may_ward, open_from_afar, remove_ward, set_ward};

use super::{
    combat::ANKH,
    module::{ItemAccess, MenuItem, RuleModule},
    verb::Verb,
};
use crate::{
    content::magic::{RUNE, SCROLL, SPELLBOOK},
    model::{EntityId, ItemId, ItemPlace, MobileId},
    protocol::{Command, Destination, Message, Outcome, Status, TimedEffect},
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
        &[lasting::WEAR_OFF, summons::FADE, travel::CLOSE, fields::FADE]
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
            GameEvent::Attacked { attacker, defender } => {
                guises::unmask(world, attacker)?;
                guises::unmask(world, defender)
            }
            GameEvent::Spoke(ref said) => guises::unmask(world, said.speaker),
            GameEvent::ItemMoved { item, .. } => wards::remove_ward(world, item, state::WardKind::Lock),
            GameEvent::Took { player, from: ItemPlace::Inside(container, _), .. } => {
                wards::spring_trap(world, player, container)
            }
            GameEvent::Leaving(player) => {
                casting::break_off(world, player)?;
                guises::unmask(world, player)?;
                summons::dismiss_all(world, player)
            }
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

    fn access(&self, world: &World, player: MobileId, item: ItemId, _: ItemAccess) -> Option<Outcome> {
        wards::access(world, player, item).err().map(Err)
    }

    fn use_thing(&self, world: &mut World, player: MobileId, thing: EntityId) -> Option<Outcome> {
        Some(match thing.item()? {
            book if world.is_a(book, SPELLBOOK) => books::open(world, player, book),
            scroll if world.is_a(scroll, SCROLL) => books::read_scroll(world, player, scroll),
            rune if world.is_a(rune, RUNE) => runes::ask_for_label(world, player, rune),
            // The rules of goods go on to open it.
            other => return wards::spring_trap(world, player, other).err().map(Err),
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
            lines.extend(wards::describe(world, item));
        }
    }

    fn status(&self, world: &World, status: &mut Status) {
        let Ok(player) = world.mobile(status.id) else { return };
        status.tithing = player.caster.tithe;
        for (id, charm) in &player.caster.charms {
            if let Some(spell) = world.content.magic.spells.get(id) {
                status.states.push(UNDER_SPELL.with("spell", &spell.name).to_string().into());
                status.effects.push(TimedEffect::new(spell.name.as_str(), spell.icon, Some(charm.until), world.now()));
            }
        }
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
