//! The part of a form that is filled in. Controls are numbered through the form, field after field.

use std::ops::Range;

use liegeward_core::protocol::{Answer, Field, FieldKind, Form, Outcome, Value};
use textwrap::core::display_width;

use super::pages::{CONTROL, INK, Piece, Sheet};
use crate::wire::{GumpEntry, GumpReply};

liegeward_core::messages! {
    NOT_A_NUMBER("uo-not-a-number") = "{ $label } must be a whole number.";
    NOT_CHOSEN("uo-not-chosen") = "{ $label } needs a choice.";
    NUMBER_FIELD("uo-number-field") = "{ $label } ({ $least } to { $most })";
}

/// The room that an entry of long text gets.
const LINE: usize = 60;
/// The widest that a caption or an option makes a gump. A longer one is wrapped.
const LONGEST_CAPTION: usize = 76;
/// The empty rows under a text of many lines, since a gump's entries hold one line each.
const SPARE_LINES: usize = 6;
const ROOM_TO_EDIT: usize = 10;
const DIGITS: usize = 20;

pub fn columns_needed(form: &Form) -> usize {
    let needed = |field: &Field| match &field.kind {
        FieldKind::Choice { options } | FieldKind::Ticks { options } => {
            options.iter().chain([&field.label]).map(|text| CONTROL + display_width(text)).max().unwrap_or(0)
        }
        FieldKind::Text { max_chars, .. } => display_width(&field.label).max(LINE.min(*max_chars)),
        _ => CONTROL + display_width(&field.label),
    };
    form.fields.iter().map(needed).max().unwrap_or(0).min(LONGEST_CAPTION)
}

/// Each field with the ids of its controls.
fn numbered(form: &Form) -> impl Iterator<Item = (&Field, Range<u32>)> {
    form.fields.iter().scan(0, |next, field| {
        let count = match &field.kind {
            FieldKind::Choice { options } | FieldKind::Ticks { options } => options.len(),
            FieldKind::Tick { .. } => 1,
            kind => initial_lines(kind).len(),
        };
        let first = std::mem::replace(next, *next + count as u32);
        Some((field, first..*next))
    })
}

/// What a field's entries hold at first. One line may take several, since the client cuts each short.
fn initial_lines(kind: &FieldKind) -> Vec<String> {
    match kind {
        FieldKind::Number { initial, .. } => vec![initial.map(|number| number.to_string()).unwrap_or_default()],
        FieldKind::Text { initial, many_lines: true, .. } => {
            initial.lines().chain([""; SPARE_LINES]).map(String::from).collect()
        }
        FieldKind::Text { initial, max_chars, .. } => {
            let spare = (max_chars.saturating_sub(1) / GumpEntry::LONGEST).min(SPARE_LINES);
            [vec![initial.clone()], vec![String::new(); spare]].concat()
        }
        _ => Vec::new(),
    }
}

fn typed(reply: &GumpReply, id: u32) -> Option<&str> {
    reply.entries.iter().find(|entry| u32::from(entry.id) == id).map(|entry| entry.text.as_str())
}

/// `before` is an earlier reply, whose ticks and texts are put back.
pub fn lay_out(form: &Form, before: Option<&GumpReply>, sheet: &mut Sheet) {
    let switch = |id, initial, radio| {
        Some(Piece::Switch { id, on: before.map_or(initial, |reply| reply.ticked.contains(&id)), radio })
    };
    for (Field { label, kind }, ids) in numbered(form) {
        let limit = match kind {
            FieldKind::Choice { options } | FieldKind::Ticks { options } => {
                let radio = matches!(kind, FieldKind::Choice { .. });
                sheet.keep_together(1 + options.len());
                sheet.heading(label);
                sheet.mark(Piece::Group);
                for (id, option) in ids.clone().zip(options) {
                    sheet.wrapped(0, option, INK, switch(id, radio && id == ids.start, radio));
                }
                continue;
            }
            FieldKind::Tick { initial } => {
                sheet.wrapped(0, label, INK, switch(ids.start, *initial, false));
                continue;
            }
            FieldKind::Number { min, max, .. } => {
                sheet.heading(&NUMBER_FIELD.with("label", label).with("least", min).with("most", max).to_string());
                DIGITS
            }
            FieldKind::Text { max_chars, .. } => {
                sheet.keep_together(1 + sheet.rows_for(GumpEntry::LONGEST.min(*max_chars)));
                sheet.heading(label);
                *max_chars
            }
        };
        for (id, initial) in ids.zip(initial_lines(kind)) {
            let text = before.and_then(|reply| typed(reply, id)).map_or(initial, String::from);
            let limit = limit.min(GumpEntry::LONGEST);
            let is_one_of_many = matches!(kind, FieldKind::Text { many_lines: true, .. });
            let room = if is_one_of_many { limit.min(display_width(&text) + ROOM_TO_EDIT) } else { limit };
            sheet.entry(id, text, limit, room.max(if is_one_of_many { LINE } else { 0 }));
        }
    }
}

pub fn read(form: &Form, reply: &GumpReply) -> Outcome<Answer> {
    let value = |(field, ids): (&Field, Range<u32>)| {
        let ticked = reply.ticked.iter().filter(|id| ids.contains(id)).map(|id| (id - ids.start) as usize);
        let line = |(id, initial): (u32, String)| {
            let typed = typed(reply, id).unwrap_or_default();
            // The client cuts a long line short even if nobody touched it.
            let was_cut = typed.encode_utf16().count() >= GumpEntry::LONGEST && initial.starts_with(typed);
            if was_cut { initial } else { typed.into() }
        };
        let text = |between| ids.clone().zip(initial_lines(&field.kind)).map(line).collect::<Vec<_>>().join(between);
        field.check(match field.kind {
            // In the official client each page has its own radio buttons, so the first stays on beside a later choice.
            FieldKind::Choice { .. } => Value::Choice(ticked.max().ok_or(NOT_CHOSEN.with("label", &field.label))?),
            FieldKind::Ticks { .. } => Value::Ticks(ticked.collect()),
            FieldKind::Tick { .. } => Value::Tick(ticked.count() > 0),
            FieldKind::Number { .. } => {
                Value::Number(text("").trim().parse().map_err(|_| NOT_A_NUMBER.with("label", &field.label))?)
            }
            FieldKind::Text { many_lines, .. } => Value::Text(text(if many_lines { "\n" } else { " " })),
        })
    };
    numbered(form).map(value).collect::<Outcome<_>>().map(Answer)
}
