//! How much of something that all accounts draw on one player may take.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{SharedAllowance, is_operators, origins};
use crate::{
    model::{Key, MobileId, words},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    KEPT_FOR_OLDER("allowances-kept-for-older") =
        "What is left is kept for accounts that are not new. Yours needs another { $span }, and some hours of play in all.";
}

/// All that decides it. It holds no id, so another realm can judge by it.
#[derive(Serialize, Deserialize)]
pub struct Standing {
    pub claimant: Key,
    has_no_share: bool,
    new_for: Duration,
}

impl Standing {
    pub fn of(world: &World, player: MobileId) -> Standing {
        let is_exempt = world.player(player).is_ok_and(|it| is_operators(world, &it.account));
        Standing {
            claimant: origins::claimant_of(world, player).cloned().unwrap_or_default(),
            has_no_share: is_exempt || !world.settings().ultima.fairness.shares,
            new_for: origins::new_for(world, player),
        }
    }

    /// The first half goes to whoever comes, and of the second nobody gets more than makes a tenth of the whole. A new
    /// account gets none of the last quarter.
    pub fn share_left(&self, pool: &SharedAllowance) -> u64 {
        if self.has_no_share {
            return pool.size.saturating_sub(pool.taken);
        }
        let left = self.open_part(pool.size).saturating_sub(pool.taken);
        let of_first_half = (pool.size / 2).saturating_sub(pool.taken);
        of_first_half.max((pool.size / 10).saturating_sub(pool.taken_by_own)).min(left)
    }

    fn open_part(&self, size: u64) -> u64 {
        if self.new_for.is_zero() { size } else { size - (size + 1) / 4 }
    }

    fn check_not_new(&self) -> Outcome {
        KEPT_FOR_OLDER.with("span", words::span(self.new_for)).unless(self.new_for.is_zero())
    }

    pub fn check_open(&self, taken: usize, size: usize) -> Outcome {
        if (taken as u64) < self.open_part(size as u64) { Ok(()) } else { self.check_not_new() }
    }
}

/// How much more of it the player's account may take.
pub fn share_left(world: &World, player: MobileId, pool: &SharedAllowance) -> u64 {
    Standing::of(world, player).share_left(pool)
}

/// How far a player may fill a shared thing of this size. Its last quarter is closed to new accounts.
pub fn open_part(world: &World, player: MobileId, size: u64) -> u64 {
    Standing::of(world, player).open_part(size)
}

/// For something that lies past a new account's `open_part`.
pub fn check_not_new(world: &World, player: MobileId) -> Outcome {
    Standing::of(world, player).check_not_new()
}

/// Refuses a new account one more of a shared thing, of which so many are taken, if that is of its last quarter.
pub fn check_open(world: &World, player: MobileId, taken: usize, size: usize) -> Outcome {
    Standing::of(world, player).check_open(taken, size)
}
