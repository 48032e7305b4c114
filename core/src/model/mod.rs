//! Plain data: ids, units, terrain, mobiles and items.

mod account;
pub mod calendar;
mod dice;
mod entity_table;
mod geometry;
mod ids;
mod item;
mod ledger;
mod mobile;
mod player;
mod prefetch;
mod reason;
pub mod script_events;
mod skills;
mod tables;
pub mod terrain;
pub mod translation;
mod tune;
mod units;
mod wall_clock;
pub mod words;

pub use account::{Account, Ban};
pub use dice::{Dice, Roll};
pub use entity_table::EntityTable;
pub use geometry::{Area, Direction, Facet, Position};
pub use ids::{EntityId, GuildId, ItemId, Key, MobileId, PartyId};
pub use item::{ContainerSpot, Item, ItemDetails, ItemPlace, Layer, Liquid, Rarity};
pub use ledger::{GoldAccount, GoldFlow, Ledger};
pub use mobile::{
    Conditions, Hair, Mobile, Notoriety, Pool, Presence, Race, Sex, SpawnHome, Stat, Stats, is_human_body,
};
pub use player::{Player, Power};
pub use prefetch::prefetch;
pub use reason::LedgerReason;
pub use script_events::{ScriptEvent, ScriptEventSet};
pub use skills::{Lock, Skill, SkillLevel, Skills};
pub use tables::{NamedTables, StoredRecord, StoredTable, Tables, TrackedMap};
pub use tune::Tune;
pub use units::{Gold, Grams, PastTime, Quality, SkillValue, Time};
pub use wall_clock::{WallClockSchedule, WallTime};

/// Plain data that a script or a template attaches to a thing.
pub type Prop = serde_json::Value;
pub type Props = std::collections::BTreeMap<Key, Prop>;

/// A position as scripts see it.
pub fn location(at: Position) -> Prop {
    serde_json::json!({ "map": at.facet, "x": at.x, "y": at.y, "z": at.z })
}

/// What each of a script's stored timers hands to its hook, by the name of that hook.
pub type ScriptTimerData = std::collections::BTreeMap<Key, Prop>;

/// When each of a thing's named timers is due. They are stored with it.
pub type TimerDeadlines = std::collections::BTreeMap<Key, Time>;

/// Keeps stored records short: `#[serde(skip_serializing_if = "is_default")]`.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
