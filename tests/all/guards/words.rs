//! What a player writes stays text, wherever it is shown.

use liegeward_core::{
    model::MobileId,
    protocol::{Access, Answer, Command, Event, FieldKind, Query, SpeechKind, Value},
};
use liegeward_telnet::codes::*;

use super::{
    attempts::{filled, send, usages},
    estate::Estate,
};
use crate::{
    ops::program::Site,
    telnet::{self, Client},
    town::Online,
};

/// Escapes in both forms, a bell, line breaks of four kinds and a mark that reverses text. It fits any name's length.
const HOSTILE: &str = "Zq\x1b[2J\u{9b}\x07\r\n\u{85}\u{2028}\u{202E}x";

/// Whether any text in it holds the hostile words. Those that do must be clean.
#[track_caller]
fn is_carried(shown: &serde_json::Value) -> bool {
    use serde_json::Value::*;
    let is_harmful = |letter: char| letter.is_control() || ['\u{2028}', '\u{202E}'].contains(&letter);
    match shown {
        String(text) if text.to_lowercase().contains("zq") => {
            assert!(!text.contains(is_harmful), "{text:?}");
            true
        }
        Array(parts) => parts.iter().filter(|part| is_carried(part)).count() > 0,
        Object(parts) => parts.values().filter(|part| is_carried(part)).count() > 0,
        _ => false,
    }
}

fn reaches(estate: &mut Estate, player: MobileId) -> bool {
    assert!(!estate.town.heard(player).contains(|letter: char| letter.is_control() && letter != '\n'));
    is_carried(&serde_json::to_value(estate.town.events(player)).unwrap())
}

#[test]
fn speech_tells_chat_and_broadcasts_arrive_clean() {
    let mut estate = Estate::new();
    let (mara, pia) = (estate.mara, estate.pia);
    estate.town.as_owner(mara, "#power implementor");
    let typed = ["say", "whisper", "yell", "emote", "tell Pia", "chat", "#broadcast"];
    let typed = typed.map(|verb| Command::Typed(format!("{verb} {HOSTILE}")));
    let spoken = [SpeechKind::Say, SpeechKind::Emote, SpeechKind::Whisper, SpeechKind::Yell]
        .map(|manner| Command::Say { text: HOSTILE.into(), manner, hue: 0, keywords: Vec::new() });
    for command in typed.into_iter().chain(spoken) {
        estate.town.command(mara, command.clone());
        assert!(reaches(&mut estate, pia), "{command:?}");
    }
}

#[test]
fn no_verb_echoes_its_argument_unclean() {
    let mut estate = Estate::new();
    let mara = estate.mara;
    let verbs = usages(&estate.town, mara).into_iter().map(|usage| usage.split(' ').next().unwrap().to_owned());
    let echoes = verbs.chain([String::new()]).filter(|verb| {
        let events = send(&mut estate.town, mara, &Command::Typed(format!("{verb} {HOSTILE}")));
        is_carried(&serde_json::to_value(events).unwrap())
    });
    assert!(echoes.count() > 10);
}

#[test]
fn names_of_pets_runes_servants_and_characters_are_clean_or_refused() {
    let mut estate = Estate::new();
    let (mara, bess, rune) = (estate.mara, estate.household[0], estate.packed[3]);
    let contract = estate.town.add(mara, "servant_contract");
    estate.town.types(mara, "5n");
    estate.town.command(mara, Command::Rename { creature: bess, name: HOSTILE.into() });
    for thing in [rune.into(), contract] {
        let events = send(&mut estate.town, mara, &Command::Use(thing));
        fill_in(&mut estate, &events);
    }
    estate.town.stage.enter(HOSTILE, Access::Player).ok();
    let view = |query| serde_json::to_value(estate.town.query(mara, query)).unwrap();
    assert!(is_carried(&view(Query::Tooltip(rune.into()))));
    for query in [Query::Scene, Query::Followers, Query::Who, Query::Inventory] {
        is_carried(&view(query));
    }
}

