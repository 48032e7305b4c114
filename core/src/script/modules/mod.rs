//! The Lua API, a file for each module.

mod captives;
mod career;
mod combat;
mod commands;
mod dialogs;
mod effect;
mod forms;
mod globals;
mod item;
mod item_places;
mod messages;
mod mobile;
mod modifiers;
mod npc;
mod pet;
mod properties;
mod props;
pub(super) mod schedule;
mod servant;
mod spell;
pub(super) mod timer;
mod world;
mod world_props;

use super::api::Module;

pub(super) const ALL: &[Module] = &[
    globals::GLOBALS,
    globals::MATH,
    globals::EVENTS,
    commands::COMMANDS,
    timer::TIMER,
    schedule::SCHEDULE,
    world::WORLD,
    schedule::WORLD_EVENT,
    messages::MESSAGES,
    mobile::MOBILE,
    mobile::SKILL,
    npc::NPC,
    item::ITEM,
    dialogs::TARGET,
    dialogs::GUMP,
    combat::COMBAT,
    effect::EFFECT,
    pet::PET,
    pet::STABLE,
    career::CAREER,
    spell::SPELL,
    servant::SERVANT,
];
