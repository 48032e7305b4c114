//! Liquids in vessels. Each function does all that it is asked, or nothing.

use crate::{
    model::{Grams, ItemId, Liquid, MobileId, Quality},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    pub SEALED("goods-liquids-sealed") = "It is sealed. Unseal it first.";
    pub EMPTY("goods-empty") = "{ $vessel } is empty.";
    NOT_A_VESSEL("goods-liquids-not-a-vessel") = "{ $vessel } holds no liquid.";
    OCCUPIED("goods-occupied") = "{ $vessel } has something else in it.";
    TOO_LITTLE("goods-too-little") = "There is only { $grams } in { $vessel }.";
    NO_ROOM("goods-no-room") = "{ $vessel } has room for only { $room } more.";
    NO_VESSEL("goods-no-vessel") = "You need a vessel with room for { $liquid }, such as a small bucket.";
    SAME_VESSEL("goods-same-vessel") = "A vessel cannot be poured into itself.";
    NOT_SEALABLE("goods-not-sealable") = "Only a barrel can be sealed.";
    MEASURE("liquids-measure") = "{ $grams } of { $liquid }";
}

pub fn content(world: &World, vessel: ItemId) -> Option<&Liquid> {
    world.item(vessel).ok()?.details().liquid.as_ref()
}

/// Whether it holds neither liquid nor items.
pub fn is_empty(world: &World, vessel: ItemId) -> bool {
    world.item(vessel).is_ok_and(|item| item.details().liquid.is_none() && item.contents.is_empty())
}

/// How much more of that liquid it takes. Refused if it is sealed or holds something else.
pub fn room(world: &World, vessel: ItemId, kind: &str) -> Outcome<Grams> {
    let (item, name) = (world.item(vessel)?, world.definite_name(vessel));
    let capacity = world.item_template(item).vessel.filter(|_| item.amount == 1);
    let capacity = capacity.ok_or_else(|| NOT_A_VESSEL.with("vessel", &name))?;
    let held = item.details().liquid.as_ref();
    SEALED.when(item.details().sealed)?;
    OCCUPIED.with("vessel", &name).when(!item.contents.is_empty() || held.is_some_and(|held| held.kind != kind))?;
    Ok(Grams(capacity.0.saturating_sub(held.map_or(0, |held| held.grams.0))))
}

/// Adds liquid from nowhere. Its quality mixes with what is there, by weight.
pub fn fill(world: &mut World, vessel: ItemId, mut liquid: Liquid) -> Outcome {
    let room = room(world, vessel, &liquid.kind)?;
    NO_ROOM.with("vessel", world.definite_name(vessel)).with("room", room).when(liquid.grams > room)?;
    if let Some(held) = content(world, vessel) {
        let worth = |part: &Liquid| u128::from(part.grams.0) * u128::from(part.quality.get());
        let grams = held.grams + liquid.grams;
        liquid.quality = Quality::clamped(((worth(held) + worth(&liquid)) / u128::from(grams.0.max(1))) as i64);
        liquid.grams = grams;
    }
    world.item_mut(vessel)?.details_mut().liquid = Some(liquid).filter(|liquid| liquid.grams.0 > 0);
    Ok(())
}

fn measure(world: &World, vessel: ItemId, grams: Grams) -> Outcome<Liquid> {
    let held = content(world, vessel).ok_or_else(|| EMPTY.with("vessel", world.definite_name(vessel)))?;
    TOO_LITTLE.with("grams", held.grams).with("vessel", world.definite_name(vessel)).when(held.grams < grams)?;
    Ok(Liquid { grams, ..held.clone() })
}

/// Takes liquid out, through a seal too, as a tap does. A barrel that runs dry is unsealed.
pub fn draw(world: &mut World, vessel: ItemId, grams: Grams) -> Outcome<Liquid> {
    let drawn = measure(world, vessel, grams)?;
    let details = world.item_mut(vessel)?.details_mut();
    if let Some(held) = &mut details.liquid {
        held.grams.0 -= grams.0;
    }
    details.liquid.take_if(|held| held.grams.0 == 0);
    details.sealed &= details.liquid.is_some();
    Ok(drawn)
}

/// `draw` from one and `fill` the other.
pub fn pour(world: &mut World, from: ItemId, into: ItemId, grams: Grams) -> Outcome {
    SAME_VESSEL.when(from == into)?;
    fill(world, into, measure(world, from, grams)?)?;
    draw(world, from, grams).map(drop)
}

pub fn set_sealed(world: &mut World, barrel: ItemId, sealed: bool) -> Outcome {
    NOT_SEALABLE.unless(world.is_a(barrel, "sealable"))?;
    EMPTY.with("vessel", world.definite_name(barrel)).when(sealed && content(world, barrel).is_none())?;
    world.item_mut(barrel)?.details_mut().sealed = sealed;
    Ok(())
}

/// A vessel in the pack with room for so much: one that holds the same already, or else the roomiest.
pub(super) fn carried_vessel(world: &World, player: MobileId, kind: &str, grams: Grams) -> Outcome<ItemId> {
    let roomy = world.packed(player).into_iter().filter_map(|id| Some((room(world, id, kind).ok()?, id)));
    let best = roomy.filter(|&(room, _)| room >= grams).max_by_key(|&(room, id)| (content(world, id).is_some(), room));
    best.map(|(_, id)| id).ok_or_else(|| NO_VESSEL.with("liquid", measured(world, kind, grams)).into())
}

/// Puts new liquid in a vessel in the pack, and returns words for it.
pub(super) fn stow(world: &mut World, player: MobileId, liquid: Liquid) -> Outcome<String> {
    let words = measured(world, &liquid.kind, liquid.grams);
    fill(world, carried_vessel(world, player, &liquid.kind, liquid.grams)?, liquid)?;
    Ok(words)
}

/// `200 g of ale`.
pub(super) fn measured(world: &World, kind: &str, grams: Grams) -> String {
    MEASURE.with("grams", grams).with("liquid", &world.content.items.or_forgotten(kind).name).into()
}
