//! `account`. A running server carries the order out; with none, the world is opened for it.

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::Context;
use liegeward::{
    Home,
    logs::Logs,
    server::{
        Server,
        sockets::{self, Request},
    },
};
use liegeward_core::{
    host::{AccountCommand, LiveLog, hash_password},
    store::{DATABASE, StoreError},
};
use tracing_subscriber::filter::LevelFilter;

use super::say;
use crate::cli::AccountJob;

const MAX_LINE_BYTES: u64 = 4096;

pub fn manage(home: Home, job: AccountJob) -> anyhow::Result<()> {
    let settings = home.shard.settings()?.server;
    let hash = || anyhow::Ok(hash_password(&read_password()?, settings.password_hash_kib.0)?);
    let order = match job {
        AccountJob::List => AccountCommand::List,
        AccountJob::Create { name } => AccountCommand::Create { name, hash: hash()? },
        AccountJob::Password { name } => AccountCommand::SetPassword { name, hash: hash()? },
        AccountJob::Ban { name, reason } => AccountCommand::Ban { name, reason: reason.join(" ") },
        AccountJob::Unban { name } => AccountCommand::Unban { name },
        AccountJob::Power { character, level } => AccountCommand::SetPower { character, power: level },
    };
    if let Some(answer) = sockets::ask(&home.folder, &Request::Account(order.clone()))? {
        say(answer);
        return Ok(());
    }
    if !home.folder.join(DATABASE).exists() && !matches!(order, AccountCommand::Create { .. }) {
        return Err(StoreError::Missing(home.folder).into());
    }
    let server = Server::open(home, None, true)?;
    let _logs = Logs::start(&server.home.folder, &settings, LiveLog::default(), LevelFilter::OFF)?;
    let answer = server.hub.manage(order)?;
    server.close().map(|()| say(answer))
}

/// Never from an argument, which other users and the shell's history could read.
fn read_password() -> anyhow::Result<String> {
    if io::stdin().is_terminal() {
        let password = rpassword::prompt_password("Password: ")?;
        anyhow::ensure!(password == rpassword::prompt_password("Again: ")?, "the two passwords differ");
        return Ok(password);
    }
    let line =
        io::stdin().lock().take(MAX_LINE_BYTES).lines().next().context("give the password on standard input")??;
    Ok(line.trim_start_matches('\u{FEFF}').to_owned())
}
