//! A servant's earnings, and its account of its last days: sales, tips, salary, and what ran out.

use super::state::LedgerDay;
use super::{
    records::{WHY, record, record_mut},
    visit::Visit,
};
use crate::{
    model::{
        Gold, MobileId, Time,
        calendar::{DAY, DAYS, Date},
    },
    protocol::{Failure, Outcome, Report},
    rules::goods::money,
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

fn day_number(time: Time) -> u64 {
    let Date { year, starfall, week, day, .. } = Date::at(time);
    ((year * 12 + starfall) * 4 + week) * 7 + day
}

fn day_name(day: u64) -> String {
    let date = Date::at(Time(day * DAY.as_millis() as u64));
    format!("{}, week {}", DAYS[date.day as usize], date.week + 1)
}

/// Enters what a customer has paid. A servant with an employer holds the coins until they are collected.
pub fn sale(world: &mut World, servant: MobileId, price: Gold, tip: Gold) -> Outcome {
    let record = record_mut(world, servant)?;
    if record.employer.is_some() {
        record.earnings += price + tip;
    }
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
        .paragraph(HELD.with("earnings", record.earnings));
    world.show_report(visit.player, report);
    Ok(())
}

/// Moves the earnings to the employer's bank.
pub(super) fn pay_out(world: &mut World, servant: MobileId) -> Outcome {
    let record = record(world, servant)?;
    let (earnings @ Gold(1..), Some(employer)) = (record.earnings, record.employer) else { return Ok(()) };
    money::credit(world, employer, earnings, WHY)?;
    record_mut(world, servant)?.earnings = Gold(0);
    world.tell_or_keep(employer, COLLECTED.with("servant", world.definite_name(servant)).with("earnings", earnings));
    Ok(())
}
