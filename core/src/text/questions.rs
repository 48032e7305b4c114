//! What the game has asked and the player has yet to answer: forms, field by field, a menu and a cursor.

use super::{
    DisplayOptions, Line, Tone,
    answers::{GREYED_OUT, choose, read_value},
    views,
};
use crate::{
    model::{Direction, words},
    protocol::{Answer, Command, Cursor, Event, Field, FieldKind, Form, FormId, Menu, Message, Outcome, Target, Value},
};

crate::messages! {
    PROMPT_TARGET("question-prompt-target") = "target";
    PROMPT_MORE("question-prompt-more") = "more, or a lone .";
    PROMPT_ANSWER("question-prompt-answer") = "answer";
    PROMPT_CHOOSE("question-prompt-choose") = "choose";
    NAME_A_TARGET_OR_SPOT("question-name-a-target-or-spot") =
        "(Type a name, `here`, a way such as `3n`, or `cancel`.)";
    NAME_A_TARGET("question-name-a-target") = "(Type a name or `cancel`.)";
    GREYED_ENTRY("question-greyed-entry") = "{ $entry } (not now)";
    HOW_TO_TICK("question-how-to-tick") = "any of these, as in 1 3, or all or none";
    YES_BY_DEFAULT("question-yes-by-default") = "yes or no; Enter for yes";
    NO_BY_DEFAULT("question-no-by-default") = "yes or no; Enter for no";
    RANGE("question-range") = "{ $least } to { $most }";
    RANGE_WITH_DEFAULT("question-range-with-default") = "{ $least } to { $most }; Enter for { $default }";
    HOW_TO_REWRITE("question-how-to-rewrite") = "type it anew and end with a lone . or keep it with only that";
    HOW_TO_END_LINES("question-how-to-end-lines") = "any number of lines, and then a lone .";
    ENTER_KEEPS("question-enter-keeps") = "Enter keeps \"{ $default }\"";
    ENTER_FOR_NONE("question-enter-for-none") = "Enter for none";
}

const MOST_ROWS_ASKED_AGAIN: usize = 6;

/// The newest is the one being asked.
#[derive(Default)]
pub struct OpenQuestions(Vec<Question>);

enum Question {
    Form(OpenForm),
    Menu(Menu),
    Cursor(Cursor),
}

struct OpenForm {
    id: FormId,
    form: Form,
    values: Vec<Value>,
    /// The lines so far of a text of many.
    draft: String,
}

/// What a typed line did to the question.
pub enum AnswerResult {
    /// It is answered, and this tells the world.
    Done(Command),
    /// It goes on, with these words.
    More(Vec<Line>),
    NotMeant,
}

impl OpenQuestions {
    pub fn is_open(&self) -> bool {
        !self.0.is_empty()
    }

    /// A page with only a button under it does not.
    pub fn wants_answer(&self) -> bool {
        self.0.iter().any(|question| !matches!(question, Question::Form(open) if open.form.fields.is_empty()))
    }

    /// Whether a line would be kept as it is typed.
    pub fn wants_text(&self) -> bool {
        matches!(self.field(), Some(Field { kind: FieldKind::Text { .. }, .. }))
    }

    pub fn wants_many_lines(&self) -> bool {
        matches!(self.field(), Some(Field { kind: FieldKind::Text { many_lines: true, .. }, .. }))
    }

    fn field(&self) -> Option<&Field> {
        if let Question::Form(open_form) = self.0.last()? { open_form.field() } else { None }
    }

    /// A word or two for the prompt.
    pub fn label(&self) -> Option<Message> {
        Some(match self.0.last()? {
            Question::Cursor(_) => PROMPT_TARGET,
            Question::Form(open_form) if !open_form.draft.is_empty() => PROMPT_MORE,
            Question::Form(open_form) if open_form.form.conversation().is_none() => PROMPT_ANSWER,
            Question::Form(_) | Question::Menu(_) => PROMPT_CHOOSE,
        })
    }

    /// Returns whether the event put a new question.
    pub fn follow(&mut self, event: &Event) -> bool {
        let question = match event {
            Event::Form(id, form) => {
                Question::Form(OpenForm { id: *id, form: (**form).clone(), values: Vec::new(), draft: String::new() })
            }
            Event::Menu(menu) if !menu.entries.is_empty() => Question::Menu(menu.clone()),
            Event::Cursor(cursor) => Question::Cursor(cursor.clone()),
            Event::FormClosed(id) => {
                self.forget(|open| matches!(open, Question::Form(it) if it.id == *id));
                return false;
            }
            Event::CursorClosed(id) => {
                self.forget(|open| matches!(open, Question::Cursor(it) if it.id == *id));
                return false;
            }
            _ => return false,
        };
        self.forget(|open| match (open, &question) {
            (Question::Form(old), Question::Form(new)) => old.id == new.id,
            (Question::Cursor(_), Question::Cursor(_)) | (Question::Menu(_), _) => true,
            _ => false,
        });
        self.0.push(question);
        true
    }

