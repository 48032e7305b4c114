//! The audit of gold. It counts the coins and reads the balances itself, and shares no code with what moves them.

use crate::{
    content::items::GOLD,
    model::{GoldAccount, Mobile, MobileId},
    protocol::Report,
    world::World,
};

crate::messages! {
    HELD_IN("audit-held-in") = "Held in";
    GOLD_COLUMN("audit-gold") = "Gold";
    COINS("audit-coins") = "Coins";
    BANKS("audit-banks") = "Bank balances";
    EARNINGS("audit-earnings") = "Servants' earnings";
    PURSES("audit-purses") = "Hirelings' purses";
    TREASURIES("audit-treasuries") = "Treasuries";
    ESCROW("audit-escrow") = "Escrow";
    TOTAL("audit-total") = "In all";
    SOURCE_OR_SINK("audit-gold-source-or-sink") = "Source or sink";
    CREATED("audit-gold-created") = "Gold created";
    DESTROYED("audit-gold-destroyed") = "Gold destroyed";
}

/// Where the world's gold is.
#[derive(Default)]
struct Holdings {
    /// Counted from the items, and not taken from the ledger.
    coins: u128,
    banks: u128,
    earnings: u128,
    purses: u128,
    treasuries: u128,
    escrow: u128,
}

impl Holdings {
    fn count(world: &World) -> Holdings {
        let stacks = world.all_items().iter().filter(|item| item.template == GOLD);
        let mut held = Holdings { coins: stacks.map(|stack| u128::from(stack.amount)).sum(), ..Holdings::default() };
        for (account, balance) in world.tables.ledger.balances() {
            let total = match account {
                GoldAccount::Bank(_) => &mut held.banks,
                GoldAccount::Earnings(_) => &mut held.earnings,
                GoldAccount::Purse(_) => &mut held.purses,
                GoldAccount::Treasury(_) | GoldAccount::Guild(_) => &mut held.treasuries,
                GoldAccount::Escrow(_) => &mut held.escrow,
                GoldAccount::Coins | GoldAccount::Source(_) | GoldAccount::Sink(_) => continue,
            };
            *total += u128::from(balance.0);
        }
        held
    }

    fn total(&self) -> u128 {
        self.coins + self.banks + self.earnings + self.purses + self.treasuries + self.escrow
    }
}

pub(super) fn faults(world: &World) -> Vec<String> {
    let (ledger, held) = (&world.tables.ledger, Holdings::count(world));
    let mut faults = Vec::new();
    let created: u128 = ledger.flows().map(|(_, flow)| flow.created).sum();
    let destroyed: u128 = ledger.flows().map(|(_, flow)| flow.destroyed).sum();
    if held.total() + destroyed != created {
        let total = held.total();
        faults.push(format!("the world holds {total} gold, but sources created {created} and sinks took {destroyed}"));
    }
    let listed = ledger.balance(&GoldAccount::Coins);
    if held.coins != u128::from(listed.0) {
        faults.push(format!("the world has {} gold coins, but the ledger lists {listed}", held.coins));
    }
    for (account, balance) in ledger.balances() {
        if !has_holder(world, account) {
            faults.push(format!("the account {account:?} has {balance} gold, but its holder is gone"));
        }
    }
    faults
}

/// A treasury outlasts its kingdom's template, which may be put back.
fn has_holder(world: &World, account: &GoldAccount) -> bool {
    let is = |id: MobileId, test: fn(&Mobile) -> bool| world.mobile(id).is_ok_and(test);
    match *account {
        GoldAccount::Bank(id) | GoldAccount::Escrow(id) => is(id, Mobile::is_player),
        GoldAccount::Earnings(id) => is(id, |mobile| mobile.servant.is_some()),
        GoldAccount::Purse(id) => is(id, |mobile| mobile.service.as_ref().is_some_and(|it| it.hired().is_some())),
        GoldAccount::Guild(guild) => world.tables.guilds.get(guild).is_some(),
        GoldAccount::Coins | GoldAccount::Treasury(_) => true,
        GoldAccount::Source(_) | GoldAccount::Sink(_) => false,
    }
}

/// Adds where the gold is, and what each source and sink has moved since the world began.
pub(super) fn add_to_report(world: &World, report: Report) -> Report {
    let held = Holdings::count(world);
    let places = [
        (COINS, held.coins),
        (BANKS, held.banks),
        (EARNINGS, held.earnings),
        (PURSES, held.purses),
        (TREASURIES, held.treasuries),
        (ESCROW, held.escrow),
        (TOTAL, held.total()),
    ];
    let flows = world.tables.ledger.flows();
    let flows = flows.map(|(name, flow)| [name.to_string(), flow.created.to_string(), flow.destroyed.to_string()]);
    report
        .table([HELD_IN, GOLD_COLUMN], places.map(|(place, sum)| [place.to_string(), sum.to_string()]))
        .table([SOURCE_OR_SINK, CREATED, DESTROYED], flows)
}
