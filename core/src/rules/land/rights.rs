//! Who may stand a servant on a plot, and who may go into a house.

use super::{
    houses::{self, NO_HOUSE},
    plots,
    state::{HouseRole, Plot},
};
use crate::{
    model::{Area, ItemPlace, Mobile, MobileId, Position},
    protocol::{MoveKind, Outcome},
    rules::guilds::state::Rank,
    world::World,
};

crate::messages! {
    TOO_MANY_NAMES("house-too-many-names") = "A house lists { $most } co-owners, friends and bans at most.";
    SHOWN_OUT("house-shown-out") = "You are not welcome in { $house }, and are shown out.";
    BANNED("house-banned") = "You are banned from { $house }.";
    LOCKED("house-locked") = "{ $house } is locked.";
}

const MAX_NAMES: usize = 100;

/// Whether a player may summon a servant on this tile, or padlock something there.
pub fn has_right(world: &World, player: MobileId, at: Position) -> bool {
    let Some(plot) = plots::plot_at(world, at) else {
        return world.content.places.sandbox().iter().any(|area| area.contains(at));
    };
    let is_outdoors = plot.house().is_none_or(|house| !house.footprint.contains(at));
    let is_co_owner = plot.house.is_some() && role(world, plot, player) >= HouseRole::CoOwner;
    plot.holder == player || is_co_owner || (is_outdoors && plot.permits.contains(&player))
}

/// As `has_right`, but on a plot only: the sandbox is nobody's own.
pub fn is_own_land(world: &World, player: MobileId, at: Position) -> bool {
    plots::plot_at(world, at).is_some() && has_right(world, player, at)
}

/// Roles go by account, so that a ban cannot be dodged with another character.
pub fn role(world: &World, plot: &Plot, player: MobileId) -> HouseRole {
    let account = |id| world.player(id).ok().map(|player| &player.account);
    let Some(own) = account(player) else { return HouseRole::Stranger };
    if account(plot.holder) == Some(own) || world.authority(player).is_staff() {
        return HouseRole::Owner;
    }
    let mut listed = plot.house.iter().flat_map(|house| &house.roles);
    match listed.find(|&(&other, _)| account(other) == Some(own)) {
        Some((_, &HouseRole::Banned)) => HouseRole::Banned,
        Some((_, &role)) => role.max(role_by_rank(world, plot, player)),
        None => role_by_rank(world, plot, player),
    }
}

/// In a house that a guild holds, its officers are co-owners and its other members friends.
fn role_by_rank(world: &World, plot: &Plot, player: MobileId) -> HouseRole {
    let guilds = &world.tables.guilds;
    let guild = guilds.holder_of(plot.title.into(), plot.holder).filter(|_| plot.house.is_some());
    match guild.and_then(|guild| guilds.rank_in(guild, player)) {
        Some(Rank::Leader | Rank::Officer) => HouseRole::CoOwner,
        Some(Rank::Member | Rank::Recruit) => HouseRole::Friend,
        None => HouseRole::Stranger,
    }
}

/// A follower goes where its owner may. Of other creatures, only people come in.
fn check_welcome(world: &World, plot: &Plot, walker: &Mobile) -> Outcome {
    let (role, house) = (role(world, plot, walker.owner().unwrap_or(walker.id)), plot.house().ok_or(NO_HOUSE)?);
    let is_wild = !walker.is_player() && walker.owner().is_none() && !world.is_a(walker.id, "opens_doors");
    BANNED.with("house", plot.name()).when(role == HouseRole::Banned || (is_wild && walker.servant.is_none()))?;
    LOCKED.with("house", plot.name()).when(house.locked && role < HouseRole::Friend)
}

/// False only for a tile in a house that the walker may not enter.
pub fn is_welcome_at(world: &World, walker: MobileId, at: Position) -> bool {
    let (Some((_, plot)), Ok(walker)) = (houses::at(world, at), world.mobile(walker)) else { return true };
    check_welcome(world, plot, walker).is_ok()
}

/// Where what a player lets fall on this tile comes to lie. In another's house it would use up the storage.
pub fn drop_spot(world: &World, player: MobileId, at: Position) -> Position {
    match houses::at(world, at) {
        Some((key, plot)) if world.player(player).is_ok() && role(world, plot, player) < HouseRole::CoOwner => {
            plots::entrance(world, key, plot)
        }
        _ => at,
    }
}

/// Whoever is inside already may always walk on, and so out.
pub fn may_step_to(world: &World, walker: &Mobile, to: Position) -> Outcome {
    let Some((_, plot)) = houses::at(world, to) else { return Ok(()) };
    let is_inside = plot.house().is_some_and(|house| house.footprint.contains(walker.position));
    if is_inside { Ok(()) } else { check_welcome(world, plot, walker) }
}

/// For one who has come by magic, or has logged in where a house has since been built.
pub(super) fn show_out_if_unwelcome(world: &mut World, id: MobileId) -> Outcome {
    let walker = world.present(id)?;
    let Some((key, plot)) = houses::at(world, walker.position) else { return Ok(()) };
    let is_in_a_wall = world.terrain().stand_at(walker.position) != Some(walker.position);
    if check_welcome(world, plot, walker).is_ok() && !is_in_a_wall {
        return Ok(());
    }
    let (doorstep, news) = (plots::entrance(world, key, plot), SHOWN_OUT.with("house", plot.name()));
    if !is_in_a_wall {
        world.tell(id, news);
    }
    world.place(id, doorstep, MoveKind::Jumped)
}

/// The players and creatures in an area of a plot.
pub fn occupants(world: &World, key: Position, area: Area) -> Vec<MobileId> {
    let (middle, reach) = plots::span_of(key, area);
    world.mobiles_where(middle, reach, |it| area.contains(it.position))
}

/// So that a lock or a ban keeps nobody from their belongings, or from a bonded pet.
pub fn put_out_corpses(world: &mut World, key: Position) -> Outcome {
    let plot = plots::get(world, key)?;
    let Some(house) = plot.house() else { return Ok(()) };
    let doorstep = ItemPlace::Ground(plots::entrance(world, key, plot));
    for id in houses::items_in(world, key, house.footprint) {
        let owner = world.item(id)?.details().corpse.as_ref().and_then(|corpse| corpse.owner());
        if let Some(owner) = owner
            && !is_welcome_at(world, owner, world.position_of(id)?)
        {
            world.move_item(id, doorstep)?;
        }
    }
    Ok(())
}

fn show_out_the_unwelcome(world: &mut World, key: Position) -> Outcome {
    put_out_corpses(world, key)?;
    for id in occupants(world, key, houses::get(world, key)?.footprint) {
        if world.mobile(id)?.servant.is_none() {
            show_out_if_unwelcome(world, id)?;
        }
    }
    Ok(())
}

pub fn set_role(world: &mut World, key: Position, player: MobileId, role: HouseRole) -> Outcome {
    let account = world.player(player)?.account.clone();
    let mut roles = houses::get(world, key)?.roles.clone();
    roles.retain(|&other, _| world.player(other).is_ok_and(|it| it.account != account));
    if role != HouseRole::Stranger {
        TOO_MANY_NAMES.with("most", MAX_NAMES).when(roles.len() >= MAX_NAMES)?;
        roles.insert(player, role);
    }
    houses::edit(world, key, |house| house.roles = roles)?;
    show_out_the_unwelcome(world, key)
}

pub fn set_locked(world: &mut World, key: Position, locked: bool) -> Outcome {
    houses::edit(world, key, |house| house.locked = locked)?;
    show_out_the_unwelcome(world, key)
}
