//! Takes the checkpoints, and tells staff when they cannot be written.

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use liegeward_core::store::{CHECKPOINT_INTERVAL, StoreError};

use super::{Server, off_thread};

liegeward_core::messages! {
    FAILING("store-failing") =
        "The world cannot be stored: { $cause }. Play goes on, and the changes are kept in memory and tried again.";
    STOP_PUT_OFF("store-stop-put-off") =
        "The server will stop once its latest changes are stored: { $cause }. A second signal stops it without them.";
    RECOVERED("store-recovered") = "The world is being stored again, and nothing was lost.";
}

const REMINDER_INTERVAL: Duration = Duration::from_secs(60);

impl Server {
    pub(super) async fn keep_stored(self: Rc<Self>) {
        let mut alerted: Option<Instant> = None;
        loop {
            self.hub.until_checkpoint_is_due(CHECKPOINT_INTERVAL).await;
            self.hub.checkpoint(&mut self.store.borrow_mut());
            let trouble = self.store.borrow().health().trouble;
            match trouble {
                Some(cause) if alerted.is_none_or(|last| last.elapsed() >= REMINDER_INTERVAL) => {
                    alerted = Some(Instant::now());
                    let alert = FAILING.with("cause", cause);
                    tracing::error!("{alert}");
                    self.tell_staff(&alert);
                }
                None if alerted.take().is_some() => {
                    tracing::warn!("{RECOVERED}");
                    self.tell_staff(&RECOVERED);
                }
                _ => {}
            }
        }
    }

    /// For a stop signal. While the disk is full, this gives the operator time to make room.
    pub async fn wait_until_stored(&self) {
        let Err(cause) = self.stored().await else { return };
        tracing::error!("{}", STOP_PUT_OFF.with("cause", cause));
        while self.stored().await.is_err() {
            tokio::time::sleep(CHECKPOINT_INTERVAL).await;
        }
    }

    /// Waits until all that has happened is on disk, while the world goes on.
    pub(super) async fn stored(&self) -> Result<(), StoreError> {
        let receipt = self.hub.checkpoint_now(&mut self.store.borrow_mut())?;
        off_thread(|| receipt.wait()).await
    }
}
