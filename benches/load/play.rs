//! The built-in world with no sockets, and the means to crowd it.

use std::{
    cell::RefCell,
    rc::Rc,
    sync::Arc,
    time::{Duration, Instant},
};

use liegeward::Shard;
use liegeward_core::{
    content::Content,
    host::{FrontendId, Hub, Session, SessionId},
    model::{Facet, MobileId, Position},
    protocol::{Access, Command, FrontendKind, MoveKind, NewCharacter},
    rules::{
        creation,
        pets::state::{FollowerService, ServiceTerms, Tamed},
    },
    sim::Simulation,
    world::World,
};

use crate::{bots::name_of, inside::Counter};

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
        let mut world = World::new(content, 1);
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
        while !self.timed(|hub| (hub.sim().run_until(until, || false), hub.change(|_| ())).0) {}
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

    pub fn player(&self, number: u32, at: Position) -> anyhow::Result<SessionId> {
        let character = self.character(number)?;
        let session = self.hub.enter(self.frontend, number, character, Access::Owner)?;
        self.hub.change(|world| world.place(character, at, MoveKind::Jumped))?;
        let id = session.id;
        self.sessions.borrow_mut().push(session);
        Ok(id)
    }

    pub fn creature(&self, template: &str, at: Position, owner: Option<SessionId>) -> anyhow::Result<MobileId> {
        let service = owner.map(|owner| FollowerService::new(owner.character, ServiceTerms::Tamed(Tamed::NEW)));
        let creature = self.hub.change(|world| creation::creature(world, template, at))?;
        self.hub.change(|world| world.set_service(creature, service))?;
        Ok(creature)
    }

    pub fn crowd(&self, players: u32, place: &str, tiles: i32, pets_each: u32) -> anyhow::Result<Vec<SessionId>> {
        let one = |number| {
            let at = self.near(place, tiles);
            let player = self.player(number, at)?;
            (0..pets_each).try_for_each(|_| self.creature("dog", at, Some(player)).map(drop)).map(|()| player)
        };
        (0..players).map(one).collect()
    }
}
