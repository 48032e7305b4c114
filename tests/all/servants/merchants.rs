use liegeward_core::{
    model::{GoldAccount, Layer},
    rules::{
        creation,
        market::{self, state::Parcel},
    },
};

use super::*;

const QUOTE: &[&str] = &["talk to Odo", "sell"];
const SELL: &[&str] = &["talk to Odo", "sell", "all"];
const LOGS: &[&str] = &["talk to Odo", "buy", "logs", "log"];

fn post(container: &str) -> (House, MobileId, MobileId) {
    let (mut house, mara, pia) = house();
    house.opens_a_trading_post(container);
    (house, mara, pia)
}

impl House {
    fn leaves(&mut self, player: MobileId, goods: &str, quality: u8, container: &str) -> ItemId {
        let item = self.add_item(player, goods);
        self.types_all(player, &[&format!("#set it quality {quality}"), &format!("put {item} in {container}")]);
        assert!(!self.world().carries(player, item));
        item
    }

    fn stock(&self, ware: &str, amount: u32, quality: i64, material: Option<&str>) {
        let template = self.world().content.items[ware].clone();
        let each = if template.is("liquid") { Grams(1) } else { template.weight };
        let (quality, material) = (Quality::clamped(quality), material.map(Into::into));
        self.world_mut(|world| market::put(world, Parcel { ware: ware.into(), material, quality, amount, each }));
    }

    /// With nobody about, so that days pass quickly, and with the salary paid meanwhile.
    fn idles(&mut self, span: &str) {
        let (mara, pia) = (self.mara, self.pia);
        self.types(mara, "#set me bank 100000");
        for player in [mara, pia] {
            self.log_out(player);
        }
        self.wait(span);
        for player in [mara, pia] {
            self.log_in(player);
        }
    }
}

#[test]
fn what_is_ticked_is_destroyed_into_the_market_and_paid_into_the_bank() {
    let (mut house, mara, pia) = post("large_crate");
    let (logs, clay) = (house.leaves(pia, "log 100", 50, "crate"), house.leaves(pia, "clay 10", 50, "crate"));
    house.plays(pia, QUOTE, "100 logs, QL 50, 100 kg: 374 gold");
    house.expect(pia, "logs", "374 gold is paid into your bank");
    assert!(house.world().item(logs).is_err() && house.world().item(clay).is_ok());
    assert_eq!((house.bank(pia), house.bank(mara), house.earnings()), (1374, 1000, Gold(0)));
    house.expect(pia, "/market log", "In stock * 100,");
    house.audit();
}

#[test]
fn no_one_account_floods_the_market_and_its_share_is_free_again_once_its_lots_have_gone() {
    let (mut house, _, _) = post("large_crate");
    let [rook, crow] = ["Rook", "Crow"].map(|name| house.stranger(&name.to_lowercase(), name));
    let logs =
        Parcel { ware: "log".into(), material: None, quality: Quality::clamped(50), amount: 2495, each: Grams(1000) };
    house.world_mut(|world| market::put_for(world, Some("rook".into()), logs));
    house.restart();
    for player in [rook, crow] {
        house.as_owner(player, "#go Pia");
        house.add(player, "log 10");
        house.expect(player, "put logs in crate", "You put");
    }
    house.plays(rook, QUOTE, "takes 5 more of that from you");
    house.plays(crow, SELL, "is paid into your bank");
    house.world_mut(|world| market::take(world, &"log".into(), 1, 2495)).unwrap();
    house.plays(rook, SELL, "is paid into your bank");
}

