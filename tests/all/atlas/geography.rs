use liegeward_core::model::{
    Area, Direction, Facet, Position,
    terrain::{Scenery, WalkerKind},
};

use super::{empty_town, tour};
use crate::town::built_in_content;

pub fn tiles(area: &Area) -> impl Iterator<Item = Position> + use<> {
    let (columns, rows) = (area.x1..=area.x2, area.y1..=area.y2);
    rows.flat_map(move |y| columns.clone().map(move |x| Position::new(Facet::Trammel, x, y, 0)))
}

#[test]
fn every_place_is_described_has_ground_at_its_height_and_holds_its_own_spot() {
    let content = built_in_content();
    for (id, place) in content.places.iter() {
        let spot = place.as_written(Facet::Trammel);
        assert_eq!(content.terrain.stand_at(spot), Some(spot), "{id}");
        assert!(place.contains(spot) && !place.description.is_empty(), "{id}");
    }
}

#[test]
fn a_newcomer_can_go_to_every_listed_place_and_the_jail_and_the_sandbox_are_not_listed() {
    let (mut town, mara) = empty_town();
    let listed = town.expect(mara, "places", "Blackhollow");
    assert!(!listed.contains("Jail") && !listed.contains("Sandbox"), "{listed}");
    tour(&mut town, mara);
}

#[test]
fn each_town_is_guarded_but_its_graveyard_and_the_floor_of_the_pit_are_not() {
    let content = built_in_content();
    let is_guarded = |id: &str| content.places.rule_holds("guarded", content.places[id].on(Facet::Felucca));
    for town in ["jhelom", "britain", "trinsic"] {
        for landmark in ["square", "bank", "stable", "healer", "inn", "tavern", "market", "temple", "hall", "moongate"]
        {
            assert!(is_guarded(&format!("{town}_{landmark}")), "{town} {landmark}");
        }
    }
    assert!(!["jhelom_pit", "jhelom_graveyard", "britain_graveyard", "crossroads"].into_iter().any(is_guarded));
}

#[test]
fn the_pit_is_left_only_by_its_stairs() {
    let content = built_in_content();
    let (terrain, places) = (&content.terrain, &content.places);
    let (pit, square) = (places["jhelom_pit"].on(Facet::Trammel), places["jhelom_square"].on(Facet::Trammel));
    let way_out =
        |blocked: &dyn Fn(Position) -> bool| terrain.path(pit, square, 0, WalkerKind::Creature, 2000, blocked);
    assert_eq!(way_out(&|_| false).map(|steps| steps.len()), Some(25));
    assert_eq!(way_out(&|at| terrain.scenery(at) == Scenery::Stairs), None);
}

#[test]
fn nobody_walks_out_of_the_jail() {
    let content = built_in_content();
    let cell = content.places["jail"].on(Facet::Trammel);
    let escapes = |at: Position| {
        assert!(at.is_within(6, cell), "{at} is outside the walls");
        false
    };
    let outside = cell.offset(20, 0).unwrap();
    assert_eq!(content.terrain.path(cell, outside, 1, WalkerKind::Player, 1000, &escapes), None);
}

#[test]
fn the_sandbox_and_the_commons_are_level_bare_grass() {
    let content = built_in_content();
    for id in ["sandbox", "jhelom_common", "britain_common", "trinsic_common"] {
        for at in tiles(&content.places[id].areas[0]) {
            assert_eq!((content.terrain.stand_at(at), content.terrain.scenery(at)), (Some(at), Scenery::Grass), "{id}");
        }
    }
}

#[test]
fn each_town_has_rock_water_and_crops_to_gather_from() {
    let content = built_in_content();
    let has = |id: &str, wanted| {
        tiles(&Area::around(content.places[id].on(Facet::Trammel), 8)).any(|at| content.terrain.scenery(at) == wanted)
    };
    for (town, fields) in [("jhelom", "jhelom_fields"), ("britain", "britain_farms"), ("trinsic", "trinsic_fields")] {
        assert!(has(&format!("{town}_mine"), Scenery::Rock), "{town}");
        assert!(has(&format!("{town}_docks"), Scenery::Water), "{town}");
        assert!(has(fields, Scenery::Field), "{town}");
    }
    assert!(has("jhelom_copse", Scenery::Tree));
}

#[test]
fn every_door_hangs_in_a_gap_in_a_wall() {
    let content = built_in_content();
    let doors =
        content.fixtures.iter().filter(|(_, it)| it.item.as_ref().is_some_and(|id| content.items[id].is("door")));
    assert!(doors.clone().count() > 100);
    for (id, door) in doors {
        let side = if door.item.as_deref() == Some("side_door") { Direction::North } else { Direction::West };
        let is_open = |turn| content.terrain.step(door.position, side.turned(turn), WalkerKind::Player).is_some();
        assert_eq!([0, 2, 4, 6].map(is_open), [false, true, false, true], "{id}");
    }
}

#[test]
fn the_halves_of_every_ankh_stand_side_by_side() {
    let fixtures = &built_in_content().fixtures;
    for (id, ankh) in fixtures.iter().filter(|(id, _)| id.ends_with("_ankh")) {
        assert_eq!(ankh.position.offset(1, 0), Some(fixtures[format!("{id}_half").as_str()].position), "{id}");
    }
}
