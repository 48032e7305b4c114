//! Loads on the world alone, in this process and with no sockets.

use std::{
    cell::Cell,
    hint::black_box,
    rc::Rc,
    time::{Duration, Instant},
};

use liegeward::{Shard, playtest::Stage};
use liegeward_core::{
    host::{EventSink, Hub, Session},
    protocol::{Access, Command, Event, FrontendKind, NewCharacter, Query},
    sim::Simulation,
    store::Store,
};

use crate::{
    Bench,
    bots::{PACE, Stroll, name_of},
    field,
    usage::cpu_time,
};

const PLAYERS: u32 = 10_000;
const PETS_EACH: u32 = 4;
/// The players step in this many groups, spread over one pace.
const GROUPS: u32 = 4;

#[derive(Default)]
pub struct Counter {
    steps_taken: Cell<u64>,
    pub deliveries: Cell<u64>,
}

impl EventSink for Counter {
    fn deliver(&self, event: &Event, slots: &[u32]) {
        self.steps_taken.update(|steps| steps + u64::from(matches!(event, Event::StepTaken { .. })));
        self.deliveries.update(|deliveries| deliveries + slots.len() as u64);
    }

    fn flush(&self) {}
}

pub fn walkers(bench: &Bench) -> anyhow::Result<()> {
    let players = bench.scaled(PLAYERS);
    let load = format!("{players} players and {} pets, no sockets", players * PETS_EACH);
    bench.doing(&load);
    let assignments = vec!["bench.area=3000".to_owned(), format!("bench.pets={PETS_EACH}")];
    let content = Shard { folders: vec![field().into()], assignments, ..Shard::default() }.load(None)?;
    let folder = tempfile::tempdir()?;
    let (mut store, world) = Store::open(folder.path(), content.into(), 1)?;
    let (hub, counter) = (Hub::new(Simulation::new(world)?), Rc::new(Counter::default()));
    hub.change(|world| world.manual_clock = true);
    let frontend = hub.attach(FrontendKind::Uo, Rc::downgrade(&counter) as _);
    let enter = |number| -> anyhow::Result<(Session, Stroll)> {
        let name = name_of(number);
        hub.change(|world| _ = world.tables.accounts.get_or_default(name.as_str().into()));
        let character = hub.create_character(&name, &NewCharacter::named(&name))?;
        let session = hub.enter(frontend, number, character, Access::Player)?;
        hub.command(session.id, Command::Typed("all follow me".to_owned()));
        Ok((session, Stroll::new(number, 10)))
    };
    let mut walkers = (0..players).map(enter).collect::<anyhow::Result<Vec<_>>>()?;
    store.checkpoint_now(&mut hub.sim().world_mut()).wait()?;

    let (before, paces) = (cpu_time(std::process::id())?, bench.window().div_duration_f64(PACE) as u32);
    counter.deliveries.take();
    for _ in 0..paces {
        for group in walkers.chunks_mut(players.div_ceil(GROUPS) as usize) {
            for (session, stroll) in group {
                hub.command(session.id, Command::Step { direction: stroll.step(), running: true });
            }
            let next = hub.world().now() + PACE / GROUPS;
            hub.run_to(next);
        }
        hub.checkpoint(&mut store);
    }
    store.checkpoint_now(&mut hub.sim().world_mut()).wait()?;
    let cores = (cpu_time(std::process::id())? - before).div_duration_f64(PACE * paces);
    let steps = f64::from(players * paces);
    let (served, events) = (100.0 * counter.steps_taken.get() as f64 / steps, counter.deliveries.get() as f64 / steps);
    bench.row(
        &load,
        "CPU, with the store",
        format!("{cores:.2} cores; {served:.0}% of steps served; {events:.1} events a step"),
    );
    Ok(())
}

pub fn micro(bench: &Bench) -> anyhow::Result<()> {
    let time = |name: &str, operation: &mut dyn FnMut()| {
        bench.doing(name);
        let (started, mut runs) = (Instant::now(), 0);
        while started.elapsed() < Duration::from_millis(500) {
            operation();
            runs += 1;
        }
        bench.row("In Jhelom's square", name, format!("{:.1?}", started.elapsed() / runs));
    };
    let shard = Shard::default();
    time("load all content", &mut || drop(black_box(shard.load(None))));
    let mut stage = Stage::new(shard.clone(), shard.load(None)?.into(), 1)?;
    let mara = stage.enter("Mara", Access::Owner)?;
    for line in ["look", "say A fine day", "status", "#lua return 1 + 1", "wait 1s", "go stable; go square"] {
        time(&format!("`{line}`"), &mut || {
            stage.type_line(mara, line).inspect(|()| stage.finish()).ok();
            black_box(stage.take_text(mara));
        });
    }
    let session = stage.session(mara)?;
    time("the console's map, 121 by 61", &mut || {
        drop(black_box(session.query(Query::Map { half_width: 60, half_height: 30 })))
    });
    Ok(())
}
