//! Deeds and leases as things: who has one, and how the land follows it.

use super::{building, pen, tenure};
use crate::{
    model::{ItemId, ItemPlace, words},
    protocol::{Message, Outcome},
    rules::{
        allowances, goods, guilds,
        land::{houses, plots, rights},
        servants,
    },
    world::World,
};

crate::messages! {
    TITLE_TO("land-title-to") = "For { $plot }, around { $middle }.";
    BLANK("land-title-blank") = "Blank: it holds no land and no house.";
    BARE("land-title-bare") = "Bare land on { $facet }, with no house.";
    RENTED("land-title-rented") = "On { $facet }, at a rent of { $rent } gold a day.";
    WITH_HOUSE("land-title-with-house") = "With { $house } on { $facet }, which keeps { $count } { $count ->
        [one] item
       *[other] items
    }.";
    ONLY_BY_TRADE("house-only-by-trade") = "A house changes hands only in a `trade`, so the deed goes back to { $owner }.";
    RETURNED("house-deed-returned") = "The deed of { $plot } was found, and is in your bank box.";
    NOW_YOURS("land-now-yours") = "{ $plot } is now yours.";
    NO_LONGER_YOURS("land-no-longer-yours") = "{ $plot } now belongs to { $owner }, who holds the paper.";
}

pub(super) const DEED: &str = "land_deed";
pub(super) const LEASE: &str = "lease";

pub(super) fn is_title(world: &World, item: ItemId) -> bool {
    world.is_a(item, DEED) || world.is_a(item, LEASE)
}

/// An item has moved. A title that has come to another player is now theirs; one that lies on the ground or in a chest
/// stays its last holder's.
pub(super) fn moved(world: &mut World, title: ItemId, from: ItemPlace) -> Outcome {
    let Ok((key, plot)) = plots::titled_by(world, title) else { return Ok(()) };
    let (former, name, has_house) = (plot.holder(), plot.name().to_owned(), plot.house().is_some());
    let Some(heir) = world.holder(title).filter(|&it| it != former && world.player(it).is_ok()) else { return Ok(()) };
    let is_another_account = !allowances::household(world, heir).contains(&former);
    if is_another_account {
        if has_house && world.player(former).is_ok() && !goods::was_traded(world, from) {
            world.tell(heir, ONLY_BY_TRADE.with("owner", world.definite_name(former)));
            world.tell_or_keep(former, RETURNED.with("plot", name));
            return goods::send_to_bank(world, former, title);
        }
        if let Err(full) = plots::may_hold_another(world, heir) {
            servants::tell_paper_not_passed(world, title, former, heir, &full);
            return Ok(());
        }
        pen::empty(world, key)?;
    }
    world.tell_or_keep(former, NO_LONGER_YOURS.with("plot", &name).with("owner", world.definite_name(heir)));
    world.tell_or_keep(heir, NOW_YOURS.with("plot", name));
    guilds::let_go(world, title.into());
    plots::pass_to(world, key, heir)?;
    if has_house && is_another_account {
        tenure::return_padlocked(world, key, houses::get(world, key)?.footprint())?;
    }
    rights::put_out_corpses(world, key)
}

/// What is padlocked or in a servant's care does not go with a house.
fn count_for_a_buyer(world: &World, id: ItemId) -> usize {
    let Ok(item) = world.item(id) else { return 0 };
    if item.keyholder().is_some() || servants::keeper_of(world, id).is_some() {
        return 0;
    }
    1 + item.contents.iter().map(|&inner| count_for_a_buyer(world, inner)).sum::<usize>()
}

pub(super) fn describe(world: &World, title: ItemId, lines: &mut Vec<Message>) {
    if !is_title(world, title) {
        return;
    }
    let Ok((key, plot)) = plots::titled_by(world, title) else {
        lines.push(BLANK);
        return;
    };
    lines.push(TITLE_TO.with("plot", plot.name()).with("middle", plots::entrance(world, key, plot)));
    // A plot can be called anything, so the paper says what really stands there.
    lines.push(match plot.house() {
        Some(house) => {
            let kind = world.content.houses.get(house.plan()).map_or(house.plan().as_str(), |plan| &plan.name);
            let pieces = building::loose_items(world, key, house.footprint());
            let items: usize = pieces.into_iter().map(|piece| count_for_a_buyer(world, piece)).sum();
            WITH_HOUSE.with("house", words::with_article(kind)).with("count", items).with("facet", key.facet)
        }
        None if world.is_a(title, LEASE) => RENTED.with("rent", plot.rent()).with("facet", key.facet),
        None => BARE.with("facet", key.facet),
    });
}
