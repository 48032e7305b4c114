//! What a creature keeps while it works for someone.

use serde::{Deserialize, Serialize};

use crate::model::{Key, MobileId, Position, SpawnHome, Time};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Service {
    pub owner: MobileId,
    pub terms: ServiceTerms,
    /// The standing order. A fight passes, and this is what the creature goes back to.
    pub order: Order,
    #[serde(default)]
    pub friends: Vec<MobileId>,
    /// The spawn region that it returns to when it is let go.
    #[serde(default)]
    pub former_home: Option<SpawnHome>,
    /// What it was called before its owner renamed it.
    #[serde(default)]
    pub former_name: Option<Key>,
    /// It went to the stable because its owner logged out, and comes back with them.
    #[serde(default)]
    pub boarded: bool,
}

impl Service {
    pub fn new(owner: MobileId, terms: ServiceTerms) -> Service {
        let order = if matches!(terms, ServiceTerms::Summoned(_)) { Order::Guard } else { Order::Follow(owner) };
        Service { owner, terms, order, friends: Vec::new(), former_home: None, former_name: None, boarded: false }
    }

    pub fn tamed(&self) -> Option<&Tamed> {
        if let ServiceTerms::Tamed(tamed) = &self.terms { Some(tamed) } else { None }
    }

    pub fn tamed_mut(&mut self) -> Option<&mut Tamed> {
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
    pub loyalty: u8,
    pub bond: Bond,
}

impl Tamed {
    pub const FULL_LOYALTY: u8 = 100;
    pub const NEW: Tamed = Tamed { loyalty: Self::FULL_LOYALTY, bond: Bond::None };
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bond {
    None,
    /// Since the first food from its owner.
    Growing(Time),
    Bonded,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hired {
    pub next_pay: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summoned {
    pub until: Time,
    pub takes_orders: bool,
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
