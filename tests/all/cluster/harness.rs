//! Towns that form a cluster with no PostgreSQL. Nothing passes between them until `settle` or `exchange`.
//!
//! ```ignore
//! let mut cluster = Cluster::of(&["north", "south"]);
//! let mara = cluster["north"].player("Mara");
//! cluster["north"].types(mara, "sail south");
//! cluster.settle();
//! ```

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::{Index, IndexMut},
};

use liegeward_core::rules::cluster::{
    self, Addresses, Database, DatabaseResult, Input, Status, exchange,
    membership::{self, Holdings},
};
use tempfile::TempDir;

pub use super::memory::Memory;
use crate::town::{Plan, Town};

pub struct Cluster {
    pub database: Memory,
    towns: BTreeMap<String, Town>,
    cut: BTreeSet<String>,
    is_database_up: bool,
    /// Stands for the random numbers of a real process.
    starts: u64,
}

pub struct Backup(TempDir);

impl Index<&str> for Cluster {
    type Output = Town;

    fn index(&self, realm: &str) -> &Town {
        &self.towns[realm]
    }
}

impl IndexMut<&str> for Cluster {
    fn index_mut(&mut self, realm: &str) -> &mut Town {
        self.towns.get_mut(realm).expect("there is no such realm")
    }
}

impl Cluster {
    /// Each town has another seed.
    pub fn of(realms: &[&str]) -> Cluster {
        let plans: Vec<_> = realms.iter().zip(1..).map(|(&realm, seed)| (realm, Town::plan().seed(seed))).collect();
        Cluster::planned(&plans)
    }

    pub fn planned(realms: &[(&str, Plan)]) -> Cluster {
        let (towns, cut) = (BTreeMap::new(), BTreeSet::new());
        let mut cluster = Cluster { database: Memory::new(), towns, cut, is_database_up: true, starts: 0 };
        for (realm, plan) in realms {
            cluster.join(realm, plan.clone().build()).unwrap();
        }
        cluster
    }

    /// A town that may have been played in already.
    pub fn join(&mut self, realm: &str, town: Town) -> DatabaseResult {
        self.starts += 1;
        town.world_mut(|world| membership::apply_to_join(world, realm, self.starts));
        let (identity, holdings) = (cluster::identity(&town.world()).unwrap().clone(), Holdings::of(&town.world()));
        let admission = membership::admit(&mut self.database, &identity, &holdings)?;
        town.hub().take_from_cluster(&Input::Admitted(admission));
        self.towns.insert(realm.to_owned(), town);
        self.begin_run(realm);
        self.settle();
        Ok(())
    }

    /// Takes a town out of the test, as when its machine is gone. The database still lists it.
    pub fn take(&mut self, realm: &str) -> Town {
        self.cut(realm);
        self.towns.remove(realm).expect("there is no such realm")
    }

    pub fn realms(&self) -> Vec<String> {
        self.towns.keys().cloned().collect()
    }

    fn begin_run(&mut self, realm: &str) {
        self.starts += 1;
        self[realm].world_mut(|world| membership::begin_run(world, self.starts));
    }

    /// One round for one realm. Returns whether anything passed.
    #[track_caller]
    pub fn exchange(&mut self, realm: &str) -> bool {
        self.try_exchange(realm).unwrap()
    }

