//! What each servant costs its employer.

use super::{records::record, tasks};
use crate::{
    model::{Gold, MobileId},
    protocol::Outcome,
    world::World,
};

/// What the employer pays for each day.
pub(super) fn salary(world: &World, servant: MobileId) -> Gold {
    if record(world, servant).is_ok_and(|it| it.crown_paid) {
        return Gold(0);
    }
    tasks::known(world, servant).iter().map(|(kind, task)| kind.salary(task)).sum()
}

/// Brings the servant's entry in its employer's payroll up to date.
pub(super) fn enrol(world: &mut World, servant: MobileId) -> Outcome {
    if let Some(employer) = record(world, servant)?.employer {
        let salary = salary(world, servant);
        world.tables.servants.payroll.insert((employer, servant), salary);
    }
    Ok(())
}

/// A player's servants, with their salaries.
pub(super) fn of(world: &World, employer: MobileId) -> impl Iterator<Item = (MobileId, Gold)> {
    let entries = world.tables.servants.payroll.range((employer, MobileId(0))..=(employer, MobileId(u32::MAX)));
    entries.map(|(&(_, servant), &salary)| (servant, salary))
}

pub fn employs_any(world: &World, employer: MobileId) -> bool {
    of(world, employer).next().is_some()
}

pub fn salaries_of(world: &World, employer: MobileId) -> Gold {
    of(world, employer).map(|(_, salary)| salary).sum()
}
