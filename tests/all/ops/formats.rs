//! Stored worlds of each format, which every later version must open whole. Those files never change.

use liegeward::Shard;
use liegeward_core::{
    model::{ItemId, MobileId},
    store::{DATABASE, Store},
};
use rusqlite::{Connection, types::FromSql};
use serde_json::{Value, json};

use super::program::{Site, assert_has};

/// Pets, a hireling, a servant, accounts and a journal of steps.
const HOUSEHOLD: &str = include_str!("format-1.sql");
/// Kingdoms, faith, missions, the market, land, magic and crime.
const REALM: &str = include_str!("format-1-realm.sql");
const WORLDS: [&str; 2] = [HOUSEHOLD, REALM];

fn site_of(dump: &str) -> (Site, Connection) {
    let site = Site::new();
    site.write("liegeward.toml", "[world]\nempty_field = true\n");
    let database = Connection::open(site.world.join(DATABASE)).unwrap();
    database.execute_batch(dump).unwrap();
    (site, database)
}

/// A field that was renamed would fall back to its default without a word. An empty one may be left out.
fn keeps(now: &Value, stored: &Value) -> bool {
    match (now, stored) {
        (_, Value::Object(fields)) => fields.iter().all(|(name, field)| keeps(&now[name], field)),
        (Value::Array(now), Value::Array(stored)) => {
            now.len() == stored.len() && now.iter().zip(stored).all(|(now, stored)| keeps(now, stored))
        }
        (Value::Null, _) => [json!(null), json!(0), json!(false), json!(""), json!([])].contains(stored),
        _ => now == stored,
    }
}

/// Every row of a query that gives where a record is, and the record.
fn assert_kept<A: FromSql, B: FromSql>(database: &Connection, query: &str, now: impl Fn(A, B) -> Value) {
    let mut rows = database.prepare(query).unwrap();
    for row in rows.query_map([], |row| <(A, B, String)>::try_from(row)).unwrap() {
        let (table, key, stored) = row.unwrap();
        let now = now(table, key);
        assert!(keeps(&now, &serde_json::from_str(&stored).unwrap()), "\nstored: {stored}\nnow: {now}");
    }
}

#[test]
fn a_stored_world_keeps_every_field_of_every_record() {
    for dump in WORLDS {
        let (site, database) = site_of(dump);
        let content = Shard::of_folder(&site.world).load(None).unwrap().into();
        // Loading is meant to replay the steps, and to log out whoever was in when the server died.
        let log_out =
            "UPDATE mobiles SET record = json_set(record, '$.presence', 'away') WHERE record -> 'player' NOTNULL";
        database.execute_batch(&format!("DELETE FROM steps; {log_out}")).unwrap();
        let (_store, mut world) = Store::open(&site.world, content, 0).unwrap();
        let header = world.take_changes().header;

        assert_kept(&database, "SELECT 0, * FROM header", |_: u8, _: u8| json!(header));
        assert_kept(&database, "SELECT 0, * FROM mobiles", |_: u8, id| json!(world.mobile(MobileId(id)).unwrap()));
        assert_kept(&database, "SELECT 0, * FROM items", |_: u8, id| json!(world.item(ItemId(id)).unwrap()));
        let tables: std::collections::BTreeMap<_, _> = world.tables.named().into_iter().collect();
        assert_kept(&database, "SELECT * FROM entries", |table: String, key: String| {
            tables[&*table].record(&key).unwrap()
        });
    }
}

#[test]
fn the_realm_of_format_1_is_sound_and_plays_on() {
    let (site, _) = site_of(REALM);
    site.succeeds(&["check"], "");
    let plays = |name, lines, expected: &[&str]| {
        let read = site.succeeds(&["repl", "--clock", "manual", "--as", name], lines);
        for words in expected {
            assert_has(&read, words);
        }
    };
    plays("Mara", "spells\ninventory\npets\nservants\n", &["Heal", "rune to home", "order: patrol", "bartender 6 21"]);
    plays(
        "Gil",
        "kingdom\nhistory\nfaith\njournal\n/market log\n/vendors\ntalk to Gest\ntreat\n",
        &[
            "Your rent is due",
            "Treasury: 2 gold",
            "the Marshal of Saltmarch, and an applicant to be the Admiral",
            "Gil takes office",
            "a follower of Payren",
            "The quiet way, step 1 of 2",
            "Done: Winter stores",
            "In stock: 20",
            "gems 2943 3000",
            "Ask me again",
        ],
    );
    site.succeeds(&["check"], "");
}

#[test]
fn the_household_of_format_1_is_sound_and_plays_on() {
    let (site, _) = site_of(HOUSEHOLD);
    site.succeeds(&["check"], "");
    let lines = "pets\ntalk to Odo\nopening hours\n#inspect me\nbalance\n#servant Odo poll\nbalance\n";
    let read = site.succeeds(&["repl", "--clock", "manual", "--as", "Mara"], lines);
    for words in ["Bess", "stabled", "hireling", "Dawn to dusk.", "x:323", "4321", "4320"] {
        assert_has(&read, words);
    }
    site.prints(&["account", "list"], "", "pia: no characters; banned: Stole a horse");
}
