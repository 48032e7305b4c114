//! What a player writes about their character, for others to read with `look` or in a UO client's profile.

use crate::{
    model::{MobileId, words},
    protocol::{Command, FieldKind, Form, Outcome},
    rules::{
        contact, naming,
        refusals::has_power_over,
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    TITLE("description-title") = "Your description";
    LABEL("description-label") = "What others see when they look at you";
    TOO_LONG("description-too-long") = "A description can be { $most } characters at most.";
    WRITTEN("description-written") = "Others now read that when they look at you.";
    CLEARED("description-cleared") = "{ $player } has no description now.";
}

const MAX_CHARS: usize = 500;

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::SPEAK.verb(
        &["describe", "description"],
        "describe [TEXT] | describe clear",
        "Writes what others read when they look at you.",
        describe,
    ),
    HelpTopic::STAFF.verb(&["#undescribe"], "#undescribe WHO", "Clears a character's description.", clear_anothers),
];

/// Empty for a creature, and for a player who is muted or disguised or whom the reader ignores.
pub fn description_of(world: &World, reader: MobileId, subject: MobileId) -> &str {
    match world.player(subject) {
        _ if reader != subject && world.mobile(subject).is_ok_and(|it| it.is_disguised()) => "",
        Ok(player) if reader == subject || contact::may_address(world, subject, reader).is_ok() => {
            &player.description.0
        }
        _ => "",
    }
}

fn describe(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    if !words.is_empty() {
        let text = if words.is("clear") { "" } else { words.without(&["me"]).text };
        world.enqueue(player, Command::Describe(text.to_owned()));
        return Ok(());
    }
    let initial = world.player(player)?.description.0.clone();
    let field = FieldKind::Text { max_chars: MAX_CHARS, initial, many_lines: true, may_be_empty: true };
    world.ask(player, Form::new(TITLE).field(LABEL, field), move |world, answer| write(world, player, answer.text(0)))
}

pub(super) fn write(world: &mut World, player: MobileId, text: &str) -> Outcome {
    let text = words::clean_text(&text.replace("\r\n", "\n").replace('\r', "\n"));
    TOO_LONG.with("most", MAX_CHARS).when(text.chars().count() > MAX_CHARS)?;
    if text.is_empty() {
        world.tell(player, CLEARED.with("player", world.definite_name(player)));
    } else {
        contact::publish_line(world, player, &text)?;
        world.tell(player, WRITTEN);
    }
    world.player_mut(player)?.description.0 = text;
    Ok(())
}

fn clear_anothers(world: &mut World, staff: MobileId, words: VerbInput) -> Outcome {
    let target = naming::character(world, staff, words.text)?;
    has_power_over(world, staff, target)?;
    world.player_mut(target)?.description.0.clear();
    world.tell(staff, CLEARED.with("player", world.definite_name(target)));
    Ok(())
}
