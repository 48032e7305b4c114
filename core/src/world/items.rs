//! Making, moving and destroying items, with every index kept in step. Whether there is room is for the rules.
//!
//! Whatever appears or vanishes does so for a named reason, and is tallied under it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    GameEvent, World,
    mobiles::nearest_first,
    sectors::{Positioned, unlist},
};
use crate::{
    content::items::GOLD,
    model::{Grams, Item, ItemId, ItemPlace, Layer, MobileId, Position, TimerDeadlines},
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

/// What one source or sink has added to the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flow {
    pub gold: i128,
    pub items: i128,
}

impl World {
    pub fn add_item(&mut self, item: Item, place: ItemPlace, why: &'static str) -> Outcome<ItemId> {
        let id = self.insert_item(item, place)?;
        self.tally_item(id, self.item(id)?.amount.into(), why);
        Ok(id)
    }

    fn insert_item(&mut self, mut item: Item, place: ItemPlace) -> Outcome<ItemId> {
        let id = self.next_item;
        NO_IDS_LEFT.unless(id < ItemId::END)?;
        self.check_place(place)?;
        self.next_item.0 += 1;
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
    pub fn remove_item(&mut self, id: ItemId, why: &'static str) -> Outcome {
        for inner in self.contents_within(id).into_iter().rev().chain([id]) {
            self.tally_item(inner, -i128::from(self.item(inner)?.amount), why);
            self.erase(inner)?;
        }
        Ok(())
    }

    /// Destroys part or all of a stack.
    pub fn use_up(&mut self, id: ItemId, amount: u32, why: &'static str) -> Outcome {
        match self.item(id)?.amount.checked_sub(amount).ok_or(NOT_THAT_MANY)? {
            0 => self.remove_item(id, why),
            left => {
                self.tally_item(id, -i128::from(amount), why);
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

    fn tally_item(&mut self, id: ItemId, amount: i128, why: &'static str) {
        let is_gold = self.item(id).is_ok_and(|item| item.template == GOLD);
        let flow = self.flows.entry(why).or_default();
        *(if is_gold { &mut flow.gold } else { &mut flow.items }) += amount;
    }

    /// For gold that enters or leaves a bank balance. Coins are tallied as they are made and destroyed.
    pub fn tally_gold(&mut self, why: &'static str, change: i128) {
        self.flows.entry(why).or_default().gold += change;
    }

    pub fn flows(&self) -> &BTreeMap<&'static str, Flow> {
        &self.flows
    }

    /// All the gold and items that there should be.
    pub fn issued(&self) -> Flow {
        let add = |sum: Flow, flow: &Flow| Flow { gold: sum.gold + flow.gold, items: sum.items + flow.items };
        self.flows.values().fold(Flow::default(), add)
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

    /// The item that stops a walker on this tile, such as a shut door.
    pub fn obstacle_at(&self, at: Position) -> Option<ItemId> {
        let obstacles = self.sectors.at(at)?.obstacles.iter();
        let mut here = obstacles.filter(|it| it.at.is_within(0, at) && it.at.z.abs_diff(at.z) < BODY_HEIGHT);
        here.find(|it| self.item(it.what).is_ok_and(|item| !item.details().open)).map(|it| it.what)
    }
}
