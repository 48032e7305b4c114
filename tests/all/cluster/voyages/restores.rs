//! A realm is restored from a backup.

use super::*;

#[test]
fn one_who_has_left_since_is_not_doubled_nor_is_what_she_had_picked_up() {
    let (mut cluster, mara) = harbour();
    let town = &mut cluster[NORTH];
    let odo = employ_odo(town, mara);
    tame(town, mara, "dog", "Rex");
    let (find, stray) = (named_item(town, mara, "dagger", "a find"), town.add_mobile(mara, "horse"));
    town.world_mut(|world| world.mobile_mut(stray).unwrap().name = "Bess".into());
    town.types(mara, &format!("drop {find}"));
    let backup = cluster.back_up(NORTH);
    cluster[NORTH].types_all(mara, &[&format!("take {find}"), &format!("#tame {stray}"), "#set me bank 1500"]);
    let there = cluster.sails("Mara", NORTH, SOUTH);

    cluster.restore(NORTH, &backup);
    cluster.settle();
    assert_eq!(cluster.holders_of("Mara"), [SOUTH]);
    let counts = [cluster.creatures_called("Rex"), cluster.creatures_called("Bess"), cluster.items_called("a find")];
    assert_eq!((counts, cluster[NORTH].bank(mara), cluster[SOUTH].bank(there)), ([1; 3], 0, 1500));
    cluster.assert_balanced();

    cluster.sails("Mara", SOUTH, NORTH);
    cluster[NORTH].expect(mara, "use contract", "Manage Servant");
    assert!(cluster[NORTH].world().exists(odo.into()));
}

#[test]
fn one_who_has_come_since_arrives_again_as_she_came() {
    let (mut cluster, mara) = harbour();
    tame(&mut cluster[NORTH], mara, "dog", "Rex");
    let backup = cluster.back_up(SOUTH);
    let there = cluster.sails("Mara", NORTH, SOUTH);
    cluster[SOUTH].types(there, "#set me bank 3");
    cluster.restore(SOUTH, &backup);
    cluster.settle();
    let there = cluster.comes_in("Mara", SOUTH);
    assert_eq!((cluster[SOUTH].bank(there), cluster.creatures_called("Rex")), (1000, 1));
    cluster.assert_balanced();
}

#[test]
fn one_who_has_come_and_gone_several_times_ends_where_she_last_landed() {
    for restored in [NORTH, SOUTH] {
        let (mut cluster, mara) = harbour();
        tame(&mut cluster[NORTH], mara, "dog", "Rex");
        let backup = cluster.back_up(restored);
        cluster.sails("Mara", NORTH, SOUTH);
        cluster.sails("Mara", SOUTH, NORTH);
        let there = cluster.sails("Mara", NORTH, SOUTH);
        named_item(&mut cluster[SOUTH], there, "dagger", "a souvenir");
        cluster.sails("Mara", SOUTH, NORTH);
        cluster.restore(restored, &backup);
        cluster.settle();
        let mara = cluster.comes_in("Mara", NORTH);
        let counts = [cluster.creatures_called("Rex"), cluster.items_called("a souvenir")];
        assert_eq!((counts, cluster[NORTH].bank(mara)), ([1; 2], 1000));
        cluster.assert_balanced();
    }
}
