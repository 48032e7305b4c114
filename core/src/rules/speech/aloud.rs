//! Speech that is heard by those who stand near.

use std::time::Duration;

use super::keywords;
use crate::{
    model::{MobileId, words},
    protocol::{Animation, Command, Event, Message, Outcome, Speech, SpeechKind},
    rules::{
        contact,
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::{GameEvent, PlayerSpeech, World},
};

const MAX_KEYWORDS: usize = 50;
/// No spell that is cast to its end is quicker, so an opponent misses no words of power.
const SPELL_COST: Duration = Duration::from_millis(500);

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::SPEAK.verb(
        &["say"],
        "say TEXT",
        "Speaks to all within 15 tiles. Orders and game words such as hire need no say.",
        typed,
    ),
    HelpTopic::SPEAK.verb(&["whisper"], "whisper TEXT", "Speaks to those right beside you.", typed),
    HelpTopic::SPEAK.verb(&["yell", "shout"], "yell TEXT", "Speaks to all within 18 tiles.", typed),
    HelpTopic::SPEAK.verb(&["emote", "me"], "emote TEXT", "Acts something out: emote bows deeply.", typed),
];

fn typed(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let manner = match words.verb {
        "whisper" => SpeechKind::Whisper,
        "yell" | "shout" => SpeechKind::Yell,
        "emote" | "me" => SpeechKind::Emote,
        _ => SpeechKind::Say,
    };
    world.enqueue(player, Command::Say { text: words.text.to_owned(), manner, hue: 0, keywords: Vec::new() });
    Ok(())
}

/// How far speech of that kind is heard, in tiles.
pub fn carry(manner: SpeechKind) -> u16 {
    match manner {
        SpeechKind::Whisper => 1,
        SpeechKind::Say | SpeechKind::Emote | SpeechKind::Spell => 15,
        SpeechKind::Yell => 18,
        SpeechKind::Shout => 24,
        SpeechKind::Scream => 32,
        SpeechKind::Shriek => 48,
    }
}

pub(super) fn speak(
    world: &mut World,
    player: MobileId,
    text: &str,
    manner: SpeechKind,
    hue: u16,
    ids: &[u16],
) -> Outcome {
    // The louder manners are servants', and words of power come only from a cast.
    let manner = if matches!(manner, SpeechKind::Emote | SpeechKind::Whisper | SpeechKind::Yell) {
        manner
    } else {
        SpeechKind::Say
    };
    let text = contact::clean_words(text)?;
    if text.is_empty() {
        return Ok(());
    }
    let is_alive = world.present(player)?.is_alive();
    let speech = Speech { hue, ..speech_of(world, player, manner, text.clone().into())? };
    let let_through = contact::publish_line(world, player, &text);
    let is_heard = let_through.is_ok();
    if !is_heard {
        // The game still acts on it, so that neither a mute nor a flurry of orders leaves followers deaf.
        world.send(player, Event::Speech(Box::new(speech)));
        if world.players_near(world.position_of(player)?, carry(manner)).len() > 1 {
            world.tell_if_refused(player, let_through);
        }
    } else if is_alive {
        speak_aloud(world, speech)?;
    } else {
        speak_as_ghost(world, speech, &text)?;
    }
    if manner == SpeechKind::Emote {
        if is_heard && let Some(gesture) = gesture(&text) {
            world.animate(player, gesture);
        }
    } else {
        let mut keywords = keywords::found_in(&text);
        keywords.extend(ids.iter().take(MAX_KEYWORDS));
        world.report(GameEvent::Spoke(Box::new(PlayerSpeech { speaker: player, text, manner, keywords })));
    }
    Ok(())
}

fn gesture(emote: &str) -> Option<Animation> {
    match words::split(emote).next()?.as_str() {
        "bows" => Some(Animation::Bow),
        "salutes" => Some(Animation::Salute),
        _ => None,
    }
}

/// The players in earshot who do not ignore the speaker.
fn audience(world: &World, speech: &Speech) -> Outcome<Vec<MobileId>> {
    let near = world.players_near(world.position_of(speech.speaker)?, carry(speech.manner));
    Ok(contact::listeners(world, speech.speaker, near))
}

fn speak_aloud(world: &mut World, speech: Speech) -> Outcome {
    if contact::is_ignored_by_anyone(world, speech.speaker) {
        world.send_to(&audience(world, &speech)?, Event::Speech(Box::new(speech)));
    } else {
        world.send_near(world.position_of(speech.speaker)?, carry(speech.manner), Event::Speech(Box::new(speech)));
    }
    Ok(())
}

/// Only the dead and the staff understand a ghost.
fn speak_as_ghost(world: &mut World, speech: Speech, text: &str) -> Outcome {
    let listeners = audience(world, &speech)?;
    let (understanding, living): (Vec<_>, Vec<_>) =
        listeners.into_iter().partition(|&id| world.mobile(id).is_ok_and(|it| !it.is_alive() || it.power().is_staff()));
    let moaned = text.chars().zip("oO".chars().cycle()).map(|(letter, moan)| if letter == ' ' { ' ' } else { moan });
    world.send_to(
        &living,
        Event::Speech(Box::new(Speech { words: moaned.collect::<String>().into(), ..speech.clone() })),
    );
    world.send_to(&understanding, Event::Speech(Box::new(speech)));
    Ok(())
}

fn speech_of(world: &World, speaker: MobileId, manner: SpeechKind, words: Message) -> Outcome<Speech> {
    let mobile = world.present(speaker)?;
    Ok(Speech { speaker, name: mobile.name.clone(), body: mobile.body, manner, hue: 0, words: words.into() })
}

/// Has a mobile say something that no rule acts on.
pub fn say(world: &mut World, speaker: MobileId, words: Message) -> Outcome {
    utter(world, speaker, SpeechKind::Say, words)
}

pub fn utter(world: &mut World, speaker: MobileId, manner: SpeechKind, words: Message) -> Outcome {
    let speech = speech_of(world, speaker, manner, words)?;
    // A servant says what its employer wrote, so it is muted with them.
    if world.mobile(speaker)?.servant.is_some() && contact::is_muted(world, speaker) {
        return Ok(());
    }
    match world.actor() {
        Some(actor) if !world.oversees(actor) => speak_at_bidding(world, speech, actor),
        _ => speak_aloud(world, speech),
    }
}

/// A player can draw a reply, or begin a spell, again and again. Others hear only so much of that.
fn speak_at_bidding(world: &mut World, speech: Speech, actor: MobileId) -> Outcome {
    let (at, tiles) = (world.position_of(speech.speaker)?, carry(speech.manner));
    let cost = if speech.manner == SpeechKind::Spell { SPELL_COST } else { contact::DEED_COST };
    let mut audience = contact::bystanders(world, actor, at, tiles, cost);
    if world.within(tiles, actor, speech.speaker) {
        audience.push(actor);
    }
    world.send_to(&contact::listeners(world, speech.speaker, audience), Event::Speech(Box::new(speech)));
    Ok(())
}

/// Only the listener hears it.
pub fn say_to(world: &mut World, speaker: MobileId, listener: MobileId, words: Message) -> Outcome {
    let speech = speech_of(world, speaker, SpeechKind::Say, words)?;
    world.send(listener, Event::Speech(Box::new(speech)));
    Ok(())
}
