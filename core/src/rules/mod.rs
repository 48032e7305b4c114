//! The rules of the game, a folder per rule module.
//!
//! Each module may call those above it in this list. What must reach a later one goes as a `GameEvent`.

pub mod refusals;
pub mod verb;

pub mod module;

pub mod cluster;

pub mod naming;

pub mod allowances;
pub mod chosen_names;

pub mod creation;
pub mod followers;

pub mod contact;
pub mod mail;
pub mod pages;

pub mod skills;

pub mod land;

pub mod movement;

pub mod speech;

pub mod boards;
pub mod guilds;

pub mod staff_templates;

pub mod spawning;

pub mod schedules;

pub mod goods;

pub mod dues;

pub mod training;

pub mod characters;

pub mod combat;

pub mod magic;

pub mod modifiers;

pub mod pets;

pub mod hirelings;

pub mod parties;

pub mod careers;

pub mod kingdoms;

pub mod faith;

pub mod missions;

pub mod market;

pub mod servants;

pub mod litter;

pub mod housing;

pub mod voyages;

pub mod new_accounts;

pub mod load_test_field;

pub mod staff;
