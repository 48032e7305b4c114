//! The names that each thing answers to.

use rustc_hash::FxHashMap;

use super::{NameMatch, fit};
use crate::{
    content::magic::RUNE,
    model::{EntityId, Item, ItemPlace, Key, Layer, words},
    world::World,
};

/// How well some words fit each thing. Thousands of items in view have only a few names among them.
pub(super) struct Fits<'a> {
    wanted: &'a [String],
    /// By template and name.
    of_items: FxHashMap<(&'a Key, String), Option<NameMatch>>,
}

impl<'a> Fits<'a> {
    pub fn new(wanted: &'a [String]) -> Fits<'a> {
        Fits { wanted, of_items: FxHashMap::default() }
    }

    pub fn of(&mut self, world: &'a World, thing: EntityId) -> Option<NameMatch> {
        let work_out = || fit(self.wanted, &labels(world, thing)?);
        match thing.item().and_then(|id| world.item(id).ok()) {
            Some(item) if !matches!(item.place, ItemPlace::Worn(..)) => {
                *self.of_items.entry((&item.template, name_with_any_count(world, item))).or_insert_with(work_out)
            }
            _ => work_out(),
        }
    }
}

/// Nobody names a stack by its size, so all stacks of a kind can share one name.
fn name_with_any_count(world: &World, item: &Item) -> String {
    world.name_of_part(item, item.amount.min(2))
}

/// The names that a thing answers to, in lower case.
fn labels(world: &World, thing: EntityId) -> Option<Vec<String>> {
    let labels = match thing {
        EntityId::Item(id) => {
            let item = world.item(id).ok()?;
            let noun = &world.item_template(item).name;
            // A follower's pack answers to the follower's name: `put bread in horse`.
            if let ItemPlace::Worn(bearer, Layer::Backpack) = item.place {
                let is_follower = world.mobile(bearer).ok()?.service.is_some();
                let names = if is_follower { labels(world, bearer.into())? } else { vec!["pack".to_owned()] };
                return Some([names, vec![noun.clone()]].concat());
            }
            // A rune that has been marked is no longer a blank rune, nor a Jhelom rune.
            if item.details().name.is_some() && world.is_a(id, RUNE) {
                vec![name_with_any_count(world, item), RUNE.to_owned(), words::plural(RUNE)]
            } else {
                vec![name_with_any_count(world, item), noun.clone(), words::plural(noun), item.template.to_string()]
            }
        }
        EntityId::Mobile(id) => {
            let mobile = world.mobile(id).ok()?;
            let role = match &mobile.service {
                Some(service) if service.hired().is_some() => "hireling",
                Some(_) => "pet",
                None if mobile.servant.is_some() => "servant",
                None => "",
            };
            let kind = world.mobile_template(mobile).name.as_deref().unwrap_or_default();
            let trades = mobile.servant.iter().flat_map(|servant| servant.trade_names()).map(String::from);
            [mobile.shown_name().as_str(), mobile.shown_title().map_or("", Key::as_str), kind, role, &mobile.template]
                .map(String::from)
                .into_iter()
                .chain(trades)
                .collect()
        }
    };
    Some(labels.into_iter().map(|label| label.to_lowercase()).collect())
}
