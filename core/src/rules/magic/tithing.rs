//! Gold given at an ankh, which pays for the spells of Chivalry.

use crate::{
    model::{Gold, MobileId},
    protocol::{Form, Message, Outcome},
    rules::{combat::ANKH, goods::money, module::MenuItem, refusals::DEAD},
    world::World,
};

const TITHE_GOLD: Message = Message::cliloc(3006198, "Tithe Gold");
const NO_ANKH: Message = Message::new("A tithe is given at an ankh. Every town's temple has one: go temple.");
const TOO_MUCH: Message = Message::new("You can tithe {} gold more at most.");
const TITHED: Message = Message::new("You tithe {} gold, and have {} tithing points.");
const POINTS: Message = Message::new("You have {} tithing points. Each gold piece tithed at an ankh gives one.");

const ANKH_TILES: u16 = 8;
const MOST_POINTS: u32 = 100_000;
const SOUND: u16 = 0x243;

pub(super) fn points(world: &World, player: MobileId) -> Outcome<Message> {
    Ok(POINTS.with(world.mobile(player)?.caster.tithe))
}

pub(super) fn tithe(world: &mut World, player: MobileId, gold: u32) -> Outcome {
    let giver = world.present(player)?;
    let (here, points) = (giver.position, giver.caster.tithe);
    DEAD.unless(giver.is_alive())?;
    NO_ANKH.unless(world.items_near(here, ANKH_TILES).into_iter().any(|item| world.is_a(item, ANKH)))?;
    let room = MOST_POINTS.saturating_sub(points);
    TOO_MUCH.with(room).when(gold > room)?;
    money::pay(world, player, Gold(gold.into()), "tithes")?;
    world.mobile_mut(player)?.caster.tithe = points + gold;
    world.tell(player, TITHED.with(gold).with(points + gold));
    world.play_sound(here, SOUND);
    Ok(())
}

pub(super) fn menu_item(player: MobileId) -> MenuItem {
    MenuItem::new(TITHE_GOLD, ANKH_TILES, move |world| {
        let form = Form::new("Tithe").paragraph(points(world, player)?).number("Gold", 1, MOST_POINTS.into(), None);
        world.ask(player, form, move |world, answer| tithe(world, player, answer.number(0) as u32))
    })
}
