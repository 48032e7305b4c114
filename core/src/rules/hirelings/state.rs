//! What a hireling keeps of its contract. Its gold is in the ledger.

use serde::{Deserialize, Serialize};

use crate::model::{Gold, Time};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hired {
    pub(super) next_pay: Time,
    /// What the running period costs, if its skills have risen since that began.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) agreed_wage: Option<Gold>,
}

impl Hired {
    pub fn new(next_pay: Time) -> Hired {
        Hired { next_pay, agreed_wage: None }
    }

    /// When the running period ends.
    pub fn next_pay(&self) -> Time {
        self.next_pay
    }
}
