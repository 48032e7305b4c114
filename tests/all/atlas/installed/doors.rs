use std::collections::BTreeSet;

use liegeward::Shard;
use liegeward_core::model::{Area, Facet, Position};

use super::{files::Installation, without_creatures};
use crate::{
    atlas::tile,
    town::{Town, built_in_content},
};

const YARD: Area = Area { x1: 3000, y1: 3000, x2: 3060, y2: 3040 };
/// The house lies across the edge of two squares that are searched apart.
const HOUSE: &str = r#"
buildings = [
  { plan = "house", at = [3035, 3010], style = "stone" },
  { plan = "house", at = [3010, 3010], style = "ruin" },
]
plan.house = '''
####++#######
#...........#
+..I.I..I...+
+...........#
######..#####
#....#..#...#
#....+..#...#
#....#..#...#
#___#########
'''
"#;

fn doors(town: &Town) -> BTreeSet<(Position, String)> {
    let world = town.world();
    let doors = world.all_items().iter().filter(|item| world.is_a(item.id, "door"));
    let doors: Vec<_> = doors.map(|door| (world.position_of(door.id).unwrap(), door.template.to_string())).collect();
    let distinct: BTreeSet<_> = doors.iter().cloned().collect();
    assert_eq!(distinct.len(), doors.len(), "a door is doubled");
    distinct
}

fn house() -> Installation {
    Installation::painted(YARD, HOUSE)
}

#[test]
fn the_built_in_towns_as_an_installation_get_the_very_doors_that_their_fixtures_give_them() {
    let built_in = built_in_content();
    let areas = ["jhelom", "britain", "trinsic"].map(|id| built_in.places[id].areas[0]);
    let installation = Installation::copied(&built_in.terrain, &areas);
    let mut town = installation.empty_town();
    let mara = town.newcomer("Mara");
    let mut wanted = doors(&Town::new());
    wanted.retain(|(at, _)| at.facet == Facet::Trammel && areas.iter().any(|area| area.contains(*at)));
    for (at, _) in &wanted {
        town.types_all(mara, &[&format!("#go {} {}", at.x, at.y), "wait 1s"]);
    }
    assert!(wanted.len() > 50);
    assert_eq!(doors(&town).symmetric_difference(&wanted).collect::<Vec<_>>(), Vec::<&(Position, String)>::new());
}

#[test]
fn single_and_double_doorways_get_doors_but_not_ruins_pillars_passages_or_wide_gaps() {
    let installation = house();
    let mut town = installation.empty_town();
    let mara = town.newcomer("Mara");
    assert!(doors(&town).is_empty());
    town.types_all(mara, &["#go 3030 3012", "wait 1s"]);
    let wanted = [
        (3039, 3010, "door"),
        (3040, 3010, "east_door"),
        (3035, 3012, "north_door"),
        (3035, 3013, "side_door"),
        (3047, 3012, "side_door"),
        (3040, 3016, "side_door"),
    ];
    assert_eq!(doors(&town), wanted.map(|(x, y, door)| (Position::new(Facet::Trammel, x, y, 0), door.into())).into());
}

#[test]
fn a_walker_finds_the_doors_hung_and_opens_them_and_a_restart_doubles_none() {
    let installation = house();
    let mut town = installation.empty_town();
    let mara = town.newcomer("Mara");
    town.types_all(mara, &["#go 3110 3012", "62w"]);
    let hung = doors(&town);
    town.types(mara, "3w");
    assert!(tile(&town, mara) == (3045, 3012) && doors(&town) != hung);
    town.restart();
    town.types_all(mara, &["#reload", "s", "wait 30s"]);
    assert_eq!(doors(&town), hung);
}

#[test]
fn a_fixture_takes_the_place_of_a_door_that_was_found() {
    let (installation, overlay) = (house(), tempfile::tempdir().unwrap());
    let mut town = installation.town_of(Shard { folders: vec![overlay.path().into()], ..without_creatures() });
    let mara = town.newcomer("Mara");
    town.types_all(mara, &["#go 3050 3012", "wait 1s"]);
    let hung = doors(&town);
    let own = "fixture = [{ id = 'gate', item = 'side_door', name = 'gate', facet = 'trammel', x = 3047, y = 3012 }]";
    crate::atlas::edits::write_template(overlay.path(), "fixtures", own);
    town.types_all(mara, &["#reload", "wait 1s"]);
    assert_eq!(doors(&town), hung);
    town.expect(mara, "look gate", "west");
}

#[test]
fn a_world_that_leaves_an_installation_takes_no_door_along() {
    let installation = house();
    let mut town = installation.empty_town();
    let mara = town.newcomer("Mara");
    town.types_all(mara, &["#go 3050 3012", "wait 1s", "#go jhelom"]);
    town.hub().reload(built_in_content()).unwrap();
    assert_eq!(doors(&town), doors(&Town::new()));
    town.audit();
}
