//! What must always be true of servants and their tables.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{records::record, salary, state::Servant, tasks};
use crate::{
    model::{MobileId, Presence},
    world::World,
};

pub(super) fn faults(world: &World, faults: &mut Vec<String>) {
    for mobile in world.all_mobiles().iter() {
        let fault = match &mobile.servant {
            Some(servant) => fault(world, mobile.id, servant),
            None => mobile.props.contains_key("tasks").then_some("has tasks in its props that cannot be read"),
        };
        faults.extend(fault.map(|fault| format!("servant {} {fault}", mobile.id)));
    }
    let tables = &world.tables.servants;
    let listed = tables.payroll.keys().map(|key| key.1).chain(tables.holders.keys().map(|key| key.1));
    let missing = listed.chain(tables.stations.values().copied()).filter(|&id| record(world, id).is_err());
    faults.extend(missing.map(|id| format!("the servants' tables list {id}, which is no servant")));
    let is_orphaned = |&&(seller, _): &&(MobileId, u32)| !tasks::seller::stock::is_seller(world, seller);
    let orphans = tables.consignments.keys().chain(tables.orders.keys()).filter(is_orphaned);
    faults.extend(orphans.map(|(seller, _)| format!("{seller} has listings, and is no seller")));
    let listed: BTreeSet<_> = tables.consignments.values().filter_map(|it| it.goods.mobile()).collect();
    let unlisted = world.all_mobiles().iter().filter(|it| it.presence == Presence::ForSale && !listed.contains(&it.id));
    faults.extend(unlisted.map(|pet| format!("pet {} is for sale with no seller", pet.id)));
    let kinds = tasks::kinds(world);
    let twice = kinds.iter().map(|kind| kind.listing().name).duplicates();
    faults.extend(twice.map(|name| format!("a task in Lua has the id `{name}`, which is a built-in task's")));
}

fn fault(world: &World, id: MobileId, servant: &Servant) -> Option<&'static str> {
    let tables = &world.tables.servants;
    let named = |contract| world.item(contract).ok()?.details().contract.as_ref()?.servant;
    let mut containers = servant.tasks.iter().flat_map(|task| &task.lines).map(|line| line.container);
    if servant.contract.is_some_and(|contract| named(contract) != Some(id)) {
        Some("has a contract that does not name it")
    } else if servant.employer.is_some_and(|employer| !tables.payroll.contains_key(&(employer, id))) {
        Some("is not on its employer's payroll")
    } else if containers.any(|container| tables.stations.get(&container) != Some(&id)) {
        Some("works from a container that is not in its care")
    } else {
        world.timer_deadline(id, &salary::POLL).is_none().then_some("is never polled")
    }
}
