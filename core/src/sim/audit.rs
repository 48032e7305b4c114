//! The invariants of a whole world.

use super::modules::RULE_MODULES;
use crate::{
    content::items::GOLD,
    model::{Item, ItemPlace, Mobile, Presence},
    world::{Flow, World},
};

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
    let (held, issued) = (holdings(world), world.issued());
    if held != issued {
        faults.push(format!("the world holds {held:?}, but its sources and sinks add up to {issued:?}"));
    }
    RULE_MODULES.iter().for_each(|module| module.audit(world, &mut faults));
    faults
}

fn holdings(world: &World) -> Flow {
    let banked = world.characters().filter_map(|id| world.player(id).ok()).map(|player| i128::from(player.bank.0));
    let mut held = Flow { gold: banked.sum(), items: 0 };
    for item in world.all_items().iter() {
        *(if item.template == GOLD { &mut held.gold } else { &mut held.items }) += i128::from(item.amount);
    }
    held
}

fn mobile_fault(world: &World, mobile: &Mobile) -> Option<&'static str> {
    let listed_by = |owner| world.mobile(owner).is_ok_and(|owner| owner.owned.contains(&mobile.id));
    let has_account = |account| world.tables.accounts.get(account).is_some_and(|it| it.characters.contains(&mobile.id));
    match mobile.presence {
        _ if mobile.owner().is_some_and(|owner| !listed_by(owner)) => Some("has an owner who does not know of it"),
        _ if mobile.player.as_ref().is_some_and(|player| !has_account(&player.account)) => Some("is on no account"),
        Presence::Away if !mobile.is_player() => Some("has no place"),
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
