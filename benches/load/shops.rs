//! A world of sellers and houses, in this process.

use std::time::{Duration, Instant};

use liegeward::{Shard, playtest::Stage};
use liegeward_core::{
    model::{Area, Direction, Gold, LedgerReason, MobileId, Position},
    protocol::{Access, Command, MoveKind, Outcome},
    rules::{
        creation,
        goods::{self, money},
        land::{
            houses, names,
            plots::{self, NewPlot},
        },
    },
    world::World,
};

use crate::{
    Bench,
    bots::name_of,
    field,
    servants::{run, summon},
};

const EMPLOYERS: u32 = 2000;
const SELLERS_EACH: u32 = 5;
const WARES: [&str; 10] =
    ["katana", "mace", "spear", "halberd", "dagger", "helmet", "hatchet", "shovel", "sickle", "chisel"];
const THINGS_EACH: usize = 100;
/// Plots stand edge to edge in rows of this many, north-west of Jhelom's middle and so within its townsfolk's reach.
const ROW: u32 = 45;
const CORNER: (u16, u16) = (1100, 3250);
const STEPS: u32 = 400;

pub fn measure(bench: &Bench) -> anyhow::Result<()> {
    let shard = Shard::of_folder(field());
    let mut stage = Stage::new(shard.clone(), shard.load(None)?.into(), 1)?;
    let employers = bench.scaled(EMPLOYERS);
    let load = format!("{} sellers of {THINGS_EACH} things, {employers} houses", employers * SELLERS_EACH);
    bench.doing(&load);
    let mara = stage.enter("Mara", Access::Owner)?;
    let lane = stage.hub().world().position_of(mara).map(|at| Position { x: CORNER.0, y: CORNER.1 + 11, ..at })?;
    let in_the_open = walk(&stage, mara, lane)?;

    let mut owners = Vec::new();
    for number in 0..employers {
        let owner = stage.enter(&name_of(number), Access::Owner)?;
        let doorstep = stage.hub().change(|world| build_house(world, owner, number))?;
        stage.log_out(owner);
        owners.push((owner, doorstep));
    }
    let among_houses = walk(&stage, mara, lane)?;
    let ratio = among_houses.as_secs_f64() / in_the_open.as_secs_f64();
    bench.row(&load, "A step among houses", format!("{among_houses:.1?}, {ratio:.2} times one in the open"));

    for (owner, doorstep) in owners {
        stage.log_in(owner)?;
        for seller in 0..SELLERS_EACH {
            let spot = doorstep.offset(seller as i32 - 2, 0).unwrap_or(doorstep);
            stock_a_seller(&mut stage, owner, spot)?;
        }
        stage.log_out(owner);
    }
    for line in ["search katana", "search s", "places", "go house of"] {
        let started = Instant::now();
        stage.type_line(mara, line)?;
        bench.row(&load, &format!("`{line}`"), format!("{:.1?}", started.elapsed()));
        stage.type_line(mara, "cancel")?;
    }
    stage.log_out(mara);
    let (started, longest) = (Instant::now(), run(&stage, Duration::from_hours(3)));
    bench.row(&load, "A day", format!("{:.1?}; the longest timer took {longest:.1?}", started.elapsed()));
    Ok(())
}

/// The least that a step took on average, of several walks east from there.
fn walk(stage: &Stage, walker: MobileId, from: Position) -> anyhow::Result<Duration> {
    let mut least = Duration::MAX;
    for _ in 0..20 {
        stage.hub().change(|world| world.place(walker, from, MoveKind::Jumped))?;
        let started = Instant::now();
        for _ in 0..STEPS {
            stage.command(walker, Command::Step { direction: Direction::East, running: true })?;
        }
        least = least.min(started.elapsed() / STEPS);
    }
    Ok(least)
}

/// Returns its doorstep.
fn build_house(world: &mut World, holder: MobileId, number: u32) -> Outcome<Position> {
    let (x1, y1) = (CORNER.0 + (number % ROW) as u16 * 11, CORNER.1 + (number / ROW) as u16 * 11);
    let deed = creation::item(world, "land_deed", 1)?;
    let (title, area) =
        (goods::give(world, holder, deed, LedgerReason::BENCHMARK)?, Area { x1, y1, x2: x1 + 10, y2: y1 + 10 });
    let plot = NewPlot { name: "a plot".into(), area, title, holder, rent: Gold(0) };
    let key = plots::register(world, world.position_of(holder)?, plot);
    houses::build(world, key, &"tavern".into(), &world.content.clone().houses["tavern"], 0)?;
    let named = names::rename(world, key, &format!("House of {}", name_of(number)));
    // Some of the names look alike.
    world.allow_refusal(named);
    money::credit(world, holder, Gold(10_000), LedgerReason::BENCHMARK)?;
    Ok(plots::entrance(world, key, plots::get(world, key)?))
}

fn stock_a_seller(stage: &mut Stage, employer: MobileId, spot: Position) -> anyhow::Result<()> {
    stage.hub().change(|world| {
        world.place(employer, spot, MoveKind::Jumped)?;
        summon(world, employer, "seller", &serde_json::json!({}))
    })?;
    for ware in WARES.iter().cycle().take(THINGS_EACH) {
        let (item, price) = stage.hub().change(|world| {
            let item = creation::item(world, ware, 1)?;
            Outcome::Ok((goods::give(world, employer, item, LedgerReason::BENCHMARK)?, world.dice.roll(10..=200)))
        })?;
        stage.type_line(employer, &format!("consign {item} for {price}"))?;
    }
    stage.take_text(employer);
    Ok(())
}
