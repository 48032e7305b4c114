//! Bonding, healing and raising a pet.

use liegeward_core::model::MobileId;

use super::{owner_in, owner_of, stand};
use crate::town::Town;

const BONDED: &str = "Your pet has bonded with you!";

fn feed(town: &mut Town, giver: MobileId, pet: MobileId, food: &str) -> String {
    let food = town.add_item(giver, food);
    town.types(giver, &format!("give {food} to {pet}"))
}

/// With its owner away, so that no loyalty drains.
fn let_pass(town: &mut Town, owner: MobileId, span: &str) {
    town.log_out(owner);
    town.wait(span);
    town.log_in(owner);
}

#[test]
fn the_first_food_starts_the_count_and_the_next_after_a_week_bonds() {
    let (mut town, mara, horse) = owner_of("horse");
    let_pass(&mut town, mara, "8d");
    assert!(!feed(&mut town, mara, horse, "carrot").contains(BONDED));
    let_pass(&mut town, mara, "6d 23h 59m");
    assert!(!feed(&mut town, mara, horse, "carrot").contains(BONDED));
    town.expect(mara, "look horse", "(tame)");
    town.wait("1m");
    assert!(feed(&mut town, mara, horse, "carrot").contains(BONDED));
    town.expect(mara, "look horse", "(bonded)");
}

#[test]
fn the_count_and_the_bond_run_on_through_stable_saddle_and_restart() {
    let (mut town, mara, horse) = owner_in(Town::with(&["ultima.pets.bonding_days=1"]), "horse");
    town.add(mara, "stablemaster");
    feed(&mut town, mara, horse, "carrot");
    let round = |town: &mut Town| {
        town.types_all(mara, &["stable horse", "wait 12h", "claim", "mount horse", "wait 12h"]);
        town.restart();
        town.types(mara, "dismount");
    };
    round(&mut town);
    assert!(feed(&mut town, mara, horse, "carrot").contains(BONDED));
    round(&mut town);
    assert!(town.service(horse).is_bonded());
}

#[test]
fn a_bond_needs_the_taming_that_the_creature_asks_unless_that_is_29_1_or_less() {
    for (creature, taming, bonds) in [("horse", "0", true), ("llama", "35", false), ("llama", "35.1", true)] {
        let (mut town, mara, pet) = owner_in(Town::with(&["ultima.pets.bonding_days=0"]), creature);
        town.types(mara, &format!("#set me animal_taming {taming}"));
        feed(&mut town, mara, pet, "carrot");
        assert_eq!(feed(&mut town, mara, pet, "carrot").contains(BONDED), bonds, "{creature} at {taming}");
    }
}

#[test]
fn a_friends_food_makes_no_bond() {
    let (mut town, mara, horse) = owner_in(Town::with(&["ultima.pets.bonding_days=0"]), "horse");
    let odo = town.player("Odo");
    town.types(mara, "horse friend Odo");
    assert!((0..3).all(|_| feed(&mut town, odo, horse, "carrot").contains("eats")));
    assert!(!town.service(horse).is_bonded());
}

#[test]
fn releasing_a_pet_and_taming_it_again_breaks_the_bond() {
    let (mut town, mara, horse) = owner_of("horse");
    town.types_all(
        mara,
        &["#set horse bonded true", "horse release", "yes", "#set me animal_taming 100", "tame horse", "wait 12s"],
    );
    assert!(!town.service(horse).is_bonded());
}

#[test]
fn a_bandage_heals_a_pet_with_veterinary() {
    let (mut town, mara, horse) = owner_of("horse");
    town.toughen(mara, horse);
    town.types_all(
        mara,
        &[
            "#set me veterinary 100",
            "#set me healing 0",
            "#set horse hits 10",
            "#add bandage",
            "bandage horse",
            "wait 6s",
        ],
    );
    assert!(town.world().mobile(horse).unwrap().hits.now > 30);
}

/// Mara, a perfect vet, beside the corpse of her bonded Bess.
fn bereaved(town: Town) -> (Town, MobileId) {
    let (mut town, mara, _) = owner_in(town, "horse");
    let setup = ["rename horse Bess", "#set Bess bonded true", "#set Bess loyalty 63", "#add bandage 20", "#kill Bess"];
    town.types_all(mara, &setup);
    town.types_all(mara, &["#set me veterinary 120", "#set me animal_lore 120"]);
    (town, mara)
}

#[test]
fn a_bonded_pet_is_raised_with_10_hits_its_owner_name_loyalty_and_bond() {
    let (mut town, mara) = bereaved(Town::new());
    assert_eq!(town.slots(mara), 0);
    let_pass(&mut town, mara, "71h");
    town.restart();
    town.expect(mara, "pets", "can be raised for 1h");
    town.types_all(mara, &["bandage corpse", "wait 10s"]);
    let bess = town.world().mobile(mara).unwrap().owned[0];
    let (name, hits) = town.world().mobile(bess).map(|it| (it.name.to_string(), it.hits.now)).unwrap();
    assert_eq!((name.as_str(), hits, town.loyalty(bess), town.service(bess).is_bonded()), ("Bess", 10, 63, true));
    town.wait("1h");
    assert_eq!(town.loyalty(bess), 53);
}

#[test]
fn raising_needs_80_of_both_skills() {
    for lacking in ["veterinary", "animal_lore"] {
        let (mut town, mara) = bereaved(Town::with(&["ultima.skills.gain_enabled=false"]));
        town.types(mara, &format!("#set me {lacking} 79.9"));
        for _ in 0..15 {
            town.types_all(mara, &["bandage corpse", "wait 11s"]);
        }
        assert_eq!(town.slots(mara), 0, "{lacking}");
    }
}

#[test]
fn another_vet_raises_a_pet_with_its_owner_at_3_tiles_but_not_at_4() {
    let (mut town, mara) = bereaved(Town::new());
    let odo = town.player("Odo");
    town.types_all(odo, &["#set me veterinary 120", "#set me animal_lore 120", "#add bandage 5", "n"]);
    stand(&town, mara, odo, 4);
    let read = town.types_all(odo, &["bandage corpse", "wait 11s"]);
    assert!(read.contains("owner must be nearby"), "{read}");
    stand(&town, mara, odo, 3);
    town.types_all(odo, &["bandage corpse", "wait 11s"]);
    assert_eq!(town.slots(mara), 1);
}

#[test]
fn a_pet_whose_slots_no_longer_fit_cannot_be_raised() {
    let (mut town, mara) = bereaved(Town::with(&["ultima.pets.max_followers=1"]));
    let cat = town.pet(mara, "cat");
    town.types_all(mara, &["bandage corpse", "wait 11s", "look corpse"]);
    assert_eq!(town.world().mobile(mara).unwrap().owned, [cat]);
    town.expect(mara, "#lua pet.corpse(it).owner == me, pet.corpse(it).fits", "true, false");
}

#[test]
fn a_pet_that_was_not_bonded_dies_for_good_and_staff_raise_it_wild() {
    let (mut town, mara, _) = owner_of("horse");
    town.types_all(
        mara,
        &[
            "#set me veterinary 120",
            "#set me animal_lore 120",
            "#add bandage",
            "#kill horse",
            "bandage corpse",
            "wait 11s",
        ],
    );
    town.expect(mara, "#lua pet.corpse(it)", "nil");
    town.types(mara, "#resurrect corpse");
    town.expect_no(mara, "look horse", "(tame)");
    assert_eq!(town.slots(mara), 0);
}
