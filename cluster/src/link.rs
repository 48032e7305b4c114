//! The thread on which a running realm talks to the database, so that the world never waits for it.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    thread,
};

use liegeward_core::{
    model::Key,
    rules::cluster::{DatabaseError, DatabaseResult, Input},
};
use tokio::sync::{Notify, mpsc, oneshot};

use crate::{DatabaseUrl, Session};

const MAX_WAITING_BROADCASTS: usize = 4096;

type Job = Box<dyn FnOnce(&mut Session) + Send>;

/// The thread ends when every clone has been dropped.
#[derive(Clone)]
pub struct Link {
    jobs: mpsc::UnboundedSender<Job>,
    has_news: Arc<Notify>,
}

impl Link {
    /// With the other realms' broadcasts. It connects at its first job.
    pub async fn start(url: DatabaseUrl, realm: Key) -> DatabaseResult<(Link, mpsc::Receiver<Input>)> {
        let (jobs, mut waiting) = mpsc::unbounded_channel::<Job>();
        let (broadcasts, heard) = mpsc::channel(MAX_WAITING_BROADCASTS);
        let (started, start) = oneshot::channel();
        let work = move || {
            let mut session = match Session::of_realm(url, realm, broadcasts) {
                Ok(session) => session,
                Err(error) => return drop(started.send(Err(error))),
            };
            started.send(Ok(session.listener.has_news.clone())).ok();
            // Notifications are read while it waits here.
            while let Some(job) = session.runtime.block_on(waiting.recv()) {
                catch_unwind(AssertUnwindSafe(|| job(&mut session))).ok();
            }
        };
        thread::Builder::new()
            .name("cluster".to_owned())
            .spawn(work)
            .map_err(|cause| DatabaseError(cause.to_string()))?;
        let has_news = start.await.map_err(|_| panicked())??;
        Ok((Link { jobs, has_news }, heard))
    }

    /// Jobs run one at a time, in order.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Session) -> DatabaseResult<T> + Send + 'static,
    ) -> DatabaseResult<T> {
        let (answer, answered) = oneshot::channel();
        self.jobs.send(Box::new(move |session| drop(answer.send(job(session))))).ok();
        answered.await.map_err(|_| panicked())?
    }

    /// Waits until the database has something for this realm, or the connection has broken.
    pub async fn has_news(&self) {
        self.has_news.notified().await;
    }
}

fn panicked() -> DatabaseError {
    DatabaseError("a job on the cluster's thread panicked".to_owned())
}
