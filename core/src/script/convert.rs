//! The game's types as Lua sees them.

use std::{str::FromStr, time::Duration};

use itertools::Itertools;
use mlua::{Error, FromLua, IntoLua, Lua, LuaSerdeExt, Result, Value, serde::SerializeOptions};

use crate::{
    messages::{Catalog, Message, Text},
    model::{EntityId, Facet, ItemId, MobileId, Position, Prop, Quality, Skill, words},
    world::REACH,
};

const MAX_DEPTH: usize = 8;
/// A value counts as one, and a string as its bytes.
const MAX_DATA_SIZE: usize = 16_384;
const MAX_MESSAGE_CHARS: usize = 2000;
const MAX_MESSAGE_ARGUMENTS: usize = 8;
const MAX_NAME_BYTES: usize = 64;
const MAX_DESCRIBED_BYTES: usize = 60;

pub(super) fn number(value: &Value) -> Option<f64> {
    value.as_f64().or(value.as_i64().map(|whole| whole as f64))
}

/// `None` for a fraction, and for what does not fit the type.
pub(super) fn whole<T: TryFrom<i64>>(number: f64) -> Option<T> {
    if number.fract() == 0.0 { T::try_from(number as i64).ok() } else { None }
}

pub(super) fn span(value: &Value) -> Option<Duration> {
    Duration::try_from_secs_f64(number(value)?).ok()
}

/// Anything that is not an id becomes 0, which nothing has.
fn serial(value: &Value) -> u32 {
    number(value).filter(|serial| serial.fract() == 0.0).map_or(0, |serial| serial as u32)
}

macro_rules! as_serial {
    ($($id:ty: $make:expr),*) => {$(
        impl FromLua for $id {
            fn from_lua(value: Value, _: &Lua) -> Result<Self> {
                Ok($make(serial(&value)))
            }
        }

        impl IntoLua for $id {
            fn into_lua(self, lua: &Lua) -> Result<Value> {
                u32::from(EntityId::from(self)).into_lua(lua)
            }
        }
    )*};
}

as_serial!(MobileId: MobileId, ItemId: ItemId, EntityId: EntityId::from);

/// A word that must be one of a set, such as a skill or a facet.
pub(super) struct Parsed<T>(pub T);

impl<T: FromStr> FromLua for Parsed<T> {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let word = String::from_lua(value, lua)?;
        let kind = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default().to_lowercase();
        word.parse().map(Parsed).map_err(|_| Error::runtime(format!("there is no {kind} \"{word}\"")))
    }
}

impl FromLua for Skill {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        Parsed::from_lua(value, lua).map(|Parsed(skill)| skill)
    }
}

pub(super) struct Seconds(pub Duration);

impl FromLua for Seconds {
    fn from_lua(value: Value, _: &Lua) -> Result<Self> {
        span(&value).map(Seconds).ok_or_else(|| Error::runtime("expected a number of seconds"))
    }
}

/// What a script calls something that is stored, such as a modifier.
pub(super) struct Name(pub String);

impl FromLua for Name {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let name = String::from_lua(value, lua)?;
        if name.is_empty() || name.len() > MAX_NAME_BYTES {
            return Err(Error::runtime(format!("it must have from 1 to {MAX_NAME_BYTES} bytes")));
        }
        Ok(Name(name))
    }
}

impl FromLua for Quality {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        match i64::from_lua(value, lua)? {
            quality @ 1..=100 => Ok(Quality::clamped(quality)),
            other => Err(Error::runtime(format!("it must be from 1 to 100, not {other}"))),
        }
    }
}

impl FromLua for Position {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let table = mlua::Table::from_lua(value, lua)?;
        let Parsed::<Facet>(facet) = table.raw_get("map")?;
        let at = Position::new(
            facet,
            table.raw_get("x")?,
            table.raw_get("y")?,
            table.raw_get::<Option<i8>>("z")?.unwrap_or(0),
        );
        at.offset(0, 0).ok_or_else(|| Error::runtime("that location is off the map"))
    }
}

/// A string, `{ id = "hireling-offer", args = { wage = 8 } }`, or `{ text = "a {} b", cliloc = 502789, args = { 8 } }`.
/// Only a message by id can mark a command, since a string may hold a player's words.
impl FromLua for Message {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let Value::Table(table) = value else { return Ok(Message::plain(one_line(String::from_lua(value, lua)?))) };
        let args = table.raw_get::<Option<mlua::Table>>("args")?;
        let Some(id) = table.raw_get::<Option<String>>("id")? else { return message_in_words(&table, args) };
        let message = message_by_id(&id, args)?;
        Ok(match table.raw_get::<Option<u16>>(REACH)? {
            Some(tiles) => message.with(REACH, tiles),
            None => message,
        })
    }
}

impl FromLua for Text {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        Message::from_lua(value, lua).map(Text::from)
    }
}

