//! Making, moving and destroying items, with every index kept in step. Whether there is room is for the rules.
//!
//! Whatever appears or vanishes does so for a named reason, and is tallied under it: gold in the ledger, and
//! other items here.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    GameEvent, Payment, World,
    mobiles::nearest_first,
    sectors::{Positioned, unlist},
};
use crate::{
    content::items::GOLD,
    model::{
        Gold, GoldAccount, Grams, Item, ItemId, ItemPlace, Layer, LedgerReason, MobileId, Position, TimerDeadlines,
    },
    protocol::{Failure, Outcome},
};

crate::messages! {
    NO_IDS_LEFT("items-no-ids-left") = "The world has no ids left for another item.";
    pub INSIDE_ITSELF("items-inside-itself") = "A thing cannot go inside itself.";
    pub NOT_THAT_MANY("items-not-that-many") = "There are not that many.";
}

/// An obstacle stops a walker whose feet are less than this far above or below it.
const BODY_HEIGHT: u8 = 16;

/// Where the outermost container of an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RootPlace {
    Ground(ItemId, Position),
    Worn(MobileId, Layer),
}

/// The items, other than gold, that one source or sink has added to the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NetItemsAdded {
    pub items: i128,
}

impl World {
    pub fn add_item(&mut self, item: Item, place: ItemPlace, why: LedgerReason) -> Outcome<ItemId> {
        let amount = item.amount;
        if item.template == GOLD {
            return self.add_coins(item, place, GoldAccount::Source(why));
        }
        let id = self.insert_item(item, place)?;
        self.flows.entry(why.name()).or_default().items += i128::from(amount);
        Ok(id)
    }

    /// Makes a stack of coins out of an account's gold.
    pub fn add_coins(&mut self, coins: Item, place: ItemPlace, from: GoldAccount) -> Outcome<ItemId> {
        let payment = Payment { from, to: GoldAccount::Coins, sum: Gold(coins.amount.into()) };
        self.check_coins(&coins, &payment)?;
        let id = self.insert_item(coins, place)?;
        self.post(&payment);
        if let (GoldAccount::Source(source), Some(holder)) = (payment.from, self.holder(id)) {
            self.record_gain(holder, source, payment.sum);
        }
        Ok(id)
    }

    /// Turns part or all of a stack of coins into an account's gold.
    pub fn spend_coins(&mut self, id: ItemId, amount: u32, to: GoldAccount) -> Outcome {
        let payment = Payment { from: GoldAccount::Coins, to, sum: Gold(amount.into()) };
        let coins = self.item(id)?;
        let left = coins.amount.checked_sub(amount).ok_or(NOT_THAT_MANY)?;
        self.check_coins(coins, &payment)?;
        self.post(&payment);
        if left == 0 {
            return self.erase(id);
        }
        self.item_mut(id)?.amount = left;
        Ok(())
    }

    fn check_coins(&self, coins: &Item, payment: &Payment) -> Outcome {
        if coins.template != GOLD || payment.from == payment.to {
            return Err(Failure::fault(format!("an item of {} cannot make {payment:?}", coins.template)));
        }
        Ok(self.check_payments(std::slice::from_ref(payment))?)
    }

    /// Whether so many more items can be made.
    pub fn check_item_ids(&self, wanted: usize) -> Outcome {
        NO_IDS_LEFT.when(self.items.len() + wanted > (ItemId::END.0 - ItemId::FIRST.0) as usize)
    }

    /// Each split of a stack takes an id, so a player could use them all up if they did not come round again.
    pub(super) fn take_item_id(&mut self) -> Option<ItemId> {
        let id = self.items.free_id(self.next_item.0, ItemId::END.0)?;
        self.next_item = ItemId(id + 1);
        Some(ItemId(id))
    }

    fn insert_item(&mut self, mut item: Item, place: ItemPlace) -> Outcome<ItemId> {
        self.check_place(place)?;
        let id = self.take_item_id().ok_or(NO_IDS_LEFT)?;
        (item.id, item.place, item.contents) = (id, place, Vec::new());
        self.timers.index(id.into(), &item.details().timers);
        self.items.insert(id.0, item);
        self.attach(id)?;
        self.item_mut(id)?;
        self.report(GameEvent::ItemMoved { item: id, from: None });
        Ok(id)
    }

    pub fn move_item(&mut self, id: ItemId, to: ItemPlace) -> Outcome {
        self.check_place(to)?;
        if let ItemPlace::Inside(container, _) = to {
            INSIDE_ITSELF.when(container == id || self.containers_of(container).any(|outer| outer == id))?;
        }
        let from = self.detach(id)?;
        self.item_mut(id)?.place = to;
        self.attach(id)?;
        self.report(GameEvent::ItemMoved { item: id, from: Some(from) });
        Ok(())
    }

