//! Each servant's account of its last days: sales, tips, salary, and what ran out.

use super::{Visit, record, record_mut};
use crate::{
    model::{
        Gold, MobileId, Time,
        calendar::{DAY, DAYS, Date},
        servants::LedgerDay,
    },
    protocol::{Message, Outcome, Report},
    world::World,
};

const HELD: Message = Message::new("Waiting to be collected: {} gold.");
const DAYS_KEPT: usize = 28;
const MOST_RUN_OUT: usize = 10;

fn today(world: &mut World, servant: MobileId) -> Outcome<&mut LedgerDay> {
    let day = day_number(world.now());
    let ledger = &mut record_mut(world, servant)?.ledger;
    if ledger.last().is_none_or(|last| last.day != day) {
        ledger.drain(..ledger.len().saturating_sub(DAYS_KEPT - 1));
        ledger.push(LedgerDay { day, ..LedgerDay::default() });
    }
    ledger.last_mut().ok_or(crate::world::GONE)
}

fn day_number(time: Time) -> u64 {
    let Date { year, starfall, week, day, .. } = Date::at(time);
    ((year * 12 + starfall) * 4 + week) * 7 + day
}

fn day_name(day: u64) -> String {
    let date = Date::at(Time(day * DAY.as_millis() as u64));
    format!("{}, week {}", DAYS[date.day as usize], date.week + 1)
}

fn add(sum: &mut Gold, more: Gold) {
    sum.0 = sum.0.saturating_add(more.0);
}

pub fn sale(world: &mut World, servant: MobileId, price: Gold, tip: Gold) -> Outcome {
    let today = today(world, servant)?;
    today.sales += 1;
    add(&mut today.takings, price);
    add(&mut today.tips, tip);
    Ok(())
}

pub(super) fn salary(world: &mut World, servant: MobileId, paid: Gold) -> Outcome {
    today(world, servant).map(|today| add(&mut today.salary, paid))
}

pub fn ran_out(world: &mut World, servant: MobileId, what: &str) -> Outcome {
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
        add(&mut total.takings, day.takings);
        add(&mut total.tips, day.tips);
        add(&mut total.salary, day.salary);
    }
    let row = |name, day: &LedgerDay| {
        let [takings, tips, salary] = [day.takings, day.tips, day.salary].map(|sum| sum.to_string());
        [name, day.sales.to_string(), takings, tips, salary, day.ran_out.join(", ")]
    };
    let rows = record.ledger.iter().map(|day| row(day_name(day.day), day)).chain([row("In all".to_owned(), &total)]);
    let report = Report::new(format!("The ledger of {}", world.the(visit.servant)))
        .table(["Day", "Sales", "Takings", "Tips", "Salary", "Ran out"], rows)
        .paragraph(HELD.with(record.earnings));
    world.show_report(visit.player, report);
    Ok(())
}
