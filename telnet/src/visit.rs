//! A character's visit to the world, which may outlast a connection and pass to the next.

use std::{rc::Rc, time::Duration};

use liegeward_core::text::TextSession;
use tokio::sync::watch;

pub struct Visit {
    pub session: TextSession,
    /// Counts the connections that have held it.
    holders: watch::Sender<u64>,
}

/// One connection's claim on a visit. The character leaves when the last is dropped.
pub struct Hold {
    visit: Rc<Visit>,
    turn: u64,
}

impl Visit {
    pub fn new(session: TextSession) -> Visit {
        Visit { session, holders: watch::Sender::new(0) }
    }

    /// Takes the visit from whoever held it.
    pub fn hold(self: Rc<Visit>) -> Hold {
        self.holders.send_modify(|turn| *turn += 1);
        let turn = *self.holders.borrow();
        Hold { visit: self, turn }
    }
}

impl Hold {
    pub fn session(&self) -> &TextSession {
        &self.visit.session
    }

    pub fn is_lost(&self) -> bool {
        *self.visit.holders.borrow() != self.turn
    }

    /// Waits until the session has news, or the hold is lost.
    pub async fn changed(&self) {
        let mut holders = self.visit.holders.subscribe();
        tokio::select! {
            biased;
            _ = holders.wait_for(|&turn| turn != self.turn) => {}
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
