//! What an operator meets, on real processes and a real database.

use std::{fs, time::Duration};

use liegeward_cluster::{DatabaseUrl, Session};
use liegeward_core::rules::cluster::exchange;

use super::{
    postgres::{PASSWORD, Postgres},
    realm::{LINKED, eventually, serve, settle, site, stop},
};
use crate::ops::program::{FREE_PORTS, Site, assert_has};

#[track_caller]
fn refuses_to_serve(site: &Site, words: &str) {
    let finished = site.run(&[&["serve"][..], &FREE_PORTS].concat(), "");
    assert!(!finished.succeeded);
    assert_has(&finished.errors, words);
    assert!(!finished.errors.contains(PASSWORD), "{}", finished.errors);
}

fn has_account(postgres: &Postgres, site: &Site, name: &str) -> bool {
    let is_shared = !postgres.sql(&format!("SELECT 1 FROM liegeward.records WHERE key = '{name}'")).is_empty();
    is_shared && site.succeeds(&["account", "list"], "").contains(name)
}

#[test]
fn a_wrong_url_is_refused_and_its_password_is_never_shown() {
    let site = Site::new();
    for (settings, cause) in [
        ("url = 'mysql://u:a-database-secret@127.0.0.1/x'\nrealm = 'north'", "it must read postgres://USER"),
        ("url = 'postgres://u:a@a-database-secret@127.0.0.1/x'\nrealm = 'north'", "written as %40"),
        ("url = 'postgres://u:a-database-secret@127.0.0.1/x?sslmode=on'\nrealm = 'north'", "its sslmode must be"),
        ("url = 'postgres://u:a-database-secret@127.0.0.1/x'", "cluster.realm must name"),
        ("url = 'postgres://u:a-database-secret@127.0.0.1/x", "liegeward.toml:2"),
        ("uri = 'postgres://127.0.0.1/x?password=a-database-secret'", "unknown field `uri`"),
        ("log_days = 'postgres://u:a-database-secret@127.0.0.1/x'", "liegeward.toml:2"),
        ("realm = 'the north'", "a realm's name is up to 24 letters"),
    ] {
        site.write("liegeward.toml", &format!("[cluster]\n{settings}\n"));
        refuses_to_serve(&site, cause);
    }
    site.refuses(&["check", "--set", "cluster.url=postgres://u:secret@127.0.0.1/x"], "other users can read");
}

