//! The empty field of the load tests: new characters start scattered over `bench.area`, each with `bench.pets` dogs.

use super::{
    creation,
    module::RuleModule,
    pets::state::{FollowerService, ServiceTerms, Tamed},
};
use crate::{
    model::{Facet, MobileId, Position},
    protocol::Outcome,
    world::{GameEvent, World},
};

/// The least x and y of the field.
const CORNER: u16 = 1000;

pub struct LoadTestField;

impl RuleModule for LoadTestField {
    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match *event {
            GameEvent::CharacterCreated(player) if world.settings().world.empty_field => set_out(world, player),
            _ => Ok(()),
        }
    }
}

/// The character has not entered the world yet, so its position is only where it will.
fn set_out(world: &mut World, player: MobileId) -> Outcome {
    let (side, dogs) = (world.settings().bench.area.0, world.settings().bench.pets.0);
    let mut along = || CORNER + world.dice.roll(0..=side - 1) as u16;
    let start = Position::new(Facet::Trammel, along(), along(), 0);
    world.mobile_mut(player)?.position = start;
    for _ in 0..dogs {
        let dog = creation::creature(world, "dog", start)?;
        world.set_service(dog, Some(FollowerService::new(player, ServiceTerms::Tamed(Tamed::NEW))))?;
    }
    Ok(())
}
