//! One search of every seller's goods and orders, the towns' shops and the market.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{
    directory, labels,
    records::{address, record},
    tasks::seller::{orders, stock},
    visit::choice,
};
use crate::{
    model::{Gold, Key, MobileId, words},
    protocol::{Outcome, Report},
    rules::{
        allowances,
        goods::{self, money},
        land, movement,
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    NO_SUCH_GOODS("search-no-such-goods") = "There are no goods or pets called \"{ $name }\".";
    TITLE("search-title") = "Looking for { $name }";
    FOR_SALE("search-for-sale") = "For sale";
    WANTED("search-wanted") = "Wanted";
    GOODS_COLUMN("search-goods-column") = "What";
    PRICE_COLUMN("search-price-column") = "Price";
    SELLER_COLUMN("search-seller-column") = "Seller";
    EACH("search-price-each") = "{ $price } each";
    NO_SELLERS("search-no-sellers") = "No seller has any, or wants any.";
    IN_SHOPS("search-in-shops") = "In the towns, { $keeper } sells { $goods } for { $price } gold.";
    ON_MARKET("search-on-market") = "Merchants deal in { $goods }: `/market { $goods }`.";
    WALK_LABEL("search-walk-label") = "Walk to";
    SHOP("search-shop") = "{ $seller }, { $address }";
}

const MAX_KINDS: usize = 12;
const MAX_ROWS: usize = 20;
/// So that nobody can fill the list.
const MAX_ROWS_PER_ACCOUNT: usize = 2;
/// Of each kind of goods, only so many of the best prices are looked at.
const MAX_LOOKED_AT: usize = 500;

pub(super) static VERBS: &[Verb] = &[HelpTopic::SEE.verb(
    &["search", "find"],
    "search WARE",
    "Finds who sells or wants a thing or a pet, best price first: sellers, shops and the market.",
    search,
)];

/// The item and creature templates that have all the words in their name or id.
fn kinds_named(world: &World, name: &str) -> Vec<Key> {
    let items = world.content.items.iter().map(|(id, template)| (id, goods::labels(id, template)));
    let pets = world.content.taming.creatures.keys().map(|id| (id, vec![id.to_string(), words::plural(id)]));
    goods::all_fits(name, items.chain(pets)).into_iter().unique().take(MAX_KINDS).cloned().collect()
}

/// A seller's employer, if the player can get to the seller.
fn employer_if_open(world: &World, player: MobileId, seller: MobileId) -> Option<MobileId> {
    let servant = record(world, seller).ok()?;
    servant.employer.filter(|_| land::rights::is_welcome_at(world, player, servant.spot))
}

/// The sellers and numbers of the listings, or of the orders, with the best prices that the player could really get.
fn best(world: &World, player: MobileId, kinds: &[Key], are_orders: bool) -> Vec<(MobileId, u32)> {
    let tables = &world.tables.servants;
    let index = if are_orders { &tables.orders_by_price } else { &tables.consignments_by_price };
    let mut found = Vec::new();
    for kind in kinds {
        let (first, last) = ((kind.clone(), Gold(0), MobileId(0), 0), (kind.clone(), Gold(u64::MAX), MobileId(0), 0));
        let listings = index.range(first..last).map(|&(_, price, seller, number)| (price, seller, number));
        if are_orders {
            found.extend(listings.rev().take(MAX_LOOKED_AT));
        } else {
            found.extend(listings.take(MAX_LOOKED_AT));
        }
    }
    found.sort_unstable();
    if are_orders {
        found.reverse();
    }
    let (mut rows, mut counts, mut employers) = (Vec::new(), BTreeMap::<&Key, usize>::new(), BTreeMap::new());
    for (price, seller, number) in found {
        if !are_orders && !stock::get(world, seller, number).is_ok_and(|it| stock::is_in_stock(world, seller, it)) {
            continue;
        }
        let employer = *employers.entry(seller).or_insert_with(|| employer_if_open(world, player, seller));
        let Some(employer) = employer.filter(|&it| !are_orders || money::balance(world, it) >= price) else { continue };
        let Ok(claimant) = allowances::claimant_of(world, employer) else { continue };
        let count = counts.entry(claimant).or_default();
        *count += 1;
        if *count <= MAX_ROWS_PER_ACCOUNT {
            rows.push((seller, number));
        }
        if rows.len() == MAX_ROWS {
            break;
        }
    }
    rows
}

fn search(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let name = words.without(&["for"]).text;
    let kinds = kinds_named(world, name);
    NO_SUCH_GOODS.with("name", name).when(kinds.is_empty())?;
    let tables = &world.tables.servants;
    let (on_sale, wanted) = (best(world, player, &kinds, false), best(world, player, &kinds, true));

    let mut report = Report::new(TITLE.with("name", name));
    if on_sale.is_empty() && wanted.is_empty() {
        report = report.paragraph(NO_SELLERS);
    }
    if !on_sale.is_empty() {
        let rows = on_sale.iter().filter_map(|&(seller, number)| {
            let it = stock::get(world, seller, number).ok()?;
            let price = if it.each { EACH.with("price", it.price).into() } else { it.price.to_string() };
            Some([stock::name(world, it), price, world.definite_name(seller), address(world, seller)])
        });
        report = report.heading(FOR_SALE).table([GOODS_COLUMN, PRICE_COLUMN, SELLER_COLUMN, labels::WHERE], rows);
    }
    if !wanted.is_empty() {
        let rows = wanted.iter().filter_map(|key @ &(seller, _)| {
            Some([
                orders::describe(world, tables.orders.get(key)?),
                world.definite_name(seller),
                address(world, seller),
            ])
        });
        report = report.heading(WANTED).table([GOODS_COLUMN, SELLER_COLUMN, labels::WHERE], rows);
    }
    report = with_shops_and_market(world, report, &kinds);

    let mut choices = Vec::new();
    for seller in on_sale.iter().chain(&wanted).map(|&(seller, _)| seller).unique() {
        let label = SHOP.with("seller", world.definite_name(seller)).with("address", address(world, seller));
        choices.push(choice(label, move |world| {
            let counter = world.position_of(seller)?;
            movement::visit(world, player, &world.definite_name(seller), counter)
        }));
    }
    if choices.is_empty() {
        world.show_report(player, report);
        return Ok(());
    }
    choices.push(choice(labels::CLOSE, |_| Ok(())));
    world.offer(player, report.into(), WALK_LABEL, choices)
}

fn with_shops_and_market(world: &World, mut report: Report, kinds: &[Key]) -> Report {
    let mut listed = BTreeSet::new();
    for (keeper, shop) in world.content.goods.shops.iter() {
        for offer in shop.sells.iter().filter(|offer| kinds.contains(offer.stock.template())) {
            let goods = goods::stock_name(world, &offer.stock);
            if listed.insert(goods.clone()) {
                let line = IN_SHOPS.with("keeper", goods::keeper_title(world, keeper));
                report = report.paragraph(line.with("goods", words::with_article(&goods)).with("price", offer.price));
            }
        }
    }
    let mut on_market = kinds.iter().filter(|&kind| world.content.market.wares.contains_key(kind));
    if let Some(first) = on_market.next() {
        report.body.extend(directory::dealers(world, first).body);
    }
    for kind in on_market {
        report = report.paragraph(ON_MARKET.with("goods", &world.content.items.or_forgotten(kind).name));
    }
    report
}
