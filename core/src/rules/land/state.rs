//! Plots of land, and the houses on them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::model::{Area, Gold, ItemId, Key, MobileId, NamedTables, Position, Time, TrackedMap, is_default};

/// Land that is claimed by a deed, or premises that are leased.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    /// What the game calls it.
    #[serde(rename = "name")]
    pub(super) plain_name: String,
    pub(super) area: Area,
    /// The deed or the lease.
    pub(super) title: ItemId,
    /// The last player to have held the title.
    pub(super) holder: MobileId,
    /// Who else may summon there.
    pub(super) permits: Vec<MobileId>,
    /// A day's. Land that is claimed has none.
    pub(super) rent: Gold,
    /// What its holder calls it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) chosen_name: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) sign: Option<ItemId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) house: Option<Box<House>>,
    /// When the holder's account last left the game.
    #[serde(default)]
    pub(super) last_seen: Time,
    /// For a lease or a plot on a common: when it was found to have no house or shop, if it has had none since.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) idle_since: Option<Time>,
}

impl Plot {
    pub fn name(&self) -> &str {
        self.chosen_name.as_ref().unwrap_or(&self.plain_name)
    }

    pub fn chosen_name(&self) -> Option<&str> {
        self.chosen_name.as_deref()
    }

    pub fn area(&self) -> Area {
        self.area
    }

    pub fn title(&self) -> ItemId {
        self.title
    }

    pub fn holder(&self) -> MobileId {
        self.holder
    }

    pub fn permits(&self) -> &[MobileId] {
        &self.permits
    }

    pub fn rent(&self) -> Gold {
        self.rent
    }

    pub fn house(&self) -> Option<&House> {
        self.house.as_deref()
    }

    pub fn last_seen(&self) -> Time {
        self.last_seen
    }

    pub fn idle_since(&self) -> Option<Time> {
        self.idle_since
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct House {
    pub(super) plan: Key,
    pub(super) corner: Position,
    pub(super) footprint: Area,
    pub(super) foundation: ItemId,
    pub(super) doors: Vec<ItemId>,
    /// Only friends and owners can come in.
    pub(super) locked: bool,
    pub(super) roles: BTreeMap<MobileId, HouseRole>,
    pub(super) pen: Vec<MobileId>,
}

impl House {
    pub fn plan(&self) -> &Key {
        &self.plan
    }

    pub fn footprint(&self) -> Area {
        self.footprint
    }

    pub fn is_locked(&self) -> bool {
        self.locked
    }

    pub fn with_role(&self, role: HouseRole) -> impl Iterator<Item = MobileId> {
        self.roles.iter().filter(move |&(_, &own)| own == role).map(|(&player, _)| player)
    }

    pub fn pen(&self) -> &[MobileId] {
        &self.pen
    }
}

/// What someone may do in a house, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HouseRole {
    Banned,
    Stranger,
    Friend,
    CoOwner,
    Owner,
}

#[derive(Default)]
pub struct Tables {
    /// By their north-west corners, at height 0.
    pub(super) plots: TrackedMap<Position, Plot>,

    // The rest is worked out from the plots.
    /// The plot of each title, sign and foundation.
    pub(super) by_item: BTreeMap<ItemId, Position>,
    /// By the likeness of the name that the holder chose.
    pub(super) by_name: BTreeMap<String, Position>,
    pub(super) by_holder: BTreeMap<MobileId, BTreeSet<Position>>,
}

impl Tables {
    pub fn named(&mut self) -> NamedTables<'_> {
        vec![("plots", &mut self.plots)]
    }
}
