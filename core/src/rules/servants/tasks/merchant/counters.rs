//! A merchant's containers: the terms of each, what it takes, and how goods in it count for the market.

use serde::{Deserialize, Serialize};

use crate::{
    content::market::{ALL_TRADES, Commodity, WareStorage},
    model::{Gold, Grams, ItemId, Quality},
    protocol::{Message, Outcome},
    rules::{
        goods,
        market::state::Parcel,
        servants::{records::record, state::Task, stations, tasks::data::lines},
    },
    world::World,
};

crate::messages! {
    EVERY_TRADE("merchant-every-trade") = "all trades";
    PRICED_LINE("merchant-priced-line") = "{ $goods }, QL { $quality }, { $weight }: { $price } gold";
}

pub(super) const NAME: &str = "merchant";
pub(super) const PLAYERS_PROFIT: u8 = 3;

/// The kinds of container, and what each is for.
const STORES: [(&str, &[WareStorage]); 4] = [
    ("crate", &[WareStorage::Food, WareStorage::Bulk]),
    ("bulk_bin", &[WareStorage::Bulk]),
    ("food_bin", &[WareStorage::Food]),
    ("barrel", &[WareStorage::Liquid]),
];

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MerchantLine {
    pub trade: u16,
    pub min_quality: Quality,
    pub profit: u8,
}

impl MerchantLine {
    pub fn covers(self, trade: u16) -> bool {
        [ALL_TRADES, trade].contains(&self.trade)
    }
}

pub(super) fn stores(world: &World, container: ItemId) -> &'static [WareStorage] {
    STORES.iter().find(|(kind, _)| world.is_a(container, kind)).map_or(&[], |&(_, storages)| storages)
}

/// The lines whose containers stand ready.
pub(super) fn counters(world: &World, task: &Task) -> Vec<(ItemId, MerchantLine)> {
    lines(task).into_iter().flatten().filter(|&(container, _)| stations::is_standing(world, container)).collect()
}

/// Whether a line deals in this ware, and its container can hold it.
pub(super) fn suits(world: &World, container: ItemId, terms: MerchantLine, ware: &Commodity) -> bool {
    terms.covers(ware.trade) && stores(world, container).contains(&ware.storage)
}

pub(super) fn counters_for(world: &World, task: &Task, ware: &Commodity) -> Vec<(ItemId, MerchantLine)> {
    counters(world, task).into_iter().filter(|&(container, terms)| suits(world, container, terms, ware)).collect()
}

pub(super) fn trade_name(world: &World, trade: u16) -> String {
    world.content.market.trades.get(&trade).cloned().unwrap_or_else(|| EVERY_TRADE.into())
}

/// Whether a merchant works from this container.
pub(super) fn is_counter(world: &World, container: ItemId) -> bool {
    let keeper = stations::keeper_of(world, container).and_then(|servant| record(world, servant).ok());
    let tasks = keeper.into_iter().flat_map(|keeper| &keeper.tasks).filter(|task| task.kind == NAME);
    tasks.flat_map(|task| &task.lines).any(|line| line.container == container)
}

pub(super) fn is_on_counter(world: &World, item: ItemId) -> bool {
    world.containers_of(item).next().is_some_and(|container| is_counter(world, container))
}

pub(super) fn parcel(world: &World, id: ItemId) -> Outcome<Parcel> {
    let item = world.item(id)?;
    let (template, details) = (world.item_template(item), item.details());
    let is_poured_from = stores(world, id) == [WareStorage::Liquid] || world.holder(id).is_some();
    Ok(match details.liquid.clone().filter(|_| is_poured_from && !is_on_counter(world, id)) {
        Some(liquid) => {
            let amount = liquid.grams.0.try_into().unwrap_or(u32::MAX);
            Parcel { ware: liquid.kind, material: None, quality: liquid.quality, amount, each: Grams(1) }
        }
        None => Parcel {
            ware: item.template.clone(),
            material: details.material.clone().or_else(|| template.material.clone()),
            quality: goods::quality_of(item),
            amount: item.amount,
            each: details.weight.unwrap_or(template.weight),
        },
    })
}

pub(super) fn name(world: &World, id: ItemId) -> Outcome<String> {
    let (item, parcel) = (world.item(id)?, parcel(world, id)?);
    let is_liquid = parcel.ware != item.template;
    Ok(if is_liquid { world.content.items.or_forgotten(&parcel.ware).counted(1) } else { world.item_name(item) })
}

/// One line of a list of goods to buy or sell.
pub(super) fn priced_line(goods: &str, parcel: &Parcel, price: Gold) -> Message {
    PRICED_LINE
        .with("goods", goods)
        .with("quality", parcel.quality)
        .with("weight", parcel.weight())
        .with("price", price)
}
