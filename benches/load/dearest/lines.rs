//! What a text player can type, and what a console can ask.

use std::{
    hint::black_box,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::bail;
use liegeward_core::{
    content::Content,
    model::{EntityId, ItemId, MobileId},
    protocol::{Access, Command, CommandHelp, FrontendKind, Query, View},
    text::{self, Layout, TextFrontend, TextSession},
};

use super::{Holds, scene::Scene};
use crate::play::Play;

/// What is left of the longest line for one argument, when a verb has two.
const LONGEST_ARGUMENT: usize = 1980;
const LAYOUT: Layout = Layout { columns: Some(80), colour: true, row_end: "\r\n" };
/// Each stands for all the placeholders of a usage at once. A text with a count is repeated to that length.
const ARGUMENTS: [(&str, usize); 16] = [
    ("apple", 0),
    ("dog", 0),
    ("crate", 0),
    ("all", 0),
    ("all apple", 0),
    ("400.apple", 0),
    ("nothing", 0),
    ("4294967295", 0),
    ("999n", 0),
    ("trinsic", 0),
    ("apple ", LONGEST_ARGUMENT),
    ("dog ", LONGEST_ARGUMENT),
    ("x ", LONGEST_ARGUMENT),
    ("x", LONGEST_ARGUMENT),
    ("é,", LONGEST_ARGUMENT),
    ("a to b in c from d with e on ", LONGEST_ARGUMENT),
];
/// Lines that start with no verb: orders, game words, speech and shorthand.
const OTHER_USAGES: [&str; 9] =
    ["X X", "all follow X", "all kill X", "all guard X", "dog fetch X", "vendor buy X", "hire X", "'X", ":X"];

struct Typist {
    session: TextSession,
    scene: Scene,
    play: Play,
}

impl Typist {
    fn new(content: &Arc<Content>, scale: f64) -> anyhow::Result<Typist> {
        let play = Play::of(content.clone())?;
        let player = play.character(u16::MAX.into())?;
        let session = TextFrontend::new(&play.hub, FrontendKind::Telnet).join(player, Access::Player)?;
        let scene = Scene::around(&play, player, scale)?;
        play.hub.flush();
        session.take_lines();
        Ok(Typist { session, scene, play })
    }

    /// The longer of the line itself, with its answer laid out, and the first timers after it.
    fn hold_of(&mut self, line: &str) -> Duration {
        let started = Instant::now();
        self.session.type_line(line);
        for line in self.session.take_shared_lines() {
            black_box(line.text(LAYOUT));
        }
        self.play.longest = started.elapsed();
        if self.session.is_busy() {
            self.play.run(Duration::from_millis(250));
            self.session.command(Command::Halt);
        }
        self.play.longest
    }

    fn try_line(&mut self, kind: &str, description: &str, line: &str, holds: &mut Holds) {
        holds.note(kind, description, self.hold_of(line));
        // In case the line has asked a question.
        if self.session.prompt().to_string().starts_with(char::is_alphabetic) {
            let answer = "apple ".repeat(LONGEST_ARGUMENT / 3);
            holds.note(kind, &format!("{description} / apple apple …"), self.hold_of(&answer));
        }
        self.session.type_line("cancel");
        self.session.take_lines();
    }
}

/// The verbs come from the simulation, so that new ones and those of scripts are tried too.
pub fn try_verbs(content: &Arc<Content>, scale: f64, holds: &mut Holds) -> anyhow::Result<()> {
    let Some(View::Commands(verbs)) = Typist::new(content, 0.0)?.session.query(Query::Commands) else {
        bail!("the simulation lists no verbs");
    };
    let verbs = verbs.into_iter().chain(text::own_commands()).map(|verb: CommandHelp| verb.usage);
    for usage in verbs.chain(OTHER_USAGES.map(String::from)) {
        // A new scene, since the last verb may have cleared it.
        let mut typist = Typist::new(content, scale)?;
        for form in usage.split(" | ") {
            for (text, length) in ARGUMENTS {
                let argument = text.repeat((length / text.len()).max(1));
                let short = if length == 0 { text.to_owned() } else { format!("{text}…") };
                typist.try_line(&usage, &fill(form, &short), &fill(form, argument.trim()), holds);
            }
        }
        let bare = usage.split(' ').next().unwrap_or_default();
        typist.try_line(&usage, bare, bare, holds);
    }
    try_shorthand(&mut Typist::new(content, scale)?, holds);
    Ok(())
}

/// `give [N] X to Y` becomes `give dog to dog`. A count is left out, since it would make the verb refuse at once.
fn fill(usage: &str, argument: &str) -> String {
    let usage = usage.replace("[N] ", "").replace(['[', ']'], "");
    let mut words = Vec::new();
    for word in usage.split(' ') {
        match word.find(|letter: char| letter.is_ascii_uppercase()) {
            Some(at) => words.push(format!("{}{argument}", &word[..at])),
            None => words.push(word.split('|').next().unwrap_or(word).to_owned()),
        }
    }
    words.join(" ")
}

/// Each command that a line expands to has a turn of its own, so these are the lines that are dearest to refuse.
fn try_shorthand(typist: &mut Typist, holds: &mut Holds) {
    typist.hold_of(&format!("alias many option {}", "$*".repeat(76)));
    typist.hold_of(&format!("alias chain {}", "z;".repeat(15)));
    for (description, line) in [
        ("repeat 30 ALIAS a a …", format!("repeat 30 many{}", " a".repeat(LONGEST_ARGUMENT))),
        ("!", "!".to_owned()),
        ("z;z;…", "z;".repeat(LONGEST_ARGUMENT)),
        ("ALIAS;ALIAS;…", "chain;".repeat(LONGEST_ARGUMENT / 3)),
        (";;;…", ";".repeat(2 * LONGEST_ARGUMENT)),
    ] {
        typist.try_line(description, description, &line, holds);
    }
}

pub fn try_queries(content: &Arc<Content>, scale: f64, holds: &mut Holds) -> anyhow::Result<()> {
    let typist = Typist::new(content, scale)?;
    let [mobile, container, _] = typist.scene.things.map(u32::from);
    for query in [
        Query::Scene,
        Query::Map { half_width: u16::MAX, half_height: u16::MAX },
        Query::Status,
        Query::Health(MobileId(mobile)),
        Query::Skills,
        Query::Inventory,
        Query::Followers,
        Query::Mobile(MobileId(mobile)),
        Query::Item(ItemId(container)),
        Query::Tooltip(EntityId::from(mobile)),
        Query::Tooltip(EntityId::from(container)),
        Query::Paperdoll(typist.session.character()),
        Query::Who,
        Query::Commands,
        Query::Places,
        Query::Preferences,
    ] {
        // Without its id, which differs between scenes.
        let name = format!("{query:?}").replace(|letter: char| letter.is_ascii_digit(), "");
        let started = Instant::now();
        black_box(typist.session.query(query));
        let held = started.elapsed();
        holds.note(name.split(['(', ' ']).next().unwrap_or_default(), &name, held);
    }
    Ok(())
}
