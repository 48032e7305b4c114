//! Contracts, deeds and leases outside their own realm.

use liegeward_core::model::{ItemPlace, LedgerReason};

use super::*;

#[test]
fn a_contract_travels_and_cannot_change_hands_until_it_is_home() {
    let (mut cluster, mara) = harbour_in(Cluster::of(&[NORTH, SOUTH, "west"]));
    let odo = employ_odo(&mut cluster[NORTH], mara);
    let original = packed(&cluster[NORTH], mara, "contract").unwrap();
    let there = cluster.sails("Mara", NORTH, SOUTH);
    let town = &mut cluster[SOUTH];
    let pia = town.player("Pia");
    town.types(pia, "#go jhelom_docks");
    town.expect(there, "look contract", "For Odo, in the realm of north");
    town.expect(there, "use contract", "For Odo, in the realm of north");
    town.add(there, "bag");
    town.expect(there, "put contract in bag", "You put");
    for line in ["drop contract", "give contract to Pia", "drop bag", "give bag to Pia"] {
        town.expect(there, line, "cannot change hands outside the realm of north");
    }
    town.types(there, "trade Pia");
    town.types(pia, "yes");
    town.expect(there, "offer bag", "cannot change hands outside the realm of north");
    town.log_out(pia);

    cluster.sails("Mara", SOUTH, "west");
    cluster.sails("Mara", "west", NORTH);
    let town = &mut cluster[NORTH];
    assert_eq!((packed(town, mara, "contract"), banked(town, mara)), (Some(original), vec![]));
    let heir = town.player("Heir");
    town.types(heir, "#go jhelom_docks");
    town.types(mara, "drop contract");
    town.expect(heir, "take contract", "You now employ Odo");
    assert!(town.world().exists(odo.into()));
    cluster.settle();
    cluster.assert_balanced();
}

#[test]
fn no_death_script_or_shop_abroad_can_lose_a_lease() {
    let (mut cluster, mara) = harbour();
    lease_a_stall(&mut cluster[NORTH], mara);
    let there = cluster.sails("Mara", NORTH, SOUTH);
    let town = &mut cluster[SOUTH];
    let lease = packed(town, there, "lease").unwrap();
    town.world_mut(|world| world.move_item(lease, ItemPlace::Ground(world.position_of(there).unwrap()))).unwrap();
    town.expect_heard(there, "is in your pack again");
    town.types_all(there, &["#go jhelom_hall", "sell lease"]);
    town.add(there, "bag");
    town.types_all(there, &["put lease in bag", "#kill me", "#resurrect me", "#go jhelom_docks"]);
    assert_eq!(packed(town, there, "lease"), Some(lease));

    town.world_mut(|world| world.remove_item(lease, LedgerReason::SCRIPTS)).unwrap();
    town.wait("5m");
    cluster.sails("Mara", SOUTH, NORTH);
    assert_eq!(banked(&cluster[NORTH], mara), ["a lease"]);
}

#[test]
fn a_blank_contract_is_goods_like_any_other() {
    let (mut cluster, mara) = harbour();
    cluster[NORTH].add(mara, "servant_contract");
    let there = cluster.sails("Mara", NORTH, SOUTH);
    cluster[SOUTH].plays(there, &["#go sandbox", "use contract", "Odo", "male"], "enters your service");
}
