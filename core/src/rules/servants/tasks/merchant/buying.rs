//! A customer buys from a merchant: the kind of ware, the ware, what of it, and which lots.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    counters::{counters, counters_for, priced_line, suits, trade_name},
    custody,
};
use crate::{
    content::market::WareStorage,
    model::{Gold, GoldAccount, Grams, Item, ItemId, ItemPlace, Key, LedgerReason, Liquid, Quality, words},
    protocol::{Form, Message, Outcome},
    rules::{
        creation,
        goods::{Exchange, check_room, liquids, money},
        kingdoms,
        market::{self, LotFilter, LotOffer, state::Parcel},
        servants::{
            labels,
            records::record,
            sales,
            state::Task,
            tasks::{data::find, deliver},
            visit::{ServantVisit, choice},
        },
    },
    world::{BANK_SHORT, GameEvent, World},
};

crate::messages! {
    NO_WARES("merchant-no-wares") = "I have no container to deliver anything in just now.";
    ON_OFFER("merchant-on-offer") = "On offer now: { $wares }.";
    NOTHING_ON_OFFER("merchant-nothing-on-offer") =
        "Nothing is on offer now. The market holds only what players sold to it some days ago.";
    NONE_ON_OFFER("merchant-none-on-offer") = "The market has none of that on offer.";
    STILL_LOCKED("merchant-still-locked") =
        "The market has none of that on offer yet. The next lot is released in { $wait }.";
    TAXED("merchant-taxed") = "You pay from your bank, and the kingdom adds a tax of { $percent }%.";
    PRICES_ROSE("merchant-prices-rose") =
        "Those lots have changed since I quoted them, so nothing is bought. Look again.";
    NO_BARREL("merchant-no-barrel") = "I need an empty barrel that holds { $weight } for that, so nothing is bought.";
    NO_SPACE("merchant-no-space") = "My containers have no room for { $weight } more, so nothing is bought.";
    NO_DEAL("merchant-buying-no-deal") = "You buy nothing.";
    BOUGHT("merchant-bought") =
        "You pay { $bill } gold from your bank, of which { $tax } is tax. Your goods are in { $container }.";
    KIND_OF_WARE_LABEL("merchant-kind-of-ware-label") = "Kind of ware";
    WARE_LABEL("merchant-ware-label") = "Ware";
    BUY_TITLE("merchant-buy-title") = "Buy from { $servant }";
    MOST_GRAMS_LABEL("merchant-most-grams-label") = "Most grams from each lot";
    MOST_PIECES_LABEL("merchant-most-pieces-label") = "Most pieces from each lot";
    ANY_MATERIAL("merchant-any-material") = "any";
    WARE_TITLE("merchant-ware-title") = "Choose a ware";
    SEARCH_TITLE("merchant-search-title") = "Narrow the search";
    SEARCH("merchant-search") = "Search";
    MATERIAL_LABEL("merchant-material-label") = "Material";
    LOTS_TITLE("merchant-lots-title") = "Lots on offer";
    LOTS_LABEL("merchant-lots-label") = "Lots";
    GOODS_OF_MATERIAL("merchant-goods-of-material") = "{ $goods } of { $material }";
}

const MAX_GRAMS_OF_LIQUID: u32 = 1_000_000;

/// A customer, and the task that serves them.
#[derive(Clone, Copy)]
struct Shopper {
    visit: ServantVisit,
    task: u32,
}

impl Shopper {
    /// The containers that could take this ware now, and the best profit modifier among them.
    fn counters(self, world: &World, ware: &str) -> Outcome<(Vec<ItemId>, u8)> {
        let task = find(world, self.visit.servant, self.task)?;
        let counters = counters_for(world, &task, market::ware(world, ware)?);
        let profit = counters.iter().map(|(_, terms)| terms.profit).min().ok_or(NO_WARES)?;
        Ok((counters.into_iter().map(|(container, _)| container).collect(), profit))
    }
}

