//! What format 1 kept about pets in props.

use liegeward_core::store::{DATABASE, Store};
use rusqlite::Connection;
use serde_json::json;

use super::*;

#[test]
fn foals_rests_and_corpses_leave_the_props_and_a_scripts_own_prop_stays() {
    let folder = tempfile::tempdir().unwrap();
    let database = Connection::open(folder.path().join(DATABASE)).unwrap();
    database.execute_batch(include_str!("../../released/0.1.0/stored/world.sql")).unwrap();
    let set_prop = r#"UPDATE mobiles SET record = json_set(record, '$.props."pet.corpses"', json('["mine"]'))"#;
    database.execute(&format!("{set_prop} WHERE id = 161"), []).unwrap();

    let content = crate::town::built_in_content();
    let (_store, world) = Store::open(folder.path(), content, 0).unwrap();
    let [mara, bess, dobbin, foal] = [159, 161, 162, 164].map(|id| world.mobile(MobileId(id)).unwrap());
    assert_eq!(json!(foal.breeding), json!({ "bred": true, "grown_at": 21_649_000 }));
    assert_eq!(json!(dobbin.breeding), json!({ "rested_at": 75_649_000 }));
    assert_eq!(json!(mara.player.as_ref().unwrap().keeper), json!({ "corpses": [1_073_742_815] }));
    assert!([mara, dobbin, foal].iter().all(|it| it.props.keys().all(|key| !key.starts_with("pet."))));
    assert_eq!(bess.props["pet.corpses"], json!(["mine"]));
}
