use liegeward_core::{model::Presence, protocol::Command};
use liegeward_uo::wire::{BoughtLot, Buy, Lift, Lot, Serial};
use proptest::prelude::*;

use super::*;
use crate::{
    console::driver::Driver,
    telnet::{self, Client},
    uo::driver::UoShard,
};

fn shop() -> (House, MobileId, MobileId) {
    let (mut house, mara, pia) = house();
    house.instructs(&["seller"]);
    (house, mara, pia)
}

impl House {
    #[track_caller]
    fn consigns(&mut self, what: &str, terms: &str) -> ItemId {
        let mara = self.mara;
        let item = self.add_item(mara, what);
        self.expect(mara, &format!("consign {item} for {terms}"), "Odo puts * up for sale");
        item
    }

    #[track_caller]
    fn consigns_pet(&mut self, kind: &str, price: u64) -> MobileId {
        let mara = self.mara;
        let pet = self.add_mobile(mara, kind);
        self.types(mara, "#tame it");
        self.expect(mara, &format!("consign {pet} for {price}"), "Odo puts * up for sale");
        pet
    }
}

#[test]
fn a_thing_sells_at_its_owners_price_while_she_is_away_and_shows_in_the_ledger() {
    let (mut house, mara, pia) = shop();
    let sword = house.consigns("katana", "300: Never used");
    house.log_out(mara);
    house.restart();
    house.expect(pia, "buy", "katana: \"Never used\"*300");
    house.expect(pia, "buy katana", "You buy a katana from Odo for 300 gold.");
    assert!(house.world().carries(pia, sword));
    assert_eq!((house.bank(pia), house.earnings()), (700, Gold(300)));
    house.expect(pia, "buy katana", "Odo has no \"katana\" for sale");
    house.log_in(mara);
    house.plays(mara, &["talk to Odo", "ledger"], "Sold a katana to Pia");
    house.audit();
}

#[test]
fn two_things_of_one_name_and_price_are_told_apart_and_a_bag_shows_what_it_holds() {
    let (mut house, mara, pia) = shop();
    house.consigns("katana", "300");
    let fine = house.add_item(mara, "katana");
    let modifier = liegeward_core::rules::modifiers::state::Modifier { damage: 20, ..Default::default() };
    house.world_mut(|world| world.item_mut(fine).unwrap().details_mut().modifier = Some(Box::new(modifier)));
    let (bag, ruby) = (house.add_item(mara, "bag"), house.add_item(mara, "ruby"));
    house.types_all(mara, &[&format!("consign {fine} for 300"), &format!("put {ruby} in {bag}")]);
    house.types(mara, &format!("consign {bag} for 60"));
    house.expect(pia, "buy", "katana (*+20");
    house.plays(pia, &["buy katana", "2"], "You buy a katana");
    assert!(house.world().carries(pia, fine));
    house.expect(pia, "buy bag", "In the bag: a ruby");
}

#[test]
fn a_stack_sells_whole_or_by_the_piece_and_a_bag_with_what_it_holds() {
    let (mut house, mara, pia) = shop();
    house.consigns("arrow 50", "3 each");
    house.consigns("log 10", "25");
    let (bag, ruby) = (house.add_item(mara, "bag"), house.add_item(mara, "ruby"));
    house.types_all(mara, &[&format!("put {ruby} in {bag}"), &format!("consign {bag} for 60")]);
    house.expect(pia, "buy 20 arrows", "20 arrows from Odo for 60 gold");
    house.expect(pia, "buy 31 arrows", "there are 30");
    house.expect(pia, "buy 3 logs", "sold whole");
    house.expect(pia, "buy logs", "10 logs from Odo for 25 gold");
    house.plays(pia, &["buy bag", "buy"], "for 60 gold");
    assert_eq!(["arrow", "log", "ruby"].map(|it| house.count(pia, it)), [20, 10, 1]);
    house.audit();
}

#[test]
fn a_customer_may_look_into_the_stock_and_take_or_use_none_of_it() {
    let (mut house, mara, pia) = shop();
    let (bag, apple) = (house.add_item(mara, "bag"), house.add_item(mara, "pear"));
    house.types_all(mara, &[&format!("put {apple} in {bag}"), &format!("consign {bag} for 60")]);
    house.plays(pia, &["talk to Odo", "look through", &format!("look {bag}")], "Price: 60");
    for theft in [format!("get {apple}"), format!("eat {apple}"), format!("get {bag}"), format!("use {apple}")] {
        house.types_all(pia, &[&theft, "cancel"]);
    }
    assert_eq!(house.world().holder(apple), Some(house.odo));
    assert_eq!(house.bank(pia), 1000);
}

#[test]
fn a_price_that_changed_since_the_customer_looked_is_never_charged_unasked() {
    let (mut house, mara, pia) = shop();
    house.consigns("katana", "10");
    house.types(pia, "buy");
    house.types_all(mara, &["reclaim katana", "consign katana for 900"]);
    let stale = Command::Buy { shopkeeper: house.odo, lines: vec![(1, 1)] };
    assert!(house.command(pia, stale).contains("no longer for sale as it was"));
    house.expect(pia, "buy katana", "Price: 900");
    house.types(pia, "close");
    assert_eq!(house.bank(pia), 1000);
}

