//! A line of talk to a guild of 500, with no sockets.

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use liegeward::Shard;
use liegeward_core::{
    host::{Hub, Session},
    protocol::{Access, Command, FrontendKind, NewCharacter},
    sim::Simulation,
    store::Store,
};

use crate::{Bench, bots::name_of, field, inside::Counter};

const MEMBERS: u32 = 500;
const LINES: usize = 1000;

pub fn measure(bench: &Bench) -> anyhow::Result<()> {
    let count = bench.scaled(MEMBERS).max(2);
    let load = format!("A guild of {count}, all online, no sockets");
    bench.doing(&load);
    let assignments = vec![format!("ultima.social.guild_size={count}")];
    let content = Shard { folders: vec![field().into()], assignments, ..Shard::default() }.load(None)?;
    let folder = tempfile::tempdir()?;
    let (_store, world) = Store::open(folder.path(), content.into(), 1)?;
    let (hub, counter) = (Hub::new(Simulation::new(world)?), Rc::new(Counter::default()));
    let frontend = hub.attach(FrontendKind::Uo, Rc::downgrade(&counter) as _);
    let types = |session: &Session, line: &str| hub.command(session.id, Command::Typed(line.to_owned()));

    let mut members: Vec<Session> = Vec::new();
    for number in 0..count {
        let name = name_of(number);
        hub.change(|world| _ = world.tables.accounts.get_or_default(name.as_str().into()));
        let character = hub.create_character(&name, &NewCharacter::named(&name))?;
        let session = hub.enter(frontend, number, character, Access::Player)?;
        match members.first() {
            None => types(&session, "guild create The Long Table"),
            Some(leader) => {
                types(leader, &format!("guild invite {name}"));
                types(&session, "guild accept");
            }
        }
        members.push(session);
    }

    // Once anyone ignores the speaker, every listener is checked.
    for (measure, hearers) in
        [("One line of talk", count), ("The same, when one member ignores the speaker", count - 1)]
    {
        let mut times: Vec<Duration> = Vec::new();
        counter.deliveries.take();
        for _ in 0..LINES {
            let started = Instant::now();
            types(&members[0], "guild say Meet at the bank of Britain at dusk");
            times.push(started.elapsed());
        }
        anyhow::ensure!(counter.deliveries.get() == u64::from(hearers) * LINES as u64, "not every member heard");
        times.sort_unstable();
        bench.row(
            &load,
            measure,
            format!("{:.0?} median, {:.0?} at the 99th", times[LINES / 2], times[LINES * 99 / 100]),
        );
        types(&members[1], &format!("ignore {}", name_of(0)));
    }
    Ok(())
}
