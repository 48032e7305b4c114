//! Finds the mistakes that would otherwise leave a script silent.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::runtime::{Runtime, module_name};
use crate::{
    content::{Content, ContentError, ContentFile, ContentResult},
    model::{Key, Skill, words},
};

pub(super) fn all(runtime: &Runtime, content: &Content) -> Vec<ContentError> {
    let paths =
        |folder, ids: Vec<&Key>| ids.iter().unique().map(|id| format!("scripts/{folder}/{id}.lua")).collect_vec();
    let bound = [
        (paths("mobiles", content.mobiles.values().flat_map(|it| &it.script_id).collect()), None),
        (paths("items", content.items.values().flat_map(|it| &it.script_id).collect()), None),
        (paths("events", content.events.values().map(|it| &it.script_id).collect()), Some("on_start")),
        (paths("tasks", content.tasks.values().map(|it| &it.script_id).collect()), None),
        (paths("spells", content.magic.spells.values().map(|it| &it.script_id).collect()), Some("cast")),
        (paths("abilities", content.careers.abilities.values().map(|it| &it.script_id).collect()), Some("use")),
        (Skill::iter().map(|skill| format!("scripts/skills/{}.lua", skill.key())).collect(), None),
    ];
    let mut faults = Vec::new();
    for (paths, required) in bound {
        for (path, source) in paths.iter().filter_map(|path| Some((path, content.scripts.get(path)?))) {
            faults.extend(has_hooks(runtime, &module_name(path), source, required).err());
        }
    }
    for (path, source) in content.scripts.under("scripts/skills/", ".lua") {
        faults.extend(has_a_skill(runtime, path, source).err());
    }
    faults
}

fn has_hooks(runtime: &Runtime, module: &str, source: &ContentFile, required: Option<&str>) -> ContentResult<()> {
    if !runtime.has_run(module) {
        return Ok(());
    }
    let end = source.text.trim_end().len();
    if runtime.module(module).is_none() {
        return Err(source.error(end..end, "this script must end by returning its table of hooks"));
    }
    match required.filter(|hook| runtime.function_of(module, hook).is_none()) {
        Some(hook) => Err(source.blame("function", format!("this script needs a function `{hook}`"))),
        None => Ok(()),
    }
}

fn has_a_skill(runtime: &Runtime, path: &str, source: &ContentFile) -> ContentResult<()> {
    let module = module_name(path);
    let name = module.trim_start_matches("skills.");
    let skills = || Skill::iter().map(Skill::key);
    if runtime.function_of(&module, "on_use").is_none() || skills().any(|skill| skill == name) {
        return Ok(());
    }
    let hint = words::nearest(name, skills()).map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
    Err(source.blame("on_use", format!("this file is named for no skill{hint}")))
}
