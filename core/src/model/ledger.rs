//! The double-entry ledger as it is stored: who holds how much gold, and what each source and sink has moved.
//!
//! Gold moves through `World::move_gold`.

use serde::{Deserialize, Serialize};

use super::{Gold, GuildId, Key, LedgerReason, MobileId, NamedTables, TrackedMap};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GoldAccount {
    /// All the gold items in the world. It changes only as they are made and destroyed.
    Coins,
    /// A player's bank balance.
    Bank(MobileId),
    /// What customers have paid a servant, until its employer collects it.
    Earnings(MobileId),
    /// What a hireling holds for the days to come.
    Purse(MobileId),
    /// What a player has put up for a deal that is not settled yet.
    Escrow(MobileId),
    /// By the kingdom's id.
    Treasury(Key),
    /// A guild's treasury.
    Guild(GuildId),
    /// Pays new gold into the world. It has no balance, and never receives.
    #[serde(skip)]
    Source(LedgerReason),
    /// Takes gold out of the world. It has no balance, and never pays.
    #[serde(skip)]
    Sink(LedgerReason),
}

/// What was moved under one name. These totals only grow, so they are wider than a balance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GoldFlow {
    /// Paid by the source of that name.
    pub created: u128,
    /// Received by the sink of that name.
    pub destroyed: u128,
}

#[derive(Default)]
pub struct Ledger {
    /// An empty account is not listed.
    balances: TrackedMap<GoldAccount, Gold>,
    /// By name, since the world began.
    flows: TrackedMap<Key, GoldFlow>,
    /// By game day and name.
    daily_flows: TrackedMap<(u64, Key), GoldFlow>,
    /// What sources paid players, by game day, the player's account and the source's name.
    daily_gains: TrackedMap<(u64, Key, Key), Gold>,
}

impl Ledger {
    /// The game days that are kept one by one, today among them.
    pub const DAYS_KEPT: u64 = 30;

    pub fn balance(&self, account: &GoldAccount) -> Gold {
        self.balances.get(account).copied().unwrap_or_default()
    }

    /// Every account that holds gold.
    pub fn balances(&self) -> impl Iterator<Item = (&GoldAccount, Gold)> {
        self.balances.iter().map(|(account, &balance)| (account, balance))
    }

    /// What each name has moved since the world began.
    pub fn flows(&self) -> impl Iterator<Item = (&Key, GoldFlow)> {
        self.flows.iter().map(|(name, &flow)| (name, flow))
    }

    /// What each name moved on one of the days that are kept.
    pub fn flows_on(&self, day: u64) -> impl Iterator<Item = (&Key, GoldFlow)> {
        let that_day = self.daily_flows.range((day, Key::default())..(day + 1, Key::default()));
        that_day.map(|((_, name), &flow)| (name, flow))
    }

    /// Each player's account, a source, and what that source paid its characters on one of the days that are kept.
    pub fn gains_on(&self, day: u64) -> impl Iterator<Item = (&Key, &Key, Gold)> {
        let start_of = |day| (day, Key::default(), Key::default());
        let that_day = self.daily_gains.range(start_of(day)..start_of(day + 1));
        that_day.map(|((_, account, source), &sum)| (account, source, sum))
    }

    /// As `gains_on`, for one account.
    pub fn gains_of<'a>(&'a self, account: &'a Key, day: u64) -> impl Iterator<Item = (&'a Key, Gold)> {
        let onwards = self.daily_gains.range((day, account.clone(), Key::default())..);
        onwards.take_while(move |(key, _)| key.0 == day && key.1 == *account).map(|(key, &sum)| (&key.2, sum))
    }

    /// Writes both sides of a payment that the world has checked.
    pub(crate) fn post(&mut self, from: &GoldAccount, to: &GoldAccount, sum: Gold, day: u64) {
        match from {
            GoldAccount::Source(reason) => self.add_flow(*reason, day, sum, Gold(0)),
            _ => self.set_balance(from, self.balance(from).spend(sum).unwrap_or_default()),
        }
        match to {
            GoldAccount::Sink(reason) => self.add_flow(*reason, day, Gold(0), sum),
            _ => self.set_balance(to, self.balance(to) + sum),
        }
    }

    pub(crate) fn add_gain(&mut self, account: Key, source: LedgerReason, sum: Gold, day: u64) {
        *self.daily_gains.get_or_default((day, account, Key::new_static(source.name()))) += sum;
    }

    fn set_balance(&mut self, account: &GoldAccount, balance: Gold) {
        if balance == Gold(0) {
            self.balances.remove(account);
        } else {
            self.balances.insert(account.clone(), balance);
        }
    }

    fn add_flow(&mut self, reason: LedgerReason, day: u64, created: Gold, destroyed: Gold) {
        let name = Key::new_static(reason.name());
        for flow in [self.flows.get_or_default(name.clone()), self.daily_flows.get_or_default((day, name))] {
            flow.created += u128::from(created.0);
            flow.destroyed += u128::from(destroyed.0);
        }
        let first_day_kept = (day + 1).saturating_sub(Self::DAYS_KEPT);
        forget_some(&mut self.daily_flows, |key| key.0 < first_day_kept);
        forget_some(&mut self.daily_gains, |key| key.0 < first_day_kept);
    }

    pub fn named(&mut self) -> NamedTables<'_> {
        vec![
            ("gold_balances", &mut self.balances),
            ("gold_flows", &mut self.flows),
            ("gold_daily_flows", &mut self.daily_flows),
            ("gold_daily_gains", &mut self.daily_gains),
        ]
    }
}

/// A payment drops more old entries than it adds, so the tables stay bounded and no one payment clears a whole day.
fn forget_some<K: Ord + Clone, V>(table: &mut TrackedMap<K, V>, is_old: impl Fn(&K) -> bool) {
    const AT_ONCE: usize = 8;
    let old: Vec<K> = table.keys().take(AT_ONCE).take_while(|key| is_old(key)).cloned().collect();
    for key in old {
        table.remove(&key);
    }
}