#[test]
fn a_players_merchant_is_a_general_trader_and_only_staff_see_the_controls() {
    let (mut house, mara, _) = post("large_crate");
    let terms = |house: &House, line: usize| serde_json::json!(house.servant().tasks()[0].lines[line].terms);
    assert_eq!(terms(&house, 0), serde_json::json!({"trade": 1, "min_quality": 1, "profit": 3}));
    assert!(!house.hands_paper(50, &["merchant", "cancel"]).contains("Specialty"));
    house.types(mara, "#power demigod");
    house.instructs(&["merchant", "ores", "40", "7"]);
    assert!(contains(&house.hands_paper(50, &["merchant", "ores", "60", "9"]), "hands the paper back"));
    assert_eq!(terms(&house, 1), serde_json::json!({"trade": 17, "min_quality": 60, "profit": 9}));
    assert_eq!(house.servant().tasks()[0].lines.len(), 2);
}

#[test]
fn a_seller_is_told_of_each_limit() {
    let (mut house, mara, pia) = house();
    house.sets_down("bulk_bin");
    house.types(mara, "#power demigod");
    house.instructs(&["merchant", "ores", "40", "3"]);
    house.stock("gold_ore", 5000, 50, None);
    for (goods, quality) in [("iron_ore 5", 39), ("log 5", 50), ("katana", 50), ("gold_ore 5", 50)] {
        house.leaves(pia, goods, quality, "bin");
    }
    let read = house.plays(pia, QUOTE, "iron ore: That is below my minimum quality of 40");
    for words in
        ["logs: That is not a ware of my trade", "katana: That is not a ware", "gold ore: The market is flooded"]
    {
        assert!(contains(&read, words), "{read}");
    }
    for quality in 40..95 {
        house.leaves(pia, "copper_ore 2", quality, "bin");
    }
    assert_eq!(house.plays(pia, QUOTE, "I quote 50 lines at a time").matches("QL").count(), 50);
}

#[test]
fn liquids_go_in_barrels_food_in_food_bins_or_crates_and_the_rest_in_crates_or_bulk_bins() {
    for (container, dealt_in) in [
        ("small_crate", [true, true, false]),
        ("large_crate", [true, true, false]),
        ("bulk_bin", [true, false, false]),
        ("food_bin", [false, true, false]),
        ("small_barrel", [false, false, true]),
        ("large_barrel", [false, false, true]),
    ] {
        let (mut house, _, pia) = post(container);
        let kinds = house.types_all(pia, &["talk to Odo", "buy", "cancel"]);
        assert_eq!(["Logs", "Meat", "Oil"].map(|kind| kinds.contains(kind)), dealt_in, "{container}");
    }
    let (mut house, _, pia) = post("bulk_bin");
    house.leaves(pia, "apple 10", 50, "bin");
    house.plays(pia, QUOTE, "belongs in a food storage bin or a crate");
}

#[test]
fn a_change_of_quality_or_weight_after_the_quote_is_refused_as_cheating() {
    for change in ["quality 10", "weight 1"] {
        let (mut house, _, pia) = post("large_crate");
        let logs = house.leaves(pia, "log 100", 50, "crate");
        house.types_all(pia, QUOTE);
        house.types(pia, &format!("#set {logs} {change}"));
        house.expect(pia, "all", "cheating");
        assert_eq!((house.bank(pia), house.world().item(logs).unwrap().amount), (1000, 100));
    }
}

#[test]
fn goods_taken_back_or_a_fall_in_price_after_the_quote_sells_nothing() {
    let (mut house, _, pia) = post("large_crate");
    let logs = house.leaves(pia, "log 100", 50, "crate");
    house.types_all(pia, QUOTE);
    house.stock("log", 2000, 50, None);
    house.expect(pia, "all", "Prices have fallen");
    house.hand_to(pia, logs);
    house.expect(pia, "all", "no longer in my container");
    assert_eq!((house.bank(pia), house.count(pia, "log")), (1000, 100));
}

