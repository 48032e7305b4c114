//! Playtests: scripts of typed lines and expected output, played on a fresh world with a manual clock.

mod record;
mod script;
mod stage;
mod things;

use std::{
    collections::BTreeMap,
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use liegeward_core::{
    content::{Content, ContentError, ContentFile, ContentResult},
    model::MobileId,
    protocol::Access,
    rules::cluster::membership,
};
pub use record::PlaytestRecorder;
pub use script::{Script, Step, contains};
pub use stage::Stage;
use things::Things;
use walkdir::{DirEntry, WalkDir};

use crate::{Shard, shard};

/// How the names of playtest scripts end.
pub const EXTENSION: &str = "play";

/// Plays scripts on one shard, which it loads once for all those that add nothing to it.
pub struct Runner {
    shard: Shard,
    content: Arc<Content>,
    /// In place of each script's own.
    pub seed: Option<u64>,
}

impl Runner {
    pub fn new(shard: Shard, content: Arc<Content>) -> Runner {
        Runner { shard, content, seed: None }
    }

    /// Stops at the first step that fails. All that is typed and read goes to the transcript.
    pub fn play_file(&self, path: &Path, transcript: &mut dyn Write) -> ContentResult<()> {
        self.play(&shard::read(path)?, path.parent().unwrap_or(path), transcript)
    }

    pub fn play(&self, source: &ContentFile, folder: &Path, transcript: &mut dyn Write) -> ContentResult<()> {
        let script = Script::parse(source, folder)?;
        let shard = self.shard.clone().under(script.shard);
        let content =
            if shard == self.shard { self.content.clone() } else { shard.load(self.content.installed.clone())?.into() };
        let stage = Stage::new(shard, content, self.seed.unwrap_or(script.seed))?;
        let mut play = Play { stage, read: BTreeMap::new(), has_checked: false, transcript };
        // Up to its last `at`, a script says itself when time passes.
        let last_moment = script.steps.iter().rposition(|(_, step)| matches!(step, Step::At(_))).unwrap_or(0);
        for (index, (place, step)) in script.steps.iter().enumerate() {
            let is_cut_short = index < last_moment;
            play.take(step, &source.text[place.clone()], is_cut_short).map_err(|cause| {
                let cause = format!("{cause:#}");
                let (headline, seen) = cause.split_once('\n').unwrap_or((&cause, ""));
                ContentError::general(format!("{}\n{seen}", source.error(place.clone(), headline)).trim_end())
            })?;
        }
        match play.stage.hub().sim().audit().as_slice() {
            [] => Ok(()),
            faults => Err(ContentError::general(format!("{} leaves faults:\n{}", source.origin, faults.join("\n")))),
        }
    }
}

struct Play<'a> {
    stage: Stage,
    /// What each actor has read since they last typed, or since the last run of checks.
    read: BTreeMap<MobileId, String>,
    has_checked: bool,
    transcript: &'a mut dyn Write,
}

impl Play<'_> {
    fn take(&mut self, step: &Step, written: &str, is_cut_short: bool) -> anyhow::Result<()> {
        if let Step::Check { actor, words, wanted } = step {
            self.has_checked = true;
            return self.check(actor, words, *wanted);
        }
        if std::mem::take(&mut self.has_checked) {
            self.read.clear();
        }
        writeln!(self.transcript, "{written}")?;
        match step {
            Step::Type { actor, line } => {
                let actor = self.cue(actor)?;
                self.stage.type_line(actor, &self.with_ids(actor, line)?)?;
            }
            Step::Click { actor, json } => {
                let actor = self.cue(actor)?;
                self.stage.command(actor, serde_json::from_str(&self.with_ids(actor, json)?)?)?;
            }
            Step::Enter(name, access) => drop(self.stage.enter(name, *access)?),
            Step::Disconnect(name) => self.stage.log_out(self.known(name)?),
            Step::Wait(span) => self.stage.wait(*span),
            Step::Restart => self.stage.restart()?,
            Step::At(time) => self.stage.run_to(*time),
            Step::Realm(name, run) => self.stage.hub().change(|world| membership::apply_to_join(world, name, *run)),
            Step::Cluster(input) => self.stage.hub().take_from_cluster(input),
            Step::Check { .. } => {}
        }
        if !is_cut_short && !matches!(step, Step::At(_)) {
            self.stage.finish();
        }
        self.listen()?;
        let faults: Vec<_> = self.stage.hub().take_recent_faults().iter().map(ToString::to_string).collect();
        anyhow::ensure!(faults.is_empty(), "this caused a fault\n{}", faults.join("\n"));
        Ok(())
    }

    /// Brings an actor in, if need be, to act next.
    fn cue(&mut self, name: &str) -> anyhow::Result<MobileId> {
        let actor = self.known(name).or_else(|_| self.stage.enter(name, Access::Owner))?;
        self.stage.log_in(actor)?;
        self.read.remove(&actor);
        Ok(actor)
    }

    fn with_ids(&self, actor: MobileId, text: &str) -> anyhow::Result<String> {
        Things::around(&self.stage.hub().world(), actor).fill(text)
    }

    fn known(&self, name: &str) -> anyhow::Result<MobileId> {
        let actor = self.stage.hub().world().character_named(name);
        actor.ok_or_else(|| anyhow::anyhow!("nobody called {name} has come in yet"))
    }

    fn listen(&mut self) -> anyhow::Result<()> {
        for actor in self.stage.actors() {
            let (text, name) = (self.stage.take_text(actor), self.stage.hub().world().mobile(actor)?.name.clone());
            text.lines().try_for_each(|line| writeln!(self.transcript, "    {name}< {line}"))?;
            self.read.entry(actor).or_default().push_str(&text);
        }
        Ok(())
    }

    fn check(&self, name: &str, words: &str, wanted: bool) -> anyhow::Result<()> {
        let read = self.read.get(&self.known(name)?).map_or("", String::as_str);
        let seen: String = read.lines().map(|line| format!("\n    {line}")).collect();
        let (demand, seen) =
            (if wanted { "expected" } else { "forbidden" }, if seen.is_empty() { " nothing" } else { &seen });
        anyhow::ensure!(contains(read, words) == wanted, "{demand}: {words}\nseen by {name}:{seen}");
        Ok(())
    }
}

/// A file by itself, or every script in a folder and below it, in order.
pub fn scripts_in(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    let files = WalkDir::new(path).sort_by_file_name().into_iter().flatten().map(DirEntry::into_path);
    files.filter(|file| file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(EXTENSION))).collect()
}
