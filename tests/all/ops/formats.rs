//! A stored world of each format, which every later version must open whole. Those files never change.

use liegeward::Shard;
use liegeward_core::{
    model::{ItemId, MobileId},
    store::{self, DATABASE},
};
use rusqlite::Connection;
use serde_json::{Value, json};

use super::program::{Site, assert_has};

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

#[test]
fn a_world_of_format_1_keeps_every_field_of_its_mobiles_and_items() {
    let (site, database) = site_of(include_str!("format-1.sql"));
    let content = Shard::of_folder(&site.world).load(None).unwrap().into();
    // Loading is meant to replay the steps, and to log out whoever was in when the server died.
    let log_out = "UPDATE mobiles SET record = json_set(record, '$.presence', 'away') WHERE record -> 'player' NOTNULL";
    database.execute_batch(&format!("DELETE FROM steps; {log_out}")).unwrap();
    let world = store::inspect(&site.world.join(DATABASE), &content).unwrap().unwrap();
    let mut rows = database.prepare("SELECT * FROM mobiles UNION ALL SELECT * FROM items").unwrap();
    for row in rows.query_map([], |row| <(u32, String)>::try_from(row)).unwrap() {
        let (id, stored) = row.unwrap();
        let now = world.mobile(MobileId(id)).map_or_else(|_| json!(world.item(ItemId(id)).unwrap()), |it| json!(it));
        assert!(keeps(&now, &serde_json::from_str(&stored).unwrap()), "\nstored: {stored}\nnow: {now}");
    }
}

#[test]
fn a_world_of_format_1_is_sound_and_plays_on() {
    let (site, _) = site_of(include_str!("format-1.sql"));
    site.succeeds(&["check"], "");
    let lines = "pets\ntalk to Odo\nopening hours\n#inspect me\nbalance\n#servant Odo poll\nbalance\n";
    let read = site.succeeds(&["repl", "--clock", "manual", "--as", "Mara"], lines);
    for words in ["Bess", "stabled", "hireling", "Dawn to dusk.", "x:323", "4321", "4320"] {
        assert_has(&read, words);
    }
    site.prints(&["account", "list"], "", "pia: no characters; banned: Stole a horse");
}
