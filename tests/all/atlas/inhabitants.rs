use std::collections::BTreeSet;

use liegeward_core::{
    content::Content,
    model::{Facet, Key, Layer, LedgerReason, Position, terrain::WalkerKind},
};

use super::geography::tiles;
use crate::town::{Town, built_in_content};

/// Those of the templates of which none is alive on the facet.
pub fn missing<'a>(town: &Town, facet: Facet, templates: impl Iterator<Item = &'a Key>) -> Vec<&'a str> {
    let world = town.world();
    let alive = world.all_mobiles().iter().filter(|it| it.position.facet == facet);
    let alive: BTreeSet<_> = alive.map(|it| &it.template).collect();
    templates.filter(|id| !alive.contains(id)).map(Key::as_str).collect()
}

/// The spawns of creatures that start fights, where those reach into a guarded place.
pub fn hostile_in_town(content: &Content) -> Vec<&str> {
    let is_hostile = |id: &str| content.mobiles[id].temperament == content.mobiles["orc"].temperament;
    let guarded = || content.places.values().filter(|place| place.has_rule("guarded")).flat_map(|place| &place.areas);
    let hostile = content.spawns.iter().filter(|(_, spawn)| spawn.choices.iter().any(|(id, _)| is_hostile(id)));
    let in_town = hostile.filter(|(_, spawn)| guarded().any(|area| spawn.areas.iter().any(|own| own.overlaps(area))));
    in_town.map(|(id, _)| id.as_str()).collect()
}

#[test]
fn all_91_tameable_creatures_are_alive_on_both_facets_of_a_new_world() {
    let (town, content) = (Town::new(), built_in_content());
    assert_eq!(content.taming.creatures.len(), 91);
    for facet in [Facet::Trammel, Facet::Felucca] {
        assert_eq!(missing(&town, facet, content.taming.creatures.keys()), [""; 0], "{facet}");
    }
}

#[test]
fn every_spawn_area_is_mostly_ground_and_can_be_walked_to_from_a_named_place() {
    let content = built_in_content();
    for (id, spawn) in content.spawns.iter().filter(|(_, spawn)| spawn.facet == Facet::Trammel) {
        for area in &spawn.areas {
            let sample: Vec<_> = tiles(area).step_by(area.tiles() as usize / 50 + 1).collect();
            let ground = sample.iter().filter_map(|&at| content.terrain.stand_at(Position { z: spawn.z, ..at }));
            let ground: Vec<_> = ground.collect();
            assert!(ground.len() * 3 >= sample.len() * 2, "{id}: {} of {}", ground.len(), sample.len());

            let goal = ground[ground.len() / 2];
            let spots = content.places.values().map(|place| place.on(Facet::Trammel));
            let from = spots.min_by_key(|spot| spot.distance(goal)).unwrap();
            assert!(content.terrain.path(from, goal, 0, WalkerKind::Player, 10_000, &|_| false).is_some(), "{id}");
        }
    }
}

#[test]
fn nothing_that_starts_fights_spawns_under_the_guards_eyes() {
    assert_eq!(hostile_in_town(&built_in_content()), [""; 0]);
}

#[test]
fn about_one_fighter_in_five_is_bareheaded() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let mut is_bareheaded = |_: &u8| {
        let fighter = town.add_mobile(mara, "hire_fighter");
        let is_bare = town.world().worn_on(fighter, Layer::Helm).is_none();
        town.world_mut(|world| world.remove_mobile(fighter, LedgerReason::STAFF)).unwrap();
        is_bare
    };
    let bareheaded = (0..200).filter(&mut is_bareheaded).count();
    assert!((25..=55).contains(&bareheaded), "{bareheaded} of 200");
}
