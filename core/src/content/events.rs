//! World events, such as an invasion: `[[event]]` in `templates/data/events*.toml`.

use std::time::Duration;

use serde::Deserialize;

use super::{ContentFiles, TemplateMap};
use crate::model::{Key, WallClockSchedule, words};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorldEvent {
    pub name: String,
    /// Binds `scripts/events/<script_id>.lua`.
    pub script_id: Key,
    /// It starts so often, in world time.
    pub every: Option<DurationText>,
    /// It starts at these times of the wall clock.
    #[serde(default)]
    pub at: Vec<WallClockSchedule>,
    /// It runs until it is stopped, if left out.
    pub lasts: Option<DurationText>,
    /// It does not start by itself.
    #[serde(default)]
    pub paused: bool,
}

/// Such as `"90s"`, `"1h 30m"` or `"7d"`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Deserialize)]
#[serde(try_from = "String")]
pub struct DurationText(pub Duration);

impl TryFrom<String> for DurationText {
    type Error = String;

    fn try_from(text: String) -> Result<DurationText, String> {
        // In lower case, since `M` would be months.
        let span = words::parse_span(&text.trim().to_lowercase());
        let span = span.filter(|&span| span >= Duration::from_secs(1)).map(DurationText);
        span.ok_or_else(|| format!("`{text}` is not a span of a second or more, such as \"90s\", \"1h 30m\" or \"7d\""))
    }
}

pub(super) fn load(sources: &ContentFiles) -> TemplateMap<WorldEvent> {
    sources.template_map::<WorldEvent>("templates/data/events", "event", |event| {
        sources.require_script(event, "events", &event.script_id);
        event.ensure(event.every.is_none() || event.at.is_empty(), "every", "an event has `every` or `at`, not both");
        let ends_in_time = event.every.zip(event.lasts).is_none_or(|(every, lasts)| lasts < every);
        event.ensure(ends_in_time, "lasts", "this must be shorter than `every`");
    })
}
