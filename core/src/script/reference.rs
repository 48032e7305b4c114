//! Writes the Lua API's editor stubs and its manual from the modules' own definitions.

use itertools::Itertools;

use super::{
    api::{Api, FunctionDoc, Module},
    modules,
};

const TYPES: &str = include_str!("types.d.lua");

fn functions(module: &Module) -> Vec<FunctionDoc> {
    let mut api = Api::describe();
    (module.define)(&mut api).expect("describing runs no Lua");
    api.documented
}

fn qualified(module: &Module, rest: &str) -> String {
    if module.name.is_empty() { rest.to_owned() } else { format!("{}.{rest}", module.name) }
}

/// The name, the parameters with their types, and what it returns.
fn parts(signature: &str) -> (&str, Vec<(&str, &str)>, &str) {
    let (name, rest) = signature.split_once('(').unwrap_or((signature, ")"));
    let (parameters, returns) = rest.rsplit_once(')').unwrap_or((rest, ""));
    let parameters = parameters.split(", ").filter_map(|parameter| parameter.split_once(": ")).collect();
    (name, parameters, returns.trim_start_matches(": "))
}

/// For lua-language-server. What standard Lua already has is left to it.
pub fn editor_stubs() -> String {
    let mut text = format!("---@meta\n-- Written from the server's own definitions; see docs/lua.md.\n\n{TYPES}");
    for module in modules::ALL.iter().filter(|module| module.name != "math") {
        if !module.name.is_empty() {
            text += &format!("\n---{}\n{} = {{}}\n", module.about, module.name);
        }
        for FunctionDoc { signature, help } in functions(module) {
            let (name, parameters, returns) = parts(signature);
            if ["print", "require"].contains(&name) {
                continue;
            }
            let typed = parameters.iter().map(|(name, kind)| format!("---@param {name} {kind}\n")).join("");
            let returned =
                returns.split(", ").filter(|kind| !kind.is_empty()).map(|kind| format!("---@return {kind}\n")).join("");
            let names = parameters.iter().map(|(name, _)| name.trim_end_matches('?')).join(", ");
            text += &format!("\n---{help}\n{typed}{returned}function {}({names}) end\n", qualified(module, name));
        }
    }
    text
}

pub fn manual() -> String {
    let mut text =
        "# Lua API\n\nEvery function that a script can call. [Scripting](lua.md) explains hooks and limits, and \
                    `scripts/liegeward.d.lua` has the\ntypes. This page is written from the server's own definitions.\n"
            .to_owned();
    for module in modules::ALL {
        let heading = if module.name.is_empty() { "Globals".to_owned() } else { format!("`{}`", module.name) };
        text += &format!("\n## {heading}\n\n{}\n\n| Function | Does |\n|---|---|\n", module.about);
        for FunctionDoc { signature, help } in functions(module) {
            text += &format!("| `{}` | {help} |\n", qualified(module, signature).replace('|', "\\|"));
        }
    }
    text
}
