//! Awkward loads on the built-in world, each at its usual size and at ten times that, with no sockets.

use std::{hint::black_box, time::Duration};

use liegeward_core::{
    model::{Skill, SkillValue},
    protocol::{Command, Query, Target},
    rules::combat,
};

use crate::{Bench, play::Play};

/// What it is, its usual size, and how to play it.
type Scenario = (&'static str, u32, fn(&mut Play, u32) -> anyhow::Result<()>);

const SCENARIOS: [Scenario; 8] = [
    ("players with four pets each cross Jhelom", 50, cross_town),
    ("pets cannot reach their owner", 200, walled_off),
    ("creatures in one fight", 200, brawl),
    ("players in a crowd say \"all follow\" to two pets each", 100, call_pets),
    ("players in the pit say \"hire\"", 100, call_hirelings),
    ("tamers at once", 500, tame),
    ("players in a crowd ask for everyone's tooltip and health", 100, ask_about_everyone),
    ("days of `#time advance`, with a player in Jhelom", 30, advance),
];
const ERRANDS: [&str; 6] = ["bank", "inn", "stable", "smith", "tavern", "pit"];
const HALF_A_MINUTE: Duration = Duration::from_secs(30);

pub fn measure(bench: &Bench) -> anyhow::Result<()> {
    for (what, usual, scenario) in SCENARIOS {
        let size = bench.scaled(usual);
        bench.doing(what);
        let run = |size| {
            let mut play = Play::new()?;
            scenario(&mut play, size)?;
            anyhow::Ok((play.busy, play.longest, play.counter.deliveries.get()))
        };
        let ((busy, longest, events), (more_busy, more_longest, more_events)) = (run(size)?, run(size * 10)?);
        let (growth, job_growth) = (more_busy.div_duration_f64(busy), more_events as f64 / events.max(1) as f64);
        let result = format!(
            "{busy:.0?}, held {longest:.1?}; ten times as many: {more_busy:.0?}, held {more_longest:.1?} \
             ({growth:.0} times the time for {job_growth:.0} times the events)"
        );
        bench.row(&format!("{size} {what}"), "Time in all, and the longest hold", result);
    }
    Ok(())
}

fn cross_town(play: &mut Play, players: u32) -> anyhow::Result<()> {
    for (player, errand) in play.crowd(players, "jhelom_square", 40, 4)?.into_iter().zip(ERRANDS.iter().cycle()) {
        play.types(player, &format!("go {errand}"));
    }
    play.run(HALF_A_MINUTE);
    Ok(())
}

/// The owner is in the bank, and its door is shut.
fn walled_off(play: &mut Play, pets: u32) -> anyhow::Result<()> {
    let owner = play.player(0, play.near("jhelom_bank", 0))?;
    for _ in 0..pets {
        play.creature("dog", play.near("jhelom_bank", 15), Some(owner))?;
    }
    play.run(HALF_A_MINUTE);
    Ok(())
}

fn brawl(play: &mut Play, creatures: u32) -> anyhow::Result<()> {
    play.crowd(10, "sandbox", 8, 0)?;
    for _ in 0..creatures / 2 {
        let bull = play.creature("bull", play.near("sandbox", 8), None)?;
        let bear = play.creature("grizzlybear", play.near("sandbox", 8), None)?;
        play.hub.change(|world| combat::attack(world, bull, bear))?;
    }
    play.run(HALF_A_MINUTE);
    Ok(())
}

fn call_pets(play: &mut Play, players: u32) -> anyhow::Result<()> {
    for player in play.crowd(players, "sandbox", 6, 2)? {
        play.types(player, "all follow");
    }
    Ok(())
}

fn call_hirelings(play: &mut Play, players: u32) -> anyhow::Result<()> {
    for player in play.crowd(players, "jhelom_pit", 4, 0)? {
        play.types(player, "hire");
    }
    Ok(())
}

fn tame(play: &mut Play, tamers: u32) -> anyhow::Result<()> {
    let mut pairs = Vec::new();
    for tamer in play.crowd(tamers, "sandbox", 60, 0)? {
        play.hub.change(|world| {
            world.mobile_mut(tamer.character).map(|it| it.skills.set(Skill::AnimalTaming, SkillValue(600)))
        })?;
        let at = play.hub.world().position_of(tamer.character)?;
        pairs.push((tamer, play.creature("horse", at, None)?));
    }
    for (tamer, horse) in pairs {
        let command = Command::UseSkill { skill: Skill::AnimalTaming, target: Some(Target::Entity(horse.into())) };
        play.timed(|hub| hub.command(tamer, command));
    }
    play.run(Duration::from_secs(12));
    Ok(())
}

fn ask_about_everyone(play: &mut Play, players: u32) -> anyhow::Result<()> {
    let crowd = play.crowd(players, "sandbox", 6, 0)?;
    for &asker in &crowd {
        for other in &crowd {
            for query in [Query::Tooltip(other.character.into()), Query::Health(other.character)] {
                play.timed(|hub| black_box(hub.query(asker, &query)));
                play.counter.deliveries.update(|answers| answers + 1);
            }
        }
    }
    Ok(())
}

fn advance(play: &mut Play, days: u32) -> anyhow::Result<()> {
    let player = play.player(0, play.near("jhelom_square", 0))?;
    play.types(player, &format!("#time advance {days}d"));
    play.run(Duration::from_secs(86_400) * days);
    Ok(())
}
