//! How a servant goes: dismissed, sent away or unpaid.

use super::{
    belongings, duties, earnings,
    records::{record, tell_employer},
    state::Task,
    stations,
};
use crate::{
    model::{Gold, ItemId, LedgerReason, Mobile, MobileId, Presence},
    protocol::{Failure, Message, MoveKind, Outcome},
    rules::goods,
    world::World,
};

crate::messages! {
    EVICTED("servants-evicted") =
        "{ $landlord }, who holds the land, has sent { $servant } away. All the goods and containers are in your bank \
         box.";
    NO_PLACE("servants-no-place") =
        "{ $servant } has nowhere to stand now, and has left. All the goods and containers are in your bank box.";
    CONTAINERS_BANKED("servants-containers-banked") = "What { $servant } worked from is in your bank box.";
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

/// A landlord sends the servant away.
pub(super) fn evict(world: &mut World, servant: MobileId, landlord: MobileId) -> Outcome {
    let news = EVICTED.with("landlord", world.definite_name(landlord)).with("servant", world.definite_name(servant));
    pack_up(world, servant, news)
}

/// The land or the house that it stands in is lost. Does nothing to anyone but a servant whom a player pays.
pub fn lose_place(world: &mut World, mobile: MobileId) -> Outcome {
    if record(world, mobile).is_ok_and(|it| it.employer.is_some() && !it.crown_paid) {
        pack_up(world, mobile, NO_PLACE.with("servant", world.definite_name(mobile)))?;
    }
    Ok(())
}

/// Its coins, clothes, goods and containers all go to the employer's bank.
fn pack_up(world: &mut World, servant: MobileId, news: Message) -> Outcome {
    earnings::pay_out(world, servant)?;
    let mut goods = belongings::all(world, servant);
    goods.extend(stations::furniture(world, servant)?);
    leave_and_bank(world, servant, goods, news)
}

/// All that it wears, carries and has earned goes with it. The containers that it worked from are its employer's.
pub(super) fn quit(world: &mut World, servant: MobileId, unpaid: Gold) -> Outcome {
    let containers = Vec::from_iter(stations::furniture(world, servant)?);
    let (name, had_containers) = (world.definite_name(servant), !containers.is_empty());
    let employer = record(world, servant)?.employer;
    leave_and_bank(world, servant, containers, QUIT.with("servant", &name).with("salary", unpaid))?;
    if let Some(employer) = employer.filter(|_| had_containers) {
        world.tell_or_keep(employer, CONTAINERS_BANKED.with("servant", name));
    }
    Ok(())
}

fn leave_and_bank(world: &mut World, servant: MobileId, goods: Vec<ItemId>, news: Message) -> Outcome {
    let employer =
        record(world, servant)?.employer.ok_or_else(|| Failure::fault("a servant has no employer to leave"))?;
    tell_employer(world, servant, news);
    duties::change(world, servant, Vec::clear)?;
    if world.player(employer).is_ok() {
        for item in goods {
            goods::send_to_bank(world, employer, item)?;
        }
    }
    leave(world, servant)
}

fn leave(world: &mut World, servant: MobileId) -> Outcome {
    duties::change(world, servant, Vec::clear)?;
    world.withdraw(servant, Presence::Away, MoveKind::Jumped)?;
    world.remove_mobile(servant, LedgerReason::SERVANTS)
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
            world.remove_item(id, LedgerReason::SERVANTS)?;
        }
    }
    Ok(())
}
