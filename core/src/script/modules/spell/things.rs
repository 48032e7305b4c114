//! The functions of `spell` for fields, locks, traps and telekinesis.

use mlua::{FromLua, Lua, Value};

use super::steps::{Lasting, action};
use crate::{
    model::{EntityId, ItemId, Position},
    protocol::Outcome,
    rules::{
        magic::{self, TargetedSpell, state::WardKind},
        servants,
    },
    script::api::Api,
    world::World,
};

crate::messages! {
    NOT_AN_ITEM("lua-not-an-item") = "That spell is cast on a thing.";
    IN_CARE("lua-in-a-servants-care") = "That is in a servant's care.";
}

impl FromLua for WardKind {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<WardKind> {
        let name = String::from_lua(value, lua)?;
        name.parse().map_err(|_| mlua::Error::runtime(format!("a ward is a lock or a trap, not {name}")))
    }
}

fn item(cast: &TargetedSpell) -> Outcome<ItemId> {
    Ok(cast.target.and_then(EntityId::item).ok_or(NOT_AN_ITEM)?)
}

fn unwatched_item(world: &World, cast: &TargetedSpell) -> Outcome<ItemId> {
    let item = item(cast)?;
    IN_CARE.when(servants::keeper_of(world, item).is_some())?;
    Ok(item)
}

pub(super) fn define_fields(api: &mut Api) -> mlua::Result<()> {
    action(
        api,
        "may_raise_field(cast: Cast, template: string, at: Location, length: integer): boolean?",
        "Whether the next would work.",
        |world, cast, (template, at, length): (String, Position, u8)| {
            magic::field_tiles(world, cast.caster, &template, at, length).map(drop)
        },
    )?;
    action(
        api,
        "raise_field(cast: Cast, template: string, at: Location, length: integer, seconds: number): boolean?",
        "Lays a row of up to 9 of an item across the caster's sight, for up to 60 seconds. If the item `blocks`, it \
         is a wall. Otherwise the script's `touch(cast, has_entered)` gets each foe in it, once a second.",
        |world, cast, (template, at, length, Lasting(span)): (String, Position, u8, Lasting)| {
            magic::raise_field(world, cast, &template, at, length, span)
        },
    )
}

pub(super) fn define_wards(api: &mut Api) -> mlua::Result<()> {
    action(api, "may_ward(cast: Cast, kind: Ward): boolean?", "Whether the next would work.", |world, cast, kind| {
        magic::may_ward(world, cast.caster, unwatched_item(world, cast)?, kind)
    })?;
    action(
        api,
        "ward(cast: Cast, kind: Ward, seconds: number): boolean?",
        "Locks the target, a container, against all but the caster until it is moved. Or traps it: the script's \
         `spring(cast, container)` gets whoever opens it next.",
        |world, cast, (kind, Lasting(span))| {
            let container = unwatched_item(world, cast)?;
            magic::set_ward(world, cast, container, kind, span)
        },
    )?;
    api.getter("has_ward(thing: ItemId, kind: Ward): boolean", "Whether it has one.", |world, (id, kind)| {
        Ok(magic::has_ward(world, id, kind))
    })?;
    api.action("remove_ward(thing: ItemId, kind: Ward): boolean", "Ends it, harmlessly.", |world, (id, kind)| {
        magic::remove_ward(world, id, kind)
    })?;
    action(api, "may_open(cast: Cast): boolean?", "Whether the next would work.", |world, cast, ()| {
        magic::may_open_from_afar(world, cast.caster, unwatched_item(world, cast)?)
    })?;
    action(
        api,
        "open(cast: Cast): boolean?",
        "Swings the target, a door, or shows the caster what a container holds.",
        |world, cast, ()| {
            let thing = unwatched_item(world, cast)?;
            magic::open_from_afar(world, cast.caster, thing)
        },
    )
}
