//! What servants, their contracts and their land keep.

use serde::{Deserialize, Serialize};

use crate::model::{
    Area, Direction, Gold, Item, ItemId, Key, MobileId, NamedTables, Position, Props, Quality, TrackedMap, is_default,
};

/// Kept on a servant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Servant {
    /// `None` for one that the templates put in the world.
    pub contract: Option<ItemId>,
    /// The last player to have held the contract.
    pub employer: Option<MobileId>,
    pub crown_paid: bool,
    pub kingdom: Key,
    /// Where each daily poll puts it back.
    pub spot: Position,
    pub facing: Direction,
    pub face: Face,
    pub tasks: Vec<Task>,
    pub last_task_id: u32,
    /// The last days on which anything happened, oldest first.
    pub ledger: Vec<LedgerDay>,
}

impl Servant {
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
            "vendor" => &["vendor"],
            _ => &[],
        };
        self.tasks.iter().flat_map(names).copied()
    }
}

/// The prop of goods in a merchant's container: their `owner`, and `since` when they have lain there.
pub const LEFT_BY: &str = "left_by";

impl Item {
    /// The customer for whom a merchant is keeping it.
    pub fn left_by(&self) -> Option<MobileId> {
        MobileId::deserialize(self.details().props.get(LEFT_BY)?.get("owner")?).ok()
    }
}

/// Head, eyes, nose, chin, complexion, skin, eye colour, hair, facial hair and hair colour, each from 0 to 7.
pub type Face = [u8; 10];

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
    pub lines: Vec<Line>,
}

/// One instruction about one container.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub container: ItemId,
    pub quality: Quality,
    #[serde(flatten)]
    pub terms: Props,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LedgerDay {
    /// Counted from the world's first.
    pub day: u64,
    pub sales: u64,
    pub takings: Gold,
    pub tips: Gold,
    pub salary: Gold,
    #[serde(skip_serializing_if = "is_default")]
    pub ran_out: Vec<String>,
}

/// Kept on a contract, a deed or a lease.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Contract {
    pub signed_to: MobileId,
    pub servant: Option<MobileId>,
    /// The key of a plot.
    pub plot: Option<Position>,
}

/// Land that is claimed by a deed, or premises that are leased.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    pub name: String,
    pub area: Area,
    /// The deed or the lease.
    pub title: ItemId,
    /// The last player to have held the title.
    pub holder: MobileId,
    /// Who else may summon there.
    pub permits: Vec<MobileId>,
    /// A day's. Land that is claimed has none.
    pub rent: Gold,
}

/// Kept on a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Employer {
    /// Whether a town's greeter has welcomed them.
    pub greeted: bool,
}

#[derive(Default)]
pub struct Tables {
    /// Each servant's daily salary, by employer and servant.
    pub payroll: TrackedMap<(MobileId, MobileId), Gold>,
    /// The servant that works from each container.
    pub stations: TrackedMap<ItemId, MobileId>,
    /// By their north-west corners, at height 0.
    pub plots: TrackedMap<Position, Plot>,
    /// The servants that have each type of task.
    pub holders: TrackedMap<(Key, MobileId), ()>,
}

impl Tables {
    pub fn named(&mut self) -> NamedTables<'_> {
        vec![
            ("payroll", &mut self.payroll),
            ("stations", &mut self.stations),
            ("plots", &mut self.plots),
            ("task_holders", &mut self.holders),
        ]
    }
}
