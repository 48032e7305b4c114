//! What becomes of the lots when a world joins a cluster, or leaves it.

use std::time::Duration;

use super::{in_force::now, shared::AddLots, state::Lot};
use crate::{
    model::{GoldAccount, Time},
    protocol::Outcome,
    rules::cluster,
    world::World,
};

const LOTS_AT_ONCE: usize = 100;

/// Moves the world's own lots into the cluster's market, each as old as it is.
pub(super) fn hand_over(world: &mut World) -> Outcome {
    if cluster::check_up(world).is_err() {
        return Ok(());
    }
    let mut request = AddLots { lots: Vec::new(), own_keys: Vec::new() };
    for (key, lot) in world.tables.market.own.lots.iter().take(LOTS_AT_ONCE) {
        let age = world.now().since(lot.sold_at).as_millis() as u64;
        request.lots.push(Lot { sold_at: Time(now(world).0.saturating_sub(age)), ..lot.clone() });
        request.own_keys.push(key.clone());
    }
    if request.lots.is_empty() {
        world.tables.market.own.clear();
        return Ok(());
    }
    cluster::send(world, &request)?;
    for key in request.own_keys {
        world.tables.market.own.set_lot(key, None);
    }
    world.after(Duration::ZERO, hand_over);
    Ok(())
}

/// The lots stay with the cluster, where they are still for sale. A world that was forced out may have deals that
/// will never be answered, and their customers get the gold.
pub(super) fn leave(world: &mut World) -> Outcome {
    world.tables.market.copy.clear();
    let mut unanswered = Vec::new();
    for (account, sum) in world.tables.ledger.balances() {
        if let GoldAccount::Escrow(customer) = *account {
            unanswered.push((customer, sum));
        }
    }
    for (customer, sum) in unanswered {
        world.move_gold(GoldAccount::Escrow(customer), GoldAccount::Bank(customer), sum)?;
    }
    Ok(())
}
