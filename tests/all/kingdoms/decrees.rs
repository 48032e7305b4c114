//! The power of each office, and its bounds.

use liegeward_core::rules::{
    combat,
    kingdoms::{state::Citizen, tax_percent},
    modifiers,
};

use super::*;

/// Pia holds that office of Saltmarch, and Rob is a citizen beside her.
fn in_office(office: &str) -> (Town, MobileId, MobileId) {
    in_office_of(quiet(), office)
}

fn in_office_of(plan: Plan, office: &str) -> (Town, MobileId, MobileId) {
    let mut town = plan.build();
    let (pia, rob) = (town.commoner("Pia"), town.commoner("Rob"));
    let post = ("saltmarch".into(), office.into());
    town.world_mut(|world| world.tables.kingdoms.elect(post, pia));
    town.log_out(pia);
    town.log_in(pia);
    town.hush();
    (town, pia, rob)
}

fn foreigner(town: &mut Town) -> MobileId {
    let una = town.commoner("Una");
    town.world_mut(|world| world.player_mut(una).unwrap().citizen = Citizen::of("sunwall".into()));
    una
}

fn tax_on(town: &Town, buyer: MobileId) -> u64 {
    tax_percent(&town.world(), &"saltmarch".into(), buyer)
}

fn is_under(town: &Town, who: MobileId, modifier: &str) -> bool {
    let world = town.world();
    modifiers::find(&world, world.mobile(who).unwrap(), modifier).is_some()
}

#[test]
fn each_office_has_a_power_of_its_own_and_nobody_else_has_any() {
    let (mut town, pia, rob) = in_office("marshal");
    let powers: Vec<_> = town.world().content.kingdoms.offices.values().map(|office| office.power).collect();
    assert!(powers.iter().all(|power| powers.iter().filter(|&other| other == power).count() == 1));
    town.expect(rob, "decree now", "Only an official");
    town.expect(pia, "decree", "hit 5% more often, for 30");
    town.expect(pia, "decree soon", "decree now");
    town.expect(rob, "kingdom powers", "Treasurer * sets the merchants' tax");
    town.expect_no(rob, "kingdom powers", "no power");
}

#[test]
fn a_proclamation_reaches_citizens_once_a_day_even_across_a_restart() {
    let (mut town, pia, rob) = in_office("chancellor");
    let una = foreigner(&mut town);
    town.types(pia, "decree A fair at `noon` { $x }");
    town.expect_heard(rob, "Pia, the Chancellor of Saltmarch, proclaims: A fair at `noon` { $x }");
    assert_eq!(town.heard(una), "");
    town.restart();
    town.expect(pia, "decree Again", "You can decree again in");
    town.wait("3h");
    town.expect(pia, "decree Again", "proclaims: Again");
}

#[test]
fn ignoring_and_mutes_cover_all_that_an_official_says_gives_or_offers() {
    for (office, line) in
        [("chancellor", "decree Hear me"), ("marshal", "decree now"), ("warden_of_the_roads", "decree Rob")]
    {
        let (mut town, pia, rob) = in_office(office);
        town.as_owner(rob, "#mute Pia 1m");
        town.expect(pia, line, "You are muted");
        assert_eq!(town.heard(rob), "");
        town.wait("2m");
        town.types(rob, "ignore Pia");
        town.expect_no(pia, line, "You can decree again");
        assert_eq!(town.heard(rob), "");
        assert!(!is_under(&town, rob, "office.rally"));
    }
}

#[test]
fn the_chroniclers_line_is_announced_to_nobody_and_hidden_by_ignoring_and_mutes() {
    let (mut town, pia, rob) = in_office("chronicler");
    town.expect(pia, "decree The rats are beaten", "It is written");
    assert_eq!(town.heard(rob), "");
    town.restart();
    town.expect(rob, "history", "rats are beaten");
    town.types(rob, "ignore Pia");
    town.expect_no(rob, "history", "beaten");
    town.types(rob, "unignore Pia");
    town.as_owner(rob, "#mute Pia 1h");
    town.expect_no(rob, "history", "beaten");
}

#[test]
fn the_treasurer_sets_the_tax_within_three_points_until_leaving_office() {
    let (mut town, pia, rob) = in_office("treasurer");
    for line in ["decree 9", "decree 1", "decree 4000000000"] {
        town.expect(pia, line, "from 2% to 8%");
    }
    town.expect(pia, "decree -3", "not a number");
    town.expect(pia, "decree 8%", "sets the tax at 8%");
    town.restart();
    assert_eq!((tax_on(&town, rob), tax_percent(&town.world(), &"sunwall".into(), rob)), (8, 5));
    town.expect(rob, "kingdom", "Tax * 8%");
    town.expect(rob, "history", "the tax at 8%");
    town.expect(pia, "decree 2", "You can decree again in");
    town.as_owner(pia, "#go britain_hall");
    town.types_all(pia, &["swear", "yes"]);
    assert_eq!(tax_on(&town, rob), 5);
}

