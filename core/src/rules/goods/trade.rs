//! Secure trade between two players.

use crate::{
    model::{ItemId, Layer, MobileId},
    protocol::{Message, Outcome},
    rules::subject::Need,
    world::{Root, World},
};

const IN_TRADE: Message = Message::new("That is on offer in a trade.");

pub fn partner(world: &World, player: MobileId) -> Option<MobileId> {
    world.books.goods.trades.get(&player).map(|side| side.partner)
}

/// Whether it lies in a trade window, at any depth.
pub fn is_in_trade(world: &World, item: ItemId) -> bool {
    matches!(world.root(item), Ok(Root::Worn(_, Layer::Trade)))
}

/// Either player may look into a bag on offer. Only its owner may change an offer, and nothing on offer is used.
pub(super) fn access(world: &World, player: MobileId, bearer: MobileId, item: ItemId, need: Need) -> Outcome {
    let is_party = partner(world, bearer).is_some_and(|partner| player == bearer || player == partner);
    let is_bag = world.item_template(world.item(item)?).container.is_some();
    IN_TRADE.unless(is_party && if need == Need::Use { is_bag } else { player == bearer })
}
