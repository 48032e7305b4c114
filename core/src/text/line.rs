//! A line of output: words with the part that they play. Each frontend chooses the colours.

use std::fmt;

use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, ToSmolStr};
use unicode_width::UnicodeWidthStr;

use crate::{
    model::terrain::Scenery,
    protocol::{Message, Text},
};

/// Stand for the arguments of [`Line::filled`] while its message is worded. No name or typed text holds control codes.
const PLACEHOLDERS: [char; 4] = ['\u{11}', '\u{12}', '\u{13}', '\u{14}'];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tone {
    #[default]
    Plain,
    Heading,
    /// Hints, labels and whatever else the eye may skip.
    Faint,
    /// A person or creature with no quarrel with the reader.
    Name,
    /// The reader and their followers, and good news.
    Friend,
    /// Enemies and harm.
    Danger,
    Item,
    Place,
    Speech,
    Chat,
    Notice,
    Failure,
    /// The game waits for an answer.
    Question,
    /// Something that can be typed.
    Command,
    Terrain(Scenery),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub tone: Tone,
    pub text: SmolStr,
}

/// It holds no line break and no control code.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub spans: Vec<Span>,
    /// The indent of the rows after the first, if the line must be wrapped.
    pub hang: u16,
}

impl Line {
    pub fn new(tone: Tone, text: impl fmt::Display) -> Line {
        Line::default().and(tone, text)
    }

    pub fn plain(text: impl fmt::Display) -> Line {
        Line::new(Tone::Plain, text)
    }

    /// The commands that the text names get their own tone.
    pub fn worded(tone: Tone, text: impl Into<Text>) -> Line {
        let mut line = Line::default();
        for (part, is_command) in text.into().parts() {
            line.push(if is_command { Tone::Command } else { tone }, part);
        }
        line
    }

    /// Like [`Line::worded`], with quotes round each command, which outlast a loss of colour.
    pub fn quoting(tone: Tone, text: impl Into<Text>) -> Line {
        Line::worded(tone, text).with_quoted_commands()
    }

    /// A line for each line of a text.
    pub fn each(tone: Tone, text: impl Into<Text>) -> Vec<Line> {
        let (mut lines, mut line) = (Vec::new(), Line::default());
        for (part, is_command) in text.into().parts() {
            for piece in part.split_inclusive('\n') {
                line.push(if is_command { Tone::Command } else { tone }, piece.trim_end_matches(['\r', '\n']));
                if piece.ends_with('\n') {
                    lines.push(std::mem::take(&mut line));
                }
            }
        }
        if !line.spans.is_empty() {
            lines.push(line);
        }
        lines
    }

    /// Words a message with arguments that keep their own tones, wherever the wording puts them.
    pub fn filled<const N: usize>(tone: Tone, mut message: Message, arguments: [(&str, Line); N]) -> Line {
        const { assert!(N <= PLACEHOLDERS.len()) };
        for ((name, _), placeholder) in arguments.iter().zip(PLACEHOLDERS) {
            message = message.with(name, placeholder);
        }
        let mut line = Line::default();
        for (part, is_command) in message.text().parts() {
            for piece in part.split_inclusive(PLACEHOLDERS) {
                line.push(if is_command { Tone::Command } else { tone }, piece.trim_end_matches(PLACEHOLDERS));
                if let Some(((_, argument), _)) =
                    arguments.iter().zip(PLACEHOLDERS).find(|(_, own)| piece.ends_with(*own))
                {
                    line.spans.extend_from_slice(&argument.spans);
                }
            }
        }
        line
    }

    #[must_use]
    pub fn with_quoted_commands(mut self) -> Line {
        for span in self.spans.iter_mut().filter(|span| span.tone == Tone::Command) {
            span.text = format!("'{}'", span.text).into();
        }
        self
    }

    #[must_use]
    pub fn and(mut self, tone: Tone, text: impl fmt::Display) -> Line {
        self.push(tone, text);
        self
    }

    pub fn push(&mut self, tone: Tone, text: impl fmt::Display) {
        let mut text = text.to_smolstr();
        if text.contains(char::is_control) {
            text = text.replace(char::is_control, " ").into();
        }
        if !text.is_empty() {
            self.spans.push(Span { tone, text });
        }
    }

    #[must_use]
    pub fn then(mut self, more: Line) -> Line {
        self.spans.extend(more.spans);
        self
    }

    #[must_use]
    pub fn hanging(self, columns: usize) -> Line {
        Line { hang: u16::try_from(columns).unwrap_or(0), ..self }
    }

    /// In terminal columns.
    pub fn width(&self) -> usize {
        self.spans.iter().map(|span| span.text.width()).sum()
    }

    /// The rows that the line takes in a window so many columns wide.
    pub fn wrapped(&self, columns: usize) -> Vec<Line> {
        if self.width() <= columns {
            return vec![self.clone()];
        }
        let text = self.to_string();
        let hang = " ".repeat(if usize::from(self.hang) * 3 <= columns * 2 { self.hang.into() } else { 2 });
        let options = textwrap::Options::new(columns.max(hang.len() + 2))
            .subsequent_indent(&hang)
            .word_separator(textwrap::WordSeparator::AsciiSpace)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
        let mut end = 0;
        let rows = textwrap::wrap(&text, options).into_iter().enumerate().map(|(index, row)| {
            let indent = if index == 0 { "" } else { hang.as_str() };
            let words = row.strip_prefix(indent).unwrap_or(&row);
            let start = end + text[end..].find(words).unwrap_or(0);
            end = start + words.len();
            Line::plain(indent).then(self.part(start, end))
        });
        rows.collect()
    }

    /// Between two byte offsets of the plain text.
    fn part(&self, start: usize, end: usize) -> Line {
        let mut offset = 0;
        self.spans.iter().fold(Line::default(), |part, Span { tone, text }| {
            let within = |at: usize| at.saturating_sub(offset).min(text.len());
            let piece = text.get(within(start)..within(end)).unwrap_or_default();
            offset += text.len();
            part.and(*tone, piece)
        })
    }
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.spans.iter().try_for_each(|span| out.write_str(&span.text))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_wrapped_line_keeps_its_tones_and_hangs() {
        let line = Line::new(Tone::Name, "Odo").and(Tone::Speech, " says good morning").hanging(2);
        let rows = line.wrapped(13);
        assert_eq!(rows[0].spans, Line::new(Tone::Name, "Odo").and(Tone::Speech, " says good").spans);
        assert_eq!(rows[1].spans, Line::plain("  ").and(Tone::Speech, "morning").spans);
    }

    #[test]
    fn no_control_code_gets_into_a_line() {
        assert_eq!(Line::plain("a\x1b[2J\r\u{9b}b").to_string(), "a [2J  b");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn wrapping_fits_the_window_and_loses_no_letter(
            one in "[a-cé馬 ]{0,60}", other in "[a-cé馬 ]{0,60}", columns in 10..40usize, hang in 0..40usize,
        ) {
            let line = Line::plain(one).and(Tone::Name, other).hanging(hang);
            let rows = line.wrapped(columns);
            prop_assert!(rows.iter().all(|row| row.width() <= columns));
            let letters = |text: String| text.replace(' ', "");
            prop_assert_eq!(letters(rows.iter().map(Line::to_string).collect()), letters(line.to_string()));
        }
    }
}
