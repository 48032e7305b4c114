//! What a double click on an everyday thing does.

use std::time::Duration;

use super::{appetite, carving, dyeing, fire, gathering, liquids, padlocks, purposes, recipes, vessels};
use crate::{
    model::{ItemId, MobileId, Skill, SkillValue},
    protocol::{Animation, Command, Outcome, SpeechKind},
    rules::{skills, speech},
    world::World,
};

crate::messages! {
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