fn message_by_id(id: &str, args: Option<mlua::Table>) -> Result<Message> {
    let names = Catalog::with_current(|catalog| catalog.arguments_of(id));
    let names = names.ok_or_else(|| Error::runtime(format!("there is no message \"{id}\" in templates/messages")))?;
    for pair in args.iter().flat_map(|args| args.pairs::<String, Value>()) {
        let (given, _) = pair?;
        if !names.iter().any(|name| name.as_str() == given) {
            return Err(Error::runtime(format!("the message \"{id}\" has no argument {given}")));
        }
    }
    let mut message = Message::named(id);
    for name in names {
        let value = args.as_ref().map(|args| args.raw_get::<Option<String>>(name.as_str())).transpose()?.flatten();
        let value = value.ok_or_else(|| Error::runtime(format!("the message \"{id}\" needs the argument {name}")))?;
        message = message.with(&name, one_line(value));
    }
    Ok(message)
}

/// Each `{}` takes the next argument, and one that opens the sentence gets a capital.
fn message_in_words(table: &mlua::Table, args: Option<mlua::Table>) -> Result<Message> {
    if args.as_ref().is_some_and(|args| args.raw_len() > MAX_MESSAGE_ARGUMENTS) {
        return Err(Error::runtime(format!("a text may have {MAX_MESSAGE_ARGUMENTS} args")));
    }
    let args = args.iter().flat_map(|args| args.sequence_values()).map(|arg| arg.map(one_line));
    let args: Vec<_> = args.collect::<Result<_>>()?;
    let pattern = one_line(table.raw_get("text")?);
    let used = args.iter().take(pattern.matches("{}").count()).map(String::as_str);
    let mut filled: String = pattern.splitn(args.len() + 1, "{}").interleave(used).collect();
    if pattern.starts_with("{}") && pattern != "{}" {
        filled = words::capitalised(&filled);
    }
    Ok(match table.raw_get("cliloc")? {
        Some(number) => Text::plain(filled).with_cliloc(number, args).into(),
        None if args.len() > pattern.matches("{}").count() => {
            return Err(Error::runtime("the text has fewer {} than it has args"));
        }
        None => Message::plain(filled),
    })
}

fn one_line(text: String) -> String {
    words::clean_line(&text.chars().take(MAX_MESSAGE_CHARS).collect::<String>())
}

/// Plain data of bounded size: nil, booleans, numbers, strings and tables of them.
pub(super) struct PlainData(pub Prop);

impl IntoLua for PlainData {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        let options = SerializeOptions::new()
            .serialize_none_to_null(false)
            .serialize_unit_to_null(false)
            .set_array_metatable(false);
        lua.to_value_with(&self.0, options)
    }
}

impl FromLua for PlainData {
    fn from_lua(value: Value, _: &Lua) -> Result<Self> {
        data(&value, MAX_DEPTH, &mut { MAX_DATA_SIZE }).map(PlainData)
    }
}

fn data(value: &Value, depth_left: usize, size_left: &mut usize) -> Result<Prop> {
    let too_large =
        || Error::runtime(format!("plain data may be {MAX_DEPTH} tables deep and {MAX_DATA_SIZE} bytes large"));
    let size = value.as_string().map_or(0, |text| text.as_bytes().len()) + 1;
    *size_left = size_left.checked_sub(size).ok_or_else(too_large)?;
    Ok(match value {
        Value::Nil => Prop::Null,
        Value::Boolean(flag) => (*flag).into(),
        Value::Integer(whole) => (*whole).into(),
        Value::Number(number) => (*number).into(),
        Value::String(text) => text.to_string_lossy().into(),
        Value::Table(table) => {
            let depth_left = depth_left.checked_sub(1).ok_or_else(too_large)?;
            let mut inner = |value: &Value| data(value, depth_left, size_left);
            if table.raw_len() > 0 {
                let list: Vec<_> = table.sequence_values().map(|value| inner(&value?)).collect::<Result<_>>()?;
                if let Some((key, _)) = table.pairs::<Value, Value>().nth(list.len()).transpose()? {
                    return Err(Error::runtime(format!("a list cannot also have the key {}", described(&key))));
                }
                Prop::Array(list)
            } else {
                let field = |pair: Result<(Value, Value)>| {
                    let (key, value) = pair?;
                    let key = inner(&key)?;
                    Ok((key.as_str().map_or_else(|| key.to_string(), str::to_owned), inner(&value)?))
                };
                Prop::Object(table.pairs().map(field).collect::<Result<_>>()?)
            }
        }
        other => return Err(Error::runtime(format!("a {} is not plain data", other.type_name()))),
    })
}

/// A value as an error names it.
pub(super) fn described(value: &Value) -> String {
    match value {
        Value::String(text) if text.as_bytes().len() <= MAX_DESCRIBED_BYTES => format!("\"{}\"", text.display()),
        Value::Nil | Value::Boolean(_) | Value::Integer(_) | Value::Number(_) => printed(value),
        other => format!("a {}", other.type_name()),
    }
}

pub(super) fn printed(value: &Value) -> String {
    match (value, data(value, MAX_DEPTH, &mut { MAX_DATA_SIZE })) {
        (Value::Nil, _) => "nil".to_owned(),
        (Value::String(text), _) if text.as_bytes().is_empty() => "\"\"".to_owned(),
        (Value::String(text), _) => text.to_string_lossy(),
        (_, Ok(plain)) => plain.to_string(),
        (_, Err(_)) => value.type_name().to_owned(),
    }
}
