//! What the tooltip of an everyday thing says.

use super::{liquids, meal};
use crate::{model::Item, protocol::Message, world::World};

crate::messages! {
    QUALITY("goods-quality") = "Quality { $quality }";
    WEIGHT("goods-weight") = "Weighs { $weight }";
    LIQUID("goods-liquid") = "Holds { $liquid } of quality { $quality }, out of { $most }";
    ROOM("goods-room") = "Empty, with room for { $most }";
    CONTENTS("goods-contents") = "Holds { $count } { $count ->
        [one] item
       *[other] items
    }, out of { $most }";
    NUTRITION("goods-nutrition") = "Fills { $nutrition }% of a stomach";
    MAKER("goods-maker", cliloc 1050043) = "Crafted by { $maker }";
    PADLOCKED("goods-padlocked") = "Padlocked by { $keyholder }";
    DYED("goods-dyed") = "Dyed { $colour }";
    CARVED("goods-uses-carved") = "Already carved";
    GIFT("goods-gift-label") = "Came free, so no shop buys it";
}

pub(super) fn describe(world: &World, item: &Item, lines: &mut Vec<Message>) {
    let (template, ware) = (world.item_template(item), item.ware());
    lines.extend(template.tooltip.iter().map(Message::plain));
    lines.extend(item.quality.map(|quality| QUALITY.with("quality", quality)));
    lines.extend(world.is_movable(item).then(|| WEIGHT.with("weight", world.weight(item.id))));
    match (&item.details().liquid, template.vessel, template.container) {
        (Some(held), Some(most), _) => {
            lines.push(
                LIQUID
                    .with("liquid", liquids::measured(world, &held.kind, held.grams))
                    .with("quality", held.quality)
                    .with("most", most),
            );
        }
        (_, Some(most), _) if item.contents.is_empty() => lines.push(ROOM.with("most", most)),
        (.., Some(limits)) if item.details().corpse.is_none() => {
            lines.push(CONTENTS.with("count", world.contents_within(item.id).len()).with("most", limits.max_items));
        }
        _ => {}
    }
    lines.extend(meal(world, item).map(|meal| NUTRITION.with("nutrition", meal.nutrition)));
    lines.extend(ware.maker.as_ref().map(|maker| MAKER.with("maker", maker)));
    lines.extend(ware.locked_by.map(|keyholder| PADLOCKED.with("keyholder", world.definite_name(keyholder))));
    lines.extend(ware.dyed.as_ref().map(|colour| DYED.with("colour", colour)));
    lines.extend(ware.carved.then_some(CARVED));
    lines.extend(ware.is_gift.then_some(GIFT));
}
