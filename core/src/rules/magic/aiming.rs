//! What a spell asks for, and whether it can be cast on what was chosen.

use super::{costs, fields, runes, travel, wards};
use crate::{
    content::magic::{RUNE, Spell, SpellTarget},
    model::{EntityId, ItemId, MobileId, Position},
    protocol::{Message, Outcome, Target, TargetIntent},
    rules::{
        combat, goods,
        refusals::{OUT_OF_SIGHT, TOO_FAR, in_reach},
    },
    world::{CursorSpec, World},
};

crate::messages! {
    NOT_A_BEING("magic-cast-not-a-being") = "That spell is cast on someone who is alive.";
    NOT_A_RUNE("magic-cast-not-a-rune") = "That spell is cast on a rune. Mage shops sell them.";
    NOT_A_THING("magic-cast-not-a-thing") = "That spell is cast on a thing.";
    AT_WHOM("magic-cast-at-whom") = "Cast { $spell } on whom?";
    WHERE("magic-cast-where") = "Cast { $spell } where?";
    WHICH_RUNE("magic-cast-which-rune") = "Cast { $spell } on which rune?";
    ON_WHAT("magic-cast-on-what") = "Cast { $spell } on what?";
}

pub(super) const RANGE: u16 = 12;

pub(super) fn aim(spell: &Spell) -> CursorSpec {
    let asking = |prompt: Message| CursorSpec::new(prompt.with("spell", &spell.name));
    match spell.target {
        SpellTarget::Foe => asking(AT_WHOM)
            .intent(TargetIntent::Harmful)
            .preferring(|world, caster, it| it.mobile().is_some_and(|foe| combat::is_fair_game(world, caster, foe))),
        SpellTarget::Friend => asking(AT_WHOM).intent(TargetIntent::Helpful).preferring(|world, _, it| {
            it.mobile().and_then(|id| world.mobile(id).ok()).is_some_and(|it| world.principal(it).is_player())
        }),
        SpellTarget::Dead => asking(AT_WHOM).intent(TargetIntent::Helpful).preferring(|world, _, it| {
            combat::ghost_of(world, it).is_some()
                || it.mobile().and_then(|id| world.mobile(id).ok()).is_some_and(|it| !it.is_alive())
        }),
        SpellTarget::Rune => asking(WHICH_RUNE).preferring(|world, caster, it| {
            carried_rune(world, caster, it).is_some_and(|rune| runes::destination(world, rune).is_ok())
        }),
        SpellTarget::BlankRune => asking(WHICH_RUNE).preferring(|world, caster, it| {
            carried_rune(world, caster, it).is_some_and(|rune| runes::destination(world, rune).is_err())
        }),
        SpellTarget::Item | SpellTarget::Container => asking(ON_WHAT).preferring(|_, _, it| it.item().is_some()),
        SpellTarget::Ground | SpellTarget::Nothing => {
            asking(WHERE).or_ground().preferring(|world, _, it| it.mobile().is_some() || world.is_a(it, fields::FIELD))
        }
    }
}

/// Anyone could have dropped a rune nearby, with a label that fits the name better.
fn carried_rune(world: &World, caster: MobileId, thing: EntityId) -> Option<ItemId> {
    thing.item().filter(|&rune| world.is_a(rune, RUNE) && world.carries(caster, rune))
}

/// Where a target is, if the spell can be cast on it.
pub(super) fn locate(world: &World, caster: MobileId, spell: &Spell, target: &Target) -> Outcome<Position> {
    let thing = match *target {
        Target::Entity(thing) => thing,
        Target::Ground(at) if spell.target == SpellTarget::Ground => {
            let (here, at) = (world.position_of(caster)?, world.terrain().stand_at(at).unwrap_or(at));
            TOO_FAR.unless(here.is_within(RANGE, at))?;
            OUT_OF_SIGHT.unless(world.terrain().sees(here, at))?;
            travel::may_reach_into(world, caster, at)?;
            return Ok(at);
        }
        Target::Ground(_) | Target::Named(_) => return Err(OUT_OF_SIGHT.into()),
    };
    let living = || thing.mobile().filter(|&id| world.present(id).is_ok_and(|it| it.is_alive())).ok_or(NOT_A_BEING);
    in_reach(world, caster, thing, RANGE)?;
    match spell.target {
        SpellTarget::Foe => combat::may_attack(world, caster, living()?)?,
        SpellTarget::Friend => combat::may_help(world, caster, living()?)?,
        SpellTarget::Rune | SpellTarget::BlankRune => {
            let rune = thing.item().filter(|&rune| world.is_a(rune, RUNE)).ok_or(NOT_A_RUNE)?;
            costs::NOT_CARRIED.when(world.holder(rune).is_some() && !world.carries(caster, rune))?;
        }
        SpellTarget::Item | SpellTarget::Container => {
            let item = thing.item().ok_or(NOT_A_THING)?;
            costs::NOT_CARRIED.when(world.holder(item).is_some() && !world.carries(caster, item))?;
            wards::NOT_A_CONTAINER.when(spell.target == SpellTarget::Container && !goods::only_opens(world, item))?;
            if world.holder(item).is_none() {
                travel::may_reach_into(world, caster, world.position_of(item)?)?;
            }
        }
        SpellTarget::Ground => travel::may_reach_into(world, caster, world.position_of(thing)?)?,
        SpellTarget::Dead => {
            if let Some(ghost) = thing.mobile() {
                combat::may_help(world, caster, ghost)?;
            }
        }
        SpellTarget::Nothing => {}
    }
    world.position_of(thing)
}
