//! Private lines and the world's chat channel.

use super::clean_speech;
use crate::{
    model::{MobileId, Prop},
    protocol::{Event, Outcome},
    rules::{
        naming,
        refusals::OFFLINE,
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    CHAT_ON("speech-chat-on") = "You listen to the chat channel.";
    CHAT_OFF("speech-chat-off") = "You no longer listen to the chat channel.";
    NOBODY_TOLD("speech-nobody-told") = "Nobody has told you anything yet.";
}

const MUTED: &str = "chat.muted";
/// In a player's notes: who last told them something.
const TOLD_BY: &str = "chat.told_by";

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::SPEAK.verb(&["tell"], "tell NAME TEXT", "Speaks to one player, anywhere in the world.", tell),
    HelpTopic::SPEAK.verb(&["reply"], "reply TEXT", "Answers whoever last told you something.", reply),
    HelpTopic::SPEAK.verb(
        &["chat"],
        "chat TEXT | chat on | chat off",
        "Speaks to every player who listens to the chat channel, on any client.",
        chat,
    ),
];

fn tell(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    // A name may have several words, so the longest one that a character has is meant.
    let mut splits = words.text.match_indices(' ').take(3).map(|(at, _)| words.text.split_at(at)).collect::<Vec<_>>();
    splits.reverse();
    let known = splits.iter().find(|(name, _)| world.character_named(name).is_some());
    let &(name, text) = known.or(splits.last()).ok_or_else(|| words.misused())?;
    send_tell(world, player, naming::character(world, player, name)?, text)
}

fn reply(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let teller = world.online_state(player)?.notes.get(TOLD_BY).and_then(Prop::as_u64).ok_or(NOBODY_TOLD)?;
    send_tell(world, player, MobileId(teller as u32), words.text)
}

fn send_tell(world: &mut World, player: MobileId, listener: MobileId, text: &str) -> Outcome {
    let to = world.mobile(listener)?.name.clone();
    OFFLINE.with("player", &to).unless(world.is_online(listener))?;
    let event = Event::Chat { from: world.mobile(player)?.name.clone(), to: Some(to), text: clean_speech(text)? };
    world.send_to(&[player, listener], event);
    world.online_state_mut(listener)?.notes.insert(TOLD_BY.into(), player.0.into());
    Ok(())
}

fn chat(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    if words.is("on") || words.is("off") {
        world.mobile_mut(player)?.props.insert(MUTED.into(), words.is("off").into());
        world.tell(player, if words.is("on") { CHAT_ON } else { CHAT_OFF });
        return Ok(());
    }
    let muted = |id| world.mobile(id).is_ok_and(|it| it.props.get(MUTED) == Some(&Prop::Bool(true)));
    let listeners: Vec<_> = world.online().filter(|&id| id == player || !muted(id)).collect();
    let event = Event::Chat { from: world.mobile(player)?.name.clone(), to: None, text: clean_speech(words.text)? };
    world.send_to(&listeners, event);
    Ok(())
}
