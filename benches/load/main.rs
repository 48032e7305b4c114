//! The benchmarks: `cargo bench`, or `cargo bench -- --help`. They read CPU time from Linux's /proc.

mod bots;
mod console;
mod dearest;
mod drivers;
#[cfg(unix)]
mod features;
mod floor;
mod guild;
mod large;
mod micro;
mod nuisances;
mod play;
#[cfg(unix)]
mod realms;
mod servants;
mod shops;
mod ssh;
mod telnet_players;
mod uo_players;
mod usage;
mod walkers;
mod wide;

use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
    time::Duration,
};

use clap::{Parser, ValueEnum};
// The drivers know one another by these paths.
use drivers::{program, telnet, town};
use indicatif::{ProgressBar, ProgressStyle};

#[derive(Parser)]
#[command(name = "cargo bench --", about = "Measures Liegeward beside a server that does nothing")]
struct Options {
    /// [default: all of them]
    loads: Vec<Load>,
    /// How long each load is measured
    #[arg(long, default_value_t = 10)]
    seconds: u64,
    /// Multiplies the players, creatures and items of each load
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
    /// Put crowd, spread or pets on this UO server instead. It must be on this machine, and make accounts at login
    #[arg(long, value_name = "ADDR", requires = "pid")]
    server: Option<SocketAddr>,
    /// That server's process
    #[arg(long, requires = "server")]
    pid: Option<u32>,
    /// Play only these files in `features`, and show each of their steps
    #[arg(long, value_name = "FILE")]
    scene: Vec<PathBuf>,
    /// Play `features` through only these
    #[cfg(unix)]
    #[arg(long)]
    frontend: Vec<features::Frontend>,
    /// Be the server that does nothing, on a square of this many tiles a side
    #[arg(long, hide = true)]
    floor: Option<u16>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Load {
    /// 300 UO clients, all in view of each other
    Crowd,
    /// 2,000 UO clients on a wide field
    Spread,
    /// 500 UO clients, each followed by four pets
    Pets,
    /// 300 logins at once, at the real cost of hashing, beside 300 players
    Logins,
    /// 30 UO clients that never read, in a crowd of 300
    SlowReaders,
    /// 50 telnet players who look and speak
    Telnet,
    /// 100,000 creatures and 1,000,000 items: start, memory and pauses
    Large,
    /// 10,000 players and 40,000 pets, with no sockets
    Walkers,
    /// 10,000 servants and a full market, for a month
    Servants,
    /// 10,000 sellers with 100 things each, and 2,000 houses
    Shops,
    /// Walls, brawls, crowds that speak and tame, and long waits, each also at ten times its size
    Wide,
    /// Each scene of benches/scenes through each frontend, also at ten times its size
    #[cfg(unix)]
    Features,
    /// Every verb, query and packet at its worst, among as many things as can be in view
    Dearest,
    /// The full-screen console in a crowd of 100, and of 1,000
    Console,
    /// 200 consoles over SSH in a busy town, some that stop reading, and some that are idle
    Ssh,
    /// A line of talk to a guild of 500
    Guild,
    /// A crossing, a frozen database, and messages among 2, 8 and 32 realms. It starts its own PostgreSQL
    #[cfg(unix)]
    Realms,
    /// Single operations
    Micro,
}

/// Shows what is being done, and prints each result as a row of a Markdown table.
struct Bench {
    options: Options,
    progress: ProgressBar,
}

impl Bench {
    fn doing(&self, task: impl Into<String>) {
        self.progress.set_message(task.into());
    }

    fn row(&self, load: &str, measure: &str, result: String) {
        self.progress.suspend(|| println!("| {load} | {measure} | {result} |"));
    }

    fn scaled(&self, count: u32) -> u32 {
        (f64::from(count) * self.options.scale).ceil() as u32
    }

    fn window(&self) -> Duration {
        Duration::from_secs(self.options.seconds)
    }
}

fn field() -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/field").display().to_string()
}

fn on_one_thread<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    tokio::task::LocalSet::new().block_on(&tokio::runtime::Builder::new_current_thread().enable_all().build()?, work)
}

fn main() -> anyhow::Result<()> {
    let options = Options::parse();
    rlimit::increase_nofile_limit(u64::MAX)?;
    if let Some(area) = options.floor {
        return on_one_thread(floor::serve(area));
    }
    anyhow::ensure!(options.server.is_none_or(|it| it.ip().is_loopback()), "--server must be a loopback address");
    anyhow::ensure!(options.scale > 0.0 && options.seconds > 0, "--scale and --seconds must be above zero");
    let loads = if options.loads.is_empty() { Load::value_variants().to_vec() } else { options.loads.clone() };
    let style = ProgressStyle::with_template("{spinner} {pos}/{len} {elapsed} {msg}")?;
    let bench = Bench { options, progress: ProgressBar::new(loads.len() as u64).with_style(style) };
    bench.progress.enable_steady_tick(Duration::from_millis(500));
    println!("| Load | Measure | Result |\n|---|---|---|");
    for load in loads {
        match load {
            Load::Crowd => uo_players::measure(&bench, &uo_players::CROWD),
            Load::Spread => uo_players::measure(&bench, &uo_players::SPREAD),
            Load::Pets => uo_players::measure(&bench, &uo_players::PETS),
            Load::Logins => nuisances::login_storm(&bench),
            Load::SlowReaders => nuisances::slow_readers(&bench),
            Load::Telnet => telnet_players::measure(&bench),
            Load::Large => large::measure(&bench),
            Load::Walkers => walkers::measure(&bench),
            Load::Shops => shops::measure(&bench),
            Load::Servants => servants::measure(&bench),
            Load::Wide => wide::measure(&bench),
            #[cfg(unix)]
            Load::Features => features::measure(&bench),
            Load::Dearest => dearest::measure(&bench),
            Load::Console => console::measure(&bench),
            Load::Ssh => ssh::measure(&bench),
            Load::Guild => guild::measure(&bench),
            #[cfg(unix)]
            Load::Realms => realms::measure(&bench),
            Load::Micro => micro::measure(&bench),
        }?;
        bench.progress.inc(1);
    }
    bench.progress.finish_and_clear();
    Ok(())
}
