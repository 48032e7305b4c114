//! One market for all realms.

use std::time::Duration;

use liegeward_core::{
    model::{Gold, GoldAccount, Grams, ItemId, Layer, LedgerReason, Liquid, MobileId, Quality},
    rules::{
        cluster::membership,
        goods::liquids,
        market::{self, state::Parcel},
    },
    world::RootPlace,
};

use super::harness::Cluster;
use crate::town::{Plan, Town};

pub const FIELD: [&str; 3] = ["world.empty_field=true", "bench.pets=0", "ultima.market.lock_hours=0"];
const SELL: &[&str] = &["talk to Odo", "sell", "all"];
const LOGS: &[&str] = &["talk to Odo", "buy", "logs", "log"];
const BUY_LOGS: &[&str] = &["talk to Odo", "buy", "logs", "log", "", "", "1"];
const BUY_OIL: &[&str] = &["talk to Odo", "buy", "oil", "oil", "", "", "1"];

/// A customer with 10,000 gold in the bank, beside the merchant Odo and his container.
#[derive(Clone, Copy)]
pub struct Post {
    customer: MobileId,
    counter: ItemId,
}

/// Odo's employer has the customer's name with `son` after it.
pub fn trading_post(town: &mut Town, customer: &str, container: &str) -> Post {
    let [employer, customer] = [format!("{customer}son"), customer.to_owned()].map(|name| town.player(&name));
    for player in [employer, customer] {
        town.types_all(player, &["#set me bank 10000", "#set me strength 400"]);
    }
    town.add(employer, "servant_contract");
    town.plays(employer, &["use contract", "Odo", "male"], "enters your service");
    let counter = town.add_item(employer, container);
    town.types(employer, &format!("drop {counter}"));
    let paper = town.add_item(employer, "task_instruction");
    let lines = ["#set it quality 99", &format!("give {paper} to Odo"), "merchant", "instruct"];
    town.plays(employer, &lines, "commits the instruction to memory");
    Post { customer, counter }
}

fn posts(plan: Plan, container: &str) -> (Cluster, Post, Post) {
    let mut cluster = Cluster::planned(&[("north", plan.clone()), ("south", plan)]);
    let north = trading_post(&mut cluster["north"], "Mara", container);
    let south = trading_post(&mut cluster["south"], "Pia", container);
    cluster.settle();
    (cluster, north, south)
}

fn unlocked(container: &str) -> (Cluster, Post, Post) {
    posts(Town::plan().settings(&FIELD), container)
}

fn leaves_logs(town: &mut Town, post: Post, amount: u32) -> ItemId {
    let logs = town.add_item(post.customer, &format!("log {amount}"));
    town.types(post.customer, "#set it quality 50");
    town.expect(post.customer, &format!("put {logs} in crate"), "You put");
    logs
}

pub fn stock(town: &Town, ware: &str, amount: u32) {
    let each = Grams(if ware == "oil" { 1 } else { 1000 });
    let parcel = Parcel { ware: ware.into(), material: None, quality: Quality::clamped(50), amount, each };
    town.world_mut(|world| market::put(world, parcel));
}

fn pours_oil(town: &mut Town, post: Post, grams: u64) {
    let oil = Liquid { kind: "oil".into(), grams: Grams(grams), quality: Quality::clamped(50) };
    town.world_mut(|world| {
        liquids::fill(world, post.counter, oil).unwrap();
        world.report(liegeward_core::world::GameEvent::Poured { player: post.customer, into: post.counter });
    });
}

fn escrow(town: &Town, post: Post) -> u64 {
    town.world().balance(&GoldAccount::Escrow(post.customer)).0
}

fn logs_in_world(town: &Town) -> u32 {
    town.world().all_items().iter().filter(|item| item.template == "log").map(|item| item.amount).sum()
}

/// What every realm's copy must say.
#[track_caller]
fn expect_stock(cluster: &mut Cluster, ware: &str, quantity: &str) {
    for realm in cluster.realms() {
        let report = format!("{:?}", market::ware_report(&cluster[&realm].world(), ware));
        assert!(report.contains(&format!("\"{quantity}, and flooded")), "{realm}: {report}");
    }
    cluster.audit();
}

