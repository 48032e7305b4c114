//! Cora's console in a town that runs on a thread of its own. It lives on that thread, and is kept there between uses.

use std::cell::RefCell;

use super::driver::Driver;
use crate::town::{Online, Town};

thread_local! {
    static CORA: RefCell<Option<Driver>> = const { RefCell::new(None) };
}

/// On the town's thread.
pub fn seat_cora(town: &Town) {
    CORA.set(Some(Driver::join(town.hub(), "Cora")));
}

/// On the town's thread, before the town ends.
pub fn unseat_cora() {
    CORA.set(None);
}

pub fn at_console<T: Send + 'static>(online: &Online, act: impl FnOnce(&mut Driver) -> T + Send + 'static) -> T {
    online.run(|_| {
        CORA.with_borrow_mut(|console| {
            let console = console.as_mut().unwrap();
            console.settle();
            act(console)
        })
    })
}
