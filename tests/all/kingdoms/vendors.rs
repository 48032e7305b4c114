use liegeward_core::{
    content::goods::ShopProduct,
    model::{Gold, ItemId, LedgerReason},
    rules::kingdoms::{self, budgets},
};

use super::*;

const ALL: &[&str] = &["vendor", "all", "1", "0"];
const LIST: &[&str] = &["talk to Odo", "Vendor, I would like to sell goods."];
const SELL: &[&str] = &["talk to Odo", "sell goods", "all"];
const NEW_YEAR: Date = Date { year: 1, starfall: 0, week: 0, day: 0, hour: 0, minute: 0 };

/// Each number, its name, and something that it buys.
#[rustfmt::skip]
const SPECIALTIES: [(u16, &str, &str); 37] = [
    (11, "wood weapons", "club"), (12, "metal weapons", "katana"), (15, "ranged", "bow"),
    (21, "leather armour", "leather_tunic"), (22, "chain", "chainmail_coif"), (23, "plate", "plate_chest"),
    (25, "wood shields", "wooden_shield"), (26, "metal shields", "heater_shield"), (31, "clothes", "robe"),
    (36, "animals", "horse"), (41, "dishes", "omelette"), (42, "soups and stews", "meat_stew"),
    (43, "bread and pies", "meat_pie"), (44, "desserts", "honey_cake"), (51, "drinks", "herb_tea"),
    (52, "alcohol", "mead"), (58, "healing", "bandage 10"), (61, "smithing tools", "smiths_hammer"),
    (62, "tailoring tools", "sewing_kit"), (63, "carpentry tools", "saw"), (64, "farming tools", "sickle"),
    (65, "cooking tools", "skillet"), (66, "masonry tools", "chisel"), (67, "fishing tools", "fishing_pole"),
    (68, "miscellaneous tools", "reed_pen"), (71, "bags", "bag"), (72, "wood containers", "wooden_chest"),
    (73, "metal containers", "strongbox"), (74, "pottery containers", "pottery_jar"), (81, "furniture", "chair"),
    (82, "decorations", "statuette"), (85, "lamps", "lantern"), (91, "gems", "ruby"), (92, "jewelry", "gold_ring"),
    (93, "toys", "puppet"), (95, "locks", "padlock"), (101, "reports", "archaeology_report"),
];

/// Pia's pack is empty.
fn vendor(plan: Plan, answers: &[&str]) -> (Court, MobileId) {
    let (mut court, pia) = court_in(plan, answers);
    court.as_owner(pia, "#inventory me clear");
    (court, pia)
}

fn gets(court: &mut Court, what: &str, properties: &[&str]) -> ItemId {
    let pia = court.pia;
    let item = court.add_item(pia, what);
    for property in properties.iter() {
        assert!(court.as_owner(pia, &format!("#set it {property}")).contains("You set"));
    }
    item
}

fn sells(court: &mut Court) -> u64 {
    let (pia, before) = (court.pia, court.bank(court.pia));
    court.plays(pia, SELL, "paid into your bank");
    court.bank(pia) - before
}

fn price(court: &mut Court, what: &str, properties: &[&str]) -> u64 {
    gets(court, what, properties);
    sells(court)
}

fn leads(court: &mut Court, template: &str, is_bred: bool) -> MobileId {
    let pia = court.pia;
    let animal = court.add_mobile(pia, template);
    court.as_owner(pia, "#tame it");
    if is_bred {
        court.world_mut(|world| liegeward_core::rules::pets::mark_bred(world, animal, world.now())).unwrap();
    }
    animal
}

/// The kingdom that Odo serves.
fn kingdom(court: &Court) -> liegeward_core::model::Key {
    kingdoms::of(&court.world(), court.gil)
}

fn spent(court: &Court, specialty: u16) -> u64 {
    court.world().tables.kingdoms.spent().get(&(kingdom(court), specialty)).map_or(0, |sum| sum.0)
}