#[test]
fn nobody_takes_or_sells_what_another_left_in_the_container() {
    let (mut house, mara, pia) = house();
    house.sets_down("large_crate");
    let own = house.leaves(mara, "log 30", 50, "crate");
    house.instructs(&["merchant", "instruct"]);
    let logs = house.leaves(pia, "log 10", 50, "crate");
    for player in [mara, pia] {
        house.types(player, "open crate");
    }
    house.expect(pia, &format!("get {own}"), "Odo is keeping that for Mara");
    house.expect(mara, &format!("get {logs}"), "Odo is keeping that for Pia");
    house.expect(pia, "get crate", "in the care of Odo");
    assert!(!house.plays(pia, &["talk to Odo", "sell", "cancel"], "10 logs").contains("30 logs"));
    house.types(mara, "get crate");
    assert!(house.is_in_bank_box(pia, logs));
    assert_eq!(house.count(mara, "log"), 30);
}

#[test]
fn what_a_customer_leaves_goes_to_their_bank_box_after_a_day_or_when_the_merchant_goes() {
    let (mut house, mara, pia) = post("large_crate");
    let logs = house.leaves(pia, "log 10", 50, "crate");
    house.salary();
    assert!(!house.is_in_bank_box(pia, logs));
    house.wait("3h");
    assert!(house.is_in_bank_box(pia, logs));
    let clay = house.leaves(pia, "clay 10", 50, "crate");
    house.types_all(mara, &["use contract", "dismiss", "yes"]);
    assert!(house.is_in_bank_box(pia, clay));
    house.audit();
}

#[test]
fn sold_goods_are_locked_for_three_and_a_half_days_and_then_any_merchant_sells_them() {
    let (mut house, _, pia) = post("large_crate");
    house.leaves(pia, "log 100", 50, "crate");
    house.plays(pia, SELL, "paid into your bank");
    house.idles("302399s");
    house.plays(pia, LOGS, "The next lot is released in 1s");
    house.wait("1s");
    house.restart();
    house.plays(pia, &["#go britain_market", "talk to merchant", "buy", "logs", "log", "", ""], "100 logs, QL 50");
}

#[test]
fn a_purchase_is_paid_from_the_bank_with_five_percent_for_the_kingdom_and_waits_in_the_container() {
    let (mut house, mara, pia) = post("large_crate");
    house.stock("log", 100, 50, None);
    house.idles("84h");
    house.types_all(pia, LOGS);
    house.plays(pia, &["95", ""], "95 logs, QL 50, 95 kg: 803 gold");
    house.expect(pia, "1", "You pay 844 gold from your bank, of which 41 is tax");
    let treasury = house.world().balance(&GoldAccount::Treasury("saltmarch".into()));
    assert_eq!((house.bank(pia), treasury), (156, Gold(41)));
    house.expect(mara, "get logs from crate", "keeping that for Pia");
    house.types(pia, "get logs from crate");
    assert_eq!(house.count(pia, "log"), 95);
    house.expect(pia, "/market logs", "In stock * 5,");
    house.audit();
}

#[test]
fn a_buyer_may_choose_the_material_and_the_least_quality_and_sees_fifty_lots_at_most() {
    let (mut house, _, pia) = post("large_crate");
    for quality in 1..=60 {
        house.stock("log", 1, quality, Some(if quality % 2 == 0 { "oak" } else { "yew" }));
    }
    house.idles("84h");
    let mut lots =
        |answers: &[&str]| house.types_all(pia, &[LOGS, answers, &["cancel"]].concat()).matches("QL").count();
    assert_eq!([lots(&["", "", "any"]), lots(&["", "", "oak"]), lots(&["", "51", "yew"])], [50, 30, 5]);
}

#[test]
fn an_empty_bank_a_full_crate_a_huge_amount_or_a_faster_buyer_leaves_all_as_it_was() {
    let (mut house, mara, pia) = post("small_crate");
    house.stock("log", 301, 50, None);
    house.idles("84h");
    let mut buy = |player, answers: &[&str], words| house.plays(player, &[LOGS, answers].concat(), words);
    buy(pia, &["99999999999", "cancel"], "must be from 1 to 60000");
    buy(pia, &["", "", "1"], "no room for 301 kg");
    buy(pia, &["300", "", "1"], "Your bank balance does not cover");
    buy(pia, &["100", ""], "100 logs");
    buy(mara, &["250", "", "1"], "You pay");
    house.expect(pia, "1", "Someone else has bought that");
    assert_eq!(house.bank(pia), 1000);
    house.expect(pia, "/market logs", "In stock * 51,");
}

