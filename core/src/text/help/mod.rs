//! `help`: a page for each system, an entry for each command in the table, and a search of both.

use std::sync::LazyLock;

use super::{DisplayOptions, Line, Tone, prose, views};
use crate::{
    messages::{DefinitionSource, MessageDefinition},
    model::{Direction, words},
    protocol::{CommandHelp, Message, Text},
};

crate::messages! {
    HELP_COMMAND("text-help-help-command") = "Explains a command or a topic, or searches the help for any other word.";
    COMMANDS_COMMAND("text-help-commands-command") = "Lists every command that you may use.";
    CANCEL_COMMAND("text-help-cancel-command") = "Backs out of a question, a menu, a choice of target or a trade.";
    HALT_COMMAND("text-help-halt-command") = "Ends a walk or a wait at once, and forgets what you typed ahead.";
    AGAIN_COMMAND("text-help-again-command") = "Repeats your last line.";
    REPEAT_COMMAND("text-help-repeat-command") = "Gives a command several times over.";
    ALIAS_COMMAND("text-help-alias-command") = "Lists your aliases, or makes one. $* stands for what follows it.";
    UNALIAS_COMMAND("text-help-unalias-command") = "Forgets an alias.";
    OPTIONS_COMMAND("text-help-options-command") =
        "Shows or changes how the game looks: screenreader, colour, width, page, prompt, map and hints.";
    MORE_IN("text-help-more-in") = "There is more in `help { $topic }`.";
    INDEX("text-help-index") =
        "New here? Read `help start`. `commands` lists all that you can type, and `help WORD` explains a command, \
         searches for a word, or opens one of these topics:";
    OTHER_NAMES("text-help-other-names") = "(also { $names })";
    COMES_UP_IN("text-help-comes-up-in") = "It comes up in { $topics }.";
    NOT_FOUND_BUT("text-help-not-found-but") = "The help says nothing of that. Try `help { $topic }`.";
    NOT_FOUND("text-help-not-found") = "The help says nothing of that. Try `help` for the topics.";
}

/// Each page opens with `== names: summary`. Every other line is a paragraph, or if indented an example. A
/// shard rewords a page as the messages `text-help-page-NAME` and `text-help-summary-NAME`.
static PAGES: LazyLock<String> = LazyLock::new(|| include_str!("pages.txt").replace("\r\n", "\n"));
const MOST_FOUND: usize = 12;

/// The commands that a text session carries out by itself: names, usage and help.
const OWN_COMMANDS: [(&[&str], &str, Message); 9] = [
    (&["help", "?"], "help [TOPIC]", HELP_COMMAND),
    (&["commands"], "commands", COMMANDS_COMMAND),
    (&["cancel"], "cancel", CANCEL_COMMAND),
    (&["halt"], "halt", HALT_COMMAND),
    (&["again", "!"], "again", AGAIN_COMMAND),
    (&["repeat"], "repeat N COMMAND", REPEAT_COMMAND),
    (&["alias", "aliases"], "alias [NAME [COMMANDS]]", ALIAS_COMMAND),
    (&["unalias"], "unalias NAME", UNALIAS_COMMAND),
    (&["options", "option", "screenreader", "colour", "color"], "options [NAME VALUE]", OPTIONS_COMMAND),
];

pub fn own_commands() -> impl Iterator<Item = CommandHelp> {
    OWN_COMMANDS.into_iter().map(|(names, usage, help)| CommandHelp {
        names: names.iter().map(ToString::to_string).collect(),
        usage: usage.to_owned(),
        help: help.into(),
        topic: "Typing".to_owned(),
    })
}

struct Page {
    names: Vec<&'static str>,
    english_summary: &'static str,
    /// It opens with a line break, so that Fluent keeps the indents.
    english_body: &'static str,
}

impl Page {
    fn summary_id(&self) -> String {
        format!("text-help-summary-{}", self.names[0])
    }

    fn body_id(&self) -> String {
        format!("text-help-page-{}", self.names[0])
    }

    fn summary(&self) -> Text {
        Message::named(&self.summary_id()).text()
    }

    fn body(&self) -> Text {
        Message::named(&self.body_id()).text()
    }
}

crate::messages::submit! { DefinitionSource(page_definitions) }

