//! The towns on ground that is not what their templates expect.

use std::collections::BTreeSet;

use liegeward::Shard;
use liegeward_core::{
    content::Content,
    model::{Area, Facet, Position, terrain::WalkerKind},
};

use super::files::Installation;
use crate::atlas::{position, whereabouts};

const BRITAIN: Area = Area { x1: 1400, y1: 1520, x2: 1610, y2: 1780 };
/// Lakes lie on the square and the horses, and a hill under the healer. The smithy is cramped, the bank has an
/// upper floor, and the tailor's spot is in a wall.
const ROUGH: &str = r#"
shapes = [
  { circle = [1475, 1645, 6], ground = "water" },
  { rectangle = [1528, 1531, 1545, 1554], ground = "water" },
  { circle = [1477, 1611, 12], ground = "grass", rise = 33 },
]
buildings = [
  { plan = "cramped", at = [1424, 1549], style = "stone" },
  { plan = "upper_floor", at = [1430, 1683] },
  { plan = "cramped", at = [1472, 1689], style = "timber" },
]
legend.U = { stack = ["boards"], base = 20 }
plan.cramped = '''
#####
#...#
#.@.#
#o..#
##+##
'''
plan.upper_floor = '''
UUUUUUU
UUUUUUU
UUUUUUU
UUUUUUU
UUUUUUU
UUUUUUU
UUUUUUU
'''
"#;

fn spot(content: &Content, place: &str) -> Position {
    content.places[place].on(Facet::Trammel)
}

fn fixtures_of(content: &Content, place: &str) -> Vec<Position> {
    let own = content.fixtures.values().filter(|it| it.place.as_deref() == Some(place));
    own.map(|it| it.position).filter(|at| at.facet == Facet::Trammel).collect()
}

#[test]
fn a_landmark_settles_beside_water_and_walls_on_a_slope_and_under_an_upper_floor() {
    let content = Installation::painted(BRITAIN, ROUGH).content(&Shard::default());
    for (id, tiles, heights) in [
        ("britain_square", 5..=7, 0..=0),
        ("britain_tailor", 1..=1, 0..=0),
        ("britain_healer", 0..=0, 21..=32),
        ("britain_bank", 0..=0, 0..=0),
    ] {
        let (at, written) = (spot(&content, id), content.places[id].as_written(Facet::Trammel));
        assert_eq!(content.terrain.stand_at(at), Some(at), "{id}");
        assert!(tiles.contains(&at.distance(written)) && heights.contains(&at.z), "{id}: {at}");
    }
    assert!(fixtures_of(&content, "britain_bank").iter().all(|at| at.z == 0));
}

#[test]
fn the_fixtures_of_a_cramped_shop_are_all_inside_it_and_leave_the_door_free() {
    let installation = Installation::painted(BRITAIN, ROUGH);
    let mut town = installation.empty_town();
    let content = town.hub().content();
    let fixtures = fixtures_of(&content, "britain_smith");
    assert_eq!(fixtures.iter().collect::<BTreeSet<_>>().len(), 3);
    assert!(fixtures.iter().all(|at| at.is_within(1, spot(&content, "britain_smith"))), "{fixtures:?}");
    let mara = town.newcomer("Mara");
    town.types_all(mara, &["#go britain_mage", "go smithy"]);
    assert_eq!(position(&town, mara), spot(&content, "britain_smith"));
    town.expect(mara, "buy", "Blacksmith");
}

#[test]
fn among_scattered_pillars_every_fixture_has_a_tile_of_its_own_that_can_be_walked_to() {
    let pillars = "shapes = [{ rectangle = [1400, 1520, 1610, 1780], scatter = { pillar = 15 } }]";
    let installation = Installation::painted(BRITAIN, pillars);
    let town = installation.empty_town();
    let (world, mut tiles) = (town.world(), BTreeSet::new());
    for (id, _) in world.content.places.iter().filter(|(id, _)| BRITAIN.contains(spot(&world.content, id))) {
        for at in fixtures_of(&world.content, id) {
            let is_blocked = |tile| tile != at && world.obstacle_at(tile).is_some();
            let way = world.terrain().path(spot(&world.content, id), at, 0, WalkerKind::Player, 1000, &is_blocked);
            assert!(tiles.insert(at) && way.is_some_and(|steps| steps.len() < 20), "{id}: {at}");
        }
    }
    assert!(tiles.len() > 35, "{}", tiles.len());
}

#[test]
fn creatures_come_only_where_they_can_stand_and_beside_an_area_that_is_all_water() {
    let installation = Installation::painted(BRITAIN, ROUGH);
    let town = installation.town();
    let world = town.world();
    assert_eq!(["trammel/britain_strays", "trammel/britain_horses"].map(|id| world.residents(id).len()), [4, 3]);
    for mobile in world.all_mobiles().iter() {
        assert_eq!(world.terrain().stand_at(mobile.position), Some(mobile.position), "{}", mobile.template);
    }
}

#[test]
fn a_newcomer_starts_on_the_shore_and_reads_the_name_and_a_map_of_the_place() {
    let pond = "shapes = [{ circle = [1399, 3790, 3], ground = 'water' }]\n\
                buildings = [{ plan = 'shop', at = [1410, 3790], style = 'timber' }]";
    let installation = Installation::painted(Area { x1: 1380, y1: 3770, x2: 1420, y2: 3810 }, pond);
    let mut town = installation.empty_town();
    let mara = town.newcomer("Mara");
    assert_eq!(whereabouts(&town, mara), "jhelom_square");
    town.expect(mara, "look", "Jhelom Square");
    let map = town.types(mara, "map");
    assert!(map.contains("~ ~ ~") && map.contains("# # #"), "{map}");
}

#[test]
fn the_sandbox_is_level_whatever_the_installation_has_there() {
    let sea = "shapes = [{ rectangle = [5490, 1140, 5520, 1170], ground = 'water' }]";
    let content =
        Installation::painted(Area { x1: 5490, y1: 1140, x2: 5520, y2: 1170 }, sea).content(&Shard::default());
    assert_eq!(spot(&content, "sandbox"), content.places["sandbox"].as_written(Facet::Trammel));
}