#[test]
fn a_liquid_is_sold_from_the_barrel_and_bought_only_into_an_empty_one() {
    let (mut house, mara, pia) = post("small_barrel");
    let bucket = house.add_item(pia, "small_bucket");
    house.fill(bucket, "oil", 10_000);
    house.types(pia, "pour bucket into barrel");
    house.plays(mara, QUOTE, "Put what you would sell in");
    house.plays(pia, SELL, "You sell some oil, and 23 gold");
    house.idles("84h");
    let buy = ["talk to Odo", "buy", "oil", "oil", "4000", "", "1"];
    house.plays(pia, &buy, "Your goods are in");
    house.plays(mara, &buy, "I need an empty barrel");
    house.add_item(mara, "small_bucket");
    house.expect(mara, "pour barrel into bucket", "keeping that for Pia");
    house.plays(mara, &buy, "Your goods are in the small bucket");
    house.types(pia, "pour barrel into bucket");
    assert_eq!(house.grams_in(bucket), 4000);
    house.audit();
}

#[test]
fn old_stock_is_marked_down_in_price_and_quality_and_at_last_deleted() {
    let (mut house, _, pia) = post("large_crate");
    house.stock("apple", 100, 80, None);
    let apples = ["talk to Odo", "buy", "fruit", "apple", "", "", "cancel"];
    house.idles("84h");
    house.plays(pia, &apples, "100 apples, QL 80, 20 kg: 410 gold");
    house.idles("84h");
    house.plays(pia, &apples, "100 apples, QL 72, 20 kg: 365 gold");
    house.idles("84h");
    house.plays(pia, &apples[..4], "has none of that on offer.");
    assert!(house.world().tables.market.lot_count() == 0);
    house.audit();
}

#[test]
fn market_lists_the_dealers_with_kingdom_and_container_and_the_price_history() {
    let (mut house, _, pia) = post("bulk_bin");
    house.stock("log", 2500, 50, None);
    house.idles("6h");
    let read = house.expect(pia, "/market LOGS", "Odo the merchant * Saltmarch * bulk");
    for words in ["Godwin the merchant * Highmere * large crate", "2 days ago * 6.4"] {
        assert!(contains(&read, words), "{read}");
    }
    assert!(!house.expect(pia, "market milk", "Isolde * Sunwall * large barrel").contains("Odo"));
    house.expect(pia, "/market ore", "Do you mean");
    house.expect(pia, "/market aple", "Did you mean apple?");
    house.expect(pia, "/market", "smithing supplies");
}

#[test]
fn no_run_of_buying_and_selling_at_merchants_makes_gold() {
    for seed in 0..3 {
        let (mut house, _, pia) = house_in(empty_field());
        house.opens_a_trading_post("bulk_bin");
        let mut dice = liegeward_core::model::Dice::new(seed);
        for _ in 0..20 {
            house.stock("log", dice.roll(1..=400), dice.roll(1..=100), None);
        }
        house.idles("84h");
        house.types(pia, "#set me bank 1000000");
        for _ in 0..40 {
            match dice.roll(0..=9) {
                0..=4 => {
                    let (most, least) = (dice.roll(1..=400).to_string(), dice.roll(1..=90).to_string());
                    house.types_all(pia, &[LOGS, &[&most, &least, "1", "cancel"]].concat());
                }
                5..=8 => _ = house.types_all(pia, &[QUOTE, &[["all", "1"][dice.roll(0..=1)], "cancel"]].concat()),
                _ => house.idles(&format!("{}h", dice.roll(1..=90))),
            }
            assert!(house.bank(pia) <= 1_000_000, "seed {seed}");
        }
        assert!(house.bank(pia) < 1_000_000 && house.world().tables.market.lots_ever_sold("log") > 20);
        house.audit();
    }
}

