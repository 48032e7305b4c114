//! Travelling with you.

use liegeward_core::{model::MobileId, rules::movement, world::TravelMethod};

use super::{owner_in, owner_of, stand};
use crate::town::Town;

/// Those of the followers who arrive at the very spot.
fn arrivals<const N: usize>(
    town: &Town,
    traveller: MobileId,
    way: TravelMethod,
    followers: [MobileId; N],
) -> [bool; N] {
    let to = town.world().position_of(traveller).unwrap().offset(0, 40).unwrap();
    town.world_mut(|world| movement::travel(world, traveller, to, way)).unwrap();
    followers.map(|follower| town.world().position_of(follower) == Ok(to))
}

#[test]
fn a_gate_takes_followers_at_3_tiles_but_not_at_4() {
    let (mut town, mara, near) = owner_of("horse");
    let (far, fighter) = (town.pet(mara, "dog"), town.hireling(mara, "hire_fighter", 1));
    stand(&town, near, mara, 3);
    stand(&town, far, mara, 4);
    assert_eq!(arrivals(&town, mara, TravelMethod::Gate, [near, far, fighter]), [true, false, true]);
    town.expect_heard(mara, "You have left the dog behind.");
}

#[test]
fn a_gate_leaves_a_pet_that_stays_or_fights_and_a_summon_that_nobody_commands() {
    let (mut town, mara, staying) = owner_of("horse");
    let (fighting, cow) = (town.pet(mara, "dog"), town.add_mobile(mara, "cow"));
    let (spirit, elemental) = (town.summon(mara, false), town.summon(mara, true));
    town.toughen(mara, cow);
    town.types_all(mara, &[&format!("menu {staying}"), "stay", "dog kill cow"]);
    assert_eq!(
        arrivals(&town, mara, TravelMethod::Gate, [staying, fighting, spirit, elemental]),
        [false, false, false, true]
    );
}

#[test]
fn recall_brings_only_bonded_pets() {
    let (mut town, mara, bonded) = owner_in(Town::new(), "horse");
    town.types(mara, "#set horse bonded true");
    let others = [town.pet(mara, "dog"), town.hireling(mara, "hire_fighter", 1), town.summon(mara, true)];
    assert_eq!(
        arrivals(&town, mara, TravelMethod::Recall, [bonded, others[0], others[1], others[2]]),
        [true, false, false, false]
    );
}

#[test]
fn staff_commands_and_the_jail_send_nobody_with_you() {
    for line in ["#go britain", "#jail Mara 1"] {
        let (mut town, mara, horse) = owner_of("horse");
        town.types_all(mara, &["#set horse bonded true", line]);
        assert!(town.apart(horse, mara) > 100, "{line}");
    }
}

#[test]
fn followers_come_along_on_a_journey_through_a_real_moongate() {
    let mut town = Town::new();
    let mara = town.newcomer("Mara");
    let followers = [town.pet(mara, "horse"), town.hireling(mara, "hire_fighter", 3)];
    town.types_all(mara, &["go britain bank", "wait 5s"]);
    assert!(town.world().position_of(mara).unwrap().y < 2000);
    assert!(followers.iter().all(|&follower| town.apart(follower, mara) <= 2));
}