fn fill_in(estate: &mut Estate, events: &[Event]) {
    let Some(Event::Form(form, asked)) = events.iter().rfind(|event| matches!(event, Event::Form(..))) else {
        panic!("no form: {events:?}")
    };
    // A message may have many lines.
    let text = HOSTILE.replace('\n', "");
    estate.town.command(estate.mara, Command::Answer { form: *form, answer: Some(filled(asked, &text)) });
}

#[test]
fn a_servants_messages_and_announcements_arrive_clean() {
    let mut estate = Estate::new();
    let (mara, pia, odo) = (estate.mara, estate.pia, estate.household[3]);
    for task in ["message", "announce"] {
        let paper = estate.town.add(mara, "task_instruction");
        estate.town.as_owner(mara, "#set it quality 99");
        let events = send(&mut estate.town, mara, &Command::Typed(format!("give {paper} to {odo}")));
        let events = choose(&mut estate, mara, &events, task);
        fill_in(&mut estate, &events);
    }
    let topics = send(&mut estate.town, pia, &Command::Typed("talk to Odo".into()));
    assert!(is_carried(&serde_json::to_value(&topics).unwrap()));
    assert!(is_carried(&serde_json::to_value(choose(&mut estate, pia, &topics, "zq")).unwrap()));
    let is_announced = (0..60).any(|_| {
        estate.town.wait("5m");
        reaches(&mut estate, pia)
    });
    assert!(is_announced);
}

fn choose(estate: &mut Estate, player: MobileId, events: &[Event], words: &str) -> Vec<Event> {
    let answer = events.iter().find_map(|event| {
        let Event::Form(form, asked) = event else { return None };
        let FieldKind::Choice { options } = &asked.fields[0].kind else { return None };
        let choice = options.iter().position(|option| option.to_lowercase().contains(words))?;
        Some(Command::Answer { form: *form, answer: Some(Answer(vec![Value::Choice(choice)])) })
    });
    send(&mut estate.town, player, &answer.unwrap_or_else(|| panic!("no {words}: {events:?}")))
}

/// In Latin-1 these letters are the bytes of `IAC WILL` and `IAC DO`.
#[test]
fn letters_that_spell_a_telnet_command_arrive_as_letters() {
    let online = Online::start(&[]);
    let address = telnet::listen(&online);
    let latin = [&[IAC, DO, CHARSET, IAC, SB, CHARSET, 2][..], b"ISO-8859-1", &[IAC, SE]].concat();
    let (mut pia, mut mara) = (Client::create_after(address, &latin, "Pia"), Client::create(address, "Mara"));
    mara.send_line("tell Pia (ÿûÿý)");
    pia.until_bytes(&[b'(', IAC, IAC, WILL, IAC, IAC, DO, b')']);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix signals")]
fn nothing_that_a_player_types_forges_a_line_of_the_log() {
    let site = Site::new();
    let server = site.serve(&[]);
    let forged = "x\u{85}\u{9b}2J\u{2028}FORGED";
    server.dial(&format!("connect {forged} sesame")).reads("name");
    let mut odo = server.player("create", "Odo");
    odo.expect(&format!("#kick {forged}"), "You need the power");
    site.succeeds(&["account", "power", "odo", "high_god"], "");
    odo.expect(&format!("#broadcast {forged}"), "FORGED");
    liegeward_uo::client::Client::connect(server.uo, Default::default(), "x\nFORGED\x1b[2J", "sesame").ok();
    server.signal("TERM");
    assert!(server.exits_well());

    let logs = site.logs("");
    assert!(logs.contains("FORGED") && !logs.contains(['\x1b', '\u{85}', '\u{9b}', '\u{2028}']), "{logs}");
    assert!(!logs.lines().any(|line| line.starts_with("FORGED")), "{logs}");
}
