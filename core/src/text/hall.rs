//! The outlet by which events reach text sessions.

use std::{
    cell::{Cell, RefCell},
    rc::{Rc, Weak},
};

use rustc_hash::FxHashMap;

use super::{TextSession, narrator, reader::Reader, session::Stay};
use crate::{
    host::{Door, Hub, Outlet},
    model::MobileId,
    protocol::{Access, Event, Frontend, Outcome},
};

/// What a frontend knows of a player before the first room.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arrival {
    /// Every event is kept for [`TextSession::take_events`]. Forms, menus and the map are then the frontend's to show.
    pub keeps_events: bool,
    /// Chat is kept for [`TextSession::take_chats`], as well as printed.
    pub keeps_chats: bool,
    /// A newcomer gets tips.
    pub teaches: bool,
    /// Turns the option on, for this visit and later ones.
    pub screen_reader: bool,
    pub width: Option<u16>,
}

/// Its sessions keep it alive.
#[derive(Clone)]
pub struct TextHall {
    hub: Hub,
    door: Door,
    pub(super) guests: Rc<Guests>,
}

pub(super) struct Guests {
    stays: RefCell<FxHashMap<u32, Weak<Stay>>>,
    last_slot: Cell<u32>,
    /// Those that have heard something since the last tick.
    stirred: RefCell<Vec<Weak<Stay>>>,
    /// Over a network, what others do waits for the tick, so that it takes one write.
    pub is_remote: bool,
}

impl TextHall {
    pub fn new(hub: &Hub, frontend: Frontend) -> TextHall {
        let guests = Rc::new(Guests {
            stays: RefCell::default(),
            last_slot: Cell::new(0),
            stirred: RefCell::default(),
            is_remote: frontend == Frontend::Telnet,
        });
        TextHall { hub: hub.clone(), door: hub.attach(frontend, Rc::downgrade(&guests) as Weak<dyn Outlet>), guests }
    }

    pub fn hub(&self) -> &Hub {
        &self.hub
    }

    pub fn join(&self, character: MobileId, access: Access) -> Outcome<TextSession> {
        self.join_as(character, access, Arrival::default())
    }

    pub fn join_as(&self, character: MobileId, access: Access, arrival: Arrival) -> Outcome<TextSession> {
        let slot = self.guests.last_slot.get().wrapping_add(1);
        self.guests.last_slot.set(slot);
        let stay = Rc::new(Stay::new(self.clone(), slot, Reader::new(arrival)));
        self.guests.stays.borrow_mut().insert(slot, Rc::downgrade(&stay));
        Ok(TextSession::begin(stay.clone(), self.hub.enter(self.door, slot, character, access)?))
    }
}

impl Guests {
    /// Has the stay looked at again on the next tick.
    pub fn stir(&self, stay: &Rc<Stay>) {
        if !stay.is_stirred.replace(true) {
            self.stirred.borrow_mut().push(Rc::downgrade(stay));
        }
    }

    pub fn forget(&self, slot: u32) {
        self.stays.borrow_mut().remove(&slot);
    }
}

impl Outlet for Guests {
    fn deliver(&self, event: &Event, slots: &[u32]) {
        let shared = narrator::for_all(event);
        for slot in slots {
            let Some(stay) = self.stays.borrow().get(slot).and_then(Weak::upgrade) else { continue };
            if !stay.reader.borrow_mut().hear(event, shared.as_deref()) {
                continue;
            }
            self.stir(&stay);
            if !self.is_remote {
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
