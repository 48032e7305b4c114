//! Building a house on a deed, and pulling it down.

use super::{pen, tenure, titles::DEED};
use crate::{
    content::houses::HousePlan,
    model::{Area, ItemId, ItemPlace, Key, LedgerReason, MobileId, Position, terrain::Scenery, words},
    protocol::{Form, MoveKind, Outcome, Report},
    rules::{
        goods::{self, money},
        land::{houses, names, plots, rights},
        servants::{self, choice},
    },
    world::{GameEvent, World},
};

crate::messages! {
    ONLY_ON_A_DEED("house-only-on-a-deed") = "Only land that a deed claims can be built on.";
    BUILT_ALREADY("house-built-already") = "There is a house on this land already.";
    NO_PLANS("house-no-plans") = "No houses are built in this world.";
    GO_THERE("house-go-there") = "You must stand on the land to build on it.";
    ROAD("house-on-a-road") = "That house would stand on a road.";
    NOT_LEVEL("house-not-level") = "The ground there is not level enough for that house.";
    IN_THE_WAY("house-in-the-way") = "{ $thing } is in the way of that house.";
    BUILT("house-built") =
        "Your { $house } is built. Use its sign, or type `house`, to name it, lock it and list co-owners and friends.";
    PLANS_TITLE("house-plans-title") = "Build a house";
    HOUSE_COLUMN("house-plans-house-column") = "House";
    PRICE_COLUMN("house-plans-price-column") = "Price";
    STORAGE_COLUMN("house-plans-storage-column") = "Items";
    PEN_COLUMN("house-plans-pen-column") = "Pets";
    ABOUT_COLUMN("house-plans-about-column") = "About";
    QUESTION("house-build-question") = "Build { $house } for { $price } gold? None of it comes back if you pull it down.";
}

/// A walker steps up no more than this.
const MOST_UNEVEN: u8 = 2;

pub(super) fn offer_plans(world: &mut World, player: MobileId, key: Position) -> Outcome {
    let plans = &world.content.houses;
    NO_PLANS.when(plans.is_empty() || !world.settings().ultima.selling.houses)?;
    let rows = plans.values().map(|plan| {
        let [storage, pen] = [plan.storage, plan.pen].map(|count| count.to_string());
        [words::capitalised(&plan.name), plan.price.to_string(), storage, pen, plan.description.clone()]
    });
    let report =
        Report::new(PLANS_TITLE).table([HOUSE_COLUMN, PRICE_COLUMN, STORAGE_COLUMN, PEN_COLUMN, ABOUT_COLUMN], rows);
    let mut choices = Vec::new();
    for (id, plan) in plans.iter() {
        let (id, plan) = (id.clone(), plan.clone());
        choices.push(choice(words::capitalised(&plan.name), move |world| {
            check_site(world, player, key, &plan)?;
            let question = QUESTION.with("house", words::with_article(&plan.name)).with("price", plan.price);
            world.confirm(player, PLANS_TITLE, question, move |world| build(world, player, key, &id, &plan))
        }));
    }
    world.offer(player, Form::from(report), HOUSE_COLUMN, choices)
}

/// The things on the ground in an area that could be picked up.
pub(super) fn loose_items(world: &World, key: Position, area: Area) -> Vec<ItemId> {
    let mut items = houses::items_in(world, key, area);
    items.retain(|&id| houses::is_stored(world, id));
    items
}

