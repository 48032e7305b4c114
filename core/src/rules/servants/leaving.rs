//! How a servant goes: dismissed, sent away or unpaid.

use super::{
    belongings, duties, earnings,
    records::{record, tell_employer},
    state::Task,
    stations,
};
use crate::{
    content::items::BANK_BOX,
    model::{Gold, ItemPlace, Layer, Mobile, MobileId, Presence, Reason},
    protocol::{Failure, MoveKind, Outcome},
    rules::creation,
    world::World,
};

crate::messages! {
    EVICTED("servants-evicted") =
        "{ $landlord }, who holds the land, has sent { $servant } away. All the goods and containers are in your bank \
         box.";
    QUIT("servants-quit") =
        "{ $servant } has quit, because your bank could not cover the salary of { $salary } gold, and has kept all \
         clothes, goods and coins as payment.";
}

/// Clothes and goods are left on the ground, and coins go to the employer.
pub(super) fn dismiss(world: &mut World, servant: MobileId) -> Outcome {
    earnings::pay_out(world, servant)?;
    drop_all_and_leave(world, servant)
}

/// Its contract is gone, so it cannot stay even if the employer's bank is too full for its earnings.
pub(super) fn lose_contract(world: &mut World, servant: MobileId) -> Outcome {
    let paid = earnings::pay_out(world, servant);
    world.allow_refusal(paid);
    drop_all_and_leave(world, servant)
}

fn drop_all_and_leave(world: &mut World, servant: MobileId) -> Outcome {
    belongings::drop_all(world, servant)?;
    leave(world, servant)
}

/// A landlord sends the servant away. Its coins, clothes, goods and containers all go to the employer's bank.
pub(super) fn evict(world: &mut World, servant: MobileId, landlord: MobileId) -> Outcome {
    let record = record(world, servant)?;
    let employer = record.employer.ok_or_else(|| Failure::fault("a servant with no employer is evicted"))?;
    let mut goods = belongings::all(world, servant);
    goods.extend(stations::furniture(world, servant)?);
    earnings::pay_out(world, servant)?;
    duties::change(world, servant, Vec::clear)?;
    let bank = creation::own_container(world, employer, Layer::Bank, BANK_BOX)?;
    for item in goods {
        world.move_item(item, ItemPlace::Inside(bank, None))?;
    }
    tell_employer(
        world,
        servant,
        EVICTED.with("landlord", world.definite_name(landlord)).with("servant", world.definite_name(servant)),
    );
    leave(world, servant)
}

/// All that it wears, carries and has earned goes with it.
pub(super) fn quit(world: &mut World, servant: MobileId, unpaid: Gold) -> Outcome {
    tell_employer(world, servant, QUIT.with("servant", world.definite_name(servant)).with("salary", unpaid));
    leave(world, servant)
}

fn leave(world: &mut World, servant: MobileId) -> Outcome {
    duties::change(world, servant, Vec::clear)?;
    world.withdraw(servant, Presence::Away, MoveKind::Jumped)?;
    world.remove_mobile(servant, Reason::SERVANTS)
}

/// A mobile is gone, for whatever reason. If it was a servant, its contract is free to be used again, and the
/// containers that a fixture was furnished with go too.
pub(super) fn forget(world: &mut World, gone: &Mobile) -> Outcome {
    let Some(record) = &gone.servant else { return Ok(()) };
    duties::replace(world, gone.id, &record.tasks, &[]);
    if let Some(employer) = record.employer {
        world.tables.servants.payroll.remove(&(employer, gone.id));
    }
    let Some(contract) = record.contract else { return clear_furnishings(world, &record.tasks) };
    if let Some(contract) = &mut world.item_mut(contract)?.details_mut().contract {
        contract.servant = None;
    }
    Ok(())
}

/// Removes the empty containers that these tasks were furnished with, unless a servant still works from them.
pub(super) fn clear_furnishings(world: &mut World, tasks: &[Task]) -> Outcome {
    for id in tasks.iter().flat_map(|task| &task.lines).map(|line| line.container) {
        let is_spare = stations::keeper_of(world, id).is_none();
        if is_spare && world.item(id).is_ok_and(|it| it.details().fixed && it.contents.is_empty()) {
            world.remove_item(id, Reason::SERVANTS)?;
        }
    }
    Ok(())
}
