//! What the world remembers of the creatures, fixtures and doors that it has put in place.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use crate::model::{
    Direction, EntityId, ItemId, Key, MobileId, NamedTables, Position, Props, Time, TrackedMap, is_default,
};

/// What the templates last said of a fixture, so that an edit can be told from whatever has happened to it since.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FixtureSnapshot {
    pub(super) at: Position,
    pub(super) facing: Direction,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) name: Option<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) graphic: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) hue: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) props: Props,
}

/// A square of an installed map that has been searched for doorways.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SurveyedSquare {
    /// The fingerprint of the terrain.
    pub(super) terrain: String,
    /// Each doorway, and the door that was hung in it.
    pub(super) doors: Vec<(Position, ItemId)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RegionState {
    pub(super) next: Time,
    /// What a region of items has put down, and where. One that has been moved counts no more.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) items: Vec<(ItemId, Position)>,
}

pub struct Reservation {
    pub(super) player: MobileId,
    pub(super) until: Time,
}

#[derive(Default)]
pub struct Tables {
    pub(super) regions: TrackedMap<Key, RegionState>,
    /// What stands for each fixture of the templates.
    pub(super) fixtures: TrackedMap<Key, EntityId>,
    /// What was exported as a fixture, by the id that it was given.
    pub(super) stand_ins: TrackedMap<Key, EntityId>,
    /// By the id of the fixture.
    pub(super) snapshots: TrackedMap<Key, FixtureSnapshot>,
    /// By the square's north-west corner.
    pub(super) surveys: TrackedMap<Position, SurveyedSquare>,
    // The rest ends with the process.
    /// By the creature.
    pub(super) reservations: BTreeMap<MobileId, Reservation>,
    /// When a region may next send a creature on demand, by the region and the claimant.
    pub(super) served_until: BTreeMap<(Key, Key), Time>,
    /// What each claimant has released, oldest first. Some may be gone.
    pub(super) released: BTreeMap<Key, VecDeque<MobileId>>,
}

impl Tables {
    /// What stands for a fixture, by an id such as `trammel/jhelom_ankh`.
    pub fn fixture(&self, id: &str) -> Option<EntityId> {
        self.fixtures.get(id).copied()
    }

    pub fn fixtures(&self) -> impl Iterator<Item = EntityId> {
        self.fixtures.values().copied()
    }

    /// When a region next tries to add to its number.
    pub fn next_refill(&self, region: &str) -> Option<Time> {
        self.regions.get(region).map(|region| region.next)
    }

    /// Where a region has put items down.
    pub fn item_spots(&self, region: &str) -> Vec<Position> {
        self.regions.get(region).into_iter().flat_map(|region| &region.items).map(|&(_, at)| at).collect()
    }

    pub fn named(&mut self) -> NamedTables<'_> {
        vec![
            ("spawns", &mut self.regions),
            ("fixtures", &mut self.fixtures),
            ("fixture_stand_ins", &mut self.stand_ins),
            ("blueprints", &mut self.snapshots),
            ("surveys", &mut self.surveys),
        ]
    }
}
