//! The world's thread: sessions, accounts and the clock.
//!
//! The world and the sockets share one thread, so a command is a function call and wakes nobody.

mod account_admin;
mod accounts;
mod clock;
mod faults;
mod host_commands;
mod limits;
mod login;
mod monitor;
mod passwords;
mod recorder;

use std::{
    cell::{Cell, Ref, RefCell},
    rc::{Rc, Weak},
    sync::Arc,
    time::Instant,
};

pub use account_admin::{AccountCommand, NEW_PASSWORD};
pub use host_commands::{HostCommand, HostCommandHandler};
pub use limits::ConnectionPermit;
pub use login::{Credentials, LoginError, LoginIntent};
pub use monitor::{LiveLog, LoadSample, LoadTotals, LogLine};
pub use passwords::hash_password;
pub use recorder::{RecordedAction, Recorder};

use crate::{
    content::Content,
    model::{Key, MobileId, Position},
    protocol::{Access, Command, Event, FrontendKind, Message, Outcome, Query, Recipient, View},
    sim::Simulation,
    world::{HostRequest, OnlineState, Outbox, World},
};

crate::messages! {
    TAKEN_OVER("host-taken-over") = "Your character has been taken over by another connection.";
}

/// How events reach one frontend. Its methods may ask the hub queries and give it commands, so a frontend must hold no
/// borrow of its own state while it calls the hub.
pub trait EventSink {
    /// One event, for the connections with these slots. Encode it once, and queue it for each.
    fn deliver(&self, event: &Event, slots: &[u32]);

    /// Called on every tick: write what is queued. The answer to a player's own command is for the frontend to write
    /// as soon as `Hub::command` returns.
    fn flush(&self);
}

/// An outlet's place on the hub.
#[derive(Clone, Copy, Debug)]
pub struct FrontendId {
    sink: u8,
    frontend: FrontendKind,
}

/// One stay of a character in the world. Once it has ended, its commands are ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Session {
    pub character: MobileId,
    recipient: Recipient,
}

#[derive(Clone)]
pub struct Hub(Rc<Shared>);

struct Shared {
    sim: Simulation,
    /// Weak, because an outlet holds the hub.
    sinks: RefCell<Vec<Weak<dyn EventSink>>>,
    /// Borrowed while events go out, which makes a command given meanwhile leave its events to that round.
    dispatch: RefCell<(Outbox, Vec<u32>)>,
    /// The real time that the world has been run up to.
    caught_up: Cell<Instant>,
    /// Whether the last slice ended with timers still due.
    is_behind: Cell<bool>,
    pauses: RefCell<Vec<clock::Pause>>,
    /// Ends the clock's sleep when the world is to hurry.
    wake_clock: tokio::sync::Notify,
    checkpoint_is_due: tokio::sync::Notify,
    hashing: tokio::sync::Semaphore,
    counts: RefCell<limits::Counts>,
    meter: RefCell<monitor::LoadMeter>,
    recent_faults: RefCell<faults::RecentFaults>,
    log: RefCell<LiveLog>,
    operator: RefCell<Option<Weak<dyn HostCommandHandler>>>,
    recorder: RefCell<Option<Rc<dyn Recorder>>>,
}

impl Hub {
    pub fn new(sim: Simulation) -> Hub {
        Hub(Rc::new(Shared {
            sim,
            sinks: RefCell::default(),
            dispatch: RefCell::default(),
            caught_up: Cell::new(Instant::now()),
            is_behind: Cell::new(false),
            pauses: RefCell::default(),
            wake_clock: tokio::sync::Notify::new(),
            checkpoint_is_due: tokio::sync::Notify::new(),
            hashing: tokio::sync::Semaphore::new(login::HASHES_AT_ONCE),
            counts: RefCell::default(),
            meter: RefCell::default(),
            recent_faults: RefCell::default(),
            log: RefCell::default(),
            operator: RefCell::default(),
            recorder: RefCell::default(),
        }))
    }

    /// For the host's own wiring and for tests. A frontend asks queries instead.
    pub fn sim(&self) -> &Simulation {
        &self.0.sim
    }

