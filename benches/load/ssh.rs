//! Full-screen consoles over SSH, on the real program: in a busy town, when they stop reading, and when idle.

use std::{cell::Cell, net::SocketAddr, rc::Rc, time::Duration};

use anyhow::{Context, ensure};
use russh::{Channel, ChannelMsg, client::Msg};
use tokio::{
    task::JoinSet,
    time::{Instant, interval_at, sleep},
};

use crate::{
    Bench,
    bots::{self, name_of},
    drivers::ssh::link::Link,
    field, on_one_thread,
    program::{Serving, Site},
    usage::{cpu_time, mebibytes},
};

const CONSOLES: u32 = 200;
const RUNNERS: u32 = 100;
const RUNNERS_RADIUS: i32 = 6;
/// The consoles' players are numbered from here, clear of the runners.
const FIRST_NUMBER: u32 = 50_000;
/// Each console types the next of these lines this often.
const TYPING_PACE: Duration = Duration::from_secs(5);
const LINES: [&str; 6] = ["n\r", "say A fine day\r", "e\r", "s\r", "look\r", "w\r"];
/// So many pages of help are more than a journal keeps, so that memory is measured as after hours of play.
const PAGES_TO_FILL: usize = 60;
const TIME_TO_SETTLE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Default, PartialEq)]
enum Habit {
    #[default]
    Watches,
    Plays,
    StopsReading,
}

/// What all the consoles do, and what they have read.
#[derive(Default)]
struct Audience {
    habit: Cell<Habit>,
    bytes: Cell<u64>,
}

pub fn measure(bench: &Bench) -> anyhow::Result<()> {
    let site = Site::new();
    let server = site.serve(&["--set", "server.password_hash_kib=8", "--set", "ultima.social.lines_per_minute=0"]);
    on_one_thread(in_town(bench, &server))?;
    drop(server);
    let site = Site::new();
    on_one_thread(idle(bench, &site.serve(&["--content", &field()])))
}

async fn in_town(bench: &Bench, server: &Serving) -> anyhow::Result<()> {
    let (count, runners) = (bench.scaled(CONSOLES), bench.scaled(RUNNERS));
    let load = format!("SSH, {count} consoles at 120 by 40 in Jhelom's square, with {runners} running UO players");
    bench.doing(&load);
    let audience = Rc::<Audience>::default();
    let run = async || {
        let window = async {
            audience.bytes.take();
            sleep(bench.window()).await;
            Ok(())
        };
        bots::measure((server.uo, server.id()), runners, RUNNERS_RADIUS, window).await
    };
    let alone = run().await?;
    bench.row(&load, "the UO players alone", alone.describe());
    let memory_before = mebibytes(server.id(), "VmRSS")?;

    let mut consoles = open_consoles(server.ssh, count, PAGES_TO_FILL, &audience).await?;
    let habits = [
        (Habit::Watches, "the consoles watch"),
        (Habit::Plays, "each walks, looks or speaks every 5 s"),
        (Habit::StopsReading, "they all stop reading"),
    ];
    for (habit, name) in habits {
        audience.habit.set(habit);
        let measured = run().await?;
        ensure!(consoles.try_join_next().is_none(), "a console was dropped");
        let cores = measured.server_cores - alone.server_cores;
        let memory = mebibytes(server.id(), "VmRSS")?.saturating_sub(memory_before) as f64 / f64::from(count);
        let sent = audience.bytes.get() as f64 / 1024.0 / bench.window().as_secs_f64() / f64::from(count);
        bench.row(&load, name, format!("**{cores:.2} cores more; {memory:.2} MiB** and {sent:.1} KiB/s each"));
        bench.row(&load, "the whole server meanwhile", measured.describe());
    }
    Ok(())
}

async fn idle(bench: &Bench, server: &Serving) -> anyhow::Result<()> {
    let (count, audience) = (bench.scaled(CONSOLES), Rc::<Audience>::default());
    let load = format!("SSH, {count} idle consoles on an empty field");
    bench.doing(&load);
    let mut consoles = open_consoles(server.ssh, count, 0, &audience).await?;
    ensure!(audience.bytes.take() > 0, "no console was drawn");
    let before = cpu_time(server.id())?;
    sleep(bench.window()).await;
    ensure!(consoles.try_join_next().is_none(), "a console was dropped");
    let cores = (cpu_time(server.id())? - before).div_duration_f64(bench.window());
    bench.row(&load, "sent to all of them", format!("**{} bytes**; {cores:.3} cores", audience.bytes.get()));
    Ok(())
}

async fn open_consoles(
    address: SocketAddr,
    count: u32,
    pages: usize,
    audience: &Rc<Audience>,
) -> anyhow::Result<JoinSet<anyhow::Result<()>>> {
    let mut consoles = JoinSet::new();
    for number in 0..count {
        let mut link = Link::connect(address).await?;
        let (is_in, shown) = link.converse(&name_of(FIRST_NUMBER + number), &["benchmark"]).await?;
        ensure!(is_in, "{shown}");
        let channel = link.open_terminal("xterm-256color", 120, 40).await?;
        channel.data_bytes("help\r".repeat(pages)).await?;
        consoles.spawn_local(attend(link, channel, TYPING_PACE * number / count, audience.clone()));
    }
    sleep(TIME_TO_SETTLE).await;
    Ok(consoles)
}

async fn attend(_link: Link, mut channel: Channel<Msg>, delay: Duration, audience: Rc<Audience>) -> anyhow::Result<()> {
    let (mut typing, mut typed) = (interval_at(Instant::now() + delay, TYPING_PACE), delay.subsec_millis() as usize);
    loop {
        tokio::select! {
            message = channel.wait(), if audience.habit.get() != Habit::StopsReading => {
                if let ChannelMsg::Data { data } = message.context("the server closed a console")? {
                    audience.bytes.update(|bytes| bytes + data.len() as u64);
                }
            }
            _ = typing.tick() => {
                if audience.habit.get() != Habit::Watches {
                    typed += 1;
                    channel.data_bytes(LINES[typed % LINES.len()]).await?;
                }
            }
        }
    }
}
