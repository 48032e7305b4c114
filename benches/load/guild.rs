//! A line of talk to a guild of 500, with no sockets.

use std::time::{Duration, Instant};

use liegeward::Shard;
use liegeward_core::{host::SessionId, protocol::Command};

use crate::{Bench, bots::name_of, field, play::Play};

const MEMBERS: u32 = 500;
const LINES: usize = 1000;

pub fn measure(bench: &Bench) -> anyhow::Result<()> {
    let count = bench.scaled(MEMBERS).max(2);
    let load = format!("A guild of {count}, all online, no sockets");
    bench.doing(&load);
    let assignments = vec![format!("ultima.social.guild_size={count}")];
    let content = Shard { folders: vec![field().into()], assignments, ..Shard::default() }.load(None)?;
    let play = Play::of(content.into())?;
    let types = |session: SessionId, line: &str| play.hub.command(session, Command::Typed(line.to_owned()));

    let members = (0..count).map(|number| play.enter(number)).collect::<anyhow::Result<Vec<_>>>()?;
    types(members[0], "guild create The Long Table");
    for (&member, number) in members.iter().zip(0..).skip(1) {
        types(members[0], &format!("guild invite {}", name_of(number)));
        types(member, "guild accept");
    }

    // Once anyone ignores the speaker, every listener is checked.
    for (measure, hearers) in
        [("One line of talk", count), ("The same, when one member ignores the speaker", count - 1)]
    {
        let mut times: Vec<Duration> = Vec::new();
        play.counter.deliveries.take();
        for _ in 0..LINES {
            let started = Instant::now();
            types(members[0], "guild say Meet at the bank of Britain at dusk");
            times.push(started.elapsed());
        }
        anyhow::ensure!(play.counter.deliveries.get() == u64::from(hearers) * LINES as u64, "not every member heard");
        times.sort_unstable();
        bench.row(
            &load,
            measure,
            format!("{:.0?} median, {:.0?} at the 99th", times[LINES / 2], times[LINES * 99 / 100]),
        );
        types(members[1], &format!("ignore {}", name_of(0)));
    }
    Ok(())
}
