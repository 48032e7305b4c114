//! The `world` module.

use crate::{
    model::{EntityId, MobileId, Position, calendar::Date, location},
    protocol::{Event, Message},
    rules::movement,
    script::{api::Module, convert::Parsed},
};

/// The farthest that a script may search, in tiles.
const MAX_RANGE: u16 = 32;

pub(super) const WORLD: Module = Module {
    name: "world",
    about: "The clock, the settings and the ground.",
    define: |api| {
        api.getter("now(): number", "Seconds that the world has run.", |world, ()| Ok(world.now().seconds()))?;
        api.getter(
            "date(): table",
            "The `year`, `starfall`, `week` and `day`, each from 1, and the `hour` and `minute`.",
            |world, ()| {
                let Date { year, starfall, week, day, hour, minute } = Date::at(world.now());
                Ok(serde_json::json!({
                    "year": year + 1, "starfall": starfall + 1, "week": week + 1, "day": day + 1,
                    "hour": hour, "minute": minute,
                }))
            },
        )?;
        api.getter(
            "setting(key: string): any",
            "A setting or a table of them, such as `ultima.pets.max_followers` or a shard's own.",
            |world, key: String| Ok(world.settings().for_scripts(&key)),
        )?;
        api.getter(
            "place(id: string, map?: Facet): Location?",
            "Where a named place is.",
            |world, (id, facet): (String, Option<Parsed<_>>)| {
                let facet = facet.map(|Parsed(facet)| facet).unwrap_or_default();
                Ok(world.content.places.get(id.as_str()).map(|place| location(place.on(facet))))
            },
        )?;
        api.getter(
            "within(one: EntityId, other: EntityId, tiles: integer): boolean",
            "Whether both are in the world and no farther apart.",
            |world, (one, other, tiles): (EntityId, EntityId, u16)| Ok(world.within(tiles, one, other)),
        )?;
        api.getter(
            "line_of_sight(one: EntityId, other: EntityId): boolean",
            "Whether no wall is between them.",
            |world, (one, other): (EntityId, EntityId)| {
                Ok(world.within(MAX_RANGE, one, other) && world.in_line_of_sight(one, other))
            },
        )?;
        api.getter(
            "mobiles_in_range(at: Location, tiles: integer): MobileId[]",
            "Nearest first, within 32 tiles at most.",
            |world, (at, tiles): (Position, u16)| Ok(world.mobiles_near(at, tiles.min(MAX_RANGE))),
        )?;
        api.getter(
            "items_in_range(at: Location, tiles: integer): ItemId[]",
            "The same for items on the ground.",
            |world, (at, tiles): (Position, u16)| Ok(world.items_near(at, tiles.min(MAX_RANGE))),
        )?;
        api.getter("players(): MobileId[]", "Everyone who is online, by id.", |world, ()| {
            Ok(world.online().collect::<Vec<_>>())
        })?;
        api.getter(
            "party(player: MobileId): MobileId[]",
            "The members of a player's party, the leader first; or the player alone.",
            |world, player: MobileId| {
                let members = world.party_members(player);
                Ok(if members.is_empty() { vec![player] } else { members.to_vec() })
            },
        )?;
        api.getter(
            "character(name: string): MobileId?",
            "A player's character by its exact name, online or not.",
            |world, name: String| Ok(world.character_named(&name)),
        )?;
        api.getter(
            "places_at(at: Location): string[]",
            "The ids of the places around a tile.",
            |world, at: Position| Ok(world.content.places.around(at).map(|(id, _)| id.clone()).collect::<Vec<_>>()),
        )?;
        api.getter("spot_beside(at: Location): Location?", "A free tile one step away.", |world, at: Position| {
            Ok(movement::spot_beside(world, at).map(location))
        })?;
        api.action("broadcast(message: Message): boolean", "Tells every player.", |world, message: Message| {
            world.broadcast(Event::Notice(message.into()));
            Ok(())
        })?;
        super::world_props::define(api)
    },
};
