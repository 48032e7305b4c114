//! A `Form` as a dialog. Lines typed one after another fill it in just as they do in the line console.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use liegeward_core::{
    protocol::{Answer, Command, Form, FormId, Report},
    text,
};
use tui_input::Input;

use super::{Reply, Window, WindowContent, WindowSubject, draft::FieldEditor, frame::button, stepped};
use crate::screen::{
    action::Action,
    canvas::Row,
    hint::Hint,
    report,
    spot::{Part, Spot},
};

pub struct Dialog {
    subject: WindowSubject,
    report: Report,
    submit: String,
    /// See [`Form::conversation`].
    conversation: Option<Vec<String>>,
    drafts: Vec<FieldEditor>,
    focus: usize,
    /// The command for an answer, or for none.
    outcome: Box<dyn Fn(Option<Answer>) -> Option<Command>>,
}

impl Dialog {
    fn new(
        subject: WindowSubject,
        form: Form,
        outcome: impl Fn(Option<Answer>) -> Option<Command> + 'static,
    ) -> Dialog {
        let conversation = form.conversation().map(Vec::from);
        let Form { report, fields, submit } = form;
        let drafts = fields.into_iter().map(FieldEditor::new).collect();
        Dialog { subject, report, submit, conversation, drafts, focus: 0, outcome: Box::new(outcome) }
    }

    pub fn for_form(id: FormId, form: Form) -> Dialog {
        Dialog::new(WindowSubject::Form(id), form, move |answer| Some(Command::Answer { form: id, answer }))
    }

    pub fn to_read(report: Report) -> Dialog {
        Dialog::new(WindowSubject::Report, report.into(), |_| None)
    }

    pub fn how_many(title: &str, min: u64, max: u64, initial: u64, then: impl Fn(u64) -> Command + 'static) -> Dialog {
        let [min, max, initial] = [min, max, initial].map(|number| i64::try_from(number).unwrap_or(i64::MAX));
        let form = Form::new(title).number("How many?", min, max, Some(initial));
        Dialog::new(WindowSubject::Amount, form, move |answer| Some(then(answer?.number(0).unsigned_abs())))
    }

    /// Takes in what was typed, and goes to that field.
    fn go_to(&mut self, field: usize, input: &mut Input) -> Reply {
        if let Some(Err(refusal)) = self.drafts.get_mut(self.focus).map(|draft| draft.absorb(input)) {
            return Reply::Refused(refusal.into());
        }
        self.focus_on(field, input);
        Reply::Taken
    }

    fn focus_on(&mut self, field: usize, input: &mut Input) {
        if let Some(draft) = self.drafts.get_mut(field) {
            self.focus = field;
            draft.take_focus(input);
        }
    }

    /// Checks the fields from `first` to `last`, and stops at one that will not do. After the last of all, it submits.
    fn settle(&mut self, first: usize, last: usize, input: &mut Input) -> Reply {
        if let Some(Err(refusal)) = self.drafts.get_mut(self.focus).map(|draft| draft.absorb(input)) {
            return Reply::Refused(refusal.into());
        }
        let is_finished = last + 1 >= self.drafts.len();
        let mut values = Vec::new();
        for field in (if is_finished { 0 } else { first }..self.drafts.len()).take_while(|&field| field <= last) {
            match self.drafts[field].value() {
                Ok(value) => values.push(value),
                Err(refusal) => {
                    self.focus_on(field, input);
                    return Reply::Refused(refusal.into());
                }
            }
        }
        if is_finished {
            return Reply::Close((self.outcome)(Some(Answer(values))).map(Action::Send));
        }
        self.focus_on(last + 1, input);
        Reply::Taken
    }

    fn submit(&mut self, input: &mut Input) -> Reply {
        self.settle(0, self.drafts.len(), input)
    }
}

impl Window for Dialog {
    fn subject(&self) -> WindowSubject {
        self.subject
    }

