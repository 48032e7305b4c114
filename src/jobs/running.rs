//! `play`, `repl`, `serve` and `console`: from opening the world to a clean stop.

use std::{
    future::pending,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    pin::pin,
    rc::Rc,
    time::Duration,
};

use anyhow::{Context, anyhow};
use liegeward::{
    Home, Shard,
    logs::Logs,
    playtest::PlaytestRecorder,
    server::{ListenOptions, Server, sockets},
};
use liegeward_core::{
    content::settings::server::ListenAddress, host::LiveLog, model::MobileId, protocol::Message, store::DATABASE,
};
use liegeward_os::{Signal, Signals};
use liegeward_tui::ConsoleError;
use tokio::{
    task::{LocalSet, spawn_local},
    time::{sleep, timeout},
};
use tracing_subscriber::filter::LevelFilter;

use super::{home_with, overlays, remark};
use crate::cli::{Clock, Options};

/// How long connections and consoles get to show their last words.
const PARTING: Duration = Duration::from_millis(500);
const MOST_OPEN_FILES: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Play,
    Repl,
    Serve,
}

pub fn run(role: Role, options: &Options) -> anyhow::Result<()> {
    if role == Role::Play {
        liegeward_tui::require_terminal()?;
    }
    // Each connection takes a file handle, and the usual allowance is a thousand.
    rlimit::increase_nofile_limit(MOST_OPEN_FILES).ok();
    on_one_thread(async {
        let mut signals = Signals::listen()?;
        let home = home_for(role, options)?;
        liegeward_tui::history::keep_in(&home.folder);
        let server = Server::open(home, options.seed, options.clock == Clock::Manual)?;
        let _logs = start_logs(role, &server)?;
        server.link_to_cluster().await?;
        let news = start_listening(role, options, &server)?;
        if let Some(file) = &options.record {
            start_recording(file, options, &server).with_context(|| format!("cannot record to {}", file.display()))?;
        }
        server.start();
        server.wait_for_cluster().await;

        let mut console = pin!(console(role, options, &server, news));
        let ended = tokio::select! {
            ended = &mut console => Some(ended),
            () = stop_signalled(&mut signals, role, &server) => None,
            () = server.stop_asked() => None,
        };
        server.dismiss_all();
        if ended.is_none() && role != Role::Serve {
            timeout(PARTING, console).await.ok();
        }
        timeout(PARTING, all_have_gone(&server)).await.ok();
        server.part_from_cluster().await;
        server.close()?;
        tracing::info!("Stopped. The whole world is stored");
        ended.unwrap_or(Ok(()))
    })
}

pub fn attach(home: &Home, character: Option<&str>, line: bool) -> anyhow::Result<()> {
    liegeward_tui::history::keep_in(&home.folder);
    let (socket, full_screen) = (sockets::console(&home.folder), !line && liegeward_tui::require_terminal().is_ok());
    on_one_thread(async {
        let mut signals = Signals::listen()?;
        tokio::select! {
            ended = liegeward_tui::attach(&socket, character, full_screen) => match ended {
                Err(ConsoleError::NoServer { cause, .. }) => Err(not_reached(&home.folder, &cause)),
                ended => parted(ended),
            },
            _ = signals.recv() => Ok(()),
        }
    })
}

fn not_reached(world: &Path, cause: &io::Error) -> anyhow::Error {
    match cause.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::ConnectionRefused => {
            anyhow!("no server runs on the world in {}", world.display())
        }
        _ => anyhow!("cannot reach the server of {}, which takes its own OS user: {cause}", world.display()),
    }
}

fn on_one_thread(work: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    let runtime = liegeward_core::host::runtime()?;
    LocalSet::new().block_on(&runtime, work)
}

fn home_for(role: Role, options: &Options) -> anyhow::Result<Home> {
    let ports = ["uo", "telnet", "ssh", "metrics"].iter().filter(|_| role == Role::Repl);
    let closed =
        Shard { assignments: ports.map(|port| format!("server.{port}_listen=off")).collect(), ..Shard::default() };
    let overlays = closed.under(overlays(options)?);
    let is_a_trial =
        options.clock == Clock::Manual || options.record.is_some() || overlays.settings()?.world.empty_field;
    let home =
        if is_a_trial && options.world.is_none() { Home::temporary(overlays) } else { home_with(options, overlays) }?;
    let is_new = !home.folder.join(DATABASE).exists();
    anyhow::ensure!(is_new || options.record.is_none(), "--record needs a new world, since a replay starts from one");
    Ok(home)
}

