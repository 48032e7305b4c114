//! What a player has been shown is what is in view, however everyone moves.

use std::collections::BTreeSet;

use liegeward_core::{
    model::{Dice, Direction, EntityId, Facet, MobileId, Position},
    protocol::{Command, Event, MoveKind},
    rules::creation,
    world::{VIEW_RANGE, World},
};

use crate::town::Town;

/// Around a corner where the cells of every index meet, and a little wider than a view.
fn spot(dice: &mut Dice) -> Position {
    let facet = if dice.chance(0.1) { Facet::Felucca } else { Facet::Trammel };
    Position::new(facet, dice.roll(1010..=1038), dice.roll(1010..=1038), 0)
}

fn stir(world: &mut World, mover: MobileId, dice: &mut Dice) {
    let (from, way) = (world.position_of(mover).unwrap(), Direction::from_bits(dice.roll(0..=7)));
    let moved = match dice.roll(1..=10) {
        1 => world.place(mover, spot(dice), MoveKind::Jumped),
        _ => world.walk(mover, from.neighbour(way).unwrap(), way, false),
    };
    moved.unwrap();
}

#[test]
fn appearing_and_vanishing_add_up_to_whoever_is_in_range() {
    let (mut town, mut dice) = (Town::with(&["world.empty_field=true"]), Dice::new(1));
    let players = ["Mara", "Odo", "Bran", "Edda"].map(|name| town.player(name));
    let horses = [(); 3].map(|()| town.world_mut(|world| creation::creature(world, "horse", spot(&mut dice))).unwrap());
    let everyone = [&players[..], &horses].concat();
    for player in players {
        town.world_mut(|world| world.place(player, spot(&mut dice), MoveKind::Jumped)).unwrap();
    }
    let watcher = players[0];
    town.keep_events(watcher);
    town.stage.command(watcher, Command::Resync).unwrap();
    let mut shown = BTreeSet::new();
    for turn in 0..3000 {
        for event in town.events(watcher) {
            match event {
                Event::MobileAppeared { look, .. } => drop(shown.insert(look.pose.id)),
                Event::Vanished { entity: EntityId::Mobile(id), .. } => drop(shown.remove(&id)),
                Event::MobileMoved(pose) => assert!(shown.contains(&pose.id), "turn {turn}"),
                _ => {}
            }
        }
        let in_range = |&other: &MobileId| other != watcher && town.world().within(VIEW_RANGE, watcher, other);
        assert_eq!(shown, everyone.iter().copied().filter(in_range).collect(), "turn {turn}");

        let mover = everyone[dice.roll(0..=everyone.len() - 1)];
        if players[1..].contains(&mover) && dice.chance(0.05) {
            town.stage.log_out(mover);
            town.stage.log_in(mover).unwrap();
        } else {
            town.world_mut(|world| stir(world, mover, &mut dice));
        }
    }
    assert_eq!(town.hub().sim().audit(), [""; 0]);
}
