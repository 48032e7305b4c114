//! Finds the mistakes that would otherwise leave a script silent.

use itertools::Itertools;
use mlua::Function;
use strum::IntoEnumIterator;

use super::runtime::{Runtime, module_name};
use crate::{
    content::{Content, Loaded, Source},
    model::{Key, Skill, words},
};

const THING_HOOKS: &[&str] = &[
    "on_spawn",
    "on_think",
    "on_speech",
    "on_mobile_in_range",
    "on_use",
    "on_drag_drop",
    "on_context_menu",
    "on_context_menu_select",
    "on_tame",
    "on_hurt",
    "on_death",
    "on_mobile_killed",
];
const TASK_HOOKS: &[&str] = &["on_topic", "on_receive", "on_poll"];

pub(super) fn all(runtime: &Runtime, content: &Content) -> Loaded<()> {
    let paths =
        |folder, ids: Vec<&Key>| ids.iter().unique().map(|id| format!("scripts/{folder}/{id}.lua")).collect_vec();
    let bound = [
        (paths("mobiles", content.mobiles.values().flat_map(|it| &it.script_id).collect()), THING_HOOKS, None),
        (paths("items", content.items.values().flat_map(|it| &it.script_id).collect()), THING_HOOKS, None),
        (paths("tasks", content.tasks.values().map(|it| &it.script_id).collect()), TASK_HOOKS, None),
        (paths("spells", content.magic.spells.values().map(|it| &it.script_id).collect()), &["cast"], Some("cast")),
        (Skill::iter().map(|skill| format!("scripts/skills/{}.lua", skill.key())).collect(), &["on_use"], None),
    ];
    for (paths, hooks, required) in bound {
        for (path, source) in paths.iter().filter_map(|path| Some((path, content.scripts.get(path)?))) {
            let functions = functions(runtime, path, source)?;
            if let Some(hook) = required.filter(|&hook| !functions.iter().any(|own| own == hook)) {
                return Err(source.blame("function", format!("this script needs a function `{hook}`")));
            }
            functions.iter().try_for_each(|name| is_called(content, source, name, hooks))?;
        }
    }
    content.scripts.under("scripts/skills/", ".lua").try_for_each(|(path, source)| has_a_skill(runtime, path, source))
}

fn functions(runtime: &Runtime, path: &str, source: &Source) -> Loaded<Vec<String>> {
    let end = source.text.trim_end().len();
    let table = runtime.module(&module_name(path));
    let table = table.ok_or_else(|| source.error(end..end, "this script must end by returning its table of hooks"))?;
    Ok(table.pairs::<String, Function>().flatten().map(|(name, _)| name).sorted().collect())
}

/// A function that is named like a hook and is none may be an alarm's or a helper, but then a script names it again.
fn is_called(content: &Content, source: &Source, name: &str, hooks: &[&str]) -> Loaded<()> {
    let is_gap = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let all_words = content.scripts.under("scripts/", ".lua").flat_map(|(_, it)| it.text.split(is_gap));
    if !name.starts_with("on_") || hooks.contains(&name) || all_words.filter(|&word| word == name).count() > 1 {
        return Ok(());
    }
    Err(source.blame(name, format!("nothing calls `{name}`; the hooks here are {}", hooks.join(", "))))
}

fn has_a_skill(runtime: &Runtime, path: &str, source: &Source) -> Loaded<()> {
    let module = module_name(path);
    let name = module.trim_start_matches("skills.");
    let skills = || Skill::iter().map(Skill::key);
    if runtime.function_of(&module, "on_use").is_none() || skills().any(|skill| skill == name) {
        return Ok(());
    }
    let hint = words::nearest(name, skills()).map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
    Err(source.blame("on_use", format!("this file is named for no skill{hint}")))
}