#[test]
fn what_is_sold_in_one_realm_is_locked_by_the_databases_clock_and_then_bought_in_another() {
    let (mut cluster, north, south) = posts(Town::plan().settings(&FIELD[..2]), "large_crate");
    leaves_logs(&mut cluster["north"], north, 100);
    cluster["north"].plays(north.customer, SELL, "sends word to the market");
    assert_eq!((cluster["north"].bank(north.customer), escrow(&cluster["north"], north)), (10_000, 374));
    cluster.settle();
    cluster["north"].expect_heard(north.customer, "You sell 100 logs, and 374 gold is paid into your bank");
    expect_stock(&mut cluster, "log", "100");

    cluster.database.now = cluster.database.now.plus(Duration::from_secs(302_399));
    cluster.settle();
    cluster["south"].plays(south.customer, LOGS, "The next lot is released in 1s");
    cluster.wait("1s");
    cluster["south"].types_all(south.customer, LOGS);
    cluster["south"].plays(south.customer, &["95", "", "1"], "sends word to the market");
    assert_eq!((escrow(&cluster["south"], south), logs_in_world(&cluster["south"])), (844, 0));
    cluster.settle();
    cluster["south"].expect_heard(south.customer, "You pay 844 gold from your bank, of which 41 is tax");
    cluster["south"].types(south.customer, "get logs from crate");
    assert_eq!((cluster["south"].bank(south.customer), cluster["south"].count(south.customer, "log")), (9156, 95));
    expect_stock(&mut cluster, "log", "5");
}

#[test]
fn a_lot_sells_once_and_whoever_comes_second_keeps_the_gold() {
    let (mut cluster, north, south) = unlocked("large_crate");
    stock(&cluster["north"], "log", 50);
    cluster.settle();
    cluster["north"].plays(north.customer, BUY_LOGS, "sends word");
    cluster["south"].plays(south.customer, BUY_LOGS, "sends word");
    cluster["south"].plays(south.customer, BUY_LOGS, "has yet to answer your last deal");
    cluster.settle();
    cluster["north"].expect_heard(north.customer, "Your goods are in");
    cluster["south"].expect_heard(south.customer, "Someone else has bought that meanwhile. Your * gold is back");
    assert_eq!((logs_in_world(&cluster["north"]), logs_in_world(&cluster["south"])), (50, 0));
    assert_eq!((cluster["south"].bank(south.customer), escrow(&cluster["south"], south)), (10_000, 0));
    expect_stock(&mut cluster, "log", "0");
}

#[test]
fn of_two_who_sell_into_the_last_room_the_second_gets_the_goods_back() {
    let (mut cluster, north, south) = unlocked("large_crate");
    stock(&cluster["north"], "log", 4940);
    cluster.settle();
    for (realm, post) in [("north", north), ("south", south)] {
        leaves_logs(&mut cluster[realm], post, 50);
        cluster[realm].plays(post.customer, SELL, "sends word");
    }
    cluster.settle();
    cluster["south"].expect_heard(south.customer, "Others have flooded the market meanwhile");
    cluster["south"].types(south.customer, "get logs from crate");
    assert_eq!((cluster["south"].bank(south.customer), cluster["south"].count(south.customer, "log")), (10_000, 50));
    assert_eq!(escrow(&cluster["south"], south), 0);
    expect_stock(&mut cluster, "log", "4990");
}

#[test]
fn with_the_database_down_lots_can_be_browsed_and_deals_are_refused_and_an_open_one_waits() {
    let (mut cluster, north, south) = unlocked("large_crate");
    stock(&cluster["north"], "log", 50);
    cluster.settle();
    leaves_logs(&mut cluster["north"], north, 20);
    cluster["south"].plays(south.customer, BUY_LOGS, "sends word");
    cluster.stop_database();
    cluster["north"].plays(north.customer, &BUY_LOGS[..6], "50 logs, QL 50");
    cluster["north"].expect(north.customer, "1", "The link to the other realms is down");
    cluster["north"].plays(north.customer, SELL, "The link to the other realms is down");
    assert_eq!((cluster["north"].bank(north.customer), logs_in_world(&cluster["north"])), (10_000, 20));

    cluster.restart("south");
    cluster["south"].log_out(south.customer);
    cluster.start_database();
    cluster.settle();
    assert!(cluster["south"].log_in(south.customer).contains("Your goods are in"));
    assert_eq!(logs_in_world(&cluster["south"]), 50);
    expect_stock(&mut cluster, "log", "0");
}

