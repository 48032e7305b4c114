//! What a servant has for sale, whatever its task, and a typed `buy` or `sell` at it.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{
    conversation,
    tasks::{
        self,
        seller::{orders, purchases, stock},
    },
    visit::{ServantVisit, choice},
};
use crate::{
    model::{EntityId, Gold, MobileId, words},
    protocol::{Form, Outcome},
    rules::goods,
    world::{DialogCallback, TradeRequest, World},
};

crate::messages! {
    NOT_SOLD("servants-ware-not-sold") = "{ $servant } has no \"{ $name }\" for sale. Type `search { $name }`.";
    WHICH_TITLE("servants-which-ware-title") = "Which do you want?";
    WHICH_LABEL("servants-which-ware-label") = "Buy";
    OPTION("servants-ware-option") = "{ $goods }, { $price } gold, from { $servant }";
}

/// A question lists no more than this many.
const MAX_CHOICES: usize = 9;
const MAX_COMPARED: usize = 100;
/// A typed line looks among no more servants than this.
const MAX_ASKED: usize = 4;

type SaleToPlayer = Box<dyn FnOnce(&mut World, ServantVisit, Option<u32>) -> Outcome>;

/// One thing that can be bought now.
pub struct ServantOffer {
    pub name: String,
    /// The very thing or pet, if it is not a serving.
    pub goods: Option<EntityId>,
    /// What a typed line may call it.
    pub labels: Vec<String>,
    pub price: Gold,
    /// The price at which no townsfolk would buy it.
    pub worth: Gold,
    /// Checks everything again, charges the player and hands over so many.
    pub sell_to_player: SaleToPlayer,
    /// Takes one out of the world. The caller sees to the gold.
    pub sell_to_townsfolk: DialogCallback,
}

pub(super) fn of(world: &World, servant: MobileId) -> Vec<ServantOffer> {
    tasks::known(world, servant).iter().flat_map(|(kind, task)| kind.wares(world, servant, task)).collect()
}

pub(super) fn answer(world: &mut World, request: &TradeRequest) -> Outcome {
    let player = request.player;
    let mut visits: Vec<_> = request.servants.iter().map(|&servant| ServantVisit { player, servant }).collect();
    let Some(&first) = visits.first() else { return Ok(()) };
    visits.retain(|visit| visit.check(world).is_ok());
    visits.truncate(MAX_ASKED);
    let nearest = visits.first().copied().unwrap_or(first);
    let is_seller = stock::is_seller(world, nearest.servant);
    match (request.player_buys, request.name.is_empty()) {
        (true, true) if is_seller => purchases::show_list(world, nearest),
        (true, false) if !visits.is_empty() => buy(world, &visits, request),
        (false, true) if is_seller => orders::show_list(world, nearest),
        (false, false) if is_seller => orders::sell_typed(world, nearest, request.count, &request.name),
        _ => conversation::open(world, nearest),
    }
}

fn buy(world: &mut World, visits: &[ServantVisit], request: &TradeRequest) -> Outcome {
    let mut offered = Vec::new();
    for &visit in visits {
        for mut ware in of(world, visit.servant) {
            let labels = std::mem::take(&mut ware.labels);
            offered.push(((visit, ware), labels));
        }
    }
    let (nearest, count) = (visits[0], request.count);
    let fitting = goods::best_fits(&request.name, offered).into_iter().map(|(_, it)| it);
    let mut fitting = distinct(world, fitting.sorted_by_key(|(_, ware)| ware.price));
    if fitting.len() == 1 {
        let (visit, ware) = fitting.remove(0);
        return (ware.sell_to_player)(world, visit, count);
    }
    if fitting.is_empty() {
        // A merchant's wares are the market's, which it sells in conversation.
        let is_merchant =
            tasks::known(world, nearest.servant).iter().any(|(kind, _)| kind.listing().name == "merchant");
        NOT_SOLD
            .with("servant", world.definite_name(nearest.servant))
            .with("name", &request.name)
            .unless(is_merchant)?;
        return conversation::open(world, nearest);
    }
    let mut choices = Vec::new();
    for (visit, ware) in fitting.into_iter().take(MAX_CHOICES) {
        let label = OPTION.with("goods", words::capitalised(&ware.name)).with("price", ware.price);
        let label = label.with("servant", world.definite_name(visit.servant));
        choices.push(choice(label, move |world| {
            visit.check(world)?;
            (ware.sell_to_player)(world, visit, count)
        }));
    }
    world.offer(request.player, Form::new(WHICH_TITLE), WHICH_LABEL, choices)
}

/// Those that differ in price or worth, each with a name that shows how.
fn distinct(
    world: &World,
    wares: impl Iterator<Item = (ServantVisit, ServantOffer)>,
) -> Vec<(ServantVisit, ServantOffer)> {
    let (mut seen, mut kept) = (BTreeSet::new(), Vec::new());
    for (visit, mut ware) in wares.take(MAX_COMPARED) {
        if let Some(goods) = ware.goods {
            ware.name = world.with_particulars(ware.name, goods);
        }
        let is_lot = ware.goods.is_some_and(|goods| stock::is_lot(world, goods));
        if seen.insert((ware.name.clone(), ware.price)) || is_lot {
            kept.push((visit, ware));
        }
    }
    kept
}
