//! Plays each scene through each frontend, at its usual size and at ten times that.
//!
//! The time is the CPU of all the server's threads, drawing and the copies for the store included. The scene's other
//! players are text sessions with no socket. Timers run in slices of 3 ms, so a hold near that may be many short ones.

mod cpu;
mod players;
mod scene;

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, ensure};
use clap::ValueEnum;
use liegeward::playtest::Step;
pub use players::Frontend;
use players::{NAME, Player};
use scene::{Scene, SizedScene};

use crate::{Bench, town::Online};

/// No limit on a rate may stop a scene, and the map is no part of one.
const SETTINGS: [&str; 7] = [
    "server.password_hash_kib=8",
    "limits.commands_per_second=0",
    "limits.queued_output_kib=65536",
    "ultima.social.lines_per_minute=0",
    "ultima.fairness.new_account_days=0",
    "uo.packets_per_second=1000000",
    "uo.stream_map=false",
];

/// Of one step.
struct Cost {
    step: String,
    time: Duration,
    hold: Duration,
}

pub fn measure(bench: &Bench) -> anyhow::Result<()> {
    let (named, frontends) = (&bench.options.scene, &bench.options.frontend);
    let files = if named.is_empty() { all_scenes()? } else { named.clone() };
    let frontends = if frontends.is_empty() { Frontend::value_variants() } else { frontends.as_slice() };
    for file in files {
        for &frontend in frontends {
            compare(bench, &file, frontend).with_context(|| format!("{} on {}", file.display(), frontend.name()))?;
        }
    }
    Ok(())
}

fn all_scenes() -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/scenes"))? {
        files.push(entry?.path());
    }
    files.sort();
    Ok(files)
}

fn compare(bench: &Bench, file: &Path, frontend: Frontend) -> anyhow::Result<()> {
    let scene = Scene::read(file)?;
    let size = bench.scaled(scene.usual_size);
    let feature = format!("{size} {}", scene.counted);
    bench.doing(format!("{feature}: {}", frontend.name()));
    let (usual, large) = (play(scene.at_size(size)?, frontend)?, play(scene.at_size(size * 10)?, frontend)?);

    let total = |costs: &[Cost]| costs.iter().map(|cost| cost.time).sum();
    let dearest = large.iter().max_by_key(|cost| cost.hold).context("nothing is timed")?;
    let result = format!("{} by `{}`", describe(total(&usual), total(&large), dearest.hold), dearest.step);
    bench.row(&feature, frontend.name(), result);
    if !bench.options.scene.is_empty() {
        for (usual, large) in usual.iter().zip(&large) {
            bench.row("", &format!("`{}`", large.step), describe(usual.time, large.time, large.hold));
        }
    }
    Ok(())
}

fn describe(usual: Duration, large: Duration, hold: Duration) -> String {
    let ratio = large.div_duration_f64(usual);
    format!("{usual:.1?}; {large:.1?} at ten times the size; **ratio {ratio:.1}**; held {hold:.1?}")
}

fn play(SizedScene { plan, setting, timed }: SizedScene, frontend: Frontend) -> anyhow::Result<Vec<Cost>> {
    let online = Online::watched(plan.settings(&SETTINGS), cpu::end_turn);
    players::register(&online);
    online.run(move |town| scene::set(town, &setting))?;
    let player = frontend.log_in(&online)?;
    let mut run = Run { online: &online, player, frontend };
    run.settle()?;

    let mut costs = Vec::new();
    for (written, step) in timed {
        costs.extend(run.take(step, &written).with_context(|| written.clone())?);
    }
    let faults = online.run(|town| town.faults());
    ensure!(faults.is_empty(), "the scene caused faults: {faults:#?}");
    Ok(costs)
}

struct Run<'a> {
    online: &'a Online,
    player: Box<dyn Player>,
    frontend: Frontend,
}

impl Run<'_> {
    /// `None` for a check.
    fn take(&mut self, step: Step, written: &str) -> anyhow::Result<Option<Cost>> {
        let online = self.online;
        let cost = match step {
            Step::Check { actor, words, wanted: true } if actor == NAME => {
                return scene::check(&self.player.sees(), &words).map(|()| None);
            }
            Step::Check { .. } => return online.run(move |town| scene::begin(town, &step)).map(|()| None),
            Step::Type { actor, line } if actor == NAME && line.starts_with(char::is_uppercase) => {
                self.time(written, |player| player.answers(&line))?
            }
            Step::Type { actor, line } if actor == NAME => {
                self.player.closes_form()?;
                self.time(written, |player| player.types(&line))?
            }
            _ => self.time(written, |_| online.run(move |town| scene::begin(town, &step)))?,
        };
        Ok(Some(cost))
    }

    fn time(&mut self, step: &str, act: impl FnOnce(&mut dyn Player) -> anyhow::Result<()>) -> anyhow::Result<Cost> {
        self.online.run(|_| cpu::take_longest_turn());
        let before = self.server_time();
        act(self.player.as_mut())?;
        self.settle()?;
        let hold = self.online.run(|_| cpu::take_longest_turn());
        Ok(Cost { step: step.chars().take(40).collect(), time: self.server_time().saturating_sub(before), hold })
    }

    /// Lets every walk and wait end, shows the player what followed, and takes a checkpoint.
    fn settle(&mut self) -> anyhow::Result<()> {
        while self.online.run(|town| town.world().hurry().is_some()) {
            std::thread::sleep(Duration::from_millis(3));
        }
        self.player.settles()?;
        self.online.run(|town| town.hub().sim().world_mut().take_changes());
        Ok(())
    }

    /// This thread is a client's, unless it draws the console.
    fn server_time(&self) -> Duration {
        let clients = if self.frontend == Frontend::Console { Duration::ZERO } else { cpu::of_this_thread() };
        cpu::of_this_process().saturating_sub(clients)
    }
}
