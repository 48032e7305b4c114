//! Writes what is played at the consoles as a playtest script.

use std::{
    cell::RefCell,
    fs::File,
    io::{self, LineWriter, Write},
    path::Path,
    time::Duration,
};

use liegeward_core::{
    host::{NEW_PASSWORD, RecordedAction, Recorder},
    model::{MobileId, Time},
    protocol::Event,
    rules::cluster::{self, Input, membership},
    world::World,
};

use super::things::Things;
use crate::Shard;

/// The answers to these tell of the server, or are secret, and a playtest's stage has no use for them.
const LEFT_OUT: [&str; 4] = ["#password", "#backup", "#shutdown", "#stats"];

pub struct PlaytestRecorder(RefCell<Script>);

struct Script {
    file: LineWriter<File>,
    /// Where the clock of a replay stands after the lines so far.
    clock: Time,
    /// Whether what is heard now follows from a step in the script.
    is_listening: bool,
}

impl PlaytestRecorder {
    /// The world must be new, and made from this seed and these overlays. An existing file is refused.
    pub fn create(path: &Path, seed: u64, overlays: &Shard, world: &World) -> io::Result<PlaytestRecorder> {
        let mut file = LineWriter::new(File::create_new(path)?);
        writeln!(file, "seed {seed}")?;
        for folder in &overlays.folders {
            writeln!(file, "content {}", way_from(path, folder)?)?;
        }
        for assignment in overlays.assignments.iter().filter(|assignment| !assignment.contains("cluster.url")) {
            writeln!(file, "set {assignment}")?;
        }
        if let Some(realm) = cluster::own_realm(world) {
            writeln!(file, "realm {realm} {}", membership::run(world))?;
        }
        Ok(PlaytestRecorder(RefCell::new(Script { file, clock: Time(0), is_listening: false })))
    }
}

/// The path of a folder as seen from a script, so that the two can move together.
fn way_from(script: &Path, folder: &Path) -> io::Result<String> {
    let (mut from, to) = (script.canonicalize()?, folder.canonicalize()?);
    let mut steps = vec![".".into()];
    while from.pop() {
        if let Ok(down) = to.strip_prefix(&from) {
            steps.extend(down.iter().map(|name| name.to_string_lossy()));
            return Ok(steps.join("/").trim_start_matches("./").to_owned());
        }
        steps.push("..".into());
    }
    Ok(to.display().to_string())
}

impl Recorder for PlaytestRecorder {
    fn note(&self, world: &World, player: MobileId, happening: RecordedAction) {
        if let Err(cause) = self.0.borrow_mut().write(world, player, happening) {
            tracing::error!("cannot write the recording: {cause}");
        }
    }

    fn note_cluster_input(&self, world: &World, input: &Input) {
        if let Err(cause) = self.0.borrow_mut().write_input(world, input) {
            tracing::error!("cannot write the recording: {cause}");
        }
    }
}

impl Script {
    fn write_input(&mut self, world: &World, input: &Input) -> anyhow::Result<()> {
        self.keep_time(world)?;
        Ok(writeln!(self.file, "cluster {}", serde_json::to_string(&input.without_secrets()?)?)?)
    }

    fn write(&mut self, world: &World, player: MobileId, happening: RecordedAction) -> io::Result<()> {
        let name = world.mobile(player).map_or("", |mobile| &mobile.name);
        let step = match happening {
            RecordedAction::Typed(line) if LEFT_OUT.iter().any(|command| line.to_lowercase().contains(command)) => {
                self.is_listening = false;
                return Ok(());
            }
            RecordedAction::Entered => format!("owner {name}"),
            RecordedAction::Typed(line) => {
                format!("{name}> {}", Things::around(world, player).written_line(&line.replace(char::is_control, " ")))
            }
            RecordedAction::Clicked(command) => {
                format!("{name}= {}", Things::around(world, player).written_click(command)?)
            }
            RecordedAction::Heard(event) => return self.expect(world, player, name, event),
        };
        self.is_listening = true;
        self.keep_time(world)?;
        writeln!(self.file, "{step}")
    }

    /// Only what every frontend shows in the same words.
    fn expect(&mut self, world: &World, player: MobileId, name: &str, event: &Event) -> io::Result<()> {
        let words = match event {
            Event::Notice(words) if words.is(&NEW_PASSWORD) => return Ok(()),
            Event::Notice(words) | Event::Refused(words) => words.to_string(),
            Event::Speech(speech) => speech.words.to_string(),
            _ => return Ok(()),
        };
        let words = Things::around(world, player).written_check(&words);
        for line in words.lines().filter(|line| self.is_listening && !line.trim().is_empty()).collect::<Vec<_>>() {
            self.keep_time(world)?;
            writeln!(self.file, "  {name}< {line}")?;
        }
        Ok(())
    }

    /// A manual clock moves in a replay just as it did in play.
    fn keep_time(&mut self, world: &World) -> io::Result<()> {
        if world.manual_clock || std::mem::replace(&mut self.clock, world.now()) == world.now() {
            return Ok(());
        }
        writeln!(self.file, "at {}", humantime::format_duration(Duration::from_millis(world.now().0)))
    }
}
