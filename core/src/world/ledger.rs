//! Moving gold. Every payment leaves one account and enters another, or is refused.

use std::collections::BTreeMap;

use super::World;
use crate::{
    model::{Gold, GoldAccount, LedgerReason, MobileId, calendar},
    protocol::{Failure, Outcome},
};

crate::messages! {
    pub BANK_SHORT("ledger-bank-short") = "Your bank balance does not cover { $sum } gold.";
    ACCOUNT_SHORT("ledger-account-short") = "There is not enough to cover { $sum } gold.";
    ACCOUNT_FULL("ledger-account-full") = "A bank balance cannot grow that large.";
    NO_SUCH_ACCOUNT("ledger-no-such-account") = "That cannot hold gold.";
}

#[derive(Clone, Debug, PartialEq)]
pub struct Payment {
    pub from: GoldAccount,
    pub to: GoldAccount,
    pub sum: Gold,
}

/// Why no gold moved. `?` turns it into a `Failure`.
#[derive(Clone, Debug, PartialEq)]
pub enum PaymentError {
    /// The payer holds less than the sum.
    NotEnough { payer: GoldAccount, sum: Gold },
    /// No lack of gold: the payee is gone or full, or the payment makes no sense.
    Other(Failure),
}

impl From<Failure> for PaymentError {
    fn from(failure: Failure) -> PaymentError {
        PaymentError::Other(failure)
    }
}

impl From<PaymentError> for Failure {
    fn from(error: PaymentError) -> Failure {
        match error {
            PaymentError::NotEnough { payer: GoldAccount::Bank(_), sum } => BANK_SHORT.with("sum", sum).into(),
            PaymentError::NotEnough { sum, .. } => ACCOUNT_SHORT.with("sum", sum).into(),
            PaymentError::Other(failure) => failure,
        }
    }
}

impl World {
    pub fn balance(&self, account: &GoldAccount) -> Gold {
        self.tables.ledger.balance(account)
    }

    /// Moves the whole sum or nothing. Coins are items too, so they move by `spend_coins` and `add_coins`.
    pub fn move_gold(&mut self, from: GoldAccount, to: GoldAccount, sum: Gold) -> Result<(), PaymentError> {
        if from == GoldAccount::Coins || to == GoldAccount::Coins {
            return Err(Failure::fault("coins cannot move without their items").into());
        }
        let payment = Payment { from, to, sum };
        self.check_payments(std::slice::from_ref(&payment))?;
        self.post(&payment);
        Ok(())
    }

    /// Makes an account hold exactly this much, from the source of that name or into its sink.
    pub fn set_balance(&mut self, account: GoldAccount, wanted: Gold, why: LedgerReason) -> Outcome {
        let held = self.balance(&account);
        match wanted.spend(held) {
            Some(more) => self.move_gold(GoldAccount::Source(why), account, more)?,
            None => self.move_gold(account, GoldAccount::Sink(why), Gold(held.0 - wanted.0))?,
        }
        Ok(())
    }

    /// Whether all of these can be made, in any order. Nobody pays with what another of them brings in.
    pub fn check_payments(&self, payments: &[Payment]) -> Result<(), PaymentError> {
        let mut left = BTreeMap::new();
        let mut grown = BTreeMap::new();
        for Payment { from, to, sum } in payments {
            if matches!(from, GoldAccount::Sink(_)) || matches!(to, GoldAccount::Source(_)) {
                return Err(Failure::fault(format!("gold cannot move from {from:?} to {to:?}")).into());
            }
            if !matches!(from, GoldAccount::Source(_)) {
                let balance = left.entry(from).or_insert_with(|| self.balance(from));
                *balance = balance.spend(*sum).ok_or(PaymentError::NotEnough { payer: from.clone(), sum: *sum })?;
            }
            if !matches!(to, GoldAccount::Sink(_)) {
                self.check_holder(to)?;
                let balance = grown.entry(to).or_insert_with(|| self.balance(to));
                *balance = balance.gain(*sum).ok_or(Failure::from(ACCOUNT_FULL))?;
            }
        }
        Ok(())
    }

    fn check_holder(&self, account: &GoldAccount) -> Outcome {
        match *account {
            GoldAccount::Bank(player) | GoldAccount::Escrow(player) => self.player(player).map(drop),
            GoldAccount::Earnings(servant) => NO_SUCH_ACCOUNT.unless(self.mobile(servant)?.servant.is_some()),
            GoldAccount::Purse(hireling) => {
                let service = self.mobile(hireling)?.service.as_ref();
                NO_SUCH_ACCOUNT.unless(service.is_some_and(|service| service.hired().is_some()))
            }
            GoldAccount::Guild(guild) => NO_SUCH_ACCOUNT.unless(self.tables.guilds.get(guild).is_some()),
            GoldAccount::Coins | GoldAccount::Treasury(_) | GoldAccount::Source(_) | GoldAccount::Sink(_) => Ok(()),
        }
    }

    /// Makes a payment that has been checked.
    pub(super) fn post(&mut self, Payment { from, to, sum }: &Payment) {
        if *sum == Gold(0) {
            return;
        }
        self.tables.ledger.post(from, to, *sum, calendar::day_number(self.now));
        tracing::trace!(target: "ledger", "{sum} gold from {from:?} to {to:?}");
        for account in [from, to] {
            if let GoldAccount::Bank(player) = *account {
                self.touch_status(player);
            }
        }
        if let (&GoldAccount::Source(source), &GoldAccount::Bank(player)) = (from, to) {
            self.record_gain(player, source, *sum);
        }
    }

    /// Counts what a source paid a player towards that player's account. A creature's gain counts for nobody.
    pub fn record_gain(&mut self, mobile: MobileId, source: LedgerReason, sum: Gold) {
        if let Ok(player) = self.player(mobile) {
            let account = player.account.clone();
            self.tables.ledger.add_gain(account, source, sum, calendar::day_number(self.now));
        }
    }

    pub(super) fn close_account(&mut self, account: GoldAccount, sink: LedgerReason) {
        let sum = self.balance(&account);
        self.post(&Payment { from: account, to: GoldAccount::Sink(sink), sum });
    }

    pub(super) fn close_accounts_of(&mut self, mobile: MobileId, sink: LedgerReason) {
        for account in [GoldAccount::Bank, GoldAccount::Earnings, GoldAccount::Purse, GoldAccount::Escrow] {
            self.close_account(account(mobile), sink);
        }
    }
}
