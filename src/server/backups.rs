//! Backups into the world's own `backups` folder, on a schedule or on demand. The oldest make way.

use std::{
    fs,
    path::{Path, PathBuf},
    rc::Rc,
    time::{Duration, SystemTime},
};

use liegeward_core::{
    protocol::{Message, Outcome},
    store::{self, BACKUPS},
};

use super::{Server, off_thread};

liegeward_core::messages! {
    DONE("backup-done") = "The world is backed up in { $file }";
    FAILED("backup-failed") = "The backup failed: { $cause }";
}

const LOOK_INTERVAL: Duration = Duration::from_secs(60);
/// How the time in a backup's name is written: `20270102T120000.000Z`.
const STAMP_PUNCTUATION: [char; 2] = ['-', ':'];
const STAMP_LENGTH: usize = 20;

impl Server {
    pub(super) async fn keep_backed_up(self: Rc<Self>) {
        while !self.home.is_temporary() {
            tokio::time::sleep(LOOK_INTERVAL).await;
            self.back_up_if_due().await;
        }
    }

    /// It goes by the age of the newest file, so that restarts put no backup off.
    async fn back_up_if_due(&self) {
        let (world, interval) = (self.home.folder.clone(), self.hub.content().settings.server.backup_every_minutes);
        if interval.0 > 0
            && off_thread(move || is_due(&world, interval.minutes())).await
            && let Err(failure) = self.back_up().await
        {
            self.tell_staff(&failure.message());
        }
    }

    pub(super) async fn back_up(&self) -> Outcome<Message> {
        let _turn = self.chore.lock().await;
        // A store in trouble has raised its own alarm, and its last good checkpoint is worth a copy all the more.
        self.stored().await.ok();
        let (world, kept) = (self.home.folder.clone(), self.hub.content().settings.server.backups_kept.0 as usize);
        let made = off_thread(move || add_one(&world, kept)).await;
        let outcome =
            made.map(|file| DONE.with("file", file.display())).map_err(|cause| FAILED.with("cause", cause).into());
        outcome.inspect(|done| tracing::info!("{done}")).inspect_err(|failure| tracing::error!("{failure}"))
    }
}

fn add_one(world: &Path, kept: usize) -> anyhow::Result<PathBuf> {
    let stamp = humantime::format_rfc3339_millis(SystemTime::now()).to_string().replace(STAMP_PUNCTUATION, "");
    let file = world.join(BACKUPS).join(format!("world-{stamp}.db"));
    fs::create_dir_all(world.join(BACKUPS))?;
    store::back_up(world, &file)?;
    newest_first(world).iter().filter(|&old| *old != file).skip(kept - 1).try_for_each(fs::remove_file)?;
    Ok(file)
}

/// A file that a wrong clock has dated in the future has no age. It must not hide those that were made after it.
fn is_due(world: &Path, interval: Duration) -> bool {
    let age = |file: &PathBuf| fs::metadata(file).ok()?.modified().ok()?.elapsed().ok();
    newest_first(world).iter().filter_map(age).all(|age| age >= interval)
}

/// Only the files that this module named: an operator's own are never rotated away.
fn newest_first(world: &Path) -> Vec<PathBuf> {
    let is_ours = |name: &str| {
        let stamp = name.strip_prefix("world-").and_then(|rest| rest.strip_suffix(".db")).unwrap_or_default();
        stamp.len() == STAMP_LENGTH && stamp.ends_with('Z')
    };
    let entries = fs::read_dir(world.join(BACKUPS)).into_iter().flatten().flatten();
    let mut files: Vec<_> =
        entries.filter(|it| is_ours(&it.file_name().to_string_lossy())).map(|it| it.path()).collect();
    files.sort_by(|one, other| other.cmp(one));
    files
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Home, Shard};

    fn server(setting: &str) -> Rc<Server> {
        let assignments = [setting, "world.empty_field=true"].map(String::from).into();
        Server::open(Home::temporary(Shard { assignments, ..Shard::default() }).unwrap(), Some(1), true).unwrap()
    }

    /// How many backups there are after one look, if the newest was made so many minutes before.
    async fn after(minutes: u64, server: &Server) -> usize {
        for newest in newest_first(&server.home.folder).iter().take(1) {
            let made = SystemTime::now() - Duration::from_mins(minutes);
            fs::File::open(newest).and_then(|file| file.set_modified(made)).unwrap();
        }
        server.back_up_if_due().await;
        newest_first(&server.home.folder).len()
    }

    #[tokio::test]
    async fn a_backup_is_made_when_there_is_none_and_then_every_six_hours_and_the_oldest_make_way() {
        let server = server("server.backups_kept=3");
        for (minutes, count) in [(0, 1), (350, 1), (360, 2), (0, 2), (9000, 3), (360, 3)] {
            assert_eq!(after(minutes, &server).await, count, "after {minutes} minutes");
        }
        let newest = &newest_first(&server.home.folder)[0];
        assert!(store::inspect(newest, &server.hub.content()).unwrap().is_some());
    }

    #[tokio::test]
    async fn a_backup_dated_in_the_future_does_not_make_one_due_at_every_look() {
        let server = server("server.backups_kept=9");
        let folder = server.home.folder.join(BACKUPS);
        fs::create_dir_all(&folder).unwrap();
        let next_year = SystemTime::now() + Duration::from_hours(365 * 24);
        fs::File::create(folder.join("world-99990101T000000.000Z.db")).unwrap().set_modified(next_year).unwrap();
        for _ in 0..3 {
            server.back_up_if_due().await;
        }
        assert_eq!(newest_first(&server.home.folder).len(), 2);
    }

    #[tokio::test]
    async fn an_interval_of_zero_makes_none() {
        assert_eq!(after(0, &server("server.backup_every_minutes=0")).await, 0);
    }
}
