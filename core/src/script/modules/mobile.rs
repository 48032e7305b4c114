//! The `mobile` and `skill` modules.

use std::collections::BTreeMap;

use mlua::{Error, FromLua, Lua, Table, Value};
use serde_json::json;
use strum::IntoEnumIterator;

use super::{modifiers, properties, props};
use crate::{
    model::{
        EntityId, Gold, ItemPlace, Layer, LedgerReason, Mobile, MobileId, Pool, Position, Skill, SkillValue, location,
    },
    protocol::{Animation, Message},
    rules::{combat, goods::money, movement, refusals, skills},
    script::{
        api::{Api, Module},
        convert::{Parsed, Seconds},
        runtime::Runtime,
    },
    world::TravelMethod,
};

crate::messages! {
    NO_FOOTING("lua-no-footing") = "There is nowhere to stand near there.";
}

/// How far from where it is sent a mobile may land.
const LANDING_RADIUS: u16 = 5;

fn flag(api: &mut Api, signature: &'static str, help: &'static str, holds: fn(&Mobile) -> bool) -> mlua::Result<()> {
    api.getter(signature, help, move |world, id: MobileId| Ok(world.mobile(id).is_ok_and(holds)))
}

/// Gives false for the dead, and for what is gone.
fn set_bars(runtime: &Runtime, id: MobileId, bars: &Table) -> mlua::Result<bool> {
    let living = runtime.with_world(|world| {
        let mobile = world.mobile(id).ok().filter(|mobile| mobile.is_alive())?;
        Some([mobile.hits, mobile.stamina, mobile.mana])
    });
    let Some([hits, stamina, mana]) = living else { return Ok(false) };
    let wanted = |key: &str, bar: Pool| match bars.raw_get::<Option<i64>>(key)? {
        None => Ok(bar.now),
        Some(points) if points >= 0 || key == "hits" => Ok(points.clamp(0, bar.max.into()) as u16),
        Some(points) => Err(Error::runtime(format!("bars.{key} must be 0 or more, not {points}"))),
    };
    let (hits, stamina, mana) = (wanted("hits", hits)?, wanted("stamina", stamina)?, wanted("mana", mana)?);
    Ok(runtime.with_world(|world| {
        let Ok(mobile) = world.mobile_mut(id) else { return false };
        (mobile.hits.now, mobile.stamina.now, mobile.mana.now) = (hits.max(1), stamina, mana);
        true
    }))
}

