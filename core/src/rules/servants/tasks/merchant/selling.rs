//! A customer sells to a merchant.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    counters::{MerchantLine, counters, name, parcel, priced_line, stores},
    crowding, custody, delivery,
    sale::{Sale, SaleLine},
};
use crate::{
    content::market::{Commodity, WareStorage},
    model::{Gold, Grams, ItemId, Key, MobileId, Rarity, words},
    protocol::{Form, Outcome, Report},
    rules::{
        allowances, goods,
        market::{self, state::Parcel},
        servants::{labels, state::Task, tasks::data::find, visit::ServantVisit},
    },
    world::World,
};

crate::messages! {
    NOTHING_LEFT("merchant-nothing-left") = "Put what you would sell in { $containers } first, and then talk to me.";
    NO_COUNTER("merchant-no-counter") = "I have no container to take goods in just now.";
    OTHER_TRADE("merchant-other-trade") = "That is not a ware of my trade.";
    TOO_POOR("merchant-too-poor") = "That is below my minimum quality of { $least }.";
    TOO_MANY("merchant-too-many") = "I quote { $most } lines at a time. Sell these, and ask me again for the rest.";
    CHEATING("merchant-cheating") = "These are not the goods that I priced. That is cheating, and the deal is off.";
    NOT_THERE("merchant-not-there") = "Some of those goods are no longer in my container, so nothing is sold.";
    PRICES_FELL("merchant-prices-fell") = "Prices have fallen since I quoted them, so nothing is sold. Look again.";
    NO_DEAL("merchant-selling-no-deal") = "You sell nothing.";
    BELONGS_IN_BARREL("merchant-belongs-in-barrel") = "That belongs in a barrel.";
    BELONGS_IN_FOOD_BIN("merchant-belongs-in-food-bin") = "That belongs in a food storage bin or a crate.";
    BELONGS_IN_BULK_BIN("merchant-belongs-in-bulk-bin") = "That belongs in a crate or a bulk bin.";
    GOODS_REFUSED("merchant-goods-refused") = "{ $goods }: { $reason }";
    GOODS_LABEL("merchant-goods-label") = "Goods";
}

const MAX_LINES: usize = 50;

struct Quote {
    /// A stack, or a barrel for its liquid.
    item: ItemId,
    name: String,
    parcel: Parcel,
    price: Gold,
}

/// What the customer has for sale, each with the container that it is in, or would be in if that had room.
fn goods_of(world: &World, visit: ServantVisit, task: &Task) -> Vec<(ItemId, ItemId)> {
    let mut goods = Vec::new();
    for container in counters(world, task).into_iter().map(|(container, _)| container).unique() {
        let mut items = custody::goods_of(world, visit.player, container);
        if crowding::is_taken_up(world, visit.player, container) {
            items.extend(world.packed(visit.player).into_iter().filter(|&id| belongs_in(world, id, container)));
        }
        goods.extend(items.into_iter().map(|id| (container, id)));
    }
    goods.into_iter().unique_by(|&(_, id)| id).collect()
}

/// Whether a carried stack, or the liquid in a carried vessel, is a ware that such a container stores.
fn belongs_in(world: &World, id: ItemId, container: ItemId) -> bool {
    let (Ok(item), Ok(parcel)) = (world.item(id), parcel(world, id)) else { return false };
    let is_stored_there = |ware: &Commodity| stores(world, container).contains(&ware.storage);
    item.contents.is_empty() && market::ware(world, &parcel.ware).is_ok_and(is_stored_there)
}

