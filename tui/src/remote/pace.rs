//! When a remote screen is next drawn. What the player does is shown at once, and what others do as the thread has time.

use std::{cell::Cell, time::Duration};

use tokio::time::Instant;

/// The least time between frames for the player's own doings, and for news.
const BRISK_FRAME: Duration = Duration::from_millis(30);
const NEWS_FRAME: Duration = Duration::from_millis(250);
const SLOWEST_FRAME: Duration = Duration::from_secs(1);
/// Were all screens to show news all the time, they would take one part in this many of their thread.
const SHARE_FOR_NEWS: u32 = 5;

thread_local! {
    static SCREENS: Cell<u32> = const { Cell::new(0) };
}

pub struct Pace {
    drawn_at: Instant,
    /// The time that the last frame took.
    cost: Duration,
    /// `None` while nothing has changed.
    pub due: Option<Instant>,
}

impl Pace {
    pub fn new() -> Pace {
        SCREENS.set(SCREENS.get() + 1);
        Pace { drawn_at: Instant::now(), cost: Duration::ZERO, due: Some(Instant::now()) }
    }

    pub fn note_own_change(&mut self) {
        self.draw_after(BRISK_FRAME);
    }

    pub fn note_news(&mut self) {
        self.draw_after((self.cost * SCREENS.get() * SHARE_FOR_NEWS).clamp(NEWS_FRAME, SLOWEST_FRAME));
    }

    fn draw_after(&mut self, pause: Duration) {
        let wanted = self.drawn_at + pause;
        self.due = Some(self.due.map_or(wanted, |due| due.min(wanted)));
    }

    pub fn note_frame(&mut self, began: Instant) {
        (self.drawn_at, self.cost, self.due) = (began, began.elapsed(), None);
    }
}

impl Drop for Pace {
    fn drop(&mut self) {
        SCREENS.set(SCREENS.get() - 1);
    }
}
