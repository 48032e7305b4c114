//! The messages of a money transfer, and the side of the realm where the payer is.

use serde::{Deserialize, Serialize};

use super::{collecting, state::DueId};
use crate::{
    model::{Gold, GoldAccount, Key, LedgerReason, MobileId},
    protocol::Outcome,
    rules::{
        cluster::{self, Database, DatabaseResult, RealmMessage, Request},
        goods::money,
    },
    world::World,
};

crate::cluster_kinds! { message Withdrawal; request SendTransfer; message Transfer; }

const ELSEWHERE: LedgerReason = LedgerReason::OTHER_REALMS;

/// Asks for gold from a character's bank.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Withdrawal {
    /// The one that asks.
    pub realm: Key,
    pub due: DueId,
    pub payer: Key,
    pub serial: Option<u64>,
    pub sum: Gold,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Transfer {
    pub withdrawal: Withdrawal,
    pub result: TransferResult,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum TransferResult {
    Paid { left: Gold },
    NotEnough { held: Gold },
    NotHere,
}

#[derive(Serialize, Deserialize)]
struct SendTransfer(Transfer);

impl Withdrawal {
    fn payers_record(&self, world: &World) -> Option<MobileId> {
        let named = world.character_named(&self.payer)?;
        (world.player(named).ok()?.voyager.serial() == self.serial).then_some(named)
    }
}

impl RealmMessage for Withdrawal {
    const KIND: &'static str = "dues-withdrawal";

    fn receive(self, world: &mut World) -> Outcome {
        let result = match self.payers_record(world).filter(|&payer| !world.is_abroad(payer)) {
            Some(payer) => match money::balance(world, payer).spend(self.sum) {
                Some(left) => {
                    money::debit(world, payer, self.sum, ELSEWHERE)?;
                    TransferResult::Paid { left }
                }
                None => TransferResult::NotEnough { held: money::balance(world, payer) },
            },
            None => TransferResult::NotHere,
        };
        cluster::send(world, &SendTransfer(Transfer { withdrawal: self, result }))
    }

    fn undeliverable(self, database: &mut Database) -> DatabaseResult {
        let asker = self.realm.clone();
        database.post(&asker, &Transfer { withdrawal: self, result: TransferResult::NotHere })
    }
}

impl Transfer {
    fn gold(&self) -> Gold {
        match self.result {
            TransferResult::Paid { .. } => self.withdrawal.sum,
            TransferResult::NotEnough { .. } | TransferResult::NotHere => Gold(0),
        }
    }
}

impl Request for SendTransfer {
    const KIND: &'static str = "dues-send-transfer";
    type Answer = ();

    fn decide(&self, database: &mut Database) -> DatabaseResult {
        database.post(&self.0.withdrawal.realm, &self.0)
    }

    /// The gold has gone, so the restored bank gives up as much of it as it has.
    fn forgotten(self, world: &mut World, (): ()) -> Outcome {
        let mut owed = self.0.gold();
        if let Some(payer) = self.0.withdrawal.payers_record(world) {
            let found = owed.min(money::balance(world, payer));
            money::debit(world, payer, found, ELSEWHERE)?;
            owed = Gold(owed.0 - found.0);
        }
        Ok(world.move_gold(GoldAccount::Source(LedgerReason::RESTORES), GoldAccount::Sink(ELSEWHERE), owed)?)
    }

    fn withdrawn(self, world: &mut World) -> Outcome {
        let bank = self.0.withdrawal.payers_record(world).map(GoldAccount::Bank);
        let to = bank.unwrap_or(GoldAccount::Sink(LedgerReason::RESTORES));
        Ok(world.move_gold(GoldAccount::Source(ELSEWHERE), to, self.0.gold())?)
    }
}

impl RealmMessage for Transfer {
    const KIND: &'static str = "dues-transfer";

    fn receive(self, world: &mut World) -> Outcome {
        collecting::receive(world, self)
    }
}
