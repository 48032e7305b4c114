//! Catches a panic, with its place in the code.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static CAUGHT: Cell<Option<String>> = const { Cell::new(None) };
}

/// Whether a panic on this thread now would be recovered from, so that a panic hook should leave things as they are.
pub fn is_catching_panics() -> bool {
    IS_CATCHING.get()
}

pub(super) fn install_hook() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !is_catching_panics() {
                return usual(panic);
            }
            let place = panic.location().map(|place| format!("{}:{}: ", place.file(), place.line()));
            let cause = format!("{}{}", place.unwrap_or_default(), panic.payload_as_str().unwrap_or("a panic"));
            CAUGHT.set(CAUGHT.take().or(Some(cause)));
        }));
    });
}

/// The hook's note decides, because a script's `pcall` can stop a panic before it gets here.
pub(super) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    match CAUGHT.take() {
        Some(cause) => Err(cause),
        None => result.map_err(|_| "a panic".to_owned()),
    }
}
