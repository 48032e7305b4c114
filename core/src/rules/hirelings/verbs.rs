//! The typed commands for hirelings.

use std::num::NonZeroU32;

use super::{
    hiring::{SCRIPT, is_for_hire, is_hired},
    wages::wage,
};
use crate::{
    model::{MobileId, words},
    protocol::Outcome,
    rules::{
        goods, naming,
        refusals::in_reach,
        spawning,
        speech::keywords::Keyword,
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::{PlayerSpeech, World},
};

crate::messages! {
    NOT_FOR_HIRE("hirelings-not-for-hire") = "{ $name } is not for hire.";
    NOBODY_NEAR("hirelings-nobody-near") =
        "No hireling is within 6 tiles. Each town has some, and Jhelom's wait in its pit.";
}

/// In tiles, as far as the spoken word is answered.
const EARSHOT: u16 = 6;

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::PETS.verb(
        &["hire"],
        "hire X",
        "Asks one hireling its pay; hire alone asks the nearest. Then give it that much gold, or more.",
        ask,
    ),
    HelpTopic::PETS.verb(&["pay"], "pay X [N]", "Gives a hireling so much gold, or one day's pay.", pay),
];

/// A hireling's script answers the word. With no hireling near, the player learns where to find one.
pub(super) fn hear(world: &mut World, said: &PlayerSpeech) -> Outcome {
    if !Keyword::Hire.is_in(said) || words::split(&said.text).count() != 1 {
        return Ok(());
    }
    let here = world.position_of(said.speaker)?;
    if world.mobiles_where(here, EARSHOT, |it| is_for_hire(world, it) || is_hired(it)).is_empty() {
        world.narrate(said.speaker, NOBODY_NEAR);
    }
    Ok(())
}

/// One that is free, or the player's own.
fn hireling(world: &mut World, player: MobileId, name: &str) -> Outcome<MobileId> {
    let found = naming::mobile(world, player, name, |world, it| {
        let is_open = is_for_hire(world, it) && spawning::check_not_reserved(world, it, player).is_ok();
        is_open || (is_hired(it) && it.owner() == Some(player))
    })?;
    let mobile = world.mobile(found)?;
    NOT_FOR_HIRE.with("name", mobile.definite_name()).unless(is_for_hire(world, mobile) || is_hired(mobile))?;
    Ok(found)
}

/// As Hire in its menu, which needs the player nearer.
fn ask(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let hireling = hireling(world, player, words.text)?;
    in_reach(world, player, hireling, EARSHOT)?;
    let args = vec![hireling.0.into(), player.0.into(), "hire".into()];
    world.call_script(&format!("mobiles.{SCRIPT}"), "on_context_menu_select", args);
    Ok(())
}

/// A number at the end is the sum, and never the count of `fighter 2`.
fn pay(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let words = words.last().ok().filter(|(_, last)| last.is("gold")).map_or(words, |(rest, _)| rest);
    let (name, sum) = match (words.around(&["to"]), words.last()?) {
        (Ok((sum, name)), _) => (name, Some(sum.first()?.0.number()?)),
        (_, (name, sum)) if !name.is_empty() && sum.text.starts_with(|first: char| first.is_ascii_digit()) => {
            (name, Some(sum.number()?))
        }
        _ => (words, None),
    };
    let hireling = hireling(world, player, name.text)?;
    let day = wage(world.mobile(hireling)?).0.try_into().unwrap_or(u32::MAX);
    goods::give_coins(world, player, sum.map_or(day, NonZeroU32::get), hireling)
}