pub(super) fn ask_trade(world: &mut World, visit: ServantVisit, task: &Task) -> Outcome {
    let shopper = Shopper { visit, task: task.id };
    let counters = counters(world, task);
    let dealt_in = world
        .content
        .market
        .wares
        .iter()
        .filter(|(_, ware)| counters.iter().any(|&(container, terms)| suits(world, container, terms, ware)));
    let stocked = dealt_in.clone().filter(|(id, _)| market::is_on_offer(world, id));
    let stocked = stocked.map(|(id, _)| &world.content.items.or_forgotten(id).name).join(", ");
    let stock = if stocked.is_empty() { NOTHING_ON_OFFER } else { ON_OFFER.with("wares", stocked) };
    let mut by_trade = BTreeMap::<u16, Vec<Key>>::new();
    for (id, ware) in dealt_in {
        by_trade.entry(ware.trade).or_default().push(id.clone());
    }
    let mut choices = Vec::new();
    for (trade, wares) in by_trade {
        choices
            .push(choice(words::capitalised(&trade_name(world, trade)), move |world| ask_ware(world, shopper, wares)));
    }
    if choices.is_empty() {
        return visit.reply(world, NO_WARES);
    }
    let form = Form::new(BUY_TITLE.with("servant", world.definite_name(visit.servant))).paragraph(stock);
    visit.offer(world, form, KIND_OF_WARE_LABEL, choices)
}

fn ask_ware(world: &mut World, shopper: Shopper, wares: Vec<Key>) -> Outcome {
    let label = |id: &Key| words::capitalised(&world.content.items.or_forgotten(id).name);
    let choices = wares.into_iter().map(|id| choice(label(&id), move |world| ask_filter(world, shopper, id))).collect();
    shopper.visit.offer(world, Form::new(WARE_TITLE), WARE_LABEL, choices)
}

fn ask_filter(world: &mut World, shopper: Shopper, ware: Key) -> Outcome {
    let is_liquid = market::ware(world, &ware)?.storage == WareStorage::Liquid;
    let (label, most) =
        if is_liquid { (MOST_GRAMS_LABEL, MAX_GRAMS_OF_LIQUID) } else { (MOST_PIECES_LABEL, Item::MAX_STACK) };
    let mut filter = LotFilter { ware, material: None, most, least_quality: Quality::clamped(1) };
    if market::offers(world, &filter, 0).is_empty() {
        let wait = market::next_unlocked(world, &filter.ware);
        return shopper
            .visit
            .reply(world, wait.map_or(NONE_ON_OFFER, |wait| STILL_LOCKED.with("wait", words::span(wait))));
    }
    let materials = market::materials(world, &filter.ware);
    let mut form = Form::new(SEARCH_TITLE).submit(SEARCH).number(label, 1, most.into(), Some(most.into())).number(
        labels::MINIMUM_QUALITY,
        1,
        100,
        Some(1),
    );
    if materials.len() > 1 {
        form = form
            .choice(MATERIAL_LABEL, [ANY_MATERIAL.to_string()].into_iter().chain(materials.iter().map(Key::to_string)));
    }
    shopper.visit.ask(world, form, move |world, answer| {
        (filter.most, filter.least_quality) = (answer.number(0) as u32, Quality::clamped(answer.number(1)));
        filter.material = answer.choice(2).checked_sub(1).map(|index| materials[index].clone());
        show_offers(world, shopper, filter)
    })
}

fn describe(world: &World, LotOffer { parcel, price, .. }: &LotOffer) -> Message {
    let template = world.content.items.or_forgotten(&parcel.ware);
    let mut name = template.counted(if template.is("liquid") { 1 } else { parcel.amount });
    if let Some(material) = parcel.material.as_ref().filter(|&own| Some(own) != template.material.as_ref()) {
        name = GOODS_OF_MATERIAL.with("goods", name).with("material", material).into();
    }
    priced_line(&name, parcel, *price)
}

fn tax_percent(world: &World, visit: ServantVisit) -> Outcome<u64> {
    Ok(kingdoms::tax_percent(world, &record(world, visit.servant)?.kingdom, visit.player))
}

