//! Three realms under travel, salaries and trade, while they and their database are killed at random.

mod players;
mod proxy;

use std::{sync::atomic::Ordering, thread, time::Duration};

use liegeward_core::{
    model::{Dice, LedgerReason},
    store::{self, DATABASE},
    world::World,
};
use players::{Harbour, LOGS_EACH, REALMS, SAILORS};
use proxy::Proxy;

use super::{
    postgres::Postgres,
    realm::{LINKED, serve, settle, stop},
};
use crate::{
    ops::program::{Serving, Site},
    town::built_in_content,
};

const SETTINGS: &str = "
[server]
password_hash_kib = 8
[limits]
commands_per_second = 0
[ultima.voyages]
rest_minutes = 0
[ultima.market]
lock_hours = 0
";

#[test]
#[ignore = "needs PostgreSQL"]
fn everything_exists_once_after_a_dozen_kills_and_a_restore() {
    survive(12);
}

/// `cargo test --release --test all after_200_kills -- --ignored --nocapture`
#[test]
#[ignore = "needs PostgreSQL, and takes ten minutes"]
fn everything_exists_once_after_200_kills_and_a_restore() {
    survive(200);
}

/// Ends the players' threads, even if the test fails.
struct Curfew<'a>(&'a Harbour);

impl Drop for Curfew<'_> {
    fn drop(&mut self) {
        self.0.is_over.store(true, Ordering::Relaxed);
    }
}

struct Fleet<'a> {
    harbour: &'a Harbour,
    servers: [Option<Serving>; 3],
    sites: [Site; 3],
    proxies: [Proxy; 3],
    postgres: Postgres,
}

impl Fleet<'_> {
    fn kill(&mut self, realm: usize) {
        self.harbour.ports.write().unwrap()[realm] = None;
        self.servers[realm] = None;
    }

    fn start(&mut self, realm: usize) {
        let server = self.servers[realm].insert(self.sites[realm].serve(&[]));
        self.harbour.ports.write().unwrap()[realm] = Some(server.telnet);
    }

    fn suffer(&mut self, kills: u32) {
        let mut dice = Dice::new(21);
        let pause = |dice: &mut Dice, most| thread::sleep(Duration::from_millis(dice.roll(0..=most)));
        for kill in 0..kills {
            pause(&mut dice, 3000);
            if dice.roll(0..=1) == 0 {
                self.proxies[dice.roll(0..=2) as usize].cut(dice.roll(0..=1) == 0);
                pause(&mut dice, 1500);
            }
            if kill == kills / 3 {
                self.sites[0].succeeds(&["backup", "midway.db"], "");
            }
            match dice.roll(0..=3) as usize {
                _ if kill == kills * 2 / 3 => {
                    self.kill(0);
                    self.sites[0].succeeds(&["restore", "midway.db"], "");
                    self.start(0);
                }
                3 => {
                    self.postgres.kill();
                    pause(&mut dice, 1000);
                    self.postgres.start_again();
                }
                realm => {
                    self.kill(realm);
                    self.start(realm);
                }
            }
        }
    }
}

impl Drop for Fleet<'_> {
    fn drop(&mut self) {
        *self.harbour.ports.write().unwrap() = Default::default();
    }
}

fn survive(kills: u32) {
    let (harbour, postgres) = (&Harbour::default(), Postgres::start());
    let proxies = [(); 3].map(|()| Proxy::to(postgres.port));
    let mut fleet =
        Fleet { harbour, servers: Default::default(), sites: [(); 3].map(|()| Site::new()), proxies, postgres };
    for (realm, name) in REALMS.iter().enumerate() {
        let ports = [fleet.postgres.port, fleet.proxies[realm].port].map(|port| format!(":{port}/"));
        let settings = fleet.postgres.settings(name).replace(&ports[0], &ports[1]);
        fleet.sites[realm].write("liegeward.toml", &format!("{settings}{SETTINGS}"));
        fleet.start(realm);
        let server = fleet.servers[realm].as_ref().unwrap();
        server.logs(LINKED);
        players::settle_in(realm, &fleet.sites[realm], server);
        // It waits until all of that is on disk.
        fleet.sites[realm].succeeds(&["account", "list"], "");
    }

    thread::scope(|scope| {
        let _curfew = Curfew(harbour);
        for (seed, name) in (0..).zip(SAILORS.as_flattened()) {
            scope.spawn(move || harbour.keep_sailing(name, seed));
        }
        for realm in 0..REALMS.len() {
            scope.spawn(move || harbour.keep_trading(realm));
        }
        fleet.suffer(kills);
    });

    for realm in 0..REALMS.len() {
        fleet.kill(realm);
        fleet.proxies[realm].cut(false);
        fleet.servers[realm] = Some(serve(&fleet.sites[realm]));
    }
    // Timers ask again for what an outage put off.
    thread::sleep(Duration::from_secs(5));
    settle(&fleet.sites[0]);
    for server in &mut fleet.servers {
        stop(server.take().unwrap());
    }
    assert_all_exists_once(&fleet, kills);
}

fn assert_all_exists_once(fleet: &Fleet, kills: u32) {
    for site in &fleet.sites {
        site.prints(&["check"], "", "The cluster is sound");
        let errors: Vec<_> = site.logs("").lines().filter(|line| line.contains("ERROR")).map(str::to_owned).collect();
        assert_eq!(errors, Vec::<String>::new());
    }
    let stored = |site: &Site| store::inspect(&site.world.join(DATABASE), &built_in_content()).unwrap().unwrap();
    let worlds: Vec<World> = fleet.sites.iter().map(stored).collect();
    let mobiles = || worlds.iter().flat_map(|world| world.all_mobiles().iter().filter(|it| !world.is_abroad(it.id)));
    let items = || worlds.iter().flat_map(|world| world.all_items().iter());
    for sailor in SAILORS.as_flattened() {
        for name in [sailor.to_string(), players::horse_of(sailor), players::servant_of(sailor)] {
            assert_eq!(mobiles().filter(|mobile| mobile.name.ends_with(&name)).count(), 1, "{name}");
        }
        let sword = players::sword_of(sailor);
        assert_eq!(items().filter(|item| item.details().name.as_deref() == Some(sword.as_str())).count(), 1, "{sword}");
    }

    assert!(worlds.iter().all(|world| world.tables.dues.count() == 0), "a salary is still owed");

    let held: u32 = items().filter(|item| item.template == "log").map(|item| item.amount).sum();
    let on_offer = "SELECT coalesce(sum((value::json #>> '{parcel,amount}')::int), 0) FROM liegeward.records \
                    WHERE book = 'market-lots' AND key LIKE 'log/%'";
    assert_eq!(held + fleet.postgres.sql(on_offer).parse::<u32>().unwrap(), 3 * LOGS_EACH);

    let flows = worlds.iter().flat_map(|world| world.tables.ledger.flows());
    let salaries: u128 =
        flows.filter(|(name, _)| *name == LedgerReason::SERVANT_SALARIES.name()).map(|(_, flow)| flow.destroyed).sum();
    let Harbour { voyages, sales, purchases, .. } = fleet.harbour;
    let [voyages, sales, purchases] = [voyages, sales, purchases].map(|count| count.load(Ordering::Relaxed));
    println!("{kills} kills: {voyages} voyages, {sales} sales, {purchases} purchases, {salaries} gold in salaries");
    assert!(voyages > kills / 2 && sales > 0 && purchases > 0 && salaries > 0, "the load did too little");
}
