//! The functions of `spell` for what lies on someone for a while.

use super::steps::{Lasting, action};
use crate::{
    model::{Hair, MobileId},
    protocol::Outcome,
    rules::magic::{self, TargetedSpell, state::LastingEffectKind},
    script::api::Api,
    world::World,
};

fn charm(world: &mut World, cast: &TargetedSpell, kind: LastingEffectKind, Lasting(span): Lasting) -> Outcome {
    magic::charm(world, cast, kind, span)
}

pub(super) fn define(api: &mut Api) -> mlua::Result<()> {
    action(
        api,
        "shift_stats(cast: Cast, seconds: number, strength: integer, dexterity: integer, \
         intelligence: integer): boolean?",
        "Adds to the target's stats, or takes from them, for a while.",
        |world, cast, (span, strength, dexterity, intelligence)| {
            charm(world, cast, LastingEffectKind::Stats([strength, dexterity, intelligence]), span)
        },
    )?;
    action(
        api,
        "paralyze(cast: Cast, seconds: number): boolean?",
        "Holds the target until then, or until it is hurt.",
        |world, cast, span| charm(world, cast, LastingEffectKind::Paralysis, span),
    )?;
    action(
        api,
        "hide(cast: Cast, seconds: number): boolean?",
        "Hides the target until then, or until it gives itself away.",
        |world, cast, span| charm(world, cast, LastingEffectKind::Invisibility, span),
    )?;
    action(
        api,
        "grant_life(cast: Cast, seconds: number, percent: integer): boolean?",
        "If the target, a player or a bonded pet, dies by then, it may rise with that share of its hits.",
        |world, cast, (span, percent)| charm(world, cast, LastingEffectKind::SecondLife(percent), span),
    )?;
    action(
        api,
        "grant_night_sight(cast: Cast, seconds: number): boolean?",
        "No night or dungeon is dark for the target.",
        |world, cast, span| charm(world, cast, LastingEffectKind::NightSight, span),
    )?;
    action(
        api,
        "grant_reflection(cast: Cast, seconds: number): boolean?",
        "The next spell that is aimed at the target as a `foe` turns on its own caster.",
        |world, cast, span| charm(world, cast, LastingEffectKind::Reflection, span),
    )?;
    action(api, "may_change_shape(cast: Cast): boolean?", "Whether the next would work.", |world, cast, ()| {
        magic::may_change_shape(world, cast.subject())
    })?;
    action(
        api,
        "change_shape(cast: Cast, seconds: number, body: integer, name: string): boolean?",
        "Gives the target another body, named such as `a wolf`. It cannot ride, and is otherwise what it was.",
        |world, cast, (Lasting(span), body, name): (Lasting, u16, String)| {
            magic::change_shape(world, cast, span, body, &name)
        },
    )?;
    action(
        api,
        "disguise(cast: Cast, seconds: number, hair: integer, hair_hue: integer): boolean?",
        "Others see the target as `a stranger`, until it speaks, casts or is in a fight.",
        |world, cast, (Lasting(span), graphic, hue)| magic::disguise(world, cast, span, Hair { graphic, hue }),
    )?;
    api.getter(
        "is_under(who: MobileId, spell: string): boolean?",
        "Whether that spell lies on it, by one of the functions above.",
        |world, (id, spell): (MobileId, String)| Ok(world.mobile(id)?.caster.is_under(&spell)),
    )?;
    api.action(
        "lift(who: MobileId, spell: string): boolean",
        "Ends it early.",
        |world, (id, spell): (MobileId, String)| magic::lift_and_tell(world, id, |other, _| other.as_str() == spell),
    )
}
