//! What format 1 kept about stats and gates elsewhere than it is now.

use liegeward_core::{
    model::Lock,
    store::{DATABASE, Store},
};
use rusqlite::Connection;
use serde_json::json;

use super::*;

#[test]
fn a_players_locks_and_waits_and_where_a_spells_gate_leads_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let database = Connection::open(folder.path().join(DATABASE)).unwrap();
    database.execute_batch(include_str!("../ops/format-1-realm.sql")).unwrap();
    let learned = r#"UPDATE mobiles SET record = json_set(record, '$.player.stat_locks', json('["down","locked","up"]'),
        '$.player.sleep_bonus_until', 7000, '$.fighter.next_stat_gain', json('[1,2,3]')) WHERE id = 1"#;
    database.execute(learned, []).unwrap();
    let (gate, teleporter) = (ItemId(1_073_741_849), ItemId(1_073_741_844));
    let to = json!(Position { x: 300, y: 310, ..Position::default() });
    let set_details = "UPDATE items SET record = json_set(record, '$.details', json(?)) WHERE id = ?";
    let of_a_gate = json!({ "props": { "to": to }, "alarms": { "magic.gate": 900_000_000 } });
    database.execute(set_details, (of_a_gate.to_string(), gate.0)).unwrap();
    database.execute(set_details, (json!({ "props": { "to": to } }).to_string(), teleporter.0)).unwrap();

    std::fs::write(folder.path().join("liegeward.toml"), "[world]\nempty_field = true\n").unwrap();
    let content = liegeward::Shard::of_folder(folder.path()).load(None).unwrap().into();
    let (_store, world) = Store::open(folder.path(), content, 0).unwrap();

    let learner = &world.player(MobileId(1)).unwrap().learner;
    assert_eq!(learner.stat_locks(), [Lock::Down, Lock::Locked, Lock::Up]);
    assert_eq!(learner.sleep_bonus_until().0, 7000);
    assert_eq!(json!(learner)["next_stat_gain"], json!([1, 2, 3]));
    let (gate, teleporter) = (world.item(gate).unwrap().details(), world.item(teleporter).unwrap().details());
    assert_eq!(json!(gate.gate), json!({ "leads_to": to, "opened_by": null }));
    assert!(gate.props.is_empty());
    assert_eq!((teleporter.gate, &teleporter.props["to"]), (None, &to));
}