#[test]
fn goods_whose_counter_has_gone_meanwhile_reach_the_bank_box() {
    let (mut cluster, north, _) = unlocked("large_crate");
    stock(&cluster["north"], "log", 50);
    cluster.settle();
    cluster["north"].plays(north.customer, BUY_LOGS, "sends word");
    cluster["north"].world_mut(|world| world.remove_item(north.counter, LedgerReason::STAFF)).unwrap();
    cluster.settle();
    cluster["north"].expect_heard(north.customer, "Your goods are in * bank box");
    assert_eq!(logs_in_world(&cluster["north"]), 50);
    cluster.audit();
}

#[test]
fn a_liquid_whose_barrel_was_taken_meanwhile_goes_back_on_offer() {
    let (mut cluster, north, south) = unlocked("large_barrel");
    stock(&cluster["north"], "oil", 9000);
    cluster.settle();
    cluster["north"].plays(north.customer, BUY_OIL, "sends word");
    pours_oil(&mut cluster["north"], north, 2000);
    cluster.settle();
    cluster["north"].expect_heard(north.customer, "I need an empty barrel");
    assert_eq!(cluster["north"].bank(north.customer), 10_000);
    cluster["north"].plays(north.customer, SELL, "sends word");
    cluster["south"].plays(south.customer, BUY_OIL, "sends word");
    cluster.settle();
    assert_eq!(liquids::content(&cluster["south"].world(), south.counter).unwrap().grams, Grams(9000));
    expect_stock(&mut cluster, "oil", "2 kg");
}

#[test]
fn a_sale_since_the_backup_is_paid_once_however_often_the_realm_is_restored() {
    let (mut cluster, north, _) = unlocked("large_crate");
    let logs = cluster["north"].add_item(north.customer, "log 60");
    cluster["north"].types(north.customer, "#set it quality 50");
    let backup = cluster.back_up("north");
    cluster["north"].expect(north.customer, &format!("put {logs} in crate"), "You put");
    cluster["north"].plays(north.customer, SELL, "sends word");
    cluster.settle();
    let paid = cluster["north"].bank(north.customer);
    // These were not there at the backup, so the restored world never had them.
    leaves_logs(&mut cluster["north"], north, 30);
    cluster["north"].plays(north.customer, SELL, "sends word");
    cluster.settle();
    expect_stock(&mut cluster, "log", "90");

    for _ in 0..2 {
        cluster.restore("north", &backup);
        cluster.settle();
        assert_eq!((cluster["north"].bank(north.customer), logs_in_world(&cluster["north"])), (paid, 0));
        expect_stock(&mut cluster, "log", "60");
    }
    assert!(cluster["north"].log_in(north.customer).contains("is still sold"));
}

#[test]
fn a_seller_sails_only_once_paid_and_a_restore_of_the_realm_left_behind_doubles_nothing() {
    let (mut cluster, north, _) = posts(Town::plan(), "large_crate");
    leaves_logs(&mut cluster["north"], north, 100);
    let backup = cluster.back_up("north");
    cluster["north"].plays(north.customer, SELL, "sends word");
    cluster["north"].plays(north.customer, &["#go jhelom_docks", "sail south"], "Finish your trade");
    cluster.settle();
    cluster["north"].expect(north.customer, "sail south", "You sail for");
    cluster.settle();
    cluster.restore("north", &backup);
    cluster.settle();
    let abroad = cluster["south"].world().character_named("Mara").unwrap();
    assert_eq!((cluster["north"].bank(north.customer), cluster["south"].bank(abroad)), (0, 10_374));
    assert_eq!(logs_in_world(&cluster["north"]), 0);
    expect_stock(&mut cluster, "log", "100");
}

