//! What players feel while other connections log in all at once, or ask for much and read nothing.

use std::{net::SocketAddr, time::Duration};

use liegeward_uo::wire::Resync;
use tokio::{
    task::JoinSet,
    time::{Instant, sleep},
};

use crate::{
    Bench,
    bots::{self, log_in, name_of},
    field, on_one_thread,
    program::Site,
    usage::mebibytes,
};

const PLAYERS: u32 = 300;
const LOGINS: u32 = 300;
const SLOW_READERS: u32 = 30;
/// As often as the rate of packets lets a client ask to see everything again.
const RESYNC_INTERVAL: Duration = Duration::from_millis(400);

/// Passwords are hashed at the default cost, and every login is sent at the same moment.
pub fn login_storm(bench: &Bench) -> anyhow::Result<()> {
    let cost = liegeward_core::content::Settings::default().server.password_hash_kib.0;
    let logins = bench.scaled(LOGINS);
    let storm = async |address| {
        let started = Instant::now();
        let logins: JoinSet<_> = names(logins).map(|name| async move { log_in(address, &name).await }).collect();
        let entered = logins.join_all().await.into_iter().filter(Result::is_ok).count();
        Ok(format!("{entered} came in, in {:.1?}", started.elapsed()))
    };
    suffer(bench, &format!("{logins} logins at once"), &format!("server.password_hash_kib={cost}"), storm)
}

pub fn slow_readers(bench: &Bench) -> anyhow::Result<()> {
    let readers = bench.scaled(SLOW_READERS);
    let stall = async |address: SocketAddr| {
        let mut stalled = JoinSet::new();
        for name in names(readers) {
            let mut link = log_in(address, &name).await?;
            stalled.spawn_local(async move {
                while link.send(Resync {}).await.is_ok() {
                    sleep(RESYNC_INTERVAL).await;
                }
            });
        }
        sleep(bench.window()).await;
        Ok(format!("{} were dropped", std::iter::from_fn(|| stalled.try_join_next()).count()))
    };
    suffer(bench, &format!("{readers} clients that never read"), "bench.area=8", stall)
}

fn names(count: u32) -> impl Iterator<Item = String> {
    (PLAYERS..PLAYERS + count).map(name_of)
}

/// Players run about for as long as the nuisance lasts. It returns what became of it.
fn suffer(
    bench: &Bench,
    load: &str,
    setting: &str,
    nuisance: impl AsyncFnOnce(SocketAddr) -> anyhow::Result<String>,
) -> anyhow::Result<()> {
    bench.doing(load);
    let site = Site::new();
    let server = site.serve(&["--content", &field(), "--set", setting]);
    let meanwhile = async { nuisance(server.uo).await.map(|outcome| bench.row(load, "they", outcome)) };
    let measured = on_one_thread(bots::measure((server.uo, server.id()), PLAYERS, 5, meanwhile))?;
    bench.row(load, &format!("{PLAYERS} players meanwhile"), measured.describe());
    bench.row(load, "memory", format!("{} MiB at most", mebibytes(server.id(), "VmHWM")?));
    Ok(())
}