#[test]
fn the_admirals_duty_falls_on_foreigners_alone() {
    let (mut town, pia, rob) = in_office("admiral");
    let una = foreigner(&mut town);
    town.expect(pia, "decree 4", "from 0% to 3%");
    town.expect(pia, "decree 3", "duty on foreigners at 3%");
    assert_eq!((tax_on(&town, rob), tax_on(&town, una)), (5, 8));
}

#[test]
fn the_high_justice_forgives_one_murder_of_another_accounts_citizen() {
    let (mut town, pia, rob) = in_office("high_justice");
    foreigner(&mut town);
    town.hub().create_character("pia", &NewCharacter::named("Sal")).unwrap();
    town.expect(pia, "decree Rob", "no murder to forgive");
    town.as_owner(rob, "#set me murders 2");
    town.expect(pia, "decree Sal", "of your own");
    town.expect(pia, "decree Una", "not a citizen of Saltmarch");
    town.expect(pia, "decree Rob", "forgives Rob one murder");
    town.expect(pia, "decree Rob", "You can decree again in");
    assert_eq!(town.world().mobile(rob).unwrap().fighter.murders(), 1);
}

#[test]
fn the_spymaster_finds_only_outlaws_in_the_kingdoms_lands() {
    let (mut town, pia, rob) = in_office_of(quiet().settings(&["ultima.crime.guards_enabled=false"]), "spymaster");
    town.as_owner(rob, "#go jhelom_square");
    town.expect(pia, "decree now", "No outlaw");
    town.as_owner(rob, "#set me murders 9");
    town.wait("30m");
    town.expect(pia, "decree now", "Rob * Trammel");
    town.as_owner(rob, "#go britain_hall");
    town.wait("30m");
    town.expect(pia, "decree now", "No outlaw");
}

#[test]
fn a_boon_falls_on_citizens_in_view_and_wears_off() {
    let (mut town, pia, rob) = in_office("court_smith");
    let (una, far) = (foreigner(&mut town), town.newcomer("Finn"));
    let armour = |town: &Town| combat::armor(&town.world(), town.world().mobile(rob).unwrap());
    let before = armour(&town);
    town.types(pia, "decree now");
    town.expect_heard(rob, "sees to your armour");
    assert!(armour(&town) > before);
    assert_eq!([pia, rob, una, far].map(|who| is_under(&town, who, "office.arm")), [true, true, false, false]);
    town.wait("30m");
    assert_eq!(armour(&town), before);
}

#[test]
fn the_master_of_horse_spurs_followers_and_the_court_mage_teaches() {
    let (mut town, pia, rob) = in_office("master_of_horse");
    let dog = town.add_mobile(rob, "dog");
    town.as_owner(rob, "#tame dog");
    town.types(pia, "decree now");
    assert!(is_under(&town, dog, "office.spur") && !is_under(&town, rob, "office.spur"));

    let (mut town, pia, rob) = in_office("court_mage");
    town.types(pia, "decree now");
    let learner = serde_json::json!(town.world().player(rob).unwrap().learner);
    assert_eq!(learner["sleep_bonus_until"], town.world().now().0 + 15 * 60_000);
}

#[test]
fn an_escort_needs_consent_and_is_no_way_out_of_jail() {
    let (mut town, pia, rob) = in_office("warden_of_the_roads");
    let is_home = |town: &Town| town.world().content.places["jhelom"].contains(town.world().position_of(rob).unwrap());
    town.expect(pia, "decree Rob", "You offer Rob an escort to Jhelom");
    assert!(!is_home(&town));
    town.expect(rob, "accept", "The escort brings you to Jhelom");
    assert!(is_home(&town));
    town.as_owner(pia, "#jail Rob 1");
    town.wait("30m");
    town.types(pia, "decree Rob");
    town.expect(rob, "accept", "The escort cannot take you");
}

#[test]
fn a_shard_can_take_a_power_away() {
    let amendment = "office = [{ id = 'chancellor', amend = true, power = 'none' }]";
    let (mut town, pia, _) = in_office_of(quiet().file("templates/data/offices_own.toml", amendment), "chancellor");
    town.expect(pia, "decree Hear me", "has no power");
}
