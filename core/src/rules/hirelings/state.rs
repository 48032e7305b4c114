//! What a hireling keeps of its contract. Its gold is in the ledger.

use serde::{Deserialize, Serialize};

use crate::model::Time;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hired {
    pub(super) next_pay: Time,
}

impl Hired {
    pub fn new(next_pay: Time) -> Hired {
        Hired { next_pay }
    }

    /// When the running period ends.
    pub fn next_pay(&self) -> Time {
        self.next_pay
    }
}
