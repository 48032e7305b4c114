//! The functions of `mobile` that put a modifier or a script on someone.

use std::time::Duration;

use mlua::{Error, FromLua, Lua, Table, Value};
use serde_json::json;

use crate::{
    model::{Key, MobileId, Prop},
    protocol::Message,
    rules::modifiers::{self, state::Modifier},
    script::{api::Api, convert::Name, convert::Seconds},
};

crate::messages! {
    TOO_MANY_SCRIPTS("lua-too-many-scripts") = "Nobody can have more than { $most } scripts attached.";
}

const MAX_ATTACHED: usize = 32;
/// Of each number of a modifier, either way.
const MOST: i16 = 1000;

pub(super) fn define(api: &mut Api) -> mlua::Result<()> {
    api.action(
        "modify(who: MobileId, name: string, modifier: Modifier): boolean, string?",
        "Puts it under a modifier, in place of any of that name. Those of other names add up. It is stored.",
        |world, (id, Name(name), TimedModifier(modifier, span)): (MobileId, Name, TimedModifier)| {
            modifiers::apply(world, id, &name, modifier, span)
        },
    )?;
    api.change(
        "unmodify(who: MobileId, name: string): boolean?",
        "Ends a modifier. True if it had it.",
        |world, (id, name): (MobileId, String)| modifiers::remove(world, id, &name),
    )?;
    api.getter(
        "modifier(who: MobileId, name: string): Modifier?",
        "The modifier of that name, with the `seconds` that it has left.",
        |world, (id, name): (MobileId, String)| {
            let Some((modifier, left)) = modifiers::find(world, world.mobile(id)?, &name) else {
                return Ok(Prop::Null);
            };
            let mut described = json!(modifier);
            described["seconds"] = json!(left.map(|left| left.as_secs_f64()));
            Ok(described)
        },
    )?;
    api.function(
        "attach(who: MobileId, script: string): boolean",
        "Gives it the hooks of one more script, named as for `require`. It is stored, and works for players too.",
        |runtime, (id, script): (MobileId, String)| {
            if !runtime.require(&script)?.is_table() {
                return Err(Error::runtime(format!("the script {script} returns no table of hooks")));
            }
            let script = stored_name(&script);
            let attached = runtime.run_rule(|world| {
                let scripts = &mut world.mobile_mut(id)?.attached_scripts;
                let has_room = scripts.contains(&script) || scripts.len() < MAX_ATTACHED;
                TOO_MANY_SCRIPTS.with("most", MAX_ATTACHED).unless(has_room)?;
                scripts.insert(script);
                Ok(())
            });
            Ok(attached.is_ok())
        },
    )?;
    api.change(
        "detach(who: MobileId, script: string): boolean?",
        "Takes an attached script away. True if it had it.",
        |world, (id, script): (MobileId, String)| {
            Ok(world.mobile_mut(id)?.attached_scripts.remove(&stored_name(&script)))
        },
    )?;
    api.getter("attached(who: MobileId): string[]?", "The names of its attached scripts.", |world, id| {
        Ok(world.mobile(id)?.attached_scripts.clone())
    })
}

/// `require` takes `abilities/thump` as well as `abilities.thump`.
fn stored_name(script: &str) -> Key {
    script.replace('/', ".").into()
}

struct TimedModifier(Modifier, Option<Duration>);

impl FromLua for TimedModifier {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<TimedModifier> {
        let table = Table::from_lua(value, lua)?;
        let number = |key: &str| match table.raw_get::<Option<f64>>(key)?.unwrap_or(0.0) {
            number if number.abs() <= MOST.into() => Ok(number as i16),
            _ => Err(Error::runtime(format!("{key} must be from -{MOST} to {MOST}"))),
        };
        let modifier = Modifier {
            label: table.raw_get::<Option<Message>>("label")?.map(|label| label.to_string()),
            icon: table.raw_get("icon")?,
            strength: number("strength")?,
            dexterity: number("dexterity")?,
            intelligence: number("intelligence")?,
            armor: number("armor")?,
            damage: number("damage")?,
            damage_taken: number("damage_taken")?,
            hit_chance: number("hit_chance")?,
            defense: number("defense")?,
            swing_speed: number("swing_speed")?,
            frozen: table.raw_get("frozen")?,
        };
        let span = table.raw_get::<Option<Seconds>>("seconds")?;
        Ok(TimedModifier(modifier, span.map(|Seconds(span)| span)))
    }
}
