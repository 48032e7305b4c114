//! A guild's gold. It comes from and goes to bank balances, and is an account of the ledger.

use super::{
    records::{guild, guild_mut, own_guild},
    state::{Rank, TreasuryPayment},
};
use crate::{
    model::{Gold, GoldAccount, GuildId, MobileId, words},
    protocol::{Outcome, Report},
    rules::verb::VerbInput,
    world::World,
};

crate::messages! {
    NO_SUM("guild-treasury-no-sum") = "Name a sum of 1 gold or more.";
    SHORT("guild-treasury-short") = "The treasury holds only { $balance } gold.";
    DEPOSITED("guild-treasury-deposited") = "You pay { $sum } gold from your bank. The treasury holds { $balance }.";
    WITHDRAWN("guild-treasury-withdrawn") = "You draw { $sum } gold into your bank. The treasury holds { $balance }.";
    TITLE("guild-treasury-title") = "The treasury holds { $balance } gold";
    HOW_TO("guild-treasury-how-to") = "Type `guild deposit N` to pay into it from your bank.";
    AGO_COLUMN("guild-treasury-ago-column") = "Ago";
    BY_COLUMN("guild-treasury-by-column") = "By";
    GOLD_COLUMN("guild-treasury-gold-column") = "Gold";
}

const PAYMENTS_KEPT: usize = 20;

pub(super) fn balance(world: &World, id: GuildId) -> Gold {
    world.balance(&GoldAccount::Guild(id))
}

/// `500`, or `500 gold`.
fn sum_of(words: VerbInput) -> Outcome<Gold> {
    let (sum, unit) = words.first()?;
    words.misused().unless(unit.is_empty() || unit.is("gold"))?;
    let sum = Gold(sum.number()?);
    NO_SUM.when(sum == Gold(0))?;
    Ok(sum)
}

pub(super) fn deposit(world: &mut World, member: MobileId, words: VerbInput) -> Outcome {
    let (id, sum) = (own_guild(world, member, Rank::Recruit)?, sum_of(words)?);
    world.move_gold(GoldAccount::Bank(member), GoldAccount::Guild(id), sum)?;
    world.tell(member, DEPOSITED.with("sum", sum).with("balance", balance(world, id)));
    record(world, id, member, sum, true)
}

pub(super) fn withdraw(world: &mut World, leader: MobileId, words: VerbInput) -> Outcome {
    let (id, sum) = (own_guild(world, leader, Rank::Leader)?, sum_of(words)?);
    SHORT.with("balance", balance(world, id)).when(sum > balance(world, id))?;
    world.move_gold(GoldAccount::Guild(id), GoldAccount::Bank(leader), sum)?;
    world.tell(leader, WITHDRAWN.with("sum", sum).with("balance", balance(world, id)));
    record(world, id, leader, sum, false)
}

/// A deposit never pushes a withdrawal off the list, so that small ones cannot hide it.
fn record(world: &mut World, id: GuildId, by: MobileId, sum: Gold, is_deposit: bool) -> Outcome {
    let payment = TreasuryPayment { at: world.now(), by: world.mobile(by)?.name.clone(), sum, is_deposit };
    let payments = &mut guild_mut(world, id)?.payments;
    let is_alike = |other: &TreasuryPayment| other.is_deposit == is_deposit;
    if payments.iter().filter(|other| is_alike(other)).count() >= PAYMENTS_KEPT
        && let Some(oldest) = payments.iter().position(is_alike)
    {
        payments.remove(oldest);
    }
    payments.push_back(payment);
    Ok(())
}

pub(super) fn show(world: &mut World, member: MobileId, _: VerbInput) -> Outcome {
    let id = own_guild(world, member, Rank::Member)?;
    let mut rows = Vec::new();
    for payment in guild(world, id)?.payments.iter().rev() {
        let (ago, sign) = (words::span(world.now().since(payment.at)), if payment.is_deposit { '+' } else { '-' });
        rows.push([ago, payment.by.to_string(), format!("{sign}{}", payment.sum)]);
    }
    let mut report = Report::new(TITLE.with("balance", balance(world, id)));
    if !rows.is_empty() {
        report = report.table([AGO_COLUMN, BY_COLUMN, GOLD_COLUMN], rows);
    }
    world.show_report(member, report.paragraph(HOW_TO));
    Ok(())
}