    pub fn try_exchange(&mut self, realm: &str) -> DatabaseResult<bool> {
        if !self.is_linked(realm) {
            return Ok(false);
        }
        let hub = self[realm].hub().clone();
        let identity = cluster::identity(&hub.world()).unwrap().clone();
        let was_up = cluster::status(&hub.world()) == Status::Up;
        let mut upload = cluster::next_upload(&hub.world(), 0);
        let telnet = Some(format!("{realm}.example:4000"));
        upload.heartbeat.addresses = Addresses { telnet, uo: Some(format!("{realm}.example:2593")), ssh: None };
        exchange::check_cursor(&mut self.database, &identity, upload.heartbeat.cursor)?;
        exchange::decide(&mut self.database, &identity, &upload.requests)?;
        self.database.note_heartbeat(realm, &upload.heartbeat);

        let broadcasts = hub.change(cluster::take_broadcasts);
        for (_, other) in self.towns.iter().filter(|(other, _)| *other != realm && self.is_linked(other)) {
            for payload in &broadcasts {
                other.hub().take_from_cluster(&Input::Broadcast { from: realm.into(), payload: payload.clone() });
            }
            other.stage.finish();
        }

        let inputs = exchange::download(&mut self.database, &identity, upload.heartbeat.cursor)?;
        for input in &inputs {
            hub.take_from_cluster(input);
        }
        self[realm].stage.finish();
        Ok(!was_up || !upload.requests.is_empty() || !broadcasts.is_empty() || inputs.len() > 1)
    }

    /// Exchanges until nothing waits for a realm that is linked.
    #[track_caller]
    pub fn settle(&mut self) {
        let mut quiet_rounds = 0;
        for _ in 0..1000 {
            let mut is_quiet = true;
            for realm in self.realms() {
                is_quiet &= !self.exchange(&realm);
            }
            // The second lets each hear the others' last heartbeats.
            quiet_rounds = if is_quiet { quiet_rounds + 1 } else { 0 };
            if quiet_rounds == 2 {
                return;
            }
        }
        panic!("the realms never stop sending");
    }

    fn is_linked(&self, realm: &str) -> bool {
        self.is_database_up && !self.cut.contains(realm)
    }

    /// Breaks one realm's link. The others see it as down after their next exchange.
    pub fn cut(&mut self, realm: &str) {
        self.cut.insert(realm.to_owned());
        if let Some(row) = self.database.realms.get_mut(realm) {
            row.realm.is_up = false;
        }
        self[realm].hub().take_from_cluster(&Input::Down("the test cut the link".to_owned()));
    }

    pub fn mend(&mut self, realm: &str) {
        self.cut.remove(realm);
    }

    pub fn stop_database(&mut self) {
        self.is_database_up = false;
        for town in self.towns.values() {
            town.hub().take_from_cluster(&Input::Down("the test stopped the database".to_owned()));
        }
    }

    pub fn start_database(&mut self) {
        self.is_database_up = true;
    }

    /// Moves every clock, the database's too, and then settles.
    #[track_caller]
    pub fn wait(&mut self, span: &str) {
        self.database.now = self.database.now.plus(humantime::parse_duration(span).unwrap());
        for town in self.towns.values_mut() {
            town.wait(span);
        }
        self.settle();
    }

    /// Through the real store. The realm is down until its next exchange.
    #[track_caller]
    pub fn restart(&mut self, realm: &str) {
        self[realm].restart();
        self.begin_run(realm);
    }

    pub fn back_up(&mut self, realm: &str) -> Backup {
        let backup = Backup(TempDir::new().unwrap());
        self[realm].stage.back_up(&backup.0.path().join("backup.db")).unwrap();
        backup
    }

    /// Nobody is logged in afterwards, and nobody can until the realm has caught up.
    pub fn restore(&mut self, realm: &str, backup: &Backup) {
        assert_eq!(self[realm].faults(), Vec::<String>::new());
        self[realm].stage.restore(&backup.0.path().join("backup.db")).unwrap();
        self[realm].world_mut(membership::mark_restored);
        self.begin_run(realm);
    }

    /// As the `decide` of a request from that realm.
    #[track_caller]
    pub fn with_database<T>(&mut self, realm: &str, work: impl FnOnce(&mut Database) -> DatabaseResult<T>) -> T {
        work(&mut Database::new(&mut self.database, realm)).unwrap()
    }

    #[track_caller]
    pub fn audit(&self) {
        for town in self.towns.values() {
            town.audit();
        }
    }
}
