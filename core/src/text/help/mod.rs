//! `help`: a page for each system, an entry for each command in the table, and a search of both.

use super::{Line, Presentation, Tone, views};
use crate::{
    model::{Direction, words},
    protocol::CommandHelp,
};

/// Each page opens with `== names: summary`. Every other line is a paragraph, or if indented an example.
const PAGES: &str = include_str!("pages.txt");
const MOST_FOUND: usize = 12;

/// The commands that a text session carries out by itself: names, usage and help.
const OWN_COMMANDS: [(&[&str], &str, &str); 9] = [
    (&["help", "?"], "help [TOPIC]", "Explains a command or a topic, or searches the help for any other word."),
    (&["commands"], "commands", "Lists every command that you may use."),
    (&["cancel"], "cancel", "Backs out of a question, a menu, a choice of target or a trade."),
    (&["halt"], "halt", "Ends a walk or a wait at once, and forgets what you typed ahead."),
    (&["again", "!"], "again", "Repeats your last line."),
    (&["repeat"], "repeat N COMMAND", "Gives a command several times over."),
    (
        &["alias", "aliases"],
        "alias [NAME [COMMANDS]]",
        "Lists your aliases, or makes one. $* stands for what follows it.",
    ),
    (&["unalias"], "unalias NAME", "Forgets an alias."),
    (
        &["options", "option", "screenreader", "colour", "color"],
        "options [NAME VALUE]",
        "Shows or changes how the game looks: screenreader, colour, width, page, prompt, map and hints.",
    ),
];

pub fn own_commands() -> impl Iterator<Item = CommandHelp> {
    OWN_COMMANDS.into_iter().map(|(names, usage, help)| CommandHelp {
        names: names.iter().map(ToString::to_string).collect(),
        usage: usage.to_owned(),
        help: help.to_owned(),
        topic: "Typing".to_owned(),
    })
}

struct Page {
    names: Vec<&'static str>,
    summary: &'static str,
    body: &'static str,
}

fn pages() -> impl Iterator<Item = Page> {
    PAGES.split("== ").filter_map(|page| {
        let (head, body) = page.split_once('\n')?;
        let (names, summary) = head.split_once(": ")?;
        Some(Page { names: names.split(", ").collect(), summary, body: body.trim_end() })
    })
}

pub fn help_topics() -> impl Iterator<Item = &'static str> {
    pages().flat_map(|page| page.names)
}

pub fn help(asked: &str, commands: &[CommandHelp], style: &Presentation) -> Vec<Line> {
    let asked = asked.to_lowercase();
    if let Some(words) = asked.strip_prefix("search ") {
        return search(words, commands, style);
    }
    match asked.as_str() {
        "" | "topics" => return index(style),
        "commands" | "all" => return views::command_list(commands),
        way if Direction::parse(way).is_some() => return help("go", commands, style),
        _ => {}
    }
    let is_named = |name: &str| commands.iter().any(|command| command.is_named(name));
    let name = [asked.clone(), format!("#{asked}"), format!("/{asked}")].into_iter().find(|name| is_named(name));
    let page = pages().find(|page| page.names.contains(&asked.as_str()));
    let name = name.filter(|name| *name == asked || page.is_none());

    let mut lines: Vec<_> =
        commands.iter().filter(|it| it.names.iter().any(|it| Some(it) == name.as_ref())).flat_map(entry).collect();
    match &page {
        Some(page) if lines.is_empty() || page.names[0] == asked => lines.extend(page_lines(page)),
        Some(page) => lines.push(Line::marked(Tone::Faint, &format!("There is more in `help {}`.", page.names[0]))),
        None => {}
    }
    if name.is_none() {
        let is_of_topic = |topic: &str| topic == asked || page.as_ref().is_some_and(|page| page.names.contains(&topic));
        lines.extend(usages(commands.iter().filter(|command| is_of_topic(&command.topic.to_lowercase())), style));
    }
    if lines.is_empty() { search(&asked, commands, style) } else { lines }
}

fn index(style: &Presentation) -> Vec<Line> {
    let rows = pages().map(|page| vec![page.names[0].to_owned(), page.summary.to_owned()]);
    let opening = "New here? Read `help start`. `commands` lists all that you can type, and `help WORD` explains a \
                   command, searches for a word, or opens one of these topics:";
    [Line::marked(Tone::Plain, opening)].into_iter().chain(views::table(&["", ""], rows.collect(), style)).collect()
}

fn entry(command: &CommandHelp) -> Vec<Line> {
    let mut usage = Line::new(Tone::Heading, &command.usage);
    if let [_, others @ ..] = &command.names[..]
        && !others.is_empty()
    {
        usage.push(Tone::Faint, format_args!(" (also {})", others.join(", ")));
    }
    vec![usage.hanging(4), Line::marked(Tone::Plain, &format!("  {}", command.help)).hanging(2)]
}

fn page_lines(page: &Page) -> Vec<Line> {
    let heading = Line::new(Tone::Heading, format_args!("{}: {}", words::capitalised(page.names[0]), page.summary));
    let line = |text: &str| Line::marked(Tone::Plain, text).hanging(if text.starts_with(' ') { 4 } else { 0 });
    [heading].into_iter().chain(page.body.lines().map(line)).collect()
}

fn usages<'a>(commands: impl Iterator<Item = &'a CommandHelp>, style: &Presentation) -> Vec<Line> {
    let rows = commands.map(|command| vec![command.usage.clone(), command.help.replace('`', "'")]);
    views::table(&["", ""], rows.collect(), style)
}

fn search(asked: &str, commands: &[CommandHelp], style: &Presentation) -> Vec<Line> {
    let wanted: Vec<_> = words::split(asked).take(5).collect();
    let mentions = |text: &str| {
        !wanted.is_empty() && wanted.iter().all(|start| words::split(text).any(|word| word.starts_with(start)))
    };
    let topics = pages().filter(|page| mentions(page.body) || mentions(page.summary));
    let topics: Vec<_> = topics.map(|page| format!("`help {}`", page.names[0])).collect();
    let found = commands.iter().filter(|command| mentions(&command.help) || mentions(&command.usage));
    let mut lines = usages(found.take(MOST_FOUND), style);
    if !topics.is_empty() {
        lines.push(Line::marked(Tone::Plain, &format!("It comes up in {}.", words::listed(&topics, "and"))));
    }
    if lines.is_empty() {
        let topics: Vec<_> = help_topics().collect();
        let names = commands.iter().flat_map(|command| &command.names).map(String::as_str).chain(topics);
        let advice =
            words::nearest(asked, names).map_or("`help` for the topics".to_owned(), |it| format!("`help {it}`"));
        lines.push(Line::marked(Tone::Failure, &format!("The help says nothing of that. Try {advice}.")));
    }
    lines
}
