//! The economy as an operator reads it.

use crossterm::event::KeyCode;
use liegeward_core::{
    model::{Ledger, calendar},
    rules::combat,
};

use super::program::{Site, assert_has};
use crate::{console::driver::Driver, town::Town};

#[test]
fn staff_read_each_days_sources_and_sinks_and_the_accounts_that_gained_most() {
    let mut town = Town::new();
    let (gil, odo) = (town.player("Gil"), town.commoner("Odo"));
    town.wait("3h");
    town.as_owner(odo, "#add gold 7000");
    town.as_owner(gil, "#add gold 300");
    town.wait("3h");
    town.as_owner(gil, "#add gold 20; #remove it");

    let yesterday = town.expect(gil, "#economy 1", "staff * 7300 * 0");
    assert_has(&yesterday, "odo * 7000 * staff");
    assert!(yesterday.find("odo") < yesterday.find("gil"), "{yesterday}");
    let overview = town.expect(gil, "#economy", "staff * 7320");
    assert_has(&overview, "1 * 7300 * 0 * +7300 * staff");
    town.expect(gil, "#economy 3", "from 0, for today, to 2");
}

#[test]
fn what_is_kept_by_day_stays_bounded() {
    let mut town = Town::with(&["world.empty_field=true"]);
    let gil = town.newcomer("Gil");
    for _ in 0..Ledger::DAYS_KEPT + 10 {
        town.types(gil, "#add gold 5");
        town.stage.wait(calendar::DAY);
    }
    let world = town.world();
    let days = || 0..=calendar::day_number(world.now());
    assert_eq!(days().flat_map(|day| world.tables.ledger.gains_on(day)).count() as u64, Ledger::DAYS_KEPT);
    assert_eq!(days().flat_map(|day| world.tables.ledger.flows_on(day)).count() as u64, Ledger::DAYS_KEPT);
}

#[test]
fn the_metrics_have_the_sources_the_sinks_and_the_gainers() {
    let site = Site::new();
    let server = site.serve(&[]);
    let _odo = server.player("create", "Odo");
    site.succeeds(&["console"], "#add gold 4321\n");
    let metrics = server.get("/metrics");
    assert_has(&metrics, "liegeward_gold_created_total{source=\"staff\"} 4321");
    assert_has(&metrics, "liegeward_gold_created_today{source=\"staff\"} 4321");
    assert_has(&metrics, "liegeward_gold_gained_today{account=\"odo\"}");
}

#[test]
fn the_consoles_gm_view_has_a_tab_for_it() {
    let town = Town::new();
    let mut console = Driver::join(town.hub(), "Mara");
    console.type_line("#add gold 4321");
    console.press(KeyCode::F(2));
    console.click("Economy");
    console.expect_shown("Gold in the world");
    console.expect_shown("4321");
}

#[test]
fn a_creatures_gold_counts_for_the_account_that_killed_it() {
    let mut town = Town::new();
    let odo = town.player("Odo");
    let troll = town.add_mobile(odo, "troll");
    town.world_mut(|world| combat::kill(world, troll, Some(odo))).unwrap();

    let world = town.world();
    let corpse = world.items_near(world.position_of(odo).unwrap(), 3).pop().unwrap();
    let loot = world.contents_within(corpse).into_iter().map(|item| world.item(item).unwrap());
    let gold: u32 = loot.filter(|item| item.template == "gold").map(|coins| coins.amount).sum();
    let gain = world.tables.ledger.gains_on(0).find(|(_, source, _)| *source == "loot");
    assert_eq!(gain.map(|(account, _, sum)| (account.as_str(), sum.0)), Some(("odo", gold.into())));
}
