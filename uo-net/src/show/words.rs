//! Speech, messages and tooltips: as clilocs where the client has them, so that it shows them in its own language.

use liegeward_core::protocol::{self, Channel, SpeechKind, Text};

use super::Packets;
use crate::wire::*;

liegeward_core::messages! {
    SYSTEM_SPEAKER("uo-system-speaker") = "System";
    TELL("uo-tell") = "[Tell] { $speaker } to { $listener }: { $words }";
    PARTY_CHAT("uo-party-chat") = "[Party] { $speaker }: { $words }";
    CHAT("uo-chat") = "[Chat] { $speaker }: { $words }";
}

pub const GREY: u16 = 0x3B2;
const RED: u16 = 0x22;
const GREEN: u16 = 0x44;
const FIRST_CLILOC: u32 = 500_000;
/// ClassicUO lets a tooltip grow to 600 pixels, which hides much of the game.
const TOOLTIP_COLUMNS: usize = 48;
/// Clilocs that are nothing but their argument. A client shows each only once in a tooltip.
const FREE_TEXT: [u32; 3] = [1_042_971, 1_070_722, 1_114_057];

/// A command as it is typed in a UO client: `[tame horse`, `[market`, `#add horse`.
pub fn as_typed(command: &str) -> String {
    if command.starts_with('#') { command.to_owned() } else { format!("[{}", command.trim_start_matches('/')) }
}

/// A command within a sentence. One of several words is quoted, to show where it ends.
pub fn as_named(command: &str) -> String {
    let typed = as_typed(command);
    if typed.contains(' ') { format!("\"{typed}\"") } else { typed }
}

/// The words, with each command that they name as it is typed in a UO client.
pub fn spelled(text: &Text) -> String {
    let is_a_sentence = text.parts().len() > 1;
    text.spelled(if is_a_sentence { as_named } else { as_typed })
}

/// The cliloc and its arguments, unless the client would take an argument for another cliloc or lose it.
fn localised(message: &Text) -> Option<(u32, String)> {
    let cliloc = message.cliloc.as_ref().filter(|_| !message.has_hints())?;
    let is_misread = |argument: &String| {
        let is_cliloc = argument.trim().parse().is_ok_and(|number: u32| number >= FIRST_CLILOC);
        argument.is_empty()
            || argument.starts_with('#')
            || argument.contains('\t')
            || is_cliloc && cliloc.arguments.len() > 1
    };
    if cliloc.arguments.iter().any(is_misread) { None } else { Some((cliloc.number, cliloc.arguments.join("\t"))) }
}

/// `voice` is the packet with all but the words.
fn say(voice: Speech, message: &Text, out: &mut Packets) {
    if let Some((number, arguments)) = localised(message) {
        let Speech { speaker, body, mode, hue, name, .. } = voice;
        return out.push(Cliloc { speaker, body, mode, hue, number, name, arguments });
    }
    for line in spelled(message).lines() {
        out.push(Speech { text: line.into(), ..voice.clone() });
    }
}

fn system(hue: u16) -> Speech {
    Speech {
        speaker: Serial::WORLD,
        body: 0xFFFF,
        mode: modes::SAY,
        hue,
        name: SYSTEM_SPEAKER.into(),
        text: String::new(),
    }
}

pub fn notice(message: &Text, out: &mut Packets) {
    say(system(GREY), message, out);
}

pub fn refusal(message: &Text, out: &mut Packets) {
    say(system(RED), message, out);
}

pub fn chat(from: &str, to: Option<&str>, text: &str, out: &mut Packets) {
    let line = match to {
        Some(to) => TELL.with("listener", to),
        None => CHAT,
    };
    say(system(GREEN), &line.with("speaker", from).with("words", text).text(), out);
}

/// A client marks and colours the lines of a guild or an alliance by itself.
pub fn group_chat(channel: Channel, from: &str, text: &str, out: &mut Packets) {
    let mode = match channel {
        Channel::Party => return say(system(GREEN), &PARTY_CHAT.with("speaker", from).with("words", text).text(), out),
        Channel::Guild => modes::GUILD,
        Channel::Alliance => modes::ALLIANCE,
    };
    out.push(Speech { mode, name: from.into(), text: text.into(), ..system(GREEN) });
}

