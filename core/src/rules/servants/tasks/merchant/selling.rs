//! A customer sells to a merchant.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    counters::{Terms, WHY, counters, is_counter, name, parcel, stores},
    custody,
};
use crate::{
    content::market::Storage,
    model::{Gold, Grams, ItemId, Key, Rarity, words},
    protocol::{Form, Outcome, Report},
    rules::{
        goods::{liquids, money},
        market::{self, state::Parcel},
        servants::{ledger, state::Task, tasks::data::find, visit::Visit},
    },
    world::{GameEvent, World},
};

crate::messages! {
    NOTHING_LEFT("merchant-nothing-left") = "Put what you would sell in { $containers } first, and then talk to me.";
    NO_COUNTER("merchant-no-counter") = "I have no container to take goods in just now.";
    OTHER_TRADE("merchant-other-trade") = "That is not a ware of my trade.";
    WRONG_STORE("merchant-wrong-store") = "That belongs in { $home }.";
    TOO_POOR("merchant-too-poor") = "That is below my minimum quality of { $least }.";
    TOO_MANY("merchant-too-many") = "I quote { $most } lines at a time. Sell these, and ask me again for the rest.";
    CHEATING("merchant-cheating") = "These are not the goods that I priced. That is cheating, and the deal is off.";
    NOT_THERE("merchant-not-there") = "Some of those goods are no longer in my container, so nothing is sold.";
    PRICES_FELL("merchant-prices-fell") = "Prices have fallen since I quoted them, so nothing is sold. Look again.";
    NO_DEAL("merchant-selling-no-deal") = "You sell nothing.";
    SOLD("merchant-selling-sold") = "You sell { $sold }, and { $total } gold is paid into your bank.";
}

const MAX_LINES: usize = 50;

struct Quote {
    /// A stack, or a barrel for its liquid.
    item: ItemId,
    name: String,
    parcel: Parcel,
    price: Gold,
}

/// The customer's goods in all the merchant's containers, each with the container that it is in.
fn goods_of(world: &World, visit: Visit, task: &Task) -> Vec<(ItemId, ItemId)> {
    let containers = counters(world, task).into_iter().map(|(container, _)| container).unique();
    let with_goods =
        |container| custody::goods_of(world, visit.player, container).into_iter().map(move |id| (container, id));
    containers.flat_map(with_goods).collect()
}

/// Prices one line. `ahead` is what the lines before it would add to the market.
fn quote(
    world: &World,
    task: &Task,
    (container, item): (ItemId, ItemId),
    ahead: &mut BTreeMap<Key, Grams>,
) -> Outcome<Quote> {
    let parcel = parcel(world, item)?;
    let ware = market::ware(world, &parcel.ware).map_err(|_| OTHER_TRADE)?;
    OTHER_TRADE.when(item != container && world.item(item)?.details().rarity != Rarity::Common)?;
    let home = match ware.storage {
        Storage::Liquid => "a barrel",
        Storage::Food => "a food storage bin or a crate",
        Storage::Bulk => "a crate or a bulk bin",
    };
    WRONG_STORE.with("home", home).unless(stores(world, container).contains(&ware.storage))?;
    let lines = counters(world, task).into_iter().filter(|&(it, terms)| it == container && terms.covers(ware.trade));
    let Terms { min_quality, profit, .. } = (lines.map(|(_, terms)| terms))
        .min_by_key(|terms| (parcel.quality < terms.min_quality, terms.profit))
        .ok_or(OTHER_TRADE)?;
    TOO_POOR.with("least", min_quality).when(parcel.quality < min_quality)?;
    let ahead = ahead.entry(parcel.ware.clone()).or_default();
    let price = market::bid(world, &parcel, *ahead, profit)?;
    *ahead += parcel.weight();
    Ok(Quote { item, name: name(world, item)?, parcel, price })
}

pub(super) fn show_quotes(world: &mut World, visit: Visit, task: &Task) -> Outcome {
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
    let mut report = Report::new(format!("Sell to {}", world.definite_name(visit.servant)));
    for stack in goods {
        if quotes.len() == MAX_LINES {
            report = report.paragraph(TOO_MANY.with("most", MAX_LINES));
            break;
        }
        match quote(world, task, stack, &mut ahead) {
            Ok(quote) => quotes.push(quote),
            Err(why) => refused.push(format!("{}: {why}", words::capitalised(&name(world, stack.1)?))),
        }
    }
    let report = refused.into_iter().unique().take(MAX_LINES).fold(report, Report::paragraph);
    if quotes.is_empty() {
        world.show_report(visit.player, report);
        return Ok(());
    }
    let lines = quotes.iter().map(|Quote { name, parcel, price, .. }| {
        format!("{}, QL {}, {}: {price} gold", words::capitalised(name), parcel.quality, parcel.weight())
    });
    let (form, task) = (Form::from(report).ticks("Goods", lines).submit("Sell"), task.id);
    visit.ask(world, form, move |world, answer| {
        let ticked: Vec<_> = answer.ticks(0).iter().map(|&line| &quotes[line]).collect();
        sell(world, visit, &find(world, visit.servant, task)?, &ticked)
    })
}

fn sell(world: &mut World, visit: Visit, task: &Task, quotes: &[&Quote]) -> Outcome {
    NO_DEAL.when(quotes.is_empty())?;
    let (goods, mut ahead) = (goods_of(world, visit, task), BTreeMap::new());
    for quoted in quotes {
        let &stack = goods.iter().find(|&&(_, item)| item == quoted.item).ok_or(NOT_THERE)?;
        CHEATING.unless(parcel(world, quoted.item)? == quoted.parcel)?;
        if quote(world, task, stack, &mut ahead)?.price < quoted.price {
            visit.reply(world, PRICES_FELL)?;
            return show_quotes(world, visit, task);
        }
    }
    let total = quotes.iter().map(|quote| quote.price).sum();
    money::credit(world, visit.player, total, WHY)?;
    for Quote { item, parcel, .. } in quotes {
        match is_counter(world, *item) {
            true => liquids::draw(world, *item, parcel.weight()).map(drop)?,
            false => world.remove_item(*item, WHY)?,
        }
        world.report(GameEvent::Did { player: visit.player, deed: "market_sell", to: parcel.ware.clone() });
        market::put(world, parcel.clone());
    }
    let sold = if let [only] = quotes { only.name.clone() } else { words::counted(quotes.len() as u64, "lot") };
    world.tell(visit.player, SOLD.with("sold", sold).with("total", total));
    ledger::sale(world, visit.servant, Gold(0), Gold(0))
}
