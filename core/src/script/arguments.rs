//! Checks a call against the function's signature, so that no argument or key is ever ignored.

use itertools::Itertools;
use mlua::{Error, FromLuaMulti, MultiValue, Table, Value};

use super::{
    convert::{self, described},
    runtime::Runtime,
    types::{self, Field, Shape, Signature, Type},
};
use crate::model::words;

/// What is wrong with a value, from the least telling to the most.
enum Mismatch {
    WrongType,
    /// The path within the value, such as `[2].label`, and the rest of a sentence about it.
    Missing(String, String),
    Inside(String, String),
    OutOfSteps(Error),
}

type Checked = Result<(), Mismatch>;

pub(super) fn read<A: FromLuaMulti>(runtime: &Runtime, signature: &Signature, values: MultiValue) -> mlua::Result<A> {
    let given = check_all(runtime, signature, &values)?;
    A::from_lua_args(values, 1, None, &runtime.lua).map_err(|error| explain(error, &signature.parameters, &given))
}

/// Returns the values that have a parameter.
fn check_all(runtime: &Runtime, signature: &Signature, values: &MultiValue) -> mlua::Result<Vec<Value>> {
    let parameters = &signature.parameters;
    let takes_any_number = parameters.last().is_some_and(|last| last.name == "...");
    for (index, value) in values.iter().enumerate().filter(|(_, value)| !value.is_nil()) {
        match parameters.get(index) {
            Some(parameter) => check(runtime, parameter.name, parameter.written, &parameter.kind, value)?,
            None if takes_any_number => break,
            None => {
                let names = parameters.iter().map(|parameter| parameter.name).join(", ");
                let (number, extra) = (index + 1, described(value));
                return Err(Error::runtime(format!("it takes ({names}), so argument {number}, {extra}, is too many")));
            }
        }
    }
    Ok(values.iter().take(parameters.len()).cloned().collect())
}

fn explain(error: Error, parameters: &[Field], given: &[Value]) -> Error {
    match error {
        Error::BadArgument { pos, cause, .. } if pos <= parameters.len() => {
            let Field { name, written, .. } = parameters[pos - 1];
            let value = given.get(pos - 1).cloned().unwrap_or(Value::Nil);
            match &*cause {
                _ if value.is_nil() => Error::runtime(format!("{name} must be {written}, not nil")),
                Error::FromLuaConversionError { .. } if convert::number(&value).is_some() => {
                    Error::runtime(format!("{name} cannot be {}: that is out of range", described(&value)))
                }
                Error::RuntimeError(why) => Error::runtime(format!("{name}: {why}")),
                other => Error::runtime(format!("{name}: {other}")),
            }
        }
        other => other,
    }
}

/// For what a hook returns.
pub(super) fn check_named(runtime: &Runtime, name: &str, kind: &'static str, value: &Value) -> mlua::Result<()> {
    check(runtime, name, kind, &Type::Named(kind), value)
}

fn check(runtime: &Runtime, name: &str, written: &str, kind: &Type, value: &Value) -> mlua::Result<()> {
    match fits(runtime, kind, value) {
        Ok(()) => Ok(()),
        // A script may make part of one, such as a `Cast` with no target.
        Err(Mismatch::Missing(..)) if is_open_class(written) => Ok(()),
        Err(Mismatch::WrongType) => Err(Error::runtime(format!("{name} {}", must_be(written, value)))),
        Err(Mismatch::Missing(path, what) | Mismatch::Inside(path, what)) => {
            Err(Error::runtime(format!("{name}{path} {what}")))
        }
        Err(Mismatch::OutOfSteps(error)) => Err(error),
    }
}

fn is_open_class(name: &str) -> bool {
    types::declaration(name).is_some_and(|declaration| matches!(declaration.shape, Shape::Class { is_open: true, .. }))
}

/// An alias of a few words is spelled out.
fn must_be(written: &str, value: &Value) -> String {
    let written = match types::declaration(written).map(|declaration| &declaration.shape) {
        Some(Shape::Alias { written, .. }) if written.starts_with('"') => *written,
        _ => written,
    };
    format!("must be {written}, not {}", described(value))
}

