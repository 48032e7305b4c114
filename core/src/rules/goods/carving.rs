//! Meat, hides and feathers from what has been killed.

use super::{gathering, give, labour};
use crate::{
    content::goods::Carcass,
    model::{ItemId, LedgerReason, MobileId, Skill, words},
    protocol::{Animation, Outcome},
    rules::{
        creation,
        module::ItemAccess,
        naming::{self, SearchScope},
        skills,
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::{CursorSpec, GameEvent, World},
};

crate::messages! {
    ON_WHAT("goods-carving-on-what", cliloc 1010018) = "What do you want to use this item on?";
    NOTHING_USEFUL("goods-nothing-useful", cliloc 500485) = "You see nothing useful to carve from the corpse.";
    NOT_A_CARCASS("goods-not-a-carcass") = "Only a dead animal can be carved.";
    BELOVED("goods-beloved") = "That was somebody's companion.";
    CARVED("goods-carving-carved") = "You carve { $names } from { $corpse }.";
}

pub(super) const BLADE: &str = "blade";

pub(super) static VERBS: &[Verb] = &[HelpTopic::WORK.verb(
    &["carve", "skin", "butcher"],
    "carve [X]",
    "Takes meat and hides from a dead animal, with a blade.",
    typed,
)];

fn typed(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let name = if words.is_empty() { "corpse" } else { words.text };
    let corpse = naming::item(world, player, name, SearchScope::Items, |world, id| carcass(world, id).is_ok())?;
    world.with_access(player, corpse, ItemAccess::Carve, move |world| carve(world, player, corpse));
    Ok(())
}

/// On anything but a corpse, a blade does whatever gathering it is the tool for.
pub(super) fn use_blade(world: &mut World, player: MobileId, blade: ItemId) -> Outcome {
    let aim = CursorSpec::new(ON_WHAT)
        .or_ground()
        .preferring(|world, _, it| it.item().is_some_and(|it| carcass(world, it).is_ok()));
    world.pick(player, aim, move |world, target| match target.item() {
        Some(corpse) => {
            world.with_access(player, corpse, ItemAccess::Carve, move |world| carve(world, player, corpse));
            Ok(())
        }
        None => gathering::use_tool(world, player, blade).unwrap_or(Err(NOT_A_CARCASS.into())),
    })
}

fn carcass(world: &World, id: ItemId) -> Outcome<&Carcass> {
    let item = world.item(id)?;
    let corpse = item.details().corpse.as_ref().ok_or(NOT_A_CARCASS)?;
    BELOVED.when(corpse.service().is_some())?;
    world.content.goods.carcasses.get(corpse.template()).filter(|_| !item.ware().carved).ok_or(NOTHING_USEFUL.into())
}

/// A practised cut gets half as much again.
fn carve(world: &mut World, player: MobileId, corpse: ItemId) -> Outcome {
    let yields = carcass(world, corpse)?.yields.clone();
    labour::require_tool(world, player, Some(BLADE))?;
    labour::require_strength(world, player)?;
    let is_deft = skills::practise(world, player, Skill::Butchering);
    let quality = labour::grade(labour::workmanship(world, player, Skill::Butchering));
    world.item_mut(corpse)?.ware_mut().carved = true;
    let mut names = Vec::new();
    for (template, amount) in yields {
        let mut cut = creation::item(world, &template, u32::from(amount) * if is_deft { 3 } else { 2 } / 2)?;
        cut.quality = Some(quality);
        names.push(world.item_name(&cut));
        give(world, player, cut, LedgerReason::CARVING)?;
        world.report(GameEvent::Did { player, deed: "gather", to: template });
    }
    world.animate(player, Animation::Work);
    world.tell(player, CARVED.with("names", words::listed(&names, "and")).with("corpse", world.definite_name(corpse)));
    Ok(())
}