#[test]
fn every_vendor_category_id_has_its_name_and_pays_for_its_goods_from_its_own_budget() {
    let (mut court, pia) = vendor(Town::plan(), ALL);
    let content = court.world().content.clone();
    let vendors = &content.kingdoms.vendors;
    assert_eq!((vendors.name(1), vendors.specialties.len()), (Some("all"), SPECIALTIES.len()));
    for (number, name, goods) in SPECIALTIES {
        assert_eq!(vendors.name(number), Some(name));
        match number {
            36 => _ = leads(&mut court, goods, true),
            51 | 52 => _ = gets(&mut court, "water_skin", &[&format!("liquid {goods}")]),
            _ => _ = gets(&mut court, goods, &[]),
        }
        assert_eq!(sells(&mut court), spent(&court, number), "{name}");
        court.as_owner(pia, "#inventory me clear");
    }
    court.audit();
}

#[test]
fn every_merchant_category_id_has_its_name() {
    let listed = "11 dirt; 12 sand; 13 logs; 14 rocks; 15 clay; 16 coal; 17 ores; 18 lumps; 21 cereals; 22 vegetables; \
        23 fruit and berries; 24 herbs and spices; 25 nuts; 26 mushrooms; 27 seeds; 28 sprouts; 29 seedlings; \
        30 flowers; 31 cotton and wool; 32 wemp; 33 grass and thatch; 51 meat; 52 fish; 53 eggs; 54 furs; \
        55 hides and leather; 56 milk and dairy; 61 honey; 62 oil; 71 paper; 72 ropes; 101 tailoring; 102 alchemy; \
        103 butchering; 104 cooking; 105 beverage; 106 milling; 107 carpentry; 108 masonry; 109 smithing";
    let trades = &crate::town::built_in_content().market.trades;
    assert_eq!(trades.len(), listed.split("; ").count());
    for ((number, name), wanted) in trades.iter().zip(listed.split("; ")) {
        assert!(format!("{number} {name}").starts_with(wanted), "{number} {name} is not {wanted}");
    }
}

#[test]
fn goods_are_priced_from_quality_material_weight_and_difficulty() {
    let (mut court, _) = vendor(Town::plan(), ALL);
    let plain = price(&mut court, "viking_sword", &["quality 50"]);
    for better in ["quality 90", "material silver", "weight 4000"] {
        assert!(price(&mut court, "viking_sword", &["quality 50", better]) > plain, "{better}");
    }
    // These differ only in that the first takes skill to make.
    assert!(price(&mut court, "studded_sleeves", &[]) > price(&mut court, "ranger_sleeves", &[]));
}

#[test]
fn cooked_food_is_priced_from_its_meal_data() {
    let (mut court, _) = vendor(Town::plan(), ALL);
    let soup = gets(&mut court, "fish_soup 3", &["quality 80"]);
    let each = goods::meal_price(&court.world(), court.world().item(soup).unwrap()).unwrap();
    assert_eq!(sells(&mut court), 3 * each.0);
}

#[test]
fn the_specialty_minimum_quality_and_profit_modifier_all_count() {
    let full = price(&mut vendor(Town::plan(), ALL).0, "ruby", &["quality 50"]);
    let (mut court, pia) = vendor(Town::plan(), &["vendor", "gems", "50", "25"]);
    gets(&mut court, "amber", &["quality 49"]);
    gets(&mut court, "katana", &["quality 90"]);
    court.plays(pia, LIST, "(below quality 50): a piece of amber.*(not what this vendor deals in): a katana");
    assert_eq!(price(&mut court, "ruby", &["quality 50"]), full / 2);
}

#[test]
fn rare_unfinished_bulk_no_drop_indestructible_and_royal_items_and_blank_paper_are_not_bought() {
    let (mut court, pia) = vendor(Town::plan(), ALL);
    gets(&mut court, "katana", &["rarity rare"]);
    for what in ["log", "paper"] {
        gets(&mut court, what, &[]);
    }
    for mark in ["unfinished", "no_drop", "indestructible", "royal"] {
        let item = gets(&mut court, "mace", &[]);
        court.world_mut(|world| world.item_mut(item).unwrap().details_mut().props.insert(mark.into(), true.into()));
    }
    gets(&mut court, "bag", &[]);
    court.types(pia, "put log in bag");
    let read = court.plays(pia, LIST, "You have nothing that this vendor buys");
    for why in ["rare", "unfinished", "bulk", "no-drop", "indestructible", "royal", "blank paper", "not empty"] {
        assert!(contains(&read, &format!("Not bought ({why}")), "{why}: {read}");
    }
}

