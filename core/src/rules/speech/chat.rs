//! Private lines, the world's chat channel, and a group's.

use crate::{
    model::MobileId,
    protocol::{Channel, Event, Outcome},
    rules::{
        contact, mail,
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    CHAT_ON("speech-chat-on") = "You listen to the chat channel.";
    CHAT_OFF("speech-chat-off") = "You no longer listen to the chat channel.";
    NOBODY_TOLD("speech-nobody-told") = "Nobody has told you anything yet.";
}

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::SPEAK.verb(
        &["tell"],
        "tell NAME TEXT",
        "Speaks to one player anywhere. If they are offline, it waits for them.",
        tell,
    ),
    HelpTopic::SPEAK.verb(&["reply"], "reply TEXT", "Answers whoever last told you something.", reply),
    HelpTopic::SPEAK.verb(
        &["chat"],
        "chat TEXT | chat on | chat off",
        "Speaks to every player who listens to the chat channel, on any client.",
        chat,
    ),
];

fn tell(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let (listener, text) = contact::addressee(world, player, words)?;
    words.misused().when(text.is_empty())?;
    send_tell(world, player, listener, text.text)
}

fn reply(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let teller = world.player(player)?.listener.last_teller.ok_or(NOBODY_TOLD)?;
    send_tell(world, player, teller, words.text)
}

pub fn send_tell(world: &mut World, player: MobileId, listener: MobileId, text: &str) -> Outcome {
    let (to, text) = (world.mobile(listener)?.name.clone(), contact::clean_words(text)?);
    if !world.is_connected(listener) {
        return mail::keep_tell(world, player, listener, &text);
    }
    contact::send_line(world, player, listener, &text)?;
    let event = Event::Chat { from: world.mobile(player)?.name.clone(), to: Some(to), text };
    world.send_to(&[player, listener], event);
    world.player_mut(listener)?.listener.last_teller = Some(player);
    Ok(())
}

fn chat(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    if words.is("on") || words.is("off") {
        world.player_mut(player)?.listener.has_left_chat = words.is("off");
        world.tell(player, if words.is("on") { CHAT_ON } else { CHAT_OFF });
        return Ok(());
    }
    let text = contact::clean_words(words.text)?;
    contact::publish_line(world, player, &text)?;
    let listens = |&id: &MobileId| id == player || world.player(id).is_ok_and(|it| !it.listener.has_left_chat);
    let listeners = contact::listeners(world, player, world.online().filter(listens).collect());
    let event = Event::Chat { from: world.mobile(player)?.name.clone(), to: None, text };
    world.send_to(&listeners, event);
    Ok(())
}

/// Speaks to the members of a party, a guild or an alliance.
pub fn say_on(world: &mut World, speaker: MobileId, channel: Channel, members: Vec<MobileId>, text: &str) -> Outcome {
    let text = contact::clean_words(text)?;
    if text.is_empty() {
        return Ok(());
    }
    contact::publish_line(world, speaker, &text)?;
    let event = Event::GroupChat { channel, speaker, from: world.mobile(speaker)?.name.clone(), text };
    world.send_to(&contact::listeners(world, speaker, members), event);
    Ok(())
}
