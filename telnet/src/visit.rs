//! A character's visit to the world, which may outlast a connection and pass to the next.

use std::{cell::Cell, rc::Rc, time::Duration};

use liegeward_core::text::TextSession;
use tokio::sync::Notify;

pub struct Visit {
    pub session: TextSession,
    /// Counts the connections that have held it.
    holders: Cell<u64>,
    handed_over: Notify,
}

/// One connection's claim on a visit. The character leaves when the last is dropped.
pub struct Hold {
    visit: Rc<Visit>,
    turn: u64,
}

impl Visit {
    pub fn new(session: TextSession) -> Visit {
        Visit { session, holders: Cell::new(0), handed_over: Notify::new() }
    }

    /// Takes the visit from whoever held it.
    pub fn hold(self: Rc<Visit>) -> Hold {
        let turn = self.holders.get() + 1;
        self.holders.set(turn);
        self.handed_over.notify_waiters();
        Hold { visit: self, turn }
    }
}

impl Hold {
    pub fn session(&self) -> &TextSession {
        &self.visit.session
    }

    pub fn is_lost(&self) -> bool {
        self.visit.holders.get() != self.turn
    }

    /// Waits until the session has news, or a hold that is not yet lost is.
    pub async fn changed(&self) {
        tokio::select! {
            biased;
            () = self.visit.handed_over.notified() => {}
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
