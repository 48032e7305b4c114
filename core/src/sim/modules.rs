//! The subjects of the rules, in their order.

use crate::{
    protocol::Outcome,
    rules::{module::RuleModule, *},
};

pub(super) static RULE_MODULES: &[&dyn RuleModule] = &[
    &skills::Skills,
    &movement::Movement,
    &speech::Speaking,
    &spawning::Spawning,
    &goods::Goods,
    &training::Training,
    &combat::Combat,
    &magic::Magic,
    &pets::Pets,
    &hirelings::Hirelings,
    &kingdoms::Kingdoms,
    &faith::Faith,
    &missions::Missions,
    &market::Market,
    &servants::Servants,
    &litter::Litter,
    &staff::Staff,
];

/// Offers something to the last subject first, until one answers.
pub(super) fn first_answer(mut offer: impl FnMut(&dyn RuleModule) -> Option<Outcome>) -> Option<Outcome> {
    RULE_MODULES.iter().rev().find_map(|&module| offer(module))
}
