//! Frontends never read the world: they ask a `Query`, and get a `View` of what that player may know.

use serde::{Deserialize, Serialize};

use super::{FrontendKind, ItemLook, MobileLook, Report, Text, TimedEffect};
use crate::model::{
    Direction, EntityId, Gold, Grams, ItemId, Key, Lock, MobileId, Pool, Position, Power, Props, Race, Sex, Skill,
    SkillLevel, Stats, terrain::Scenery,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Query {
    Scene,
    /// The tiles this far to each side of the player, at most `Map::MAX_RADIUS`.
    Map {
        half_width: u16,
        half_height: u16,
    },
    Status,
    /// Another mobile's health bar.
    Health(MobileId),
    Skills,
    Inventory,
    Followers,
    Mobile(MobileId),
    Item(ItemId),
    Tooltip(EntityId),
    Paperdoll(MobileId),
    /// What a player in view has written about their character.
    Profile(MobileId),
    Who,
    /// Every command that this player may use.
    Commands,
    /// The names that `go` takes.
    Places,
    Preferences,
    /// For staff: all that the world keeps of a thing.
    Inspect(EntityId),
    /// For staff: `servants` or `market`.
    Panel(Key),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum View {
    Scene(Scene),
    Map(Map),
    Status(Status),
    Health {
        mobile: MobileId,
        name: Key,
        percent: u8,
        may_rename: bool,
    },
    /// Every skill, also those at zero.
    Skills(Vec<(Skill, SkillLevel)>),
    Inventory(Inventory),
    Followers(Vec<FollowerRow>),
    Mobile(MobileLook),
    Item(ItemLook),
    /// The first line is the name.
    Tooltip {
        entity: EntityId,
        revision: u32,
        lines: Vec<Text>,
    },
    Paperdoll(Paperdoll),
    Profile {
        mobile: MobileId,
        name: String,
        description: String,
    },
    Who(Vec<OnlineRow>),
    /// What `who` shows while other realms are up, with a report on each.
    WhoEverywhere {
        here: Vec<OnlineRow>,
        elsewhere: Vec<Report>,
    },
    Commands(Vec<CommandHelp>),
    Places(Vec<Landmark>),
    Preferences(Props),
    Report(Report),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub me: MobileLook,
    pub place: String,
    pub description: String,
    pub part_of_day: String,
    pub darkness: u8,
    /// The other mobiles in sight, nearest first.
    pub mobiles: Vec<MobileLook>,
    /// The items on the ground in sight, nearest first.
    pub items: Vec<ItemLook>,
    /// The nearest named places.
    pub landmarks: Vec<Landmark>,
    /// A small one, on which sight is not worked out.
    pub map: Map,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landmark {
    pub name: String,
    pub position: Position,
    pub direction: Option<Direction>,
    pub distance: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    /// The player is on the middle tile.
    pub centre: Position,
    pub width: u16,
    pub height: u16,
    /// Row by row, from the north-west.
    pub tiles: Vec<MapTile>,
}

impl Map {
    pub const MAX_RADIUS: u16 = 64;
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapTile {
    pub scenery: Scenery,
    pub in_sight: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub id: MobileId,
    pub name: Key,
    pub sex: Sex,
    pub race: Race,
    pub power: Power,
    pub stats: Stats,
    pub stat_locks: [Lock; 3],
    pub stat_cap: u16,
    pub hits: Pool,
    pub stamina: Pool,
    pub mana: Pool,
    /// Carried, not banked.
    pub gold: Gold,
    pub bank: Gold,
    pub load: Grams,
    pub max_load: Grams,
    pub armor: u16,
    pub damage: (u16, u16),
    pub tithing: u32,
    pub followers: u32,
    pub max_followers: u32,
    pub karma: i32,
    pub fame: i32,
    /// A word or two for each state worth knowing: `poisoned`, `hungry`, `criminal`.
    pub states: Vec<Key>,
    /// Those of the states that wear off.
    pub effects: Vec<TimedEffect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inventory {
    pub worn: Vec<ItemLook>,
    pub backpack: Option<ItemId>,
    pub carried: Vec<ItemTree>,
    pub load: Grams,
    pub max_load: Grams,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ItemTree {
    pub item: ItemLook,
    pub contents: Vec<ItemTree>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FollowerRow {
    pub id: MobileId,
    pub name: String,
    pub kind: FollowerKind,
    pub slots: u32,
    /// Whether it takes up those slots now: one that is stabled or dead does not.
    pub is_active: bool,
    /// In words: `beside you`, `12 tiles north`, `stabled`.
    pub place: String,
    pub hits: Pool,
    /// In words: `follow`, `fight the orc`.
    pub order: Key,
    pub loyalty: Option<u8>,
    /// In percent.
    pub obeys: u8,
    /// In words: the time left to bond, or the days of pay left.
    pub outlook: String,
}

/// GMCP sends the serialised names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FollowerKind {
    Pet,
    #[serde(rename = "bonded pet")]
    BondedPet,
    Hireling,
    Summon,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Paperdoll {
    pub look: MobileLook,
    pub may_undress: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OnlineRow {
    pub id: MobileId,
    pub name: Key,
    pub frontend: FrontendKind,
    pub power: Power,
    /// Only staff are told.
    pub position: Option<Position>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CommandHelp {
    /// The first is the usual one. A staff command's start with `#`.
    pub names: Vec<String>,
    pub usage: String,
    pub help: String,
    pub topic: String,
}

impl CommandHelp {
    pub fn is_named(&self, name: &str) -> bool {
        self.names.iter().any(|own| own.eq_ignore_ascii_case(name))
    }
}
