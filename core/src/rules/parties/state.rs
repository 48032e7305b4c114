//! Parties, and who walks with whom. None of it is stored: a player who logs out leaves the party.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{MobileId, PartyId, Position};

pub struct Party {
    /// The leader is first.
    pub(super) members: Vec<MobileId>,
    /// Those whom the leader's `go` leaves where they are.
    pub(super) staying: BTreeSet<MobileId>,
    /// Those whose corpses the others may take from.
    pub(super) sharing_corpses: BTreeSet<MobileId>,
}

/// Kept for a player who typed `follow`.
#[derive(Clone, Copy)]
pub struct Following {
    pub(super) leader: MobileId,
    /// Where the last step that was taken for the player ended. A step to anywhere else is their own.
    pub(super) led_to: Position,
}

#[derive(Default)]
pub struct Tables {
    pub(super) parties: BTreeMap<PartyId, Party>,
    pub(super) last_id: u32,
    pub(super) following: BTreeMap<MobileId, Following>,
    /// The other way round: each leader, with each who follows.
    pub(super) followed: BTreeSet<(MobileId, MobileId)>,
    /// Those for whom a step is in the timer queue, so that none has two and runs twice as fast.
    pub(super) step_due: BTreeSet<MobileId>,
    /// The ticket of the walk on which another's `go` took each player.
    pub(super) taken_along: BTreeMap<MobileId, u32>,
}

impl Tables {
    pub fn members(&self, party: PartyId) -> &[MobileId] {
        self.parties.get(&party).map_or(&[], |party| &party.members)
    }

    pub fn shares_corpse(&self, party: PartyId, member: MobileId) -> bool {
        self.parties.get(&party).is_some_and(|party| party.sharing_corpses.contains(&member))
    }
}
