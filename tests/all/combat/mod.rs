//! Skills, fights, death and crime.

mod bandages;
mod bards;
mod crime;
mod death;
mod fights;
mod formulas;
mod migration;
mod minds;
mod skill_list;
mod skills;
mod teachers;
mod threat;

use liegeward_core::{
    model::{ItemId, MobileId, Position},
    protocol::MoveKind,
    rules::{combat, goods, hirelings::state::Hired, pets::state::*},
};

use crate::{
    inspect::{count, distance, exists, mobile},
    town::Town,
};

fn opponent(town: &Town, id: MobileId) -> Option<MobileId> {
    combat::opponent(&mobile(town, id))
}

/// Each is `PROPERTY VALUE`.
fn set(town: &mut Town, player: MobileId, who: &str, properties: &[&str]) {
    for property in properties {
        town.as_owner(player, &format!("#set {who} {property}"));
    }
}

/// Puts a mobile so many tiles east of another.
fn put(town: &Town, id: MobileId, tiles: i32, from: MobileId) -> Position {
    let at = mobile(town, from).position.offset(tiles, 0).unwrap();
    town.world_mut(|world| world.place(id, at, MoveKind::Quietly)).unwrap();
    at
}

/// A creature that stays where it is and never strikes back.
fn dummy(town: &mut Town, player: MobileId, template: &str) -> MobileId {
    let id = town.add_mobile(player, template);
    set(town, player, "it", &["max_hits 60000"]);
    town.world_mut(|world| combat::set_frozen(world.mobile_mut(id).unwrap(), true));
    id
}

/// It stays where it is put.
fn follower(town: &mut Town, owner: MobileId, template: &str, terms: ServiceTerms) -> MobileId {
    let id = town.add_mobile(owner, template);
    let service = FollowerService::new(owner, terms).with_order(Order::Stay);
    town.world_mut(|world| world.set_service(id, Some(service))).unwrap();
    id
}

const TAME: ServiceTerms = ServiceTerms::Tamed(Tamed::NEW);
const BONDED: ServiceTerms = ServiceTerms::Tamed(Tamed::new(70, Bond::Bonded));

/// Mara and Odo, side by side in the sandbox of Felucca.
fn rivals(town: &mut Town) -> (MobileId, MobileId) {
    let (mara, odo) = (town.player("Mara"), town.player("Odo"));
    town.types(mara, "#go 320 320 felucca");
    put(town, odo, 1, mara);
    (mara, odo)
}

fn corpses(town: &Town, near: MobileId) -> Vec<ItemId> {
    let world = town.world();
    let mut items = world.items_near(world.position_of(near).unwrap(), 18);
    items.retain(|&item| combat::corpse_of(&world, item).is_ok());
    items
}

fn held(town: &Town, container: ItemId) -> Vec<String> {
    let world = town.world();
    world.contents_within(container).into_iter().map(|it| world.item(it).unwrap().template.to_string()).collect()
}