/// Returns the height of the floor.
fn check_site(world: &World, player: MobileId, key: Position, plan: &HousePlan) -> Outcome<i8> {
    let (plot, here) = (plots::get(world, key)?, world.position_of(player)?);
    servants::holds_paper(world, player, plot.title())?;
    ONLY_ON_A_DEED.unless(world.is_a(plot.title(), DEED))?;
    BUILT_ALREADY.when(plot.house().is_some())?;
    GO_THERE.unless(here.facet == key.facet && plot.area().contains(here))?;
    let site = houses::footprint(plot, plan);
    let mut heights = Vec::new();
    // The ring around it too, so that there is always a way past and a way in.
    for (x, y) in itertools::iproduct!(site.x1 - 1..=site.x2 + 1, site.y1 - 1..=site.y2 + 1) {
        let ground = world.terrain().stand_at(Position { x, y, ..here }).ok_or(NOT_LEVEL)?;
        let is_road = matches!(world.terrain().scenery(ground), Scenery::Road | Scenery::Dirt | Scenery::Floor);
        ROAD.when(is_road && site.contains(ground))?;
        heights.push(ground.z);
    }
    let (low, high) = (heights.iter().min().ok_or(NOT_LEVEL)?, heights.iter().max().ok_or(NOT_LEVEL)?);
    NOT_LEVEL.when(high.abs_diff(*low) > MOST_UNEVEN)?;
    let is_fixture = |&id: &ItemId| {
        let Ok(item) = world.item(id) else { return false };
        let soon_goes = item.details().corpse.is_some() || item.template == goods::CAMPFIRE;
        plots::key_of(world, id).is_none() && !world.is_movable(item) && !soon_goes
    };
    if let Some(fixture) = houses::items_in(world, key, site).into_iter().find(is_fixture) {
        return Err(IN_THE_WAY.with("thing", world.definite_name(fixture)).into());
    }
    if let Some(servant) =
        rights::occupants(world, key, site).into_iter().find(|&it| servants::record(world, it).is_ok())
    {
        return Err(IN_THE_WAY.with("thing", world.definite_name(servant)).into());
    }
    money::can_afford(world, player, plan.price)?;
    Ok(*high)
}

/// Puts what a servant works from at its feet. Moved anywhere else, it might be out of the servant's care.
pub(super) fn return_to_servants(world: &mut World, key: Position, site: Area) -> Outcome {
    for piece in loose_items(world, key, site) {
        let mut containers = world.contents_within(piece).into_iter().chain([piece]);
        if let Some(servant) = containers.find_map(|container| servants::keeper_of(world, container)) {
            world.move_item(piece, ItemPlace::Ground(world.position_of(servant)?))?;
        }
    }
    Ok(())
}

/// Whoever and whatever is on the site is put on the doorstep, so that nothing is walled in or locked away.
fn build(world: &mut World, player: MobileId, key: Position, id: &Key, plan: &HousePlan) -> Outcome {
    let floor = check_site(world, player, key, plan)?;
    world.check_item_ids(plan.doors.len() + 2)?;
    money::pay(world, player, plan.price, LedgerReason::HOUSES)?;
    let site = houses::footprint(plots::get(world, key)?, plan);
    return_to_servants(world, key, site)?;
    tenure::return_padlocked(world, key, site)?;
    let mut things = houses::items_in(world, key, site);
    things.retain(|&it| plots::key_of(world, it).is_none());
    houses::build(world, key, id, plan, floor)?;
    let doorstep = plots::entrance(world, key, plots::get(world, key)?);
    let beside = doorstep.offset(-2, 0).and_then(|at| world.terrain().stand_at(at)).unwrap_or(doorstep);
    for thing in things {
        world.move_item(thing, ItemPlace::Ground(beside))?;
    }
    for id in rights::occupants(world, key, site) {
        world.place(id, doorstep, MoveKind::Jumped)?;
    }
    names::put_up_sign(world, key)?;
    world.tell(player, BUILT.with("house", &plan.name));
    world.report(GameEvent::Did { player, deed: "build", to: id.clone() });
    Ok(())
}

/// Does nothing on a plot with no house.
pub(super) fn demolish(world: &mut World, key: Position) -> Outcome {
    let Some(site) = plots::get(world, key)?.house().map(|house| house.footprint()) else { return Ok(()) };
    pen::empty(world, key)?;
    tenure::clear_out(world, key, site)?;
    houses::pull_down(world, key)?;
    for id in rights::occupants(world, key, site) {
        let at = world.position_of(id)?;
        if let Some(ground) = world.terrain().stand_at(at).filter(|&ground| ground != at) {
            world.place(id, ground, MoveKind::Jumped)?;
        }
    }
    Ok(())
}
