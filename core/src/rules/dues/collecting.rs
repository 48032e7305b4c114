//! The side of the realm where the servant or the lease is.

use std::time::Duration;

use super::{
    state::{Due, DueId},
    transfers::{Transfer, TransferResult, Withdrawal},
};
use crate::{
    model::{Gold, GoldAccount, LedgerReason},
    protocol::{Failure, Outcome},
    rules::{cluster, goods::money},
    world::{GameEvent, World},
};

/// The time that a ship is given to land.
const ASK_AGAIN_AFTER: Duration = Duration::from_secs(2);

/// For a payer who is abroad.
pub fn collect(world: &mut World, due: Due) {
    world.tables.dues.unasked.insert((world.now(), due.subject), due);
    resume(world);
}

pub(super) fn resume(world: &mut World) {
    ask_after(world, Duration::ZERO);
}

/// One at a time, so that the backlog of an outage does not hold the world, and each sees the balance that the last left.
fn ask_after(world: &mut World, delay: Duration) {
    if world.tables.dues.is_asking || world.tables.dues.unasked.is_empty() {
        return;
    }
    world.tables.dues.is_asking = true;
    world.after(delay, |world| {
        world.tables.dues.is_asking = false;
        if cluster::check_up(world).is_err() {
            return Ok(());
        }
        let Some((&id, &due)) = world.tables.dues.unasked.first_key_value() else { return Ok(()) };
        world.tables.dues.unasked.remove(&id);
        resume(world);
        ask(world, id, due)
    });
}

/// It asks even if the bank here covers it, since a warning needs the balance there.
fn ask(world: &mut World, id: DueId, due: Due) -> Outcome {
    if !world.is_abroad(due.payer) {
        world.report(GameEvent::DueCollected { due, held_abroad: Gold(0) });
        return Ok(());
    }
    let withdrawal = Withdrawal {
        realm: cluster::own_realm(world).ok_or(Failure::Gone)?.clone(),
        due: id,
        payer: world.mobile(due.payer)?.name.clone(),
        serial: world.player(due.payer)?.voyager.serial(),
        sum: due.sum.spend(money::balance(world, due.payer)).unwrap_or_default(),
    };
    cluster::send_to_character(world, &withdrawal.payer, &withdrawal)?;
    world.tables.dues.asked.insert(id, due);
    Ok(())
}

pub(super) fn receive(world: &mut World, Transfer { withdrawal, result }: Transfer) -> Outcome {
    // A restored realm may have forgotten asking. The gold then pays for the day when that comes round again.
    if let TransferResult::Paid { .. } = result {
        let bank = world.character_named(&withdrawal.payer).map(GoldAccount::Bank);
        let to = bank.unwrap_or(GoldAccount::Sink(LedgerReason::DELETED_CHARACTERS));
        world.move_gold(GoldAccount::Source(LedgerReason::OTHER_REALMS), to, withdrawal.sum)?;
    }
    let Some(due) = world.tables.dues.asked.remove(&withdrawal.due) else { return Ok(()) };
    let held_here = money::balance(world, due.payer);
    match result {
        TransferResult::Paid { left: held_abroad } | TransferResult::NotEnough { held: held_abroad }
            if held_here >= due.sum =>
        {
            world.report(GameEvent::DueCollected { due, held_abroad });
        }
        TransferResult::NotEnough { held: held_abroad } if held_here + held_abroad < due.sum => {
            world.report(GameEvent::DueCollected { due, held_abroad });
        }
        // The payer has moved on, or the balance here has changed meanwhile.
        _ => {
            world.tables.dues.unasked.insert(withdrawal.due, due);
            ask_after(world, ASK_AGAIN_AFTER);
        }
    }
    Ok(())
}

pub(super) fn forget_all(world: &mut World) {
    world.tables.dues.unasked.clear();
    world.tables.dues.asked.clear();
}