#[test]
fn a_steep_price_that_the_customer_has_not_seen_is_never_charged_unasked() {
    let (mut house, _, pia) = shop();
    house.consigns("apple", "99");
    house.consigns("arrow 400", "800");
    house.plays(pia, &["buy apple", "close"], "Price: 99");
    house.plays(pia, &["buy arrows", "close"], "Price: 800");
    assert_eq!(house.bank(pia), 1000);
}

#[test]
fn a_customer_who_cannot_pay_gets_nothing_and_several_that_fit_are_asked_about() {
    let (mut house, _, pia) = shop();
    house.consigns("katana", "2000");
    house.plays(pia, &["buy katana", "buy"], "You cannot afford that");
    house.consigns("katana", "200");
    house.plays(pia, &["buy katana", "1"], "for 200 gold");
    assert_eq!((house.bank(pia), house.count(pia, "katana")), (800, 1));
}

#[test]
fn a_pet_is_sold_only_to_someone_who_can_command_it() {
    let (mut house, mara, pia) = shop();
    house.types_all(mara, &["#set me animal_taming 120", "#set me animal_lore 120"]);
    let dragon = house.consigns_pet("dragon", 900);
    house.expect(mara, "status", "followers 0/5");
    house.expect(mara, "pets", "with your seller");
    house.restart();
    house.types(pia, "buy");
    house.expect(pia, "buy dragon", "would not obey you");
    house.types_all(pia, &["#set me animal_taming 120", "#set me animal_lore 120"]);
    house.expect(pia, "buy dragon", "for 900 gold");
    let world = house.world();
    assert!(world.present(dragon).is_ok_and(|it| it.owner() == Some(pia)));
    drop(world);
    house.audit();
}

#[test]
fn however_a_seller_stops_its_goods_go_to_the_bank_box_and_its_pets_to_the_stable() {
    let endings: [&[&str]; 5] = [
        &["#set me bank 0", "#servant Odo poll"],
        &["use contract", "dismiss", "yes"],
        &["talk to Odo", "remove a task", "1"],
        &["#remove Odo"],
        &["drop contract"],
    ];
    for ending in endings {
        let (mut house, mara, pia) = shop();
        let (sword, horse) = (house.consigns("katana", "300"), house.consigns_pet("horse", 400));
        house.types_all(mara, ending);
        house.types(pia, "get contract");
        assert!(house.is_in_bank_box(mara, sword), "{ending:?}");
        let horse = house.world().mobile(horse).map(|it| (it.presence, it.owner())).unwrap();
        assert_eq!(horse, (Presence::Stabled, Some(mara)), "{ending:?}");
        house.audit();
    }
}

#[test]
fn what_cannot_be_sold_safely_is_refused_with_the_reason() {
    let (mut house, mara, pia) = shop();
    house.add(mara, "gold 10");
    house.expect(mara, "consign gold for 5", "Coins are not for sale");
    house.expect(mara, "consign contract for 5", "only in a trade");
    house.add(mara, "katana");
    house.expect(mara, "consign katana for 0", "A price is from 1 to");
    house.expect(mara, "consign katana for 5 silver", "Usage:");
    house.add(pia, "katana");
    house.expect(pia, "consign katana for 5", "You have no seller near");
}

#[test]
fn a_seller_holds_only_so_much() {
    let (mut house, mara, _) = house_in(Town::with(&["ultima.selling.max_listings=2"]));
    house.instructs(&["seller"]);
    house.consigns("katana", "5");
    house.consigns("mace", "5");
    house.add(mara, "spear");
    house.expect(mara, "consign spear for 5", "has room for 2 things");
}

#[test]
fn a_standing_order_buys_from_the_owners_bank_into_her_bank_box_until_it_is_filled() {
    let (mut house, mara, pia) = shop();
    house.expect(mara, "wanted 30 logs for 4", "Odo will buy 30 logs at 4 gold each");
    house.add(pia, "log 50");
    house.plays(pia, &["sell 10 logs", "yes"], "You sell 10 logs for 40 gold");
    house.types(mara, "wanted 30 logs for 1");
    house.plays(pia, &["sell logs", "no"], "Sell 30 logs for 30 gold?");
    house.types_all(mara, &["wanted 20 logs for 4", "#set me bank 79"]);
    house.plays(pia, &["sell", "sell logs"], "cannot pay for that");
    house.types(mara, "#set me bank 80");
    house.expect(pia, "sell logs", "You sell 20 logs for 80 gold");
    house.expect(pia, "sell", "I am buying nothing");
    assert_eq!((house.bank(mara), house.bank(pia), house.count(pia, "log")), (0, 1120, 20));
    house.audit();
}

