//! The `spell` module.

use std::time::Duration;

use mlua::{FromLua, FromLuaMulti, Lua, Table, Value};
use serde::Serialize;

use crate::{
    model::{EntityId, ItemId, Position, location},
    protocol::{Event, Failure, Outcome},
    rules::{
        combat::{self, state::Poison},
        magic::{self, TargetedSpell, state::LastingEffectKind},
        movement,
    },
    script::{
        api::{Api, Module},
        convert::{Seconds, whole},
    },
    world::{TravelMethod, World},
};

crate::messages! {
    NOT_A_RUNE("lua-not-a-rune") = "That is not a rune.";
}

const LONGEST_EFFECT: Duration = Duration::from_secs(7 * 24 * 60 * 60);

impl FromLua for TargetedSpell {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<TargetedSpell> {
        let table = Table::from_lua(value, lua)?;
        let spell = table.raw_get::<String>("spell")?.into();
        Ok(TargetedSpell { spell, caster: table.raw_get("caster")?, target: table.raw_get("target")? })
    }
}

impl FromLua for Poison {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Poison> {
        let level = i64::from_lua(value, lua)?;
        let poison = u8::try_from(level).ok().and_then(Poison::from_repr);
        poison.ok_or_else(|| mlua::Error::runtime(format!("no poison has level {level}")))
    }
}

/// A step of a spell. Where the rules refuse it, the caster is told why and the script gets nil.
fn step<A: FromLuaMulti + 'static, R: Serialize>(
    api: &mut Api,
    signature: &'static str,
    help: &'static str,
    take: impl Fn(&mut World, &TargetedSpell, A) -> Outcome<R> + 'static,
) -> mlua::Result<()> {
    api.change(signature, help, move |world, (cast, args): (TargetedSpell, A)| {
        let outcome = take(world, &cast, args);
        if let Err(failure @ (Failure::Refused(_) | Failure::Fault(_))) = &outcome {
            world.send(cast.caster, Event::Refused(failure.message().into()));
        }
        outcome
    })
}

/// A step that gives only true.
fn action<A: FromLuaMulti + 'static>(
    api: &mut Api,
    signature: &'static str,
    help: &'static str,
    act: impl Fn(&mut World, &TargetedSpell, A) -> Outcome + 'static,
) -> mlua::Result<()> {
    step(api, signature, help, move |world, cast, args| act(world, cast, args).map(|()| true))
}

fn rune(cast: &TargetedSpell) -> Outcome<ItemId> {
    Ok(cast.target.and_then(EntityId::item).ok_or(NOT_A_RUNE)?)
}

/// How long a spell lasts.
struct Lasting(Duration);

impl FromLua for Lasting {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Lasting> {
        let Seconds(span) = Seconds::from_lua(value, lua)?;
        if span > LONGEST_EFFECT {
            return Err(mlua::Error::runtime(format!("a spell lasts {} seconds at most", LONGEST_EFFECT.as_secs())));
        }
        Ok(Lasting(span))
    }
}

fn charm(world: &mut World, cast: &TargetedSpell, kind: LastingEffectKind, Lasting(span): Lasting) -> Outcome {
    magic::charm(world, cast, kind, span)
}

pub(super) const SPELL: Module = Module {
    name: "spell",
    about: "For the `cast(cast)` of a script in `scripts/spells/`. Where the rules refuse a call, they tell the caster \
            why, and it gives nil.",
    define: |api| {
        action(
            api,
            "pay(cast: Cast): boolean?",
            "Takes the costs and rolls the skill. True if the spell works. Call it once, after any checks and \
             before any `wait`.",
            |world, cast, ()| magic::pay(world, cast),
        )?;
        api.action("show(cast: Cast): boolean", "Plays the spell's `effect` and `sound`.", |world, cast| {
            magic::show(world, &cast)
        })?;
        define_effects(api)?;
        define_travel(api)?;
        define_summoning(api)
    },
};

/// A spell works its hits out from a skill, so they may have a fraction.
struct Healing(u16);

impl FromLua for Healing {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Healing> {
        let hits = f64::from_lua(value, lua)?;
        let wrong = || mlua::Error::runtime(format!("it must be from 0 to 65535, not {hits}"));
        whole(hits.floor()).map(Healing).ok_or_else(wrong)
    }
}

