//! Walking and travel.

mod approach;
mod doors;
mod footing;
mod gates;
mod itinerary;
mod journeys;
mod leading;
pub mod state;
mod steps;
mod surroundings;
mod travel;
mod verbs;
mod visits;

pub use approach::{StepResult, approach, make_room, step_creature, stroll};
pub use doors::{DOOR, toggle as toggle_door};
pub use gates::{aim_gate, is_gate};
pub use itinerary::walking_tiles;
pub use journeys::{walk_line, walk_to, walk_to_and};
pub use leading::lead_towards;
pub use steps::{lying_at, pace};
pub use surroundings::show_light;
pub use travel::{may_travel, spot_beside, travel, way_name};
pub use verbs::place_named;
pub use visits::visit;

use super::{module::RuleModule, verb::Verb};
use crate::{
    model::{EntityId, ItemId, MobileId, Prop},
    protocol::{Command, Message, Outcome},
    world::{GameEvent, StoredTimer, World},
};

crate::messages! {
    READS("movement-sign-reads") = "It reads: { $text }";
}

pub struct Movement;

impl RuleModule for Movement {
    fn verbs(&self) -> Vec<&'static Verb> {
        verbs::VERBS.iter().collect()
    }

    fn timers(&self) -> &'static [StoredTimer] {
        &[doors::SHUT]
    }

    fn start(&self, world: &mut World) {
        surroundings::keep_light_current(world);
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match *event {
            GameEvent::Entered(player) => {
                footing::regain(world, player)?;
                surroundings::show(world, player)
            }
            GameEvent::Woke(creature) => footing::regain(world, creature),
            GameEvent::Travelled { traveller: player, .. } => surroundings::show(world, player),
            GameEvent::Stepped { player, .. } => {
                surroundings::show(world, player)?;
                gates::stepped(world, player)
            }
            GameEvent::OutOfReach { player, thing, reach, ref line } => {
                journeys::walk_up_first(world, player, thing, reach, *line.clone())
            }
            GameEvent::ItemMoved { item, from } => surroundings::follow_flame(world, item, from),
            GameEvent::Spoke(ref said) => {
                gates::heard(world, said.speaker, &said.text);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn command(&self, world: &mut World, player: MobileId, command: &Command) -> Option<Outcome> {
        Some(match *command {
            Command::Step { direction, running } => steps::step(world, player, direction, running),
            Command::WalkTo(goal) => walk_to(world, player, goal, 0),
            Command::OpenDoor => doors::open_beside(world, player),
            Command::Halt => {
                world.end_activity(player);
                Ok(())
            }
            _ => return None,
        })
    }

    fn use_thing(&self, world: &mut World, player: MobileId, thing: EntityId) -> Option<Outcome> {
        let item = thing.item()?;
        if world.is_a(item, doors::DOOR) {
            Some(doors::toggle(world, player, item))
        } else if gates::is_gate(world, item) {
            Some(gates::enter(world, player, item))
        } else {
            world.tell(player, inscription(world, thing)?);
            Some(Ok(()))
        }
    }

    fn understands(&self, world: &World, player: MobileId, line: &str) -> bool {
        gates::listening(world, player, line).is_some()
    }

    fn think(&self, world: &mut World, creature: MobileId) -> bool {
        let strolled = approach::wander(world, creature);
        world.allow_refusal(strolled).unwrap_or(false)
    }

    fn describe(&self, world: &World, thing: EntityId, lines: &mut Vec<Message>) {
        lines.extend(inscription(world, thing));
    }
}

/// Whether everyone must be able to get to this item, so that nothing may be put in its way.
pub fn is_passage(world: &World, item: ItemId) -> bool {
    world.is_a(item, DOOR) || is_gate(world, item) || world.is_a(item, "ankh")
}

/// What is written on a sign.
fn inscription(world: &World, thing: EntityId) -> Option<Message> {
    let sign = world.item(thing.item()?).ok().filter(|_| world.is_a(thing, "sign"))?;
    sign.details().props.get("text").and_then(Prop::as_str).map(|text| READS.with("text", text))
}
