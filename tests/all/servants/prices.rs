use liegeward_core::{
    content::market::WareStorage,
    model::Dice,
    rules::market::{self, LotFilter, MAX_PROFIT, state::Parcel},
    world::World,
};

use super::*;
use crate::town::built_in_content;

fn logs(amount: u32) -> Parcel {
    Parcel { ware: "log".into(), material: None, quality: Quality::clamped(50), amount, each: Grams(1000) }
}

fn offers(world: &World, ware: &str, most: u32, profit: u8) -> Vec<market::LotOffer> {
    market::offers(
        world,
        &LotFilter { ware: ware.into(), material: None, most, least_quality: Quality::clamped(1) },
        profit,
    )
}

#[test]
fn every_trade_has_its_number_and_real_wares() {
    let market = &built_in_content().market;
    let numbers: Vec<u16> = [11..=18, 21..=33, 51..=56, 61..=62, 71..=72, 101..=109].into_iter().flatten().collect();
    assert_eq!(market.trades.keys().copied().collect::<Vec<_>>(), numbers);
    assert!(numbers.iter().all(|&trade| market.wares.values().any(|ware| ware.trade == trade)));
}

#[test]
fn a_players_merchant_pays_less_and_asks_more_than_a_city_merchant() {
    let mut town = empty_field();
    town.world_mut(|world| market::put(world, logs(100)));
    town.wait("84h");
    let world = town.world();
    let [city, player] = [0, 3].map(|profit| {
        (market::bid(&world, &logs(100), Grams(0), profit).unwrap(), offers(&world, "log", 100, profit)[0].price)
    });
    assert!(player.0 < city.0 && city.0 < city.1 && city.1 < player.1, "{city:?} {player:?}");
}

#[test]
fn prices_fall_as_a_ware_piles_up_until_it_floods_and_rise_as_it_is_bought_or_decays() {
    let mut town = empty_field();
    let bid = |town: &Town| market::bid(&town.world(), &logs(100), Grams(0), 0).map_err(|why| why.to_string());
    let mut bids = vec![bid(&town)];
    for amount in [2000, 2000, 950, 50] {
        town.world_mut(|world| market::put(world, logs(amount)));
        bids.push(bid(&town));
    }
    assert_eq!(bids[..3], [398, 334, 270].map(|price| Ok(Gold(price))));
    assert!(bids[3].as_ref().is_err_and(|why| why.contains("only 50 more")) && bids[4].is_err());
    town.world_mut(|world| market::take(world, &"log".into(), 1, 1000)).unwrap();
    assert_eq!(bid(&town), bids[2]);
    town.wait("756h");
    assert_eq!(bid(&town), bids[0]);
}

/// Whatever happens between a purchase and a sale, the best that can follow is an empty market and a city merchant.
#[test]
fn nothing_can_ever_be_bought_for_less_than_it_could_be_sold_for() {
    let (empty, content, mut dice) = (Town::new(), built_in_content(), Dice::new(5));
    let (mut town, mut compared) = (empty_field(), 0);
    for _ in 0..8 {
        for (id, ware) in &content.market.wares {
            let each = if ware.storage == WareStorage::Liquid { Grams(1) } else { ware.unit };
            let (amount, quality) = (dice.roll(1..=ware.flood.0 / each.0) as u32, Quality::clamped(dice.roll(1..=100)));
            town.world_mut(|world| {
                market::put(world, Parcel { ware: id.clone(), material: None, quality, amount, each })
            });
            let most = 1 << dice.roll(0..=20);
            for offer in offers(&town.world(), id, most, dice.roll(0..=MAX_PROFIT) / 2) {
                let best = market::bid(&empty.world(), &offer.parcel, Grams(0), 0).unwrap_or_default();
                assert!(best < offer.price, "{:?} costs {} and sells for {best}", offer.parcel, offer.price);
                compared += 1;
            }
        }
        town.wait("120h");
    }
    assert!(compared > 500);
}

#[test]
fn no_merchant_pays_more_for_a_ware_than_it_costs_to_buy_or_craft() {
    let content = built_in_content();
    let costs = content.goods.least_costs(&content.items);
    let gains = content.market.wares.iter().filter_map(|(id, ware)| {
        let cost = costs.get(id.as_str())? * if ware.storage == WareStorage::Liquid { 1000.0 } else { 1.0 };
        (ware.price * 0.75 > cost).then(|| format!("{id} costs {cost:.2} and sells for {}", ware.price * 0.75))
    });
    assert_eq!(gains.collect::<Vec<_>>(), Vec::<String>::new());
}

#[test]
fn a_ware_that_is_no_item_is_refused_with_its_file_and_line() {
    let trade = "[[trade]]\nnumber = 200\nname = 'x'\nkeeps_days = 99\nfloods_at = 9\nwares = { lgo = 1 }";
    let fault = Town::plan().file("templates/data/trades_more.toml", trade).fault();
    assert!(fault.contains("trades_more.toml:6") && fault.contains("no item `lgo`"), "{fault}");
}
