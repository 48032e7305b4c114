//! What an operator's monitoring sees of a cluster, and talk between real processes.

use super::{
    postgres::{PASSWORD, Postgres},
    realm::{eventually, serve, site, stop},
};
use crate::ops::program::{Serving, assert_has};

#[track_caller]
fn shows(realm: &Serving, metric: &str) {
    eventually(metric, || realm.get("/metrics").lines().any(|line| line.starts_with(&format!("liegeward_{metric}"))));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn health_and_the_metrics_follow_the_realms_and_the_database_while_talk_and_bans_cross() {
    let mut postgres = Postgres::start();
    let (north_site, south_site) = (site(&postgres, "north", ""), site(&postgres, "south", ""));
    let (north, south) = (serve(&north_site), serve(&south_site));
    let (mut mara, mut odo) = (north.player("create", "Mara"), south.player("create", "Odo"));
    shows(&north, "realm_players{realm=\"south\"} 1");
    assert_has(&north.get("/health"), "200 OK");
    eventually("Odo is listed", || mara.expect("who\r\nsay Done", "You say").contains("Odo"));
    mara.sends("chat Anyone south?");
    odo.reads("Anyone south?");
    odo.sends("tell Mara Here");
    mara.reads("Odo tells you");

    stop(south);
    shows(&north, "realm_up{realm=\"south\"} 0");
    mara.expect("mail Odo Come north", "south, which is down");
    shows(&north, "realm_unread{realm=\"south\"} 1");
    let south = serve(&south_site);
    let mut odo = south.player("connect", "Odo");
    odo.expect("mail", "Come north");

    postgres.kill();
    shows(&north, "cluster_database_up 0");
    let health = north.get("/health");
    assert!(health.contains("503") && health.contains("out of reach") && !health.contains(PASSWORD), "{health}");
    north_site.succeeds(&["account", "ban", "Odo", "1d", "Rude"], "");
    postgres.start_again();
    odo.reads("This account is banned until");
    shows(&north, "cluster_database_up 1");
    eventually("the realm is healthy", || north.get("/health").contains("200 OK"));
}
