//! The input line: history, completion, and the order in which typed lines take effect.

use std::collections::VecDeque;

use liegeward_core::{
    model::words,
    protocol::Command,
    text::{self, Line, Tone},
};
use tui_input::{Input, InputRequest};

use super::Console;
use crate::completion;

const MAX_CHARS: usize = 4096;

#[derive(Default)]
pub struct Typing {
    /// Newest first.
    history: VecDeque<String>,
    /// The line of history on show, and what was being typed before.
    recalled: Option<(usize, String)>,
    /// Lines typed ahead. Each waits for the one before to end, since that may open a dialog that it is meant for.
    pub queued: VecDeque<String>,
    pub offer: Option<Offer>,
}

/// The completions that Tab is going through.
pub struct Offer {
    before: String,
    pub words: Vec<String>,
    pub shown: usize,
}

/// Returns whether the text has changed.
fn edit_within_limit(input: &mut Input, edit: InputRequest) -> bool {
    let length = |input: &Input| input.value().chars().count();
    match edit {
        InputRequest::InsertChar(letter) if letter.is_control() || length(input) >= MAX_CHARS => false,
        // Cutting the line and putting it back twice doubles it, so a hundred keys could fill any memory.
        InputRequest::Yank => {
            let mut longer = input.clone();
            let fits = longer.handle(edit).is_some() && length(&longer) <= MAX_CHARS;
            if fits {
                *input = longer;
            }
            fits
        }
        _ => input.handle(edit).is_some_and(|change| change.value),
    }
}

impl Console {
    /// Adds to the lines that the up arrow recalls, oldest first.
    pub fn remember(&mut self, lines: impl IntoIterator<Item = String>) {
        for line in lines {
            self.typing.history.retain(|earlier| *earlier != line);
            self.typing.history.push_front(line);
            self.typing.history.truncate(self.memory.history);
        }
    }

    /// Oldest first.
    pub fn history(&self) -> impl Iterator<Item = &String> {
        self.typing.history.iter().rev()
    }

    /// Of the search while that is open, and otherwise of the input line.
    pub(super) fn edit(&mut self, edit: InputRequest) {
        if !self.journal.is_searching() {
            edit_within_limit(&mut self.input, edit);
        } else if edit_within_limit(&mut self.search, edit) {
            self.journal.search(self.search.value());
        }
    }

    pub(super) fn paste(&mut self, text: &str) {
        for letter in text.replace("\r\n", "\n").chars() {
            match letter {
                '\n' | '\r' if !self.journal.is_searching() => self.enter(),
                '\t' => self.edit(InputRequest::InsertChar(' ')),
                letter => self.edit(InputRequest::InsertChar(letter)),
            }
        }
    }

    fn can_run_a_line(&mut self) -> bool {
        self.progress.handled == self.sent && (!self.progress.is_busy || self.top_window().is_some())
    }

    pub(super) fn enter(&mut self) {
        self.journal.show_newest();
        if self.progress.is_busy && self.input.value().trim().eq_ignore_ascii_case("halt") {
            self.input.reset();
            self.halt();
        } else if self.typing.queued.is_empty() && self.can_run_a_line() {
            self.run_input();
        } else if self.typing.queued.len() < self.memory.typed_ahead {
            self.typing.queued.push_back(self.input.value_and_reset());
        }
    }

    pub(super) fn halt(&mut self) {
        self.typing.queued.clear();
        self.send(Command::Halt);
    }

    pub(super) fn run_queued_lines(&mut self) {
        while self.can_run_a_line()
            && let Some(line) = self.typing.queued.pop_front()
        {
            let unfinished = std::mem::replace(&mut self.input, line.into());
            self.run_input();
            if !unfinished.value().is_empty() {
                self.input = unfinished;
            }
        }
    }

    fn run_input(&mut self) {
        let line = words::clean_line(self.input.value());
        if self.top_window().is_some() && line.eq_ignore_ascii_case("cancel") {
            return self.cancel_window();
        }
        let is_in_many_lines = self.top_window().is_some_and(|open| open.window.takes_many_lines());
        let is_known = |verb: &str| self.cache.commands.iter().any(|command| command.is_named(verb));
        let always_gets_through = text::gets_past_a_question(&line, is_in_many_lines, is_known);
        if !always_gets_through
            && (self.offer_to_window(|window, input| window.enter(input)) || self.offer_to_gm_view())
        {
            return;
        }
        self.input.reset();
        self.typing.recalled = None;
        if !line.is_empty() {
            self.remember([line.clone()]);
            self.journal.push(Line::new(Tone::Faint, "› ").and(Tone::Heading, &line).hanging(2), self.memory.journal);
            // The world does not say when a typed name has answered its cursor.
            let is = |word| line.eq_ignore_ascii_case(word);
            self.cursor.take_if(|_| is("cancel") || !(always_gets_through || is("help")));
            self.send_line(line);
        }
    }

    pub(super) fn recall(&mut self, older: bool) {
        let Typing { history, recalled, .. } = &mut self.typing;
        let (next, unfinished) = match recalled.take() {
            Some((shown, unfinished)) if older => (Some((shown + 1).min(history.len() - 1)), unfinished),
            Some((shown, unfinished)) => (shown.checked_sub(1), unfinished),
            None => ((older && !history.is_empty()).then_some(0), self.input.value().to_owned()),
        };
        self.input = next.map_or(&unfinished, |shown| &history[shown]).as_str().into();
        *recalled = next.map(|shown| (shown, unfinished));
    }

    /// The first Tab takes the first word on offer, and each further one the next.
    pub(super) fn complete(&mut self, offer: Option<Offer>, forwards: bool) {
        let offer = match offer {
            Some(offer) => Offer { shown: super::windows::stepped(offer.shown, offer.words.len(), forwards), ..offer },
            None => {
                let (start, words) = completion::complete(&self.cache, self.input.value());
                Offer { before: self.input.value()[..start].to_owned(), words, shown: 0 }
            }
        };
        let Some(word) = offer.words.get(offer.shown) else { return };
        let is_the_only_one = offer.words.len() == 1;
        self.input = Input::new(format!("{}{word}{}", offer.before, if is_the_only_one { " " } else { "" }));
        self.typing.offer = (!is_the_only_one).then_some(offer);
    }
}
