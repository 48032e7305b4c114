//! Reading a shard's files again, when asked or when one is saved.

use std::{rc::Rc, time::Duration};

use liegeward_core::protocol::{Message, Outcome};

use super::{Server, off_thread};
use crate::shard::{RELOADED, not_reloaded};

/// The files are polled, since a watch on the world's folder would fire at every commit.
const LOOK_INTERVAL: Duration = Duration::from_secs(1);

impl Server {
    /// After a fault in any file, all the old ones stay in force.
    pub async fn reload(&self) -> Outcome<Message> {
        let _turn = self.chore.lock().await;
        let (shard, installed) = (self.home.shard.clone(), self.hub.content().installed.clone());
        let (stamps, content) = off_thread(move || (shard.file_stamps(), shard.load(installed))).await;
        self.files_read.replace(stamps);
        let reloaded = content.and_then(|content| self.hub.reload(content.into()));
        self.renew_certificate().await;
        reloaded.map_err(not_reloaded).inspect_err(|refusal| tracing::error!("{refusal}"))?;
        self.log_content_warnings();
        tracing::info!("{RELOADED}");
        Ok(RELOADED)
    }

    pub(super) fn log_content_warnings(&self) {
        for warning in &self.hub.content().warnings {
            tracing::warn!("{warning}");
        }
    }

    pub(super) async fn reload_on_save(self: Rc<Self>) {
        loop {
            tokio::time::sleep(LOOK_INTERVAL).await;
            if !self.hub.content().settings.server.reload_on_save {
                continue;
            }
            let shard = self.home.shard.clone();
            let stamps = off_thread(move || shard.file_stamps()).await;
            if stamps != *self.files_read.borrow() {
                let message = self.reload().await.unwrap_or_else(|failure| failure.message());
                self.tell_staff(&message);
            }
        }
    }
}
