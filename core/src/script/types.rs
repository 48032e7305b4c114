//! Reads the Lua types that signatures and `types.d.lua` name. The same words check each call and write the manual.

use std::{collections::BTreeMap, sync::LazyLock};

pub(super) const SOURCE: &str = include_str!("types.d.lua");

#[derive(Clone, Debug)]
pub(super) enum Type {
    Any,
    Nil,
    Boolean,
    Number,
    Integer,
    String,
    Function,
    Table,
    /// One that names nothing is no error.
    Id,
    Word(&'static str),
    List(Box<Type>),
    OneOf(Vec<Type>),
    /// An alias or a class.
    Named(&'static str),
}

pub(super) struct Declaration {
    pub name: &'static str,
    pub about: String,
    pub shape: Shape,
}

pub(super) enum Shape {
    Alias {
        written: &'static str,
        kind: Type,
    },
    /// An open one may have other keys too.
    Class {
        fields: Vec<Field>,
        is_open: bool,
    },
}

/// Of a class, or a parameter of a function.
pub(super) struct Field {
    pub name: &'static str,
    pub is_optional: bool,
    pub written: &'static str,
    pub kind: Type,
    pub about: &'static str,
}

pub(super) struct Signature {
    pub name: &'static str,
    pub parameters: Vec<Field>,
    pub returns: Vec<&'static str>,
}

/// In the order of the file.
pub(super) static DECLARATIONS: LazyLock<Vec<Declaration>> = LazyLock::new(read_declarations);

pub(super) fn declaration(name: &str) -> Option<&'static Declaration> {
    static BY_NAME: LazyLock<BTreeMap<&str, &Declaration>> =
        LazyLock::new(|| DECLARATIONS.iter().map(|declaration| (declaration.name, declaration)).collect());
    BY_NAME.get(name).copied()
}

fn read_declarations() -> Vec<Declaration> {
    let mut declarations = Vec::<Declaration>::new();
    let mut comment = Vec::new();
    for line in SOURCE.lines() {
        if let Some((name, written)) = line.strip_prefix("---@alias ").and_then(|rest| rest.split_once(' ')) {
            let shape = Shape::Alias { written, kind: Type::read(written) };
            declarations.push(Declaration { name, about: comment.join(" "), shape });
        } else if let Some(name) = line.strip_prefix("---@class ") {
            let shape = Shape::Class { fields: Vec::new(), is_open: false };
            declarations.push(Declaration { name, about: comment.join(" "), shape });
        } else if let Some((name, rest)) = line.strip_prefix("---@field ").and_then(|rest| rest.split_once(' '))
            && let Some(Declaration { shape: Shape::Class { fields, is_open }, .. }) = declarations.last_mut()
        {
            let written = split_outside_brackets(rest, ' ')[0];
            if name == "[string]" {
                *is_open = true;
            } else {
                fields.push(Field { about: rest[written.len()..].trim(), ..Field::new(name, written) });
            }
        }
        match line.strip_prefix("---").filter(|text| !text.starts_with('@')) {
            Some(text) => comment.push(text),
            None => comment.clear(),
        }
    }
    declarations
}

impl Field {
    fn new(name: &'static str, written: &'static str) -> Field {
        let is_optional = name.ends_with('?') || written.ends_with('?');
        Field { name: name.trim_end_matches('?'), is_optional, written, kind: Type::read(written), about: "" }
    }
}

impl Signature {
    /// `tame(player: MobileId, creature: MobileId): PetResultType`
    pub fn read(text: &'static str) -> Signature {
        let (name, rest) = text.split_once('(').unwrap_or((text, ")"));
        let (parameters, returns) = rest.rsplit_once(')').unwrap_or((rest, ""));
        let parameters = split_outside_brackets(parameters, ',').into_iter().filter_map(|it| it.split_once(": "));
        let mut returns = split_outside_brackets(returns.trim_start_matches(':'), ',');
        returns.retain(|kind| !kind.is_empty());
        Signature { name, parameters: parameters.map(|(name, written)| Field::new(name, written)).collect(), returns }
    }
}

impl Type {
    fn read(text: &'static str) -> Type {
        if text.starts_with("fun(") {
            return Type::Function;
        }
        let choices = split_outside_brackets(text.trim_end_matches('?'), '|');
        let [text] = choices[..] else { return Type::OneOf(choices.into_iter().map(Type::read).collect()) };
        if let Some(element) = text.strip_suffix("[]") {
            return Type::List(Box::new(Type::read(element)));
        }
        match text {
            "any" => Type::Any,
            "nil" => Type::Nil,
            "boolean" => Type::Boolean,
            "number" => Type::Number,
            "integer" => Type::Integer,
            "string" => Type::String,
            "function" => Type::Function,
            "MobileId" | "ItemId" | "EntityId" => Type::Id,
            _ if text.starts_with("table") || text.starts_with('{') => Type::Table,
            _ if text.starts_with('"') => Type::Word(text.trim_matches('"')),
            _ if text.starts_with('(') => Type::read(&text[1..text.len() - 1]),
            _ => Type::Named(text),
        }
    }
}

fn split_outside_brackets(text: &str, separator: char) -> Vec<&str> {
    let mut depth = 0;
    let is_separator = |letter: char| {
        match letter {
            '(' | '<' | '{' => depth += 1,
            ')' | '>' | '}' => depth -= 1,
            _ => {}
        }
        letter == separator && depth == 0
    };
    text.split(is_separator).map(str::trim).collect()
}
