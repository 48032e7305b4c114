//! What the functions of `spell` share: a cast as their first argument, and refusals that reach its caster.

use std::time::Duration;

use mlua::{FromLua, FromLuaMulti, Lua, Table, Value};
use serde::Serialize;

use crate::{
    protocol::{Event, Failure, Outcome},
    rules::magic::TargetedSpell,
    script::{api::Api, convert::Seconds},
    world::World,
};

const LONGEST_EFFECT: Duration = Duration::from_secs(7 * 24 * 60 * 60);

impl FromLua for TargetedSpell {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<TargetedSpell> {
        let table = Table::from_lua(value, lua)?;
        let spell = table.raw_get::<String>("spell")?.into();
        let (caster, target) = (table.raw_get("caster")?, table.raw_get("target")?);
        Ok(TargetedSpell { spell, caster, target, is_reflected: table.raw_get("reflected")? })
    }
}

/// A step of a spell. Where the rules refuse it, the caster is told why and the script gets nil.
pub(super) fn step<A: FromLuaMulti + 'static, R: Serialize>(
    api: &mut Api,
    signature: &'static str,
    help: &'static str,
    take: impl Fn(&mut World, &TargetedSpell, A) -> Outcome<R> + 'static,
) -> mlua::Result<()> {
    api.change(signature, help, move |world, (cast, args): (TargetedSpell, A)| {
        let outcome = take(world, &cast, args);
        tell_if_refused(world, &cast, outcome)
    })
}

pub(super) fn tell_if_refused<R>(world: &mut World, cast: &TargetedSpell, outcome: Outcome<R>) -> Outcome<R> {
    if let Err(failure @ (Failure::Refused(_) | Failure::Fault(_))) = &outcome {
        world.send(cast.caster, Event::Refused(failure.message().into()));
    }
    outcome
}

/// A step that gives only true.
pub(super) fn action<A: FromLuaMulti + 'static>(
    api: &mut Api,
    signature: &'static str,
    help: &'static str,
    act: impl Fn(&mut World, &TargetedSpell, A) -> Outcome + 'static,
) -> mlua::Result<()> {
    step(api, signature, help, move |world, cast, args| act(world, cast, args).map(|()| true))
}

/// How long a spell lasts.
pub(super) struct Lasting(pub Duration);

impl FromLua for Lasting {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Lasting> {
        let Seconds(span) = Seconds::from_lua(value, lua)?;
        if span > LONGEST_EFFECT {
            return Err(mlua::Error::runtime(format!("a spell lasts {} seconds at most", LONGEST_EFFECT.as_secs())));
        }
        Ok(Lasting(span))
    }
}
