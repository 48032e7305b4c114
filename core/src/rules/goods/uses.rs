//! What a double click on an everyday thing does, and what its tooltip says.

use std::time::Duration;

use super::{appetite, carving, dyeing, fire, gathering, liquids, meal, padlocks, purposes, recipes, vessels};
use crate::{
    model::{Item, ItemId, MobileId, Skill, SkillValue},
    protocol::{Animation, Command, Message, Outcome, SpeechKind},
    rules::{skills, speech},
    world::World,
};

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
    FINE_SHOW("goods-fine-show") = "makes a puppet bow, dance and die most affectingly";
    POOR_SHOW("goods-poor-show") = "tangles a puppet in its own strings";
}

const SHOW_LASTS: Duration = Duration::from_secs(5);

/// Whether a double click does no more than show what is inside.
pub fn only_opens(world: &World, id: ItemId) -> bool {
    world.item(id).is_ok_and(|item| world.item_template(item).container.is_some() && item.details().liquid.is_none())
}

pub(super) fn use_item(world: &mut World, player: MobileId, id: ItemId) -> Option<Outcome> {
    let holds_liquid = liquids::content(world, id).is_some();
    let act = match () {
        _ if only_opens(world, id) => World::open_container,
        _ if dyeing::dye_in(world, id).is_some() => dyeing::use_dye,
        _ if holds_liquid && world.is_a(id, "sealable") => vessels::ask_into,
        _ if holds_liquid => appetite::drink,
        _ if vessels::is_vessel(world, id) => vessels::ask_from,
        _ if appetite::is_edible(world, id) => appetite::eat,
        _ if world.is_a(id, vessels::WELL) => |world: &mut World, player, _| appetite::drink_water(world, player),
        _ if world.is_a(id, carving::BLADE) => carving::use_blade,
        _ if world.is_a(id, "lantern") => fire::use_lantern,
        _ if world.is_a(id, "kindling") => fire::use_kindling,
        _ if world.is_a(id, padlocks::PADLOCK) => padlocks::use_padlock,
        _ if world.is_a(id, "puppet") => |world: &mut World, player, _| {
            world.enqueue(player, Command::UseSkill { skill: Skill::Puppeteering, target: None });
            Ok(())
        },
        _ => {
            let as_a_tool = gathering::use_tool(world, player, id).or_else(|| recipes::use_tool(world, player, id));
            return as_a_tool.or_else(|| purposes::explain(world, id));
        }
    };
    Some(act(world, player, id))
}

pub(super) fn puppet_show(world: &mut World, player: MobileId) -> Outcome {
    super::labour::require_tool(world, player, Some("puppet"))?;
    skills::hold(world, player, SHOW_LASTS)?;
    let went_well = skills::check(world, player, Skill::Puppeteering, SkillValue::whole(-30), Skill::CAP);
    world.animate(player, Animation::Bow);
    speech::utter(world, player, SpeechKind::Emote, if went_well { FINE_SHOW } else { POOR_SHOW })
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
