//! The townsfolk whom a player sees come in. The sale is made already, so nothing depends on their getting there.

use std::time::Duration;

use crate::{
    model::{Gold, LedgerReason, MobileId},
    protocol::{Message, Outcome},
    rules::{
        creation,
        movement::{self, StepResult},
        servants::state::Visitor,
        speech,
    },
    world::{StoredTimer, VIEW_RANGE, World},
};

crate::messages! {
    BUYS("townsfolk-buys") = "{ $goods }, please. Here is your { $price } gold.";
    TOO_DEAR("townsfolk-too-dear") = "{ $price } gold for { $goods }? Not today.";
}

pub const LEAVE: StoredTimer = StoredTimer::on_mobile("townsfolk.leave", leave);

const TEMPLATE: &str = "townsfolk";
const COMES_FROM: i32 = 9;
const LONGEST_STAY: Duration = Duration::from_secs(45);
/// In a busy market the others are only arithmetic.
const MOST_IN_VIEW: usize = 4;

pub(super) fn errand(goods: &str, price: Gold) -> Message {
    BUYS.with("goods", goods).with("price", price)
}

pub(super) fn errand_in_vain(goods: &str, price: Gold) -> Message {
    TOO_DEAR.with("goods", goods).with("price", price)
}

/// Does nothing unless a player is there to see it.
pub(super) fn send(world: &mut World, servant: MobileId, words: Message) -> Outcome {
    let counter = world.position_of(servant)?;
    if world.hurry().is_some_and(|until| until.since(world.now()) > Duration::from_hours(1))
        || world.players_near(counter, VIEW_RANGE).is_empty()
        || world.mobiles_where(counter, VIEW_RANGE, |it| it.template == TEMPLATE).len() >= MOST_IN_VIEW
    {
        return Ok(());
    }
    let (dx, dy) = (world.dice.roll(-1..=1) * COMES_FROM, world.dice.roll(0..=1) * 2 * COMES_FROM - COMES_FROM);
    let start = counter.offset(dx, dy).and_then(|at| world.terrain().nearest_standing(at, 4));
    let Some(came_from) = start else { return Ok(()) };
    let visitor = creation::creature(world, TEMPLATE, came_from)?;
    world.set_timer(visitor, &LEAVE, world.now() + LONGEST_STAY);
    world.tables.servants.visitors.insert(visitor, Visitor { counter, came_from, words: Some(words.into()) });
    Ok(())
}

/// Walks in, speaks and walks out. Returns whether it is a visitor.
pub fn think(world: &mut World, id: MobileId) -> Outcome<bool> {
    let Some(Visitor { counter, came_from, words }) = world.tables.servants.visitors.get(&id).cloned() else {
        return Ok(false);
    };
    match words {
        Some(words) => {
            if movement::approach(world, id, counter, 2, false)? == StepResult::Arrived {
                speech::say(world, id, words.into())?;
                world.tables.servants.visitors.insert(id, Visitor { counter, came_from, words: None });
            }
        }
        None => {
            if movement::approach(world, id, came_from, 1, false)? == StepResult::Arrived {
                leave(world, id)?;
            }
        }
    }
    Ok(true)
}

fn leave(world: &mut World, visitor: MobileId) -> Outcome {
    world.tables.servants.visitors.remove(&visitor);
    world.remove_mobile(visitor, LedgerReason::CREATURE_KITS)
}