fn show_offers(world: &mut World, shopper: Shopper, filter: LotFilter) -> Outcome {
    let offers = market::offers(world, &filter, shopper.counters(world, &filter.ware)?.1);
    if offers.is_empty() {
        return shopper.visit.reply(world, NONE_ON_OFFER);
    }
    let quoted_tax = tax_percent(world, shopper.visit)?;
    let taxed = TAXED.with("percent", quoted_tax);
    let form = Form::new(LOTS_TITLE).paragraph(taxed).ticks(LOTS_LABEL, offers.iter().map(|it| describe(world, it)));
    shopper.visit.ask(world, form.submit(labels::BUY), move |world, answer| {
        let ticked: Vec<_> = answer.ticks(0).iter().map(|&line| &offers[line]).collect();
        NO_DEAL.when(ticked.is_empty())?;
        let (containers, profit) = shopper.counters(world, &filter.ware)?;
        let has_tax_risen = tax_percent(world, shopper.visit)? > quoted_tax;
        for quoted in &ticked {
            let now = market::quote(world, &filter.ware, quoted.lot, quoted.parcel.amount, profit)?;
            if has_tax_risen || now.price > quoted.price || now.parcel != quoted.parcel {
                shopper.visit.reply(world, PRICES_ROSE)?;
                return show_offers(world, shopper, filter);
            }
        }
        buy(world, shopper.visit, &filter.ware, &containers, &ticked)
    })
}

fn buy(world: &mut World, visit: ServantVisit, ware: &Key, containers: &[ItemId], offers: &[&LotOffer]) -> Outcome {
    let ServantVisit { player, servant } = visit;
    let is_liquid = market::ware(world, ware)?.storage == WareStorage::Liquid;
    let weight: Grams = offers.iter().map(|offer| offer.parcel.weight()).sum();
    let (mut containers, mut stacks) = (containers.iter().copied(), Vec::new());
    let container = if is_liquid {
        containers
            .find(|&barrel| can_be_filled(world, barrel, ware, weight))
            .ok_or_else(|| NO_BARREL.with("weight", weight))?
    } else {
        for offer in offers {
            stacks.push(new_stack(world, &offer.parcel)?);
        }
        world.check_item_ids(stacks.len())?;
        containers
            .find(|&it| check_room(world, it, stacks.len(), weight).is_ok())
            .ok_or_else(|| NO_SPACE.with("weight", weight))?
    };

    let price = offers.iter().map(|offer| offer.price).sum();
    let tax = market::tax(price, tax_percent(world, visit)?);
    let bill = price + tax;
    BANK_SHORT.with("sum", bill).when(money::balance(world, player) < bill)?;
    let mut exchange = Exchange::new(LedgerReason::MARKET);
    exchange.pay(GoldAccount::Bank(player), GoldAccount::Sink(LedgerReason::MARKET), price);
    exchange.pay(GoldAccount::Bank(player), GoldAccount::Treasury(record(world, servant)?.kingdom.clone()), tax);
    exchange.check(world)?.apply();

    deliver(world, |world| {
        for LotOffer { lot, parcel, .. } in offers {
            market::take(world, ware, *lot, parcel.amount)?;
            if is_liquid {
                liquids::fill(
                    world,
                    container,
                    Liquid { kind: ware.clone(), grams: parcel.weight(), quality: parcel.quality },
                )?;
                custody::left(world, player, container)?;
            }
        }
        for stack in stacks {
            let stack = world.add_item(stack, ItemPlace::Inside(container, None), LedgerReason::MARKET)?;
            custody::left(world, player, stack)?;
        }
        sales::record_sale(world, servant, Gold(0), Gold(0))
    });
    world.tell(player, BOUGHT.with("bill", bill).with("tax", tax).with("container", world.definite_name(container)));
    world.report(GameEvent::Did { player, deed: "market_buy", to: ware.clone() });
    Ok(())
}

fn can_be_filled(world: &World, barrel: ItemId, liquid: &str, weight: Grams) -> bool {
    liquids::is_empty(world, barrel) && liquids::room(world, barrel, liquid).is_ok_and(|room| room >= weight)
}

/// A parcel as an item that is not in the world yet.
fn new_stack(world: &mut World, parcel: &Parcel) -> Outcome<Item> {
    let mut item = creation::item(world, &parcel.ware, parcel.amount)?;
    let template = world.item_template(&item);
    let material = parcel.material.clone().filter(|own| Some(own) != template.material.as_ref());
    let weight = Some(parcel.each).filter(|&each| each != template.weight);
    item.quality = Some(parcel.quality);
    (item.details_mut().material, item.details_mut().weight) = (material, weight);
    Ok(item)
}
