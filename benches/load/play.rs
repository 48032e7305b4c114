//! A world with no sockets, and the means to crowd it.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    sync::Arc,
    time::{Duration, Instant},
};

use liegeward::Shard;
use liegeward_core::{
    content::Content,
    host::{EventSink, FrontendId, Hub, Session, SessionId},
    model::{Facet, MobileId, Position},
    protocol::{Access, Command, Event, FrontendKind, MoveKind, NewCharacter},
    rules::{
        creation,
        pets::state::{FollowerService, ServiceTerms, Tamed},
    },
    sim::Simulation,
    world::World,
};

use crate::bots::name_of;

/// A frontend that only counts what it is given.
#[derive(Default)]
pub struct Counter {
    pub steps_taken: Cell<u64>,
    pub deliveries: Cell<u64>,
}

impl EventSink for Counter {
    fn deliver(&self, event: &Event, slots: &[u32]) {
        self.steps_taken.update(|steps| steps + u64::from(matches!(event, Event::StepTaken { .. })));
        self.deliveries.update(|deliveries| deliveries + slots.len() as u64);
    }

    fn flush(&self) {}
}

/// Only what goes through `timed` counts; setting the scene does not.
pub struct Play {
    pub hub: Hub,
    frontend: FrontendId,
    /// Their characters leave when they are dropped.
    sessions: RefCell<Vec<Session>>,
    pub counter: Rc<Counter>,
    pub busy: Duration,
    pub longest: Duration,
}

impl Play {
    pub fn new() -> anyhow::Result<Play> {
        Play::of(Shard::default().load(None)?.into())
    }

    pub fn of(content: Arc<Content>) -> anyhow::Result<Play> {
        Play::in_world(World::new(content, 1))
    }

    pub fn in_world(mut world: World) -> anyhow::Result<Play> {
        world.manual_clock = true;
        let (hub, counter) = (Hub::new(Simulation::new(world)?), Rc::new(Counter::default()));
        let frontend = hub.attach(FrontendKind::Uo, Rc::downgrade(&counter) as _);
        let settled = hub.world().now() + Duration::from_secs(1);
        hub.run_to(settled);
        Ok(Play { hub, frontend, sessions: RefCell::default(), counter, busy: Duration::ZERO, longest: Duration::ZERO })
    }

    pub fn timed<T>(&mut self, work: impl FnOnce(&Hub) -> T) -> T {
        if self.busy.is_zero() {
            self.counter.deliveries.take();
        }
        let started = Instant::now();
        let result = work(&self.hub);
        (self.busy, self.longest) = (self.busy + started.elapsed(), self.longest.max(started.elapsed()));
        result
    }

    pub fn types(&mut self, session: SessionId, line: &str) {
        self.timed(|hub| hub.command(session, Command::Typed(line.to_owned())));
    }

    /// One timer at a time, since that is as finely as the server can slice them.
    pub fn run(&mut self, span: Duration) {
        let until = self.hub.world().now() + span;
        let run_one_timer = |hub: &Hub| {
            let is_done = hub.sim().run_until(until, || false);
            // Any change sends out the events that wait.
            hub.change(|_| ());
            is_done
        };
        while !self.timed(run_one_timer) {}
    }

    /// A tile to stand on within so many of a place.
    pub fn near(&self, place: &str, tiles: i32) -> Position {
        self.hub.change(|world| {
            let centre = world.content.places[place].on(Facet::Trammel);
            let aim = centre.offset(world.dice.roll(-tiles..=tiles), world.dice.roll(-tiles..=tiles));
            aim.and_then(|aim| world.terrain().nearest_standing(aim, 10)).unwrap_or(centre)
        })
    }

    /// One who is not online yet.
    pub fn character(&self, number: u32) -> anyhow::Result<MobileId> {
        let name = name_of(number);
        self.hub.change(|world| _ = world.tables.accounts.get_or_default(name.as_str().into()));
        Ok(self.hub.create_character(&name, &NewCharacter::named(&name))?)
    }

    /// A new player, where such a one starts.
    pub fn enter(&self, number: u32) -> anyhow::Result<SessionId> {
        let session = self.hub.enter(self.frontend, number, self.character(number)?, Access::Owner)?;
        let id = session.id;
        self.sessions.borrow_mut().push(session);
        Ok(id)
    }

    pub fn player(&self, number: u32, at: Position) -> anyhow::Result<SessionId> {
        let player = self.enter(number)?;
        self.hub.change(|world| world.place(player.character, at, MoveKind::Jumped))?;
        Ok(player)
    }

    pub fn creature(&self, template: &str, at: Position, owner: Option<SessionId>) -> anyhow::Result<MobileId> {
        let service = owner.map(|owner| FollowerService::new(owner.character, ServiceTerms::Tamed(Tamed::NEW)));
        let creature = self.hub.change(|world| creation::creature(world, template, at))?;
        self.hub.change(|world| world.set_service(creature, service))?;
        Ok(creature)
    }

    pub fn crowd(&self, players: u32, place: &str, tiles: i32, pets_each: u32) -> anyhow::Result<Vec<SessionId>> {
        let mut crowd = Vec::new();
        for number in 0..players {
            let at = self.near(place, tiles);
            let player = self.player(number, at)?;
            for _ in 0..pets_each {
                self.creature("dog", at, Some(player))?;
            }
            crowd.push(player);
        }
        Ok(crowd)
    }
}