#[test]
fn an_employer_cannot_carry_off_the_goods_of_a_customer_whose_bank_box_is_full() {
    let (mut house, mara, pia) = post("large_crate");
    house.world_mut(|world| {
        let bank = ItemPlace::Inside(creation::own_container(world, pia, Layer::Bank, "bank_box").unwrap(), None);
        let dagger = creation::item(world, "dagger", 1).unwrap();
        while goods::room_for(world, &dagger, bank).is_ok() {
            world.add_item(dagger.clone(), bank, liegeward_core::model::LedgerReason::STAFF).unwrap();
        }
    });
    let logs = house.leaves(pia, "log 10", 50, "crate");
    house.wait("7h");
    assert!(!house.is_in_bank_box(pia, logs));
    house.types(mara, "get crate");
    assert!(house.is_in_bank_box(pia, logs));
    house.audit();
}

#[test]
fn the_employers_padlock_keeps_no_customer_from_a_merchants_container() {
    let (mut house, mara, pia) = house();
    house.add_item(mara, "large_crate");
    house.add_item(mara, "padlock");
    house.plays(mara, &["use padlock on crate", "drop crate"], "You padlock");
    house.instructs(&["merchant", "instruct"]);
    let logs = house.leaves(pia, "log 10", 50, "crate");
    house.expect(pia, "get 4 logs from crate", "You take 4 logs");
    house.expect(pia, "get crate", "in the care of Odo");
    assert!(house.world().item(logs).is_ok());
    house.plays(pia, SELL, "You sell 6 logs");
    house.types(pia, "5n");
    house.expect(pia, "put logs in crate", "You walk up to");
}

#[test]
fn a_script_can_neither_forge_nor_wipe_the_mark_on_goods_in_a_merchants_care() {
    let (mut house, mara, pia) = post("large_crate");
    let logs = house.leaves(pia, "log 100", 50, "crate");
    let forged = [("left_by".into(), serde_json::json!({ "owner": mara, "since": 0 }))];
    house.world_mut(|world| world.item_mut(logs).unwrap().details_mut().props = forged.into());
    house.restart();
    assert_eq!(house.world().item(logs).unwrap().left_by(), Some(pia));
}

#[test]
fn the_tax_is_a_setting_and_goes_to_the_treasury() {
    let (mut house, _, pia) = house_in(Town::with(&["ultima.market.tax_percent=100", "ultima.spawns.enabled=false"]));
    house.opens_a_trading_post("large_crate");
    house.stock("log", 10, 50, None);
    house.idles("84h");
    let treasury = liegeward_core::model::GoldAccount::Treasury(house.servant().kingdom().clone());
    house.plays(pia, &[LOGS, &["10", "1"]].concat(), "a tax of 100%");
    house.expect(pia, "all", "Your goods are in");
    let tax = house.world().balance(&treasury).0;
    assert!(tax > 0 && house.bank(pia) == 1000 - 2 * tax);
    house.audit();
}

#[test]
fn a_buyer_pays_the_treasurers_tax_and_is_asked_again_if_it_rises_meanwhile() {
    let (mut house, mara, pia) = post("large_crate");
    house.world_mut(|world| world.tables.kingdoms.elect(("saltmarch".into(), "treasurer".into()), mara));
    house.stock("log", 100, 50, None);
    house.idles("84h");
    house.plays(pia, &[LOGS, &["95", ""]].concat(), "a tax of 5%");
    house.types(mara, "decree 8");
    house.plays(pia, &["1"], "a tax of 8%");
    assert_eq!(house.bank(pia), 1000);
    house.expect(pia, "1", "You pay 868 gold from your bank, of which 65 is tax");
}
