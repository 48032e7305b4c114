//! Salaries and rents of one who is abroad.

use liegeward_core::{
    model::{Gold, LedgerReason},
    rules::goods::money,
};

use super::*;

/// Mara is in the south with so much in the bank, and Odo works for her in the north.
fn employer_abroad(bank: u64) -> (Cluster, MobileId, MobileId) {
    let (mut cluster, mara) = harbour();
    let odo = employ_odo(&mut cluster[NORTH], mara);
    cluster[NORTH].types(mara, &format!("#set me bank {bank}"));
    let there = cluster.sails("Mara", NORTH, SOUTH);
    (cluster, there, odo)
}

/// Only the north's clock runs, which is all that a salary needs.
fn pass(cluster: &mut Cluster, span: &str) {
    cluster[NORTH].wait(span);
    for _ in 0..4 {
        cluster.settle();
        cluster[NORTH].wait("3s");
    }
    cluster.settle();
}

fn is_employed(cluster: &Cluster, servant: MobileId) -> bool {
    cluster[NORTH].world().exists(servant.into())
}

#[test]
fn a_salary_comes_from_the_bank_abroad_and_the_warning_and_the_notice_go_there() {
    let (mut cluster, there, odo) = employer_abroad(5);
    pass(&mut cluster, "3h");
    assert_eq!(cluster[SOUTH].bank(there), 3);
    assert!(!contains(&cluster[SOUTH].heard(there), "warns you"));
    pass(&mut cluster, "3h");
    cluster[SOUTH].expect_heard(there, "Odo warns you that your bank holds 1 gold");
    pass(&mut cluster, "3h");
    cluster[SOUTH].expect_heard(there, "Odo has quit, because your bank could not cover the salary of 2 gold");
    assert_eq!((cluster[SOUTH].bank(there), is_employed(&cluster, odo)), (1, false));
    cluster.assert_balanced();
}

#[test]
fn gold_that_has_come_in_at_home_counts_with_the_bank_abroad() {
    let (mut cluster, there, odo) = employer_abroad(1);
    let mara = cluster[NORTH].world().character_named("Mara").unwrap();
    cluster[NORTH].world_mut(|world| money::credit(world, mara, Gold(3), LedgerReason::STAFF)).unwrap();
    pass(&mut cluster, "6h");
    assert_eq!((cluster[NORTH].bank(mara), cluster[SOUTH].bank(there), is_employed(&cluster, odo)), (0, 0, true));
    cluster.assert_balanced();
}

#[test]
fn nobody_quits_over_an_outage_and_every_day_of_it_is_paid_afterwards() {
    let (mut cluster, there, odo) = employer_abroad(100);
    cluster.stop_database();
    pass(&mut cluster, "6h");
    cluster.restart(NORTH);
    cluster.start_database();
    cluster.cut(SOUTH);
    pass(&mut cluster, "3h");
    cluster.restart(NORTH);
    assert_eq!((cluster[SOUTH].bank(there), cluster[NORTH].world().tables.dues.count()), (100, 3));
    cluster.mend(SOUTH);
    pass(&mut cluster, "1s");
    assert_eq!((cluster[SOUTH].bank(there), is_employed(&cluster, odo)), (94, true));
    assert_eq!(cluster[NORTH].world().tables.dues.count(), 0);
    cluster.assert_balanced();
}

#[test]
fn a_salary_that_falls_due_at_sea_is_paid_on_landing() {
    let (mut cluster, mara) = harbour();
    let odo = employ_odo(&mut cluster[NORTH], mara);
    cluster.casts_off("Mara", NORTH, SOUTH);
    cluster.exchange(NORTH);
    cluster.cut(SOUTH);
    pass(&mut cluster, "3h");
    cluster.mend(SOUTH);
    pass(&mut cluster, "1s");
    let there = cluster.comes_in("Mara", SOUTH);
    assert_eq!((cluster[SOUTH].bank(there), is_employed(&cluster, odo)), (998, true));
    cluster.assert_balanced();
}

#[test]
fn sailing_home_as_the_bill_goes_out_does_not_dodge_it() {
    let (mut cluster, _, _) = employer_abroad(100);
    cluster[NORTH].wait("3h");
    cluster.exchange(NORTH);
    let mara = cluster.sails("Mara", SOUTH, NORTH);
    pass(&mut cluster, "1s");
    assert_eq!(cluster[NORTH].bank(mara), 98);
    cluster.assert_balanced();
}

#[test]
fn rent_comes_from_abroad_and_an_unpaid_lease_ends_for_good() {
    let (mut cluster, mara) = harbour();
    cluster[NORTH].types(mara, "#set me bank 7");
    lease_a_stall(&mut cluster[NORTH], mara);
    let there = cluster.sails("Mara", NORTH, SOUTH);
    pass(&mut cluster, "3h");
    cluster[SOUTH].expect_heard(there, "will not cover tomorrow's rent of 5 gold");
    pass(&mut cluster, "3h");
    cluster[SOUTH].expect_heard(there, "Your lease of the north stall of Jhelom Market has ended");
    cluster.sails("Mara", SOUTH, NORTH);
    assert_eq!((cluster[NORTH].bank(mara), packed(&cluster[NORTH], mara, "lease")), (2, None));
    cluster.assert_balanced();
}

#[test]
fn a_restore_of_either_realm_charges_no_day_twice() {
    for restored in [NORTH, SOUTH] {
        let (mut cluster, there, odo) = employer_abroad(100);
        let backup = cluster.back_up(restored);
        pass(&mut cluster, "3h");
        cluster.restore(restored, &backup);
        cluster.settle();
        if restored == NORTH {
            pass(&mut cluster, "3h");
        }
        assert_eq!((cluster[SOUTH].bank(there), is_employed(&cluster, odo)), (98, true));
        cluster.assert_balanced();
    }
}
