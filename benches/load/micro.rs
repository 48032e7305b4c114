//! Single operations on the built-in world, with no sockets.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use liegeward::{Shard, playtest::Stage};
use liegeward_core::protocol::{Access, Query};

use crate::Bench;

const REPEATED_FOR: Duration = Duration::from_millis(500);
const LINES: [&str; 6] = ["look", "say A fine day", "status", "#lua return 1 + 1", "wait 1s", "go stable; go square"];

pub fn measure(bench: &Bench) -> anyhow::Result<()> {
    let shard = Shard::default();
    time(bench, "load all content", || Ok(shard.load(None)?))?;
    let mut stage = Stage::new(shard.clone(), shard.load(None)?.into(), 1)?;
    let mara = stage.enter("Mara", Access::Owner)?;
    for line in LINES {
        time(bench, &format!("`{line}`"), || {
            stage.type_line(mara, line)?;
            stage.finish();
            Ok(stage.take_text(mara))
        })?;
    }
    let session = stage.session(mara)?;
    time(bench, "the console's map, 121 by 61", || Ok(session.query(Query::Map { half_width: 60, half_height: 30 })))
}

fn time<T>(bench: &Bench, name: &str, mut operation: impl FnMut() -> anyhow::Result<T>) -> anyhow::Result<()> {
    bench.doing(name);
    let (started, mut runs) = (Instant::now(), 0);
    while started.elapsed() < REPEATED_FOR {
        black_box(operation()?);
        runs += 1;
    }
    bench.row("In Jhelom's square", name, format!("{:.1?}", started.elapsed() / runs));
    Ok(())
}
