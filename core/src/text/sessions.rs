//! The outlet by which events reach readers, and by which their queued commands reach the world.

use std::{
    cell::{Cell, OnceCell, RefCell},
    rc::{Rc, Weak},
};

use rustc_hash::FxHashMap;
use tokio::sync::Notify;

use super::{
    narrator::Telling,
    reader::{Arrival, Reader},
};
use crate::{
    host::{EventSink, Hub, Session},
    protocol::Event,
};

/// All the stays of one frontend, which keep it alive.
pub struct Sessions {
    pub hub: Hub,
    states: RefCell<FxHashMap<u32, Weak<SessionState>>>,
    last_slot: Cell<u32>,
    /// Those that have heard something since the last tick.
    stirred: RefCell<Vec<Weak<SessionState>>>,
    /// Over a network, what others do waits for the tick, so that it takes one write.
    is_remote: bool,
    /// Whether any has asked for events, to draw them.
    any_draws: Cell<bool>,
}

pub struct SessionState {
    pub sessions: Rc<Sessions>,
    pub slot: u32,
    /// Events come before the hub has handed this over.
    pub session: OnceCell<Session>,
    pub reader: RefCell<Reader>,
    is_stirred: Cell<bool>,
    pub changed: Notify,
}

impl Sessions {
    pub fn new(hub: &Hub, is_remote: bool) -> Sessions {
        let (states, last_slot, stirred, any_draws) = Default::default();
        Sessions { hub: hub.clone(), states, last_slot, stirred, is_remote, any_draws }
    }

    /// Has the stay looked at again on the next tick.
    fn stir(&self, state: &Rc<SessionState>) {
        if !state.is_stirred.replace(true) {
            self.stirred.borrow_mut().push(Rc::downgrade(state));
        }
    }
}

impl EventSink for Sessions {
    fn deliver(&self, event: &Event, slots: &[u32]) {
        if event.is_bustle() && !self.any_draws.get() {
            return;
        }
        let telling = Telling::of(event);
        for slot in slots {
            let Some(state) = self.states.borrow().get(slot).and_then(Weak::upgrade) else { continue };
            if !state.reader.borrow_mut().hear(&telling) {
                continue;
            }
            self.stir(&state);
            if !self.is_remote && !event.is_bustle() {
                state.changed.notify_one();
            }
        }
    }

    fn flush(&self) {
        for state in self.stirred.take().iter().filter_map(Weak::upgrade) {
            state.is_stirred.set(false);
            state.go_on();
            state.changed.notify_one();
        }
    }
}

impl SessionState {
    pub fn begin(sessions: &Rc<Sessions>, arrival: Arrival) -> Rc<SessionState> {
        let slot = sessions.last_slot.get().wrapping_add(1);
        sessions.last_slot.set(slot);
        sessions.any_draws.update(|draws| draws || arrival.keeps_events);
        let (session, is_stirred, changed) = Default::default();
        let reader = RefCell::new(Reader::new(arrival));
        let state = Rc::new(SessionState { sessions: sessions.clone(), slot, session, reader, is_stirred, changed });
        sessions.states.borrow_mut().insert(slot, Rc::downgrade(&state));
        state
    }

    /// Runs what is queued until the player is busy. Each line is read only when the last one's events are in, so that
    /// it can answer what they ask. That is why this is not done from within the outlet's `deliver`.
    pub fn go_on(self: &Rc<SessionState>) {
        let (hub, Some(&session)) = (&self.sessions.hub, self.session.get()) else { return };
        let ask = |query| hub.query(session, &query);
        loop {
            let mut reader = self.reader.borrow_mut();
            if reader.has_ended {
                return reader.typed.clear();
            }
            if reader.errands.is_empty() {
                reader.catch_up(&ask, hub.is_busy(session));
            }
            if let Some(command) = reader.errands.pop_front() {
                drop(reader);
                hub.command(session, command);
            } else if reader.typed.is_empty() || hub.is_busy(session) {
                return;
            } else if self.sessions.is_remote && !hub.rest_needed(session).is_zero() {
                // Pasted lines wait for the hub, and are not refused.
                return self.sessions.stir(self);
            } else {
                reader.interpret_next(&ask);
            }
        }
    }
}

impl Drop for SessionState {
    fn drop(&mut self) {
        self.sessions.states.borrow_mut().remove(&self.slot);
    }
}
