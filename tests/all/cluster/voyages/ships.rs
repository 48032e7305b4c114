//! Being at sea, and what becomes of the record that stays behind.

use liegeward_core::rules::{characters, voyages};

use super::*;

#[test]
fn a_ship_turns_back_if_its_port_has_gone_down_before_the_database_hears_of_it() {
    let (mut cluster, mara) = harbour();
    let odo = employ_odo(&mut cluster[NORTH], mara);
    tame(&mut cluster[NORTH], mara, "dog", "Rex");
    cluster.casts_off("Mara", NORTH, SOUTH);
    cluster.cut(SOUTH);
    cluster.settle();
    cluster.comes_in("Mara", NORTH);
    cluster[NORTH].expect_heard(mara, "Your ship could not reach its port");
    cluster[NORTH].expect(mara, "use contract", "Manage Servant");
    assert!(cluster[NORTH].world().exists(odo.into()));
    assert_eq!((cluster.creatures_called("Rex"), cluster[NORTH].bank(mara)), (1, 1000));
    cluster.assert_balanced();
}

#[test]
fn one_who_is_brought_back_does_not_also_land_when_the_realm_returns() {
    let (mut cluster, mara) = harbour();
    tame(&mut cluster[NORTH], mara, "dog", "Rex");
    cluster.casts_off("Mara", NORTH, SOUTH);
    cluster.exchange(NORTH);
    // The south has heard of the ship, and has yet to ask for it.
    cluster.exchange(SOUTH);
    cluster.cut(SOUTH);
    cluster.settle();
    let refusal = cluster[NORTH].stage.log_in(mara).unwrap_err().to_string();
    assert_has(&refusal, "Mara is at sea, bound for the realm of south");

    assert_eq!(cluster.with_database(SOUTH, |database| voyages::bring_back(database, SOUTH)), ["Mara"]);
    cluster.mend(SOUTH);
    cluster.settle();
    cluster.comes_in("Mara", NORTH);
    assert_eq!((cluster.creatures_called("Rex"), cluster[NORTH].bank(mara)), (1, 1000));
    cluster.assert_balanced();
}

#[test]
fn a_restart_of_either_realm_at_any_step_leaves_one_of_everything() {
    let steps = [NORTH, SOUTH, SOUTH, NORTH];
    let (mut cluster, mara) = harbour();
    tame(&mut cluster[NORTH], mara, "dog", "Rex");
    for done in 0..=steps.len() {
        cluster.casts_off("Mara", NORTH, SOUTH);
        for realm in &steps[..done] {
            cluster.exchange(realm);
        }
        cluster.restart(NORTH);
        cluster.restart(SOUTH);
        cluster.settle();
        let there = cluster.comes_in("Mara", SOUTH);
        assert_eq!((cluster.creatures_called("Rex"), cluster[SOUTH].bank(there)), (1, 1000));
        cluster.assert_balanced();
        cluster.sails("Mara", SOUTH, NORTH);
    }
}

#[test]
fn a_character_deleted_abroad_loses_its_servants_and_land_at_home_and_frees_its_name() {
    let (mut cluster, mara) = harbour();
    let odo = employ_odo(&mut cluster[NORTH], mara);
    lease_a_stall(&mut cluster[NORTH], mara);
    let there = cluster.sails("Mara", NORTH, SOUTH);
    for realm in [NORTH, SOUTH] {
        assert_eq!(voyages::ties_abroad(&cluster[realm].world()).len(), 1);
    }
    cluster[SOUTH].log_out(there);
    cluster[SOUTH].world_mut(|world| characters::delete(world, there)).unwrap();
    cluster.settle();
    assert!(!cluster[NORTH].world().exists(odo.into()) && !cluster[NORTH].world().exists(mara.into()));
    let namesake = cluster[NORTH].player("Mara");
    cluster[NORTH].plays(namesake, &["#go jhelom_hall", "talk to trader"], "Lease the north stall");
    cluster.settle();
    cluster.assert_balanced();
}

#[test]
fn the_record_at_home_follows_a_renaming() {
    let (mut cluster, mara) = harbour();
    let there = cluster.sails("Mara", NORTH, SOUTH);
    cluster[SOUTH].log_out(there);
    cluster[SOUTH].hub().delete_character("mara", there).unwrap();
    cluster[SOUTH].hub().create_character("mara", &liegeward_core::protocol::NewCharacter::named("Mara")).unwrap();
    cluster.settle();
    assert_eq!(cluster[NORTH].world().mobile(mara).unwrap().name, "Mara2");
    assert_eq!(cluster[NORTH].world().character_named("Mara"), None);
}
