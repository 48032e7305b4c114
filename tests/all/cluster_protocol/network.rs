//! Three worlds and a database, with every step between them taken apart so that any can fail. The worlds, their
//! checkpoints and both halves of the protocol are the real ones.

use std::collections::{BTreeMap, VecDeque};

use liegeward_core::{
    model::Tables,
    rules::cluster::{
        self, Input, Status, Upload, exchange,
        membership::{self, Holdings},
        state::Identity,
    },
    world::{StoredWorld, World},
};

use super::trade::{self, Books, with_books};
use crate::{cluster::harness::Memory, town::built_in_content};

pub const REALMS: [&str; 3] = ["east", "north", "south"];
const TOKENS_EACH: u32 = 3;

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Give {
        to: usize,
    },
    Bill {
        to: usize,
    },
    Checkpoint,
    /// Takes an upload from the world, and stores that world.
    Prepare,
    Upload,
    Download,
    /// One input.
    Apply,
    BackUp,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    /// The step does not happen, and what it carried is lost.
    Loss,
    /// It happens, and what it carried comes again later.
    Repeat,
    /// The process dies after it.
    Crash,
    /// The world goes back to its checkpoint after it, and the process runs on.
    Panic,
    /// The realm is restored from its backup after it.
    Restore,
}

pub const TROUBLES: [Trouble; 5] = [Trouble::Loss, Trouble::Repeat, Trouble::Crash, Trouble::Panic, Trouble::Restore];

