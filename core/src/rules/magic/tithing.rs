//! Gold given at an ankh, which pays for the spells of Chivalry.

use crate::{
    model::{Gold, LedgerReason, MobileId},
    protocol::{Form, Message, Outcome},
    rules::{combat::ANKH, goods::money, module::MenuItem, refusals::DEAD},
    world::World,
};

crate::messages! {
    TITHE_GOLD("magic-tithe-menu", cliloc 3006198) = "Tithe Gold";
    NO_ANKH("magic-tithe-no-ankh") = "A tithe is given at an ankh. Every town's temple has one: `go temple`.";
    TOO_MUCH("magic-tithe-too-much") = "You can tithe { $most } gold more at most.";
    TITHED("magic-tithe-given") = "You tithe { $gold } gold, and have { $points } tithing { $points ->
        [one] point
       *[other] points
    }.";
    POINTS("magic-tithe-points") = "You have { $points } tithing { $points ->
        [one] point
       *[other] points
    }. Each gold piece tithed at an ankh gives one.";
    TITLE("magic-tithe-title") = "Tithe";
    GOLD_LABEL("magic-tithe-gold-label") = "Gold";
}

const ANKH_TILES: u16 = 8;
const MOST_POINTS: u32 = 100_000;
const SOUND: u16 = 0x243;

pub(super) fn points(world: &World, player: MobileId) -> Outcome<Message> {
    Ok(POINTS.with("points", world.mobile(player)?.caster.tithe))
}

pub(super) fn tithe(world: &mut World, player: MobileId, gold: u32) -> Outcome {
    let giver = world.present(player)?;
    let (here, points) = (giver.position, giver.caster.tithe);
    DEAD.unless(giver.is_alive())?;
    NO_ANKH.unless(world.items_near(here, ANKH_TILES).into_iter().any(|item| world.is_a(item, ANKH)))?;
    let room = MOST_POINTS.saturating_sub(points);
    TOO_MUCH.with("most", room).when(gold > room)?;
    money::pay(world, player, Gold(gold.into()), LedgerReason::TITHES)?;
    world.mobile_mut(player)?.caster.tithe = points + gold;
    world.tell(player, TITHED.with("gold", gold).with("points", points + gold));
    world.play_sound(here, SOUND);
    Ok(())
}

pub(super) fn menu_item(player: MobileId) -> MenuItem {
    MenuItem::new(TITHE_GOLD, ANKH_TILES, move |world| {
        let form = Form::new(TITLE).paragraph(points(world, player)?).number(GOLD_LABEL, 1, MOST_POINTS.into(), None);
        world.ask(player, form, move |world, answer| tithe(world, player, answer.number(0) as u32))
    })
}
