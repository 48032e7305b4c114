//! The store by itself, on a bare world.

use std::{
    fs,
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use liegeward_core::{
    model::{Account, Direction, Facet, Item, ItemId, ItemPlace, LedgerReason, Mobile, MobileId, Position},
    protocol::MoveKind,
    store::{self, DATABASE, Store, StoreError},
    world::World,
};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::town::built_in_content;

const SQUARE: Position = Position::new(Facet::Felucca, 100, 100, -5);
const REFUSE_WRITES: &str = "CREATE TRIGGER broken BEFORE INSERT ON steps BEGIN SELECT RAISE(ABORT, 'bad sector'); END";

struct Stored {
    store: Store,
    world: World,
    folder: TempDir,
}

impl Stored {
    fn new() -> Stored {
        Stored::open(TempDir::new().unwrap())
    }

    fn open(folder: TempDir) -> Stored {
        let (store, world) = Store::open(folder.path(), built_in_content(), 1).unwrap();
        Stored { store, world, folder }
    }

    fn flush(&mut self) {
        self.store.checkpoint_now(&mut self.world).wait().unwrap();
    }

    /// Keeps only what is in a checkpoint.
    fn close(self) -> TempDir {
        self.folder
    }

    fn path(&self) -> PathBuf {
        self.folder.path().join(DATABASE)
    }

    fn sql(&self) -> Connection {
        Connection::open(self.path()).unwrap()
    }

    fn horse(&mut self) -> MobileId {
        let horse = self.world.add_mobile(Mobile { template: "horse".into(), ..Mobile::default() }).unwrap();
        self.world.place(horse, SQUARE, MoveKind::Quietly).unwrap();
        horse
    }

    fn apple(&mut self, place: ItemPlace) -> ItemId {
        self.world.add_item(Item::new("apple".into(), 3), place, LedgerReason::STAFF).unwrap()
    }

    fn walk(&mut self, mobile: MobileId, way: Direction) {
        let to = self.world.mobile(mobile).unwrap().position.neighbour(way).unwrap();
        self.world.walk(mobile, to, way, false).unwrap();
    }
}

fn records(world: &World) -> serde_json::Value {
    let (mobiles, items): (Vec<_>, Vec<_>) = (world.all_mobiles().iter().collect(), world.all_items().iter().collect());
    serde_json::json!([mobiles, items, *world.tables.accounts, world.now(), world.dice])
}

fn refusal(folder: &TempDir) -> String {
    Store::open(folder.path(), built_in_content(), 1).map(drop).unwrap_err().to_string()
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_mix_of_changes_cuts_and_restarts_comes_back_as_it_was(moves in prop::collection::vec((0..16u8, any::<u8>()), 1..200)) {
        let mut stored = Stored::new();
        let horses = [stored.horse(), stored.horse(), stored.horse()];
        for (kind, choice) in moves {
            let (horse, name) = (horses[usize::from(choice) % 3], (choice % 4).to_string());
            let first_item = stored.world.all_items().iter().next().map(|item| item.id);
            match kind {
                0 => stored.world.mobile_mut(horse).unwrap().karma += stored.world.dice.roll(1..=9),
                1 => drop(stored.apple(first_item.map_or(ItemPlace::Ground(SQUARE), |id| ItemPlace::Inside(id, None)))),
                2 => drop(first_item.map(|item| stored.world.remove_item(item, LedgerReason::STAFF))),
                3 => drop(stored.world.tables.accounts.insert(name.into(), Account::default())),
                4 => drop(stored.world.tables.accounts.remove(name.as_str())),
                5 if choice < 64 => {
                    stored.flush();
                    stored = Stored::open(stored.close());
                }
                5..=8 => stored.store.checkpoint(&mut stored.world),
                _ => stored.walk(horse, Direction::from_bits(choice)),
            }
        }
        stored.flush();
        let before = records(&stored.world);
        prop_assert_eq!(records(&Stored::open(stored.close()).world), before);
    }
}

#[test]
fn a_step_rewrites_no_record_and_the_journal_of_steps_stays_short() {
    let mut stored = Stored::new();
    let horse = stored.horse();
    stored.flush();
    let written = stored.store.health().records_written;
    for _ in 0..100 {
        stored.walk(horse, Direction::East);
        stored.flush();
    }
    let rows: u32 = stored.sql().query_row("SELECT count(*) FROM steps", [], |row| row.get(0)).unwrap();

    assert_eq!(stored.store.health().records_written, written);
    assert!(rows < 40, "{rows}");
    assert_eq!(Stored::open(stored.close()).world.mobile(horse).unwrap().position.x, SQUARE.x + 100);
}

#[test]
fn an_idle_world_writes_nothing() {
    let mut stored = Stored::new();
    stored.flush();
    for _ in 0..20 {
        stored.store.checkpoint(&mut stored.world);
    }
    let health = stored.store.health();
    assert_eq!((health.commits, health.waiting_checkpoints), (1, 0));
}

#[test]
fn a_failed_write_alerts_keeps_the_good_data_and_is_retried_unasked() {
    let mut stored = Stored::new();
    let horse = stored.horse();
    stored.flush();
    let good = records(&stored.world);
    stored.sql().execute_batch(REFUSE_WRITES).unwrap();
    stored.apple(ItemPlace::Ground(SQUARE));
    stored.walk(horse, Direction::East);

    assert!(stored.store.checkpoint_now(&mut stored.world).wait().is_err());
    assert!(stored.store.health().trouble.unwrap().contains("bad sector"));
    assert_eq!(records(&store::inspect(&stored.path(), &built_in_content()).unwrap().unwrap()), good);

    stored.sql().execute_batch("DROP TRIGGER broken").unwrap();
    let started = Instant::now();
    while stored.store.health().trouble.is_some() && started.elapsed().as_secs() < 60 {
        thread::sleep(Duration::from_millis(20));
    }
    let latest = records(&stored.world);
    assert_eq!(records(&Stored::open(stored.close()).world), latest);
}

#[test]
fn a_second_opening_of_a_world_is_refused_until_the_first_ends() {
    let stored = Stored::new();
    assert!(refusal(&stored.folder).contains("another process has the world"));
    Stored::open(stored.close());
}

#[test]
fn a_newer_or_damaged_database_is_refused_with_the_cause_and_left_as_it_is() {
    for (harm, cause) in [
        ("PRAGMA user_version = 99", "has format 99"),
        ("UPDATE mobiles SET record = '{'", "row 1 of `mobiles`"),
        ("DELETE FROM items WHERE id = 0x40000000", "is in a place that does not exist"),
        ("DELETE FROM header", "its header is missing"),
        ("INSERT INTO steps VALUES (7, x'00')", "row 7 of `steps`"),
    ] {
        let mut stored = Stored::new();
        stored.horse();
        let outer = stored.apple(ItemPlace::Ground(SQUARE));
        stored.apple(ItemPlace::Inside(outer, None));
        stored.flush();
        stored.sql().execute_batch(harm).unwrap();
        let (path, folder) = (stored.path(), stored.close());
        let bytes = fs::read(&path).unwrap();

        assert!(refusal(&folder).contains(cause), "{}", refusal(&folder));
        assert!(fs::read(&path).unwrap() == bytes, "{harm}");
    }
}

#[test]
fn a_file_that_is_empty_cut_short_or_no_database_never_becomes_a_new_world() {
    let stored = Stored::new();
    let (path, folder) = (stored.path(), stored.close());
    let whole = fs::read(&path).unwrap();
    for bytes in [&[][..], &whole[..whole.len() / 2], &[b'x'; 5000]] {
        fs::write(&path, bytes).unwrap();
        assert!(refusal(&folder).contains("is damaged"), "{}", refusal(&folder));
    }
}

#[test]
fn a_backup_of_an_open_world_restores_it_and_the_replaced_one_is_kept() {
    let mut stored = Stored::new();
    let horse = stored.horse();
    stored.flush();
    let (backed_up, file, content) = (records(&stored.world), stored.folder.path().join("copy.db"), built_in_content());
    store::back_up(stored.folder.path(), &file).unwrap();
    stored.walk(horse, Direction::North);
    stored.flush();
    let latest = records(&stored.world);

    assert!(matches!(store::back_up(stored.folder.path(), &file), Err(StoreError::Exists(_))));
    assert!(matches!(store::restore(stored.folder.path(), &file, &content), Err(StoreError::InUse(_))));
    let folder = stored.close();
    let replaced = store::restore(folder.path(), &file, &content).unwrap().unwrap();
    assert_eq!(records(&store::inspect(&replaced, &content).unwrap().unwrap()), latest);
    assert_eq!(records(&Stored::open(folder).world), backed_up);
}

#[test]
fn a_damaged_backup_replaces_nothing() {
    let mut stored = Stored::new();
    let horse = stored.horse();
    stored.flush();
    let folder = stored.close();
    let file = folder.path().join("copy.db");
    fs::write(&file, [b'x'; 5000]).unwrap();

    assert!(matches!(store::restore(folder.path(), &file, &built_in_content()), Err(StoreError::Damaged { .. })));
    assert!(Stored::open(folder).world.mobile(horse).is_ok());
}
