//! What players do with and to one another.

mod boards;
mod frontends;
mod guilds;
mod ignoring;
mod mail;
mod offers;
mod pages;
mod parties;

use liegeward_core::{model::MobileId, rules::pets::state::Order};

use crate::town::Town;

fn order_of(town: &Town, pet: MobileId) -> Order {
    town.world().mobile(pet).unwrap().service.as_ref().unwrap().order()
}
