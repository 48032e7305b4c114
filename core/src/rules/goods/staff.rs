//! `#getFood`, and the properties of `#set` for appetite and vessels.

use super::state::Appetite;
use super::{appetite, give, liquids};
use crate::{
    content::goods::LIQUID,
    model::{EntityId, Grams, ItemId, LedgerReason, Liquid, MobileId, Quality},
    protocol::Outcome,
    rules::{
        creation,
        verb::{HelpTopic, Verb, VerbInput, flag, number},
    },
    world::World,
};

crate::messages! {
    OUT_OF_RANGE("goods-out-of-range") = "That must be from 0 to { $most }.";
    NOT_A_LIQUID("goods-not-a-liquid") = "\"{ $value }\" is not a liquid. Write KIND [GRAMS] [QUALITY], or none.";
    TOO_MUCH("goods-staff-too-much") = "That holds { $most } grams at most.";
    NO_QUALITY("goods-staff-no-quality") = "A quality is from 1 to 100.";
    NOT_A_VESSEL("goods-staff-not-a-vessel") = "That holds no liquid.";
    SERVED("goods-served") = "You now have { $meal }.";
}

const BEST: i64 = 100;

pub(super) static VERBS: &[Verb] =
    &[HelpTopic::STAFF.verb(&["#getFood"], "#getFood", "Puts a meal of the best quality in your pack.", get_food)];

fn get_food(world: &mut World, player: MobileId, _: VerbInput) -> Outcome {
    let mut meal = creation::item(world, "meat_stew", 1)?;
    meal.quality = Some(Quality::clamped(BEST));
    world.tell(player, SERVED.with("meal", world.item_name(&meal)));
    let id = give(world, player, meal, LedgerReason::STAFF)?;
    world.set_it(player, id);
    Ok(())
}

pub(super) fn set(world: &mut World, thing: EntityId, property: &str, value: &str) -> Option<Outcome> {
    let feed = |world: &mut World, player, field: fn(&mut Appetite) -> &mut u8| {
        *field(&mut world.player_mut(player)?.appetite) = up_to(value, Appetite::FULL)?;
        Ok(())
    };
    Some(match (thing, property) {
        (EntityId::Mobile(id), "hunger") => feed(world, id, |appetite| &mut appetite.food),
        (EntityId::Mobile(id), "thirst") => feed(world, id, |appetite| &mut appetite.water),
        (EntityId::Mobile(id), "drunkenness") => {
            up_to(value, appetite::BLACKOUT).and_then(|level| appetite::set_drunkenness(world, id, level))
        }
        (EntityId::Item(id), "liquid") => set_liquid(world, id, value),
        (EntityId::Item(id), "sealed") => flag(value).and_then(|sealed| liquids::set_sealed(world, id, sealed)),
        _ => return None,
    })
}

fn up_to(value: &str, most: u8) -> Outcome<u8> {
    let points: i64 = number(value)?;
    OUT_OF_RANGE.with("most", most).unless((0..=most.into()).contains(&points))?;
    Ok(points as u8)
}

/// `red_wine`, `red_wine 5000` or `red_wine 5000 80`. No more goes in than fits.
fn set_liquid(world: &mut World, vessel: ItemId, value: &str) -> Outcome {
    let capacity = world.item_template(world.item(vessel)?).vessel.ok_or(NOT_A_VESSEL)?;
    let (figures, name): (Vec<_>, Vec<_>) =
        value.split(' ').partition(|word| word.starts_with(|it: char| it.is_ascii_digit()));
    let kind = name.join("_").to_lowercase();
    NOT_A_LIQUID.with("value", value).unless(kind == "none" || world.content.items.or_forgotten(&kind).is(LIQUID))?;
    let grams = figures.first().map_or(Ok(capacity), |grams| number(grams).map(Grams))?;
    TOO_MUCH.with("most", capacity.0).when(grams > capacity)?;
    let quality: i64 = figures.get(1).map_or(Ok(50), |quality| number(quality))?;
    NO_QUALITY.unless((1..=100).contains(&quality))?;
    let quality = Quality::clamped(quality);
    let details = world.item_mut(vessel)?.details_mut();
    details.liquid = (kind != "none" && grams.0 > 0).then(|| Liquid { kind: kind.into(), grams, quality });
    details.sealed &= details.liquid.is_some();
    Ok(())
}
