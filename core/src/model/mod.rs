//! Plain data: ids, units, terrain, mobiles and items.

mod account;
mod book;
pub mod calendar;
mod dice;
mod geometry;
mod ids;
mod item;
mod mobile;
mod player;
mod prefetch;
mod skills;
mod table;
pub mod terrain;
mod units;
pub mod words;

// What each subject of the rules keeps.
pub mod combat;
pub mod faith;
pub mod goods;
pub mod kingdoms;
pub mod magic;
pub mod market;
pub mod missions;
pub mod pets;
pub mod servants;
pub mod spawning;

pub use account::{Account, Ban};
pub use book::{AnyBook, Book, Books, Record, Shelf, SpawnState};
pub use dice::{Dice, Roll};
pub use geometry::{Area, Direction, Facet, Position};
pub use ids::{EntityId, ItemId, Key, MobileId};
pub use item::{Details, Item, ItemPlace, Layer, Liquid, Rarity, Spot};
pub use mobile::{
    Conditions, Hair, Home, Mobile, Notoriety, Pool, Presence, Race, Sex, Stat, Stats, Trail, is_human_body,
};
pub use player::{Player, Power};
pub use prefetch::prefetch;
pub use skills::{Lock, Skill, SkillLevel, Skills};
pub use table::Table;
pub use units::{Gold, Grams, Quality, Tenths, Time};

/// Plain data that a script or a template attaches to a thing.
pub type Prop = serde_json::Value;
pub type Props = std::collections::BTreeMap<Key, Prop>;

/// A position as scripts see it.
pub fn location(at: Position) -> Prop {
    serde_json::json!({ "map": at.facet, "x": at.x, "y": at.y, "z": at.z })
}

/// When each of a thing's named timers rings. They are stored with it.
pub type Alarms = std::collections::BTreeMap<Key, Time>;

/// Keeps stored records short: `#[serde(skip_serializing_if = "is_default")]`.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
