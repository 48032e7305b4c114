//! What schedules and world events keep, and the props that scripts keep with the world.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use serde::{Deserialize, Serialize};

use crate::model::{ItemId, Key, MobileId, NamedTables, Position, Prop, Time, TrackedMap, WallClockSchedule, WallTime};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    /// Once, in world time.
    After(Duration),
    /// Again and again, in world time.
    Every(Duration),
    /// Whenever the wall clock fits one of these.
    At(Vec<WallClockSchedule>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Moment {
    World(Time),
    Wall(WallTime),
}

/// A function of a script, which is given `data`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScheduledCall {
    pub script: Key,
    pub function: Key,
    pub data: Prop,
    /// It is cancelled when this world event stops.
    pub event: Option<Key>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ScheduleId {
    /// By the name that a script gave it.
    Call(Key),
    StartOfEvent(Key),
    EndOfEvent(Key),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Schedule {
    pub(super) timing: Timing,
    pub(super) due: Moment,
    pub(super) call: Option<ScheduledCall>,
}

/// What is to go when an event stops.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Belongings {
    pub(super) creatures: BTreeSet<MobileId>,
    /// Each with where it was and how many, to tell whether a player has moved it or added to it.
    pub(super) items: BTreeMap<ItemId, (Position, u32)>,
}

#[derive(Default)]
pub struct Tables {
    /// For scripts alone.
    pub world_props: TrackedMap<Key, Prop>,
    pub(super) schedules: TrackedMap<ScheduleId, Schedule>,
    /// The events that are running.
    pub(super) running: TrackedMap<Key, Belongings>,
    /// Of events that have stopped, until it is all cleared away.
    pub(super) leftovers: TrackedMap<Key, Belongings>,
    /// When the schedules are next looked at. Not stored.
    pub(super) next_look: Option<Time>,
}

impl Tables {
    pub fn named(&mut self) -> NamedTables<'_> {
        vec![
            ("world_props", &mut self.world_props),
            ("schedules", &mut self.schedules),
            ("running_events", &mut self.running),
            ("event_leftovers", &mut self.leftovers),
        ]
    }
}
