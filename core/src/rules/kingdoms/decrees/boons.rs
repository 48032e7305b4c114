//! What an official bestows for a while on the citizens in view. It is a gift, so `ignore` and mutes cover it.

use super::Decree;
use crate::{
    model::{MobileId, words},
    protocol::{Event, Message, Outcome},
    rules::{
        contact,
        modifiers::{self, state::Modifier},
        skills,
    },
    world::{VIEW_RANGE, World},
};

crate::messages! {
    RALLIED("decree-rallied") = "{ $official }, { $title }, rallies you. Your aim is truer for { $span }.";
    ARMED("decree-armed") = "{ $official }, { $title }, sees to your armour. It is harder for { $span }.";
    SPURRED("decree-spurred") = "{ $official }, { $title }, spurs your followers on. They hit harder for { $span }.";
    TAUGHT("decree-taught") = "{ $official }, { $title }, clears your mind. You learn twice as fast for { $span }.";
}

/// No more citizens than this share in one boon.
const MAX_CITIZENS: usize = 50;

pub(super) fn rally(world: &mut World, decree: &Decree) -> Outcome {
    let modifier = Modifier { hit_chance: decree.office.amount.0 as i16, ..Modifier::default() };
    for citizen in gather(world, decree, RALLIED)? {
        modify(world, decree, citizen, "office.rally", &modifier);
    }
    Ok(())
}

pub(super) fn arm(world: &mut World, decree: &Decree) -> Outcome {
    let modifier = Modifier { armor: decree.office.amount.0 as i16, ..Modifier::default() };
    for citizen in gather(world, decree, ARMED)? {
        modify(world, decree, citizen, "office.arm", &modifier);
    }
    Ok(())
}

pub(super) fn spur(world: &mut World, decree: &Decree) -> Outcome {
    let modifier = Modifier { damage: decree.office.amount.0 as i16, ..Modifier::default() };
    for citizen in gather(world, decree, SPURRED)? {
        for follower in world.mobile(citizen)?.owned.clone() {
            if world.within(VIEW_RANGE, decree.official, follower) {
                modify(world, decree, follower, "office.spur", &modifier);
            }
        }
    }
    Ok(())
}

pub(super) fn teach(world: &mut World, decree: &Decree) -> Outcome {
    let until = world.now() + decree.office.minutes.duration();
    for citizen in gather(world, decree, TAUGHT)? {
        skills::grant_sleep_bonus(world, citizen, until)?;
    }
    Ok(())
}

/// Tells the living citizens in view, the official among them, and returns them.
fn gather(world: &mut World, decree: &Decree, news: Message) -> Outcome<Vec<MobileId>> {
    contact::may_speak(world, decree.official)?;
    let here = world.position_of(decree.official)?;
    let mut citizens = contact::listeners(world, decree.official, world.players_near(here, VIEW_RANGE));
    citizens.retain(|&player| decree.rules_over(world, player) && world.mobile(player).is_ok_and(|it| it.is_alive()));
    citizens.sort_by_cached_key(|&player| world.position_of(player).map(|at| at.distance(here)).ok());
    citizens.truncate(MAX_CITIZENS);
    let news = decree.signed(world, news).with("span", words::span(decree.office.minutes.duration()));
    world.send_to(&citizens, Event::Notice(news.into()));
    Ok(citizens)
}

/// One who can take no more modifiers goes without.
fn modify(world: &mut World, decree: &Decree, who: MobileId, name: &str, modifier: &Modifier) {
    let applied = modifiers::apply(world, who, name, modifier.clone(), Some(decree.office.minutes.duration()));
    world.allow_refusal(applied);
}
