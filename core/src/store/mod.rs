//! The world on disk. There is no save: a few times a second what changed goes to a thread that commits it.

mod backup;
mod batch;
mod database;
mod error;
mod load;
mod loss;
mod migrations;
mod steps;
mod writer;

use std::{
    fs::{File, TryLockError},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

pub use backup::{BACKUPS, back_up, restore};
pub use database::DATABASE;
pub use error::StoreError;
pub use load::inspect;
pub use loss::check_not_lost;
pub use migrations::FORMAT;
pub use writer::{CommitReceipt, StoreHealth};

use crate::{
    content::Content,
    model::Time,
    world::{Checkpoint, World},
};

/// How often the host takes a checkpoint.
pub const CHECKPOINT_INTERVAL: Duration = Duration::from_millis(250);
/// While nothing changes but the clock, it is stored this seldom: with nobody there to notice, and with somebody.
const IDLE_INTERVAL: Duration = Duration::from_secs(30);
const WATCHED_INTERVAL: Duration = Duration::from_millis(700);

pub struct Store {
    /// Whether the world was last opened on another terrain.
    pub has_other_terrain: bool,
    path: PathBuf,
    writer: writer::Writer,
    last_checkpoint: Time,
    longest_copy: Option<Duration>,
    _lock: WorldLock,
}

impl Store {
    /// The world in that folder, or a new one with this seed. No other process can open it until the store is dropped.
    pub fn open(folder: &Path, content: Arc<Content>, seed: u64) -> Result<(Store, World), StoreError> {
        let lock = WorldLock::acquire(folder)?;
        check_not_lost(folder)?;
        let path = folder.join(DATABASE);
        let connection = database::open_or_create(&path)?;
        let (world, steps) = match load::read(&connection, &path, &content)? {
            Some(stored) => stored,
            None => (World::new(content, seed), steps::MoveJournal::default()),
        };
        let has_other_terrain = database::note_terrain(&connection, &world.terrain().fingerprint());
        let writer = writer::Writer::start(connection, path.clone(), steps)?;
        Ok((
            Store { has_other_terrain, path, writer, last_checkpoint: world.now(), longest_copy: None, _lock: lock },
            world,
        ))
    }

    /// Hands what changed to the writer, and never waits. While the writer is behind, changes gather in the world.
    pub fn checkpoint(&mut self, world: &mut World) {
        if self.writer.has_room() {
            let changes = self.copy_changes(world);
            let interval = if world.online_count() > 0 { WATCHED_INTERVAL } else { IDLE_INTERVAL };
            if !is_idle(&changes) || world.now().since(self.last_checkpoint) >= interval {
                self.last_checkpoint = world.now();
                self.writer.send(changes);
            }
        }
    }

    /// A checkpoint that is taken whatever the writer's backlog, and that can be waited for.
    pub fn checkpoint_now(&mut self, world: &mut World) -> CommitReceipt {
        let changes = self.copy_changes(world);
        self.writer.send(changes);
        self.writer.receipt()
    }

    fn copy_changes(&mut self, world: &mut World) -> Checkpoint {
        let before = liegeward_os::thread_cpu_time();
        let changes = world.take_changes();
        if let (Some(before), Some(after)) = (before, liegeward_os::thread_cpu_time()) {
            self.longest_copy = self.longest_copy.max(Some(after - before));
        }
        changes
    }

    /// The most CPU time that one checkpoint has taken of the world's thread, on a system that can tell.
    pub fn longest_copy(&self) -> Option<Duration> {
        self.longest_copy
    }

    /// The world as of the last checkpoint that was taken, even one that a full disk has kept in memory.
    pub fn load_last_checkpoint(&self, content: &Arc<Content>) -> Result<World, StoreError> {
        load::restore(self.writer.load()?, &self.path, content)
    }

    pub fn health(&self) -> StoreHealth {
        self.writer.health()
    }
}

fn is_idle(changes: &Checkpoint) -> bool {
    changes.entities.is_empty() && changes.moved.is_empty() && changes.entries.is_empty()
}

/// The sole right to write in a world's folder. The system takes it back when the process ends, however that is.
struct WorldLock {
    file: File,
}

impl WorldLock {
    fn acquire(folder: &Path) -> Result<WorldLock, StoreError> {
        liegeward_os::create_world_folder(folder).map_err(StoreError::file(folder))?;
        let path = folder.join("world.lock");
        let file = liegeward_os::open_private_file(&path, File::options().write(true));
        let file = file.map_err(StoreError::file(&path))?;
        match file.try_lock() {
            Ok(()) => Ok(WorldLock { file }),
            Err(TryLockError::WouldBlock) => Err(StoreError::InUse(folder.to_owned())),
            Err(TryLockError::Error(cause)) => Err(StoreError::File { path, cause }),
        }
    }
}

impl Drop for WorldLock {
    /// Closing the file is not enough: a child process that is being started shares the lock until it runs.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_lock_is_free_though_a_copy_of_its_file_is_open() {
        let folder = tempfile::tempdir().unwrap();
        let lock = WorldLock::acquire(folder.path()).unwrap();
        let _inherited = lock.file.try_clone().unwrap();
        assert!(matches!(WorldLock::acquire(folder.path()), Err(StoreError::InUse(_))));
        drop(lock);
        assert!(WorldLock::acquire(folder.path()).is_ok());
    }
}