#[test]
fn horses_and_unicorns_are_bought_only_if_bred() {
    let (mut court, pia) = vendor(Town::plan(), &["vendor", "animals", "1", "0"]);
    leads(&mut court, "grayhorse", false);
    court.plays(pia, LIST, "not bred in a stable");
    let horse = leads(&mut court, "horse", true);
    let for_a_horse = sells(&mut court);
    leads(&mut court, "unicorn", true);
    assert!(sells(&mut court) > for_a_horse && court.world().mobile(horse).is_err());
    court.expect(pia, "status", "followers 1/");
    court.audit();
}

#[test]
fn a_blessing_adds_nothing_to_a_horses_price() {
    let prices = [false, true].map(|is_blessed| {
        let (mut court, _) = vendor(Town::plan(), &["vendor", "animals", "1", "0"]);
        let horse = leads(&mut court, "horse", true);
        let mage = crate::magic::archmage(&mut court, "Rook");
        let (at, strength) = court.world().mobile(horse).map(|it| (it.position, it.stats.strength)).unwrap();
        court.as_owner(mage, &format!("#go {} {}", at.x, at.y));
        if is_blessed {
            court.expect(mage, &format!("cast bless {horse}"), "takes hold");
            assert!(court.world().mobile(horse).unwrap().stats.strength > strength);
        }
        sells(&mut court)
    });
    assert_eq!(prices[0], prices[1]);
}

#[test]
fn a_sale_that_would_break_the_budget_is_refused_whole() {
    let (mut court, pia) = vendor(Town::plan(), ALL);
    let (one, kingdom) = (price(&mut court, "ruby", &[]), kingdom(&court));
    court.world_mut(|world| budgets::spend(world, &kingdom, 91, Gold(3000 - 2 * one + 1)));
    for what in ["ruby", "katana"] {
        gets(&mut court, what, &[]);
    }
    court.plays(pia, SELL, &format!("only {} gold is left of this year's budget for gems", one - 1));
    assert_eq!((court.count(pia, "ruby"), court.count(pia, "katana"), spent(&court, 12)), (1, 1, 0));
}

#[test]
fn one_great_stack_takes_no_more_of_a_budget_than_many_small_ones() {
    let (mut court, _) = vendor(Town::plan(), ALL);
    let (one, rook) = (price(&mut court, "ruby", &[]), court.stranger("rook", "Rook"));
    court.as_owner(rook, "#go Pia; #inventory me clear");
    court.add(rook, &format!("ruby {}", 2500 / one));
    court.plays(rook, SELL, "The rest is kept for others");
}

#[test]
fn the_second_half_of_a_budget_is_kept_for_accounts_that_have_had_little() {
    let (mut court, pia) = vendor(Town::plan(), ALL);
    let (rook, kingdom) = (court.stranger("rook", "Rook"), kingdom(&court));
    court.as_owner(rook, "#go Pia; #inventory me clear");
    court.world_mut(|world| budgets::pay_to(world, &kingdom, 91, &"rook".into(), Gold(1499)));
    court.add(rook, "ruby");
    court.plays(rook, SELL, "has 1 gold more for you. The rest is kept for others");
    court.log_out(pia);
    let crow = court.stranger("crow", "Crow");
    court.as_owner(crow, "#go Rook; #inventory me clear");
    court.add(crow, "ruby 2");
    court.plays(crow, SELL, "paid into your bank");
}

#[test]
fn goods_that_change_after_the_offer_are_not_bought() {
    let (mut court, pia) = vendor(Town::plan(), ALL);
    let rubies = gets(&mut court, "ruby 5", &[]);
    court.types_all(pia, LIST);
    court.world_mut(|world| world.use_up(rubies, 4, LedgerReason::STAFF)).unwrap();
    court.expect(pia, "all", "Nothing is sold");
}

#[test]
fn only_staff_see_the_terms_and_the_budget_in_the_trade_list() {
    let (mut court, pia) = vendor(Town::plan(), &["vendor", "gems", "7", "3"]);
    assert!(!court.types_all(pia, LIST).contains("budget"));
    let gil = court.gil;
    court.plays(gil, LIST, "minQl*gems 7 3*Money/budget, gems: 3000/3000");
}

