//! `#economy`: where gold came from and went on each game day, and which accounts gained most.

use std::{cmp::Reverse, collections::BTreeMap, ops::RangeInclusive};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::{
    model::{Key, Ledger, MobileId, calendar},
    protocol::{Block, Outcome, Report},
    rules::verb::{HelpTopic, Verb, VerbInput},
    world::World,
};

crate::messages! {
    TITLE("economy-title") = "Economy";
    DAY_TITLE("economy-day-title") = "The economy of one day";
    IN_WORLD("economy-in-world") = "Gold in the world";
    RECENT("economy-recent") = "The last { $count } game days, which are 24 real hours";
    ONE_DAY("economy-one-day") = "{ $ago ->
        [0] Today
        [1] 1 game day ago
       *[other] { $ago } game days ago
    }";
    QUIET("economy-quiet") = "No gold was made or destroyed.";
    SOURCE_OR_SINK("economy-source-or-sink") = "Source or sink";
    MADE("economy-made") = "Made";
    DESTROYED("economy-destroyed") = "Destroyed";
    NET("economy-net") = "Net";
    GAINERS("economy-gainers") = "The accounts that gained most";
    ACCOUNT("economy-account") = "Account";
    GAINED("economy-gained") = "Gained";
    MOSTLY_FROM("economy-mostly-from") = "Mostly from";
    BY_DAY("economy-by-day") = "By game day";
    CHART("economy-chart") = "Gold in the world at the end of each game day";
    DAYS_AGO("economy-days-ago") = "Days ago";
    MAIN_SOURCE("economy-main-source") = "Main source";
    MAIN_SINK("economy-main-sink") = "Main sink";
    NOT_KEPT("economy-not-kept") = "Give a number from 0, for today, to { $most }.";
}

pub(super) static VERBS: &[Verb] = &[HelpTopic::STAFF.verb(
    &["#economy"],
    "#economy [N]",
    "Shows the sources and sinks of gold by game day, and the accounts that gained most. With N, the day N days ago.",
    economy,
)];

/// The game days of one real day.
const RECENT_DAYS: u64 = 8;
const GAINERS_SHOWN: usize = 10;

pub struct GoldEarner<'a> {
    pub account: &'a Key,
    /// What sources paid its characters. Gold from other players is not counted.
    pub total: u128,
    pub main_source: &'a Key,
}

pub fn gold_in_world(ledger: &Ledger) -> u128 {
    let (created, destroyed) = ledger.flows().fold((0, 0), |sum, (_, it)| (sum.0 + it.created, sum.1 + it.destroyed));
    u128::saturating_sub(created, destroyed)
}

/// The greatest first.
pub fn top_gainers(ledger: &Ledger, days: RangeInclusive<u64>) -> Vec<GoldEarner<'_>> {
    let mut totals: FxHashMap<&Key, u128> = FxHashMap::default();
    for day in days.clone() {
        for (account, _, sum) in ledger.gains_on(day) {
            *totals.entry(account).or_default() += u128::from(sum.0);
        }
    }
    let mut gainers = Vec::new();
    for (account, total) in totals.into_iter().k_smallest_by_key(GAINERS_SHOWN, |&(name, sum)| (Reverse(sum), name)) {
        let mut by_source: BTreeMap<&Key, u128> = BTreeMap::new();
        for (source, sum) in days.clone().flat_map(|day| ledger.gains_of(account, day)) {
            *by_source.entry(source).or_default() += u128::from(sum.0);
        }
        if let Some((&main_source, _)) = by_source.iter().max_by_key(|&(_, sum)| sum) {
            gainers.push(GoldEarner { account, total, main_source });
        }
    }
    gainers
}

fn economy(world: &mut World, staff: MobileId, words: VerbInput) -> Outcome {
    let report = if words.is_empty() { overview(world) } else { one_day(world, words.number()?)? };
    world.show_report(staff, report);
    Ok(())
}

