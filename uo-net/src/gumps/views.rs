//! The answers to typed commands, as something to read in a gump.

use liegeward_core::protocol::{CommandHelp, Report, View};
use liegeward_core::text::{self, Line, Presentation, Tone};

/// A gump's font is proportional, so text comes in its linear form, with no columns or maps.
const LINEAR: Presentation = Presentation { screen_reader: true, map: false, width: None };

pub fn of_view(view: &View) -> Report {
    let title = match view {
        View::Report(report) => return report.clone(),
        View::Commands(commands) => return help(commands, ""),
        View::Followers(_) => "Followers",
        View::Inventory(_) => "Inventory",
        View::Map(_) => "Surroundings",
        _ => "",
    };
    let is_heading = |line: &Line| line.spans.first().is_some_and(|span| span.tone == Tone::Heading);
    let mut lines = text::render(view, &LINEAR).into_iter().peekable();
    let title = lines.next_if(is_heading).map_or_else(|| title.to_owned(), |line| line.to_string());
    lines.fold(Report::new(title), |report, line| match line.to_string() {
        text if is_heading(&line) => report.heading(text),
        text => report.paragraph(text),
    })
}

/// The commands that mention `word`, spelled as a UO client must type them.
pub fn help(commands: &[CommandHelp], word: &str) -> Report {
    let word = word.trim().to_lowercase();
    let row = |command: &CommandHelp| {
        let usage = command.usage.trim_start_matches('/');
        [if usage.starts_with('#') { usage.to_owned() } else { format!("[{usage}") }, command.help.clone()]
    };
    let mentions = |command: &&CommandHelp| {
        [&command.usage, &command.topic, &command.help].iter().any(|text| text.to_lowercase().contains(&word))
    };
    let rows: Vec<_> = commands.iter().filter(mentions).map(row).collect();
    let report = Report::new("Commands");
    if rows.is_empty() {
        return report.paragraph(format!("No command mentions \"{word}\". [help lists them all."));
    }
    report.table(["Say", "What it does"], rows)
}
