//! A world stored by 0.1.0 opens whole. Every expected figure is one that 0.1.0 itself shows.

use std::{io::Write, path::Path, process::Stdio};

use liegeward::playtest::contains;
use rusqlite::Connection;

use super::read_kept;
use crate::ops::program::{Site, assert_has};

const NO_FAULT: &str = "No fault was found.";

fn site_without_database() -> Site {
    let site = Site::new();
    for path in ["liegeward.toml", "scripts/items/hourglass.lua", "templates/items/hourglass.toml"] {
        site.write(path, &read_kept(&format!("stored/{path}")));
    }
    site
}

fn write_database(path: &Path) {
    Connection::open(path).unwrap().execute_batch(&read_kept("stored/world.sql")).unwrap();
}

fn stored_site() -> Site {
    let site = site_without_database();
    write_database(&site.world.join("world.db"));
    site
}

fn play(site: &Site, name: &str, lines: &str) -> String {
    site.succeeds(&["repl", "--clock", "manual", "--as", name], lines)
}

/// Types a character's transcript between two audits. Its expected words must come in order, each on a later line.
fn replay(site: &Site, name: &str) {
    let transcript = read_kept(&format!("stored/{}.txt", name.to_lowercase()));
    let marked = |mark| transcript.lines().filter_map(move |line| line.trim().strip_prefix(mark));
    let typed: String = marked("> ").map(|line| format!("{line}\n")).collect();
    let read = play(site, name, &format!("#audit\n{typed}cancel\n#audit\n"));

    let mut unread = read.lines();
    for words in marked("< ") {
        assert!(unread.any(|line| contains(line, words)), "\nexpected next: {words}\nseen:\n{read}");
    }
    assert_eq!(read.matches(NO_FAULT).count(), 2, "{read}");
}

fn rows_of(path: &Path) -> Vec<String> {
    let database = Connection::open(path).unwrap();
    let query = "SELECT 'format ' || user_version FROM pragma_user_version UNION ALL SELECT record FROM header
        UNION ALL SELECT record FROM mobiles UNION ALL SELECT record FROM items
        UNION ALL SELECT book || key || record FROM entries ORDER BY 1";
    let mut rows = database.prepare(query).unwrap();
    rows.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[test]
fn an_employer_keeps_pets_hireling_servant_lease_and_script_timer() {
    let site = stored_site();
    site.succeeds(&["check"], "");
    replay(&site, "Mara");
    site.succeeds(&["check"], "");
}

#[test]
fn a_customer_keeps_mission_turn_and_goods_in_custody() {
    replay(&stored_site(), "Gil");
}

/// Each visit after the first reads what today's program stored.
#[test]
fn corpse_poison_spells_crime_and_jail_last_and_run_out() {
    let site = stored_site();
    for name in ["Una", "Vik", "Ivo"] {
        replay(&site, name);
    }
    site.succeeds(&["check"], "");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix signals")]
fn accounts_open_as_before_and_an_interrupted_trade_is_undone() {
    let site = stored_site();
    let server = site.serve(&["--clock", "manual"]);
    server.dial("connect Sly sesame").reads("Sold a lame horse");

    let mut pia = server.player_with("connect", "Pia", "sesame");
    let arrival = pia.expect("herd", "Tibs (pet, 1 slot)");
    assert!(!contains(&arrival, "Welcome to Jhelom, Pia"), "she was greeted again:\n{arrival}");
    pia.expect("inventory", "katana");
    pia.expect("balance", "is 500 gold");
    pia.expect("options", "width 60");
    pia.expect("#add apple", "You add an apple");

    let mut rolf = server.player_with("connect", "Rolf", "sesame");
    rolf.expect("balance", "is 500 gold");
    rolf.expect("status", "followers 0/5");

    // Nothing of the old trade stands in the way of a new one.
    pia.sends("Tibs transfer");
    pia.expect("Rolf", "You offer Tibs");
    pia.expect("accept", "accepted");
    rolf.expect("accept", "The trade with Pia is done.");
    rolf.expect("pets", "Tibs (pet, 1 slot)");

    server.signal("TERM");
    assert!(server.exits_well());
    site.succeeds(&["check"], "");
}

#[test]
fn one_who_left_the_chat_channel_is_still_off_it() {
    let site = stored_site();
    let server = site.serve(&["--clock", "manual"]);
    let mut pia = server.player_with("connect", "Pia", "sesame");
    let mut console = site.command(&["console", "--line", "--as", "Mara"]);
    let mut mara = console.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    server.logs("Mara came in");

    pia.expect("chat Anyone there?", "Anyone there?");
    pia.expect("tell Mara Good morrow", "Good morrow");
    mara.stdin.take().unwrap().write_all(b"balance\n").unwrap();
    let read = String::from_utf8(mara.wait_with_output().unwrap().stdout).unwrap();
    assert!(read.contains("Good morrow") && !read.contains("Anyone there?"), "{read}");
}

#[test]
fn the_database_is_kept_as_it_was_and_can_be_restored() {
    let site = stored_site();
    let (before, copy) = (rows_of(&site.world.join("world.db")), site.world.join("world.db.format-1"));
    assert_has(&play(&site, "Mara", "#set me bank 7\nbalance\n"), "is 7 gold");
    assert!(copy.exists());
    assert!(rows_of(&copy) == before, "the copy differs from what 0.1.0 stored");

    site.succeeds(&["restore", copy.to_str().unwrap()], "");
    assert_has(&play(&site, "Mara", "balance\n"), "is 4905 gold");
}

#[test]
fn a_backup_of_format_1_is_restored_whole_and_left_unchanged() {
    let site = site_without_database();
    let backup = site.folder.path().join("backup.db");
    write_database(&backup);
    let before = rows_of(&backup);
    site.succeeds(&["restore", "backup.db"], "");
    replay(&site, "Mara");
    assert!(rows_of(&backup) == before, "the backup was changed");
}