#[test]
fn a_script_cannot_read_the_clusters_settings() {
    let town = crate::town::Town::with(&["cluster.url='postgres://u:secret@127.0.0.1/x'"]);
    assert_eq!(town.world().settings().for_scripts("cluster.url"), None);
    assert!(!format!("{:?}", town.world().settings().cluster).contains("secret@"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_wrong_password_version_or_name_stops_a_realm_with_one_message() {
    let mut postgres = Postgres::start();
    let north = site(&postgres, "north", "");
    let running = serve(&north);
    refuses_to_serve(&site(&postgres, "North", ""), "another process is running as the realm north");
    stop(running);
    refuses_to_serve(&site(&postgres, "north", ""), "the realm north is another world");

    let settings = postgres.settings("north");
    for (wrong, cause) in [
        (settings.replace(PASSWORD, "guess"), "password authentication failed"),
        (settings.replace("/postgres\"", "/nothing\""), "database \"nothing\" does not exist"),
        (settings.replace("north", "south"), "this world is the realm north, but cluster.realm is south"),
        (String::new(), "but cluster.url is not set"),
    ] {
        north.write("liegeward.toml", &wrong);
        refuses_to_serve(&north, cause);
    }
    north.write("liegeward.toml", &settings);

    postgres.sql("UPDATE liegeward.cluster SET message_version = 99, upgraded_by = 'south'");
    refuses_to_serve(&north, "the realm south has brought the cluster to schema 1 and messages 99");
    postgres.sql("UPDATE liegeward.cluster SET message_version = 1");
    let running = serve(&north);
    postgres.sql("UPDATE liegeward.cluster SET message_version = 0");
    refuses_to_serve(&site(&postgres, "south", ""), "still run with schema 1 and messages 0: north");
    stop(running);
    stop(serve(&north));

    postgres.kill();
    refuses_to_serve(&site(&postgres, "south", ""), "cannot use PostgreSQL at 127.0.0.1");
    assert!(!north.logs("").contains(PASSWORD));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn play_goes_on_while_the_database_is_dead_or_frozen_and_all_catches_up() {
    let mut postgres = Postgres::start();
    let (north, south) = (site(&postgres, "north", ""), site(&postgres, "south", ""));
    let (in_north, in_south) = (serve(&north), serve(&south));
    let mut mara = in_north.player("create", "Mara");
    eventually("south has the account", || has_account(&postgres, &south, "mara"));
    in_south.dial("create Mara/Other another-password").reads("That name is taken");

    postgres.freeze();
    in_north.logs("has not answered in 5 seconds");
    mara.expect("say still here", "still here");
    in_north.dial("create Odo open-sesame").reads("No account can be made");
    postgres.thaw();
    in_north.logs(LINKED);

    postgres.kill();
    stop(in_north);
    let in_north = north.serve(&[]);
    in_north.logs("The link to the other realms is down");
    in_north.player("connect", "Mara");
    north.succeeds(&["account", "password", "mara"], "a-new-password\n");
    postgres.start_again();
    in_north.logs(LINKED);
    eventually("the password reaches south", || {
        let hash = postgres.sql("SELECT count(*) FROM liegeward.journal WHERE entry LIKE '%SetPassword%'");
        hash == "1"
    });
    settle(&north);
    north.prints(&["check"], "", "The cluster is sound");

    postgres.sql("DELETE FROM liegeward.records WHERE book = 'characters'");
    north.refuses(&["check"], "north holds the character Mara, but the cluster does not have it there");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_played_world_joins_once_its_clashes_are_settled_and_leaves_again() {
    let postgres = Postgres::start();
    let (north, old) = (site(&postgres, "north", ""), Site::new());
    let (in_north, alone) = (serve(&north), old.serve(&[]));
    for name in ["Mara", "Odo"] {
        in_north.player("create", name);
        alone.player_with("create", name, "the-old-password");
    }
    stop(alone);
    settle(&north);
    old.write("liegeward.toml", &postgres.settings("south"));
    refuses_to_serve(&old, "`liegeward cluster join` brings them in");

    let mut terms = vec!["cluster", "join", "--same-account", "Mara", "--rename-character", "mara=Marion"];
    old.refuses(&terms, "already has the account odo the character Odo, which odo has in north Settle");
    old.prints(&["account", "list"], "", "mara: Mara");
    terms.extend(["--rename-account", "odo=otto", "--rename-character", "Odo=Otto"]);
    old.prints(&terms, "", "now the realm south");

    let in_south = serve(&old);
    in_south.dial("connect mara/Marion open-sesame");
    in_south.logs("Marion came in");
    in_south.player_with("connect", "Otto", "the-old-password");
    eventually("north has the account", || has_account(&postgres, &north, "otto"));
    north.refuses(&["cluster", "retire", "south"], "is running; stop it first");
    stop(in_south);
    north.refuses(&["cluster", "retire", "south"], "south still holds Marion, Otto");
    north.refuses(&["cluster", "bring-back", "east"], "the cluster has north and south");

    old.prints(&["cluster", "leave"], "", "The realm south has left");
    old.write("liegeward.toml", "");
    old.serve(&[]).player_with("connect", "Otto", "the-old-password");
    settle(&north);
    north.prints(&["check"], "", "The cluster is sound");
    assert!(!north.succeeds(&["cluster", "status"], "").contains("south"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_restored_realm_is_closed_until_it_has_caught_up_and_a_retired_one_does_not_start() {
    let mut postgres = Postgres::start();
    let (north, south) = (site(&postgres, "north", ""), site(&postgres, "south", ""));
    let in_north = serve(&north);
    in_north.player("create", "Mara");
    north.succeeds(&["backup", "early.db"], "");
    in_north.player("create", "Odo");
    stop(in_north);
    north.succeeds(&["restore", "early.db"], "");

    postgres.kill();
    let in_north = north.serve(&[]);
    in_north.dial("connect Mara open-sesame").reads("restored from a backup");
    postgres.start_again();
    in_north.logs(LINKED);
    in_north.player("connect", "Odo");
    stop(in_north);
    north.prints(&["check"], "", "The cluster is sound");

    stop(serve(&south));
    south.prints(&["cluster", "retire", "north", "--lose-characters"], "", "no longer in the cluster: Mara, Odo");
    refuses_to_serve(&north, "the realm north has been retired");
    north.prints(&["cluster", "leave"], "", "has left");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_recording_in_a_cluster_replays_with_no_database_and_holds_no_secret() {
    let postgres = Postgres::start();
    let (north, south) = (site(&postgres, "north", ""), site(&postgres, "south", ""));
    let in_north = serve(&north);
    in_north.player("create", "Mara");
    settle(&north);
    south.succeeds(&["repl", "--clock", "manual", "--record", "story.play"], "say hello\n");
    let story = fs::read_to_string(south.folder.path().join("story.play")).unwrap();
    assert!(story.contains("cluster {") && !story.contains("argon2") && !story.contains(PASSWORD), "{story}");
    drop((in_north, postgres));
    south.succeeds(&["playtest", "story.play"], "");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn tls_is_used_when_the_url_asks_and_a_strangers_certificate_is_refused() {
    let mut postgres = Postgres::start();
    let north = Site::new();
    let url = postgres.url().replace("127.0.0.1", "localhost");
    let parameters = "sslmode=require&sslrootcert=authority.pem&hostaddr=127.0.0.1";
    north.write("liegeward.toml", &format!("[cluster]\nrealm = 'north'\nurl = '{url}?{parameters}'"));
    north.write("authority.pem", include_str!("../telnet/renewed.crt"));
    refuses_to_serve(&north, "does not support TLS");

    let certificate = include_str!("../telnet/localhost.crt");
    postgres.write("data/server.crt", certificate.as_bytes());
    postgres.write("data/server.key", include_bytes!("../telnet/localhost.key"));
    postgres.sql("ALTER SYSTEM SET ssl = on");
    postgres.kill();
    postgres.start_again();
    refuses_to_serve(&north, "invalid peer certificate");

    north.write("authority.pem", certificate);
    let _running = serve(&north);
    let sql = "SELECT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name LIKE 'liegeward%'";
    assert_eq!(postgres.sql(sql), "t");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_database_drops_what_is_read_and_old_and_then_refuses_an_older_backup() {
    let postgres = Postgres::start();
    let north = site(&postgres, "north", "");
    let running = serve(&north);
    north.succeeds(&["backup", "early.db"], "");
    running.player("create", "Mara");
    stop(running);
    postgres.sql("UPDATE liegeward.journal SET written_at = now() - interval '31 days' WHERE number = 1");
    postgres.sql(
        "UPDATE liegeward.records SET value = NULL, written_at = now() - interval '31 days' WHERE book = 'accounts'",
    );

    let url = DatabaseUrl::parse(&postgres.url(), &north.world).unwrap();
    Session::visiting(url).unwrap().write(|storage| exchange::prune(storage, Duration::from_hours(24 * 30))).unwrap();
    assert_eq!(postgres.sql("SELECT min(number) FROM liegeward.journal"), "2");
    assert_eq!(postgres.sql("SELECT count(*) FROM liegeward.records WHERE value IS NULL"), "0");
    stop(serve(&north));
    north.succeeds(&["restore", "early.db"], "");
    refuses_to_serve(&north, "older than what the cluster keeps");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn whoever_sails_for_a_realm_that_then_dies_is_brought_back_and_is_not_there_when_it_returns() {
    let postgres = Postgres::start();
    let (north, south) = (site(&postgres, "north", ""), site(&postgres, "south", ""));
    let (in_south, in_north) = (serve(&south), serve(&north));
    let mut mara = in_north.player("create", "Mara");
    north.succeeds(&["account", "power", "Mara", "implementor"], "");
    mara.expect("#go jhelom_docks", "Jhelom Docks");
    settle(&north);
    in_south.signal("STOP");
    mara.expect("sail south", "You sail for the realm of south");
    eventually("she is at sea", || north.succeeds(&["cluster", "status"], "").contains("sailing to it 1"));
    drop(in_south);

    north.prints(&["cluster", "bring-back", "South"], "", "where they sailed from: Mara");
    let in_south = serve(&south);
    settle(&north);
    in_north.player("connect", "Mara");
    in_south.dial("connect Mara open-sesame").reads("Mara is in the realm of north");
    stop(in_south);
    south.prints(&["check"], "", "The cluster is sound");
}