#[test]
fn one_search_finds_sellers_orders_shops_and_the_market_and_walks_there() {
    let (mut house, mara, pia) = shop();
    house.consigns("log 10", "2 each");
    house.consigns_pet("horse", 400);
    house.types(mara, "wanted 5 logs for 1");
    let read = house.plays(pia, &["20n", "search logs"], "log*2 each*Odo*The Sandbox");
    assert!(contains(&read, "5 logs at 1 gold each") && contains(&read, "Dealer"), "{read}");
    house.types(pia, "Odo");
    assert!(house.world().within(2, pia, house.odo));
    house.plays(pia, &["search horse", "close"], "horse*400*Odo* sells a horse for");
    house.expect(pia, "search zzyzx", "There are no goods or pets called");
}

#[test]
fn a_drink_is_ordered_by_name_and_a_waiters_form_shows_its_prices() {
    let (mut house, mara, pia) = house();
    house.opens_a_bar(1000);
    house.plays(pia, &["buy ale", "yes"], "You pay 100 gold, and Odo hands you");
    let larder = house.sets_down("larder");
    house.add(mara, "bread");
    house.types(mara, &format!("put it in {larder}"));
    let read = house.hands_paper(50, &["waiter"]);
    assert!(contains(&read, "At 0%*At 50%*At 100%*In the towns") && contains(&read, "bread"), "{read}");
}

#[test]
fn a_uo_client_sees_a_player_vendor_and_telnet_and_the_console_buy_too() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let contract = mara.add("servant_contract");
    mara.double_click(contract);
    mara.answer(&["Odo", "Male"]);
    let me = mara.id();
    let odo = shard.online.run(move |town| Serial(town.world().online_state(me).unwrap().it.unwrap().into()));
    let paper = mara.add("task_instruction");
    mara.give(paper, 1, odo);
    mara.answer(&["Seller"]);
    let [katana, ..] = ["katana", "mace", "spear", "halberd"].map(|weapon| {
        let item = mara.add(weapon);
        mara.give(item, 1, odo);
        mara.answer(&["120", "Sharp"]);
        mara.expect("up for sale at 120 gold");
        item
    });

    let mut pia = shard.player("Pia");
    pia.double_click(odo);
    pia.answer(&["Let me look through"]);
    assert!(pia.tooltip(katana).iter().any(|line| line == "120"), "{:?}", pia.tooltip(katana));
    pia.send(Lift { item: katana, amount: 1 });
    assert!(pia.gump().text().contains("Sharp"));
    pia.answer(&["Buy"]);
    pia.expect("You buy a katana from Odo for 120 gold");
    pia.choose(odo, 3_006_103);
    let wares = &pia.shop.as_ref().unwrap().1;
    let mace = wares.iter().find(|ware| ware.name.contains("Mace")).unwrap_or_else(|| panic!("{wares:?}")).serial;
    pia.send(Buy { vendor: odo, lots: vec![BoughtLot { lot: Lot { item: mace, amount: 1 } }] });
    pia.expect("You buy a mace from Odo for 120 gold");

    let mut tom = Client::create(telnet::listen(&shard.online), "Tom");
    shard.online.run(|town| {
        let tom = town.world().character_named("Tom").unwrap();
        let spot = town.world().position_of(town.world().character_named("Pia").unwrap()).unwrap();
        town.world_mut(|world| world.place(tom, spot, liegeward_core::protocol::MoveKind::Jumped)).unwrap();
        let mut cora = Driver::join(town.hub(), "Cora");
        cora.type_line("#go sandbox");
        cora.type_line("buy");
        cora.expect_shown("Halberd");
        cora.press(crossterm::event::KeyCode::Esc);
        assert!(cora.type_line("buy halberd").contains("for 120 gold"));
    });
    tom.expect("buy spear", "You buy a spear from Odo for 120 gold");
    shard.online.run(|town| town.audit());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: proptest::test_runner::RngSeed::Fixed(18), ..Default::default() })]

    #[test]
    fn no_order_of_deals_makes_or_loses_gold_or_goods(moves in prop::collection::vec((0..8, 1u32..30, 1u32..90), 25)) {
        let (mut house, mara, pia) = shop();
        house.add(mara, "bolt 100");
        house.add(pia, "bolt 100");
        for (kind, count, price) in moves {
            let (player, line) = match kind {
                0 => (mara, format!("consign {count} bolts for {price}")),
                1 => (mara, format!("consign {count} bolts for {price} each")),
                2 => (mara, "reclaim bolts".to_owned()),
                3 => (mara, format!("wanted {count} bolts for {price}")),
                4 => (pia, format!("sell {count} bolts")),
                5 => (pia, format!("buy {count} bolts")),
                6 => (pia, "buy bolts".to_owned()),
                _ => (pia, "buy".to_owned()),
            };
            house.types_all(player, &[&line, "1", "cancel"]);
        }
        let world = house.world();
        let is_theirs = |id| [mara, pia, house.odo].map(Some).contains(&world.holder(id));
        let bolts = world.all_items().iter().filter(|it| it.template == "bolt" && is_theirs(it.id));
        prop_assert_eq!(bolts.map(|it| it.amount).sum::<u32>(), 200);
        prop_assert_eq!(house.bank(mara) + house.bank(pia) + house.earnings().0, 2000);
        house.audit();
    }
}
