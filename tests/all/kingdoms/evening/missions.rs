use liegeward_core::{
    model::{Gold, GoldAccount},
    rules::missions,
};

use super::*;

/// Pia has begun the mission.
fn on_the_rats() -> (Town, MobileId, MobileId) {
    let (mut town, gil, pia) = evening();
    town.plays(gil, ADD_RATS, "The mission rats is saved");
    town.types_all(gil, SUMMON_ODO);
    town.expect(gil, "#mission give rats to Odo", "Odo now offers");
    town.plays(pia, &["talk to Odo", "rats"], "Mission begun: Rats in the flour");
    (town, gil, pia)
}

#[test]
fn a_written_mission_is_played_to_its_reward_across_a_restart_and_a_reload() {
    let (mut town, gil, pia) = on_the_rats();
    let bank = town.world().balance(&GoldAccount::Bank(pia));
    town.expect(gil, "#mission give rats to Odo", "already");
    town.restart();
    town.as_owner(gil, "#reload");
    for _ in 0..2 {
        let rat = town.add_mobile(pia, "rat");
        town.world_mut(|world| liegeward_core::rules::combat::kill(world, rat, Some(pia))).unwrap();
    }
    town.expect(pia, "journal", "Report back: at once.");
    town.plays(pia, &["talk to Odo", "rats"], "Your reward is 2 apples and 20 gold");
    assert_eq!(town.world().balance(&GoldAccount::Bank(pia)), bank + Gold(20));
}

#[test]
fn removing_a_mission_calls_it_off_and_takes_it_from_its_servants() {
    let (mut town, gil, pia) = on_the_rats();
    town.expect(gil, "#mission remove rats", "is removed");
    town.expect_heard(pia, "has been called off");
    town.expect(gil, "#task Odo", "has no tasks");
    town.expect(gil, "#mission remove to_market", "Staff have written no mission");
    town.expect(gil, "#mission add to_market", "already");
}

#[test]
fn every_kind_of_step_comes_back_from_an_edit_as_it_was() {
    let (mut town, gil, _) = evening();
    let steps = [
        "Talk giver: a",
        "bring 5 log to giver: b",
        "",
        "slay rat,dog : c",
        "reach jhelom: d",
        "deed 2 feed of dog: e",
    ];
    let lines = [&["#mission add all", "All", "Go."], &steps[..], &[".", "", "apple, 2 apple", "yes", "3"]].concat();
    town.plays(gil, &lines, "is saved");
    let written = |town: &Town| format!("{:?}", missions::mission(&town.world(), "all").unwrap());
    let before = written(&town);
    assert!(before.contains("\"apple\": 3") && before.matches("goal:").count() == 5, "{before}");
    town.plays(gil, &["#mission edit all", "", "", ".", "", "", "", ""], "is saved");
    assert_eq!(written(&town), before);
    town.plays(gil, &["#mission edit all", "", "", ".", "", "none", "", ""], "is saved");
    assert!(!written(&town).contains("apple"));
}

#[test]
fn a_wrong_mission_is_refused_as_in_a_file() {
    let (mut town, gil, _) = evening();
    town.types(gil, "#mission add rats");
    for (step, gift, cause) in [
        ("slay ratt: x", "none", "did you mean `rat`"),
        ("slay 0 rat: x", "none", "must be from 1"),
        ("slay: x", "none", "a step has one of"),
        ("reach 2 jhelom: x", "none", "take no `count`"),
        ("deed dance: x", "none", "there is no deed `dance`"),
        ("kill rats", "none", "is not a goal, a colon and a text"),
        ("slay rat: x", "2 dagger", "holds from 1 to 1"),
        ("slay rat: x", "a big apple", "is not an item"),
    ] {
        town.plays(gil, &["Rats", "Go.", step, ".", "", gift, "", ""], cause);
        assert!(missions::mission(&town.world(), "rats").is_err());
    }
}
