//! `templates/messages/**.ftl`: the messages of scripts, and a shard's own wording of any message.

use super::{ContentFiles, Settings};
use crate::messages::Catalog;

const FOLDER: &str = "templates/messages/";
/// The first wording of what scripts say. It is read first, so that any other file can reword it.
const OF_SCRIPTS: &str = "templates/messages/scripts/";

pub(super) fn load(sources: &ContentFiles, settings: &Settings) -> Catalog {
    let language = &settings.server.language;
    let bad_language =
        |_| settings.blame(language, format!("server.language is \"{language}\", not a code such as en or de"));
    let mut catalog = Catalog::new(sources.note(language.parse().map_err(bad_language)).unwrap_or_default());

    let mut files: Vec<_> = sources.under(FOLDER, ".ftl").collect();
    files.sort_by_key(|(path, _)| !path.starts_with(OF_SCRIPTS));
    for (path, file) in files {
        let new_ids = sources.note(catalog.add_file(file.read()).map_err(|error| file.error(error.span, error.cause)));
        if path.starts_with(OF_SCRIPTS) {
            continue;
        }
        for id in new_ids.into_iter().flatten().filter(|id| !is_mentioned(sources, id)) {
            sources.warn(file.blame(&id, format!("nothing says the message {id}; `liegeward messages` lists the ids")));
        }
    }
    catalog
}

fn is_mentioned(sources: &ContentFiles, id: &str) -> bool {
    let mut files = sources.under("scripts/", ".lua").chain(sources.under("templates/", ".toml"));
    files.any(|(_, file)| file.text.contains(id))
}
