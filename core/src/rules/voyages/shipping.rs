//! How a crossing goes through the database.
//!
//! It waits there, at sea, until the realm that it is bound for asks for it. So the database always knows whether any
//! realm has it, and one that no realm has can be sent elsewhere without ever being in two.

use serde::{Deserialize, Serialize};

use super::{crossing::Crossing, landing, left_behind, restoring};
use crate::{
    model::{GoldAccount, Key, LedgerReason},
    protocol::Outcome,
    rules::cluster::{self, CharacterEntry, Database, DatabaseResult, RealmMessage, Record, Request},
    world::World,
};

crate::cluster_kinds! { request Depart; message ShipSighted; request Land; }

/// By the realm that it is bound for and the character's name.
impl Record for Crossing {
    const BOOK: &'static str = "at_sea";
    const IS_COPIED: bool = false;
}

fn sea_key(realm: &str, name: &str) -> String {
    format!("{realm}/{}", name.to_lowercase())
}

fn entry(database: &mut Database, name: &str) -> DatabaseResult<Option<CharacterEntry>> {
    database.get(&name.to_lowercase())
}

fn put_entry(database: &mut Database, entry: &CharacterEntry) -> DatabaseResult {
    database.put(&entry.name.to_lowercase(), entry)
}

fn put_to_sea(database: &mut Database, entry: CharacterEntry, to: &Key, crossing: &Crossing) -> DatabaseResult {
    database.put(&sea_key(to, &entry.name), crossing)?;
    let entry = CharacterEntry { realm: to.clone(), is_at_sea: true, voyages: entry.voyages + 1, ..entry };
    put_entry(database, &entry)?;
    database.post(to, &ShipSighted { name: entry.name })
}

#[derive(Serialize, Deserialize)]
pub(super) struct Depart {
    pub to: Key,
    pub crossing: Crossing,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Departure {
    AtSea,
    /// The destination has gone down since the player asked.
    TurnedBack,
    /// The character is in another realm, so this is a double.
    NotTheSenders,
}

impl Request for Depart {
    const KIND: &'static str = "voyage-depart";
    type Answer = Departure;

    fn decide(&self, database: &mut Database) -> DatabaseResult<Departure> {
        let passenger = &self.crossing.passenger;
        let Some(entry) = entry(database, &passenger.name)?.filter(|entry| entry.serial == passenger.serial) else {
            return Ok(Departure::TurnedBack);
        };
        if entry.realm != *database.sender() || entry.is_at_sea {
            return Ok(Departure::NotTheSenders);
        }
        if !database.realm(&self.to)?.is_some_and(|realm| realm.is_up) {
            return Ok(Departure::TurnedBack);
        }
        put_to_sea(database, entry, &self.to, &self.crossing)?;
        Ok(Departure::AtSea)
    }

    fn answered(self, world: &mut World, answer: Departure) -> Outcome {
        match answer {
            Departure::AtSea => left_behind::review(world, &self.crossing.passenger.name),
            Departure::TurnedBack => landing::land(world, &self.crossing),
            Departure::NotTheSenders => {
                cluster::count_in(world, self.crossing.cargo());
                let (source, sink) = (LedgerReason::OTHER_REALMS, LedgerReason::RESTORES);
                Ok(world.move_gold(GoldAccount::Source(source), GoldAccount::Sink(sink), self.crossing.gold)?)
            }
        }
    }

    fn forgotten(self, world: &mut World, answer: Departure) -> Outcome {
        restoring::repeat_departure(world, &self.crossing, self.to.clone())?;
        self.answered(world, answer)
    }
}

/// Tells a realm that a crossing waits for it.
#[derive(Serialize, Deserialize)]
struct ShipSighted {
    name: Key,
}

impl RealmMessage for ShipSighted {
    const KIND: &'static str = "voyage-ship-sighted";

    fn receive(self, world: &mut World) -> Outcome {
        cluster::send(world, &Land { name: self.name })
    }
}

#[derive(Serialize, Deserialize)]
struct Land {
    name: Key,
}

impl Request for Land {
    const KIND: &'static str = "voyage-land";
    /// `None` if it has been brought back meanwhile.
    type Answer = Option<Crossing>;

    fn decide(&self, database: &mut Database) -> DatabaseResult<Option<Crossing>> {
        let key = sea_key(database.sender(), &self.name);
        let Some(crossing) = database.get::<Crossing>(&key)? else { return Ok(None) };
        database.remove::<Crossing>(&key)?;
        if let Some(entry) = entry(database, &self.name)? {
            put_entry(database, &CharacterEntry { is_at_sea: false, ..entry })?;
        }
        Ok(Some(crossing))
    }

    fn answered(self, world: &mut World, crossing: Option<Crossing>) -> Outcome {
        match crossing {
            Some(crossing) => landing::land(world, &crossing),
            None => Ok(()),
        }
    }

    fn forgotten(self, world: &mut World, crossing: Option<Crossing>) -> Outcome {
        self.answered(world, crossing)
    }
}

/// Sends all who are at sea for that realm to where they came from, or if that cannot be, to any other. Returns their names.
pub fn bring_back(database: &mut Database, realm: &str) -> DatabaseResult<Vec<Key>> {
    let mut ports = database.realms()?;
    ports.retain(|port| port.name != realm);
    ports.sort_by_key(|port| !port.is_up);
    let mut names = Vec::new();
    for (key, crossing) in database.list::<Crossing>(&sea_key(realm, ""), cluster::ALL)? {
        let passenger = &crossing.passenger;
        let Some(port) = ports.iter().find(|port| port.name == passenger.from).or(ports.first()) else { break };
        let Some(entry) = entry(database, &passenger.name)? else { continue };
        database.remove::<Crossing>(&key)?;
        put_to_sea(database, entry, &port.name, &crossing)?;
        names.push(passenger.name.clone());
    }
    Ok(names)
}
