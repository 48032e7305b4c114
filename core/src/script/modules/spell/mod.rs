//! The `spell` module.

mod lasting;
mod steps;
mod things;

use mlua::{FromLua, Lua, Table, Value};
use steps::{Lasting, action, step, tell_if_refused};

use crate::{
    model::{EntityId, ItemId, MobileId, Position, location},
    protocol::Outcome,
    rules::{
        combat::{self, state::Poison},
        magic::{self, TargetedSpell},
        movement,
    },
    script::{
        api::{Api, Module},
        convert::whole,
    },
    world::TravelMethod,
};

crate::messages! {
    NOT_A_RUNE("lua-not-a-rune") = "That is not a rune.";
}

impl FromLua for Poison {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Poison> {
        let level = i64::from_lua(value, lua)?;
        let poison = u8::try_from(level).ok().and_then(Poison::from_repr);
        poison.ok_or_else(|| mlua::Error::runtime(format!("no poison has level {level}")))
    }
}

fn rune(cast: &TargetedSpell) -> Outcome<ItemId> {
    Ok(cast.target.and_then(EntityId::item).ok_or(NOT_A_RUNE)?)
}

pub(super) const SPELL: Module = Module {
    name: "spell",
    about: "For the `cast(cast)` of a script in `scripts/spells/`. Where the rules refuse a call, they tell the caster \
            why, and it gives nil.",
    define: |api| {
        api.function(
            "pay(cast: Cast): boolean?",
            "Takes the costs and rolls the skill. True if the spell works. Call it once, after any checks and \
             before any `wait`. If the spell is reflected, the cast's `target` becomes its caster.",
            |runtime, table: Table| {
                let cast = TargetedSpell::from_lua(Value::Table(table.clone()), &runtime.lua)?;
                let paid = runtime.run_rule(|world| {
                    let paid = magic::pay(world, &cast).and_then(|()| magic::reflect(world, &cast));
                    tell_if_refused(world, &cast, paid)
                });
                let Ok(is_reflected) = paid else { return Ok(None) };
                if is_reflected {
                    table.raw_set("target", cast.caster.0)?;
                    table.raw_set("reflected", true)?;
                }
                Ok(Some(true))
            },
        )?;
        api.action("show(cast: Cast): boolean", "Plays the spell's `effect` and `sound`.", |world, cast| {
            magic::show(world, &cast)
        })?;
        define_effects(api)?;
        lasting::define(api)?;
        things::define_fields(api)?;
        things::define_wards(api)?;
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
        "provoke(cast: Cast): boolean",
        "Counts as an attack on the target. `pay` does so for a `foe`, and `harm` always.",
        |world, cast: TargetedSpell| {
            combat::may_attack(world, cast.caster, cast.subject())?;
            combat::provoke(world, cast.caster, cast.subject())
        },
    )?;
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
        |world, cast, level: Poison| combat::poison(world, cast.subject(), cast.attacker(), level),
    )?;
    api.getter("poison_level(who: MobileId): integer?", "From 1 to 5, or nil if it is not poisoned.", |world, id| {
        Ok(combat::poison_level(world.mobile(id)?).map(|level| level as u8))
    })?;
    api.change("cure(who: MobileId): boolean", "Ends its poison.", |world, id| Ok(combat::cure(world, id)))?;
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
    api.getter("is_summon(who: MobileId): boolean?", "Whether a spell brought it.", |world, id| {
        Ok(world.mobile(id)?.is_summon())
    })?;
    api.action("dispel(who: MobileId): boolean", "Sends a summon away.", |world, id: MobileId| magic::fade(world, id))?;
    step(
        api,
        "summon(cast: Cast, template: string, at: Location, seconds: number, takes_orders: boolean): MobileId?",
        "Brings a creature that serves the caster for a while. One that takes no orders hunts by itself.",
        |world, cast, (template, at, Lasting(span), takes_orders): (String, Position, Lasting, bool)| {
            magic::summon(world, cast.caster, &template, at, span, takes_orders)
        },
    )
}