/// Prices one line. `ahead` is what the lines before it would add to the market.
fn quote(
    world: &World,
    seller: MobileId,
    task: &Task,
    (container, item): (ItemId, ItemId),
    ahead: &mut BTreeMap<Key, Grams>,
) -> Outcome<Quote> {
    goods::check_not_a_gift(world.item(item)?)?;
    let parcel = parcel(world, item)?;
    let ware = market::ware(world, &parcel.ware).map_err(|_| OTHER_TRADE)?;
    OTHER_TRADE.when(item != container && world.item(item)?.details().rarity != Rarity::Common)?;
    let wrong_store = match ware.storage {
        WareStorage::Liquid => BELONGS_IN_BARREL,
        WareStorage::Food => BELONGS_IN_FOOD_BIN,
        WareStorage::Bulk => BELONGS_IN_BULK_BIN,
    };
    wrong_store.unless(stores(world, container).contains(&ware.storage))?;
    let lines = counters(world, task).into_iter().filter(|&(it, terms)| it == container && terms.covers(ware.trade));
    let MerchantLine { min_quality, profit, .. } = (lines.map(|(_, terms)| terms))
        .min_by_key(|terms| (parcel.quality < terms.min_quality, terms.profit))
        .ok_or(OTHER_TRADE)?;
    TOO_POOR.with("least", min_quality).when(parcel.quality < min_quality)?;
    let ahead = ahead.entry(parcel.ware.clone()).or_default();
    let price = market::bid(world, &parcel, *ahead, profit)?;
    market::check_share(world, seller, &parcel, *ahead)?;
    *ahead += parcel.weight();
    Ok(Quote { item, name: name(world, item)?, parcel, price })
}

pub(super) fn show_quotes(world: &mut World, visit: ServantVisit, task: &Task) -> Outcome {
    let goods = goods_of(world, visit, task);
    if goods.is_empty() {
        let containers: Vec<_> =
            counters(world, task).into_iter().map(|it| world.definite_name(it.0)).unique().collect();
        let advice = if containers.is_empty() {
            NO_COUNTER
        } else {
            NOTHING_LEFT.with("containers", words::listed(&containers, "or"))
        };
        return visit.reply(world, advice);
    }
    let (mut quotes, mut refused, mut ahead) = (Vec::new(), Vec::new(), BTreeMap::new());
    let mut report = Report::new(labels::SELL_TO.with("servant", world.definite_name(visit.servant)));
    for stack in goods {
        if quotes.len() == MAX_LINES {
            report = report.paragraph(TOO_MANY.with("most", MAX_LINES));
            break;
        }
        match quote(world, visit.player, task, stack, &mut ahead) {
            Ok(quote) => quotes.push(quote),
            Err(why) => {
                refused.push(GOODS_REFUSED.with("goods", name(world, stack.1)?).with("reason", why).to_string())
            }
        }
    }
    let report = refused.into_iter().unique().take(MAX_LINES).fold(report, Report::paragraph);
    if quotes.is_empty() {
        world.show_report(visit.player, report);
        return Ok(());
    }
    let lines = quotes.iter().map(|quote| priced_line(&quote.name, &quote.parcel, quote.price));
    let (form, task) = (Form::from(report).ticks(GOODS_LABEL, lines).submit(labels::SELL), task.id);
    visit.ask(world, form, move |world, answer| {
        let ticked: Vec<_> = answer.ticks(0).iter().map(|&line| &quotes[line]).collect();
        sell(world, visit, &find(world, visit.servant, task)?, &ticked)
    })
}

fn sell(world: &mut World, visit: ServantVisit, task: &Task, quotes: &[&Quote]) -> Outcome {
    NO_DEAL.when(quotes.is_empty())?;
    let (goods, mut ahead) = (goods_of(world, visit, task), BTreeMap::new());
    let account = allowances::claimant_of(world, visit.player)?.clone();
    let (mut lines, mut limits) = (Vec::new(), BTreeMap::new());
    for quoted in quotes {
        let &stack = goods.iter().find(|&&(_, item)| item == quoted.item).ok_or(NOT_THERE)?;
        CHEATING.unless(parcel(world, quoted.item)? == quoted.parcel)?;
        if quote(world, visit.player, task, stack, &mut ahead)?.price < quoted.price {
            visit.reply(world, PRICES_FELL)?;
            return show_quotes(world, visit, task);
        }
        limits.insert(quoted.parcel.ware.clone(), market::ware(world, &quoted.parcel.ware)?.flood);
        let lot = market::new_lot(world, Some(account.clone()), quoted.parcel.clone());
        let counter = if delivery::is_liquid(world, &quoted.parcel) { quoted.item } else { stack.0 };
        lines.push(SaleLine { lot, price: quoted.price, item: quoted.item, counter });
    }
    let sale = Sale {
        seller: visit.player,
        seller_name: world.mobile(visit.player)?.name.clone(),
        servant: visit.servant,
        goods: if let [only] = quotes { only.name.clone() } else { labels::LOTS.with("count", quotes.len()).into() },
        lines,
        limits,
    };
    sale.begin(world)
}