    /// Destroys an item and all that it holds.
    pub fn remove_item(&mut self, id: ItemId, why: LedgerReason) -> Outcome {
        for inner in self.contents_within(id).into_iter().rev().chain([id]) {
            self.tally_destroyed(inner, self.item(inner)?.amount, why);
            self.erase(inner)?;
        }
        Ok(())
    }

    /// Destroys part or all of a stack.
    pub fn use_up(&mut self, id: ItemId, amount: u32, why: LedgerReason) -> Outcome {
        match self.item(id)?.amount.checked_sub(amount).ok_or(NOT_THAT_MANY)? {
            0 => self.remove_item(id, why),
            left => {
                self.tally_destroyed(id, amount, why);
                self.item_mut(id)?.amount = left;
                Ok(())
            }
        }
    }

    /// Leaves `amount` in this stack. The rest becomes a new stack in the same place.
    pub fn split_item(&mut self, id: ItemId, amount: u32) -> Outcome {
        let mut rest = self.item(id)?.clone();
        NOT_THAT_MANY.unless((1..=rest.amount).contains(&amount))?;
        if amount < rest.amount {
            rest.amount -= amount;
            if !rest.details().timers.is_empty() {
                rest.details_mut().timers = TimerDeadlines::new();
                rest.details_mut().script_timer_data.clear();
            }
            let place = rest.place;
            self.insert_item(rest, place)?;
            self.item_mut(id)?.amount = amount;
        }
        Ok(())
    }

    /// Pours one stack into a like one that has room for it.
    pub fn merge_items(&mut self, from: ItemId, into: ItemId) -> Outcome {
        INSIDE_ITSELF.when(from == into)?;
        self.item_mut(into)?.amount += self.item(from)?.amount;
        self.erase(from)
    }

    fn erase(&mut self, id: ItemId) -> Outcome {
        self.detach(id)?;
        let item = self.items.remove(id.0).ok_or(Failure::Gone)?;
        self.timers.forget(id.into(), &item.details().timers);
        self.unsaved.entities.insert(id.into());
        self.report(GameEvent::ItemRemoved(Box::new(item)));
        Ok(())
    }

    fn check_place(&self, place: ItemPlace) -> Outcome {
        match place {
            ItemPlace::Ground(_) => Ok(()),
            ItemPlace::Inside(container, _) => self.item(container).map(drop),
            ItemPlace::Worn(bearer, _) => self.mobile(bearer).map(drop),
        }
    }

    /// Lists an item in the place that it names.
    pub(super) fn attach(&mut self, id: ItemId) -> Outcome {
        let item = self.item(id)?;
        // Sorted, so that a restart changes no order.
        let list = |ids: &mut Vec<ItemId>| ids.insert(ids.partition_point(|&other| other < id), id);
        match item.place {
            ItemPlace::Ground(at) => {
                let blocks = self.item_template(item).blocks;
                let sector = self.sectors.at_mut(at);
                sector.items.push(Positioned { what: id, at });
                sector.obstacles.extend(blocks.then_some(Positioned { what: id, at }));
            }
            ItemPlace::Inside(container, _) => {
                list(&mut self.items.get_mut(container.0).ok_or(Failure::Gone)?.contents)
            }
            ItemPlace::Worn(bearer, _) => list(&mut self.mobile_mut_untracked(bearer)?.worn),
        }
        Ok(())
    }

    fn detach(&mut self, id: ItemId) -> Outcome<ItemPlace> {
        self.hide_item(id)?;
        let place = self.item(id)?.place;
        match place {
            ItemPlace::Ground(at) => {
                let sector = self.sectors.at_mut(at);
                unlist(&mut sector.items, |&listed| listed == id);
                unlist(&mut sector.obstacles, |&listed| listed == id);
            }
            ItemPlace::Inside(container, _) => {
                self.items.get_mut(container.0).ok_or(Failure::Gone)?.contents.retain(|&inner| inner != id);
            }
            ItemPlace::Worn(bearer, _) => self.mobile_mut_untracked(bearer)?.worn.retain(|&worn| worn != id),
        }
        Ok(place)
    }

    fn tally_destroyed(&mut self, id: ItemId, amount: u32, why: LedgerReason) {
        if self.item(id).is_ok_and(|item| item.template == GOLD) {
            self.post(&Payment { from: GoldAccount::Coins, to: GoldAccount::Sink(why), sum: Gold(amount.into()) });
        } else {
            self.flows.entry(why.name()).or_default().items -= i128::from(amount);
        }
    }

