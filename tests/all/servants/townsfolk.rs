use liegeward_core::{model::Position, rules::allowances};

use super::*;

/// A game week.
const WEEK: &str = "21h";

/// Odo stands in Jhelom Inn, which Mara leases.
fn in_the_inn(settings: &[&str]) -> House {
    let mut town = Town::with(settings);
    let (mara, pia) = (town.newcomer("Mara"), town.newcomer("Pia"));
    town.types_all(mara, &["#set me bank 5000", "#set me strength 400", "#go jhelom_hall"]);
    town.plays(mara, &["talk to trader", "Lease Jhelom Inn"], "You lease");
    town.types(mara, "#go jhelom_inn");
    let contract = town.add_item(mara, "servant_contract");
    let mut house = House { town, mara, pia, odo: MobileId(0), contract };
    house.summon("Odo", "male");
    house
}

pub(super) fn tavern(price: &str) -> House {
    let mut house = in_the_inn(&[]);
    house.sealed_barrel("ale", 20_000);
    house.instructs(&["bartender", "Ale", "200", price, "yes"]);
    house.gives(house.mara, "beer_stein", "takes");
    house
}

fn takings_of_a_week(house: House) -> u64 {
    takings(house, WEEK)
}

fn takings(mut house: House, span: &str) -> u64 {
    for player in [house.mara, house.pia] {
        house.log_out(player);
    }
    house.wait(span);
    house.audit();
    house.earnings().0
}

#[test]
fn townsfolk_pay_nothing_for_water_and_a_player_is_told_what_it_is() {
    let mut house = in_the_inn(&[]);
    house.sealed_barrel("water", 20_000);
    house.instructs(&["bartender", "Elven wine", "200", "1", "yes"]);
    house.gives(house.mara, "beer_stein", "takes");
    let mara = house.mara;
    house.plays(mara, &["talk to Odo", "drink"], "Elven wine is water");
    assert_eq!(takings_of_a_week(house), 0);
}

#[test]
fn a_fair_tavern_makes_a_modest_profit_and_an_overpriced_one_does_not() {
    let costs = 7 * (15 + 6) + 150;
    let [fair, dear] = ["5", "20"].map(|price| takings_of_a_week(tavern(price)));
    assert!((costs + 100..costs * 3).contains(&fair), "{fair}");
    assert_eq!(dear, 0);
}

#[test]
fn announcements_and_a_good_place_bring_more_customers() {
    let plain = takings(tavern("5"), "12h");
    let mut announced = tavern("5");
    announced.instructs(&["announce", "Cold ale!", "always", "speak"]);
    assert!(takings(announced, "12h") > plain * 6 / 5);

    let (mut remote, ..) = house();
    remote.sealed_barrel("ale", 20_000);
    remote.instructs(&["bartender", "Ale", "200", "5", "yes"]);
    remote.gives(remote.mara, "beer_stein", "takes");
    assert_eq!(takings_of_a_week(remote), 0);
}

#[test]
fn the_ledger_says_when_prices_drive_customers_away() {
    let mut house = tavern("20");
    house.wait("3h");
    house.town.plays(house.mara, &["talk to Odo", "ledger"], "of the townsfolk found a price too high");
}

#[test]
fn a_shops_goods_are_not_bought_at_its_price_or_more() {
    for (price, sells) in [(80, false), (40, true)] {
        let mut house = in_the_inn(&[]);
        house.instructs(&["seller"]);
        house.town.add(house.mara, "katana");
        house.town.types(house.mara, &format!("consign katana for {price}"));
        assert_eq!(takings_of_a_week(house), if sells { price } else { 0 });
    }
}

#[test]
fn an_account_takes_no_more_than_its_share_of_a_day() {
    let mut house = in_the_inn(&["ultima.selling.account_budget=10"]);
    house.instructs(&["seller"]);
    house.town.add(house.mara, "iron_ingot 500");
    house.town.types(house.mara, "consign ingots for 5 each");
    assert!((60..=80).contains(&takings_of_a_week(house)));
}

#[test]
fn townsfolk_are_seen_only_while_a_player_is_near_and_none_stays() {
    let mut house = tavern("5");
    let mut read = String::new();
    for _ in 0..12 {
        house.wait("5m");
        read += &house.town.heard(house.mara);
    }
    assert!(contains(&read, "Ale, please. Here is your 5 gold."), "{read}");
    house.town.log_out(house.mara);
    house.wait("1m");
    for _ in 0..60 {
        house.wait("30s");
        assert!(house.world().all_mobiles().iter().all(|it| it.template != "townsfolk"));
    }
}

