//! The figures that Prometheus reads.

use prometheus_client::{
    encoding::text::encode,
    metrics::{counter::ConstCounter, gauge::ConstGauge},
    registry::Registry,
};

use super::Server;

impl Server {
    pub(super) fn metrics(&self) -> String {
        let (world, totals, store) = (self.hub.world(), self.hub.totals(), self.store.borrow().health());
        let longest = self.hub.load_history().iter().rev().take(60).map(|it| it.longest_tick_ms).fold(0.0, f64::max);
        let mut registry = Registry::with_prefix("liegeward");
        for (name, help, value) in [
            ("players", "Characters in the world", world.online_count() as f64),
            ("connections", "Open UO and telnet connections", self.hub.connections().into()),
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
        for (name, help, value) in [
            ("commands", "Commands from players", totals.commands as f64),
            ("commands_too_fast", "Commands refused for their rate", totals.commands_too_fast as f64),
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
        let mut text = String::new();
        encode(&mut text, &registry).map(|()| text).unwrap_or_default()
    }
}
