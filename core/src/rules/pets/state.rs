//! What a creature keeps while it works for someone, and what its keeper remembers.

use serde::{Deserialize, Serialize};

use crate::{
    model::{ItemId, Key, MobileId, PastTime, Position, SpawnHome, Time, is_default},
    rules::hirelings::state::Hired,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FollowerService {
    pub(super) owner: MobileId,
    pub(super) terms: ServiceTerms,
    /// The standing order. A fight passes, and this is what the creature goes back to.
    pub(super) order: Order,
    #[serde(default)]
    pub(super) friends: Vec<MobileId>,
    /// The spawn region that it returns to when it is let go.
    #[serde(default)]
    pub(super) former_home: Option<SpawnHome>,
    /// What it was called before its owner renamed it.
    #[serde(default)]
    pub(super) former_name: Option<Key>,
    /// It went to the stable because its owner logged out, and comes back with them.
    #[serde(default)]
    pub(super) boarded: bool,
    /// The owner has been told why it is about to go.
    #[serde(skip)]
    pub(super) owner_was_told: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) gear: Gear,
}

/// What a hireling wears of its owner's, and what of its own it took off for that.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Gear {
    pub(super) lent: Vec<ItemId>,
    pub(super) set_aside: Vec<ItemId>,
}

impl FollowerService {
    pub fn is_renamed(&self) -> bool {
        self.former_name.is_some()
    }

    pub fn new(owner: MobileId, terms: ServiceTerms) -> FollowerService {
        let order = if matches!(terms, ServiceTerms::Summoned(_)) { Order::Guard } else { Order::Follow(owner) };
        FollowerService {
            owner,
            terms,
            order,
            friends: Vec::new(),
            former_home: None,
            former_name: None,
            boarded: false,
            owner_was_told: false,
            gear: Gear::default(),
        }
    }

    /// For a service that has not begun yet, or begins again.
    pub fn with_order(self, order: Order) -> FollowerService {
        FollowerService { order, owner_was_told: false, ..self }
    }

    pub fn owner(&self) -> MobileId {
        self.owner
    }

    pub fn terms(&self) -> ServiceTerms {
        self.terms
    }

    pub fn order(&self) -> Order {
        self.order
    }

    pub fn friends(&self) -> &[MobileId] {
        &self.friends
    }

    /// Whether the player is its owner or its friend.
    pub fn trusts(&self, player: MobileId) -> bool {
        self.owner == player || self.friends.contains(&player)
    }

    /// Whether its owner gave it this to wear.
    pub fn was_lent(&self, item: ItemId) -> bool {
        self.gear.lent.contains(&item)
    }

    pub fn former_home(&self) -> Option<&SpawnHome> {
        self.former_home.as_ref()
    }

    pub fn tamed(&self) -> Option<&Tamed> {
        if let ServiceTerms::Tamed(tamed) = &self.terms { Some(tamed) } else { None }
    }

    pub(super) fn tamed_mut(&mut self) -> Option<&mut Tamed> {
        if let ServiceTerms::Tamed(tamed) = &mut self.terms { Some(tamed) } else { None }
    }

    pub fn hired(&self) -> Option<&Hired> {
        if let ServiceTerms::Hired(hired) = &self.terms { Some(hired) } else { None }
    }

    pub fn hired_mut(&mut self) -> Option<&mut Hired> {
        if let ServiceTerms::Hired(hired) = &mut self.terms { Some(hired) } else { None }
    }

    pub fn is_summoned(&self) -> bool {
        matches!(self.terms, ServiceTerms::Summoned(_))
    }

    pub fn is_bonded(&self) -> bool {
        self.tamed().is_some_and(|tamed| tamed.bond == Bond::Bonded)
    }

    pub fn takes_orders(&self) -> bool {
        !matches!(self.terms, ServiceTerms::Summoned(Summoned { takes_orders: false, .. }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ServiceTerms {
    Tamed(Tamed),
    Hired(Hired),
    Summoned(Summoned),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tamed {
    /// From 0 to 100.
    pub(super) loyalty: u8,
    pub(super) bond: Bond,
}

impl Tamed {
    pub const FULL_LOYALTY: u8 = 100;
    pub const NEW: Tamed = Tamed { loyalty: Self::FULL_LOYALTY, bond: Bond::None };

    pub const fn new(loyalty: u8, bond: Bond) -> Tamed {
        Tamed { loyalty, bond }
    }

    pub fn loyalty(&self) -> u8 {
        self.loyalty
    }

    pub fn bond(&self) -> Bond {
        self.bond
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bond {
    None,
    /// Since the first food from its owner.
    Growing(PastTime),
    Bonded,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summoned {
    pub(super) until: Time,
    pub(super) takes_orders: bool,
}

impl Summoned {
    pub fn new(until: Time, takes_orders: bool) -> Summoned {
        Summoned { until, takes_orders }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Order {
    /// The owner, or a friend.
    Follow(MobileId),
    Come,
    Stay,
    Guard,
    Patrol {
        towards: Position,
        back_to: Position,
    },
}

/// Kept on a creature, whoever owns it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Breeding {
    /// It was born in a stable.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) bred: bool,
    /// It stays in the stable until then.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) grown_at: Time,
    /// It does not breed until then.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) rested_at: Time,
}

/// Kept on a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PetCorpses {
    /// The corpses of the player's bonded pets. Some may be gone.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) corpses: Vec<ItemId>,
}

/// Who attends to a player. It is kept while they are online.
#[derive(Default)]
pub struct NpcServiceTimers {
    /// When one of a crowd answered the player's latest words.
    pub(super) answered_at: Option<Time>,
    /// Until then a veterinarian is at work for the player.
    pub(super) veterinarian_done_at: Time,
}

/// Kept on the item that stands for a follower in a secure trade.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TransferToken {
    pub(super) creature: MobileId,
    pub(super) giver: MobileId,
    pub(super) receiver: MobileId,
    pub(super) slots: u32,
}

impl TransferToken {
    pub fn creature(&self) -> MobileId {
        self.creature
    }

    pub fn slots(&self) -> u32 {
        self.slots
    }
}

/// Kept on an item that a creature is put away in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredCreature {
    pub(super) creature: MobileId,
    /// A wild one has none.
    pub(super) service: Option<FollowerService>,
}

impl StoredCreature {
    pub fn creature(&self) -> MobileId {
        self.creature
    }
}
