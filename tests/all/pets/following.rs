//! What a pet does.

use liegeward_core::{
    model::{Direction, ItemPlace, LedgerReason},
    protocol::MoveKind,
    rules::{creation, pets::state::Order},
};

use super::{owner_of, stand, taming::part_by_a_wall};

#[test]
fn a_pet_stands_at_2_tiles_walks_from_3_and_runs_three_steps_a_think_from_7() {
    let (mut town, mara, horse) = owner_of("horse");
    for (start, after_a_think) in [(2, 2), (3, 2), (6, 5), (7, 4), (16, 13)] {
        stand(&town, horse, mara, start);
        town.wait("500ms");
        assert_eq!(town.apart(horse, mara), after_a_think, "from {start}");
    }
}

#[test]
fn a_pet_is_moved_beside_its_owner_from_17_to_24_tiles_and_stays_beyond() {
    let (mut town, mara, horse) = owner_of("horse");
    for (start, after_a_think) in [(17, 1), (24, 1), (25, 25)] {
        stand(&town, horse, mara, start);
        town.wait("500ms");
        assert_eq!(town.apart(horse, mara), after_a_think, "from {start}");
    }
}

#[test]
fn a_pet_that_cannot_get_there_in_ten_steps_is_moved_to_its_owners_side_of_the_wall() {
    let (mut town, mara, horse) = owner_of("horse");
    stand(&town, horse, mara, 5);
    let pen = town.world().position_of(horse).unwrap();
    town.world_mut(|world| {
        for at in Direction::ALL.map(|way| pen.neighbour(way).unwrap()) {
            let door = creation::item(world, "door", 1).unwrap();
            world.add_item(door, ItemPlace::Ground(at), LedgerReason::STAFF).unwrap();
        }
    });
    town.wait("5s");
    assert_eq!(town.apart(horse, mara), 5);
    town.wait("500ms");
    assert_eq!(town.apart(horse, mara), 1);

    part_by_a_wall(&town, mara, horse);
    stand(&town, horse, mara, 20);
    town.wait("500ms");
    assert!(town.apart(horse, mara) == 1 && town.world().in_line_of_sight(horse, mara));
}

#[test]
fn a_pet_with_no_free_tile_beside_its_owner_stays() {
    let (mut town, mara, horse) = owner_of("horse");
    stand(&town, horse, mara, 20);
    town.types(mara, "#add cow 8");
    town.wait("2s");
    assert_eq!(town.apart(horse, mara), 20);
}

#[test]
fn a_pet_stays_when_its_owner_is_on_another_facet_or_offline() {
    let (mut town, mara, horse) = owner_of("horse");
    town.player("Odo");
    stand(&town, horse, mara, 10);
    let spot = town.world().position_of(horse).unwrap();
    town.log_out(mara);
    town.wait("5s");
    town.log_in(mara);
    town.types_all(mara, &["#go felucca", "wait 5s"]);
    assert_eq!(town.world().position_of(horse), Ok(spot));
}

#[test]
fn a_pet_left_far_behind_is_met_again_where_it_stood_and_follows_again() {
    let (mut town, mara, horse) = owner_of("horse");
    let spot = town.world().position_of(horse).unwrap();
    town.types_all(mara, &["#go jhelom", "wait 10m"]);
    assert_eq!(town.world().position_of(horse), Ok(spot));
    town.world_mut(|world| world.place(mara, spot.offset(10, 0).unwrap(), MoveKind::Jumped)).unwrap();
    town.wait("5s");
    assert_eq!(town.apart(horse, mara), 2);
}

#[test]
fn a_pet_still_follows_after_a_failed_order_and_across_sector_borders() {
    let (mut town, mara, horse) = owner_of("horse");
    town.types_all(mara, &["all kill me", "all kill nothing", "50e", "50n", "wait 3s"]);
    assert_eq!(town.apart(horse, mara), 2);
}

#[test]
fn a_pets_order_is_kept_through_a_restart() {
    let (mut town, mara, horse) = owner_of("horse");
    town.types(mara, "all stay");
    town.restart();
    town.types_all(mara, &["8e", "wait 5s"]);
    assert!(town.order(horse) == Order::Stay && town.apart(horse, mara) > 6);
}

#[test]
fn a_rider_is_not_told_each_time_that_a_follower_catches_up() {
    let (mut town, mara, dog) = owner_of("dog");
    town.pet(mara, "horse");
    let read = town.types_all(mara, &["mount horse", "45e", "90w", "90e", "wait 8s"]);
    assert!(!read.contains("catches up"), "{read}");
    assert!(town.apart(dog, mara) <= 2);
}

#[test]
fn a_pet_that_is_set_upon_leaves_the_fight_when_its_owner_walks_on() {
    let (mut town, mara, bear) = owner_of("brownbear");
    town.types_all(mara, &["#set bear max_hits 900", "#set bear hits 900", "all follow"]);
    let troll = town.add_mobile(mara, "troll");
    town.world_mut(|world| liegeward_core::rules::combat::attack(world, troll, bear)).unwrap();
    town.wait("5s");
    town.expect(mara, "30e", "leaves the fight to keep up with you");
    assert!(town.apart(bear, mara) <= 16);
}
