//! One text player's stay in the world: typed lines go in, and lines to read come out.

use std::rc::Rc;

use super::{Line, Options, Told, stay::Stay};
use crate::{
    host::{Happening, Session},
    model::{MobileId, Position},
    protocol::{Command, Event, Query, Status, View},
};

/// The character leaves the world when this is dropped.
pub struct TextSession {
    stay: Rc<Stay>,
    session: Session,
}

impl TextSession {
    pub(super) fn begin(stay: Rc<Stay>, session: Session) -> TextSession {
        stay.session.get_or_init(|| session);
        stay.go_on();
        TextSession { stay, session }
    }

    pub fn character(&self) -> MobileId {
        self.session.character
    }

    /// Runs the line now, or when the player's walk or wait and the lines before it are done.
    pub fn type_line(&self, line: &str) {
        self.stay.guests.hub.witness(self.character(), Happening::Typed(line));
        let is_busy = self.is_busy();
        self.stay.reader.borrow_mut().type_line(line, is_busy);
        self.stay.go_on();
        self.wake();
    }

    /// Whether another line would be queued and not refused.
    pub fn has_room(&self) -> bool {
        self.stay.reader.borrow().has_room()
    }

    /// Runs at once, whatever is queued. `Halt` also forgets the queue.
    pub fn command(&self, command: Command) {
        self.stay.guests.hub.witness(self.character(), Happening::Clicked(&command));
        let mut reader = self.stay.reader.borrow_mut();
        reader.questions.answered_by(&command);
        if command == Command::Halt {
            reader.typed.clear();
        }
        reader.errands.push_back(command);
        drop(reader);
        self.stay.go_on();
    }

    pub fn query(&self, query: Query) -> Option<View> {
        self.stay.guests.hub.query(self.session, &query)
    }

    pub fn take_lines(&self) -> Vec<Line> {
        self.take_told().into_iter().map(Told::into_line).collect()
    }

    /// The same lines, still shared with their other readers.
    pub fn take_told(&self) -> Vec<Told> {
        self.stay.go_on();
        std::mem::take(&mut self.stay.reader.borrow_mut().lines).into()
    }

    /// Empty unless the session was joined with [`Arrival::keeps_events`](super::Arrival).
    pub fn take_events(&self) -> Vec<Event> {
        self.stay.go_on();
        self.stay.reader.borrow_mut().events.as_mut().map(std::mem::take).unwrap_or_default().into()
    }

    /// Empty unless the session was joined with [`Arrival::keeps_chats`](super::Arrival).
    pub fn take_chats(&self) -> Vec<Event> {
        self.stay.reader.borrow_mut().chats.as_mut().map(std::mem::take).unwrap_or_default().into()
    }

    /// Whether the player walks or waits, or lines are still queued.
    pub fn is_busy(&self) -> bool {
        self.stay.go_on();
        !self.has_ended() && (self.stay.guests.hub.is_busy(self.session) || !self.stay.reader.borrow().typed.is_empty())
    }

    /// Lines may be left to take: the last says why.
    pub fn has_ended(&self) -> bool {
        self.stay.reader.borrow().has_ended
    }

    /// Health and followers, or what kind of answer is awaited.
    pub fn prompt(&self) -> Line {
        self.stay.reader.borrow().prompt()
    }

    /// Tells the surroundings and any open question again, for a player who has been away.
    pub fn reorient(&self) {
        let owed = &mut self.stay.reader.borrow_mut().owed;
        (owed.look, owed.question) = (true, true);
    }

    pub fn status(&self) -> Option<Status> {
        self.stay.reader.borrow().status.as_deref().cloned()
    }

    pub fn position(&self) -> Position {
        self.stay.reader.borrow().narrator.position
    }

    /// The name of the last place that the player came to.
    pub fn place(&self) -> String {
        self.stay.reader.borrow().place.clone()
    }

    pub fn options(&self) -> Options {
        self.stay.reader.borrow().options.clone()
    }

    /// The columns that maps and tables must fit in.
    pub fn set_width(&self, columns: Option<u16>) {
        self.stay.reader.borrow_mut().window_width = columns;
    }

    pub fn use_screen_reader(&self) {
        self.stay.reader.borrow_mut().use_screen_reader();
    }

    /// Waits until there may be something to take, or the prompt, `is_busy` or `has_ended` may have changed. It is safe
    /// to cancel.
    pub async fn changed(&self) {
        self.stay.changed.notified().await;
    }

    pub fn leave(&self) {
        self.stay.guests.hub.leave(self.session);
        self.stay.reader.borrow_mut().has_ended = true;
        self.wake();
    }

    fn wake(&self) {
        self.stay.changed.notify_one();
    }
}

impl Drop for TextSession {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.leave();
        }
    }
}
