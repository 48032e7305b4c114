//! `playtest`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use liegeward::{
    Home,
    playtest::{EXTENSION, Runner, scripts_in},
};

use super::{existing_home, overlays, remark, say};
use crate::cli::Options;

/// Only a world that is named lends its scripts, templates and settings. Its database is never opened.
pub fn play(options: &Options, paths: &[PathBuf], show_transcript: bool) -> anyhow::Result<()> {
    let home = if options.world.is_some() { existing_home(options) } else { Home::temporary(overlays(options)?) }?;
    let mut runner = Runner::new(home.shard.clone(), home.content()?);
    runner.seed = options.seed;
    let scripts: Vec<_> = paths.iter().flat_map(|path| scripts_in(path)).collect();
    anyhow::ensure!(!scripts.is_empty(), "there is no .{EXTENSION} file there");
    let transcript: &mut dyn Write = if show_transcript { &mut io::stdout() } else { &mut io::sink() };
    let mut failed = 0;
    for script in &scripts {
        let outcome = runner.play_file(script, transcript);
        say(format_args!("{} {}", if outcome.is_ok() { "ok    " } else { "FAILED" }, script.display()));
        if let Err(fault) = outcome {
            remark(format_args!("{fault}\n"));
            failed += 1;
        }
    }
    anyhow::ensure!(failed == 0, "{failed} of {} playtests failed", scripts.len());
    Ok(())
}
