//! Reports and forms, as a script writes them and reads their answers.

use mlua::{Error, FromLua, Lua, Table, Value};
use serde_json::json;

use crate::{
    model::Prop,
    protocol::{self, Answer, Block, FieldKind, Form, Message, Report},
};

/// Blocks of a report, rows of a block and options of a choice.
pub(super) const MAX_ENTRIES: usize = 100;
pub(super) const LINE_CHARS: usize = 200;
const TEXT_CHARS: usize = 2000;
const MAX_FIELDS: usize = 20;
const MAX_COLUMNS: usize = 10;
const LARGEST_NUMBER: i64 = 1_000_000_000;

pub(super) struct List<T>(pub Vec<T>);

impl<T: FromLua> FromLua for List<T> {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let table = Table::from_lua(value, lua)?;
        if table.raw_len() > MAX_ENTRIES {
            return Err(Error::runtime(format!("a list in a dialog may have {MAX_ENTRIES} entries")));
        }
        table.sequence_values().collect::<mlua::Result<_>>().map(List)
    }
}

impl List<Message> {
    fn words(self) -> Vec<String> {
        self.0.iter().map(Message::to_string).collect()
    }
}

impl FromLua for Block {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let table = Table::from_lua(value, lua)?;
        if table.pairs::<Value, Value>().count() != 1 {
            return Err(Error::runtime("a block has exactly one key"));
        }
        Ok(if let Some(heading) = table.raw_get("heading")? {
            Block::Heading(heading)
        } else if let Some(List::<Table>(facts)) = table.raw_get("facts")? {
            Block::Facts(facts.iter().map(fact).collect::<mlua::Result<_>>()?)
        } else if let Some(List::<List<Message>>(rows)) = table.raw_get("rows")? {
            grid(rows.into_iter().map(List::words).collect())?
        } else if table.raw_get("page_break")? {
            Block::PageBreak
        } else {
            Block::Paragraph(table.raw_get("text")?)
        })
    }
}

fn fact(pair: &Table) -> mlua::Result<(protocol::Text, protocol::Text)> {
    if pair.raw_len() != 2 {
        return Err(Error::runtime("each of facts is a label and a value"));
    }
    Ok((pair.raw_get(1)?, pair.raw_get(2)?))
}

fn grid(mut rows: Vec<Vec<String>>) -> mlua::Result<Block> {
    let width = rows.first().map_or(0, Vec::len);
    if !(1..=MAX_COLUMNS).contains(&width) || rows.iter().any(|row| row.len() != width) {
        return Err(Error::runtime(format!("rows must all have the same number of cells, from 1 to {MAX_COLUMNS}")));
    }
    Ok(Block::Table { columns: rows.remove(0), rows })
}

/// A form, and the key under which the answer to each field is given back.
pub(super) struct KeyedForm {
    pub form: Form,
    pub keys: Vec<String>,
}

impl FromLua for KeyedForm {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let table = Table::from_lua(value, lua)?;
        let body = table.raw_get::<Option<List<Block>>>("blocks")?.map_or(Vec::new(), |List(blocks)| blocks);
        let mut form = Form::from(Report { body, ..Report::new(table.raw_get::<Message>("title")?) });
        if let Some(label) = table.raw_get::<Option<Message>>("submit")? {
            form = form.submit(label);
        }
        let List::<Table>(fields) = table.raw_get("fields")?;
        if fields.len() > MAX_FIELDS {
            return Err(Error::runtime(format!("a form may have {MAX_FIELDS} fields")));
        }
        let mut keys = Vec::new();
        for field in fields {
            let key: String = field.raw_get("key")?;
            if keys.contains(&key) {
                return Err(Error::runtime(format!("two fields have the key {key}")));
            }
            let kind = field_kind(&field).map_err(|error| match error {
                Error::RuntimeError(why) => Error::runtime(format!("the field {key}: {why}")),
                other => Error::runtime(format!("the field {key}: {other}")),
            })?;
            form = form.field(field.raw_get::<Message>("label")?, kind);
            keys.push(key);
        }
        Ok(KeyedForm { form, keys })
    }
}

fn field_kind(field: &Table) -> mlua::Result<FieldKind> {
    let name = field.raw_get::<Option<String>>("kind")?.map_or("line".to_owned(), |kind| kind.to_lowercase());
    let (kind, used): (_, &[&str]) = match name.as_str() {
        "choice" => (FieldKind::Choice { options: options(field)? }, &["options"]),
        "ticks" => (FieldKind::Ticks { options: options(field)? }, &["options"]),
        "tick" => (FieldKind::Tick { initial: field.raw_get("initial")? }, &["initial"]),
        "number" => (number_field(field)?, &["min", "max", "initial"]),
        "text" => (text_field(field, true)?, &["max", "initial", "optional"]),
        _ => (text_field(field, false)?, &["max", "initial", "optional"]),
    };
    for key in ["options", "min", "max", "initial", "optional"] {
        if !used.contains(&key) && !field.raw_get::<Value>(key)?.is_nil() {
            return Err(Error::runtime(format!("a {name} has no use for {key}")));
        }
    }
    Ok(kind)
}

fn options(field: &Table) -> mlua::Result<Vec<String>> {
    match field.raw_get::<Option<List<Message>>>("options")? {
        Some(options) if !options.0.is_empty() => Ok(options.words()),
        _ => Err(Error::runtime("it needs options")),
    }
}

fn number_field(field: &Table) -> mlua::Result<FieldKind> {
    let min = field.raw_get::<Option<i64>>("min")?.unwrap_or(0);
    let max = field.raw_get::<Option<i64>>("max")?.unwrap_or(LARGEST_NUMBER);
    let initial: Option<i64> = field.raw_get("initial")?;
    if !(min..=max).contains(&initial.unwrap_or(min)) {
        return Err(Error::runtime("min, initial and max must be in that order"));
    }
    Ok(FieldKind::Number { min, max, initial })
}

fn text_field(field: &Table, many_lines: bool) -> mlua::Result<FieldKind> {
    let max_chars = field.raw_get::<Option<usize>>("max")?.unwrap_or(if many_lines { TEXT_CHARS } else { LINE_CHARS });
    let initial = field.raw_get::<Option<Message>>("initial")?.map(|text| text.to_string()).unwrap_or_default();
    if !(1..=TEXT_CHARS).contains(&max_chars) || initial.chars().count() > max_chars {
        return Err(Error::runtime(format!("max must be from 1 to {TEXT_CHARS}, and initial no longer")));
    }
    Ok(FieldKind::Text { max_chars, initial, many_lines, may_be_empty: field.raw_get("optional")? })
}

/// Options are counted from 1.
pub(super) fn answers(keys: Vec<String>, answer: Answer) -> Prop {
    let values = answer.0.into_iter().map(|value| match value {
        protocol::Value::Choice(index) => json!(index + 1),
        protocol::Value::Ticks(ticked) => ticked.into_iter().map(|index| index + 1).collect(),
        protocol::Value::Tick(is_ticked) => json!(is_ticked),
        protocol::Value::Number(number) => json!(number),
        protocol::Value::Text(text) => json!(text),
    });
    Prop::Object(keys.into_iter().zip(values).collect())
}