    /// Takes note of an answer that was given by a click, and not typed.
    pub fn answered_by(&mut self, command: &Command) {
        self.forget(|open| match (open, command) {
            (Question::Menu(_), _) => true,
            (Question::Cursor(open), Command::Target { cursor, .. }) => open.id == *cursor,
            _ => false,
        });
    }

    fn forget(&mut self, is_closed: impl Fn(&Question) -> bool) {
        self.0.retain(|open| !is_closed(open));
    }

    /// Closes every question, and returns the commands that tell the world.
    pub fn cancel(&mut self) -> Vec<Command> {
        self.0.drain(..).filter_map(|question| question.cancellation()).collect()
    }

    pub fn is_only_to_read(&self) -> bool {
        matches!(self.0.last(), Some(Question::Form(open_form)) if open_form.is_notice())
    }

    /// Closes a form that is only something to read.
    pub fn acknowledge(&mut self) -> Option<Command> {
        if !self.is_only_to_read() {
            return None;
        }
        let Question::Form(notice) = self.0.pop()? else { return None };
        Some(Command::Answer { form: notice.id, answer: Some(Answer::default()) })
    }

    /// The question in words.
    pub fn ask(&self, style: &DisplayOptions) -> Vec<Line> {
        match self.0.last() {
            None => Vec::new(),
            Some(Question::Cursor(cursor)) => {
                let how = if cursor.allows_ground { NAME_A_TARGET_OR_SPOT } else { NAME_A_TARGET };
                let prompt = Line::worded(Tone::Question, cursor.prompt.clone());
                vec![prompt.and(Tone::Faint, ' ').then(Line::quoting(Tone::Faint, how))]
            }
            Some(Question::Menu(menu)) => {
                let entries = menu.entries.iter().enumerate().map(|(index, entry)| match entry.enabled {
                    true => option(index, Tone::Plain, &entry.label),
                    false => option(index, Tone::Faint, GREYED_ENTRY.with("entry", &entry.label)),
                });
                [Line::new(Tone::Heading, words::capitalised(&menu.name))].into_iter().chain(entries).collect()
            }
            Some(Question::Form(open_form)) => {
                let mut lines = views::report(&open_form.form.report, style);
                lines.extend(open_form.ask());
                lines
            }
        }
    }

    /// `is_command` says whether the line is plainly a command.
    pub fn answer(&mut self, line: &str, is_command: bool) -> AnswerResult {
        let Some(mut question) = self.0.pop() else { return AnswerResult::NotMeant };
        let reply = match &mut question {
            Question::Cursor(cursor) if is_command && !(cursor.allows_ground && names_ground(line)) => Ok(None),
            Question::Cursor(_) if line.trim().is_empty() => Ok(None),
            Question::Cursor(cursor) => {
                let target = Some(Target::Named(line.trim().to_owned()));
                Ok(Some(AnswerResult::Done(Command::Target { cursor: cursor.id, target })))
            }
            Question::Menu(menu) => choose_from(menu, line),
            Question::Form(open_form) => open_form.answer(line),
        };
        let reply = match reply {
            Ok(None) if line.trim().is_empty() => AnswerResult::More(Vec::new()),
            Ok(reply) => reply.unwrap_or(AnswerResult::NotMeant),
            Err(refusal) => {
                let again = if let Question::Form(open_form) = &question { open_form.ask_again() } else { Vec::new() };
                AnswerResult::More([vec![Line::worded(Tone::Failure, refusal)], again].concat())
            }
        };
        if !matches!(reply, AnswerResult::Done(_)) {
            self.0.push(question);
        }
        reply
    }
}

impl Question {
    fn cancellation(&self) -> Option<Command> {
        match self {
            Question::Form(open_form) => Some(Command::Answer { form: open_form.id, answer: None }),
            Question::Cursor(cursor) => Some(Command::Target { cursor: cursor.id, target: None }),
            Question::Menu(_) => None,
        }
    }
}

impl OpenForm {
    fn field(&self) -> Option<&Field> {
        self.form.fields.get(self.values.len())
    }

    fn is_notice(&self) -> bool {
        self.form.fields.is_empty() && self.form.submit == Form::new("").submit
    }