fn define_effects(api: &mut Api) -> mlua::Result<()> {
    step(api, "resists(cast: Cast): boolean?", "Rolls the target's Resisting Spells.", |world, cast, ()| {
        magic::resists(world, cast)
    })?;
    api.action(
        "harm(cast: Cast, damage: number): boolean",
        "Hurts the target, by more or less as the skills of both decide.",
        |world, (cast, damage): (TargetedSpell, f64)| magic::harm(world, &cast, damage),
    )?;
    api.action(
        "heal(cast: Cast, hits: number): boolean",
        "Gives the target hits, rounded down.",
        |world, (cast, Healing(hits)): (TargetedSpell, Healing)| magic::heal(world, &cast, hits),
    )?;
    action(
        api,
        "poison(cast: Cast, level: integer): boolean?",
        "Poisons the target, from 1 (lesser) to 5 (lethal).",
        |world, cast, level: Poison| combat::poison(world, cast.subject(), Some(cast.caster), level),
    )?;
    api.getter("poison_level(who: MobileId): integer?", "From 1 to 5, or nil if it is not poisoned.", |world, id| {
        Ok(combat::poison_level(world.mobile(id)?).map(|level| level as u8))
    })?;
    api.change("cure(who: MobileId): boolean", "Ends its poison.", |world, id| Ok(combat::cure(world, id)))?;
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
        "offer_life(cast: Cast): boolean?",
        "Asks the target, a ghost, whether it would live.",
        |world, cast, ()| combat::offer_resurrection(world, cast.subject()),
    )?;
    action(api, "add_karma(cast: Cast, points: integer): boolean?", "Changes the caster's karma.", |world, cast, by| {
        world.mobile_mut(cast.caster).map(|caster| caster.karma = caster.karma.saturating_add(by))
    })
}

fn define_travel(api: &mut Api) -> mlua::Result<()> {
    step(api, "rune(cast: Cast): Location?", "Where the target, a rune, leads.", |world, cast, ()| {
        magic::destination(world, rune(cast)?).map(location)
    })?;
    action(api, "may_mark(cast: Cast): boolean?", "Whether the target can be marked here.", |world, cast, ()| {
        magic::may_mark(world, cast.caster, rune(cast)?)
    })?;
    action(api, "mark(cast: Cast): boolean?", "Marks the target for where the caster stands.", |world, cast, ()| {
        magic::mark(world, cast.caster, rune(cast)?)
    })?;
    action(
        api,
        "may_teleport(cast: Cast, to: Location): boolean?",
        "Whether the next would work.",
        |world, cast, to| {
            movement::may_travel(world, cast.caster, magic::may_teleport(world, cast.caster, to)?, TravelMethod::Alone)
        },
    )?;
    action(api, "teleport(cast: Cast, to: Location): boolean?", "Moves the caster alone.", |world, cast, to| {
        let to = magic::may_teleport(world, cast.caster, to)?;
        movement::may_travel(world, cast.caster, to, TravelMethod::Alone)?;
        movement::travel(world, cast.caster, to, TravelMethod::Alone)
    })?;
    action(
        api,
        "may_recall(cast: Cast, to: Location): boolean?",
        "Whether the next would work.",
        |world, cast, to| {
            movement::may_travel(world, cast.caster, magic::may_recall(world, cast.caster, to)?, TravelMethod::Recall)
        },
    )?;
    action(
        api,
        "recall(cast: Cast, to: Location): boolean?",
        "Moves the caster and bonded pets.",
        |world, cast, to| {
            movement::travel(world, cast.caster, magic::may_recall(world, cast.caster, to)?, TravelMethod::Recall)
        },
    )?;
    action(
        api,
        "may_open_gates(cast: Cast, to: Location): boolean?",
        "Whether the next would work.",
        |world, cast, to| magic::may_open_gates(world, cast.caster, to).map(drop),
    )?;
    action(
        api,
        "open_gates(cast: Cast, to: Location, seconds: number): boolean?",
        "Opens a gate where the caster stands and another there, for anyone and all their followers.",
        |world, cast, (to, Lasting(span))| magic::open_gates(world, cast.caster, to, span),
    )
}

fn define_summoning(api: &mut Api) -> mlua::Result<()> {
    api.getter("is_guarded(at: Location): boolean", "Whether guards keep the peace there.", |world, at| {
        Ok(combat::is_guarded(world, at))
    })?;
    step(
        api,
        "free_tile(cast: Cast, near: Location): Location?",
        "That tile or, if it is taken, one beside it.",
        |world, _, near| {
            let beside = |blocked| movement::spot_beside(world, near).ok_or(blocked);
            magic::free_tile(world, near).or_else(beside).map(location)
        },
    )?;
    action(
        api,
        "has_room(cast: Cast, slots: integer): boolean?",
        "Whether the caster has so many follower slots free.",
        |world, cast, slots| magic::may_summon(world, cast.caster, slots),
    )?;
    step(
        api,
        "summon(cast: Cast, template: string, at: Location, seconds: number, takes_orders: boolean): MobileId?",
        "Brings a creature that serves the caster for a while. One that takes no orders hunts by itself.",
        |world, cast, (template, at, Lasting(span), takes_orders): (String, Position, Lasting, bool)| {
            magic::summon(world, cast.caster, &template, at, span, takes_orders)
        },
    )
}
