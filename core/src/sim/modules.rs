//! The rule modules, in their order.

use crate::{
    model::{ItemId, MobileId},
    protocol::Outcome,
    rules::{module::RuleModule, *},
    world::{ItemAccess, World},
};

crate::messages! {
    pub(super) CANNOT("commands-cannot") = "You cannot do that here.";
}

pub(super) static RULE_MODULES: &[&dyn RuleModule] = &[
    &cluster::Cluster,
    &contact::Contact,
    &mail::Mail,
    &pages::Pages,
    &skills::Skills,
    &land::Land,
    &movement::Movement,
    &speech::SpeechRules,
    &boards::Boards,
    &guilds::Guilds,
    &staff_templates::StaffTemplateRules,
    &spawning::Spawning,
    &schedules::Schedules,
    &goods::Goods,
    &dues::Dues,
    &training::Training,
    &combat::Combat,
    &magic::Magic,
    &modifiers::ModifierRules,
    &pets::Pets,
    &hirelings::Hirelings,
    &parties::Parties,
    &careers::Careers,
    &kingdoms::Kingdoms,
    &faith::Faith,
    &missions::Missions,
    &market::Market,
    &servants::Servants,
    &litter::Litter,
    &housing::Housing,
    &voyages::Voyages,
    &new_accounts::NewAccounts,
    &load_test_field::LoadTestField,
    &staff::Staff,
];

/// Offers something to the last module first, until one answers.
pub(super) fn first_answer(mut offer: impl FnMut(&dyn RuleModule) -> Option<Outcome>) -> Option<Outcome> {
    RULE_MODULES.iter().rev().find_map(|&module| offer(module))
}

pub(super) fn check_access(world: &World, player: MobileId, item: ItemId, wanted: ItemAccess) -> Outcome {
    first_answer(|module| module.access(world, player, item, wanted)).unwrap_or(Err(CANNOT.into()))
}
