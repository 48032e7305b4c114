//! The Lua API, a file for each module.

mod combat;
mod dialogs;
mod globals;
mod item;
mod mobile;
mod npc;
mod pet;
pub(super) mod props;
mod servant;
mod spell;
mod time;
mod world;

use super::api::Module;

pub(super) const ALL: &[Module] = &[
    globals::GLOBALS,
    globals::MATH,
    globals::EVENTS,
    time::TIMER,
    world::WORLD,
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
