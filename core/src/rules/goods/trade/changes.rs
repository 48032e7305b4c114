//! Whether an offer is still what both players last saw, so that nobody accepts one and gets another.

use std::collections::BTreeMap;

use super::{side, window};
use crate::{
    model::{Item, ItemId, MobileId},
    protocol::Outcome,
    rules::{goods::state::OfferChange, land::plots},
    world::World,
};

crate::messages! {
    TAKEN_BACK("trade-shrunk") = "{ $partner } has taken something back. Look the offer over, and accept again.";
    ALTERED("trade-altered") = "Something that { $partner } offers has changed. Look it over, and accept again.";
}

fn goods_now(world: &World, player: MobileId) -> Outcome<Vec<Item>> {
    world.contents_within(window(world, player)?).into_iter().map(|id| world.item(id).cloned()).collect()
}

/// A pet or a plot can change while the token or the paper that stands for it does not.
fn particulars(world: &World, goods: &[Item]) -> BTreeMap<ItemId, String> {
    let stands_for_more = |item: &&Item| item.details().transfer.is_some() || plots::key_of(world, item.id).is_some();
    goods
        .iter()
        .filter(stands_for_more)
        .map(|it| (it.id, world.with_particulars(String::new(), it.id.into())))
        .collect()
}

pub(super) fn have_goods_changed(world: &World, player: MobileId) -> bool {
    let (Some(side), Ok(now)) = (world.tables.goods.trades.get(&player), goods_now(world, player)) else {
        return false;
    };
    let is_same = |(was, is): (&Item, &Item)| (was.id, was.amount) == (is.id, is.amount) && was.is_like(is);
    side.shown.len() != now.len() || !side.shown.iter().zip(&now).all(is_same)
}

/// The goods, and all that they stand for.
pub(super) fn is_as_shown(world: &World, player: MobileId) -> bool {
    let side = world.tables.goods.trades.get(&player);
    !have_goods_changed(world, player) && side.is_none_or(|it| it.shown_particulars == particulars(world, &it.shown))
}

/// Keeps the goods as they are about to be shown, and any change that could be for the worse.
pub(super) fn note(world: &mut World, player: MobileId) -> Outcome {
    let goods = goods_now(world, player)?;
    let particulars = particulars(world, &goods);
    let side = side(world, player)?;
    for was in &side.shown {
        let Some(is) = goods.iter().find(|is| is.id == was.id && is.amount >= was.amount) else {
            side.change = Some(OfferChange::TakenBack);
            break;
        };
        if !is.is_like(was) || particulars.get(&is.id) != side.shown_particulars.get(&is.id) {
            side.change.get_or_insert(OfferChange::Altered);
        }
    }
    (side.shown, side.shown_particulars) = (goods, particulars);
    Ok(())
}

/// Refuses the first acceptance after this player's offer has changed.
pub(super) fn warn_of(world: &mut World, player: MobileId) -> Outcome {
    let warning = match side(world, player)?.change.take() {
        Some(OfferChange::TakenBack) => TAKEN_BACK,
        Some(OfferChange::Altered) => ALTERED,
        None => return Ok(()),
    };
    Err(warning.with("partner", world.definite_name(player)).into())
}
