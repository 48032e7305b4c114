//! A character with all that goes along, in a form that any realm can read.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{script_data, state::Origin};
use crate::{
    model::{
        EntityId, Facet, Gold, Key, MobileId, Player, Time,
        translation::{self, Translation},
    },
    protocol::{Failure, Outcome},
    rules::cluster::Cargo,
    world::{Travellers, World},
};

crate::messages! {
    TOO_MANY("voyages-too-many-things") =
        "A ship takes { $most } things at most, and you have { $count } with your bank box and your followers.";
    TOO_LARGE("voyages-too-large") = "Your belongings are more than a ship can take. Leave some of them behind.";
}

/// These two keep packing and unpacking within a few milliseconds.
const MAX_THINGS: usize = 1200;
const MAX_BYTES: usize = 256 << 10;

/// Who sails, and from where.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Passenger {
    pub name: Key,
    pub serial: u64,
    pub from: Key,
    /// The id of the place. The ship lands at the same docks, if the other realm has them.
    pub docks: Key,
    pub facet: Facet,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Crossing {
    pub passenger: Passenger,
    pub gold: Gold,
    mobiles: u64,
    pieces: u64,
    /// The `Travellers` as JSON, with the ids and times of the realm that they left.
    records: String,
    packed_at: Time,
    character: MobileId,
    /// The creatures and the items.
    belongings: BTreeSet<EntityId>,
    /// All else that the records name, such as a pet's friends.
    outsiders: BTreeMap<EntityId, Origin>,
}

impl Crossing {
    pub fn pack(world: &World, passenger: Passenger, travellers: &mut Travellers) -> Outcome<Crossing> {
        let character = travellers.character.id;
        let belongings: BTreeSet<_> = travellers.ids().filter(|&id| id != character.into()).collect();
        TOO_MANY.with("most", MAX_THINGS).with("count", belongings.len()).when(belongings.len() > MAX_THINGS)?;

        let mut staying = Player::default();
        swap_local_ties(player_of(travellers)?, &mut staying);
        let origins = std::mem::take(&mut player_of(travellers)?.voyager.origins);
        let (records, mut named) = translation::noting_ids(|| serde_json::to_string(travellers));
        let records = records.map_err(Failure::fault)?;
        TOO_LARGE.when(records.len() > MAX_BYTES)?;
        named.extend(script_data::ids(world, travellers));

        let mut outsiders = BTreeMap::new();
        for id in named.into_iter().map(EntityId::from) {
            if id != character.into() && !belongings.contains(&id) {
                let here = Origin { realm: passenger.from.clone(), id };
                outsiders.insert(id, origins.get(&id).cloned().unwrap_or(here));
            }
        }
        Ok(Crossing {
            passenger,
            gold: travellers.gold(),
            mobiles: travellers.creatures.len() as u64 + 1,
            pieces: travellers.pieces(),
            records,
            packed_at: world.now(),
            character,
            belongings,
            outsiders,
        })
    }

    /// With this world's ids and times. The character takes the id and the local ties of its record here, if it has one.
    pub fn unpack(&self, world: &mut World, realm: &Key, record: Option<MobileId>) -> Outcome<Travellers> {
        let character = match record {
            Some(record) => record.into(),
            None => world.reserve_id(self.character.into())?,
        };
        let mut ids = BTreeMap::from([(self.character.0, u32::from(character))]);
        for &id in &self.belongings {
            ids.insert(id.into(), world.reserve_id(id)?.into());
        }
        let mut origins = BTreeMap::new();
        for (&id, origin) in &self.outsiders {
            if origin.realm == *realm {
                ids.insert(id.into(), origin.id.into());
            } else {
                let stand_in = world.reserve_id(id)?;
                ids.insert(id.into(), stand_in.into());
                origins.insert(stand_in, origin.clone());
            }
        }

        let clock_shift = world.now().0 as i64 - self.packed_at.0 as i64;
        let translation = Translation { ids: ids.clone(), clock_shift };
        let mut travellers = translation::translating(translation, || self.as_packed())?;
        script_data::translate(world, &mut travellers, &Translation { ids, clock_shift });
        let player = player_of(&mut travellers)?;
        player.voyager.origins = origins;
        if let Some(record) = record {
            swap_local_ties(player, &mut world.player(record)?.clone());
        }
        Ok(travellers)
    }

    /// With the ids and times of the realm that they left.
    pub fn as_packed(&self) -> Outcome<Travellers> {
        serde_json::from_str(&self.records).map_err(Failure::fault)
    }

    /// For the cluster's audit.
    pub fn cargo(&self) -> Cargo {
        Cargo { mobiles: self.mobiles, items: self.pieces }
    }
}

fn player_of(travellers: &mut Travellers) -> Outcome<&mut Player> {
    travellers.character.player.as_deref_mut().ok_or_else(|| Failure::fault("only a player's character can sail"))
}

/// What a character has apart in each realm. Everything else sails.
fn swap_local_ties(one: &mut Player, other: &mut Player) {
    std::mem::swap(&mut one.power, &mut other.power);
    std::mem::swap(&mut one.citizen, &mut other.citizen);
    std::mem::swap(&mut one.journal, &mut other.journal);
    std::mem::swap(&mut one.keeper, &mut other.keeper);
    std::mem::swap(&mut one.employer, &mut other.employer);
}