#[test]
fn nothing_that_a_shop_sells_fetches_its_price_at_a_vendor() {
    let (mut court, pia) = vendor(Town::plan(), ALL);
    let content = court.world().content.clone();
    let mut sold = 0;
    for offer in content.goods.shops.values().flat_map(|shop| &shop.sells) {
        match &offer.stock {
            ShopProduct::Item(id) => _ = gets(&mut court, id, &["quality 100"]),
            ShopProduct::Drink { liquid, vessel } => {
                let grams = content.items[vessel.as_str()].vessel.unwrap().0;
                gets(&mut court, vessel, &[&format!("liquid {liquid} {grams} 100")]);
            }
            ShopProduct::Animal(_) => continue,
        }
        let before = court.bank(pia);
        // A drink first, and then its vessel.
        court.types_all(pia, &[SELL, SELL].concat());
        assert!(court.bank(pia) - before < offer.price.0, "{offer:?}");
        sold += usize::from(court.bank(pia) > before);
        court.as_owner(pia, "#inventory me clear");
    }
    assert!(sold > 80, "{sold}");
}

#[test]
fn budgets_are_refilled_each_year_and_thrift_earns_a_sleep_bonus_of_up_to_five_hours() {
    let (mut court, pia) = vendor(quiet(), ALL);
    let (gil, kingdom) = (court.gil, kingdom(&court));
    price(&mut court, "ruby", &[]);
    for (number, ..) in &SPECIALTIES[..20] {
        court.world_mut(|world| budgets::spend(world, &kingdom, *number, Gold(10_000)));
    }
    court.as_owner(gil, "#go britain_square");
    court.types_all(gil, &["swear", "yes"]);
    for player in [pia, gil] {
        court.log_out(player);
    }
    court.wait_until(Date { year: 0, starfall: 11, week: 3, day: 6, hour: 23, minute: 59 });
    court.log_in(gil);
    court.wait_until(NEW_YEAR);
    let read = court.expect_heard(gil, "This year's budget has been given to the vendors.");
    assert!(contains(&read, "sleep bonus for 5h") && court.world().tables.kingdoms.spent().is_empty(), "{read}");
    court.wait("1d");
    assert!(contains(&court.log_in(pia), "sleep bonus for 2h 17m"), "17 of 37 were underspent");
    assert!(court.world().player(pia).unwrap().learner.sleep_bonus_until() > court.world().now());
    court.log_out(pia);
    assert!(!court.log_in(pia).contains("sleep bonus"));
    let newcomer = court.newcomer("Una");
    assert_eq!(court.world().player(newcomer).unwrap().learner.sleep_bonus_until().0, 0);
}

fn with_blackout(more: &str) -> (Court, MobileId) {
    let days = "from = { starfall = 12, week = 4, day = 7 }\nuntil = { starfall = 1, week = 1, day = 1 }";
    let plan = Town::plan().file("templates/data/blackouts.toml", &format!("[[blackout]]\n{days}\n{more}"));
    vendor(plan, ALL)
}

#[test]
fn a_blackout_closes_vendors_on_the_operators_dates() {
    let (mut court, pia) = with_blackout("");
    gets(&mut court, "ruby", &[]);
    court.plays(pia, LIST, "closed today, for a trade blackout");
    court.expect(pia, "/vendors", "closed today");
    court.wait("2h");
    sells(&mut court);
}

#[test]
fn a_blackout_may_spare_the_kingdoms_own_citizens() {
    let (mut court, pia) = with_blackout("foreigners_only = true");
    price(&mut court, "ruby", &[]);
    court.as_owner(pia, "#go britain_market");
    court.plays(pia, &["talk to vendor", "sell goods"], "buy from no foreigner today");
}

#[test]
fn vendors_and_market_list_the_kingdoms_vendors() {
    let (mut court, pia) = vendor(Town::plan(), &["vendor", "gems", "7", "0"]);
    let read = court.expect(pia, "/vendors", "Odo the vendor*gems*7");
    assert!(read.contains("Aldith") && !read.contains("Cuthbert") && contains(&read, "jewelry 6000 6000"), "{read}");
    court.expect(pia, "vendors highmere", "Cuthbert");
    court.expect(pia, "/market ruby", "Odo the vendor");
    assert!(!court.expect(pia, "/market katana", "Aldith").contains("Odo"));
}
