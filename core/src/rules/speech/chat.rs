//! Private lines, the world's chat channel, and a group's.

use serde::{Deserialize, Serialize};

use crate::{
    model::{Key, MobileId},
    protocol::{Channel, Event, Outcome},
    rules::{
        cluster::{self, Broadcast},
        contact::{self, Character, Delivery, Envelope, state::Speaker},
        mail::{self, Writer},
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    CHAT_ON("speech-chat-on") = "You listen to the chat channel.";
    CHAT_OFF("speech-chat-off") = "You no longer listen to the chat channel.";
    NOBODY_TOLD("speech-nobody-told") = "Nobody has told you anything yet.";
    ONLY_HERE("speech-only-here") = "Only this realm heard that, since the link to the others is down.";
}

crate::cluster_kinds! {
    message Envelope<Tell>;
    broadcast ChatLine;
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
    tell_character(world, player, &listener, text.text)
}

fn reply(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let teller = world.player(player)?.listener.last_teller.as_ref().ok_or(NOBODY_TOLD)?;
    let teller = Character::meant(world, player, teller)?;
    tell_character(world, player, &teller, words.text)
}

pub fn send_tell(world: &mut World, player: MobileId, listener: MobileId, text: &str) -> Outcome {
    let listener = Character::of(world, listener)?;
    tell_character(world, player, &listener, text)
}

fn tell_character(world: &mut World, player: MobileId, listener: &Character, text: &str) -> Outcome {
    let (from, text) = (world.mobile(player)?.name.clone(), contact::clean_words(text)?);
    if let Some(offline) = listener.here.filter(|&id| !world.is_connected(id)) {
        return mail::keep_tell(world, player, offline, &text);
    }
    contact::send_line(world, player, listener, &text)?;
    if listener.here != Some(player) {
        world.send(player, Event::Chat { from, to: Some(listener.name.clone()), text: text.clone() });
    }
    match listener.here {
        Some(id) => hear_tell(world, id, contact::speaker(world, player)?, text),
        None => {
            let tell = Tell { writer: Writer::of(world, player)?, text };
            contact::send_abroad(world, player, listener, tell)
        }
    }
}

fn hear_tell(world: &mut World, listener: MobileId, from: Speaker, text: String) -> Outcome {
    let to = Some(world.mobile(listener)?.name.clone());
    world.send(listener, Event::Chat { from: from.name.clone(), to, text });
    let last_teller = world.player_mut(listener)?.listener.last_teller.replace(from.name.clone());
    if last_teller.as_ref() != Some(&from.name) {
        contact::vouch_for(world, &from, listener);
    }
    Ok(())
}

#[derive(Serialize, Deserialize)]
struct Tell {
    writer: Writer,
    text: String,
}

impl Delivery for Tell {
    const KIND: &'static str = "speech-tell";

    fn deliver(self, world: &mut World, to: MobileId) -> Outcome {
        contact::receive_line(world, &self.writer.speaker, Some(to), &self.text)?;
        if world.is_connected(to) {
            hear_tell(world, to, self.writer.speaker, self.text)
        } else {
            mail::keep_tell_from_abroad(world, self.writer, to, &self.text)
        }
    }
}

fn chat(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    if words.is("on") || words.is("off") {
        world.player_mut(player)?.listener.has_left_chat = words.is("off");
        world.tell(player, if words.is("on") { CHAT_ON } else { CHAT_OFF });
        return Ok(());
    }
    let text = contact::clean_words(words.text)?;
    contact::publish_line(world, player, &text)?;
    let line = ChatLine { speaker: contact::speaker(world, player)?, text };
    cluster::broadcast(world, &line);
    line.show(world, Some(player));
    if cluster::is_member(world) && cluster::status(world) != cluster::Status::Up {
        world.tell(player, ONLY_HERE);
    }
    Ok(())
}

#[derive(Serialize, Deserialize)]
struct ChatLine {
    speaker: Speaker,
    text: String,
}

impl ChatLine {
    /// The speaker hears it even after `chat off`.
    fn show(self, world: &mut World, speaker_here: Option<MobileId>) {
        let listens = |&id: &MobileId| {
            let is_on = Some(id) == speaker_here || world.player(id).is_ok_and(|it| !it.listener.has_left_chat);
            is_on && !contact::ignores_speaker(world, id, &self.speaker)
        };
        let listeners: Vec<_> = world.online().filter(listens).collect();
        world.send_to(&listeners, Event::Chat { from: self.speaker.name, to: None, text: self.text });
    }
}

impl Broadcast for ChatLine {
    const KIND: &'static str = "speech-chat";

    fn hear(self, world: &mut World, _: &Key) -> Outcome {
        contact::receive_line(world, &self.speaker, None, &self.text)?;
        self.show(world, None);
        Ok(())
    }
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
