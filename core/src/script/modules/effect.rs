//! The `effect` module.

use crate::{
    model::{EntityId, MobileId, Position},
    protocol::{Effect, Event, Message},
    script::api::{Api, Module},
};

pub(super) const EFFECT: Module = Module {
    name: "effect",
    about: "What onlookers see and hear. Graphics and sounds are the UO client's numbers. A text player sees none of \
            them, so `narrate` what matters.",
    define: |api| api.harmless(define),
};

fn define(api: &mut Api) -> mlua::Result<()> {
    api.action(
        "around(who: MobileId, graphic: integer): boolean",
        "Plays a graphic on someone, such as the sparkle `0x376A`.",
        |world, (mobile, graphic): (MobileId, u16)| {
            let at = world.position_of(mobile)?;
            world.send_around(at, Event::Effect(Effect::Around { graphic, mobile, at }));
            Ok(())
        },
    )?;
    api.action(
        "flying(from: MobileId, to: MobileId, graphic: integer): boolean",
        "Sends a graphic from one to the other, such as the fireball `0x36D4`.",
        |world, (from, to, graphic): (MobileId, MobileId, u16)| {
            let (start, end) = (world.position_of(from)?, world.position_of(to)?);
            world.send_around(start, Event::Effect(Effect::Flying { graphic, from: (from, start), to: (to, end) }));
            Ok(())
        },
    )?;
    api.action("lightning(who: MobileId): boolean", "Strikes, and does no harm.", |world, mobile: MobileId| {
        let at = world.position_of(mobile)?;
        world.send_around(at, Event::Effect(Effect::Lightning { mobile, at }));
        Ok(())
    })?;
    api.action(
        "at(where: Location, graphic: integer): boolean",
        "Plays a graphic on a tile, such as the smoke `0x3728`.",
        |world, (at, graphic): (Position, u16)| {
            world.send_around(at, Event::Effect(Effect::At { graphic, at }));
            Ok(())
        },
    )?;
    api.action(
        "sound(near: EntityId, sound: integer): boolean",
        "Plays a sound where a mobile or an item is.",
        |world, (near, sound): (EntityId, u16)| {
            world.play_sound(world.position_of(near)?, sound);
            Ok(())
        },
    )?;
    api.action(
        "narrate(near: EntityId, message: Message): boolean",
        "Tells the text players who are in view of it what a UO player would see.",
        |world, (near, message): (EntityId, Message)| {
            world.send_around(world.position_of(near)?, Event::Caption(message.into()));
            Ok(())
        },
    )
}
