//! Loads that reach the real program through its ports.

use std::{
    io::{BufRead, BufReader, Read},
    net::SocketAddr,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::Context;

use crate::{
    Bench,
    bots::{self, Measured},
    field, on_one_thread,
    program::{Killed, Site},
    usage::cpu_time,
};

pub struct Walk {
    name: &'static str,
    players: u32,
    /// They start on a square of this many tiles a side, and stay within `radius` of their start.
    area: u16,
    radius: i32,
    pets_each: u32,
}

pub const CROWD: Walk = Walk { name: "Crowd", players: 300, area: 8, radius: 5, pets_each: 0 };
pub const SPREAD: Walk = Walk { name: "Spread", players: 2000, area: 1000, radius: 10, pets_each: 0 };
pub const PETS: Walk = Walk { name: "Four pets each", players: 500, pets_each: 4, ..SPREAD };
const TELNET_PLAYERS: u32 = 50;

pub fn walk(bench: &Bench, walk: &Walk) -> anyhow::Result<()> {
    let players = bench.scaled(walk.players);
    let load = format!("{}, {players} players", walk.name);
    let run = |name: &str, server: (SocketAddr, u32)| {
        bench.doing(format!("{load}: {name}"));
        let wait = async {
            tokio::time::sleep(bench.window()).await;
            Ok(())
        };
        let mut measured = on_one_thread(bots::measure(server, players, walk.radius, wait))?;
        bench.row(&load, name, describe(&mut measured));
        anyhow::Ok(measured.server_cores)
    };
    let floor = start_floor(walk.area).and_then(|(child, address)| run("the floor", (address, child.0.id())))?;
    let cores = match bench.options.server.zip(bench.options.pid) {
        Some(other) => run("that server", other)?,
        None => {
            let (site, area, pets) =
                (Site::new(), format!("bench.area={}", walk.area), format!("bench.pets={}", walk.pets_each));
            let server = site.serve(&["--content", &field(), "--set", &area, "--set", &pets]);
            run("Liegeward", (server.uo, server.id()))?
        }
    };
    bench.row(&load, "**CPU ÷ the floor's**", format!("**{:.2}**", cores / floor));
    Ok(())
}

fn start_floor(area: u16) -> anyhow::Result<(Killed, SocketAddr)> {
    let mut command = Command::new(std::env::current_exe()?);
    let mut child = Killed(command.args(["--floor", &area.to_string()]).stdout(Stdio::piped()).spawn()?);
    let first_line = child.0.stdout.take().and_then(|out| BufReader::new(out).lines().next());
    Ok((child, first_line.context("the floor did not start")??.parse()?))
}

pub fn describe(Measured { tally, server_cores, own_cores }: &mut Measured) -> String {
    tally.answers.sort_unstable();
    let p99 = tally.answers.get(tally.answers.len() * 99 / 100).copied().unwrap_or_default();
    let served = (100.0 * tally.answers.len() as f64 / tally.due as f64).min(100.0);
    let seen = tally.moves_seen as f64 / tally.due as f64;
    format!(
        "{server_cores:.3} cores; {served:.0}% of steps served, p99 {p99:.1?}; {seen:.1} updates a step; the bots took {own_cores:.2} cores"
    )
}

pub fn telnet(bench: &Bench) -> anyhow::Result<()> {
    let (site, count) = (Site::new(), bench.scaled(TELNET_PLAYERS));
    let load = format!("Telnet, {count} players together");
    bench.doing(&load);
    let server = site.serve(&["--content", &field(), "--set", "bench.area=1"]);
    let mut players: Vec<_> = (0..count).map(|number| server.player("create", &bots::name_of(number))).collect();
    let paces = [("back to back", Duration::ZERO), ("each player once a second", Duration::from_secs(1) / count)];
    let lines = [("look", "@ you"), ("say A fine day", "You say")];
    for ((line, answer), (pace, pause)) in lines.into_iter().flat_map(|line| paces.map(|pace| (line, pace))) {
        let (started, before, mut commands) = (Instant::now(), cpu_time(server.id())?, 0);
        while started.elapsed() < bench.window() {
            for player in &mut players {
                player.sends(line);
                let mut read = Vec::new();
                while !String::from_utf8_lossy(&read).contains(answer) {
                    let mut bytes = [0; 1 << 14];
                    let count = player.0.read(&mut bytes)?;
                    anyhow::ensure!(count > 0, "the server closed the connection");
                    read.extend_from_slice(&bytes[..count]);
                }
                commands += 1;
                std::thread::sleep(pause);
            }
        }
        bench.row(
            &load,
            &format!("CPU for `{line}`, {pace}"),
            format!("{:.0?}", (cpu_time(server.id())? - before) / commands),
        );
    }
    Ok(())
}