    pub fn flows(&self) -> &BTreeMap<&'static str, NetItemsAdded> {
        &self.flows
    }

    /// All the items that there should be, other than gold.
    pub fn issued(&self) -> NetItemsAdded {
        NetItemsAdded { items: self.flows.values().map(|flow| flow.items).sum() }
    }

    /// The containers around an item, innermost first.
    pub fn containers_of(&self, id: ItemId) -> impl Iterator<Item = ItemId> {
        let outer = |&inner: &ItemId| match self.item(inner).ok()?.place {
            ItemPlace::Inside(container, _) => Some(container),
            _ => None,
        };
        std::iter::successors(outer(&id), outer)
    }

    pub fn root(&self, id: ItemId) -> Outcome<RootPlace> {
        let outermost = self.containers_of(id).last().unwrap_or(id);
        match self.item(outermost)?.place {
            ItemPlace::Ground(at) => Ok(RootPlace::Ground(outermost, at)),
            ItemPlace::Worn(bearer, layer) => Ok(RootPlace::Worn(bearer, layer)),
            ItemPlace::Inside(..) => Err(Failure::Gone),
        }
    }

    /// Who has it: on their body, in their pack, in their bank box or on their side of a trade.
    pub fn holder(&self, id: ItemId) -> Option<MobileId> {
        if let Ok(RootPlace::Worn(bearer, _)) = self.root(id) { Some(bearer) } else { None }
    }

    /// Whether it is on that mobile's body or in its pack.
    pub fn carries(&self, mobile: MobileId, id: ItemId) -> bool {
        matches!(self.root(id), Ok(RootPlace::Worn(bearer, layer)) if bearer == mobile && layer.is_shown())
    }

    /// Everything in a container, at any depth, each after the container that holds it.
    pub fn contents_within(&self, container: ItemId) -> Vec<ItemId> {
        let mut all = self.item(container).map(|item| item.contents.clone()).unwrap_or_default();
        let mut next = 0;
        while let Some(&id) = all.get(next) {
            all.extend(self.item(id).iter().flat_map(|item| &item.contents));
            next += 1;
        }
        all
    }

    pub fn worn_on(&self, mobile: MobileId, layer: Layer) -> Option<ItemId> {
        let is_there = |&id: &ItemId| self.item(id).is_ok_and(|item| item.place == ItemPlace::Worn(mobile, layer));
        self.mobile(mobile).ok()?.worn.iter().copied().find(is_there)
    }

    /// Everything in a mobile's backpack, at any depth.
    pub fn packed(&self, mobile: MobileId) -> Vec<ItemId> {
        self.worn_on(mobile, Layer::Backpack).map(|pack| self.contents_within(pack)).unwrap_or_default()
    }

    /// Of a stack with its liquid, but without the items in it.
    pub fn own_weight(&self, item: &Item) -> Grams {
        let details = item.details();
        let liquid = details.liquid.as_ref().map_or(Grams(0), |liquid| liquid.grams);
        (details.weight.unwrap_or(self.item_template(item).weight) + liquid).times(item.amount)
    }

    /// With all that it holds.
    pub fn weight(&self, id: ItemId) -> Grams {
        let whole = |item: &Item| self.own_weight(item) + item.contents.iter().map(|&inner| self.weight(inner)).sum();
        self.item(id).map_or(Grams(0), whole)
    }

    /// What a mobile wears, has in its pack and offers in a trade.
    pub fn load(&self, mobile: MobileId) -> Grams {
        let worn = self.mobile(mobile).into_iter().flat_map(|mobile| &mobile.worn);
        worn.filter(|&&id| self.root(id) != Ok(RootPlace::Worn(mobile, Layer::Bank))).map(|&id| self.weight(id)).sum()
    }

    /// The items on the ground, nearest first and then by id.
    pub fn items_near(&self, centre: Position, tiles: u16) -> Vec<ItemId> {
        nearest_first(centre, self.sectors.near(centre, tiles, |sector| &sector.items))
    }

    /// The same items, in no set order.
    pub fn items_around(&self, centre: Position, tiles: u16) -> impl Iterator<Item = ItemId> {
        self.sectors.near(centre, tiles, |sector| &sector.items).map(|it| it.what)
    }

    /// No fewer than there are `items_around`, at a cost that does not grow with them.
    pub fn most_items_around(&self, centre: Position, tiles: u16) -> usize {
        self.sectors.most_items_near(centre, tiles)
    }

    /// The item that stops a walker on this tile, such as a shut door.
    pub fn obstacle_at(&self, at: Position) -> Option<ItemId> {
        let obstacles = self.sectors.at(at)?.obstacles.iter();
        let mut here = obstacles.filter(|it| it.at.is_within(0, at) && it.at.z.abs_diff(at.z) < BODY_HEIGHT);
        here.find(|it| self.item(it.what).is_ok_and(|item| !item.details().open)).map(|it| it.what)
    }
}
