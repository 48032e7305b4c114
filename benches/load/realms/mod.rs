//! Real processes in a cluster, on a PostgreSQL server that the benchmark starts.

mod crossing;
mod frozen;
mod messages;

use std::time::Duration;

use crate::{
    Bench,
    drivers::postgres::{self, Postgres},
    program::{Serving, Site},
    usage::metric,
};

/// Only a cluster that has hung takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// As an operator would run it.
fn durable_postgres() -> Postgres {
    Postgres::start_with(true)
}

pub fn measure(bench: &Bench) -> anyhow::Result<()> {
    if postgres::programs().is_none() {
        let missing = "not measured: PostgreSQL 15 or later is not installed (no initdb and psql were found)";
        anyhow::ensure!(bench.options.loads.is_empty(), "realms were {missing}");
        bench.row("Realms", "all", missing.to_owned());
        return Ok(());
    }
    crossing::measure(bench, crossing::USUAL_ITEMS)?;
    crossing::measure(bench, crossing::MOST_ITEMS)?;
    frozen::measure(bench)?;
    for count in [2, 8, 32] {
        // A ring of realms that take turns at two marks needs an even number.
        messages::measure(bench, bench.scaled(count).next_multiple_of(2))?;
    }
    Ok(())
}

struct Realm {
    server: Serving,
    site: Site,
}

impl Realm {
    fn start(postgres: &Postgres, name: &str, arguments: &[&str]) -> Realm {
        let site = Site::new();
        site.write("liegeward.toml", &postgres.settings(name));
        Realm { server: site.serve(arguments), site }
    }

    fn metric(&self, name: &str) -> Option<f64> {
        metric(&self.server, name)
    }

    fn wait_for(&self, metric: &str, wanted: f64) -> anyhow::Result<()> {
        let began = std::time::Instant::now();
        while self.metric(metric) != Some(wanted) {
            anyhow::ensure!(began.elapsed() < PATIENCE, "the metric {metric} never came to {wanted}");
            std::thread::sleep(Duration::from_millis(20));
        }
        Ok(())
    }

    fn wait_to_see(&self, other: &str) -> anyhow::Result<()> {
        self.wait_for(&format!("realm_up{{realm=\"{other}\"}}"), 1.0)
    }
}
