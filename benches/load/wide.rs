//! Awkward loads on the built-in world, each at its usual size and at ten times that, with no sockets.

use std::{
    hint::black_box,
    rc::Rc,
    time::{Duration, Instant},
};

use liegeward::Shard;
use liegeward_core::{
    host::{Door, Hub, Session},
    model::{
        Facet, MobileId, Position, Skill, Tenths,
        pets::{Service, Tamed, Terms},
    },
    protocol::{Access, Command, Frontend, NewCharacter, Passage, Query, Target},
    rules::{combat, creation},
    sim::Sim,
    world::World,
};

use crate::{Bench, bots::name_of, inside::Counter};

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
    ("days of `#time advance`, with a player in Jhelom", 3, advance),
];
const ERRANDS: [&str; 6] = ["bank", "inn", "stable", "smith", "tavern", "pit"];
const HALF_A_MINUTE: Duration = Duration::from_secs(30);

pub fn measure(bench: &Bench) -> anyhow::Result<()> {
    for (what, usual, play) in SCENARIOS {
        let size = bench.scaled(usual);
        bench.doing(what);
        let [small, large] = [size, size * 10].map(|size| {
            let mut stage = Play::new()?;
            play(&mut stage, size).map(|()| (stage.busy, stage.longest, stage.counter.deliveries.get()))
        });
        let ((busy, longest, events), (more_busy, more_longest, more_events)) = (small?, large?);
        let (growth, job_growth) = (more_busy.div_duration_f64(busy), more_events as f64 / events.max(1) as f64);
        let result = format!(
            "{busy:.0?}, held {longest:.1?}; ten times as many: {more_busy:.0?}, held {more_longest:.1?} \
             ({growth:.0} times the time for {job_growth:.0} times the events)"
        );
        bench.row(&format!("{size} {what}"), "Time in all, and the longest hold", result);
    }
    Ok(())
}

/// Only what goes through `timed` counts; setting the scene does not.
struct Play {
    hub: Hub,
    door: Door,
    counter: Rc<Counter>,
    busy: Duration,
    longest: Duration,
}

impl Play {
    fn new() -> anyhow::Result<Play> {
        let mut world = World::new(Shard::default().load(None)?.into(), 1);
        world.manual_clock = true;
        let (hub, counter) = (Hub::new(Sim::new(world)?), Rc::new(Counter::default()));
        let door = hub.attach(Frontend::Uo, Rc::downgrade(&counter) as _);
        let settled = hub.world().now() + Duration::from_secs(1);
        hub.run_to(settled);
        Ok(Play { hub, door, counter, busy: Duration::ZERO, longest: Duration::ZERO })
    }

    fn timed<T>(&mut self, work: impl FnOnce(&Hub) -> T) -> T {
        if self.busy.is_zero() {
            self.counter.deliveries.take();
        }
        let started = Instant::now();
        let result = work(&self.hub);
        (self.busy, self.longest) = (self.busy + started.elapsed(), self.longest.max(started.elapsed()));
        result
    }

    fn types(&mut self, session: Session, line: &str) {
        self.timed(|hub| hub.command(session, Command::Typed(line.to_owned())));
    }

    /// One timer at a time, since that is as finely as the server can slice them.
    fn run(&mut self, span: Duration) {
        let until = self.hub.world().now() + span;
        while !self.timed(|hub| (hub.sim().run_until(until, || false), hub.change(|_| ())).0) {}
    }

    /// A tile to stand on within so many of a place.
    fn near(&self, place: &str, tiles: i32) -> Position {
        self.hub.change(|world| {
            let centre = world.content.places[place].on(Facet::Trammel);
            let aim = centre.offset(world.dice.roll(-tiles..=tiles), world.dice.roll(-tiles..=tiles));
            aim.and_then(|aim| world.terrain().nearest_standing(aim, 10)).unwrap_or(centre)
        })
    }

    fn player(&self, number: u32, at: Position) -> anyhow::Result<Session> {
        let name = name_of(number);
        self.hub.change(|world| _ = world.books.accounts.get_or_default(name.as_str().into()));
        let character = self.hub.create_character(&name, &NewCharacter::named(&name))?;
        let session = self.hub.enter(self.door, number, character, Access::Owner)?;
        self.hub.change(|world| world.place(character, at, Passage::Jumped))?;
        Ok(session)
    }

    fn creature(&self, template: &str, at: Position, owner: Option<Session>) -> anyhow::Result<MobileId> {
        let service = owner.map(|owner| Service::new(owner.character, Terms::Tamed(Tamed::NEW)));
        let creature = self.hub.change(|world| creation::creature(world, template, at))?;
        self.hub.change(|world| world.set_service(creature, service))?;
        Ok(creature)
    }

    fn crowd(&self, players: u32, place: &str, tiles: i32, pets_each: u32) -> anyhow::Result<Vec<Session>> {
        let one = |number| {
            let at = self.near(place, tiles);
            let player = self.player(number, at)?;
            (0..pets_each).try_for_each(|_| self.creature("dog", at, Some(player)).map(drop)).map(|()| player)
        };
        (0..players).map(one).collect()
    }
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
    (0..pets).try_for_each(|_| play.creature("dog", play.near("jhelom_bank", 15), Some(owner)).map(drop))?;
    play.run(HALF_A_MINUTE);
    Ok(())
}

fn brawl(play: &mut Play, creatures: u32) -> anyhow::Result<()> {
    play.crowd(10, "sandbox", 8, 0)?;
    for _ in 0..creatures / 2 {
        let [one, other] = ["bull", "grizzlybear"].map(|kind| play.creature(kind, play.near("sandbox", 8), None));
        let (one, other) = (one?, other?);
        play.hub.change(|world| combat::attack(world, one, other))?;
    }
    play.run(HALF_A_MINUTE);
    Ok(())
}

fn call_pets(play: &mut Play, players: u32) -> anyhow::Result<()> {
    play.crowd(players, "sandbox", 6, 2)?.into_iter().for_each(|player| play.types(player, "all follow"));
    Ok(())
}

fn call_hirelings(play: &mut Play, players: u32) -> anyhow::Result<()> {
    play.crowd(players, "jhelom_pit", 4, 0)?.into_iter().for_each(|player| play.types(player, "hire"));
    Ok(())
}

fn tame(play: &mut Play, tamers: u32) -> anyhow::Result<()> {
    let mut pairs = Vec::new();
    for tamer in play.crowd(tamers, "sandbox", 60, 0)? {
        play.hub.change(|world| {
            world.mobile_mut(tamer.character).map(|it| it.skills.set(Skill::AnimalTaming, Tenths(600)))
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
    for (&asker, other) in crowd.iter().flat_map(|asker| crowd.iter().map(move |other| (asker, other.character))) {
        let queries = [Query::Tooltip(other.into()), Query::Health(other)];
        play.timed(|hub| queries.iter().for_each(|query| drop(black_box(hub.query(asker, query)))));
        play.counter.deliveries.update(|answers| answers + 2);
    }
    Ok(())
}

fn advance(play: &mut Play, days: u32) -> anyhow::Result<()> {
    let player = play.player(0, play.near("jhelom_square", 0))?;
    play.types(player, &format!("#time advance {days}d"));
    play.run(Duration::from_secs(86_400) * days);
    Ok(())
}
