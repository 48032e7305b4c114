//! The typed commands for hirelings.

use super::{contract::is_for_hire, wages::wage};
use crate::{
    model::{Mobile, MobileId},
    protocol::{Command, Message, Outcome},
    rules::{
        naming,
        verb::{Needs, Verb, Words},
    },
    world::World,
};

const NOT_FOR_HIRE: Message = Message::new("{} is not for hire.");
/// The label of the entry that a hireling's script puts in its menu.
const HIRE_CLILOC: u32 = 3006120;

pub(super) static VERBS: &[Verb] = &[
    Verb {
        names: &["hire"],
        usage: "hire X",
        help: "Asks one hireling its pay; hire alone asks the nearest. Then give it that much gold, or more.",
        topic: "Pets",
        needs: Needs::Life,
        run: ask,
    },
    Verb {
        names: &["pay"],
        usage: "pay X [N]",
        help: "Gives a hireling so much gold, or one day's pay.",
        topic: "Pets",
        needs: Needs::Life,
        run: pay,
    },
];

/// One that is free, or the player's own.
fn hireling(world: &mut World, player: MobileId, name: &str) -> Outcome<MobileId> {
    let is_hired = |it: &Mobile| it.service.as_ref().is_some_and(|service| service.hired().is_some());
    let found = naming::mobile(world, player, name, |world, it| {
        is_for_hire(world, it) || (is_hired(it) && it.owner() == Some(player))
    })?;
    let mobile = world.mobile(found)?;
    NOT_FOR_HIRE.with(mobile.the()).unless(is_for_hire(world, mobile) || is_hired(mobile)).map(|()| found)
}

fn ask(world: &mut World, player: MobileId, words: Words) -> Outcome {
    let hireling = hireling(world, player, words.text)?;
    world.enqueue(player, Command::ChooseCliloc { target: hireling.into(), cliloc: HIRE_CLILOC });
    Ok(())
}

/// A number at the end is the sum, and never the count of `fighter 2`.
fn pay(world: &mut World, player: MobileId, words: Words) -> Outcome {
    let words = words.last().ok().filter(|(_, last)| last.is("gold")).map_or(words, |(rest, _)| rest);
    let (name, sum) = match (words.around(&["to"]), words.last()?) {
        (Ok((sum, name)), _) => (name, Some(sum.first()?.0.number::<u64>()?)),
        (_, (name, sum)) if !name.is_empty() && sum.text.starts_with(|first: char| first.is_ascii_digit()) => {
            (name, Some(sum.number()?))
        }
        _ => (words, None),
    };
    let hireling = hireling(world, player, name.text)?;
    let sum = sum.unwrap_or(wage(world.mobile(hireling)?).0);
    world.enqueue(player, Command::Typed(format!("give {sum} gold to {hireling}")));
    Ok(())
}
