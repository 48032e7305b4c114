//! What format 1 kept about servants elsewhere than it is now.

use liegeward_core::store::{DATABASE, Store};
use rusqlite::Connection;

use super::*;

#[test]
fn goods_left_with_a_merchant_keep_their_owner_and_a_scripts_own_prop_stays() {
    let folder = tempfile::tempdir().unwrap();
    let (marked, scripted) = (ItemId(1_073_741_849), ItemId(1_073_741_844));
    let database = Connection::open(folder.path().join(DATABASE)).unwrap();
    database.execute_batch(include_str!("../ops/format-1-realm.sql")).unwrap();
    let set_prop = "UPDATE items SET record = json_set(record, '$.details.props.left_by', 'the tide') WHERE id = ?";
    database.execute(set_prop, [scripted.0]).unwrap();

    std::fs::write(folder.path().join("liegeward.toml"), "[world]\nempty_field = true\n").unwrap();
    let content = liegeward::Shard::of_folder(folder.path()).load(None).unwrap().into();
    let (_store, world) = Store::open(folder.path(), content, 0).unwrap();
    let (marked, scripted) = (world.item(marked).unwrap(), world.item(scripted).unwrap());
    assert_eq!((marked.left_by(), scripted.left_by()), (Some(MobileId(1)), None));
    assert!(marked.details().props.is_empty());
    assert_eq!(scripted.details().props["left_by"], "the tide");
}
