//! The weekly look at each piece that stands on the ground.

use std::time::Duration;

use super::owners;
use crate::{
    content::items::BANK_BOX,
    model::{ItemId, ItemPlace, Layer, LedgerReason, MobileId},
    protocol::Outcome,
    rules::{
        creation,
        goods::{self, liquids},
        land, servants,
    },
    world::{StoredTimer, World},
};

crate::messages! {
    BANKED("litter-banked") = "You had left { $thing } standing unused for so long that it was sent to your bank box.";
    LOST("litter-lost") =
        "You had left { $thing } standing unused for so long that it was cleared away. Your bank box had no room for it.";
}

const WEEK: Duration = Duration::from_hours(7 * 24);

/// A thing goes only when two checks in a row find it abandoned, and so never just after it was emptied.
pub(super) const FIRST_CHECK: StoredTimer =
    StoredTimer::on_item("litter.first", |world, item| check(world, item, false));
pub(super) const LAST_CHECK: StoredTimer = StoredTimer::on_item("litter.last", |world, item| check(world, item, true));

enum Verdict {
    Stays,
    /// It is nobody's, or holds nothing that its owner would miss.
    Abandoned,
    /// Nobody has used it for too long. It goes back to this owner.
    Neglected(MobileId),
}

/// For an item that has moved.
pub(super) fn restart(world: &mut World, item: ItemId) -> Outcome {
    world.cancel_timer(item, &LAST_CHECK);
    if owners::is_standing(world, world.item(item)?) {
        world.set_timer(item, &FIRST_CHECK, world.now() + WEEK);
    } else {
        world.cancel_timer(item, &FIRST_CHECK);
    }
    Ok(())
}

/// A servant works from it or by it, land is held by it, or its template is away and nobody can tell what it is.
fn is_needed(world: &World, id: ItemId) -> bool {
    let Ok(item) = world.item(id) else { return false };
    servants::keeper_of(world, id).is_some()
        || servants::is_paper_in_use(world, id)
        || !world.content.items.contains_key(&item.template)
}

fn judge(world: &World, id: ItemId) -> Outcome<Verdict> {
    let in_a_servants_care = |inner| servants::keeper_of(world, inner).is_some();
    if is_needed(world, id) || world.contents_within(id).into_iter().any(in_a_servants_care) {
        return Ok(Verdict::Stays);
    }
    let Some(standing) = owners::standing(world, id) else { return Ok(Verdict::Abandoned) };
    let (item, at) = (world.item(id)?, world.position_of(id)?);
    if land::is_own_land(world, standing.owner, at) {
        return Ok(Verdict::Stays);
    }
    if liquids::is_empty(world, id) && item.keyholder().is_none() && !world.item_template(item).blessed {
        return Ok(Verdict::Abandoned);
    }
    Ok(match world.settings().ultima.fairness.furniture_lasts() {
        Some(span) if standing.last_used + span <= world.now() => Verdict::Neglected(standing.owner),
        _ => Verdict::Stays,
    })
}

fn check(world: &mut World, id: ItemId, is_last: bool) -> Outcome {
    let item = world.item(id)?;
    if !owners::is_standing(world, item) {
        return Ok(());
    }
    let landholder = land::plot_at(world, world.position_of(id)?).map(|plot| plot.holder());
    if let Some(heir) = item.keyholder().or(landholder) {
        owners::adopt(world, id, heir);
    }
    let next = match judge(world, id)? {
        Verdict::Stays => &FIRST_CHECK,
        Verdict::Abandoned if !is_last => &LAST_CHECK,
        Verdict::Abandoned => return clear_away(world, id),
        Verdict::Neglected(owner) => return send_home(world, id, owner),
    };
    world.set_timer(id, next, world.now() + WEEK);
    Ok(())
}

fn send_home(world: &mut World, id: ItemId, owner: MobileId) -> Outcome {
    let name = world.item_name(world.item(id)?);
    let bank = creation::own_container(world, owner, Layer::Bank, BANK_BOX)?;
    let banked = goods::transfer(world, id, None, ItemPlace::Inside(bank, None));
    if world.allow_refusal(banked).is_some() {
        world.tell_or_keep(owner, BANKED.with("thing", name));
        return Ok(());
    }
    world.tell_or_keep(owner, LOST.with("thing", name));
    clear_away(world, id)
}

/// What is still needed falls out first.
fn clear_away(world: &mut World, id: ItemId) -> Outcome {
    let ground = world.item(id)?.place;
    for inner in world.contents_within(id) {
        if is_needed(world, inner) && world.containers_of(inner).last() == Some(id) {
            world.move_item(inner, ground)?;
        }
    }
    world.remove_item(id, LedgerReason::DECAY)
}
