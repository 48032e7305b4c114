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
    host::{Hub, Outlet, Session},
    protocol::Event,
};

/// All the stays of one frontend, which keep it alive.
pub struct Guests {
    pub hub: Hub,
    stays: RefCell<FxHashMap<u32, Weak<Stay>>>,
    last_slot: Cell<u32>,
    /// Those that have heard something since the last tick.
    stirred: RefCell<Vec<Weak<Stay>>>,
    /// Over a network, what others do waits for the tick, so that it takes one write.
    is_remote: bool,
    /// Whether any has asked for events, to draw them.
    any_draws: Cell<bool>,
}

pub struct Stay {
    pub guests: Rc<Guests>,
    pub slot: u32,
    /// Events come before the hub has handed this over.
    pub session: OnceCell<Session>,
    pub reader: RefCell<Reader>,
    is_stirred: Cell<bool>,
    pub changed: Notify,
}

impl Guests {
    pub fn new(hub: &Hub, is_remote: bool) -> Guests {
        let (stays, last_slot, stirred, any_draws) = Default::default();
        Guests { hub: hub.clone(), stays, last_slot, stirred, is_remote, any_draws }
    }

    /// Has the stay looked at again on the next tick.
    fn stir(&self, stay: &Rc<Stay>) {
        if !stay.is_stirred.replace(true) {
            self.stirred.borrow_mut().push(Rc::downgrade(stay));
        }
    }
}

impl Outlet for Guests {
    fn deliver(&self, event: &Event, slots: &[u32]) {
        if event.is_bustle() && !self.any_draws.get() {
            return;
        }
        let telling = Telling::of(event);
        for slot in slots {
            let Some(stay) = self.stays.borrow().get(slot).and_then(Weak::upgrade) else { continue };
            if !stay.reader.borrow_mut().hear(&telling) {
                continue;
            }
            self.stir(&stay);
            if !self.is_remote && !event.is_bustle() {
                stay.changed.notify_one();
            }
        }
    }

    fn flush(&self) {
        for stay in self.stirred.take().iter().filter_map(Weak::upgrade) {
            stay.is_stirred.set(false);
            stay.go_on();
            stay.changed.notify_one();
        }
    }
}

impl Stay {
    pub fn begin(guests: &Rc<Guests>, arrival: Arrival) -> Rc<Stay> {
        let slot = guests.last_slot.get().wrapping_add(1);
        guests.last_slot.set(slot);
        guests.any_draws.update(|draws| draws || arrival.keeps_events);
        let (session, is_stirred, changed) = Default::default();
        let reader = RefCell::new(Reader::new(arrival));
        let stay = Rc::new(Stay { guests: guests.clone(), slot, session, reader, is_stirred, changed });
        guests.stays.borrow_mut().insert(slot, Rc::downgrade(&stay));
        stay
    }

    /// Runs what is queued until the player is busy. Each line is read only when the last one's events are in, so that
    /// it can answer what they ask. That is why this is not done from within the outlet's `deliver`.
    pub fn go_on(self: &Rc<Stay>) {
        let (hub, Some(&session)) = (&self.guests.hub, self.session.get()) else { return };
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
            } else if self.guests.is_remote && !hub.rest_needed(session).is_zero() {
                // Pasted lines wait for the hub, and are not refused.
                return self.guests.stir(self);
            } else {
                reader.interpret_next(&ask);
            }
        }
    }
}

impl Drop for Stay {
    fn drop(&mut self) {
        self.guests.stays.borrow_mut().remove(&self.slot);
    }
}
