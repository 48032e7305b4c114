//! A text session that may outlast a connection and pass to the next.

use std::{cell::Cell, rc::Rc, time::Duration};

use liegeward_core::text::TextSession;
use tokio::sync::Notify;

pub struct ResumableSession {
    pub session: TextSession,
    /// Counts the connections that have held it.
    holders: Cell<u64>,
    handed_over: Notify,
}

/// One connection's claim on a session. The character leaves when the last is dropped.
pub struct SessionClaim {
    resumable: Rc<ResumableSession>,
    turn: u64,
}

impl ResumableSession {
    pub fn new(session: TextSession) -> ResumableSession {
        ResumableSession { session, holders: Cell::new(0), handed_over: Notify::new() }
    }

    /// Takes the session from whoever held it.
    pub fn claim(self: Rc<ResumableSession>) -> SessionClaim {
        let turn = self.holders.get() + 1;
        self.holders.set(turn);
        self.handed_over.notify_waiters();
        SessionClaim { resumable: self, turn }
    }
}

impl SessionClaim {
    pub fn session(&self) -> &TextSession {
        &self.resumable.session
    }

    pub fn is_lost(&self) -> bool {
        self.resumable.holders.get() != self.turn
    }

    /// Waits until the session has news, or another connection takes it over.
    pub async fn changed(&self) {
        tokio::select! {
            biased;
            () = self.resumable.handed_over.notified() => {}
            () = self.session().changed() => {}
        }
    }

    /// Keeps the character in the world for a while, with what it hears, in case its player comes back.
    pub async fn linger(self, span: Duration) {
        let wanted = async {
            while !self.is_lost() && !self.session().has_ended() {
                self.changed().await;
            }
        };
        tokio::time::timeout(span, wanted).await.ok();
    }
}
