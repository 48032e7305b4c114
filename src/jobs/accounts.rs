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
    host::{AccountCommand, LiveLog, check_new_password, hash_password},
    store::{self, DATABASE, StoreError},
};
use tracing_subscriber::filter::LevelFilter;

use super::say;
use crate::cli::AccountJob;

const MAX_LINE_BYTES: u64 = 4096;

pub fn manage(home: Home, job: AccountJob) -> anyhow::Result<()> {
    let settings = home.shard.settings()?.server;
    let hash = || {
        let typed = read_password()?;
        // Telnet takes the spaces off the ends too.
        let password = typed.trim();
        check_new_password(password, &settings)?;
        anyhow::Ok(hash_password(password, settings.password_hash_kib.0)?)
    };
    let order = match job {
        AccountJob::List => AccountCommand::List,
        AccountJob::Create { name } => AccountCommand::Create { name, hash: hash()? },
        AccountJob::Password { name } => AccountCommand::SetPassword { name, hash: hash()? },
        AccountJob::Ban { name, terms } => AccountCommand::Ban { name, terms: terms.join(" ") },
        AccountJob::Unban { name } => AccountCommand::Unban { name },
        AccountJob::Undelete { character } => AccountCommand::Undelete { character },
        AccountJob::Power { character, level } => AccountCommand::SetPower { character, power: level },
    };
    if let Some(answer) = sockets::ask(&home.folder, &Request::Account(order.clone()))? {
        say(answer);
        return Ok(());
    }
    store::check_not_lost(&home.folder)?;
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
    let line = io::stdin().lock().take(MAX_LINE_BYTES).lines().next().context("give the password on standard input")?;
    let line = line.context("the password must be in UTF-8")?;
    Ok(line.trim_start_matches('\u{FEFF}').to_owned())
}
