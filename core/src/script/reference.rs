//! Writes the Lua API's editor stubs and its manual from the modules, the table of events and the types.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::{
    api::{Api, FunctionDoc, Module},
    modules,
    types::{self, Declaration, Field, Shape, Signature},
};
use crate::model::ScriptEvent;

const INTRODUCTION: &str = "# Lua API

Every function, event, hook and type. [Scripting](lua.md) explains how to use them. This page is written from the server's own
definitions, and `scripts/liegeward.d.lua` gives the same to an editor.

A function that gives `boolean, string?` gives true, or else false and the rules' reason. A function marked † may be called in a
`before_` hook.
";

const ABOUT_EVENTS: &str = "
## Events and hooks

`events.on(NAME, handler)` gives the handler one table with the event's fields. Its type is the name in capitals, such as
`BeforeHitEvent`. A hook goes to the script of its first argument, a creature or an item. A `before_` event or hook
[may refuse](lua.md#refusing).

| Event | When | Fields | Hooks |
|---|---|---|---|
";

fn functions(module: &Module) -> Vec<FunctionDoc> {
    let mut api = Api::describe();
    (module.define)(&mut api).expect("describing runs no Lua");
    api.documented
}

fn qualified(module: &Module, rest: &str) -> String {
    if module.name.is_empty() { rest.to_owned() } else { format!("{}.{rest}", module.name) }
}

/// lua-language-server knows standard Lua only.
const LUAU_STUBS: &str = "
---Luau's own. The index of a value in a list.
---@param list any[]
---@param value any
---@return integer?
function table.find(list, value) end
";

/// For lua-language-server. What standard Lua already has is left to it.
pub fn editor_stubs() -> String {
    let mut text =
        format!("---@meta\n-- Written from the server's own definitions; see docs/lua.md.\n\n{}", types::SOURCE);
    for event in ScriptEvent::iter() {
        text += &format!("\n---@class {event:?}Event\n");
        for (name, kind) in event.definition().fields() {
            text += &format!("---@field {name} {kind}\n");
        }
    }
    for module in modules::ALL.iter().filter(|module| module.name != "math") {
        if !module.name.is_empty() {
            text += &format!("\n---{}\n{} = {{}}\n", module.about, module.name);
        }
        for function in functions(module) {
            text += &stub(module, &function);
        }
    }
    text + LUAU_STUBS
}

fn stub(module: &Module, function: &FunctionDoc) -> String {
    let Signature { name, parameters, returns } = Signature::read(function.signature);
    if ["print", "require"].contains(&name) {
        return String::new();
    }
    let mut text = format!("\n---{}\n", function.help);
    for parameter in &parameters {
        text += &format!("---@param {} {}\n", marked_name(parameter), parameter.written);
    }
    for kind in returns {
        text += &format!("---@return {kind}\n");
    }
    let names = parameters.iter().map(|parameter| parameter.name).join(", ");
    text + &format!("function {}({names}) end\n", qualified(module, name))
}

fn marked_name(field: &Field) -> String {
    let mark = if field.is_optional && !field.written.ends_with('?') { "?" } else { "" };
    format!("{}{mark}", field.name)
}

/// For a cell of a table.
fn code(text: &str) -> String {
    format!("`{}`", text.replace('|', "\\|"))
}

pub fn manual() -> String {
    let mut text = INTRODUCTION.to_owned();
    for module in modules::ALL {
        let heading = if module.name.is_empty() { "Globals".to_owned() } else { code(module.name) };
        text += &format!("\n## {heading}\n\n{}\n\n| Function | Does |\n|---|---|\n", module.about);
        for FunctionDoc { signature, help, is_harmless } in functions(module) {
            let mark = if is_harmless { " †" } else { "" };
            text += &format!("| {}{mark} | {help} |\n", code(&qualified(module, signature)));
        }
    }
    text += ABOUT_EVENTS;
    for event in ScriptEvent::iter() {
        let definition = event.definition();
        let fields = definition.fields().map(|(name, kind)| code(&format!("{name}: {kind}"))).join(", ");
        let hooks = definition.hooks().map(|it| code(&format!("{}({})", it.name, it.arguments.join(", ")))).join(", ");
        text += &format!("| `{}` | {} | {fields} | {hooks} |\n", event.name(), definition.when);
    }
    text + &types_manual()
}

fn types_manual() -> String {
    let mut aliases =
        "\n## Types\n\nA `?` marks what may be nil, and `[]` a list.\n\n| Type | Is | |\n|---|---|---|\n".to_owned();
    let mut classes = String::new();
    for Declaration { name, about, shape } in types::DECLARATIONS.iter() {
        match shape {
            Shape::Alias { written, .. } => aliases += &format!("| `{name}` | {} | {about} |\n", code(written)),
            Shape::Class { fields, .. } => {
                classes += &format!("\n### `{name}`\n\n");
                if !about.is_empty() {
                    classes += &format!("{about}\n\n");
                }
                classes += "| Key | Type | |\n|---|---|---|\n";
                for field in fields {
                    classes += &format!("| `{}` | {} | {} |\n", marked_name(field), code(field.written), field.about);
                }
            }
        }
    }
    aliases + &names_manual() + &classes
}

/// The tables of `---@enum`.
fn names_manual() -> String {
    let mut text = "\nThese are global tables, as in `PetResultType.Ok`.\n\n| Table | Keys |\n|---|---|\n".to_owned();
    for declaration in types::SOURCE.split("---@enum ").skip(1) {
        let name = declaration.lines().next().unwrap_or_default();
        let entries = declaration.split(['{', '}']).nth(1).unwrap_or_default();
        let keys = entries.split(',').filter_map(|entry| entry.split_once('='));
        text += &format!("| `{name}` | {} |\n", keys.map(|(key, _)| code(key.trim())).join(", "));
    }
    text
}
