//! How a servant comes into someone's employ.

use super::{
    belongings, faces, labels, livery, payroll,
    records::record_mut,
    salary,
    state::{Contract, Servant},
    tasks::seller,
};
use crate::{
    model::{Direction, ItemId, MobileId, Position, Sex},
    protocol::{Message, MoveKind, Outcome},
    rules::{creation, guilds, kingdoms},
    world::{GameEvent, World},
};

crate::messages! {
    EMPLOYED_BY("servants-employed-by") = "A servant of { $employer }, in the kingdom of { $kingdom }.";
}

const TEMPLATE: &str = "servant";

pub struct EmploymentRequest<'a> {
    pub employer: MobileId,
    pub contract: ItemId,
    pub name: &'a str,
    pub sex: Sex,
    pub spot: Position,
    pub facing: Direction,
}

/// Brings a servant into the world. Whether the employer may is for the caller.
pub fn summon(world: &mut World, hire: EmploymentRequest) -> Outcome<MobileId> {
    let EmploymentRequest { employer, contract, name, sex, spot, facing } = hire;
    livery::take_back(world, contract)?;
    let servant = creation::unplaced_creature(world, TEMPLATE, Some(sex))?;
    let mobile = world.mobile_mut(servant)?;
    (mobile.name, mobile.facing) = (name.into(), facing);
    let (crown_paid, kingdom) = (world.authority(employer).is_staff(), kingdoms::of(world, employer));
    let (contract, employer) = (Some(contract), Some(employer));
    take_on(world, servant, Servant { contract, employer, crown_paid, kingdom, spot, facing, ..Servant::default() })?;
    world.place(servant, spot, MoveKind::Jumped)?;
    let signed =
        Contract { signed_to: hire.employer, servant: Some(servant), livery: belongings::worn(world, servant) };
    world.item_mut(hire.contract)?.details_mut().contract = Some(Box::new(signed));
    world.report(GameEvent::Did { player: hire.employer, deed: "summon_servant", to: TEMPLATE.into() });
    Ok(servant)
}

/// Makes a servant of a new mobile.
pub(super) fn take_on(world: &mut World, servant: MobileId, record: Servant) -> Outcome {
    world.mobile_mut(servant)?.servant = Some(Box::new(record));
    let face = faces::random(&mut world.dice);
    faces::set(world, servant, face)?;
    livery::mark(world, servant)?;
    salary::schedule(world, servant);
    payroll::enrol(world, servant)
}

pub(super) fn change_employer(world: &mut World, servant: MobileId, employer: MobileId) -> Outcome {
    // Goods on consignment do not go with the contract.
    seller::close_shop(world, servant);
    if let Some(former) = record_mut(world, servant)?.employer.replace(employer) {
        world.tables.servants.payroll.remove(&(former, servant));
    }
    guilds::let_go(world, servant.into());
    world.reshow(servant);
    payroll::enrol(world, servant)
}

pub(super) fn describe(world: &World, servant: MobileId) -> Option<[Message; 2]> {
    let record = world.mobile(servant).ok()?.servant.as_ref()?;
    let employer = record
        .employer
        .filter(|_| !record.crown_paid)
        .map_or(labels::THE_CROWN.to_string(), |id| world.definite_name(id));
    Some([
        EMPLOYED_BY.with("employer", employer).with("kingdom", kingdoms::name(world, &record.kingdom)),
        faces::describe(record.face),
    ])
}