    /// As `sim`.
    pub fn world(&self) -> Ref<'_, World> {
        self.0.sim.world()
    }

    /// Settings, terrain and templates, which are read-only.
    pub fn content(&self) -> Arc<Content> {
        self.world().content.clone()
    }

    /// Changes the world from outside, and sends out what follows.
    pub fn change<T>(&self, change: impl FnOnce(&mut World) -> T) -> T {
        let result = self.sim().change(change);
        self.dispatch();
        result
    }

    /// The caller keeps the outlet alive.
    pub fn attach(&self, frontend: FrontendKind, sink: Weak<dyn EventSink>) -> FrontendId {
        let mut sinks = self.0.sinks.borrow_mut();
        let free = sinks.iter().position(|old| old.strong_count() == 0).unwrap_or(sinks.len());
        match sinks.get_mut(free) {
            Some(old) => *old = sink,
            None => sinks.push(sink),
        }
        FrontendId { sink: u8::try_from(free).expect("a hub has a few outlets, not hundreds"), frontend }
    }

    /// Brings a character in, and dismisses any session that it had. Its events go to that slot from now on.
    pub fn enter(&self, frontend: FrontendId, slot: u32, character: MobileId, access: Access) -> Outcome<Session> {
        let account = self.world().player(character)?.account.clone();
        self.check_ban(&account)?;
        self.keep_time();
        self.end_session(character, Some(TAKEN_OVER));
        let recipient = Recipient { sink: frontend.sink, slot };
        let entered = self.sim().enter(character, OnlineState::new(recipient, frontend.frontend, access));
        self.record(character, RecordedAction::Entered);
        self.dispatch();
        entered?;
        tracing::info!("{} came in by {}", self.name_of(character), frontend.frontend);
        Ok(Session { character, recipient })
    }

    pub fn leave(&self, session: Session) {
        if self.is_live(session) {
            self.end_session(session.character, None);
            self.dispatch();
        }
    }

    /// Ends every session, as the server stops.
    pub fn dismiss_all(&self, reason: &Message) {
        let online: Vec<_> = self.world().online().collect();
        for player in online {
            self.end_session(player, Some(reason.clone()));
            self.dispatch();
        }
        self.flush();
    }

    fn end_session(&self, player: MobileId, reason: Option<Message>) {
        if self.sim().leave(player, reason).is_ok() {
            self.0.counts.borrow_mut().forget(player);
            tracing::info!("{} left", self.name_of(player));
        }
    }

    fn name_of(&self, player: MobileId) -> Key {
        self.world().mobile(player).map(|mobile| mobile.name.clone()).unwrap_or_default()
    }

    pub fn is_live(&self, session: Session) -> bool {
        self.world()
            .online_state(session.character)
            .is_ok_and(|online_state| online_state.recipient == session.recipient)
    }

    /// Whether the player walks or waits. `Event::Idle` tells when that ends.
    pub fn is_busy(&self, session: Session) -> bool {
        self.world().is_busy(session.character)
    }

    /// A hint that a step from there may be about to be read. What it needs then comes from memory during the read.
    pub fn expect_step(&self, session: Session, from: Position) {
        self.world().prefetch_step(session.character, from);
    }

    /// Every event that follows has been delivered when this returns, unless it was called from an outlet.
    pub fn command(&self, session: Session, command: Command) {
        self.metered(|| {
            self.keep_time();
            if self.is_live(session) {
                match self.pace(session.character) {
                    Ok(()) => self.sim().command(session.character, command),
                    Err(refusal) => self.sim().refuse(session.character, &command, refusal),
                }
            }
            self.dispatch();
        });
    }

    /// The owner has no limit, and on a manual clock a rate means nothing.
    fn pace(&self, player: MobileId) -> Outcome {
        let (world, totals) = (self.world(), &mut self.0.meter.borrow_mut().totals);
        totals.commands += 1;
        if world.manual_clock || world.online_state(player)?.access == Access::Owner {
            return Ok(());
        }
        self.0.counts.borrow_mut().pace(&world.settings().limits, player).inspect_err(|_| totals.commands_too_fast += 1)
    }

    pub fn query(&self, session: Session, query: &Query) -> Option<View> {
        self.is_live(session).then(|| self.sim().query(session.character, query))?
    }

    fn sinks(&self) -> impl Iterator<Item = (u8, Rc<dyn EventSink>)> {
        let count = self.0.sinks.borrow().len();
        (0..count).filter_map(|index| Some((index as u8, self.0.sinks.borrow()[index].upgrade()?)))
    }

    fn dispatch(&self) {
        let Ok(mut buffers) = self.0.dispatch.try_borrow_mut() else { return };
        let (outbox, slots) = &mut *buffers;
        loop {
            let requests = self.sim().world_mut().take_requests();
            let is_quiet = requests.is_empty();
            requests.into_iter().for_each(|request| self.serve(request));
            self.announce_faults();
            self.sim().world_mut().swap_outbox(outbox);
            if is_quiet && outbox.is_empty() {
                return self.world().hurry().into_iter().for_each(|_| self.0.wake_clock.notify_waiters());
            }
            self.record_events(outbox);
            for (index, sink) in self.sinks() {
                for (event, audience) in outbox.iter() {
                    slots.clear();
                    slots.extend(
                        audience.iter().filter(|recipient| recipient.sink == index).map(|recipient| recipient.slot),
                    );
                    if !slots.is_empty() {
                        sink.deliver(event, slots);
                    }
                }
            }
            outbox.clear();
        }
    }

    fn serve(&self, request: HostRequest) {
        match request {
            HostRequest::Dismiss { player, reason } => self.end_session(player, Some(reason.into())),
            HostRequest::Pause { player, ticket, span } => {
                self.0.pauses.borrow_mut().push(clock::Pause { player, ticket, until: Instant::now() + span });
            }
            HostRequest::Operate { by, operation, argument } => {
                self.operate(HostCommand { by, name: operation, argument })
            }
        }
    }
}