pub(super) fn overview(world: &World) -> Report {
    let (ledger, today) = (&world.tables.ledger, calendar::day_number(world.now()));
    let report = Report::new(TITLE).facts([(IN_WORLD, gold_in_world(ledger).to_string())]);
    let report = report.heading(RECENT.with("count", RECENT_DAYS));
    let report = add_period(report, ledger, today.saturating_sub(RECENT_DAYS - 1)..=today);
    add_days(report.heading(BY_DAY), ledger, today)
}

fn one_day(world: &World, ago: u64) -> Outcome<Report> {
    let today = calendar::day_number(world.now());
    NOT_KEPT.with("most", oldest_kept(today)).when(ago > oldest_kept(today))?;
    let report = Report::new(DAY_TITLE).heading(ONE_DAY.with("ago", ago));
    Ok(add_period(report, &world.tables.ledger, today - ago..=today - ago))
}

/// In days before today.
fn oldest_kept(today: u64) -> u64 {
    today.min(Ledger::DAYS_KEPT - 1)
}

/// Each source and sink over those days, and the accounts that gained most.
fn add_period(report: Report, ledger: &Ledger, days: RangeInclusive<u64>) -> Report {
    let mut flows: BTreeMap<&Key, (u128, u128)> = BTreeMap::new();
    for (name, flow) in days.clone().flat_map(|day| ledger.flows_on(day)) {
        let (created, destroyed) = flows.entry(name).or_default();
        *created += flow.created;
        *destroyed += flow.destroyed;
    }
    if flows.is_empty() {
        return report.paragraph(QUIET);
    }
    let greatest_first = flows.into_iter().sorted_by_key(|&(_, (created, destroyed))| Reverse(created + destroyed));
    let rows = greatest_first
        .map(|(name, (created, destroyed))| [name.to_string(), created.to_string(), destroyed.to_string()]);
    let report = report.table([SOURCE_OR_SINK, MADE, DESTROYED], rows);

    let gainers = top_gainers(ledger, days);
    if gainers.is_empty() {
        return report;
    }
    let rows = gainers.iter().map(|it| [it.account.to_string(), it.total.to_string(), it.main_source.to_string()]);
    report.heading(GAINERS).table([ACCOUNT, GAINED, MOSTLY_FROM], rows)
}

/// A row for each day on which gold was made or destroyed, the newest first.
fn add_days(report: Report, ledger: &Ledger, today: u64) -> Report {
    let (mut rows, mut points) = (Vec::new(), Vec::new());
    let mut gold_at_end = gold_in_world(ledger) as i128;
    for ago in 0..=oldest_kept(today) {
        let flows = || ledger.flows_on(today - ago);
        let (created, main_source) = total_and_greatest(flows().map(|(name, flow)| (name, flow.created)));
        let (destroyed, main_sink) = total_and_greatest(flows().map(|(name, flow)| (name, flow.destroyed)));
        let net = created as i128 - destroyed as i128;
        points.push(((-(ago as i64)).to_string(), gold_at_end as f64));
        gold_at_end -= net;
        if created + destroyed > 0 {
            let (created, destroyed) = (created.to_string(), destroyed.to_string());
            rows.push([ago.to_string(), created, destroyed, format!("{net:+}"), main_source, main_sink]);
        }
    }
    points.reverse();
    let report = report.table([DAYS_AGO, MADE, DESTROYED, NET, MAIN_SOURCE, MAIN_SINK], rows);
    if points.len() < 2 {
        return report;
    }
    report.block(Block::Chart { label: CHART.to_string(), points })
}

fn total_and_greatest<'a>(sums: impl Iterator<Item = (&'a Key, u128)>) -> (u128, String) {
    let (mut total, mut greatest) = (0, (0, ""));
    for (name, sum) in sums {
        total += sum;
        if sum > greatest.0 {
            greatest = (sum, name.as_str());
        }
    }
    (total, greatest.1.to_owned())
}
