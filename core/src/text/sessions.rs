//! Hands events to the text players of one frontend, and runs their queued commands.

use std::{
    cell::{Cell, OnceCell, RefCell},
    rc::{Rc, Weak},
};

use rustc_hash::FxHashMap;
use tokio::sync::Notify;

use super::{
    narrator::SharedEvent,
    player::{JoinOptions, TextPlayer},
};
use crate::{
    host::{EventSink, Hub, Limiter, RateLimitedInput, SessionId},
    protocol::Event,
};

/// All the sessions of one frontend, which keep it alive.
pub struct Sessions {
    pub hub: Hub,
    states: RefCell<FxHashMap<u32, Weak<SessionState>>>,
    last_slot: Cell<u32>,
    /// Those that have heard something since the last tick.
    dirty: RefCell<Vec<Weak<SessionState>>>,
    /// Over a network, what others do waits for the tick, so that it takes one write.
    is_remote: bool,
    /// Whether any has asked for events, to draw them.
    any_draws: Cell<bool>,
}

pub struct SessionState {
    pub sessions: Rc<Sessions>,
    pub slot: u32,
    /// Events come before the hub has handed this over.
    pub session: OnceCell<SessionId>,
    pub player: RefCell<TextPlayer>,
    /// That of the connection which has the session now.
    pub limiter: RefCell<Option<Rc<Limiter>>>,
    is_dirty: Cell<bool>,
    pub changed: Notify,
}

impl Sessions {
    pub fn new(hub: &Hub, is_remote: bool) -> Sessions {
        Sessions {
            hub: hub.clone(),
            states: RefCell::default(),
            last_slot: Cell::new(0),
            dirty: RefCell::default(),
            is_remote,
            any_draws: Cell::new(false),
        }
    }

    /// Has the session run and woken on the next tick.
    fn mark_dirty(&self, state: &Rc<SessionState>) {
        if !state.is_dirty.replace(true) {
            self.dirty.borrow_mut().push(Rc::downgrade(state));
        }
    }
}

impl EventSink for Sessions {
    fn deliver(&self, event: &Event, slots: &[u32]) {
        if event.is_only_drawn() && !self.any_draws.get() {
            return;
        }
        let shared = SharedEvent::new(event);
        for slot in slots {
            let Some(state) = self.states.borrow().get(slot).and_then(Weak::upgrade) else { continue };
            if !state.player.borrow_mut().hear(&shared) {
                continue;
            }
            self.mark_dirty(&state);
            if !self.is_remote && !event.is_only_drawn() {
                state.changed.notify_one();
            }
        }
    }

    fn flush(&self) {
        for state in self.dirty.take().iter().filter_map(Weak::upgrade) {
            state.is_dirty.set(false);
            if state.may_go_on() {
                state.run_queued();
            }
            state.changed.notify_one();
        }
    }
}

impl SessionState {
    pub fn begin(sessions: &Rc<Sessions>, arrival: JoinOptions) -> Rc<SessionState> {
        let slot = sessions.last_slot.get().wrapping_add(1);
        sessions.last_slot.set(slot);
        sessions.any_draws.update(|draws| draws || arrival.keeps_events);
        let player = RefCell::new(TextPlayer::new(arrival));
        let state = Rc::new(SessionState {
            sessions: sessions.clone(),
            slot,
            session: OnceCell::new(),
            player,
            limiter: RefCell::default(),
            is_dirty: Cell::new(false),
            changed: Notify::new(),
        });
        sessions.states.borrow_mut().insert(slot, Rc::downgrade(&state));
        state
    }

    /// Typed lines run only in their connection's turn. On a manual clock they run as soon as they can, so that a seed
    /// gives the same game.
    fn may_go_on(&self) -> bool {
        self.limiter
            .borrow()
            .as_ref()
            .is_none_or(|limiter| self.sessions.hub.world().manual_clock || limiter.may_go_on())
    }

    /// Runs what is queued until the player is busy or the turn is over. Each line is read only when the last one's
    /// events are in, so that it can answer what they ask. That is why this is not done from within `deliver`.
    pub fn run_queued(&self) {
        let (hub, Some(&session)) = (&self.sessions.hub, self.session.get()) else { return };
        let ask = |query| hub.query(session, &query);
        loop {
            let mut player = self.player.borrow_mut();
            if player.has_ended {
                player.typed.clear();
                return;
            }
            if player.to_run.is_empty() {
                player.catch_up(&ask, hub.is_busy(session));
            }
            if let Some(command) = player.to_run.pop_front() {
                drop(player);
                hub.command(session, command);
            } else if player.typed.is_empty() || hub.is_busy(session) || !self.may_go_on() {
                return;
            } else {
                player.interpret_next(&ask);
                if let Some(limiter) = &*self.limiter.borrow() {
                    limiter.count(RateLimitedInput::Command);
                }
            }
        }
    }
}

impl Drop for SessionState {
    fn drop(&mut self) {
        self.sessions.states.borrow_mut().remove(&self.slot);
    }
}