/// Each shop has an owner of its own, who restocks and collects every week. Returns the most that one has gained.
fn run_shops(shops: u16, weeks: u32) -> u64 {
    let mut town = Town::with(&["world.empty_field=true", "bench.pets=0"]);
    let market = town.world().content.places["jhelom_market"].on(Default::default());
    let mut kept = Vec::new();
    for number in 0..shops {
        let name = format!("Keeper{}{}", (b'a' + (number / 26) as u8) as char, (b'a' + (number % 26) as u8) as char);
        let (mara, contract) = (town.player(&name), ItemId::default());
        let mut house = House { town, mara, pia: mara, odo: MobileId(0), contract };
        house.types_all(mara, &["#set me bank 100000", "#set me strength 400"]);
        house.contract = house.add_item(mara, "servant_contract");
        house.summon("Odo", "male");
        let spot = Position { x: market.x + number % 8 * 3, y: market.y + number / 8 * 3, ..market };
        house.types_all(mara, &["#power demigod", &format!("#go {} {}", spot.x, spot.y), "use contract", "move here"]);
        house.types(mara, "#power player");
        house.instructs(&["seller"]);
        house.add(mara, "gold_ingot 5000");
        house.expect(mara, "consign ingots for 30 each", "up for sale");
        house.log_out(mara);
        kept.push((mara, house.odo));
        town = house.town;
    }
    for _ in 0..weeks {
        town.wait(WEEK);
        town.audit();
    }
    let earnings: Vec<_> = kept.iter().map(|&(_, odo)| town.world().balance(&GoldAccount::Earnings(odo)).0).collect();
    let days = u64::from(weeks) * 7 + 1;
    assert!(earnings.iter().sum::<u64>() <= 4000 * days, "{earnings:?}");
    assert!(earnings.iter().all(|&sum| sum > 0), "{earnings:?}");
    earnings.into_iter().max().unwrap() / days
}

#[test]
fn fifteen_shops_share_a_towns_budget_for_a_week() {
    assert!(run_shops(15, 1) <= 400);
}

#[test]
#[ignore = "runs a year of the calendar, which takes a minute"]
fn a_year_of_fifty_shops_keeps_the_ledger_balanced_and_each_players_gold_bounded() {
    assert!(run_shops(50, 48) <= 4000 / 50 + 5);
}

/// Callers enough to spend a small budget in half an hour.
const A_BUSY_DAY: &[&str] = &["ultima.selling.calls_per_day=240", "ultima.selling.town_budget=40"];

#[test]
fn townsfolk_spend_none_of_their_last_quarter_on_a_new_account() {
    let [old, new] = [false, true].map(|is_new| {
        let mut house = in_the_inn(A_BUSY_DAY);
        house.sealed_barrel("ale", 20_000);
        house.instructs(&["bartender", "Ale", "200", "3", "no"]);
        house.gives(house.mara, "beer_stein", "takes");
        if is_new {
            let account = house.world().player(house.mara).unwrap().account.clone();
            house.world_mut(|world| allowances::note_new_account(world, &account, None));
        }
        takings(house, "40m")
    });
    assert_eq!((old, new), (39, 30));
}

#[test]
fn townsfolk_buy_no_free_kit() {
    let [bought, free] = [false, true].map(|is_free| {
        let mut house = in_the_inn(A_BUSY_DAY);
        let mara = house.mara;
        house.instructs(&["seller"]);
        let katana = house.add_item(mara, "katana");
        if is_free {
            house.world_mut(|world| goods::mark_as_gifts(world, mara)).unwrap();
        }
        house.expect(mara, &format!("consign {katana} for 5"), "up for sale");
        takings(house, "20m")
    });
    assert_eq!((bought, free), (5, 0));
}

#[test]
fn a_drunk_is_asked_before_a_tip_makes_a_cheap_drink_dear() {
    let mut house = tavern("10");
    let pia = house.pia;
    house.as_owner(pia, "#go jhelom_inn; #set me bank 100; #set me drunkenness 100");
    house.plays(pia, &["buy ale"], "you will tip 50 more");
}
