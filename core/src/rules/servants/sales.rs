//! A servant's record of its last days, which players know as its ledger: sales, tips, salary, and what ran out.

use super::{
    earnings,
    records::{record, record_mut},
    state::{DealRecord, SalesDay},
    visit::ServantVisit,
};
use crate::{
    model::{
        Gold, MobileId, Time,
        calendar::{DAY, DAYS, Date, day_number},
    },
    protocol::{Failure, Outcome, Report},
    world::World,
};

crate::messages! {
    HELD("servants-earnings-held") = "Waiting to be collected: { $earnings } gold.";
    SALES_DAY("servants-sales-day") = "{ $day }, week { $week }";
    SALES_TOTAL("servants-sales-total") = "In all";
    SALES_TITLE("servants-sales-title") = "The ledger of { $servant }";
    DAY_COLUMN("servants-sales-day-column") = "Day";
    SALES_COLUMN("servants-sales-count-column") = "Sales";
    TAKINGS_COLUMN("servants-sales-takings-column") = "Takings";
    TIPS_COLUMN("servants-sales-tips-column") = "Tips";
    SALARY_COLUMN("servants-sales-salary-column") = "Salary";
    RAN_OUT_COLUMN("servants-sales-ran-out-column") = "Ran out";
    TOO_DEAR("servants-sales-too-dear") = "{ $count } of the townsfolk found a price too high, and bought nothing.";
    DEALS("servants-deals-heading") = "The latest deals";
    SOLD_TO("servants-deal-sold") = "Sold { $goods } to { $customer }";
    SOLD_TO_TOWNSFOLK("servants-deal-sold-to-townsfolk") = "Sold { $goods } to townsfolk";
    BOUGHT_FROM("servants-deal-bought") = "Bought { $goods } from { $customer }";
    DEAL_COLUMN("servants-deal-column") = "Deal";
    GOLD_COLUMN("servants-deal-gold-column") = "Gold";
}

const DAYS_KEPT: usize = 28;
const MOST_RUN_OUT: usize = 10;
const DEALS_KEPT: usize = 20;

pub(super) enum Deal {
    SoldTo(MobileId),
    SoldToTownsfolk,
    BoughtFrom(MobileId),
}

fn today(world: &mut World, servant: MobileId) -> Outcome<&mut SalesDay> {
    let day = day_number(world.now());
    let days = &mut record_mut(world, servant)?.sales;
    if days.last().is_none_or(|last| last.day != day) {
        days.drain(..days.len().saturating_sub(DAYS_KEPT - 1));
        days.push(SalesDay { day, ..SalesDay::default() });
    }
    days.last_mut().ok_or_else(|| Failure::fault("a sales record has no entry for today"))
}

fn day_name(day: u64) -> String {
    let date = Date::at(Time(day * DAY.as_millis() as u64));
    SALES_DAY.with("day", &DAYS[date.day as usize]).with("week", date.week + 1).into()
}

/// Notes what a customer has paid. It moves no gold.
pub(super) fn record_sale(world: &mut World, servant: MobileId, price: Gold, tip: Gold) -> Outcome {
    let today = today(world, servant)?;
    today.sales += 1;
    today.takings += price;
    today.tips += tip;
    Ok(())
}

/// Townsfolk's deals give way first, since a player's matter more to the employer.
pub(super) fn record_deal(world: &mut World, servant: MobileId, deal: Deal, goods: &str, price: Gold) -> Outcome {
    let customer = match deal {
        Deal::SoldTo(player) | Deal::BoughtFrom(player) => Some(world.mobile(player)?.name.clone()),
        Deal::SoldToTownsfolk => None,
    };
    let (day, is_purchase) = (day_number(world.now()), matches!(deal, Deal::BoughtFrom(_)));
    let deals = &mut record_mut(world, servant)?.deals;
    if deals.len() >= DEALS_KEPT {
        deals.remove(deals.iter().position(|old| old.customer.is_none()).unwrap_or(0));
    }
    deals.push(DealRecord { day, goods: goods.to_owned(), price, customer, is_purchase });
    Ok(())
}

pub(super) fn record_too_dear(world: &mut World, servant: MobileId) -> Outcome {
    today(world, servant)?.too_dear += 1;
    Ok(())
}

fn deal_row(deal: &DealRecord) -> [String; 3] {
    let what = match &deal.customer {
        None => SOLD_TO_TOWNSFOLK,
        Some(customer) if deal.is_purchase => BOUGHT_FROM.with("customer", customer),
        Some(customer) => SOLD_TO.with("customer", customer),
    };
    [day_name(deal.day), what.with("goods", &deal.goods).into(), deal.price.to_string()]
}

pub(super) fn record_salary(world: &mut World, servant: MobileId, paid: Gold) -> Outcome {
    today(world, servant)?.salary += paid;
    Ok(())
}

pub(super) fn record_ran_out(world: &mut World, servant: MobileId, what: &str) -> Outcome {
    let list = &mut today(world, servant)?.ran_out;
    if list.len() < MOST_RUN_OUT && !list.iter().any(|listed| listed == what) {
        list.push(what.to_owned());
    }
    Ok(())
}

pub(super) fn show(world: &mut World, visit: ServantVisit) -> Outcome {
    let record = record(world, visit.servant)?;
    let mut total = SalesDay::default();
    for day in &record.sales {
        total.sales += day.sales;
        total.takings += day.takings;
        total.tips += day.tips;
        total.salary += day.salary;
        total.too_dear += day.too_dear;
    }
    let row = |name, day: &SalesDay| {
        let [takings, tips, salary] = [day.takings, day.tips, day.salary].map(|sum| sum.to_string());
        [name, day.sales.to_string(), takings, tips, salary, day.ran_out.join(", ")]
    };
    let rows = record.sales.iter().map(|day| row(day_name(day.day), day)).chain([row(SALES_TOTAL.to_string(), &total)]);
    let mut report = Report::new(SALES_TITLE.with("servant", world.definite_name(visit.servant)))
        .table([DAY_COLUMN, SALES_COLUMN, TAKINGS_COLUMN, TIPS_COLUMN, SALARY_COLUMN, RAN_OUT_COLUMN], rows)
        .paragraph(HELD.with("earnings", earnings::held(world, visit.servant)));
    if total.too_dear > 0 {
        report = report.paragraph(TOO_DEAR.with("count", total.too_dear));
    }
    if !record.deals.is_empty() {
        report = report.heading(DEALS).table([DAY_COLUMN, DEAL_COLUMN, GOLD_COLUMN], record.deals.iter().map(deal_row));
    }
    world.show_report(visit.player, report);
    Ok(())
}
