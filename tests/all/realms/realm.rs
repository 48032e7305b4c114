//! Realms that are real processes.

use std::{
    thread,
    time::{Duration, Instant},
};

use super::postgres::Postgres;
use crate::ops::program::{Serving, Site};

/// Only a cluster that has hung takes this long.
const PATIENCE: Duration = Duration::from_secs(90);
pub const LINKED: &str = "is linked to its cluster";

/// A world's folder, with the settings of that realm and any more.
pub fn site(postgres: &Postgres, realm: &str, more: &str) -> Site {
    let site = Site::new();
    site.write("liegeward.toml", &format!("{}{more}", postgres.settings(realm)));
    site
}

/// Returns once it has caught up.
pub fn serve(site: &Site) -> Serving {
    let serving = site.serve(&[]);
    serving.logs(LINKED);
    serving
}

pub fn stop(serving: Serving) {
    serving.signal("TERM");
    assert!(serving.exits_well());
}

/// For what passes between processes in its own time.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "this never came about: {what}");
        thread::sleep(Duration::from_millis(100));
    }
}

/// Until no realm has anything to send or to read.
#[track_caller]
pub fn settle(any: &Site) {
    eventually("the realms settle", || {
        let status = any.run(&["cluster", "status"], "");
        status.succeeded && status.out.lines().all(|line| line.ends_with("sailing to it 0, unread 0, unsent 0"))
    });
}
