//! The figures that Prometheus reads.

use std::sync::atomic::AtomicU64;

use liegeward_core::{
    model::calendar,
    rules::{
        cluster::{self, Realm, Status},
        staff::{economy, realms},
    },
    world::World,
};
use prometheus_client::{
    encoding::text::encode,
    metrics::{
        counter::{ConstCounter, Counter},
        family::Family,
        gauge::{ConstGauge, Gauge},
    },
    registry::Registry,
};

use super::Server;

type Labels = Vec<(&'static str, String)>;
type Counters = Family<Labels, Counter<f64, AtomicU64>>;
type Gauges = Family<Labels, Gauge<f64, AtomicU64>>;

impl Server {
    pub(super) fn metrics(&self) -> String {
        let (world, totals, store) = (self.hub.world(), self.hub.totals(), self.store.borrow().health());
        let longest = self.hub.load_history().iter().rev().take(60).map(|it| it.longest_tick_ms).fold(0.0, f64::max);
        let mut registry = Registry::with_prefix("liegeward");
        for (name, help, value) in [
            ("players", "Characters in the world", world.online_count() as f64),
            ("connections", "Open UO, telnet and SSH connections", self.hub.connections().into()),
            ("accounts", "Accounts", world.tables.accounts.len() as f64),
            ("mobiles", "Characters and creatures", world.all_mobiles().len() as f64),
            ("items", "Items", world.all_items().len() as f64),
            ("uptime_seconds", "Time since the start", self.opened.elapsed().as_secs_f64()),
            ("longest_tick_seconds", "The longest that the world was held in the last minute", longest / 1000.0),
            (
                "longest_cut_seconds",
                "The longest that the world was ever held for the store",
                totals.longest_checkpoint.as_secs_f64(),
            ),
            ("store_wal_bytes", "The size of the database's write-ahead log", store.wal_bytes as f64),
            ("store_failing", "1 while changes cannot be written", store.trouble.is_some().into()),
            (
                "store_commit_seconds",
                "How long the last commit took, off the world's thread",
                store.last_commit.as_secs_f64(),
            ),
        ] {
            registry.register(name, help, ConstGauge::new(value));
        }
        if let Some(longest) = self.store.borrow().longest_copy() {
            let help = "The most CPU time that the world ever spent on one checkpoint";
            registry.register("longest_cut_cpu_seconds", help, ConstGauge::new(longest.as_secs_f64()));
        }
        for (name, help, value) in [
            ("commands", "Commands from players", totals.commands as f64),
            ("commands_too_fast", "Times that input waited for its rate", totals.commands_too_fast as f64),
            ("faults", "Mistakes in the program, a script or a template", totals.faults as f64),
            ("panics", "Times that the world went back to its last checkpoint", totals.panics as f64),
            ("failed_logins", "Logins with a wrong name or password", totals.failed_logins as f64),
            (
                "busy_seconds",
                "Time that the world's thread spent on commands, ticks and checkpoints",
                totals.busy.as_secs_f64(),
            ),
            ("store_commits", "Transactions committed", store.commits as f64),
            ("store_failures", "Transactions that failed", store.failures as f64),
            ("store_records", "Records written", store.records_written as f64),
        ] {
            registry.register(name, help, ConstCounter::new(value));
        }
        register_economy(&world, &mut registry);
        if cluster::is_member(&world) {
            register_cluster(&world, &mut registry);
        }
        let mut text = String::new();
        encode(&mut text, &registry).map(|()| text).unwrap_or_default()
    }
}

fn register_cluster(world: &World, registry: &mut Registry) {
    let status = cluster::status(world);
    let is_down = matches!(status, Status::Down(_));
    for (name, help, value) in [
        ("cluster_database_up", "1 while the cluster's database answers", f64::from(!is_down)),
        ("cluster_catching_up", "1 while this realm applies what it has missed", (status == Status::CatchingUp).into()),
        ("cluster_outbox", "This realm's requests that have no answer yet", cluster::outbox_len(world) as f64),
    ] {
        registry.register(name, help, ConstGauge::new(value));
    }
    // Old figures would pass for new ones.
    if is_down {
        return;
    }
    let mut for_each_realm = |name: &str, help: &str, value: &dyn Fn(&Realm) -> f64| {
        let gauges = Gauges::default();
        for realm in cluster::realms(world) {
            gauges.get_or_create(&vec![("realm", realm.name.to_string())]).set(value(realm));
        }
        registry.register(name, help, gauges);
    };
    for_each_realm("realm_up", "1 while the realm is up", &|realm| realm.is_up.into());
    for_each_realm("realm_players", "Characters in the realm's world", &|realm| realm.players.into());
    for_each_realm("realm_unsent", "The realm's requests that have no answer yet", &|realm| realm.unsent as f64);
    for_each_realm("realm_unread", "Messages and answers that wait for the realm", &|realm| realm.unread as f64);
    for_each_realm("realm_silent_seconds", "Time since the realm's last heartbeat", &|realm| {
        realms::silence(world, realm).as_secs_f64()
    });
}

fn register_economy(world: &World, registry: &mut Registry) {
    let (ledger, today) = (&world.tables.ledger, calendar::day_number(world.now()));
    let (created, destroyed) = (Counters::default(), Counters::default());
    for (name, flow) in ledger.flows() {
        created.get_or_create(&vec![("source", name.to_string())]).inc_by(flow.created as f64);
        destroyed.get_or_create(&vec![("sink", name.to_string())]).inc_by(flow.destroyed as f64);
    }
    let (created_today, destroyed_today) = (Gauges::default(), Gauges::default());
    for (name, flow) in ledger.flows_on(today) {
        created_today.get_or_create(&vec![("source", name.to_string())]).set(flow.created as f64);
        destroyed_today.get_or_create(&vec![("sink", name.to_string())]).set(flow.destroyed as f64);
    }
    let gained_today = Gauges::default();
    for gainer in economy::top_gainers(ledger, today..=today) {
        gained_today.get_or_create(&vec![("account", gainer.account.to_string())]).set(gainer.total as f64);
    }
    registry.register("gold", "Gold in the world", ConstGauge::new(economy::gold_in_world(ledger) as f64));
    registry.register("gold_created", "Gold that each source has paid since the world began", created);
    registry.register("gold_destroyed", "Gold that each sink has taken since the world began", destroyed);
    registry.register("gold_created_today", "Gold that each source has paid this game day", created_today);
    registry.register("gold_destroyed_today", "Gold that each sink has taken this game day", destroyed_today);
    registry.register("gold_gained_today", "The accounts that sources have paid most this game day", gained_today);
}
