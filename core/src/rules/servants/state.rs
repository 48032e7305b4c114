//! What servants, their contracts and their land keep.

use serde::{Deserialize, Serialize};

use crate::{
    model::{
        Area, Direction, Gold, Item, ItemId, Key, MobileId, NamedTables, Position, Props, Quality, Time, TrackedMap,
        is_default,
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
            "vendor" => &["vendor"],
            _ => &[],
        };
        self.tasks.iter().flat_map(names).copied()
    }
}

/// Kept on goods in a merchant's container: whose they are, and since when they have lain there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Depositor {
    pub(super) owner: MobileId,
    pub(super) since: Time,
}

impl Depositor {
    pub fn new(owner: MobileId, since: Time) -> Depositor {
        Depositor { owner, since }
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
    pub lines: Vec<TaskLine>,
}

/// One instruction about one container.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskLine {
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
}

/// Kept on a contract, a deed or a lease.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Contract {
    pub(super) signed_to: MobileId,
    pub(super) servant: Option<MobileId>,
    /// The key of a plot.
    pub(super) plot: Option<Position>,
}

impl Contract {
    pub fn servant(&self) -> Option<MobileId> {
        self.servant
    }

    /// Whether it holds a servant or land.
    pub fn is_in_use(&self) -> bool {
        self.servant.is_some() || self.plot.is_some()
    }
}

/// Land that is claimed by a deed, or premises that are leased.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    pub(super) name: String,
    pub(super) area: Area,
    /// The deed or the lease.
    pub(super) title: ItemId,
    /// The last player to have held the title.
    pub(super) holder: MobileId,
    /// Who else may summon there.
    pub(super) permits: Vec<MobileId>,
    /// A day's. Land that is claimed has none.
    pub(super) rent: Gold,
}

impl Plot {
    pub fn holder(&self) -> MobileId {
        self.holder
    }
}

/// Kept on a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Employer {
    /// Whether a town's greeter has welcomed them.
    pub(super) greeted: bool,
    /// When they last left the game.
    pub(super) last_seen: Time,
}

#[derive(Default)]
pub struct Tables {
    /// Each servant's daily salary, by employer and servant.
    pub(super) payroll: TrackedMap<(MobileId, MobileId), Gold>,
    /// The servant that works from each container.
    pub(super) stations: TrackedMap<ItemId, MobileId>,
    /// By their north-west corners, at height 0.
    pub(super) plots: TrackedMap<Position, Plot>,
    /// The servants that have each type of task.
    pub(super) holders: TrackedMap<(Key, MobileId), ()>,
    /// When each account may next ask something of a task that is written in Lua.
    pub(super) turns: TrackedMap<(MissionGiver, Key), Time>,
}

impl Tables {
    pub fn named(&mut self) -> NamedTables<'_> {
        vec![
            ("payroll", &mut self.payroll),
            ("stations", &mut self.stations),
            ("plots", &mut self.plots),
            ("task_holders", &mut self.holders),
            ("task_turns", &mut self.turns),
        ]
    }
}
