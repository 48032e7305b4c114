//! A customer buys from a merchant: the kind of ware, the ware, what of it, and which lots.

use itertools::Itertools;

use super::{
    counters::{WHY, counters, counters_for, suits, trade_name},
    custody,
};
use crate::{
    content::market::Storage,
    model::{GoldAccount, Reason, Gold, Grams, Item, ItemId, ItemPlace, Key, Liquid, Quality, words},
    protocol::{Form, Outcome},
    rules::{
        creation,
        goods::{Exchange, check_room, liquids, money},
        market::{self, Offer, Wish, state::Parcel},
        servants::{
            ledger,
            records::record,
            state::Task,
            tasks::data::find,
            visit::{Visit, choice},
        },
    },
    world::{BANK_SHORT, GameEvent, World},
};

crate::messages! {
    NO_WARES("merchant-no-wares") = "I have no container to deliver anything in just now.";
    ON_OFFER("merchant-on-offer") = "On offer now: { $stocked }.";
    NOTHING_ON_OFFER("merchant-nothing-on-offer") =
        "Nothing is on offer now. The market holds only what players sold to it some days ago.";
    NONE_ON_OFFER("merchant-none-on-offer") = "The market has none of that on offer.";
    STILL_LOCKED("merchant-still-locked") =
        "The market has none of that on offer yet. The next lot is released in { $span }.";
    TAXED("merchant-taxed") = "You pay from your bank, and the kingdom adds a tax of 5%.";
    PRICES_ROSE("merchant-prices-rose") =
        "Those lots have changed since I quoted them, so nothing is bought. Look again.";
    NO_BARREL("merchant-no-barrel") = "I need an empty barrel that holds { $a1 } for that, so nothing is bought.";
    NO_SPACE("merchant-no-space") = "My containers have no room for { $a1 } more, so nothing is bought.";
    NO_DEAL("merchant-buying-no-deal") = "You buy nothing.";
    BOUGHT("merchant-bought") =
        "You pay { $bill } gold from your bank, of which { $tax } is tax. Your goods are in { $container }.";
}

const MAX_GRAMS_OF_LIQUID: u32 = 1_000_000;

/// A customer, and the task that serves them.
#[derive(Clone, Copy)]
struct Errand {
    visit: Visit,
    task: u32,
}

impl Errand {
    /// The containers that could take this ware now, and the best profit modifier among them.
    fn counters(self, world: &World, ware: &str) -> Outcome<(Vec<ItemId>, u8)> {
        let task = find(world, self.visit.servant, self.task)?;
        let counters = counters_for(world, &task, market::ware(world, ware)?);
        let profit = counters.iter().map(|(_, terms)| terms.profit).min().ok_or(NO_WARES)?;
        Ok((counters.into_iter().map(|(container, _)| container).collect(), profit))
    }
}

pub(super) fn ask_trade(world: &mut World, visit: Visit, task: &Task) -> Outcome {
    let errand = Errand { visit, task: task.id };
    let counters = counters(world, task);
    let dealt_in = world
        .content
        .market
        .wares
        .iter()
        .filter(|(_, ware)| counters.iter().any(|&(container, terms)| suits(world, container, terms, ware)));
    let stocked = dealt_in.clone().filter(|(id, _)| market::is_on_offer(world, id));
    let stocked = stocked.map(|(id, _)| &world.content.items.or_forgotten(id).name).join(", ");
    let stock = if stocked.is_empty() { NOTHING_ON_OFFER } else { ON_OFFER.with("stocked", stocked) };
    let by_trade = dealt_in.sorted_by_key(|(_, ware)| ware.trade).chunk_by(|(_, ware)| ware.trade);
    let choices: Vec<_> = (by_trade.into_iter())
        .map(|(trade, wares)| {
            let wares = wares.map(|(id, _)| id.clone()).collect();
            choice(words::capitalised(trade_name(world, trade)), move |world| ask_ware(world, errand, wares))
        })
        .collect();
    drop(by_trade);
    if choices.is_empty() {
        return visit.reply(world, NO_WARES);
    }
    let form = Form::new(format!("Buy from {}", world.definite_name(visit.servant))).paragraph(stock);
    visit.offer(world, form, "Kind of ware", choices)
}

fn ask_ware(world: &mut World, errand: Errand, wares: Vec<Key>) -> Outcome {
    let label = |id: &Key| words::capitalised(&world.content.items.or_forgotten(id).name);
    let choices = wares.into_iter().map(|id| choice(label(&id), move |world| ask_wish(world, errand, id))).collect();
    errand.visit.offer(world, Form::new("Choose a ware"), "Ware", choices)
}

