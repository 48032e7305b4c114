//! A servant's earnings, and its account of its last days: sales, tips, salary, and what ran out.

use super::state::LedgerDay;
use super::{
    records::{record, record_mut},
    visit::Visit,
};
use crate::{
    model::{GoldAccount, Reason, 
        Gold, MobileId, Time,
        calendar::{DAY, DAYS, Date, day_number},
    },
    protocol::{Failure, Outcome, Report},
    world::World,
};

crate::messages! {
    COLLECTED("servants-collected") = "{ $servant } pays { $earnings } gold into your bank.";
    HELD("servants-held") = "Waiting to be collected: { $earnings } gold.";
}

const DAYS_KEPT: usize = 28;
const MOST_RUN_OUT: usize = 10;

fn today(world: &mut World, servant: MobileId) -> Outcome<&mut LedgerDay> {
    let day = day_number(world.now());
    let ledger = &mut record_mut(world, servant)?.ledger;
    if ledger.last().is_none_or(|last| last.day != day) {
        ledger.drain(..ledger.len().saturating_sub(DAYS_KEPT - 1));
        ledger.push(LedgerDay { day, ..LedgerDay::default() });
    }
    ledger.last_mut().ok_or(Failure::Gone)
}

fn day_name(day: u64) -> String {
    let date = Date::at(Time(day * DAY.as_millis() as u64));
    format!("{}, week {}", DAYS[date.day as usize], date.week + 1)
}

pub fn earnings(world: &World, servant: MobileId) -> Gold {
    world.balance(&GoldAccount::Earnings(servant))
}

/// Where a customer's gold goes. A servant with an employer holds it until it is collected.
pub fn till(world: &World, servant: MobileId) -> Outcome<GoldAccount> {
    Ok(match record(world, servant)?.employer {
        Some(_) => GoldAccount::Earnings(servant),
        None => GoldAccount::Sink(Reason::SERVANTS),
    })
}

/// Enters what a customer has paid into the `till`.
pub fn sale(world: &mut World, servant: MobileId, price: Gold, tip: Gold) -> Outcome {
    let today = today(world, servant)?;
    today.sales += 1;
    today.takings += price;
    today.tips += tip;
    Ok(())
}

pub(super) fn salary(world: &mut World, servant: MobileId, paid: Gold) -> Outcome {
    today(world, servant).map(|today| today.salary += paid)
}

pub(super) fn ran_out(world: &mut World, servant: MobileId, what: &str) -> Outcome {
    let list = &mut today(world, servant)?.ran_out;
    if list.len() < MOST_RUN_OUT && !list.iter().any(|listed| listed == what) {
        list.push(what.to_owned());
    }
    Ok(())
}

pub(super) fn show(world: &mut World, visit: Visit) -> Outcome {
    let record = record(world, visit.servant)?;
    let mut total = LedgerDay::default();
    for day in &record.ledger {
        total.sales += day.sales;
        total.takings += day.takings;
        total.tips += day.tips;
        total.salary += day.salary;
    }
    let row = |name, day: &LedgerDay| {
        let [takings, tips, salary] = [day.takings, day.tips, day.salary].map(|sum| sum.to_string());
        [name, day.sales.to_string(), takings, tips, salary, day.ran_out.join(", ")]
    };
    let rows = record.ledger.iter().map(|day| row(day_name(day.day), day)).chain([row("In all".to_owned(), &total)]);
    let report = Report::new(format!("The ledger of {}", world.definite_name(visit.servant)))
        .table(["Day", "Sales", "Takings", "Tips", "Salary", "Ran out"], rows)
        .paragraph(HELD.with("earnings", earnings(world, visit.servant)));
    world.show_report(visit.player, report);
    Ok(())
}

/// Moves the earnings to the employer's bank.
pub(super) fn pay_out(world: &mut World, servant: MobileId) -> Outcome {
    let record = record(world, servant)?;
    let (earnings @ Gold(1..), Some(employer)) = (earnings(world, servant), record.employer) else { return Ok(()) };
    world.move_gold(GoldAccount::Earnings(servant), GoldAccount::Bank(employer), earnings)?;
    world.tell_or_keep(employer, COLLECTED.with("servant", world.definite_name(servant)).with("earnings", earnings));
    Ok(())
}
