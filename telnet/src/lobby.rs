//! What all connections share: the way into the world, and the sessions that are going on.

use std::{
    cell::{Cell, RefCell},
    rc::{Rc, Weak},
    time::SystemTime,
};

use liegeward_core::{
    host::Hub,
    model::MobileId,
    protocol::{Access, FrontendKind, Outcome},
    text::{JoinOptions, TextFrontend},
};
use rustc_hash::FxHashMap;

use crate::{
    SafePorts,
    resumable::{ResumableSession, SessionClaim},
};

#[derive(Clone)]
pub struct Lobby {
    frontend: TextFrontend,
    sessions: Rc<RefCell<FxHashMap<MobileId, Weak<ResumableSession>>>>,
    pub opened: SystemTime,
    pub safe_ports: Rc<Cell<SafePorts>>,
}

impl Lobby {
    pub fn new(hub: &Hub) -> Lobby {
        Lobby {
            frontend: TextFrontend::new(hub, FrontendKind::Telnet),
            sessions: Rc::default(),
            opened: SystemTime::now(),
            safe_ports: Rc::default(),
        }
    }

    pub fn hub(&self) -> &Hub {
        self.frontend.hub()
    }

    /// Takes up the character's session if it is still going on, so that to the world nothing has happened.
    pub fn resume(&self, character: MobileId) -> Option<SessionClaim> {
        let resumable = self.sessions.borrow().get(&character)?.upgrade()?;
        (!resumable.session.has_ended()).then(|| resumable.claim())
    }

    pub fn enter(&self, character: MobileId, arrival: JoinOptions) -> Outcome<SessionClaim> {
        let resumable = Rc::new(ResumableSession::new(self.frontend.join_as(character, Access::Player, arrival)?));
        let mut sessions = self.sessions.borrow_mut();
        if sessions.len() == sessions.capacity() {
            sessions.retain(|_, resumable| resumable.strong_count() > 0);
        }
        sessions.insert(character, Rc::downgrade(&resumable));
        Ok(resumable.claim())
    }
}
