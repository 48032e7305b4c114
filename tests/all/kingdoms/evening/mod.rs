//! What a game master makes and does in an evening, without touching a file.

mod acting;
mod events;
mod exporting;
mod frontends;
mod missions;
mod spawners;
mod tasks;

use liegeward_core::model::MobileId;

use crate::town::{Plan, Town};

const WOLVES: &str = "trammel/wolves";
const ADD_WOLVES: &[&str] = &["#spawner add wolves", "timberwolf", "4", "1", "2", "6"];
const ADD_RATS: &[&str] = &[
    "#mission add rats",
    "Rats in the flour",
    "They are \"everywhere\".",
    "slay 2 rat: Kill two rats.",
    "talk to giver: Report back: at once.",
    ".",
    "20",
    "2 apple",
    "no",
    "0",
];
const SUMMON_ODO: &[&str] = &["#add servant_contract", "use contract", "Odo", "male"];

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

/// The templates of the creatures that a region has.
fn kinds_in(town: &Town, region: &str) -> Vec<String> {
    let world = town.world();
    world.residents(region).iter().map(|&id| world.mobile(id).unwrap().template.to_string()).collect()
}

#[test]
fn a_form_saves_nothing_for_one_who_has_lost_their_power_meanwhile() {
    for lines in [ADD_WOLVES, ADD_RATS] {
        let (mut town, gil, pia) = evening();
        town.types(gil, lines[0]);
        town.as_owner(pia, "#power Gil player");
        town.plays(gil, &lines[1..], "You no longer have the power");
        assert_eq!(liegeward_core::rules::staff_templates::entries(&town.world()).count(), 0);
    }
}
