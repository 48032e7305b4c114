//! The invariants of a whole world.

mod gold;

use super::modules::RULE_MODULES;
use crate::{
    content::items::GOLD,
    model::{Item, ItemPlace, Mobile, Presence},
    protocol::Report,
    rules::pets,
    world::World,
};

crate::messages! {
    TITLE("audit-title") = "Audit";
    SOURCE_OR_SINK("audit-item-source-or-sink") = "Source or sink";
    ITEMS("audit-items") = "Items added";
    SOUND("audit-sound") = "No fault was found.";
}

const MAX_FAULTS_SHOWN: usize = 50;

pub(super) fn report(world: &World) -> Report {
    let flows = world.flows().iter().map(|(why, flow)| [why.to_string(), flow.items.to_string()]);
    let report = gold::add_to_report(world, Report::new(TITLE)).table([SOURCE_OR_SINK, ITEMS], flows);
    let faults = faults(world);
    if faults.is_empty() {
        return report.paragraph(SOUND);
    }
    faults.into_iter().take(MAX_FAULTS_SHOWN).fold(report, Report::paragraph)
}

pub(super) fn faults(world: &World) -> Vec<String> {
    let mobiles =
        world.all_mobiles().iter().filter_map(|it| Some(format!("mobile {} {}", it.id, mobile_fault(world, it)?)));
    let items = world.all_items().iter().filter_map(|it| Some(format!("item {} {}", it.id, item_fault(world, it)?)));
    let mut faults: Vec<_> = mobiles.chain(items).collect();
    for (name, account) in world.tables.accounts.iter() {
        let strays =
            account.characters.iter().filter(|&&id| !world.player(id).is_ok_and(|player| player.account == *name));
        faults.extend(strays.map(|id| format!("the account {name} lists {id}, which is not its character")));
    }
    let goods = world.all_items().iter().filter(|item| item.template != GOLD);
    let (held, issued) = (goods.map(|item| i128::from(item.amount)).sum::<i128>(), world.issued().items);
    if held != issued {
        faults.push(format!("the world holds {held} items, but its sources and sinks add up to {issued}"));
    }
    faults.extend(gold::faults(world));
    for module in RULE_MODULES {
        module.audit(world, &mut faults);
    }
    faults
}

fn mobile_fault(world: &World, mobile: &Mobile) -> Option<&'static str> {
    let listed_by = |owner| world.mobile(owner).is_ok_and(|owner| owner.owned.contains(&mobile.id));
    let has_account = |account| world.tables.accounts.get(account).is_some_and(|it| it.characters.contains(&mobile.id));
    match mobile.presence {
        _ if mobile.owner().is_some_and(|owner| !listed_by(owner)) => Some("has an owner who does not know of it"),
        _ if mobile.player.as_ref().is_some_and(|player| !has_account(&player.account)) => Some("is on no account"),
        Presence::Away if !mobile.is_player() => Some("has no place"),
        Presence::InItem(item) if !pets::captive_in(world, item).is_ok_and(|held| held.id == mobile.id) => {
            Some("is in an item that does not hold it")
        }
        Presence::Stabled if mobile.service.is_none() => Some("is in a stable with no owner"),
        Presence::RiddenBy(rider) if !world.mobile(rider).is_ok_and(|rider| rider.mount == Some(mobile.id)) => {
            Some("has a rider who does not ride it")
        }
        Presence::Present if !world.mobiles_near(mobile.position, 0).contains(&mobile.id) => {
            Some("is not where it stands")
        }
        _ => None,
    }
}

fn item_fault(world: &World, item: &Item) -> Option<&'static str> {
    match item.place {
        _ if !(1..=Item::MAX_STACK).contains(&item.amount) => Some("has an impossible amount"),
        ItemPlace::Inside(container, _)
            if !world.item(container).is_ok_and(|it| it.contents.binary_search(&item.id).is_ok()) =>
        {
            Some("is not in its container")
        }
        ItemPlace::Worn(bearer, layer) if world.worn_on(bearer, layer) != Some(item.id) => {
            Some("is not worn where it says")
        }
        _ => None,
    }
}