fn start_logs(role: Role, server: &Server) -> anyhow::Result<Logs> {
    let live = LiveLog::default();
    server.hub.show_log(live.clone());
    let on_stderr = match role {
        Role::Play => LevelFilter::OFF,
        Role::Repl => LevelFilter::WARN,
        Role::Serve => LevelFilter::TRACE,
    };
    Logs::start(&server.home.folder, &server.hub.content().settings.server, live, on_stderr)
}

/// Returns what there is to tell of the world and its ports. Someone who only wants to play is not stopped by a usual
/// port that is taken.
fn start_listening(role: Role, options: &Options, server: &Rc<Server>) -> anyhow::Result<Vec<String>> {
    server.open_sockets()?;
    let lasts = if server.home.is_temporary() { ", until this program ends" } else { "" };
    let mut news = vec![format!("The world is in {}{lasts}", server.home.folder.display())];
    let is_asked = |flag: Option<ListenAddress>| flag.is_some_and(|address| address.0.is_some());
    let is_particular = role != Role::Play
        || [options.uo_listen, options.telnet_listen, options.ssh_listen].map(is_asked).contains(&true);
    let with_tls = role != Role::Repl || is_asked(options.telnet_listen);
    for outcome in server.listen(ListenOptions { with_tls, needs_ssh: is_asked(options.ssh_listen) }) {
        news.push(outcome.or_else(|fault| if is_particular { Err(fault) } else { Ok(format!("{fault:#}")) })?);
    }
    for line in &news {
        tracing::info!("{line}");
        if role != Role::Serve {
            remark(line);
        }
    }
    Ok(news)
}

/// The world's own folder is named as an overlay only if it has files of its own.
fn start_recording(file: &Path, options: &Options, server: &Server) -> anyhow::Result<()> {
    let has_files = |folder: &&PathBuf| !Shard::of_folder(folder).file_stamps().is_empty();
    let folders = options.world.iter().filter(has_files).chain(&options.content).cloned().collect();
    let overlays = Shard { folders, files: Vec::new(), assignments: options.set.clone() };
    let recorder = PlaytestRecorder::create(file, server.seed, &overlays, &server.hub.world())?;
    server.hub.set_recorder(Rc::new(recorder));
    Ok(())
}

/// Returns when the server is to stop.
async fn console(role: Role, options: &Options, server: &Server, news: Vec<String>) -> anyhow::Result<()> {
    let (hub, character) = (&server.hub, || server.hub.console_character(options.character.as_deref()));
    match role {
        Role::Play => {
            let character = character()?;
            tell_on_arrival(server, character, news);
            parted(liegeward_tui::play(hub, character).await)
        }
        Role::Repl => parted(liegeward_tui::repl(hub, character()?).await),
        Role::Serve if has_the_terminal() => match liegeward_tui::repl(hub, character()?).await {
            Err(ConsoleError::Interrupted) => Ok(()),
            _ => {
                tracing::info!("The prompt is closed, and the server runs on. Ctrl-C stops it");
                pending().await
            }
        },
        Role::Serve => pending().await,
    }
}

fn parted(ended: Result<(), ConsoleError>) -> anyhow::Result<()> {
    if matches!(ended, Err(ConsoleError::Interrupted)) { Ok(()) } else { Ok(ended?) }
}

/// The full screen hides what was printed before it. This task runs once the console has brought the character in.
fn tell_on_arrival(server: &Server, character: MobileId, news: Vec<String>) {
    let hub = server.hub.clone();
    spawn_local(async move {
        hub.change(|world| {
            for line in news {
                world.narrate(character, Message::plain(line + "."));
            }
        });
    });
}

/// A job in the background that read its terminal would be suspended, and the world with it.
fn has_the_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && liegeward_os::is_in_foreground()
}

async fn all_have_gone(server: &Server) {
    let pause = Duration::from_millis(5);
    sleep(pause).await;
    while server.hub.connections() > 0 {
        sleep(pause).await;
    }
}

/// For `serve`, a hang-up is the usual request to reload.
async fn stop_signalled(signals: &mut Signals, role: Role, server: &Server) {
    while signals.recv().await == Signal::HangUp && role == Role::Serve {
        server.reload().await.ok();
    }
    if role == Role::Serve {
        tokio::select! {
            () = server.wait_until_stored() => {}
            () = stop_signalled_again(signals) => {}
        }
    }
}

async fn stop_signalled_again(signals: &mut Signals) {
    while signals.recv().await == Signal::HangUp {}
}
