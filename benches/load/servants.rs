//! A month of a world full of servants, with a full market, in this process.

use std::time::{Duration, Instant};

use liegeward::{Shard, playtest::Stage};
use liegeward_core::{
    model::{Direction, Gold, LedgerReason, MobileId, Quality, Sex},
    protocol::{Access, Outcome},
    rules::{
        creation,
        goods::{self, money},
        market::{self, state::Parcel},
        servants::{self, EmploymentRequest},
    },
    world::World,
};

use crate::{Bench, bots::name_of, field};

const EMPLOYERS: u32 = 500;
const SERVANTS_EACH: u32 = 20;
const LOTS_OF_A_WARE: u32 = 2500;
/// Long enough for every lot to be unlocked.
const FIRST_DAYS: Duration = Duration::from_secs(4 * 86_400);
const MONTH: Duration = Duration::from_secs(30 * 86_400);

pub fn measure(bench: &Bench) -> anyhow::Result<()> {
    let shard = Shard::of_folder(field());
    let mut stage = Stage::new(shard.clone(), shard.load(None)?.into(), 1)?;
    let (employers, lots) = (bench.scaled(EMPLOYERS), bench.scaled(LOTS_OF_A_WARE));
    let wares = stage.hub().content().market.wares.len() as u32;
    let load = format!("{} servants, {} lots", employers * SERVANTS_EACH, lots * wares);
    bench.doing(&load);
    for number in 0..employers {
        let employer = stage.enter(&name_of(number), Access::Player)?;
        for _ in 0..SERVANTS_EACH {
            stage.hub().change(|world| {
                let message = serde_json::json!({ "subject": "Hours", "text": "Dawn to dusk." });
                summon(world, employer, "message", &message)?;
                money::credit(world, employer, Gold(10_000), LedgerReason::BENCHMARK)
            })?;
        }
        stage.log_out(employer);
    }
    for _ in 0..lots {
        stage.hub().change(stock_each_ware);
    }

    run(&stage, FIRST_DAYS);
    let mara = stage.enter("Mara", Access::Owner)?;
    let started = Instant::now();
    stage.type_line(mara, "/market log")?;
    bench.row(&load, "`/market log`", format!("{:.1?}", started.elapsed()));
    let (started, longest) = (Instant::now(), run(&stage, MONTH));
    bench.row(&load, "30 days", format!("{:.1?}; the longest timer took {longest:.1?}", started.elapsed()));
    Ok(())
}

/// Returns the longest that one timer held the world.
pub fn run(stage: &Stage, span: Duration) -> Duration {
    let (sim, until) = (stage.hub().sim(), stage.hub().world().now() + span);
    sim.world_mut().hurry_to(until);
    let (mut last, mut longest) = (Instant::now(), Duration::ZERO);
    sim.run_until(until, || {
        longest = longest.max(std::mem::replace(&mut last, Instant::now()).elapsed());
        true
    });
    longest
}

/// A servant with one task, where its employer stands.
pub fn summon(world: &mut World, employer: MobileId, task: &str, data: &serde_json::Value) -> Outcome {
    let contract = creation::item(world, "servant_contract", 1)?;
    let contract = goods::give(world, employer, contract, LedgerReason::BENCHMARK)?;
    let spot = world.position_of(employer)?;
    let hire = EmploymentRequest { employer, contract, name: "Odo", sex: Sex::Male, spot, facing: Direction::South };
    let servant = servants::summon(world, hire)?;
    servants::duties::add(world, servant, task, Quality::clamped(50), data)?;
    Ok(())
}

fn stock_each_ware(world: &mut World) {
    for (id, ware) in &world.content.clone().market.wares {
        let quality = Quality::clamped(world.dice.roll(1..=100));
        market::put(world, Parcel { ware: id.clone(), material: None, quality, amount: 1, each: ware.unit });
    }
}
