//! A follower's career: growth by fighting, training, and breeding.

mod abilities;
mod appraisal;
mod attributes;
mod breeding;
mod experience;
mod growth;
mod heredity;
mod lessons;
mod overview;
mod pedigree;
pub mod state;
mod training;
mod verbs;

pub use attributes::born_with;
pub use breeding::{breed, bring_to_prime};
pub use growth::{add_experience, check_can_grow, make_eager, next_level_at};
pub use heredity::{add_trait, set_colour};
pub use overview::show as show_growth;
pub use training::{TrainingPurchase, add_points, forget_training, points_left, reveal_secret, train};

use super::{
    module::{MenuItem, RuleModule},
    pets,
    verb::{self, Verb},
};
use crate::{
    model::{EntityId, Mobile, MobileId},
    protocol::{Message, Outcome},
    world::{GameEvent, VIEW_RANGE, World},
};

crate::messages! {
    GROWTH("careers-menu-growth") = "Growth";
    BREED("pets-menu-breed") = "Breed";
    LEVELS("careers-level-out-of-range") = "A level can only be raised, from { $least } up to { $most }.";
}

pub struct Careers;

impl RuleModule for Careers {
    fn verbs(&self) -> Vec<&'static Verb> {
        verbs::VERBS.iter().collect()
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match *event {
            GameEvent::Hurt { victim, by: Some(attacker), damage } if victim != attacker => {
                experience::learn_from_blow(world, victim, attacker, damage)?;
                abilities::answer_blow(world, victim, attacker, damage)
            }
            GameEvent::Died { victim, killer: Some(killer), .. } => experience::explain_kill(world, victim, killer),
            GameEvent::Spawned(creature) => heredity::vary_in_the_wild(world, creature),
            // The templates may have changed while it slept or was stabled.
            GameEvent::Woke(creature) if world.mobile(creature)?.career.is_some() => {
                attributes::settle(world, creature)
            }
            _ => Ok(()),
        }
    }

    fn menu(&self, world: &World, player: MobileId, target: EntityId, menu: &mut Vec<MenuItem>) {
        let Some(creature) = target.mobile().and_then(|id| world.mobile(id).ok()) else { return };
        let id = creature.id;
        if !world.mobile(player).is_ok_and(Mobile::is_alive) {
            return;
        }
        if growth::has_career(creature) && creature.owner() == Some(player) && world.settings().ultima.careers.growth {
            menu.push(MenuItem::new(GROWTH, VIEW_RANGE, move |world| overview::show(world, player, id)));
        }
        if world.is_a(id, pets::STABLEMASTER) {
            menu.push(MenuItem::new(BREED, pets::STABLEMASTER_RANGE, move |world| breeding::offer(world, player, &[])));
        }
    }

    fn describe(&self, world: &World, thing: EntityId, lines: &mut Vec<Message>) {
        match thing {
            EntityId::Mobile(id) => appraisal::describe_creature(world, id, lines),
            EntityId::Item(id) => appraisal::describe_token(world, id, lines),
        }
    }

    fn set(&self, world: &mut World, thing: EntityId, property: &str, value: &str) -> Option<Outcome> {
        let creature = thing.mobile()?;
        Some(match property {
            "level" => set_level(world, creature, value),
            "trait" => add_trait(world, creature, &value.to_lowercase()),
            "colour" => set_colour(world, creature, &value.to_lowercase()),
            _ => return None,
        })
    }
}

fn set_level(world: &mut World, id: MobileId, value: &str) -> Outcome {
    check_can_grow(world, id)?;
    let (wanted, creature) = (verb::number::<usize>(value)?, world.mobile(id)?);
    let (career, levels) = (creature.career(), &attributes::rules_for(world, creature).levels);
    let (least, most) = (career.level() as usize + 1, levels.len() + 1);
    LEVELS.with("least", least).with("most", most).unless((least..=most).contains(&wanted))?;
    let missing = levels[wanted - 2].saturating_sub(career.experience());
    add_experience(world, id, missing.max(1))
}