fn ask_wish(world: &mut World, errand: Errand, ware: Key) -> Outcome {
    let is_liquid = market::ware(world, &ware)?.storage == Storage::Liquid;
    let (label, most) = if is_liquid { ("Most grams", MAX_GRAMS_OF_LIQUID) } else { ("Most pieces", Item::MAX_STACK) };
    let mut wish = Wish { ware, material: None, most, least_quality: Quality::clamped(1) };
    if market::offers(world, &wish, 0).is_empty() {
        let wait = market::next_unlocked(world, &wish.ware);
        return errand
            .visit
            .reply(world, wait.map_or(NONE_ON_OFFER, |wait| STILL_LOCKED.with("span", words::span(wait))));
    }
    let materials = market::materials(world, &wish.ware);
    let mut form = (Form::new("Narrow the search").submit("Search"))
        .number(&format!("{label} from each lot"), 1, most.into(), Some(most.into()))
        .number("Minimum quality", 1, 100, Some(1));
    if materials.len() > 1 {
        form = form.choice("Material", ["any".to_owned()].into_iter().chain(materials.iter().map(Key::to_string)));
    }
    errand.visit.ask(world, form, move |world, answer| {
        (wish.most, wish.least_quality) = (answer.number(0) as u32, Quality::clamped(answer.number(1)));
        wish.material = answer.choice(2).checked_sub(1).map(|index| materials[index].clone());
        show_offers(world, errand, wish)
    })
}

fn describe(world: &World, Offer { parcel, price, .. }: &Offer) -> String {
    let template = world.content.items.or_forgotten(&parcel.ware);
    let name = template.counted(if template.is("liquid") { 1 } else { parcel.amount });
    let material = parcel.material.as_ref().filter(|&own| Some(own) != template.material.as_ref());
    let material = material.map(|material| format!(" of {material}")).unwrap_or_default();
    format!("{}{material}, QL {}, {}: {price} gold", words::capitalised(&name), parcel.quality, parcel.weight())
}

fn show_offers(world: &mut World, errand: Errand, wish: Wish) -> Outcome {
    let offers = market::offers(world, &wish, errand.counters(world, &wish.ware)?.1);
    if offers.is_empty() {
        return errand.visit.reply(world, NONE_ON_OFFER);
    }
    let form = Form::new("Lots on offer").paragraph(TAXED).ticks("Lots", offers.iter().map(|it| describe(world, it)));
    errand.visit.ask(world, form.submit("Buy"), move |world, answer| {
        let ticked: Vec<_> = answer.ticks(0).iter().map(|&line| &offers[line]).collect();
        NO_DEAL.when(ticked.is_empty())?;
        let (containers, profit) = errand.counters(world, &wish.ware)?;
        for quoted in &ticked {
            let now = market::quote(world, &wish.ware, quoted.lot, quoted.parcel.amount, profit)?;
            if now.price > quoted.price || now.parcel != quoted.parcel {
                errand.visit.reply(world, PRICES_ROSE)?;
                return show_offers(world, errand, wish);
            }
        }
        buy(world, errand.visit, &wish.ware, &containers, &ticked)
    })
}

fn buy(world: &mut World, visit: Visit, ware: &Key, containers: &[ItemId], offers: &[&Offer]) -> Outcome {
    let is_liquid = market::ware(world, ware)?.storage == Storage::Liquid;
    let weight: Grams = offers.iter().map(|offer| offer.parcel.weight()).sum();
    let container = containers.iter().copied().find(|&container| match is_liquid {
        true => {
            liquids::is_empty(world, container) && liquids::room(world, container, ware).is_ok_and(|it| it >= weight)
        }
        false => check_room(world, container, offers.len(), weight).is_ok(),
    });
    let container = container.ok_or_else(|| if is_liquid { NO_BARREL } else { NO_SPACE }.unnamed(weight))?;
    let price = offers.iter().map(|offer| offer.price).sum();
    let tax = market::tax(price);
    let (bill, kingdom) = (price + tax, record(world, visit.servant)?.kingdom.clone());

    BANK_SHORT.with("sum", bill).when(money::balance(world, visit.player) < bill)?;
    let mut exchange = Exchange::new(Reason::MARKET);
    exchange.pay(GoldAccount::Bank(visit.player), GoldAccount::Sink(Reason::MARKET), price);
    exchange.pay(GoldAccount::Bank(visit.player), GoldAccount::Treasury(kingdom), tax);
    exchange.check(world)?.apply();
    for Offer { lot, parcel, .. } in offers {
        market::take(world, ware, *lot, parcel.amount)?;
        let delivered = match is_liquid {
            true => {
                let liquid = Liquid { kind: ware.clone(), grams: parcel.weight(), quality: parcel.quality };
                liquids::fill(world, container, liquid).map(|()| container)?
            }
            false => unpack(world, parcel, container)?,
        };
        custody::left(world, visit.player, delivered)?;
    }
    world.tell(
        visit.player,
        BOUGHT.with("bill", bill).with("tax", tax).with("container", world.definite_name(container)),
    );
    world.report(GameEvent::Did { player: visit.player, deed: "market_buy", to: ware.clone() });
    ledger::sale(world, visit.servant, Gold(0), Gold(0))
}

fn unpack(world: &mut World, parcel: &Parcel, container: ItemId) -> Outcome<ItemId> {
    let mut item = creation::item(world, &parcel.ware, parcel.amount)?;
    let template = world.item_template(&item);
    let material = parcel.material.clone().filter(|own| Some(own) != template.material.as_ref());
    let weight = Some(parcel.each).filter(|&each| each != template.weight);
    item.quality = Some(parcel.quality);
    (item.details_mut().material, item.details_mut().weight) = (material, weight);
    world.add_item(item, ItemPlace::Inside(container, None), WHY)
}
