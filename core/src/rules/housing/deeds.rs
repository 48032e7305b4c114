//! Claiming a square of open land with a deed.

use super::{tenure, titles::DEED, town_land};
use crate::{
    model::{Area, Gold, ItemId, MobileId, Position},
    protocol::Outcome,
    rules::{
        land::plots::{self, NewPlot},
        litter,
        servants::holds_paper,
    },
    world::{GameEvent, World},
};

crate::messages! {
    VOID("land-lease-void") = "This lease is for no premises.";
    CLAIM("land-claim-question") = "Claim the square of { $side } tiles a side that has you in its middle?";
    TAKEN("land-taken") = "That would take in part of { $plot }.";
    RESERVED("land-reserved") = "No deed can claim { $place }. Try a town's common, or the open country.";
    UNFIT("land-unfit") = "A deed claims only open ground that can be walked on, { $reach } tiles each way from you.";
    CLAIMED("land-claimed") =
        "This land is now yours. You may summon servants here. Use the deed to name it, build on it or give permits.";
    CLAIM_TITLE("land-claim-title") = "Claim land";
    DEED_IN_USE("land-deed-in-use") = "That deed already claims some land.";
    CLAIMED_BY("land-claimed-by") = "the land that { $player } claimed";
}

/// A deed claims this many tiles to each side.
const REACH: u16 = 5;

pub(super) fn offer_claim(world: &mut World, player: MobileId, title: ItemId) -> Outcome {
    check_claim(world, player, title)?;
    let question = CLAIM.with("side", 2 * REACH + 1);
    world.confirm(player, CLAIM_TITLE, question, move |world| {
        let (area, here) = (check_claim(world, player, title)?, world.position_of(player)?);
        let name = CLAIMED_BY.with("player", world.definite_name(player)).to_string();
        town_land::make_way(world, area, here)?;
        plots::register(world, here, NewPlot { name, area, title, holder: player, rent: Gold(0) });
        tenure::watch_deed(world, title);
        town_land::watch(world, title);
        world.tell(player, CLAIMED);
        world.report(GameEvent::Did { player, deed: "claim_land", to: DEED.into() });
        Ok(())
    })
}

fn check_claim(world: &World, player: MobileId, title: ItemId) -> Outcome<Area> {
    holds_paper(world, player, title)?;
    VOID.unless(world.is_a(title, DEED))?;
    DEED_IN_USE.when(plots::key_of(world, title).is_some())?;
    plots::may_hold_another(world, player)?;
    let here = world.position_of(player)?;
    let square = free_square(world, here)?;
    town_land::check_common(world, player, square, here)?;
    Ok(square)
}

fn free_square(world: &World, centre: Position) -> Outcome<Area> {
    let (area, land) = (Area::around(centre, REACH), &world.content.servants.land);
    let premises = land.iter().flat_map(|land| &land.premises).find(|it| it.area.overlaps(&area));
    let claimed = town_land::kept_plot(world, area, centre).map(|plot| plot.name());
    if let Some(name) = claimed.or(premises.map(|it| it.name.as_str())) {
        return Err(TAKEN.with("plot", name).into());
    }
    for (x, y) in itertools::iproduct!(area.x1..=area.x2, area.y1..=area.y2) {
        let tile = Position { x, y, ..centre };
        let places: Vec<_> = world.content.places.around(tile).collect();
        let is_common = places.iter().any(|(id, _)| land.iter().any(|land| land.commons.contains(id)));
        if let Some((_, place)) = places.iter().find(|(_, place)| !place.rules.is_empty() && !is_common) {
            return Err(RESERVED.with("place", &place.name).into());
        }
        let is_open = world.terrain().stand_at(tile).is_some_and(|at| !world.terrain().is_indoors(at));
        UNFIT.with("reach", REACH).unless(is_open)?;
    }
    litter::check_passages(world, centre, REACH)?;
    Ok(area)
}
