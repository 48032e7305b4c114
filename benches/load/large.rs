//! A large stored world under the real program, and an empty one beside it.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use anyhow::Context;
use liegeward::{Home, Shard};
use liegeward_core::{
    model::{Facet, ItemPlace, LedgerReason, Position},
    protocol::Outcome,
    rules::creation,
    store::Store,
    world::World,
};

use crate::{
    Bench, bots, field, on_one_thread,
    program::{Serving, Site},
    usage::{cpu_time, mebibytes, metric},
};

const CREATURES: u32 = 100_000;
const ITEMS_IN_A_BAG: u32 = 9;
const PLAYERS: u32 = 200;
/// The store is handed this many creatures at a time.
const BATCH: u32 = 2000;
/// Each with its metric. A hold includes any time that the system gave the world's core to another thread.
const HOLDS: [(&str, &str); 3] = [
    ("most CPU time for a checkpoint", "longest_cut_cpu_seconds"),
    ("longest hold by a checkpoint", "longest_cut_seconds"),
    ("longest hold by anything", "longest_tick_seconds"),
];

pub fn measure(bench: &Bench) -> anyhow::Result<()> {
    let (empty, large, creatures) = (Site::new(), Site::new(), bench.scaled(CREATURES));
    bench.doing("The built-in world, idle");
    let server = start(bench, "The built-in world", &empty, &[])?;
    // The first seconds are still part of starting.
    std::thread::sleep(Duration::from_secs(5));
    let before = cpu_time(server.id())?;
    std::thread::sleep(bench.window());
    let idle = (cpu_time(server.id())? - before).div_duration_f64(bench.window());
    bench.row("The built-in world", "idle CPU", format!("{idle:.4} cores"));
    drop(server);

    let load = format!("{creatures} creatures, {} items", creatures * (ITEMS_IN_A_BAG + 1));
    bench.doing(format!("{load}: making the world"));
    fill(&large.world, creatures)?;
    let server = start(bench, &load, &large, &["--content", &field()])?;
    bench.doing(format!("{load}: players, and a backup"));
    let play_and_back_up = async {
        let mut backup = large.command(&["backup", "copy.db"]);
        let backup = tokio::task::spawn_blocking(move || backup.output());
        tokio::time::sleep(bench.window()).await;
        anyhow::ensure!(backup.await??.status.success(), "the backup failed");
        Ok(())
    };
    let measured = on_one_thread(bots::measure((server.uo, server.id()), bench.scaled(PLAYERS), 10, play_and_back_up))?;
    bench.row(&load, &format!("{} players, during a backup", bench.scaled(PLAYERS)), measured.describe());
    for (measure, name) in HOLDS {
        let hold = Duration::from_secs_f64(metric(&server, name).context(name)?);
        bench.row(&load, measure, format!("{hold:.1?}"));
    }
    Ok(())
}

fn start(bench: &Bench, load: &str, site: &Site, arguments: &[&str]) -> anyhow::Result<Serving> {
    let started = Instant::now();
    let server = site.serve(arguments);
    bench.row(load, "start to listening", format!("{:.2?}", started.elapsed()));
    let (now, most) = (mebibytes(server.id(), "VmRSS")?, mebibytes(server.id(), "VmHWM")?);
    bench.row(load, "memory", format!("{now} MiB, and {most} MiB at most"));
    Ok(server)
}

fn fill(folder: &Path, creatures: u32) -> anyhow::Result<()> {
    let content = Home::at(folder, Shard::of_folder(field())).content()?;
    let (mut store, mut world) = Store::open(folder, content, 1)?;
    for made in 1..=creatures {
        add_creature_and_bag(&mut world)?;
        while world.next_follow_up().is_some() {}
        if made % BATCH == 0 || made == creatures {
            store.checkpoint_now(&mut world).wait()?;
        }
    }
    Ok(())
}

fn add_creature_and_bag(world: &mut World) -> Outcome {
    let at = Position::new(Facet::Trammel, world.dice.roll(0..=5000), world.dice.roll(0..=4000), 0);
    creation::creature(world, "horse", at)?;
    let mut add = |template, place| {
        let item = creation::item(world, template, 1)?;
        world.add_item(item, place, LedgerReason::BENCHMARK)
    };
    let bag = add("backpack", ItemPlace::Ground(at))?;
    for _ in 0..ITEMS_IN_A_BAG {
        add("katana", ItemPlace::Inside(bag, None))?;
    }
    Ok(())
}
