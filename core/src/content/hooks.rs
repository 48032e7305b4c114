//! Warns of hooks that look mistaken. It only reads the scripts, so it cannot be sure, and refuses nothing.

use itertools::Itertools;

use super::{ContentError, ContentFile, ContentFiles};
use crate::model::ScriptEvent;

pub(super) fn warnings(sources: &ContentFiles) -> Vec<ContentError> {
    let mut warnings = Vec::new();
    for folder in ["mobiles", "items", "events", "tasks", "skills"] {
        let hooks = &ScriptEvent::hooks_in(folder);
        for (_, script) in sources.under(&format!("scripts/{folder}/"), ".lua") {
            let names = words(script).filter(|word| word.starts_with("on_") || word.starts_with("before_")).unique();
            warnings.extend(names.filter_map(|name| Some(script.blame(name, warning(sources, script, name, hooks)?))));
        }
    }
    warnings
}

fn warning(sources: &ContentFiles, script: &ContentFile, name: &str, hooks: &[&str]) -> Option<String> {
    let has = |text: String| script.text.contains(&text);
    if hooks.contains(&name) {
        let shifts_arguments = has(format!(":{name}(")) && !words(script).contains(&"self");
        return shifts_arguments.then(|| format!("write `.{name}`: after a `:`, the first argument goes to `self`"));
    }
    // It may be a stored timer's hook or a helper, but then a script names it again. Another kind of script may have
    // a hook of this name, so there only this script's own words count.
    let is_anothers = ["mobiles", "items"].iter().any(|folder| ScriptEvent::hooks_in(folder).contains(&name));
    let scripts = sources.under("scripts/", ".lua").filter(|(_, it)| !is_anothers || it.origin == script.origin);
    let is_defined = has(format!("{name}(")) || has(format!("{name} ="));
    (is_defined && scripts.flat_map(|(_, it)| words(it)).filter(|&word| word == name).count() == 1)
        .then(|| format!("nothing calls `{name}`; the hooks here are {}", hooks.join(", ")))
}

fn words(script: &ContentFile) -> impl Iterator<Item = &str> {
    script.text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}
