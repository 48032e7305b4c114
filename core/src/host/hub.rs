//! The one handle on a running world, and the delivery of its events to the frontends.

use std::{
    cell::{Cell, Ref, RefCell},
    rc::{Rc, Weak},
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    CheckpointSource, HostCommand, HostCommandHandler, LiveLog, Recorder, SessionId, clock, faults, limits, login,
    monitor, open_logins, panics,
};
use crate::{
    content::Content,
    protocol::{Event, FrontendKind},
    sim::Simulation,
    world::{HostRequest, Outbox, World},
};

/// How events reach one frontend. Its methods may ask the hub queries and give it commands, so a frontend must hold no
/// borrow of its own state while it calls the hub.
pub trait EventSink {
    /// One event, for the connections with these slots. Encode it once, and queue it for each.
    fn deliver(&self, event: &Event, slots: &[u32]);

    /// Called on every tick: write what is queued. The answer to a player's own command is for the frontend to write
    /// as soon as `Hub::command` returns.
    fn flush(&self);
}

/// Names a frontend that is attached to the hub.
#[derive(Clone, Copy, Debug)]
pub struct FrontendId {
    pub(super) sink: u8,
    pub(super) kind: FrontendKind,
}

/// What frontends and the server hold of the world. It is cheap to clone.
#[derive(Clone)]
pub struct Hub(pub(super) Rc<Shared>);

pub(super) struct Shared {
    pub sim: Simulation,
    /// Weak, because a sink holds the hub.
    pub sinks: RefCell<Vec<Weak<dyn EventSink>>>,
    /// Borrowed while events go out, which makes a command given meanwhile leave its events to that round.
    pub dispatch: RefCell<(Outbox, Vec<u32>)>,
    /// The real time that the world has been run up to.
    pub caught_up: Cell<Instant>,
    /// Whether the last slice ended with timers still due.
    pub is_behind: Cell<bool>,
    /// The real time that all timers so far have taken.
    pub timer_work: Cell<Duration>,
    /// How many commands so far, steps apart, have changed what another player sees.
    pub watched_commands: Cell<u64>,
    pub pauses: RefCell<Vec<clock::Pause>>,
    pub pace: Cell<clock::ClockPace>,
    pub wake_clock: tokio::sync::Notify,
    pub clock_woke: tokio::sync::Notify,
    pub checkpoint_is_due: tokio::sync::Notify,
    pub cluster_has_mail: tokio::sync::Notify,
    pub cluster_was_heard: tokio::sync::Notify,
    pub hashing: tokio::sync::Semaphore,
    pub open_logins: RefCell<open_logins::OpenLogins>,
    pub counts: RefCell<limits::Counts>,
    pub meter: RefCell<monitor::LoadMeter>,
    pub recent_faults: RefCell<faults::RecentFaults>,
    pub log: RefCell<LiveLog>,
    pub command_handler: RefCell<Option<Weak<dyn HostCommandHandler>>>,
    pub recorder: RefCell<Option<Rc<dyn Recorder>>>,
    pub checkpoint_source: RefCell<Option<Weak<dyn CheckpointSource>>>,
    /// Set from a panic until the world has been loaded again.
    pub is_broken: Cell<bool>,
    /// The sessions of connections that panicked.
    pub abandoned: RefCell<Vec<SessionId>>,
}

impl Hub {
    pub fn new(sim: Simulation) -> Hub {
        panics::install_hook();
        Hub(Rc::new(Shared {
            sim,
            sinks: RefCell::default(),
            dispatch: RefCell::default(),
            caught_up: Cell::new(Instant::now()),
            is_behind: Cell::new(false),
            timer_work: Cell::default(),
            watched_commands: Cell::default(),
            pauses: RefCell::default(),
            pace: Cell::default(),
            wake_clock: tokio::sync::Notify::new(),
            clock_woke: tokio::sync::Notify::new(),
            checkpoint_is_due: tokio::sync::Notify::new(),
            cluster_has_mail: tokio::sync::Notify::new(),
            cluster_was_heard: tokio::sync::Notify::new(),
            hashing: tokio::sync::Semaphore::new(login::HASHES_AT_ONCE),
            open_logins: RefCell::default(),
            counts: RefCell::default(),
            meter: RefCell::default(),
            recent_faults: RefCell::default(),
            log: RefCell::default(),
            command_handler: RefCell::default(),
            recorder: RefCell::default(),
            checkpoint_source: RefCell::default(),
            is_broken: Cell::new(false),
            abandoned: RefCell::default(),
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

    /// Changes the world from outside, and sends out what follows. If that panics, the world is recovered and the panic
    /// goes on to the caller, who has no result to work with.
    pub fn change<T>(&self, change: impl FnOnce(&mut World) -> T) -> T {
        let result = self.guarded(|sim| sim.change(change));
        self.dispatch();
        result.expect("a change to the world panicked, and was undone")
    }

    /// The caller keeps the sink alive.
    pub fn attach(&self, kind: FrontendKind, sink: Weak<dyn EventSink>) -> FrontendId {
        let mut sinks = self.0.sinks.borrow_mut();
        let free = sinks.iter().position(|old| old.strong_count() == 0).unwrap_or(sinks.len());
        match sinks.get_mut(free) {
            Some(old) => *old = sink,
            None => sinks.push(sink),
        }
        FrontendId { sink: u8::try_from(free).expect("a hub has a few sinks, not hundreds"), kind }
    }

    pub(super) fn sinks(&self) -> impl Iterator<Item = (u8, Rc<dyn EventSink>)> {
        let count = self.0.sinks.borrow().len();
        (0..count).filter_map(|index| Some((index as u8, self.0.sinks.borrow()[index].upgrade()?)))
    }

    pub(super) fn dispatch(&self) {
        let Ok(mut buffers) = self.0.dispatch.try_borrow_mut() else { return };
        let (outbox, slots) = &mut *buffers;
        loop {
            let requests = self.sim().world_mut().take_requests();
            let is_quiet = requests.is_empty();
            for request in requests {
                self.serve(request);
            }
            self.announce_faults();
            self.sim().world_mut().swap_outbox(outbox);
            if is_quiet && outbox.is_empty() {
                break;
            }
            self.record_events(outbox);
            for (index, sink) in self.sinks() {
                for (event, audience) in outbox.iter() {
                    slots.clear();
                    slots.extend(
                        audience.iter().filter(|recipient| recipient.sink == index).map(|recipient| recipient.slot),
                    );
                    if !slots.is_empty() {
                        self.guarded_read("a frontend", || sink.deliver(event, slots));
                    }
                }
            }
            outbox.clear();
        }
        self.keep_ticking();
    }

    fn serve(&self, request: HostRequest) {
        match request {
            HostRequest::Dismiss { player, reason } => self.end_session(player, Some(reason.into())),
            HostRequest::SendToCluster => self.0.cluster_has_mail.notify_one(),
            HostRequest::EnforceBan(ban) => self.enforce_ban(&ban),
            HostRequest::Pause { player, ticket, span } => self.begin_pause(player, ticket, span),
            HostRequest::Operate { by, operation, argument } => {
                self.operate(HostCommand { by, name: operation, argument })
            }
        }
    }
}
