//! The creatures, traders and chests of `templates/mobiles/britannia/`, which only a shard's own spawns place.

use crate::town::Town;

#[test]
fn a_monster_attacks_on_sight() {
    let mut town = Town::new();
    let mara = town.commoner("Mara");
    town.add_mobile(mara, "balron");
    town.wait("60s");
    assert!(!town.world().mobile(mara).unwrap().is_alive());
}

#[test]
fn a_lesser_trader_keeps_the_shop_of_his_trade() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.add_mobile(mara, "weaponsmith");
    town.add_item(mara, "gold 100");
    town.expect(mara, "buy dagger", "30 gold");
}

#[test]
fn a_chest_hurts_the_unskilled_until_its_lock_breaks_and_pays_once() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let chest = town.add_item(mara, "treasure_chest_level_1");
    town.expect(mara, "use chest", "a trap goes off");
    town.expect(mara, "use chest", "not steady yet");
    town.wait("5s");
    town.expect_no(mara, "use chest", "You take");
    town.wait("5s");
    town.expect(mara, "use chest", "The chest falls apart");
    assert!(town.world().item(chest).is_err());
    town.audit();
}
