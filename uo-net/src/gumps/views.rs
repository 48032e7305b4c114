//! The answers to typed commands, as something to read in a gump.

use crate::show::words;
use liegeward_core::protocol::{CommandHelp, Report, Text, View};
use liegeward_core::text::{self, DisplayOptions, Line, Tone};

liegeward_core::messages! {
    FOLLOWERS_TITLE("uo-followers-title") = "Followers";
    INVENTORY_TITLE("uo-inventory-title") = "Inventory";
    MAP_TITLE("uo-map-title") = "Surroundings";
    COMMANDS_TITLE("uo-commands-title") = "Commands";
    NO_COMMAND_MENTIONS("uo-no-command-mentions") = "No command mentions \"{ $word }\". `help` lists them all.";
    COLUMN_SAY("uo-column-say") = "Say";
    COLUMN_MEANING("uo-column-meaning") = "What it does";
}

/// A gump's font is proportional, so text comes in its linear form, with no columns or maps.
const LINEAR: DisplayOptions = DisplayOptions { screen_reader: true, map: false, width: None };

pub fn of_view(view: &View) -> Report {
    let title = match view {
        View::Report(report) => return report.clone(),
        View::Commands(commands) => return help(commands, ""),
        View::Followers(_) => FOLLOWERS_TITLE.text(),
        View::Inventory(_) => INVENTORY_TITLE.text(),
        View::Map(_) => MAP_TITLE.text(),
        _ => Text::default(),
    };
    let is_heading = |line: &Line| line.spans.first().is_some_and(|span| span.tone == Tone::Heading);
    let mut lines = text::render(view, &LINEAR).into_iter().peekable();
    let title = lines.next_if(is_heading).map_or(title, |line| line.to_string().into());
    let mut report = Report::new(title);
    for line in lines {
        report = if is_heading(&line) { report.heading(spelled(&line)) } else { report.paragraph(spelled(&line)) };
    }
    report
}

fn spelled(line: &Line) -> String {
    let spell = |span: &text::Span| match span.tone {
        Tone::Command => words::as_named(span.text.trim_matches('\'')),
        _ => span.text.to_string(),
    };
    line.spans.iter().map(spell).collect()
}

/// The commands that mention `word`, spelled as a UO client must type them.
pub fn help(commands: &[CommandHelp], word: &str) -> Report {
    let word = word.trim().to_lowercase();
    let row =
        |command: &CommandHelp| [words::as_typed(&command.usage), words::spelled(&Text::with_hints(&command.help))];
    let mentions = |command: &&CommandHelp| {
        [&command.usage, &command.topic, &command.help].iter().any(|text| text.to_lowercase().contains(&word))
    };
    let rows: Vec<_> = commands.iter().filter(mentions).map(row).collect();
    let report = Report::new(COMMANDS_TITLE);
    if rows.is_empty() {
        return report.paragraph(NO_COMMAND_MENTIONS.with("word", word));
    }
    report.table([COLUMN_SAY, COLUMN_MEANING], rows)
}