fn page_definitions() -> Vec<MessageDefinition> {
    let mut definitions = Vec::new();
    for page in pages() {
        definitions.push(MessageDefinition::new(page.summary_id(), page.english_summary));
        definitions.push(MessageDefinition::new(page.body_id(), page.english_body));
    }
    definitions
}

fn pages() -> impl Iterator<Item = Page> {
    PAGES.split("== ").filter_map(|page| {
        let (head, body) = page.split_at(page.find('\n')?);
        let (names, summary) = head.split_once(": ")?;
        Some(Page { names: names.split(", ").collect(), english_summary: summary, english_body: body.trim_end() })
    })
}

pub fn help_topics() -> impl Iterator<Item = &'static str> {
    pages().flat_map(|page| page.names)
}

pub fn help(asked: &str, commands: &[CommandHelp], style: &DisplayOptions) -> Vec<Line> {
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
        Some(page) => lines.push(Line::quoting(Tone::Faint, MORE_IN.with("topic", page.names[0]))),
        None => {}
    }
    if name.is_none() {
        let is_of_topic = |topic: &str| topic == asked || page.as_ref().is_some_and(|page| page.names.contains(&topic));
        lines.extend(usages(commands.iter().filter(|command| is_of_topic(&command.topic.to_lowercase())), style));
    }
    if lines.is_empty() { search(&asked, commands, style) } else { lines }
}

fn index(style: &DisplayOptions) -> Vec<Line> {
    let rows = pages().map(|page| vec![page.names[0].to_owned(), page.summary().to_string()]);
    [Line::quoting(Tone::Plain, INDEX)].into_iter().chain(views::table(&["", ""], rows.collect(), style)).collect()
}

fn entry(command: &CommandHelp) -> Vec<Line> {
    let mut usage = Line::new(Tone::Heading, &command.usage);
    if let [_, others @ ..] = &command.names[..]
        && !others.is_empty()
    {
        usage.push(Tone::Faint, format_args!(" {}", OTHER_NAMES.with("names", others.join(", "))));
    }
    vec![
        usage.hanging(4),
        Line::plain("  ").then(Line::quoting(Tone::Plain, Text::with_hints(&command.help))).hanging(2),
    ]
}

fn page_lines(page: &Page) -> Vec<Line> {
    let mut lines =
        vec![Line::new(Tone::Heading, format_args!("{}: {}", words::capitalised(page.names[0]), page.summary()))];
    for line in Line::each(Tone::Plain, page.body()) {
        let hang = if line.to_string().starts_with(' ') { 4 } else { 0 };
        lines.push(line.with_quoted_commands().hanging(hang));
    }
    lines
}

fn usages<'a>(commands: impl Iterator<Item = &'a CommandHelp>, style: &DisplayOptions) -> Vec<Line> {
    let rows = commands.map(|command| vec![command.usage.clone(), command.help.replace('`', "'")]);
    views::table(&["", ""], rows.collect(), style)
}

fn search(asked: &str, commands: &[CommandHelp], style: &DisplayOptions) -> Vec<Line> {
    let wanted: Vec<_> = words::split(asked).take(5).collect();
    let mentions = |text: &str| {
        !wanted.is_empty() && wanted.iter().all(|start| words::split(text).any(|word| word.starts_with(start)))
    };
    let topics = pages().filter(|page| mentions(page.body().as_str()) || mentions(page.summary().as_str()));
    let topics: Vec<_> =
        topics.map(|page| Line::new(Tone::Command, format_args!("'help {}'", page.names[0]))).collect();
    let found = commands.iter().filter(|command| mentions(&command.help) || mentions(&command.usage));
    let mut lines = usages(found.take(MOST_FOUND), style);
    if !topics.is_empty() {
        lines.push(Line::filled(Tone::Plain, COMES_UP_IN, [("topics", prose::listed(topics))]));
    }
    if lines.is_empty() {
        let topics: Vec<_> = help_topics().collect();
        let names = commands.iter().flat_map(|command| &command.names).map(String::as_str).chain(topics);
        let advice = match words::nearest(asked, names) {
            Some(name) => NOT_FOUND_BUT.with("topic", name),
            None => NOT_FOUND,
        };
        lines.push(Line::quoting(Tone::Failure, advice));
    }
    lines
}
