//! A character's time in the world, and the commands and queries that a frontend gives for it.

use super::{FrontendId, Hub, RecordedAction};
use crate::{
    model::{Key, MobileId, Position},
    protocol::{Access, Command, Failure, Message, Outcome, Query, Recipient, View},
    world::OnlineState,
};

crate::messages! {
    TAKEN_OVER("session-taken-over") = "Your character has been taken over by another connection.";
}

/// Keeps a character in the world until it is dropped, however its connection ends.
pub struct Session {
    hub: Hub,
    pub id: SessionId,
}

/// Names one session. Once that has ended, its commands are ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SessionId {
    pub character: MobileId,
    recipient: Recipient,
}

impl Drop for Session {
    fn drop(&mut self) {
        if std::thread::panicking() {
            // The frontend's state may still be borrowed, and a second panic would abort. The next tick ends it.
            self.hub.0.abandoned.borrow_mut().push(self.id);
        } else {
            self.hub.leave(self.id);
        }
    }
}

impl Hub {
    /// Brings a character in, and dismisses any session that it had. Its events go to that slot from now on, so a
    /// frontend never gives two connections the same one.
    pub fn enter(&self, frontend: FrontendId, slot: u32, character: MobileId, access: Access) -> Outcome<Session> {
        let account = self.world().player(character)?.account.clone();
        self.check_ban(&account)?;
        self.keep_time();
        self.end_session(character, Some(TAKEN_OVER));
        let recipient = Recipient { sink: frontend.sink, slot };
        let entered = self.guarded(|sim| sim.enter(character, OnlineState::new(recipient, frontend.kind, access)));
        self.record(character, RecordedAction::Entered);
        self.dispatch();
        entered.unwrap_or_else(|| Err(Failure::fault("a login panicked")))?;
        tracing::info!("{} came in by {}", self.name_of(character), frontend.kind);
        Ok(Session { hub: self.clone(), id: SessionId { character, recipient } })
    }

    pub fn leave(&self, session: SessionId) {
        if self.is_live(session) {
            self.end_session(session.character, None);
            self.dispatch();
        }
    }

    pub(super) fn end_abandoned_sessions(&self) {
        for session in self.0.abandoned.take() {
            self.leave(session);
        }
    }

    /// Ends every session, as the server stops.
    pub fn dismiss_all(&self, reason: &Message) {
        let online: Vec<_> = self.world().online().collect();
        for player in online {
            self.end_session(player, Some(reason.clone()));
            self.dispatch();
        }
        self.flush();
    }

    pub(super) fn end_session(&self, player: MobileId, reason: Option<Message>) {
        // The next session counts its tickets from the start, so this wait could end a walk of that one.
        self.forget_pause(player);
        if self.guarded(|sim| sim.leave(player, reason)) == Some(Ok(())) {
            tracing::info!("{} left", self.name_of(player));
        }
    }

    fn name_of(&self, player: MobileId) -> Key {
        self.world().mobile(player).map(|mobile| mobile.name.clone()).unwrap_or_default()
    }

    pub fn is_live(&self, session: SessionId) -> bool {
        self.world().online_state(session.character).is_ok_and(|state| state.recipient == session.recipient)
    }

    /// Whether the player walks or waits. `Event::Idle` tells when that ends.
    pub fn is_busy(&self, session: SessionId) -> bool {
        self.world().is_busy(session.character)
    }

    /// A hint that a step from there may be about to be read. What it needs then comes from memory during the read.
    pub fn expect_step(&self, session: SessionId, from: Position) {
        self.world().prefetch_step(session.character, from);
    }

    /// Every event that follows has been delivered when this returns, unless it was called from a sink.
    pub fn command(&self, session: SessionId, command: Command) {
        self.metered(|| {
            self.keep_time();
            if self.is_live(session) {
                self.0.meter.borrow_mut().totals.commands += 1;
                let is_step = matches!(command, Command::Step { .. });
                let from_timers = self.world().outbox().len();
                self.guarded(|sim| sim.command(session.character, command));
                if !is_step && self.world().outbox().redraws_for_others(from_timers, session.recipient) {
                    self.0.watched_commands.update(|count| count + 1);
                }
            }
            self.dispatch();
        });
    }

    pub fn query(&self, session: SessionId, query: &Query) -> Option<View> {
        if !self.is_live(session) {
            return None;
        }
        self.guarded_read("a query", || self.sim().query(session.character, query))?
    }
}
