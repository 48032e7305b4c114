//! What a typed line does: it answers a question, is one of the session's own commands, or goes to the world.

use std::cell::LazyCell;

use super::{
    Line, Options, Tone,
    answers::gets_past_a_question,
    help,
    player::{QueryWorld, TextPlayer, Typed},
    questions::AnswerResult,
    shorthand::{Aliases, LONGEST_LINE, QUOTES, verb_of},
    views,
};
use crate::{
    model::words,
    protocol::{Command, CommandHelp, Outcome, Query, TradeAction, View},
};

crate::messages! {
    TOO_LONG("typing-too-long") = "That line is too long: { $most } characters is the most.";
    TOO_FAR_AHEAD("typing-too-far-ahead") =
        "You have typed too far ahead, and that line was left out. Type '`halt`' to stop.";
    NOTHING_TO_REPEAT("typing-nothing-to-repeat") = "You have typed nothing to repeat.";
    HALTED("typing-halted") = "You stand still.";
    CANCELLED("typing-cancelled") = "Cancelled.";
    NOTHING_TO_CANCEL("typing-nothing-to-cancel") = "There is no question to cancel.";
}

/// In a command's usage, these stand for the player's own words.
const FREE_TEXT: [&str; 5] = ["TEXT", "CODE", "REASON", "MESSAGE", "COMMANDS"];
const MOST_TYPED_AHEAD: usize = 100;

fn is_for_company(line: &str) -> bool {
    let (verb, rest) = verb_of(line);
    let is_said = verb_of(rest).0 == "say";
    matches!(verb.as_str(), "party" | "guild") && is_said && line.len() <= LONGEST_LINE
}

impl TextPlayer {
    pub fn has_room(&self) -> bool {
        self.typed.len() < MOST_TYPED_AHEAD
    }

    /// Queues a line. One that is meant to end a walk or a wait does not stand in line behind it, nor does talk to
    /// those whom the player travels with.
    pub fn type_line(&mut self, line: &str, is_busy: bool) {
        let line = line.trim_start_matches('\u{FEFF}');
        let is = |line: &str, word: &str| line.trim().eq_ignore_ascii_case(word);
        let is_impatient = matches!(self.typed.back(), Some(Typed::Line(last)) if is(last, "quit")) && is(line, "quit");
        if is_busy && (is(line, "halt") || is_impatient || (is(line, "cancel") && self.typed.is_empty())) {
            self.typed.clear();
            self.to_run.push_back(Command::Halt);
        }
        if is_busy && self.typed.is_empty() && !self.questions.is_open() && is_for_company(line) {
            self.to_run.push_back(Command::Typed(line.to_owned()));
            return;
        }
        let fits = TOO_LONG.with("most", LONGEST_LINE).when(line.chars().nth(LONGEST_LINE).is_some());
        match fits.and(TOO_FAR_AHEAD.unless(self.has_room())) {
            Ok(()) => self.typed.push_back(Typed::Line(line.to_owned())),
            Err(refusal) => self.print([Line::worded(Tone::Failure, refusal)]),
        }
    }

    /// Turns the next typed line, or the next link of one, into output or commands.
    pub fn interpret_next(&mut self, ask: QueryWorld) {
        let mut outcome = Ok(());
        if let Some(Typed::Line(line)) = self.typed.pop_front_if(|next| matches!(next, Typed::Line(_)))
            && !self.answers(&line, ask)
        {
            outcome = self.expand(&line, ask);
        }
        if let Some(Typed::Link(link)) = self.typed.pop_front_if(|next| matches!(next, Typed::Link(_)))
            && !self.answers(&link, ask)
        {
            outcome = self.run_link(&link, ask);
        }
        self.was_refused = outcome.is_err();
        self.pending.settle_suspended = self.suspended_questions.is_open();
        self.print(outcome.err().map(|refusal| Line::worded(Tone::Failure, refusal)));
    }

