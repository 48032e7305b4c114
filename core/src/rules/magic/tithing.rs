//! Gold given at an ankh, which pays for the spells of Chivalry.

use crate::{
    model::{Gold, MobileId},
    protocol::{Form, Message, Outcome},
    rules::{combat::ANKH, goods::money, module::MenuItem, refusals::DEAD},
    world::World,
};

crate::messages! {
    TITHE_GOLD("magic-tithe-gold", cliloc 3006198) = "Tithe Gold";
    NO_ANKH("magic-no-ankh") = "A tithe is given at an ankh. Every town's temple has one: go temple.";
    TOO_MUCH("magic-too-much") = "You can tithe { $room } gold more at most.";
    TITHED("magic-tithed") = "You tithe { $gold } gold, and have { $gold2 } tithing points.";
    POINTS("magic-points") = "You have { $tithe } tithing points. Each gold piece tithed at an ankh gives one.";
}

const ANKH_TILES: u16 = 8;
const MOST_POINTS: u32 = 100_000;
const SOUND: u16 = 0x243;

pub(super) fn points(world: &World, player: MobileId) -> Outcome<Message> {
    Ok(POINTS.with("tithe", world.mobile(player)?.caster.tithe))
}

pub(super) fn tithe(world: &mut World, player: MobileId, gold: u32) -> Outcome {
    let giver = world.present(player)?;
    let (here, points) = (giver.position, giver.caster.tithe);
    DEAD.unless(giver.is_alive())?;
    NO_ANKH.unless(world.items_near(here, ANKH_TILES).into_iter().any(|item| world.is_a(item, ANKH)))?;
    let room = MOST_POINTS.saturating_sub(points);
    TOO_MUCH.with("room", room).when(gold > room)?;
    money::pay(world, player, Gold(gold.into()), "tithes")?;
    world.mobile_mut(player)?.caster.tithe = points + gold;
    world.tell(player, TITHED.with("gold", gold).with("gold2", points + gold));
    world.play_sound(here, SOUND);
    Ok(())
}

pub(super) fn menu_item(player: MobileId) -> MenuItem {
    MenuItem::new(TITHE_GOLD, ANKH_TILES, move |world| {
        let form = Form::new("Tithe").paragraph(points(world, player)?).number("Gold", 1, MOST_POINTS.into(), None);
        world.ask(player, form, move |world, answer| tithe(world, player, answer.number(0) as u32))
    })
}