#[test]
fn a_deal_that_was_open_at_the_backup_is_settled_once() {
    let (mut cluster, north, _) = unlocked("large_crate");
    leaves_logs(&mut cluster["north"], north, 100);
    cluster["north"].plays(north.customer, SELL, "sends word");
    let backup = cluster.back_up("north");
    cluster.settle();
    cluster.restore("north", &backup);
    cluster.settle();
    assert_eq!((cluster["north"].bank(north.customer), escrow(&cluster["north"], north)), (10_374, 0));
    expect_stock(&mut cluster, "log", "100");
}

#[test]
fn a_purchase_since_the_backup_is_charged_and_delivered_once() {
    let (mut cluster, north, _) = unlocked("large_crate");
    stock(&cluster["south"], "log", 50);
    cluster.settle();
    let backup = cluster.back_up("north");
    cluster["north"].plays(north.customer, BUY_LOGS, "sends word");
    cluster.settle();
    let left = cluster["north"].bank(north.customer);
    cluster.restore("north", &backup);
    cluster.settle();
    assert_eq!((cluster["north"].bank(north.customer), logs_in_world(&cluster["north"])), (left, 50));
    let logs = cluster["north"].world().all_items().iter().find(|item| item.template == "log").unwrap().id;
    assert_eq!(cluster["north"].world().root(logs), Ok(RootPlace::Worn(north.customer, Layer::Bank)));
    assert!(cluster["north"].world().balance(&GoldAccount::Escrow(north.customer)) == Gold(0) && left < 10_000);
    expect_stock(&mut cluster, "log", "0");
}

#[test]
fn a_world_that_joins_brings_its_lots_as_old_as_they_are_and_one_that_leaves_takes_none() {
    let plan = Town::plan().settings(&FIELD[..2]);
    let (mut cluster, north, _) = posts(plan.clone(), "large_crate");
    stock(&cluster["north"], "log", 7);
    cluster.settle();
    let mut old = plan.build();
    for _ in 0..150 {
        stock(&old, "log", 2);
    }
    old.wait("84h");
    cluster.join("east", old).unwrap();
    cluster.wait("1s");
    expect_stock(&mut cluster, "log", "307");
    let offered = cluster["north"].types_all(north.customer, &BUY_LOGS[..6]);
    assert!(offered.contains("2 logs") && !offered.contains("7 logs"), "{offered}");

    let east = cluster.take("east");
    east.world_mut(membership::forget_cluster);
    assert_eq!(east.world().tables.market.lot_count(), 0);
    east.audit();
    expect_stock(&mut cluster, "log", "307");
}

#[test]
fn a_realm_that_is_forced_out_gives_back_what_is_in_escrow() {
    let (mut cluster, north, _) = unlocked("large_crate");
    stock(&cluster["north"], "log", 50);
    cluster.settle();
    cluster["north"].plays(north.customer, BUY_LOGS, "sends word");
    let town = cluster.take("north");
    town.world_mut(membership::forget_cluster);
    assert_eq!((town.bank(north.customer), escrow(&town, north)), (10_000, 0));
    town.audit();
}

#[test]
fn each_day_is_priced_once_and_dead_lots_go_by_the_databases_clock() {
    let plan = Town::plan().settings(&FIELD);
    let mut cluster = Cluster::planned(&[("north", plan.clone()), ("south", plan)]);
    for _ in 0..250 {
        stock(&cluster["north"], "log", 1);
    }
    cluster.settle();
    cluster.wait("3h");
    expect_stock(&mut cluster, "log", "250");
    cluster.database.now = cluster.database.now.plus(Duration::from_hours(252 * 3));
    cluster.settle();
    cluster.wait("3h");
    expect_stock(&mut cluster, "log", "0");
    let report = format!("{:?}", market::ware_report(&cluster["south"].world(), "log"));
    assert!(report.contains("2 days ago") && !report.contains("3 days ago"), "{report}");
}
