//! How a servant comes and goes.

use super::{WHY, belongings, conversation, faces, record, record_mut, salary, stations, tasks, tell_employer};
use crate::{
    content::items::BANK_BOX,
    model::{
        Direction, Gold, ItemId, ItemPlace, Layer, Mobile, MobileId, Position, Presence, Sex,
        servants::{Contract, Servant},
    },
    protocol::{Message, Outcome, Passage},
    rules::{creation, kingdoms},
    world::{Fact, GONE, World},
};

const QUIT: Message = Message::new(
    "{} has quit, because your bank could not cover the salary of {} gold, and has kept all clothes, goods and coins as \
     payment.",
);
const EVICTED: Message =
    Message::new("{}, who holds the land, has sent {} away. All the goods and containers are in your bank box.");
const EMPLOYED_BY: Message = Message::new("A servant of {}, in the kingdom of {}.");
const TEMPLATE: &str = "servant";

pub struct Hire<'a> {
    pub employer: MobileId,
    pub contract: ItemId,
    pub name: &'a str,
    pub sex: Sex,
    pub spot: Position,
    pub facing: Direction,
}

/// Brings a servant into the world. Whether the employer may is for the caller.
pub fn summon(world: &mut World, hire: Hire) -> Outcome<MobileId> {
    let Hire { employer, contract, name, sex, spot, facing } = hire;
    world.item(contract)?;
    let servant = creation::unplaced_creature(world, TEMPLATE, Some(sex))?;
    let mobile = world.mobile_mut(servant)?;
    (mobile.name, mobile.facing) = (name.into(), facing);
    let (crown_paid, kingdom) = (world.authority(employer).is_staff(), kingdoms::of(world, employer));
    let (contract, employer) = (Some(contract), Some(employer));
    take_on(world, servant, Servant { contract, employer, crown_paid, kingdom, spot, facing, ..Servant::default() })?;
    world.place(servant, spot, Passage::Jumped)?;
    let signed = Contract { signed_to: hire.employer, servant: Some(servant), plot: None };
    world.item_mut(hire.contract)?.details_mut().contract = Some(Box::new(signed));
    world.report(Fact::Did { player: hire.employer, deed: "summon_servant", to: TEMPLATE.into() });
    Ok(servant)
}

/// Makes a servant of a new mobile.
pub(super) fn take_on(world: &mut World, servant: MobileId, record: Servant) -> Outcome {
    world.mobile_mut(servant)?.servant = Some(Box::new(record));
    let face = faces::random(&mut world.dice);
    faces::set(world, servant, face)?;
    belongings::mark_livery(world, servant)?;
    salary::schedule(world, servant);
    salary::enrol(world, servant)
}

pub(super) fn change_employer(world: &mut World, servant: MobileId, employer: MobileId) -> Outcome {
    if let Some(former) = record_mut(world, servant)?.employer.replace(employer) {
        world.books.servants.payroll.remove(&(former, servant));
    }
    world.reshow(servant);
    salary::enrol(world, servant)
}

/// Clothes and goods are left on the ground, and coins go to the employer.
pub(super) fn dismiss(world: &mut World, servant: MobileId) -> Outcome {
    if record(world, servant)?.employer.is_some_and(|employer| world.player(employer).is_ok()) {
        conversation::pay_out(world, servant)?;
    }
    belongings::drop_all(world, servant)?;
    leave(world, servant)
}

/// A landlord sends the servant away. Its coins, clothes, goods and containers all go to the employer's bank.
pub(super) fn evict(world: &mut World, servant: MobileId, landlord: MobileId) -> Outcome {
    let record = record(world, servant)?;
    let employer = record.employer.ok_or(GONE)?;
    let mut goods = belongings::all(world, servant);
    goods.extend(stations::furniture(world, servant)?);
    conversation::pay_out(world, servant)?;
    tasks::change(world, servant, Vec::clear)?;
    let bank = creation::own_container(world, employer, Layer::Bank, BANK_BOX)?;
    goods.into_iter().try_for_each(|item| world.move_item(item, ItemPlace::Inside(bank, None)))?;
    tell_employer(world, servant, EVICTED.with(world.the(landlord)).with(world.the(servant)));
    leave(world, servant)
}

/// All that it wears, carries and has earned goes with it.
pub(super) fn quit(world: &mut World, servant: MobileId, unpaid: Gold) -> Outcome {
    tell_employer(world, servant, QUIT.with(world.the(servant)).with(unpaid));
    leave(world, servant)
}

fn leave(world: &mut World, servant: MobileId) -> Outcome {
    tasks::change(world, servant, Vec::clear)?;
    world.withdraw(servant, Presence::Away, Passage::Jumped)?;
    world.remove_mobile(servant, WHY)
}

/// A mobile is gone, for whatever reason. If it was a servant, its contract is free to be used again, and the
/// containers that a fixture was furnished with go too.
pub(super) fn forget(world: &mut World, gone: &Mobile) -> Outcome {
    let Some(record) = &gone.servant else { return Ok(()) };
    tasks::replace(world, gone.id, &record.tasks, &[]);
    if let Some(employer) = record.employer {
        world.books.servants.payroll.remove(&(employer, gone.id));
    }
    for line in record.tasks.iter().flat_map(|task| &task.lines).filter(|_| record.contract.is_none()) {
        if world.item(line.container).is_ok_and(|it| it.details().fixed && it.contents.is_empty()) {
            world.remove_item(line.container, WHY)?;
        }
    }
    if let Some(contract) = record.contract {
        world.item_mut(contract)?.details_mut().contract.iter_mut().for_each(|contract| contract.servant = None);
    }
    Ok(())
}

pub(super) fn describe(world: &World, servant: MobileId) -> Option<[Message; 2]> {
    let record = world.mobile(servant).ok()?.servant.as_ref()?;
    let employer = record.employer.filter(|_| !record.crown_paid).map_or("the crown".to_owned(), |id| world.the(id));
    Some([EMPLOYED_BY.with(employer).with(kingdoms::name(world, &record.kingdom)), faces::describe(record.face)])
}
