//! Warns of hooks that look mistaken. It only reads the scripts, so it cannot be sure, and refuses nothing.

use itertools::Itertools;

use super::{ContentError, Source, Sources};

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
const HOOKS_BY_FOLDER: [(&str, &[&str]); 4] = [
    ("scripts/mobiles/", THING_HOOKS),
    ("scripts/items/", THING_HOOKS),
    ("scripts/tasks/", &["on_topic", "on_receive", "on_poll"]),
    ("scripts/skills/", &["on_use"]),
];

pub(super) fn warnings(sources: &Sources) -> Vec<ContentError> {
    let mut warnings = Vec::new();
    for (folder, hooks) in HOOKS_BY_FOLDER {
        for (_, script) in sources.under(folder, ".lua") {
            let names = words(script).filter(|word| word.starts_with("on_")).unique();
            warnings.extend(names.filter_map(|name| Some(script.blame(name, warning(sources, script, name, hooks)?))));
        }
    }
    warnings
}

fn warning(sources: &Sources, script: &Source, name: &str, hooks: &[&str]) -> Option<String> {
    let has = |text: String| script.text.contains(&text);
    if hooks.contains(&name) {
        let shifts_arguments = has(format!(":{name}(")) && !words(script).contains(&"self");
        return shifts_arguments.then(|| format!("write `.{name}`: after a `:`, the first argument goes to `self`"));
    }
    // It may be a stored timer's hook or a helper, but then a script names it again.
    let all_words = sources.under("scripts/", ".lua").flat_map(|(_, it)| words(it));
    let is_defined = has(format!("{name}(")) || has(format!("{name} ="));
    (is_defined && all_words.filter(|&word| word == name).count() == 1)
        .then(|| format!("nothing calls `{name}`; the hooks here are {}", hooks.join(", ")))
}

fn words(script: &Source) -> impl Iterator<Item = &str> {
    script.text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}
