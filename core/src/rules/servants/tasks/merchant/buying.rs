//! A customer buys from a merchant: the kind of ware, the ware, what of it, and which lots.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    counters::{counters, counters_for, priced_line, suits, trade_name},
    purchase::Purchase,
};
use crate::{
    content::market::WareStorage,
    model::{Item, ItemId, Key, Quality, words},
    protocol::{Form, Message, Outcome},
    rules::{
        kingdoms,
        market::{self, LotFilter, LotOffer, state::LotPart},
        servants::{
            labels,
            records::record,
            state::Task,
            tasks::data::find,
            visit::{ServantVisit, choice},
        },
    },
    world::World,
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
    NO_DEAL("merchant-buying-no-deal") = "You buy nothing.";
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
        buy(world, shopper.visit, &filter.ware, containers, &ticked)
    })
}

fn buy(world: &mut World, visit: ServantVisit, ware: &Key, counters: Vec<ItemId>, offers: &[&LotOffer]) -> Outcome {
    let price = offers.iter().map(|offer| offer.price).sum();
    let purchase = Purchase {
        buyer: visit.player,
        buyer_name: world.mobile(visit.player)?.name.clone(),
        servant: visit.servant,
        counters,
        ware: ware.clone(),
        parts: offers.iter().map(|offer| LotPart { number: offer.lot, amount: offer.parcel.amount }).collect(),
        parcels: offers.iter().map(|offer| offer.parcel.clone()).collect(),
        price,
        tax: market::tax(price, tax_percent(world, visit)?),
        kingdom: record(world, visit.servant)?.kingdom.clone(),
    };
    purchase.begin(world)
}