    fn ask(&self) -> Vec<Line> {
        let Some(Field { label, kind }) = self.field() else {
            return if self.is_notice() { Vec::new() } else { vec![option(0, Tone::Plain, &self.form.submit)] };
        };
        let mut lines = Vec::new();
        let hint = match kind {
            FieldKind::Choice { .. } => None,
            FieldKind::Ticks { .. } => Some(HOW_TO_TICK),
            FieldKind::Tick { initial: true } => Some(YES_BY_DEFAULT),
            FieldKind::Tick { initial: false } => Some(NO_BY_DEFAULT),
            FieldKind::Number { min, max, initial: None } => Some(RANGE.with("least", min).with("most", max)),
            FieldKind::Number { min, max, initial: Some(initial) } => {
                Some(RANGE_WITH_DEFAULT.with("least", min).with("most", max).with("default", initial))
            }
            FieldKind::Text { many_lines: true, initial, .. } if !initial.is_empty() => {
                lines = Line::each(Tone::Plain, initial);
                Some(HOW_TO_REWRITE)
            }
            FieldKind::Text { many_lines: true, .. } => Some(HOW_TO_END_LINES),
            FieldKind::Text { initial, .. } if !initial.is_empty() => Some(ENTER_KEEPS.with("default", initial)),
            FieldKind::Text { may_be_empty: true, .. } => Some(ENTER_FOR_NONE),
            FieldKind::Text { .. } => None,
        };
        let mut asking = Line::new(Tone::Question, label);
        if let Some(hint) = hint {
            asking.push(Tone::Faint, format_args!(" ({hint})"));
        } else if label.ends_with(char::is_alphanumeric) {
            asking.push(Tone::Question, ':');
        }
        if !asking.spans.is_empty() {
            lines.push(asking);
        }
        if let FieldKind::Choice { options } | FieldKind::Ticks { options } = kind {
            lines.extend(options.iter().enumerate().map(|(index, text)| option(index, Tone::Plain, text)));
        }
        lines
    }

    /// After a bad answer, unless the question is a long one.
    fn ask_again(&self) -> Vec<Line> {
        let lines = self.ask();
        if lines.len() <= MOST_ROWS_ASKED_AGAIN && self.draft.is_empty() { lines } else { Vec::new() }
    }

    /// `None` if the line is not meant for the form.
    fn answer(&mut self, typed: &str) -> Outcome<Option<AnswerResult>> {
        let line = typed.trim();
        if let Some(options) = self.form.conversation()
            && choose(options, line)?.is_none()
        {
            return Ok(None);
        }
        let Some(field) = self.form.fields.get(self.values.len()) else { return Ok(Some(self.finish())) };
        let value = match &field.kind {
            FieldKind::Text { many_lines: true, .. } if line != "." => {
                // The check does not count what cleaning drops, so keeping that would let the draft grow without end.
                let so_far = format!("{}{}\n", self.draft, words::printable(typed).trim_end());
                if !so_far.trim().is_empty() {
                    field.check(Value::Text(so_far.clone()))?;
                    self.draft = so_far.replace("\n\n\n", "\n\n");
                }
                return Ok(Some(AnswerResult::More(Vec::new())));
            }
            FieldKind::Text { many_lines: true, .. } => read_value(field, &std::mem::take(&mut self.draft))?,
            _ => read_value(field, line)?,
        };
        self.values.push(value);
        Ok(Some(if self.field().is_some() { AnswerResult::More(self.ask()) } else { self.finish() }))
    }

    fn finish(&mut self) -> AnswerResult {
        AnswerResult::Done(Command::Answer { form: self.id, answer: Some(Answer(std::mem::take(&mut self.values))) })
    }
}

fn option(index: usize, tone: Tone, text: impl std::fmt::Display) -> Line {
    Line::new(Tone::Command, format_args!("{:>3}. ", index + 1)).and(tone, text).hanging(5)
}

fn names_ground(line: &str) -> bool {
    words::split(line).any(|word| Direction::parse(word.trim_start_matches(char::is_numeric)).is_some())
        && words::split(line).all(|word| word.starts_with(char::is_numeric) || Direction::parse(&word).is_some())
}

fn choose_from(menu: &Menu, line: &str) -> Outcome<Option<AnswerResult>> {
    let labels: Vec<_> = menu.entries.iter().map(|entry| entry.label.to_string()).collect();
    let Some(entry) = choose(&labels, line.trim())? else { return Ok(None) };
    GREYED_OUT.unless(menu.entries[entry].enabled)?;
    Ok(Some(AnswerResult::Done(Command::Choose { target: menu.target, entry })))
}
