//! Handling, banking, shops, secure trade, gathering, crafts, food and drink.

mod appetite;
mod bank;
mod conservation;
mod crafting;
mod gathering;
mod giving;
mod handling;
mod ledger;
mod shops;
mod trade;
mod uses;
mod vessels;

use liegeward_core::{
    model::{LedgerReason, MobileId},
    rules::goods::money,
};

use crate::{inspect::count, town::Town};

/// In the sandbox with nothing in the pack or the bank, but for what is listed.
fn bare(town: &mut Town, name: &str, things: &[&str]) -> MobileId {
    let player = town.player(name);
    town.world_mut(|world| {
        let kit = world.packed(player).into_iter().rev();
        for item in kit {
            world.remove_item(item, LedgerReason::STAFF).unwrap();
        }
    });
    town.types_all(player, &["#set me bank 0", "#set me strength 100"]);
    for thing in things {
        town.add(player, thing);
    }
    town.hush();
    player
}

/// A town with one such player in it.
fn alone_with(things: &[&str]) -> (Town, MobileId) {
    let mut town = Town::new();
    let mara = bare(&mut town, "Mara", things);
    (town, mara)
}

fn balance(town: &Town, player: MobileId) -> u64 {
    money::balance(&town.world(), player).0
}

/// Leaves room for so many more stacks.
fn cram(town: &mut Town, player: MobileId, room: usize) {
    let held = town.world().packed(player).len();
    for _ in held..125 - room {
        town.add(player, "reed_pen");
    }
}
