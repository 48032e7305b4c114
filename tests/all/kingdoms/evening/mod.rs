//! What a game master makes and does in an evening, without touching a file.

mod acting;
mod tasks;

use liegeward_core::model::MobileId;

use crate::town::{Plan, Town};

/// The demigod Gil and the player Pia are in the sandbox. Neither is at the owner's console.
fn evening() -> (Town, MobileId, MobileId) {
    evening_in(Town::plan())
}

fn evening_in(plan: Plan) -> (Town, MobileId, MobileId) {
    let mut town = plan.build();
    let (gil, pia) = (town.commoner("Gil"), town.commoner("Pia"));
    town.as_owner(gil, "#power demigod");
    (town, gil, pia)
}
