//! One text player's session: typed lines go in, and lines to read come out.

use std::rc::Rc;

use super::{Line, Options, SharedLine, sessions::SessionState};
use crate::{
    host::{Limiter, RecordedAction, Session},
    model::{MobileId, Position},
    protocol::{Command, Event, Message, PartyMember, Query, Status, View},
};

crate::messages! {
    pub IDLE("session-idle") = "You have been idle for a long time, and leave the world.";
}

/// The character leaves the world when this is dropped.
pub struct TextSession {
    // Dropped first, while the state can still take its last events.
    session: Session,
    state: Rc<SessionState>,
}

impl TextSession {
    pub(super) fn begin(state: Rc<SessionState>, session: Session) -> TextSession {
        state.session.get_or_init(|| session.id);
        state.run_queued();
        TextSession { state, session }
    }

    pub fn character(&self) -> MobileId {
        self.session.id.character
    }

    /// From now on typed lines run in that connection's turns, and it pays for them.
    pub fn set_limiter(&self, limiter: &Rc<Limiter>) {
        self.state.limiter.replace(Some(limiter.clone()));
    }

    /// Runs the line now, or when the player's walk or wait and the lines before it are done.
    pub fn type_line(&self, line: &str) {
        self.state.sessions.hub.record(self.character(), RecordedAction::Typed(line));
        let is_busy = self.is_busy();
        self.state.player.borrow_mut().type_line(line, is_busy);
        self.state.run_queued();
        self.wake();
    }

    /// Whether another line would be queued and not refused.
    pub fn has_room(&self) -> bool {
        self.state.player.borrow().has_room()
    }

    /// Runs at once, whatever is queued. `Halt` also forgets the queue.
    pub fn command(&self, command: Command) {
        self.state.sessions.hub.record(self.character(), RecordedAction::Clicked(&command));
        let mut player = self.state.player.borrow_mut();
        player.questions.answered_by(&command);
        if command == Command::Halt {
            player.typed.clear();
        }
        player.to_run.push_back(command);
        drop(player);
        self.state.run_queued();
    }

    pub fn query(&self, query: Query) -> Option<View> {
        self.state.sessions.hub.query(self.session.id, &query)
    }

    pub fn take_lines(&self) -> Vec<Line> {
        self.take_shared_lines().into_iter().map(SharedLine::into_line).collect()
    }

    /// The same lines, still shared with the other players who read them.
    pub fn take_shared_lines(&self) -> Vec<SharedLine> {
        self.state.run_queued();
        std::mem::take(&mut self.state.player.borrow_mut().lines).into()
    }

    /// Empty unless the session was joined with [`JoinOptions::keeps_events`](super::JoinOptions).
    pub fn take_events(&self) -> Vec<Event> {
        self.state.run_queued();
        self.state.player.borrow_mut().events.as_mut().map(std::mem::take).unwrap_or_default().into()
    }

    /// Empty unless the session was joined with [`JoinOptions::keeps_chats`](super::JoinOptions).
    pub fn take_chats(&self) -> Vec<Event> {
        self.state.player.borrow_mut().chats.as_mut().map(std::mem::take).unwrap_or_default().into()
    }

    /// Whether the player walks or waits, or lines are still queued.
    pub fn is_busy(&self) -> bool {
        self.state.run_queued();
        !self.has_ended()
            && (self.state.sessions.hub.is_busy(self.session.id) || !self.state.player.borrow().typed.is_empty())
    }

    /// Lines may be left to take: the last says why.
    pub fn has_ended(&self) -> bool {
        self.state.player.borrow().has_ended
    }

    /// Health and followers, or what kind of answer is awaited.
    pub fn prompt(&self) -> Line {
        self.state.player.borrow().prompt()
    }

    /// Tells the surroundings and any open question again, for a player who has been away.
    pub fn reorient(&self) {
        let pending = &mut self.state.player.borrow_mut().pending;
        pending.look = true;
        pending.question = true;
    }

    pub fn status(&self) -> Option<Status> {
        self.state.player.borrow().status.as_deref().cloned()
    }

    pub fn position(&self) -> Position {
        self.state.player.borrow().narrator.position
    }

    pub fn party(&self) -> Vec<PartyMember> {
        self.state.player.borrow().party.clone()
    }

    /// The name of the last place that the player came to.
    pub fn place(&self) -> String {
        self.state.player.borrow().place.clone()
    }

    pub fn options(&self) -> Options {
        self.state.player.borrow().options.clone()
    }

    /// The columns that maps and tables must fit in.
    pub fn set_width(&self, columns: Option<u16>) {
        self.state.player.borrow_mut().window_width = columns;
    }

    pub fn use_screen_reader(&self) {
        self.state.player.borrow_mut().use_screen_reader();
    }

    /// Waits until there may be something to take, or the prompt, `is_busy` or `has_ended` may have changed. It is safe
    /// to cancel.
    pub async fn changed(&self) {
        let has_lines_to_run =
            !self.state.player.borrow().typed.is_empty() && !self.state.sessions.hub.is_busy(self.session.id);
        let limiter = self.state.limiter.borrow().clone();
        match limiter {
            Some(limiter) if has_lines_to_run => tokio::select! {
                biased;
                () = self.state.changed.notified() => {}
                () = limiter.next_turn() => {}
            },
            _ => self.state.changed.notified().await,
        }
        self.state.run_queued();
    }

    /// Whether the player is staff or the owner, as things stand now.
    pub fn oversees(&self) -> bool {
        let hub = &self.state.sessions.hub;
        hub.is_live(self.session.id) && hub.world().oversees(self.character())
    }

    /// The reason is the last line.
    pub fn dismiss(&self, reason: Message) {
        let hub = &self.state.sessions.hub;
        if hub.is_live(self.session.id) {
            hub.dismiss(vec![self.character()], &reason);
        }
    }

    pub fn leave(&self) {
        self.state.sessions.hub.leave(self.session.id);
        self.state.player.borrow_mut().has_ended = true;
        self.wake();
    }

    fn wake(&self) {
        self.state.changed.notify_one();
    }
}
