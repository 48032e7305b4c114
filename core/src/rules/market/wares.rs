//! What the market deals in.

use crate::{
    content::market::{Commodity, WareStorage},
    model::Grams,
    protocol::Outcome,
    world::World,
};

crate::messages! {
    NOT_A_WARE("market-not-a-ware") = "Merchants do not deal in that.";
}

pub fn ware<'a>(world: &'a World, id: &str) -> Outcome<&'a Commodity> {
    world.content.market.wares.get(id).ok_or(NOT_A_WARE.into())
}

/// A weight as it is traded: `40` pieces, or `2.5 kg` of a liquid.
pub(super) fn quantity(ware: &Commodity, weight: Grams) -> String {
    if ware.storage == WareStorage::Liquid { weight.to_string() } else { (weight.0 / ware.unit.0).to_string() }
}
