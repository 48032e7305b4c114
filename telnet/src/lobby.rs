//! What all connections share: the way into the world, and the visits that are going on.

use std::{
    cell::RefCell,
    rc::{Rc, Weak},
    time::SystemTime,
};

use liegeward_core::{
    host::Hub,
    model::MobileId,
    protocol::{Access, FrontendKind, Outcome},
    text::{Arrival, TextFrontend},
};
use rustc_hash::FxHashMap;

use crate::visit::{Hold, Visit};

#[derive(Clone)]
pub struct Lobby {
    frontend: TextFrontend,
    visits: Rc<RefCell<FxHashMap<MobileId, Weak<Visit>>>>,
    pub opened: SystemTime,
}

impl Lobby {
    pub fn new(hub: &Hub) -> Lobby {
        Lobby {
            frontend: TextFrontend::new(hub, FrontendKind::Telnet),
            visits: Rc::default(),
            opened: SystemTime::now(),
        }
    }

    pub fn hub(&self) -> &Hub {
        self.frontend.hub()
    }

    /// Takes up the character's visit if it is still going on, so that to the world nothing has happened.
    pub fn resume(&self, character: MobileId) -> Option<Hold> {
        let visit = self.visits.borrow().get(&character)?.upgrade()?;
        (!visit.session.has_ended()).then(|| visit.hold())
    }

    pub fn enter(&self, character: MobileId, arrival: Arrival) -> Outcome<Hold> {
        let visit = Rc::new(Visit::new(self.frontend.join_as(character, Access::Player, arrival)?));
        let mut visits = self.visits.borrow_mut();
        if visits.len() == visits.capacity() {
            visits.retain(|_, visit| visit.strong_count() > 0);
        }
        visits.insert(character, Rc::downgrade(&visit));
        Ok(visit.hold())
    }
}
