//! An item, or a stack of like ones.

use std::{fmt, sync::LazyLock};

use serde::{Deserialize, Serialize};
use strum::{EnumString, FromRepr};

use super::{Grams, ItemId, Key, MobileId, Position, Props, Quality, ScriptTimerData, TimerDeadlines, is_default};
use crate::rules::{
    combat::state as combat, goods::state as goods, magic::state as magic, modifiers::state::Modifier,
    movement::state as movement, pets::state as pets, servants::state as servants, voyages::state as voyages,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Item {
    pub id: ItemId,
    pub template: Key,
    pub amount: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hue: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub quality: Option<Quality>,
    /// Changed only by the world, which keeps containers and sectors in step.
    pub place: ItemPlace,
    /// Boxed, because most items have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    details: Option<Box<ItemDetails>>,
    /// Not stored: the world works it out from the places of others.
    #[serde(skip)]
    pub contents: Vec<ItemId>,
    /// Grows with every change.
    #[serde(skip)]
    pub revision: u32,
}

impl Item {
    /// The most that one stack holds; a UO client counts no further.
    pub const MAX_STACK: u32 = 60_000;

    /// An item that is not in the world yet.
    pub fn new(template: Key, amount: u32) -> Item {
        let place = ItemPlace::Ground(Position::default());
        let id = ItemId::default();
        Item { id, template, amount, hue: 0, quality: None, place, details: None, contents: Vec::new(), revision: 0 }
    }

    pub fn details(&self) -> &ItemDetails {
        static NONE: LazyLock<ItemDetails> = LazyLock::new(ItemDetails::default);
        self.details.as_deref().unwrap_or(&NONE)
    }

    pub fn details_mut(&mut self) -> &mut ItemDetails {
        self.details.get_or_insert_default()
    }

    /// Whether the two could share a stack. Timers do not tell things apart.
    pub fn is_like(&self, other: &Item) -> bool {
        let timeless = |item: &Item| ItemDetails { timers: TimerDeadlines::new(), ..item.details().clone() };
        (&self.template, self.hue, self.quality) == (&other.template, other.hue, other.quality)
            && ((self.details.is_none() && other.details.is_none()) || timeless(self) == timeless(other))
    }
}

/// How one item differs from its template.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ItemDetails {
    /// The whole name, with any article.
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub graphic: Option<u16>,
    /// The weight of one.
    #[serde(skip_serializing_if = "is_default")]
    pub weight: Option<Grams>,
    #[serde(skip_serializing_if = "is_default")]
    pub material: Option<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub rarity: Rarity,
    #[serde(skip_serializing_if = "is_default")]
    pub liquid: Option<Liquid>,
    #[serde(skip_serializing_if = "is_default")]
    pub sealed: bool,
    /// A door that stands open.
    #[serde(skip_serializing_if = "is_default")]
    pub open: bool,
    /// A lantern that burns.
    #[serde(skip_serializing_if = "is_default")]
    pub lit: bool,
    /// It cannot be picked up.
    #[serde(skip_serializing_if = "is_default")]
    pub fixed: bool,
    /// It stays with its bearer through death.
    #[serde(skip_serializing_if = "is_default")]
    pub blessed: bool,
    /// A servant arrived in it, and its contract can take it back.
    #[serde(skip_serializing_if = "is_default")]
    pub livery: bool,

    #[serde(skip_serializing_if = "is_default")]
    pub corpse: Option<Box<combat::Corpse>>,
    #[serde(skip_serializing_if = "is_default")]
    pub captive: Option<Box<pets::StoredCreature>>,
    #[serde(skip_serializing_if = "is_default")]
    pub ware: Option<Box<goods::GoodsItemState>>,
    #[serde(skip_serializing_if = "is_default")]
    pub enchantment: Option<Box<magic::MagicItemState>>,
    #[serde(skip_serializing_if = "is_default")]
    pub gate: Option<movement::Gate>,
    /// What its wearer gains.
    #[serde(skip_serializing_if = "is_default")]
    pub modifier: Option<Box<Modifier>>,
    #[serde(skip_serializing_if = "is_default")]
    pub contract: Option<Box<servants::Contract>>,
    #[serde(skip_serializing_if = "is_default")]
    pub left_by: Option<servants::DepositedGoods>,
    #[serde(skip_serializing_if = "is_default")]
    pub transfer: Option<Box<pets::TransferToken>>,
    #[serde(skip_serializing_if = "is_default")]
    pub paper_abroad: Option<Box<voyages::PaperAbroad>>,

    #[serde(skip_serializing_if = "is_default")]
    pub props: Props,
    #[serde(rename = "alarms", skip_serializing_if = "is_default")]
    pub timers: TimerDeadlines,
    #[serde(skip_serializing_if = "is_default")]
    pub script_timer_data: ScriptTimerData,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Liquid {
    /// The item template that describes it.
    pub kind: Key,
    pub grams: Grams,
    pub quality: Quality,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Rarity {
    #[default]
    Common,
    Rare,
    Supreme,
    Fantastic,
}

crate::messages! {
    COMMON("rarity-common") = "common";
    RARE("rarity-rare") = "rare";
    SUPREME("rarity-supreme") = "supreme";
    FANTASTIC("rarity-fantastic") = "fantastic";
}

/// As players read it.
impl fmt::Display for Rarity {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        [COMMON, RARE, SUPREME, FANTASTIC][*self as usize].fmt(out)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ItemPlace {
    Ground(Position),
    /// With no spot, a frontend that draws containers picks one.
    Inside(ItemId, Option<ContainerSpot>),
    Worn(MobileId, Layer),
}

/// Where in a container's picture an item was put.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ContainerSpot(pub u16, pub u16);

impl ContainerSpot {
    /// For an item that nobody has placed: over a backpack's picture by its id, so that it stays put. A client keeps it
    /// within smaller pictures.
    pub fn scattered(item: ItemId) -> ContainerSpot {
        // The R2 sequence, which puts ids that follow one another far apart.
        let along = |stride: u32, pixels: u32| (((item.0.wrapping_mul(stride) >> 16) * pixels) >> 16) as u16;
        ContainerSpot(44 + along(0xC13F_A9A9, 100), 65 + along(0x91E1_0DA5, 60))
    }
}

/// Where on a body a thing is worn. The numbers are the UO client's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, FromRepr)]
#[serde(rename_all = "snake_case")]
#[repr(u8)]
pub enum Layer {
    OneHanded = 1,
    TwoHanded,
    Shoes,
    Pants,
    Shirt,
    Helm,
    Gloves,
    Ring,
    Talisman,
    Neck,
    Waist = 0x0C,
    Chest,
    Bracelet,
    Tunic = 0x11,
    Earrings,
    Arms,
    Cloak,
    Backpack,
    Robe,
    Skirt,
    Legs,
    Bank = 0x1D,
    /// One side of a secure trade. No client knows this layer.
    Trade = 0x1E,
}

impl Layer {
    /// Whether onlookers see what is on it.
    pub fn is_shown(self) -> bool {
        self < Layer::Bank
    }

    /// Whether it holds clothing, armour or a weapon rather than one of a mobile's own containers.
    pub fn is_dress(self) -> bool {
        self.is_shown() && self != Layer::Backpack
    }
}
