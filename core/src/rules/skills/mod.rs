//! Skills and stats: their use and growth, and the bars and load that stats decide.

mod checks;
mod gain;
mod hints;
mod levels;
mod load;
mod locks;
mod recovery;
pub mod state;
mod stats;

use std::time::Duration;

pub use checks::{check, check_chance, practise};
pub use gain::{gain_chance, grant_sleep_bonus, learn_to, room_to_learn, total};
pub use levels::set;
pub use load::{is_overloaded, may_step};
pub use locks::named;
pub use recovery::{mana_seconds, recover};
pub use stats::{STATS, put_off_stat_gain, set_stat, shift_stat};
use strum::IntoEnumIterator;

use super::{module::RuleModule, verb::Verb};
use crate::{
    model::{MobileId, Skill, SkillValue},
    protocol::{Command, Outcome, Status},
    world::{GameEvent, World},
};

crate::messages! {
    MUST_WAIT("skills-must-wait", cliloc 500118) = "You must wait a few moments to use another skill.";
    OVERLOADED("skills-status-overloaded") = "overloaded";
}

const FIRST_CHARACTERISTICS: SkillValue = SkillValue::whole(20);

pub struct Skills;

impl RuleModule for Skills {
    fn verbs(&self) -> Vec<&'static Verb> {
        locks::VERBS.iter().collect()
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match *event {
            GameEvent::CharacterCreated(player) => {
                let skills = &mut world.mobile_mut(player)?.skills;
                for characteristic in Skill::iter().filter(|skill| skill.is_characteristic()) {
                    skills.set(characteristic, skills.get(characteristic).max(FIRST_CHARACTERISTICS));
                }
                hints::warn_of_missing(world, player)
            }
            GameEvent::Entered(mobile) | GameEvent::Woke(mobile) => recover(world, mobile),
            GameEvent::Stepped { player, running } => load::tire(world, player, running),
            _ => Ok(()),
        }
    }

    fn permits(&self, world: &World, player: MobileId, command: &Command) -> Outcome {
        let Command::UseSkill { .. } = command else { return Ok(()) };
        is_ready(world, player)
    }

    fn command(&self, world: &mut World, player: MobileId, command: &Command) -> Option<Outcome> {
        Some(match *command {
            Command::LockSkill(skill, lock) => levels::change(world, player, skill, |level| level.lock = lock),
            Command::LockStat(stat, lock) => {
                world.player_mut(player).map(|it| it.learner.stat_locks[stat as usize] = lock)
            }
            _ => return None,
        })
    }

    /// This module is asked last, so no script and no other module has a use for the skill.
    fn use_skill(&self, world: &mut World, _: MobileId, skill: Skill) -> Option<Outcome> {
        hints::explain(world, skill).map(|why| Err(why.into()))
    }

    fn status(&self, world: &World, status: &mut Status) {
        status.stat_cap = world.settings().ultima.skills.stat_cap.0 as u16;
        if status.load > status.max_load {
            status.states.push(OVERLOADED.to_string().into());
        }
    }
}

pub fn is_ready(world: &World, player: MobileId) -> Outcome {
    MUST_WAIT.when(world.now() < world.online_state(player)?.learner.ready_at)
}

/// One wait covers all of a player's skills.
pub fn hold(world: &mut World, player: MobileId, span: Duration) -> Outcome {
    let ready_at = world.now() + span;
    world.online_state_mut(player)?.learner.ready_at = ready_at;
    Ok(())
}
