//! Forms as gumps, and the replies to them as answers.

mod binding;
mod fields;
mod pages;
mod report;
#[cfg(test)]
mod tests;
pub mod views;

use liegeward_core::protocol::{Answer, FieldKind, Form, Text, Value};

use crate::{
    show::words::spelled,
    wire::{Gump, GumpReply, Serial},
};
use pages::{Piece, Sheet};

liegeward_core::messages! {
    CANCEL_BUTTON("uo-cancel-button") = "Cancel";
}

const CANCEL: u32 = 0;
/// In a form that is one choice, the options' buttons count up from here.
const SUBMIT: u32 = 1;

/// What the reply to a form's gump comes to.
#[derive(Debug, PartialEq)]
pub enum GumpOutcome {
    Answered(Answer),
    Cancelled,
    /// The client has closed the gump, so it must be shown again with what was typed.
    AskAgain(Text),
}

/// `again` is a reply that would not do, and why.
pub fn draw(form: &Form, sender: Serial, kind: u32, again: Option<(&GumpReply, &Text)>) -> Gump {
    let mut sheet = Sheet::new(report::columns_needed(&form.report).max(fields::columns_needed(form)));
    if let Some((_, complaint)) = again {
        sheet.wrapped(0, &spelled(complaint), pages::WARNING, None);
    }
    report::lay_out(&form.report, only_choice(form).unwrap_or_default(), SUBMIT, &mut sheet);
    let cancel_caption = CANCEL_BUTTON.to_string();
    let (submit, cancel) =
        ((Piece::okay(SUBMIT), form.submit.as_str()), (Piece::cancel(CANCEL), cancel_caption.as_str()));
    let (on_every_page, on_the_last) = match only_choice(form) {
        Some(options) if form.report.body.iter().any(|block| report::explains(block, options)) => (cancel, None),
        Some(options) => {
            sheet.label_unless_title(&form.fields[0].label, &form.report.title);
            for (id, option) in (SUBMIT..).zip(options) {
                sheet.wrapped(0, option, pages::INK, Some(Piece::arrow(id)));
            }
            (cancel, None)
        }
        None if form.fields.is_empty() => (submit, None),
        None => {
            fields::lay_out(form, again.map(|(reply, _)| reply), &mut sheet);
            (cancel, Some(submit))
        }
    };
    let (layout, lines) = binding::bind(sheet, &form.report.title, on_every_page, on_the_last);
    Gump { sender, kind, x: 60, y: 40, layout, lines }
}

/// A button that the gump never had counts as closing it.
pub fn read(form: &Form, reply: &GumpReply) -> GumpOutcome {
    match (only_choice(form), reply.button.checked_sub(SUBMIT).map(|index| index as usize)) {
        (Some(options), Some(index)) if index < options.len() => {
            GumpOutcome::Answered(Answer(vec![Value::Choice(index)]))
        }
        (None, Some(0)) => {
            fields::read(form, reply).map_or_else(|why| GumpOutcome::AskAgain(why.into()), GumpOutcome::Answered)
        }
        _ => GumpOutcome::Cancelled,
    }
}

fn only_choice(form: &Form) -> Option<&[String]> {
    match &form.fields[..] {
        [field] if let FieldKind::Choice { options } = &field.kind => Some(options),
        _ => None,
    }
}