fn fits(runtime: &Runtime, kind: &Type, value: &Value) -> Checked {
    let is_number = value.is_number() || value.is_integer();
    let holds = match (kind, value) {
        (Type::Any, _) | (Type::Nil, Value::Nil) | (Type::Boolean, Value::Boolean(_)) => true,
        (Type::Function, Value::Function(_)) | (Type::Table, Value::Table(_)) => true,
        (Type::Number, _) => as_number(value).is_some(),
        (Type::Integer, _) => as_number(value).is_some_and(|number| number.fract() == 0.0),
        (Type::String, _) => value.is_string() || is_number,
        (Type::Id, _) => !value.is_table() && !value.is_function(),
        (Type::Word(word), Value::String(text)) => text.as_bytes().eq_ignore_ascii_case(word.as_bytes()),
        (Type::List(element), Value::Table(list)) => return fits_list(runtime, element, list),
        (Type::OneOf(choices), _) => return fits_one_of(runtime, choices, value),
        (Type::Named(name), _) => match (types::declaration(name).map(|declaration| &declaration.shape), value) {
            (None, _) => true,
            (Some(Shape::Alias { kind, .. }), _) => return fits(runtime, kind, value),
            (Some(Shape::Class { fields, is_open }), Value::Table(table)) => {
                return fits_class(runtime, fields, *is_open, table);
            }
            (Some(Shape::Class { .. }), _) => false,
        },
        _ => false,
    };
    if holds { Ok(()) } else { Err(Mismatch::WrongType) }
}

/// As in Lua's own arithmetic, a string of digits counts.
fn as_number(value: &Value) -> Option<f64> {
    match value {
        Value::String(text) => text.to_string_lossy().trim().parse().ok(),
        _ => convert::number(value),
    }
}

fn fits_one_of(runtime: &Runtime, choices: &[Type], value: &Value) -> Checked {
    let mut best = Mismatch::WrongType;
    for choice in choices {
        let Err(mismatch) = fits(runtime, choice, value) else { return Ok(()) };
        if mismatch.rank() > best.rank() {
            best = mismatch;
        }
    }
    Err(best)
}

fn fits_list(runtime: &Runtime, element: &Type, list: &Table) -> Checked {
    let length = list.raw_len();
    for pair in list.pairs::<Value, Value>() {
        let (key, value) = pair.map_err(Mismatch::OutOfSteps)?;
        runtime.budget.spend(1).map_err(Mismatch::OutOfSteps)?;
        let Some(index) = key.as_usize().filter(|index| (1..=length).contains(index)) else {
            return Err(Mismatch::Inside(
                String::new(),
                format!("must be a list, but has the key {}", described(&key)),
            ));
        };
        let written = if let Type::Named(name) = element { *name } else { "another type" };
        fits(runtime, element, &value).map_err(|mismatch| mismatch.within(&format!("[{index}]"), written, &value))?;
    }
    Ok(())
}

fn fits_class(runtime: &Runtime, fields: &[Field], is_open: bool, table: &Table) -> Checked {
    runtime.budget.spend(fields.len() as u64).map_err(Mismatch::OutOfSteps)?;
    let mut missing = None;
    for Field { name, is_optional, written, kind, .. } in fields {
        let value: Value = table.raw_get(*name).map_err(Mismatch::OutOfSteps)?;
        if !value.is_nil() {
            fits(runtime, kind, &value).map_err(|mismatch| mismatch.within(&format!(".{name}"), written, &value))?;
        } else if !is_optional {
            missing.get_or_insert(*name);
        }
    }
    let stray = if is_open { None } else { stray_key(fields, table) };
    match (missing, stray) {
        (None, None) => Ok(()),
        (None, Some(stray)) => Err(Mismatch::Inside(String::new(), stray)),
        (Some(name), None) => Err(Mismatch::Missing(String::new(), format!("needs the key {name}"))),
        (Some(name), Some(stray)) => {
            Err(Mismatch::Missing(String::new(), format!("needs the key {name}, and {stray}")))
        }
    }
}

fn stray_key(fields: &[Field], table: &Table) -> Option<String> {
    let is_known = |key: &Value| key.as_string().is_some_and(|key| fields.iter().any(|field| *key == field.name));
    let (key, _) = table.pairs::<Value, Value>().flatten().find(|(key, _)| !is_known(key))?;
    let (key, mut names) = (described(&key), fields.iter().map(|field| field.name));
    Some(match words::nearest(key.trim_matches('"'), names.clone()) {
        Some(near) => format!("cannot have the key {key}; did you mean {near}?"),
        None => format!("cannot have the key {key}; its keys are {}", names.join(", ")),
    })
}

impl Mismatch {
    fn rank(&self) -> u8 {
        match self {
            Mismatch::WrongType => 0,
            Mismatch::Missing(..) => 1,
            Mismatch::Inside(..) => 2,
            Mismatch::OutOfSteps(_) => 3,
        }
    }

    /// As the table around the value sees it.
    fn within(self, step: &str, written: &str, value: &Value) -> Mismatch {
        match self {
            Mismatch::WrongType => Mismatch::Inside(step.to_owned(), must_be(written, value)),
            Mismatch::Missing(path, what) | Mismatch::Inside(path, what) => {
                Mismatch::Inside(format!("{step}{path}"), what)
            }
            stopped @ Mismatch::OutOfSteps(_) => stopped,
        }
    }
}
