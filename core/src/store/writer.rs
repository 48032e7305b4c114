//! The thread that encodes checkpoints and commits them, so that the world never waits for the disk.

use std::{
    fs,
    path::PathBuf,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use rusqlite::Connection;

use super::{StoreError, batch::Batch, database::beside, load, loss::OpenFile, steps::MoveJournal};
use crate::world::{Checkpoint, StoredWorld};

const MAX_WAITING_CHECKPOINTS: usize = 64;
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, Default)]
pub struct StoreHealth {
    /// Why the last commit failed. Its changes are kept in memory and tried again until one succeeds.
    pub trouble: Option<String>,
    pub commits: u64,
    pub failures: u64,
    pub records_written: u64,
    pub last_commit: Duration,
    pub waiting_checkpoints: usize,
    /// The size of the write-ahead log. It grows while another program holds a read open.
    pub wal_bytes: u64,
}

#[must_use]
pub struct CommitReceipt(Receiver<Result<(), StoreError>>);

impl CommitReceipt {
    /// Blocks until the checkpoint and all before it are on disk, or have failed to get there.
    pub fn wait(self) -> Result<(), StoreError> {
        self.0.recv().unwrap_or(Err(StoreError::WriterStopped))
    }
}

enum Request {
    Commit(Checkpoint),
    /// Answered once all the checkpoints before it are committed, or have failed to be.
    Confirm(Sender<Result<(), StoreError>>),
    Load(Sender<Result<StoredWorld, StoreError>>),
}

#[derive(Clone, Default)]
struct SharedHealth(Arc<Mutex<StoreHealth>>);

impl SharedHealth {
    fn lock(&self) -> MutexGuard<'_, StoreHealth> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Writer {
    // Dropped in this order: the thread ends when its channel closes.
    requests: Sender<Request>,
    _thread: Joined,
    health: SharedHealth,
}

struct Joined(Option<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        self.0.take().map(JoinHandle::join);
    }
}

impl Writer {
    pub fn start(connection: Connection, path: PathBuf, steps: MoveJournal) -> Result<Writer, StoreError> {
        let (requests, inbox) = mpsc::channel();
        let health = SharedHealth::default();
        let file = OpenFile::at(&path).map_err(StoreError::file(&path))?;
        let writer = WriterThread {
            connection,
            file,
            path: path.clone(),
            steps,
            batch: Batch::default(),
            health: health.clone(),
        };
        let thread = thread::Builder::new().name("store".to_owned()).spawn(move || writer.run(&inbox));
        Ok(Writer { requests, _thread: Joined(Some(thread.map_err(StoreError::file(&path))?)), health })
    }

    pub fn has_room(&self) -> bool {
        self.health.lock().waiting_checkpoints < MAX_WAITING_CHECKPOINTS
    }

    pub fn send(&self, checkpoint: Checkpoint) {
        self.health.lock().waiting_checkpoints += 1;
        self.post(Request::Commit(checkpoint));
    }

    pub fn receipt(&self) -> CommitReceipt {
        let (answer, answered) = mpsc::channel();
        self.post(Request::Confirm(answer));
        CommitReceipt(answered)
    }

    /// Blocks until the world of the last checkpoint has been read.
    pub fn load(&self) -> Result<StoredWorld, StoreError> {
        let (answer, answered) = mpsc::channel();
        self.post(Request::Load(answer));
        answered.recv().unwrap_or(Err(StoreError::WriterStopped))
    }

    fn post(&self, request: Request) {
        if self.requests.send(request).is_err() {
            self.health.lock().trouble = Some(StoreError::WriterStopped.to_string());
        }
    }

    pub fn health(&self) -> StoreHealth {
        self.health.lock().clone()
    }
}

struct WriterThread {
    connection: Connection,
    file: OpenFile,
    path: PathBuf,
    steps: MoveJournal,
    batch: Batch,
    health: SharedHealth,
}

impl WriterThread {
    fn run(mut self, inbox: &Receiver<Request>) {
        let mut patience = Duration::MAX;
        loop {
            let first = match inbox.recv_timeout(patience) {
                Err(RecvTimeoutError::Disconnected) => return,
                first => first.ok(),
            };
            let mut question = None;
            for request in first.into_iter().chain(inbox.try_iter()).take(MAX_WAITING_CHECKPOINTS) {
                let Request::Commit(checkpoint) = request else {
                    question = Some(request);
                    break;
                };
                self.health.lock().waiting_checkpoints -= 1;
                self.batch.merge(checkpoint);
            }
            let outcome = self.commit();
            patience = if outcome.is_ok() { Duration::MAX } else { RETRY_INTERVAL };
            // Whoever asked may have stopped waiting.
            match question {
                Some(Request::Confirm(answer)) => _ = answer.send(outcome),
                Some(Request::Load(answer)) => _ = answer.send(self.load()),
                Some(Request::Commit(_)) | None => {}
            }
        }
    }

    fn load(&mut self) -> Result<StoredWorld, StoreError> {
        let path = &self.path;
        let read =
            self.batch.preview(&mut self.connection, &mut self.steps, |database| load::read_records(database, path));
        let records = read.map_err(StoreError::database(path))??;
        records.map(|(stored, _)| stored).ok_or_else(|| StoreError::Missing(path.clone()))
    }

    fn commit(&mut self) -> Result<(), StoreError> {
        let started = Instant::now();
        let outcome = self.batch.commit(&mut self.connection, &mut self.steps);
        let outcome = outcome.map_err(StoreError::database(&self.path));
        let outcome = outcome.and_then(|records| self.file.keep_at(&self.path, &mut self.connection).map(|()| records));
        let wal_bytes = fs::metadata(beside(&self.path, "-wal")).map_or(0, |wal| wal.len());
        let mut health = self.health.lock();
        health.wal_bytes = wal_bytes;
        health.trouble = outcome.as_ref().err().map(StoreError::to_string);
        match outcome {
            Ok(records) => {
                health.commits += 1;
                health.records_written += records as u64;
                health.last_commit = started.elapsed();
            }
            Err(_) => health.failures += 1,
        }
        outcome.map(drop)
    }
}
