//! The salaries and rents that wait for gold from another realm.

use serde::{Deserialize, Serialize};

use crate::model::{EntityId, Gold, MobileId, NamedTables, Time, TrackedMap};

/// When it fell due, and the servant or the lease.
pub(super) type DueId = (Time, EntityId);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Due {
    pub payer: MobileId,
    /// The servant or the lease.
    pub subject: EntityId,
    pub sum: Gold,
}

#[derive(Default)]
pub struct Tables {
    pub(super) unasked: TrackedMap<DueId, Due>,
    pub(super) asked: TrackedMap<DueId, Due>,
    /// Whether a timer is set to ask for the next. It is not stored.
    pub(super) is_asking: bool,
}

impl Tables {
    /// How many have not been settled yet.
    pub fn count(&self) -> usize {
        self.unasked.len() + self.asked.len()
    }

    pub fn named(&mut self) -> NamedTables<'_> {
        vec![("dues_unasked", &mut self.unasked), ("dues_asked", &mut self.asked)]
    }
}
