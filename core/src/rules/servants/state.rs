//! What servants and their contracts keep.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{
    messages::Text,
    model::{
        Direction, EntityId, Gold, Item, ItemId, Key, MobileId, NamedTables, Position, Props, Quality, Time,
        TrackedMap, is_default,
    },
    rules::missions::state::MissionGiver,
};

/// Kept on a servant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Servant {
    /// `None` for one that the templates put in the world.
    pub(super) contract: Option<ItemId>,
    /// The last player to have held the contract.
    pub(super) employer: Option<MobileId>,
    pub(super) crown_paid: bool,
    pub(super) kingdom: Key,
    /// Where each daily poll puts it back.
    pub(super) spot: Position,
    pub(super) facing: Direction,
    pub(super) face: FaceFeatures,
    pub(super) tasks: Vec<Task>,
    pub(super) last_task_id: u32,
    /// The last days on which anything happened, oldest first.
    #[serde(rename = "ledger")]
    pub(super) sales: Vec<SalesDay>,
    /// Its latest sales and purchases, oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) deals: Vec<DealRecord>,
    /// The number of its newest consignment or standing order.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) last_listing: u32,
}

impl Servant {
    pub fn employer(&self) -> Option<MobileId> {
        self.employer
    }

    pub fn is_crown_paid(&self) -> bool {
        self.crown_paid
    }

    pub fn kingdom(&self) -> &Key {
        &self.kingdom
    }

    pub fn spot(&self) -> Position {
        self.spot
    }

    pub fn face(&self) -> FaceFeatures {
        self.face
    }

    pub fn tasks(&self) -> &[Task] {
        &self.tasks
    }
    /// Whether any of its tasks buys or sells.
    pub fn trades(&self) -> bool {
        self.trade_names().next().is_some()
    }

    /// What a customer might call it, whichever title it shows.
    pub fn trade_names(&self) -> impl Iterator<Item = &'static str> {
        let names = |task: &Task| match task.kind.as_str() {
            "bartender" => &["bartender"][..],
            "waiter" => &["waiter", "waitress"],
            "merchant" => &["merchant"],
            "seller" => &["seller"],
            "vendor" => &["vendor"],
            _ => &[],
        };
        self.tasks.iter().flat_map(names).copied()
    }
}

/// Kept on goods in a merchant's container: whose they are, and since when they have lain there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DepositedGoods {
    pub(super) owner: MobileId,
    pub(super) since: Time,
}

impl DepositedGoods {
    pub fn new(owner: MobileId, since: Time) -> DepositedGoods {
        DepositedGoods { owner, since }
    }
}

impl Item {
    /// The customer for whom a merchant is keeping it.
    pub fn left_by(&self) -> Option<MobileId> {
        self.details().left_by.map(|mark| mark.owner)
    }
}

/// Head, eyes, nose, chin, complexion, skin, eye colour, hair, facial hair and hair colour, each from 0 to 7.
pub type FaceFeatures = [u8; 10];

/// It describes itself, so a task whose type is unknown for now is kept as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    /// Unique on its servant. A task that is written without one is given one.
    #[serde(default)]
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: Key,
    /// Of the paper that began it.
    pub quality: Quality,
    #[serde(default, skip_serializing_if = "is_default")]
    pub data: Props,
    /// For a task that works from containers.
    #[serde(default, rename = "line", skip_serializing_if = "is_default")]
    pub lines: Vec<ContainerInstruction>,
}

/// One instruction about one container.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContainerInstruction {
    pub container: ItemId,
    pub quality: Quality,
    #[serde(flatten)]
    pub terms: Props,
}

/// One day of a servant's sales record.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SalesDay {
    /// Counted from the world's first.
    pub(super) day: u64,
    pub(super) sales: u64,
    pub(super) takings: Gold,
    pub(super) tips: Gold,
    pub(super) salary: Gold,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) ran_out: Vec<String>,
    /// The townsfolk who left because of a price.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) too_dear: u64,
}

/// One sale or purchase in a servant's ledger.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DealRecord {
    pub(super) day: u64,
    pub(super) goods: String,
    pub(super) price: Gold,
    /// `None` for townsfolk.
    pub(super) customer: Option<Key>,
    /// The servant bought, and did not sell.
    pub(super) is_purchase: bool,
}

/// A thing or a pet that a seller has for sale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Consignment {
    pub(super) owner: MobileId,
    pub(super) goods: EntityId,
    pub(super) template: Key,
    pub(super) price: Gold,
    /// The price is for each one of a stack, and not for all of it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) each: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) description: String,
}

/// What a seller buys for its employer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StandingOrder {
    pub(super) template: Key,
    /// How many more.
    pub(super) wanted: u32,
    /// For each.
    pub(super) price: Gold,
    pub(super) least_quality: u8,
}

/// Listings by template, price, seller and number.
pub(super) type PriceIndex = BTreeSet<(Key, Gold, MobileId, u32)>;

/// What one town's folk have spent in players' shops on the last day that they spent anything.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TownSpending {
    pub(super) day: u64,
    pub(super) total: Gold,
    pub(super) by_account: BTreeMap<Key, Gold>,
    /// How many accounts sold something on the day before that.
    pub(super) accounts_before: usize,
}

/// One of the townsfolk, on the way to a shop or back.
#[derive(Clone)]
pub(super) struct Visitor {
    pub counter: Position,
    pub came_from: Position,
    /// What is still to be said at the counter.
    pub words: Option<Text>,
}

/// Kept on a contract.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Contract {
    pub(super) signed_to: MobileId,
    pub(super) servant: Option<MobileId>,
    /// The clothes that its latest servant arrived in.
    pub(super) livery: Vec<ItemId>,
}

impl Contract {
    pub fn servant(&self) -> Option<MobileId> {
        self.servant
    }
}

/// Kept on a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EmployerGreeting {
    /// Whether a town's greeter has welcomed them.
    pub(super) greeted: bool,
}

#[derive(Default)]
pub struct Tables {
    /// Each servant's daily salary, by employer and servant.
    pub(super) payroll: TrackedMap<(MobileId, MobileId), Gold>,
    /// The servant that works from each container.
    pub(super) stations: TrackedMap<ItemId, MobileId>,
    /// The servants that have each type of task.
    pub(super) holders: TrackedMap<(Key, MobileId), ()>,
    /// When each account may next ask something of a task that is written in Lua.
    pub(super) turns: TrackedMap<(MissionGiver, Key), Time>,
    /// By seller and number, as are the orders.
    pub(super) consignments: TrackedMap<(MobileId, u32), Consignment>,
    pub(super) orders: TrackedMap<(MobileId, u32), StandingOrder>,
    pub(super) town_spending: TrackedMap<Key, TownSpending>,

    // The rest is not stored.
    pub(super) consignments_by_price: PriceIndex,
    pub(super) orders_by_price: PriceIndex,
    /// For each player, the seller whose list they last saw, and the numbers that were on it.
    pub(super) quotes: BTreeMap<MobileId, (MobileId, Vec<u32>)>,
    pub(super) visitors: BTreeMap<MobileId, Visitor>,
}

impl Tables {
    /// Whether a servant works from this container.
    pub fn is_station(&self, container: ItemId) -> bool {
        self.stations.contains_key(&container)
    }

    pub fn named(&mut self) -> NamedTables<'_> {
        vec![
            ("payroll", &mut self.payroll),
            ("stations", &mut self.stations),
            ("task_holders", &mut self.holders),
            ("consignments", &mut self.consignments),
            ("standing_orders", &mut self.orders),
            ("town_spending", &mut self.town_spending),
            ("task_turns", &mut self.turns),
        ]
    }
}
