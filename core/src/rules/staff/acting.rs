//! Playing a part: `#say`, `#yell` and `#emote` as a creature, and `#hide`.

use crate::{
    model::MobileId,
    protocol::{Message, Outcome, SpeechKind},
    rules::{
        combat, contact, naming, speech,
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    IS_A_PLAYER("staff-speak-as-player") = "Nobody may speak as a player's character.";
    IS_MUTED("staff-speak-as-muted") = "{ $creature } serves a muted player, and cannot be heard.";
    NEEDS_POWER("staff-hide-needs-power") = "Only a character with power stays hidden. Type `#power demigod` first.";
    HIDDEN("staff-hidden") = "You are hidden. Players do not see you, here or in `who`.";
    SHOWN("staff-shown") = "You can be seen.";
}

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::STAFF.verb(
        &["#say", "#yell", "#emote"],
        "#say X TEXT",
        "Has a creature say it, yell it or act it out. X is one word, such as its name, its id or it.",
        speak_as,
    ),
    HelpTopic::STAFF.verb(&["#hide"], "#hide [on|off]", "Hides you from players and creatures, or shows you.", hide),
];

/// No rule acts on the words, so no order is given by them.
fn speak_as(world: &mut World, player: MobileId, input: VerbInput) -> Outcome {
    let (name, text) = input.first()?;
    input.misused().when(text.is_empty())?;
    let creature = naming::mobile(world, player, name.text, |_, it| !it.is_player())?;
    IS_A_PLAYER.when(world.mobile(creature)?.is_player())?;
    IS_MUTED.with("creature", world.definite_name(creature)).when(contact::is_muted(world, creature))?;
    let manner = match input.verb {
        "#yell" => SpeechKind::Yell,
        "#emote" => SpeechKind::Emote,
        _ => SpeechKind::Say,
    };
    speech::utter(world, creature, manner, Message::plain(contact::clean_words(text.text)?))
}

fn hide(world: &mut World, player: MobileId, input: VerbInput) -> Outcome {
    input.misused().unless(input.is_empty() || input.is("on") || input.is("off"))?;
    let me = world.mobile(player)?;
    let hides = if input.is_empty() { !me.conditions.hidden } else { input.is("on") };
    if hides {
        NEEDS_POWER.unless(me.power().is_staff())?;
        combat::call_off(world, player);
    }
    combat::set_hidden(world.mobile_mut(player)?, hides);
    world.tell(player, if hides { HIDDEN } else { SHOWN });
    Ok(())
}
