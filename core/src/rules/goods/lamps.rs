//! Things that burn.

use crate::{model::ItemId, protocol::Outcome, world::World};

/// Lights a lantern or puts it out. Its template's `lit_graphic` prop is how it looks while it burns.
pub fn set_lit(world: &mut World, lantern: ItemId, lit: bool) -> Outcome {
    let burning = world.item_template(world.item(lantern)?).props.get("lit_graphic");
    let graphic = burning.and_then(|graphic| u16::try_from(graphic.as_u64()?).ok()).filter(|_| lit);
    let details = world.item_mut(lantern)?.details_mut();
    (details.lit, details.graphic) = (lit, graphic);
    Ok(())
}
