//! A runtime's place among reloads. What has begun before one finishes on the old code.

use std::{cell::Cell, rc::Rc, time::Duration};

use crate::model::Time;

/// For so long after a reload, the old code can set waits and timers. One that loops for ever then ends.
const GRACE: Duration = Duration::from_secs(3600);

#[derive(Default)]
pub(super) struct Generation {
    is_loaded: Cell<bool>,
    /// Whether the running code is a timer that was set while loading, or by such a timer.
    in_timer_from_load: Cell<bool>,
    replaced_at: Cell<Option<Time>>,
    /// Each cursor, form and timer that is opened in play holds a clone.
    in_use: Rc<()>,
}

impl Generation {
    pub fn is_loading(&self) -> bool {
        !self.is_loaded.get()
    }

    pub fn finish_loading(&self) {
        self.is_loaded.set(true);
    }

    pub fn replace(&self, now: Time) {
        self.replaced_at.set(Some(now));
    }

    pub fn is_replaced(&self) -> bool {
        self.replaced_at.get().is_some()
    }

    pub fn may_set_timers(&self, now: Time) -> bool {
        self.replaced_at.get().is_none_or(|then| now.since(then) < GRACE)
    }

    /// Whether the next load will do again what the running code does, so that its timers must end at a reload.
    pub fn is_from_load(&self) -> bool {
        self.is_loading() || self.in_timer_from_load.get()
    }

    pub fn run_timer<T>(&self, is_from_load: bool, run: impl FnOnce() -> T) -> T {
        let before = self.in_timer_from_load.replace(is_from_load);
        let result = run();
        self.in_timer_from_load.set(before);
        result
    }

    /// Keeps the code alive past a reload. What is made while loading does not.
    pub fn hold(&self) -> Option<Rc<()>> {
        (!self.is_loading()).then(|| self.in_use.clone())
    }

    pub fn is_held(&self) -> bool {
        Rc::strong_count(&self.in_use) > 1
    }
}