pub fn speech(speech: &protocol::Speech, out: &mut Packets) {
    let mode = match speech.manner {
        SpeechKind::Say => modes::SAY,
        SpeechKind::Emote => modes::EMOTE,
        SpeechKind::Whisper => modes::WHISPER,
        SpeechKind::Yell | SpeechKind::Shout | SpeechKind::Scream | SpeechKind::Shriek => modes::YELL,
        SpeechKind::Spell => modes::SPELL,
    };
    let hue = if speech.hue == 0 { GREY } else { speech.hue };
    let (speaker, name) = (speech.speaker.into(), speech.name.to_string());
    let voice = Speech { speaker, body: speech.body, mode, hue, name, text: String::new() };
    match speech.manner {
        SpeechKind::Emote if speech.words.cliloc.is_none() => {
            say(voice, &format!("*{}*", spelled(&speech.words).trim_matches('*')).into(), out);
        }
        _ => say(voice, &speech.words, out),
    }
}

/// The name over a thing that was clicked.
pub fn label(thing: Serial, body: u16, hue: u16, text: String) -> Speech {
    Speech { speaker: thing, body, mode: modes::LABEL, hue, name: text.clone(), text }
}

pub fn tooltip_hash(thing: Serial, revision: u32) -> TooltipHash {
    TooltipHash { thing, hash: revision_hash(revision) | TooltipHash::MARK }
}

/// Never 0, which a client takes for no tooltip, and clear of the high bits, which it masks.
fn revision_hash(revision: u32) -> u32 {
    revision % 0x03FF_FFFF + 1
}

pub fn tooltip(thing: Serial, revision: u32, messages: &[Text]) -> Tooltip {
    let mut lines: Vec<TooltipLine> = Vec::new();
    let (mut free, mut last_free) = (FREE_TEXT.into_iter(), 0);
    for message in messages {
        if let Some((cliloc, arguments)) = localised(message) {
            lines.push(TooltipLine { cliloc, arguments });
        } else if let Some(cliloc) = free.next() {
            last_free = lines.len();
            lines.push(TooltipLine { cliloc, arguments: plain_argument(message) });
        } else {
            lines[last_free].arguments += &format!("\n{}", plain_argument(message));
        }
    }
    for line in &mut lines {
        line.arguments = without_tags(&line.arguments);
    }
    Tooltip { thing, hash: revision_hash(revision), lines }
}

/// For what the client draws as HTML. It decodes no entities.
pub fn without_tags(text: &str) -> String {
    text.replace('<', "(").replace('>', ")")
}

/// ClassicUO gives each word of a tooltip a capital, which would make `300 g` read `300 G`.
fn with_units_joined(text: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    for word in text.split_inclusive(' ') {
        let is_unit = ["g", "kg"].contains(&word.trim_end_matches([' ', ',', '.']));
        if is_unit && joined.trim_end().ends_with(|last: char| last.is_ascii_digit()) {
            joined.pop();
        }
        joined += word;
    }
    joined
}

fn plain_argument(message: &Text) -> String {
    let text = textwrap::fill(&with_units_joined(&spelled(message).replace('\t', " ")), TOOLTIP_COLUMNS);
    if text.is_empty() || text.starts_with('#') { format!(" {text}") } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cliloc_is_used_only_where_its_arguments_would_stay_text() {
        let message = |arguments: &[&str]| {
            Text::plain("").with_cliloc(1_043_253, arguments.iter().map(|&it| it.into()).collect())
        };
        assert_eq!(localised(&message(&["Odo", "499999"])), Some((1_043_253, "Odo\t499999".into())));
        assert_eq!(localised(&message(&["500000"])), Some((1_043_253, "500000".into())));
        for arguments in [&["Odo", "500000"][..], &["#1011036"], &["", "Odo"], &["a\tb"]] {
            assert_eq!(localised(&message(arguments)), None, "{arguments:?}");
        }
    }

    #[test]
    fn a_tooltip_spells_a_hint_even_where_there_is_a_cliloc() {
        let hint = Text::with_hints("`tame horse` or `#tame`").with_cliloc(502_006, Vec::new());
        assert_eq!(tooltip(Serial(1), 0, &[hint]).lines[0].arguments, r#""[tame horse" or #tame"#);
    }

    #[test]
    fn a_tooltip_holds_any_number_of_free_lines_and_no_html() {
        let mut lines = ["<b>Bess</b> & co", "#500000", "three", "four"].map(Text::plain).to_vec();
        lines.insert(1, Text::plain("(tame)").with_cliloc(502_006, Vec::new()));
        let shown: Vec<_> =
            tooltip(Serial(1), 0, &lines).lines.into_iter().map(|line| (line.cliloc, line.arguments)).collect();
        let wanted =
            [(1_042_971, "(b)Bess(/b) & co"), (502_006, ""), (1_070_722, " #500000"), (1_114_057, "three\nfour")];
        assert_eq!(shown, wanted.map(|(cliloc, text)| (cliloc, text.to_owned())));
    }
}
