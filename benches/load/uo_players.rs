//! UO clients that run about, on the floor and then on the real program.

use std::{
    io::{BufRead, BufReader},
    net::SocketAddr,
    process::{Command, Stdio},
};

use anyhow::Context;

use crate::{
    Bench, bots, field, on_one_thread,
    program::{Killed, Site},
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

pub fn measure(bench: &Bench, walk: &Walk) -> anyhow::Result<()> {
    let players = bench.scaled(walk.players);
    let load = format!("{}, {players} players", walk.name);
    let run = |name: &str, server: (SocketAddr, u32)| {
        bench.doing(format!("{load}: {name}"));
        let wait = async {
            tokio::time::sleep(bench.window()).await;
            Ok(())
        };
        let measured = on_one_thread(bots::measure(server, players, walk.radius, wait))?;
        bench.row(&load, name, measured.describe());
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
