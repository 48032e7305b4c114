//! Things that burn: lanterns and campfires.

use crate::{
    model::{ItemId, ItemPlace, LedgerReason, MobileId, Skill, SkillValue},
    protocol::Outcome,
    rules::{creation, movement, refusals::ARMS_LENGTH, skills},
    world::{StoredTimer, World},
};

crate::messages! {
    LIT("goods-lit") = "You light { $item }.";
    PUT_OUT("goods-put-out") = "You put out { $item }.";
    NO_SPARK("goods-no-spark", cliloc 501696) = "You fail to ignite the campfire.";
    INDOORS("goods-indoors") = "A campfire belongs out of doors.";
    ONE_BURNS("goods-fire-burns-already") = "A fire burns here already.";
    NOT_IN_PACK("goods-fire-not-in-pack") = "You must pick it up first.";
}

pub const CAMPFIRE: &str = "campfire";

pub(super) const BURN_OUT: StoredTimer =
    StoredTimer::on_item("burn_out", |world, fire| world.remove_item(fire, LedgerReason::CAMPFIRES));

/// Lights a lantern or puts it out. Its template's `lit_graphic` prop is how it looks while it burns.
pub fn set_lit(world: &mut World, lantern: ItemId, lit: bool) -> Outcome {
    let burning = world.item_template(world.item(lantern)?).props.get("lit_graphic");
    let graphic = burning.and_then(|graphic| u16::try_from(graphic.as_u64()?).ok()).filter(|_| lit);
    let details = world.item_mut(lantern)?.details_mut();
    (details.lit, details.graphic) = (lit, graphic);
    Ok(())
}

pub(super) fn use_lantern(world: &mut World, player: MobileId, lantern: ItemId) -> Outcome {
    let lit = !world.item(lantern)?.details().lit;
    set_lit(world, lantern, lit)?;
    world.tell(player, if lit { LIT } else { PUT_OUT }.with("item", world.definite_name(lantern)));
    movement::show_light(world, player)
}

/// A try uses the kindling, whether or not it catches.
pub(super) fn use_kindling(world: &mut World, player: MobileId, kindling: ItemId) -> Outcome {
    let here = world.position_of(player)?;
    NOT_IN_PACK.unless(world.carries(player, kindling))?;
    INDOORS.when(world.terrain().is_indoors(here))?;
    ONE_BURNS.when(world.items_near(here, ARMS_LENGTH).into_iter().any(|item| world.is_a(item, "fire")))?;
    let fire = creation::item(world, CAMPFIRE, 1)?;
    world.use_up(kindling, 1, LedgerReason::CAMPFIRES)?;
    if !skills::check(world, player, Skill::Camping, SkillValue::whole(-150), SkillValue::whole(100)) {
        world.tell(player, NO_SPARK);
        return Ok(());
    }
    world.tell(player, LIT.with("item", world.item_name(&fire)));
    let fire = world.add_item(fire, ItemPlace::Ground(here), LedgerReason::CAMPFIRES)?;
    world.set_timer(fire, &BURN_OUT, world.now() + world.settings().ultima.goods.campfire_minutes.duration());
    Ok(())
}
