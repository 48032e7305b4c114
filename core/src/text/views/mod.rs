//! Views as lines. Each has a linear form for screen readers, with no map, column or drawing.

mod map;
mod pictures;
mod places;
mod report;
mod scene;
mod sheets;

pub(super) use map::large_map;
pub(super) use report::{report, table};
pub(super) use scene::{CLOSE, company};
pub(super) use sheets::{command_list, shop, trade};

use super::{DisplayOptions, Line, Tone};
use crate::{model::words, protocol::View};

crate::messages! {
    COLUMN_PREFERENCE("view-column-preference") = "Preference";
    COLUMN_VALUE("view-column-value") = "Value";
}

pub fn render(view: &View, style: &DisplayOptions) -> Vec<Line> {
    match view {
        View::Scene(seen) => scene::scene(seen, style),
        View::Map(map) => large_map(map, None, style),
        View::Status(status) => sheets::status(status),
        View::Health { name, percent, .. } => {
            vec![sheets::state_of(name, words::wounds(*percent))]
        }
        View::Skills(skills) => sheets::skills(skills, style),
        View::Inventory(inventory) => sheets::inventory(inventory, style),
        View::Followers(followers) => sheets::followers(followers),
        View::Mobile(look) => sheets::mobile(look),
        View::Profile { description, .. } => Line::each(Tone::Plain, description),
        View::Paperdoll(paperdoll) => sheets::mobile(&paperdoll.look),
        View::Item(item) => vec![Line::new(Tone::Item, words::capitalised(&item.name)).and(Tone::Plain, ".")],
        View::Tooltip { lines, .. } => {
            let line = |(index, text)| match index {
                0 => Line::worded(Tone::Heading, text),
                _ => Line::plain("  ").then(Line::worded(Tone::Plain, text)).hanging(4),
            };
            lines.iter().cloned().enumerate().map(line).collect()
        }
        View::Who(players) => sheets::who(players, style),
        View::WhoEverywhere { here, elsewhere } => {
            let mut lines = sheets::who(here, style);
            lines.extend(elsewhere.iter().flat_map(|roster| report(roster, style)));
            lines
        }
        View::Commands(commands) => command_list(commands),
        View::Places(places) => places::places(places, style),
        View::Preferences(preferences) => {
            let rows = preferences.iter().map(|(key, value)| vec![key.to_string(), value.to_string()]);
            table(&[COLUMN_PREFERENCE, COLUMN_VALUE].map(String::from), rows.collect(), style)
        }
        View::Report(page) => report(page, style),
    }
}
