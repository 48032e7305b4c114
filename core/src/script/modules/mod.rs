//! The Lua API, a file for each module.

mod combat;
mod dialogs;
mod globals;
mod item;
mod messages;
mod mobile;
mod npc;
mod pet;
mod props;
mod servant;
mod spell;
pub(super) mod timer;
mod world;

use super::api::Module;

pub(super) const ALL: &[Module] = &[
    globals::GLOBALS,
    globals::MATH,
    globals::EVENTS,
    timer::TIMER,
    world::WORLD,
    messages::MESSAGES,
    mobile::MOBILE,
    mobile::SKILL,
    npc::NPC,
    item::ITEM,
    dialogs::TARGET,
    dialogs::GUMP,
    combat::COMBAT,
    pet::PET,
    pet::STABLE,
    spell::SPELL,
    servant::SERVANT,
];