/// The records of a world's tables, by book and key.
type Disk = BTreeMap<(&'static str, String), String>;

pub struct Realm {
    pub world: World,
    pub identity: Identity,
    disk: Disk,
    backup: Disk,
    uploads: VecDeque<Upload>,
    uploaded: u64,
    inputs: VecDeque<Input>,
}

pub struct Network {
    pub database: Memory,
    pub realms: Vec<Realm>,
    /// Numbers the bills and the runs.
    count: u32,
}

impl Realm {
    fn checkpoint(&mut self) {
        for (book, key, record) in self.world.take_changes().entries {
            match record {
                Some(record) => self.disk.insert((book, key), record.encode().unwrap()),
                None => self.disk.remove(&(book, key)),
            };
        }
    }

    fn load(&mut self) {
        assert_eq!(self.world.take_faults(), []);
        let mut tables = Tables::default();
        for (name, table) in tables.named() {
            for ((_, key), record) in self.disk.iter().filter(|((book, _), _)| *book == name) {
                table.load(key, record).unwrap();
            }
        }
        let header = self.world.take_changes().header;
        let stored = StoredWorld { header, mobiles: Vec::new(), items: Vec::new(), tables };
        self.world = World::restore(built_in_content(), stored).unwrap();
    }

    fn start_again(&mut self, run: u64) {
        self.load();
        membership::begin_run(&mut self.world, run);
        self.checkpoint();
        self.uploaded = 0;
        self.inputs.clear();
    }

    fn apply(&mut self, input: &Input) {
        cluster::apply(&mut self.world, input);
        cluster::finish_input(&mut self.world);
    }
}

impl Network {
    pub fn new() -> Network {
        let mut network = Network { database: Memory::new(), realms: Vec::new(), count: 0 };
        for (number, name) in (0..).zip(REALMS) {
            let mut world = World::new(built_in_content(), 0);
            membership::apply_to_join(&mut world, name, 0);
            let identity = cluster::identity(&world).unwrap().clone();
            let admission = membership::admit(&mut network.database, &identity, &Holdings::default()).unwrap();
            cluster::apply(&mut world, &Input::Admitted(admission));
            with_books(&mut world, |books| books.tokens.extend(number * TOKENS_EACH..(number + 1) * TOKENS_EACH));
            let identity = cluster::identity(&world).unwrap().clone();
            let (disk, backup, uploads, inputs) = Default::default();
            network.realms.push(Realm { world, identity, disk, backup, uploads, uploaded: 0, inputs });
            network.step(number as usize, Step::BackUp, None);
        }
        network.settle();
        network
    }

    pub fn step(&mut self, at: usize, step: Step, trouble: Option<Trouble>) {
        self.count += 1;
        let (realm, database) = (&mut self.realms[at], &mut self.database);
        let (is_lost, repeats) = (trouble == Some(Trouble::Loss), trouble == Some(Trouble::Repeat));
        match step {
            Step::Upload if is_lost => {
                // The connection breaks, with all that was on it.
                realm.uploads.clear();
                realm.uploaded = 0;
            }
            Step::Apply if is_lost => _ = realm.inputs.pop_front(),
            _ if is_lost => realm.apply(&Input::Down("lost".to_owned())),
            // They are refused while the realm is not up.
            Step::Give { to } => _ = trade::give_a_token(&mut realm.world, REALMS[to]),
            Step::Bill { to } => _ = trade::send_a_bill(&mut realm.world, self.count, REALMS[to]),
            Step::Checkpoint => realm.checkpoint(),
            Step::Prepare => {
                let upload = cluster::next_upload(&realm.world, if repeats { 0 } else { realm.uploaded });
                realm.checkpoint();
                realm.uploaded = upload.last_request;
                realm.uploads.push_back(upload);
            }
            Step::Upload => {
                if let Some(upload) = realm.uploads.pop_front() {
                    database.note_heartbeat(REALMS[at], &upload.heartbeat);
                    exchange::decide(database, &realm.identity, &upload.requests).unwrap();
                    realm.uploads.extend(repeats.then_some(upload));
                }
            }
            Step::Download => {
                let inputs = exchange::download(database, &realm.identity, cluster::cursor(&realm.world)).unwrap();
                realm.inputs.extend(inputs.iter().filter(|_| repeats).cloned());
                realm.inputs.extend(inputs);
            }
            Step::Apply => {
                if let Some(input) = realm.inputs.pop_front() {
                    realm.apply(&input);
                    realm.inputs.extend(repeats.then_some(input));
                }
            }
            Step::BackUp => {
                realm.checkpoint();
                realm.backup = realm.disk.clone();
            }
        }
        match trouble {
            Some(Trouble::Crash) => realm.start_again(self.count.into()),
            Some(Trouble::Panic) => realm.load(),
            Some(Trouble::Restore) => {
                // The lock on the realm's name ends the old process's connection before a new one begins.
                realm.uploads.clear();
                realm.disk = realm.backup.clone();
                realm.start_again(self.count.into());
            }
            Some(Trouble::Loss | Trouble::Repeat) | None => {}
        }
    }

    /// Rounds with no trouble, until nothing waits.
    pub fn settle(&mut self) {
        for _ in 0..100 {
            let count = self.database.journals.len();
            for at in 0..REALMS.len() {
                self.step(at, Step::Prepare, None);
                while !self.realms[at].uploads.is_empty() {
                    self.step(at, Step::Upload, None);
                }
                self.step(at, Step::Download, None);
                while !self.realms[at].inputs.is_empty() {
                    self.step(at, Step::Apply, None);
                }
            }
            let has_read_all = self.database.realms.values().all(|row| row.cursor.applied == row.head);
            let is_idle =
                |realm: &Realm| cluster::outbox_len(&realm.world) == 0 && cluster::status(&realm.world) == Status::Up;
            if count == self.database.journals.len() && has_read_all && self.realms.iter().all(is_idle) {
                return;
            }
        }
        panic!("the realms never settle");
    }

    /// Returns how many bills were paid.
    pub fn assert_each_effect_happened_once(&mut self, case: &str) -> usize {
        self.settle();
        let mut all = Books::default();
        let books: Vec<_> = self.realms.iter_mut().map(|realm| with_books(&mut realm.world, std::mem::take)).collect();
        for (name, own) in REALMS.iter().zip(&books) {
            assert_eq!(own.owners, books[0].owners, "{case}");
            for token in &own.tokens {
                assert!(own.owners.get(&token.to_string()).is_none_or(|owner| owner == name), "{case}: {books:?}");
            }
            all.tokens.extend(&own.tokens);
            all.billed.extend(&own.billed);
            all.paid.extend(&own.paid);
            all.receipts.extend(&own.receipts);
        }
        all.tokens.sort();
        all.billed.sort();
        all.paid.sort();
        all.receipts.sort();
        assert_eq!(all.tokens, (0..3 * TOKENS_EACH).collect::<Vec<_>>(), "{case}");
        assert_eq!(all.paid, all.receipts, "{case}");
        assert_eq!(all.paid.iter().map(|&(number, _)| number).collect::<Vec<_>>(), all.billed, "{case}");
        assert!(all.billed.is_sorted_by(|one, next| one < next), "{case}");
        for realm in &mut self.realms {
            assert_eq!(realm.world.take_faults(), [], "{case}");
        }
        all.paid.len()
    }
}