    fn sheet(&self, max_width: usize, input: &Input) -> WindowContent {
        let rows = report::lines(&self.report, max_width).into_iter().map(Row::new).collect();
        let mut sheet = WindowContent { title: self.report.title.clone(), rows, ..WindowContent::default() };
        for (field, draft) in self.drafts.iter().enumerate() {
            sheet.rows.extend((!sheet.rows.is_empty()).then(Row::default));
            draft.lay_out(&mut sheet, field, self.drafts.len() == 1, max_width, (field == self.focus).then_some(input));
        }
        if self.drafts.is_empty() || self.conversation.is_none() {
            sheet.buttons.push(button(&self.submit, Spot::Part(Part::Submit)));
        }
        if self.subject != WindowSubject::Report {
            sheet.buttons.push(button("Cancel", Spot::Key(KeyCode::Esc.into())));
        }
        sheet
    }

    fn hints(&self) -> Vec<Hint> {
        let Some(draft) = self.drafts.get(self.focus) else {
            return vec![
                Hint::new("↑↓", "scroll"),
                Hint::key(KeyCode::Enter, "okay"),
                Hint::key(KeyCode::Esc, "close"),
            ];
        };
        let onward = if self.focus + 1 == self.drafts.len() { "send" } else { "next" };
        let hints = [
            (draft.has_options(), Hint::new("↑↓", "or type a choice")),
            (draft.has_options() && !draft.is_choice(), Hint::new("Space", "tick")),
            (draft.has_many_lines(), Hint::new("A lone .", "ends the text")),
            (!draft.has_many_lines(), Hint::key(KeyCode::Enter, onward)),
            (true, Hint::key(KeyCode::Esc, "cancel")),
            (self.drafts.len() > 1, Hint::key(KeyCode::Tab, "field")),
            (self.drafts.len() > 1 || draft.has_many_lines(), Hint::control('s', "send")),
        ];
        hints.into_iter().filter_map(|(applies, hint)| applies.then_some(hint)).collect()
    }

    fn press(&mut self, key: KeyEvent, input: &mut Input) -> Reply {
        let count = self.drafts.len();
        let Some(draft) = self.drafts.get_mut(self.focus) else { return Reply::Ignored };
        match key.code {
            KeyCode::Char('s') if key.modifiers == KeyModifiers::CONTROL => self.submit(input),
            _ if draft.press(key, input) => Reply::Taken,
            KeyCode::Tab | KeyCode::BackTab => self.go_to(stepped(self.focus, count, key.code == KeyCode::Tab), input),
            KeyCode::Up if self.focus > 0 => self.go_to(self.focus - 1, input),
            KeyCode::Down if self.focus + 1 < count => self.go_to(self.focus + 1, input),
            _ => Reply::Ignored,
        }
    }

    fn enter(&mut self, input: &mut Input) -> Reply {
        let line = input.value().trim();
        if !line.is_empty() && self.conversation.as_ref().is_some_and(|options| text::choose(options, line) == Ok(None))
        {
            return Reply::WalkAway;
        }
        match self.drafts.get_mut(self.focus).map(|draft| draft.break_line(input)) {
            Some(true) => return Reply::Taken,
            Some(false) => {}
            None => input.reset(),
        }
        self.settle(self.focus, self.focus, input)
    }

    fn click(&mut self, part: Part, input: &mut Input) -> Reply {
        match part {
            Part::Submit => self.submit(input),
            Part::Field(field) => self.go_to(field, input),
            Part::Option { field, option } => {
                self.go_to(field, input);
                if let Some(draft) = self.drafts.get_mut(field) {
                    draft.pick(option);
                }
                if self.conversation.is_some() { self.submit(input) } else { Reply::Taken }
            }
            Part::Entry(_) | Part::Fewer | Part::More => Reply::Ignored,
        }
    }

    fn cancellation(&self) -> Option<Action> {
        (self.outcome)(None).map(Action::Send)
    }

    fn takes_many_lines(&self) -> bool {
        self.drafts.get(self.focus).is_some_and(FieldEditor::has_many_lines)
    }

    fn asking(&self) -> Option<&str> {
        self.drafts.get(self.focus).filter(|_| self.conversation.is_none()).map(|draft| draft.field.label.as_str())
    }
}