pub(super) const MOBILE: Module = Module {
    name: "mobile",
    about: "Players, people and creatures alike. An id that is gone gives nil or false, never an error.",
    define: |api| {
        flag(
            api,
            "exists(who: EntityId?): boolean",
            "Whether it is a mobile that stands in the world.",
            Mobile::is_present,
        )?;
        flag(api, "is_player(who: EntityId?): boolean", "Whether it is a player's character.", Mobile::is_player)?;
        flag(api, "is_dead(who: MobileId): boolean", "Whether it is a ghost.", |it| !it.is_alive())?;
        flag(api, "is_human(who: MobileId): boolean", "Whether it has a person's body.", Mobile::is_human)?;
        api.getter(
            "is_a(who: EntityId?, trait: string): boolean",
            "Whether that is among the `traits` of its template.",
            |world, (id, name): (MobileId, String)| Ok(world.is_a(id, &name)),
        )?;
        api.getter("tags(who: MobileId): table?", "A copy of the `tags` of its template.", |world, id| {
            Ok(json!(world.mobile_template(world.mobile(id)?).tags))
        })?;
        api.getter("pack(who: MobileId): ItemId?", "Its backpack, if it has one yet.", |world, id| {
            Ok(world.worn_on(id, Layer::Backpack))
        })?;
        api.getter(
            "worn(who: MobileId): table<string,ItemId>?",
            "What it wears and wields, by layer.",
            |world, id| {
                let mut worn = BTreeMap::new();
                for &item in &world.mobile(id)?.worn {
                    if let ItemPlace::Worn(_, layer) = world.item(item)?.place
                        && layer.is_dress()
                    {
                        worn.insert(layer, item);
                    }
                }
                Ok(worn)
            },
        )?;
        api.getter("name(who: MobileId): string?", "Its name, such as `a horse` or `Bess`.", |world, id| {
            Ok(world.mobile(id)?.name.clone())
        })?;
        api.getter(
            "definite_name(who: MobileId): string?",
            "For the middle of a sentence, such as `the horse` or `Bess`.",
            |world, id| Ok(world.mobile(id)?.definite_name()),
        )?;
        api.getter("title(who: MobileId): string?", "What follows its name, such as `the fighter`.", |world, id| {
            Ok(world.mobile(id)?.title.clone())
        })?;
        api.getter("template(who: MobileId): string?", "The id of its template.", |world, id| {
            Ok(world.mobile(id)?.template.clone())
        })?;
        api.getter("location(who: MobileId): Location?", "Where it stands.", |world, id: MobileId| {
            world.position_of(id).map(location)
        })?;
        api.getter(
            "notoriety(who: MobileId): string?",
            "The colour of its name for a stranger, such as `innocent`.",
            |world, id| Ok(world.notoriety(None, world.mobile(id)?)),
        )?;
        api.getter("power(who: MobileId): string?", "From `player` to `implementor`.", |world, id| {
            Ok(world.mobile(id)?.power())
        })?;
        api.getter(
            "skills(who: MobileId): table<string,number>?",
            "Points by skill, such as `animal_taming`.",
            |world, id| {
                let mobile = world.mobile(id)?;
                Ok(Skill::iter().map(|skill| (skill.key(), mobile.skill(skill).points())).collect::<BTreeMap<_, _>>())
            },
        )?;
        api.getter("stats(who: MobileId): Stats?", "Its bars and stats.", |world, id| {
            let Mobile { hits, stamina, mana, stats, .. } = world.mobile(id)?;
            Ok(json!({
                "hits": hits.now, "hits_max": hits.max, "stamina": stamina.now, "stamina_max": stamina.max,
                "mana": mana.now, "mana_max": mana.max,
                "strength": stats.strength, "dexterity": stats.dexterity, "intelligence": stats.intelligence,
            }))
        })?;
        api.function(
            "set_stats(who: MobileId, bars: Bars): boolean",
            "Sets `hits` (1 at least), `stamina` and `mana`. More than a bar holds fills it.",
            |runtime, (id, bars): (MobileId, Table)| set_bars(runtime, id, &bars),
        )?;
        api.harmless(|api| {
            api.action(
                "message(player: MobileId, message: Message): boolean",
                "Tells a player who is online.",
                |world, (id, message): (MobileId, Message)| {
                    world.online_state(id)?;
                    world.tell(id, message);
                    Ok(())
                },
            )
        })?;
        api.action(
            "notify(player: MobileId, message: Message): boolean",
            "Tells a player now, or else at their next login.",
            |world, (id, message): (MobileId, Message)| {
                world.player(id)?;
                world.tell_or_keep(id, message);
                Ok(())
            },
        )?;
        api.action(
            "refuse(player: MobileId, message: Message): boolean",
            "Tells a player why something was not done.",
            |world, (id, message): (MobileId, Message)| {
                world.online_state(id)?;
                world.refuse(id, message);
                Ok(())
            },
        )?;
        api.action(
            "point_out(player: MobileId, thing: EntityId): boolean",
            "Makes the thing what the player means by `it`.",
            |world, (id, thing): (MobileId, EntityId)| {
                world.online_state_mut(id)?.it = Some(thing);
                Ok(())
            },
        )?;
        api.action(
            "animate(who: MobileId, action: string): boolean",
            "Plays `bow`, `salute`, `eat`, `work`, `cast`, `fidget`, `swing`, `punch` or `flinch`.",
            |world, (id, Parsed::<Animation>(action))| {
                world.present(id)?;
                world.animate(id, action);
                Ok(())
            },
        )?;
        api.action(
            "teleport(who: MobileId, to: Location): boolean",
            "Moves it to the nearest footing. Nobody comes along.",
            |world, (id, to): (MobileId, Position)| {
                let to = world.terrain().nearest_standing(to, LANDING_RADIUS).ok_or(NO_FOOTING)?;
                movement::travel(world, id, to, TravelMethod::Alone)
            },
        )?;
        api.getter("balance(player: MobileId): integer?", "The gold in a player's bank.", |world, id| {
            world.player(id).map(|_| money::balance(world, id))
        })?;
        api.action(
            "charge(player: MobileId, gold: integer): boolean, string?",
            "Takes gold from the pack and then the bank, or takes none.",
            |world, (id, gold): (MobileId, u32)| money::pay(world, id, Gold(gold.into()), LedgerReason::SCRIPTS),
        )?;
        api.action(
            "credit(player: MobileId, gold: integer): boolean",
            "Pays gold into a player's bank.",
            |world, (id, gold): (MobileId, u32)| money::credit(world, id, Gold(gold.into()), LedgerReason::SCRIPTS),
        )?;
        properties::define_for_mobiles(api)?;
        modifiers::define(api)?;
        props::define(api)
    },
};

/// In points of skill.
struct Difficulty(SkillValue);

impl FromLua for Difficulty {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Difficulty> {
        const MOST: f64 = 10_000.0;
        match f64::from_lua(value, lua)? {
            points if points.abs() <= MOST => Ok(Difficulty(SkillValue::from_points(points))),
            points => Err(Error::runtime(format!("it must be from -{MOST} to {MOST}, not {points}"))),
        }
    }
}

pub(super) const SKILL: Module = Module {
    name: "skill",
    about: "Skills are named as in templates, such as `animal_lore`, and counted in points.",
    define: |api| {
        api.getter(
            "value(who: MobileId, name: string): number",
            "One skill; 0 for an id that is gone.",
            |world, (id, skill): (MobileId, Skill)| {
                Ok(world.mobile(id).map_or(0.0, |mobile| mobile.skill(skill).points()))
            },
        )?;
        api.change(
            "check(who: MobileId, name: string, min: number, max: number): boolean",
            "Fails below `min`, passes from `max`, and in between is a straight line. The skill may rise.",
            |world, (id, skill, Difficulty(min), Difficulty(max)): (MobileId, Skill, Difficulty, Difficulty)| {
                Ok(skills::check(world, id, skill, min, max))
            },
        )?;
        api.action(
            "is_ready(player: MobileId): boolean, string?",
            "Whether a player could use a skill now: alive, out of jail and not waiting. Otherwise what to tell them.",
            |world, id| {
                refusals::alive(world, id)?;
                combat::at_liberty(world, id)?;
                skills::is_ready(world, id)
            },
        )?;
        api.action(
            "hold(player: MobileId, seconds: number): boolean",
            "Makes a player wait before using any skill.",
            |world, (id, Seconds(span))| skills::hold(world, id, span),
        )
    },
};
