//! Telnet players in one place who look and speak, on the real program.

use std::{
    io::Read,
    time::{Duration, Instant},
};

use crate::{
    Bench,
    bots::name_of,
    field,
    program::{Caller, Site},
    usage::cpu_time,
};

const PLAYERS: u32 = 50;
/// Each with words of its answer.
const LINES: [(&str, &str); 2] = [("look", "@ you"), ("say A fine day", "You say")];

pub fn measure(bench: &Bench) -> anyhow::Result<()> {
    let (site, count) = (Site::new(), bench.scaled(PLAYERS));
    let load = format!("Telnet, {count} players together");
    bench.doing(&load);
    let server = site.serve(&["--content", &field(), "--set", "bench.area=1"]);
    let mut players: Vec<_> = (0..count).map(|number| server.player("create", &name_of(number))).collect();
    let paces = [("back to back", Duration::ZERO), ("each player once a second", Duration::from_secs(1) / count)];
    for (line, answer) in LINES {
        for (pace, pause) in paces {
            let (started, before, mut commands) = (Instant::now(), cpu_time(server.id())?, 0);
            while started.elapsed() < bench.window() {
                for player in &mut players {
                    player.sends(line);
                    read_until(player, |read| read.contains(answer))?;
                    commands += 1;
                    std::thread::sleep(pause);
                }
            }
            let each = (cpu_time(server.id())? - before) / commands;
            bench.row(&load, &format!("CPU for `{line}`, {pace}"), format!("{each:.0?}"));
        }
    }
    Ok(())
}

pub fn read_until(caller: &mut Caller, is_enough: impl Fn(&str) -> bool) -> anyhow::Result<String> {
    let (mut read, mut bytes) = (String::new(), [0; 1 << 14]);
    while !is_enough(&read) {
        let count = caller.0.read(&mut bytes)?;
        anyhow::ensure!(count > 0, "the server closed the connection: {read}");
        read.push_str(&String::from_utf8_lossy(&bytes[..count]));
    }
    Ok(read)
}
