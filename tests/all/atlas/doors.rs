use liegeward_core::{
    model::{Direction, Facet, ItemId, MobileId, Position},
    protocol::Command,
    rules::{combat, movement},
    world::TravelMethod,
};

use super::{empty_town, tile, whereabouts};
use crate::town::Town;

const DOORWAY: Position = Position::new(Facet::Trammel, 1317, 3778, 0);

/// A player one step south of the door of Jhelom's bank.
fn on_the_doorstep() -> (Town, MobileId, ItemId) {
    let (mut town, mara) = empty_town();
    town.types(mara, "#go 1317 3779");
    let door = town.world().obstacle_at(DOORWAY).unwrap();
    (town, mara, door)
}

fn is_shut(town: &Town) -> bool {
    town.world().obstacle_at(DOORWAY).is_some()
}

#[test]
fn a_walk_opens_a_door_which_shuts_again_even_across_a_restart() {
    let (mut town, mara, door) = on_the_doorstep();
    town.types(mara, "3n");
    assert_eq!(whereabouts(&town, mara), "jhelom_bank");
    assert!(!is_shut(&town));
    town.restart();
    town.wait("20s");
    assert_eq!(town.world().obstacle_at(DOORWAY), Some(door));
}

#[test]
fn an_open_door_has_the_graphic_and_the_tile_that_a_uo_client_expects() {
    let (mut town, mara, door) = on_the_doorstep();
    let look = |town: &Town| {
        (town.world().item_look(town.world().item(door).unwrap()).graphic, town.world().position_of(door).ok())
    };
    town.command(mara, Command::OpenDoor);
    assert_eq!(look(&town), (0x6A6, DOORWAY.offset(-1, 1)));
    town.command(mara, Command::Use(door.into()));
    assert_eq!(look(&town), (0x6A5, Some(DOORWAY)));
}

#[test]
fn a_door_does_not_shut_on_anyone() {
    let (mut town, mara, door) = on_the_doorstep();
    town.types(mara, "n");
    assert!(town.command(mara, Command::Use(door.into())).contains("standing in the doorway"));
    town.wait("1m");
    assert!(!is_shut(&town));
    town.types(mara, "n");
    town.wait("20s");
    assert!(is_shut(&town));
}

#[test]
fn a_sign_can_be_read() {
    let (mut town, mara, _) = on_the_doorstep();
    town.expect(mara, "look sign", "It reads: Jhelom Bank");
}

#[test]
fn a_ghost_passes_a_door_without_opening_it() {
    let (mut town, mara, _) = on_the_doorstep();
    town.world_mut(|world| combat::kill(world, mara, None).unwrap());
    town.types(mara, "2n");
    assert_eq!(tile(&town, mara), (1317, 3777));
    assert!(is_shut(&town));
}

#[test]
fn a_shut_door_stops_a_beast_and_a_stranger_but_not_someones_hireling() {
    let (mut town, mara, _) = on_the_doorstep();
    let [dog, stranger, hired] = ["dog", "hire_thief", "hire_bard"].map(|kind| town.add_mobile(mara, kind));
    town.types_all(mara, &["#add gold 100", "give gold to bard"]);
    let gets_in = |creature| {
        town.world_mut(|world| {
            movement::travel(world, creature, DOORWAY.offset(0, 1).unwrap(), TravelMethod::Alone)?;
            movement::step_creature(world, creature, Direction::North, false)
        })
    };
    assert_eq!([dog, stranger, hired].map(|creature| gets_in(creature).is_ok()), [false, false, true]);
}
