//! Where a frontend's text sessions begin.

use std::rc::{Rc, Weak};

use super::{
    JoinOptions, TextSession,
    sessions::{SessionState, Sessions},
};
use crate::{
    host::{EventSink, FrontendId, Hub},
    model::MobileId,
    protocol::{Access, FrontendKind, Outcome},
};

#[derive(Clone)]
pub struct TextFrontend {
    frontend: FrontendId,
    sessions: Rc<Sessions>,
}

impl TextFrontend {
    pub fn new(hub: &Hub, frontend: FrontendKind) -> TextFrontend {
        let sessions = Rc::new(Sessions::new(hub, frontend != FrontendKind::Console));
        TextFrontend { frontend: hub.attach(frontend, Rc::downgrade(&sessions) as Weak<dyn EventSink>), sessions }
    }

    pub fn hub(&self) -> &Hub {
        &self.sessions.hub
    }

    pub fn join(&self, character: MobileId, access: Access) -> Outcome<TextSession> {
        self.join_as(character, access, JoinOptions::default())
    }

    pub fn join_as(&self, character: MobileId, access: Access, arrival: JoinOptions) -> Outcome<TextSession> {
        let state = SessionState::begin(&self.sessions, arrival);
        Ok(TextSession::begin(state.clone(), self.hub().enter(self.frontend, state.slot, character, access)?))
    }
}
