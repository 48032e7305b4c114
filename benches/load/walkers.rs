//! Very many players who run about with their pets, with the store and no sockets.

use liegeward::Shard;
use liegeward_core::{protocol::Command, store::Store};

use crate::{
    Bench,
    bots::{PACE, Stroll},
    field,
    play::Play,
    usage::cpu_time,
};

const PLAYERS: u32 = 10_000;
const PETS_EACH: u32 = 4;
/// The players step in this many groups, spread over one pace.
const GROUPS: u32 = 4;

pub fn measure(bench: &Bench) -> anyhow::Result<()> {
    let players = bench.scaled(PLAYERS);
    let load = format!("{players} players and {} pets, no sockets", players * PETS_EACH);
    bench.doing(&load);
    let assignments = vec!["bench.area=3000".to_owned(), format!("bench.pets={PETS_EACH}")];
    let content = Shard { folders: vec![field().into()], assignments, ..Shard::default() }.load(None)?;
    let folder = tempfile::tempdir()?;
    let (mut store, world) = Store::open(folder.path(), content.into(), 1)?;
    let play = Play::in_world(world)?;
    let (hub, counter, mut walkers) = (&play.hub, &play.counter, Vec::new());
    for number in 0..players {
        let session = play.enter(number)?;
        hub.command(session, Command::Typed("all follow me".to_owned()));
        walkers.push((session, Stroll::new(number, 10)));
    }
    store.checkpoint_now(&mut hub.sim().world_mut()).wait()?;

    let (before, paces) = (cpu_time(std::process::id())?, bench.window().div_duration_f64(PACE) as u32);
    counter.deliveries.take();
    for _ in 0..paces {
        for group in walkers.chunks_mut(players.div_ceil(GROUPS) as usize) {
            for (session, stroll) in group {
                hub.command(*session, Command::Step { direction: stroll.step(), running: true });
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
