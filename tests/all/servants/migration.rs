//! What format 1 kept about servants elsewhere than it is now.

use liegeward_core::{
    store::{DATABASE, Store},
    world::World,
};
use rusqlite::Connection;

use super::*;

/// The world of format 1, after this SQL has been run on it.
fn migrated(change: &str) -> World {
    let folder = tempfile::tempdir().unwrap();
    let database = Connection::open(folder.path().join(DATABASE)).unwrap();
    database.execute_batch(include_str!("../ops/format-1-realm.sql")).unwrap();
    database.execute_batch(change).unwrap();

    std::fs::write(folder.path().join("liegeward.toml"), "[world]\nempty_field = true\n").unwrap();
    let content = liegeward::Shard::of_folder(folder.path()).load(None).unwrap().into();
    let (_store, world) = Store::open(folder.path(), content, 0).unwrap();
    world
}

#[test]
fn goods_left_with_a_merchant_keep_their_owner_and_a_scripts_own_prop_stays() {
    let (marked, scripted) = (ItemId(1_073_741_849), ItemId(1_073_741_844));
    let set_prop = "UPDATE items SET record = json_set(record, '$.details.props.left_by', 'the tide')";
    let world = migrated(&format!("{set_prop} WHERE id = {scripted}"));
    let (marked, scripted) = (world.item(marked).unwrap(), world.item(scripted).unwrap());
    assert_eq!((marked.left_by(), scripted.left_by()), (Some(MobileId(1)), None));
    assert!(marked.details().props.is_empty());
    assert_eq!(scripted.details().props["left_by"], "the tide");
}

#[test]
fn a_servants_starting_clothes_can_be_dropped_and_cannot_be_sold() {
    let world = migrated("");
    let shirt = world.item(ItemId(1_073_741_835)).unwrap();
    assert!(world.is_movable(shirt) && shirt.details().livery);
    assert!(goods::check_not_a_gift(shirt).is_err());
}