    /// Returns whether an open question took the line. If it did not, the questions are set aside.
    fn answers(&mut self, line: &str, ask: QueryWorld) -> bool {
        let is_known = |verb: &str| commands(ask).iter().any(|command| command.is_named(verb));
        let asks_for_help = line.trim().eq_ignore_ascii_case("help") && !self.questions.wants_text();
        if !self.questions.is_open()
            || asks_for_help
            || gets_past_a_question(line, self.questions.wants_many_lines(), is_known)
        {
            return false;
        }
        let is_command = self.is_plainly_a_command(line, ask);
        match self.questions.answer(line, is_command) {
            AnswerResult::Done(command) => {
                self.to_run.push_back(command);
                self.pending.question = self.questions.is_open();
            }
            AnswerResult::More(lines) => self.print(lines),
            AnswerResult::NotMeant => {
                self.suspended_questions = std::mem::take(&mut self.questions);
                return false;
            }
        }
        true
    }

    /// A verb that lacks the thing it needs, such as `bandage`, is more likely the name of one.
    fn is_plainly_a_command(&self, line: &str, ask: QueryWorld) -> bool {
        let (verb, rest) = verb_of(line.split(';').next().unwrap_or(line));
        let stands_alone = |command: &CommandHelp| {
            command.usage.split(" | ").any(|form| form.split(' ').nth(1).is_none_or(|next| next.starts_with('[')))
        };
        let fits = |command: &CommandHelp| command.is_named(&verb) && (!rest.is_empty() || stands_alone(command));
        verb == "all" || verb.starts_with(QUOTES) || self.aliases.contains(&verb) || commands(ask).iter().any(fits)
    }

    fn expand(&mut self, line: &str, ask: QueryWorld) -> Outcome {
        if matches!(line.trim().to_lowercase().as_str(), "!" | "again") {
            NOTHING_TO_REPEAT.when(self.last_line.is_empty())?;
        } else if line.trim().is_empty() {
            return Ok(());
        } else {
            line.clone_into(&mut self.last_line);
        }
        let table = LazyCell::new(|| commands(ask));
        let takes_text = |verb: &str| {
            let command = table.iter().find(|command| command.is_named(verb));
            command.is_some_and(|command| FREE_TEXT.iter().any(|placeholder| command.usage.contains(placeholder)))
        };
        let links = self.aliases.expand(&self.last_line, &takes_text)?;
        for link in links.into_iter().rev() {
            self.typed.push_front(Typed::Link(link));
        }
        Ok(())
    }

    fn run_link(&mut self, link: &str, ask: QueryWorld) -> Outcome {
        let (verb, rest) = verb_of(link);
        let style = self.style();
        let lines = match (verb.as_str(), rest) {
            ("#help", "") => help::help("staff", &commands(ask), &style),
            ("help" | "?" | "#help", _) => help::help(&words::clean_line(rest), &commands(ask), &style),
            ("commands", "") => views::command_list(&commands(ask)),
            ("cancel", "") => self.cancel(),
            ("halt", "") => vec![Line::plain(HALTED)],
            ("alias" | "aliases", "") => self.aliases.list(&style),
            ("alias" | "unalias", _) => {
                let done = if verb == "alias" { self.aliases.define(rest) } else { self.aliases.remove(rest) }?;
                self.prefer(Aliases::PREFERENCE, self.aliases.clone());
                vec![done]
            }
            ("options" | "option", "") => self.options.list(&style),
            ("options" | "option", _) => self.set_option(rest)?,
            ("screenreader" | "colour" | "color", _) => self.set_option(link)?,
            _ => {
                self.to_run.push_back(Command::Typed(link.to_owned()));
                return Ok(());
            }
        };
        self.print(lines);
        Ok(())
    }

    fn cancel(&mut self) -> Vec<Line> {
        if self.is_trading && !self.questions.is_open() {
            self.to_run.push_back(Command::Trade(TradeAction::Cancel));
            return Vec::new();
        }
        let said = if self.questions.is_open() { CANCELLED } else { NOTHING_TO_CANCEL };
        self.to_run.extend(self.questions.cancel());
        vec![Line::plain(said)]
    }

    fn set_option(&mut self, setting: &str) -> Outcome<Vec<Line>> {
        let done = self.options.set(&words::clean_line(setting))?;
        self.prefer(Options::PREFERENCE, self.options.clone());
        Ok(vec![done])
    }
}

fn commands(ask: QueryWorld) -> Vec<CommandHelp> {
    let mut commands = if let Some(View::Commands(commands)) = ask(Query::Commands) { commands } else { Vec::new() };
    commands.extend(help::own_commands());
    commands
}
