//! The `npc` module.

use mlua::Either;

use super::props;
use crate::{
    model::{EntityId, LedgerReason, MobileId, Position, location},
    protocol::{Outcome, SpeechKind},
    rules::{
        combat, creation,
        movement::{self, StepResult},
        spawning, speech,
    },
    script::{api::Module, convert::Seconds},
    world::World,
};

crate::messages! {
    IS_A_PLAYER("lua-is-a-player") = "That is a player.";
    IS_FIGHTING("lua-is-fighting") = "It is fighting.";
    NO_SOUND("lua-no-sound") = "There is no sound \"{ $sound }\".";
}

/// What making a creature is charged, in steps.
const SPAWN_STEPS: u64 = 1000;
/// How far from where it is wanted a creature may appear.
const SPAWN_RADIUS: u16 = 5;

fn creature(world: &World, id: MobileId) -> Outcome<MobileId> {
    IS_A_PLAYER.when(world.present(id)?.is_player())?;
    Ok(id)
}

pub(super) const NPC: Module = Module {
    name: "npc",
    about: "What a creature or a person does. Speech works for players' characters too.",
    define: |api| {
        api.getter("name(who: MobileId): string?", "As `mobile.name`.", |world, id| {
            Ok(world.mobile(id)?.name.clone())
        })?;
        api.getter("location(who: MobileId): Location?", "As `mobile.location`.", |world, id: MobileId| {
            world.position_of(id).map(location)
        })?;
        api.harmless(|api| {
            api.action(
                "say(who: MobileId, message: Message): boolean",
                "Says it aloud. No rule acts on the words.",
                |world, (id, words)| speech::say(world, id, words),
            )
        })?;
        api.action(
            "say_to(who: MobileId, player: MobileId, message: Message): boolean",
            "Says it to one player.",
            |world, (id, player, words)| speech::say_to(world, id, player, words),
        )?;
        api.harmless(|api| {
            api.action("emote(who: MobileId, message: Message): boolean", "Acts it out.", |world, (id, words)| {
                speech::utter(world, id, SpeechKind::Emote, words)
            })
        })?;
        api.action(
            "play_sound(who: MobileId, sound: integer|OwnSound): boolean",
            "Plays a sound by number, or its own `start_attack`, `idle`, `attack`, `hurt` or `death`.",
            |world, (id, sound): (MobileId, Either<u16, String>)| {
                let mobile = world.present(id)?;
                let own = world.mobile_template(mobile).sounds;
                let sound = match sound.as_ref().map_right(String::as_str) {
                    Either::Left(&number) => Some(number),
                    Either::Right("start_attack") => own.start_attack,
                    Either::Right("idle") => own.idle,
                    Either::Right("attack") => own.attack,
                    Either::Right("hurt") => own.hurt,
                    Either::Right("death") => own.death,
                    Either::Right(other) => return Err(NO_SOUND.with("sound", other).into()),
                };
                world.play_sound(mobile.position, sound);
                Ok(())
            },
        )?;
        api.action(
            "look_at(who: MobileId, other: EntityId): boolean",
            "Turns towards it.",
            |world, (id, other): (MobileId, EntityId)| world.face(id, world.position_of(other)?),
        )?;
        api.action(
            "pause(who: MobileId, seconds: number): boolean",
            "It neither strolls nor hunts for a while. One that is fighting does not pause.",
            |world, (id, Seconds(span))| {
                IS_FIGHTING.when(combat::opponent(world.present(creature(world, id)?)?).is_some())?;
                combat::calm(world, id, span)
            },
        )?;
        api.getter(
            "is_astray(who: MobileId): boolean",
            "Whether it was lately released, or is far from its spawn region. Such a one should start no fight.",
            |world, id: MobileId| Ok(spawning::is_astray(world, world.mobile(id)?)),
        )?;
        api.action(
            "reserve(who: MobileId, player: MobileId, seconds: number): boolean",
            "Keeps it for a player's party: nobody else may take it on, or on Trammel harm it. Not during a fight.",
            |world, (id, player, Seconds(span)): (MobileId, MobileId, Seconds)| {
                let has_opponent = combat::opponent(world.present(creature(world, id)?)?).is_some();
                IS_FIGHTING.when(has_opponent || !combat::foes(world, id).is_empty())?;
                spawning::reserve(world, id, player, span)
            },
        )?;
        api.getter(
            "is_reserved(who: MobileId, asker: MobileId): boolean",
            "Whether it is kept for a player outside the asker's party.",
            |world, (id, asker): (MobileId, MobileId)| {
                Ok(spawning::check_not_reserved(world, world.mobile(id)?, asker).is_err())
            },
        )?;
        api.action("wander(who: MobileId): boolean", "Perhaps takes a step about its home.", |world, id| {
            movement::stroll(world, creature(world, id)?)
        })?;
        api.change(
            "walk_to(who: MobileId, to: Location, range?: integer, run?: boolean): string?",
            "Takes one step along a path, and gives `moving`, `arrived` or `blocked`.",
            |world, (id, to, range, run): (MobileId, Position, Option<u16>, bool)| {
                Ok(match movement::approach(world, creature(world, id)?, to, range.unwrap_or(0), run)? {
                    StepResult::Moving => "moving",
                    StepResult::Arrived => "arrived",
                    StepResult::Blocked => "blocked",
                })
            },
        )?;
        api.function(
            "spawn(template: string, at: Location): MobileId?",
            "Makes a creature on the nearest footing.",
            |runtime, (template, at): (String, Position)| {
                runtime.budget.spend(SPAWN_STEPS)?;
                let made = runtime.with_world(|world| {
                    Some(creation::creature(world, &template, world.terrain().nearest_standing(at, SPAWN_RADIUS)?))
                });
                made.transpose().map_err(mlua::Error::runtime)
            },
        )?;
        api.action("delete(who: MobileId): boolean", "Destroys a creature and what it carries.", |world, id| {
            world.remove_mobile(creature(world, id)?, LedgerReason::SCRIPTS)
        })?;
        props::define(api)
    },
};
