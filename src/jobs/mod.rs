//! What each subcommand does.

mod accounts;
mod check;
mod cluster;
mod files;
mod import;
mod joining;
mod playtests;
mod running;

use std::{
    fmt::Display,
    io::{self, Write},
    path,
};

use clap::CommandFactory;
use liegeward::{Home, Shard};
use liegeward_core::model::words;
use running::Role;

use crate::cli::{Cli, Job, Options};

const MAX_FAULTS_SHOWN: usize = 100;

pub fn carry_out(job: Job, options: &Options) -> anyhow::Result<()> {
    anyhow::ensure!(
        options.record.is_none() || matches!(job, Job::Play | Job::Repl),
        "--record goes with play or repl"
    );
    match job {
        Job::Play => running::run(Role::Play, options),
        Job::Repl => running::run(Role::Repl, options),
        Job::Serve => running::run(Role::Serve, options),
        Job::Console { line } => running::attach(&home(options)?, options.character.as_deref(), line),
        Job::Playtest { files, transcript } => playtests::play(options, &files, transcript),
        Job::Init { copies } => files::init(&home(options)?, &copies),
        Job::Check => check::check(&existing_home(options)?),
        Job::Backup { file } => files::back_up(&home(options)?, &file),
        Job::Restore { file } => files::restore(&home(options)?, &file),
        Job::Account(job) => accounts::manage(home(options)?, job),
        Job::Cluster(job) => cluster::carry_out(existing_home(options)?, job),
        Job::ExportMap { dir } => files::export_map(&existing_home(options)?, &dir),
        Job::Import(job) => import::import(&home(options)?, job),
        Job::Messages => {
            files::print_messages();
            Ok(())
        }
        Job::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "liegeward", &mut script);
            say(String::from_utf8_lossy(&script).trim_end());
            Ok(())
        }
    }
}

fn home(options: &Options) -> anyhow::Result<Home> {
    home_with(options, overlays(options)?)
}

/// For a job that only reads: with a mistyped `--world`, it would work on the built-in files without a word.
fn existing_home(options: &Options) -> anyhow::Result<Home> {
    if let Some(missing) = options.world.as_ref().filter(|folder| !folder.is_dir()) {
        anyhow::bail!("there is no folder {}", missing.display());
    }
    home(options)
}

fn home_with(options: &Options, overlays: Shard) -> anyhow::Result<Home> {
    match &options.world {
        Some(folder) => Ok(Home::at(folder, overlays)),
        None => Home::usual(overlays),
    }
}

/// What the flags lay over a world's own files.
fn overlays(options: &Options) -> anyhow::Result<Shard> {
    if let Some(missing) = options.content.iter().find(|folder| !folder.is_dir()) {
        anyhow::bail!("--content {} is not a folder", missing.display());
    }
    let shows_password = |setting: &String| setting.contains("cluster") && words::hide_passwords(setting) != *setting;
    anyhow::ensure!(
        !options.set.iter().any(shows_password),
        "other users can read a command line, so put the database's password in liegeward.toml or in PGPASSWORD"
    );
    let uo_files = options.uo_files.as_ref().map(path::absolute).transpose()?;
    let flags = [
        ("uo_listen", options.uo_listen.map(String::from)),
        ("telnet_listen", options.telnet_listen.map(String::from)),
        ("ssh_listen", options.ssh_listen.map(String::from)),
        ("metrics_listen", options.metrics_listen.map(String::from)),
        ("uo_files", uo_files.map(|folder| folder.display().to_string())),
    ];
    let flags =
        flags.into_iter().filter_map(|(key, value)| Some(format!("server.{key}={}", toml::Value::from(value?))));
    let assignments = options.set.iter().cloned().chain(flags).collect();
    Ok(Shard { folders: options.content.clone(), files: Vec::new(), assignments })
}

/// A line of a job's result. Unlike `println!`, it does not panic when the reader has gone.
fn say(line: impl Display) {
    writeln!(io::stdout(), "{line}").ok();
}

/// A line on standard error.
pub fn remark(line: impl Display) {
    writeln!(io::stderr(), "{line}").ok();
}

fn list_faults(faults: &[impl Display]) {
    for fault in faults.iter().take(MAX_FAULTS_SHOWN) {
        remark(fault);
    }
}
