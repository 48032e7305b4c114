//! The functions of `world` that keep data with the world itself.

use std::ops::Bound;

use crate::script::{
    api::Api,
    convert::{Name, PlainData},
};

crate::messages! {
    TOO_MANY("lua-too-many-world-props") = "The world keeps { $most } props at most.";
}

const MAX_PROPS: usize = 4000;

pub(super) fn define(api: &mut Api) -> mlua::Result<()> {
    api.getter("get_prop(key: string): any", "A value that is stored with the world.", |world, key: String| {
        Ok(world.tables.schedules.world_props.get(key.as_str()).cloned())
    })?;
    api.harmless(|api| {
        api.action(
            "set_prop(key: string, value: PlainData): boolean, string?",
            "Stores a value with the world. Nil removes it.",
            |world, (Name(key), PlainData(value)): (Name, PlainData)| {
                let props = &mut world.tables.schedules.world_props;
                if value.is_null() {
                    props.remove(key.as_str());
                    return Ok(());
                }
                TOO_MANY.with("most", MAX_PROPS).when(props.len() >= MAX_PROPS && !props.contains_key(key.as_str()))?;
                props.insert(key.as_str().into(), value);
                Ok(())
            },
        )
    })?;
    api.getter(
        "prop_keys(prefix: string): string[]",
        "The world's props that start so, in order.",
        |world, prefix: String| {
            let from_prefix =
                world.tables.schedules.world_props.range::<str, _>((Bound::Included(&*prefix), Bound::Unbounded));
            Ok(from_prefix.map(|(key, _)| key.clone()).take_while(|key| key.starts_with(&prefix)).collect::<Vec<_>>())
        },
    )?;
    api.getter(
        "wall_clock(): integer",
        "Seconds since 1970 began, in UTC. On a manual clock it starts at 00:00 on Monday 1 January 2001.",
        |world, ()| Ok(world.wall_clock()),
    )
}
