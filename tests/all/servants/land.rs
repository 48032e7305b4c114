use super::*;

const SUMMON: &[&str] = &["#add servant_contract", "use contract"];

/// Odo stands on land in the sandbox that Pia has since claimed.
fn claimed() -> (House, MobileId, MobileId) {
    let (mut house, mara, pia) = house();
    house.plays(pia, &["#add land_deed", "use deed", "yes"], "This land is now yours");
    (house, mara, pia)
}

#[test]
fn each_capital_has_a_trader_who_sells_contracts_and_deeds_and_lets_stalls_and_an_inn() {
    for (capital, premises) in [("jhelom", "north stall"), ("britain", "inn"), ("trinsic", "southwest stall")] {
        let (mut house, mara, pia) = house();
        house.types_all(pia, &[&format!("#go {capital}_hall"), "talk to trader", "contract", "talk to trader", "deed"]);
        assert_eq!((house.count(pia, "servant_contract"), house.count(pia, "land_deed"), house.bank(pia)), (1, 1, 400));
        house.expect(pia, "use contract", "A servant may stand only on land");
        house.plays(pia, &["talk to trader", premises], "You lease");
        house.plays(pia, &["talk to trader", "northeast"], "only one place to each tenant");
        house.plays(pia, &["use lease", "walk there", "use contract", "Bess", "female"], "Bess enters your service");
        let offered =
            house.plays(mara, &[&format!("#go {capital}_hall"), "talk to trader"], "Lease the northeast stall");
        assert!(!contains(&offered, &format!("Lease *{premises}")), "{offered}");
    }
}

#[test]
fn rent_comes_from_the_bank_each_day_and_an_unpaid_lease_ends() {
    let (mut house, _, pia) = house();
    house.types_all(pia, &["#go jhelom_hall", "#set me bank 12", "talk to trader", "north stall", "#go sandbox"]);
    house.wait("3h");
    house.expect_heard(pia, "will not cover tomorrow's rent of 5 gold");
    house.wait("3h");
    house.expect_heard(pia, "Your lease of the north stall of Jhelom Market has ended");
    assert_eq!((house.bank(pia), house.count(pia, "lease")), (2, 0));
    house.plays(pia, &["#go jhelom_hall", "talk to trader"], "Lease the north stall");
    house.audit();
}

#[test]
fn of_two_who_race_for_a_stall_one_pays() {
    let (mut house, mara, pia) = house();
    for player in [mara, pia] {
        house.types_all(player, &["#go jhelom_hall", "talk to trader"]);
    }
    house.expect(mara, "inn", "You lease");
    house.expect(pia, "inn", "has just been let");
    assert_eq!(house.bank(pia), 1000);
}

#[test]
fn a_deed_claims_only_a_free_square_outside_the_towns_or_on_a_common() {
    let (mut house, mara, _) = claimed();
    house.plays(
        mara,
        &["#add land_deed", "#go 330 320", "use deed"],
        "would take in part of the land that Pia claimed",
    );
    house.plays(mara, &["#go jhelom_square", "use deed"], "No deed can claim Jhelom");
    for common in ["jhelom_common", "britain_common", "trinsic_common"] {
        house.plays(mara, &[&format!("#go {common}"), "use deed", "yes"], "This land is now yours");
        house.plays(mara, &["use contract", "move here"], "will stand here");
        house.plays(mara, &["use deed", "give it up", "yes", "use contract", "move here"], "A servant may stand only");
    }
}

#[test]
fn on_anothers_land_one_summons_only_with_a_permit() {
    let (mut house, mara, pia) = claimed();
    house.plays(mara, SUMMON, "A servant may stand only on land");
    house.plays(pia, &["use deed", "grant", "mara"], "Mara may now summon");
    house.restart();
    let second = goods::carried(&house.world(), mara, "servant_contract")[1].id;
    house.plays(mara, &[&format!("use {second}"), "Bess"], "Sex");
    house.plays(pia, &["use deed", "revoke", "mara"], "Mara may no longer summon");
    house.expect(mara, "female", "A servant may stand only on land");
}

#[test]
fn land_belongs_to_whoever_holds_the_deed() {
    let (mut house, mara, pia) = claimed();
    house.types(pia, "drop deed");
    house.types(mara, "get deed");
    house.plays(mara, SUMMON, "Summon a servant");
    house.plays(pia, SUMMON, "A servant may stand only on land");
}

#[test]
fn a_landlord_can_send_a_servant_away_but_never_take_its_stock() {
    let (mut house, mara, pia) = claimed();
    let (barrel, cloak) = (house.opens_a_bar(1000), house.gives(mara, "cloak", "puts on"));
    house.sells_an_ale();
    house.expect(pia, "get barrel", "in the care of Odo");
    house.types_all(pia, &["use deed", "grant", "mara"]);
    house.expect_no(pia, "talk to Odo", "Leave my land");
    house.plays(pia, &["cancel", "use deed", "revoke", "mara", "talk to Odo", "leave my land"], "packs up and leaves");
    house.expect_heard(mara, "has sent Odo away");
    assert_eq!([barrel, cloak].map(|item| house.world().holder(item)), [Some(mara); 2]);
    assert_eq!((house.bank(mara), house.is_employed()), (1100, false));
    house.audit();
}
