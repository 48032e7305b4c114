use liegeward_core::{model::Skill, rules::followers};

use super::*;

/// Bandages the patient until the dice allow it, and returns the tries that it took.
fn raise(town: &mut Town, healer: MobileId, patient: &str) -> usize {
    let mut works = |_: &usize| {
        town.expect(healer, &format!("bandage {patient}"), "You begin");
        town.types(healer, "wait 10s").contains("You are able to resurrect")
    };
    (1..=20).find(&mut works).expect("twenty bandages failed")
}

#[test]
fn a_bandage_goes_at_the_start_and_heals_at_the_end() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.expect(mara, "bandage me", "not damaged");
    town.expect(mara, "bandage bread", "cannot be used on that");
    set(&mut town, mara, "me", &["healing 100", "anatomy 100", "hits 5"]);
    town.expect(mara, "bandage me", "You begin applying");
    assert_eq!(count(&town, mara, "bandage"), 19);
    town.expect_no(mara, "wait 15s", "You finish");
    town.expect(mara, "wait 1s", "You finish applying");
    assert!(mobile(&town, mara).hits.now >= 48);
}

#[test]
fn an_animal_is_healed_by_veterinary_which_grows_by_it() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let horse = follower(&mut town, mara, "horse", TAME);
    set(&mut town, mara, "horse", &["max_hits 1000", "hits 1"]);
    for _ in 0..20 {
        town.types_all(mara, &["bandage horse", "wait 5s"]);
    }
    let skills = mobile(&town, mara).skills;
    assert!(mobile(&town, horse).hits.now > 200);
    assert!(skills.get(Skill::Veterinary).0 > 500 && skills.get(Skill::Healing).0 == 300);
    town.expect(mara, "bandage horse", "You have no bandages");
}

#[test]
fn a_new_bandage_replaces_the_one_under_way_and_walking_off_wastes_it() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    follower(&mut town, mara, "horse", TAME);
    set(&mut town, mara, "horse", &["max_hits 1000", "hits 1"]);
    set(&mut town, mara, "me", &["veterinary 100"]);
    town.types_all(mara, &["bandage horse", "wait 3s", "bandage horse"]);
    assert_eq!(town.types(mara, "wait 10s").matches("You finish").count(), 1);
    town.types_all(mara, &["bandage horse", "4s"]);
    town.expect(mara, "wait 5s", "did not stay close enough");
}

#[test]
fn a_skilled_bandage_cures_poison() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    set(&mut town, mara, "me", &["healing 100", "anatomy 60", "poison lesser"]);
    town.types(mara, "bandage me");
    town.expect(mara, "wait 16s", "You have cured");
    assert!(!mobile(&town, mara).conditions.poisoned);
}

#[test]
fn a_ghost_is_asked_by_a_healer_with_80_in_both_skills() {
    let mut town = Town::new();
    let (mara, odo) = (town.player("Mara"), town.player("Odo"));
    town.types_all(odo, &["#kill me", "war"]);
    set(&mut town, mara, "me", &["healing 80", "anatomy 79.9"]);
    town.expect(mara, "bandage odo", "80 points of both Healing and Anatomy");
    set(&mut town, mara, "me", &["anatomy 80"]);
    raise(&mut town, mara, "odo");
    assert!(!mobile(&town, odo).is_alive());
    town.expect(odo, "yes", "You return to life");
}

#[test]
fn a_bonded_pet_rises_within_three_days_with_its_name_loyalty_and_bond_and_no_new_gold() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let old = follower(&mut town, mara, "drake", BONDED);
    town.types_all(mara, &["#set drake name Bess", "#kill Bess", "loot"]);
    town.log_out(mara);
    town.wait("71h");
    town.restart();
    town.log_in(mara);
    town.expect(mara, "bandage Bess", "80 points of both Veterinary and Animal Lore");
    set(&mut town, mara, "me", &["veterinary 80", "animal_lore 80"]);
    raise(&mut town, mara, "Bess");
    let bess = mobile(&town, mobile(&town, mara).owned[0]);
    assert_eq!((bess.name.as_str(), bess.hits.now, bess.service.unwrap().terms()), ("Bess", 10, BONDED));
    assert_eq!((bess.id == old, count(&town, bess.id, "gold"), corpses(&town, mara)), (false, 0, vec![]));

    town.types(mara, "#kill Bess");
    town.log_out(mara);
    town.wait("72h");
    town.log_in(mara);
    assert_eq!(corpses(&town, mara), []);
    town.audit();
}

#[test]
fn raising_a_pet_needs_its_bond_its_owner_within_three_tiles_and_room_among_the_followers() {
    let mut town = Town::with(&["ultima.pets.max_followers=1"]);
    let (mara, odo) = (town.player("Mara"), town.player("Odo"));
    set(&mut town, odo, "me", &["veterinary 120", "animal_lore 120"]);
    follower(&mut town, mara, "cat", TAME);
    town.types(mara, "#kill cat");
    town.expect(odo, "bandage cat", "Only a bonded pet");

    let dog = follower(&mut town, mara, "dog", BONDED);
    put(&town, dog, 0, odo);
    town.types(mara, "#kill dog");
    put(&town, mara, 4, odo);
    town.expect(odo, "bandage dog", "owner must be nearby");
    put(&town, mara, 3, odo);
    follower(&mut town, mara, "horse", TAME);
    town.expect(odo, "bandage dog", "too many followers");
    town.types(mara, "#remove horse");
    assert_eq!(raise(&mut town, odo, "dog"), 1);
    assert_eq!(followers::slots_used(&town.world(), mara), 1);
}

#[test]
fn a_bandage_that_is_locked_away_before_the_cursor_is_answered_is_not_used() {
    let mut town = Town::new();
    let (mara, odo) = (town.player("Mara"), town.player("Odo"));
    town.types_all(odo, &["#add wooden_chest", "#add padlock", "use padlock on chest", "drop chest", "drop bandages"]);
    let bandages = town.world().online_state(odo).unwrap().it.unwrap();
    town.types_all(mara, &["#set me hits 5", &format!("use {bandages}")]);
    town.types(odo, "put it in chest");
    town.expect(mara, "me", "That is locked.");
}

#[test]
fn bandaging_a_criminal_is_a_crime() {
    let mut town = Town::new();
    let (mara, odo) = rivals(&mut town);
    set(&mut town, odo, "me", &["hits 5", "criminal 1"]);
    town.expect(mara, "bandage Odo", "criminal act");
}
