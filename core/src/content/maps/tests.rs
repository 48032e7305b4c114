//! What map files mean, and what is said of faulty ones.

use super::*;
use crate::{
    content::{ContentError, ContentResult},
    model::{Facet, Position, terrain::Scenery},
};

const TILES: &str = r##"
layer = -1
shapes = [{ rectangle = [0, 0, 199, 199], ground = "grass" }]
[ground]
grass = { ids = [3], name = "grass" }
sand = { ids = [22], name = "sand" }
rock = { ids = [556], name = "rock", flags = ["impassable"] }
[thing]
oak = { ids = [100, 102], name = "oak tree", flags = ["impassable"], height = 20, crown = "leaves" }
leaves = { ids = [101, 103], name = "leaves", flags = ["foliage"] }
boards = { ids = [50], name = "boards", flags = ["surface"] }
block = { ids = [60], name = "stone", flags = ["surface"], height = 5 }
[wall]
brick = { ids = [10, 11, 12, 13], name = "wall", flags = ["wall", "impassable"], height = 20 }
[roof]
slate = { ids = [20, 21, 22], name = "roof", flags = ["roof"], height = 3 }
[style]
plain = { wall = "brick", floor = "boards", roof = "slate" }
[legend]
"#" = { part = "wall" }
"+" = { part = "doorway" }
"@" = {}
"2" = { z = -10, stack = ["block", "block"] }
[plan]
hut = '''
###
#@#
#+#
'''
step = "2"
"##;

fn build_with(tiles: &str, map: &str) -> ContentResult<Terrain> {
    let mut sources = ContentFiles::default();
    for (name, text) in [("a.toml", map), ("tiles.toml", tiles)] {
        sources.insert(&format!("templates/maps/{name}"), crate::content::ContentFile::new(name, text));
    }
    let terrain = MapParts::open(&sources).map(|parts| super::paint(parts, &sources));
    ContentError::if_any(&sources.findings.faults()).map(|()| terrain.unwrap())
}

fn paint(map: &str) -> Terrain {
    build_with(TILES, map).unwrap()
}

fn at(x: u16, y: u16) -> Position {
    Position::new(Facet::Trammel, x, y, 0)
}

/// The id and height of each static on a tile.
fn statics(terrain: &Terrain, x: u16, y: u16) -> Vec<(u16, i8)> {
    let block = terrain.block(BlockPosition::of_tile(Facet::Trammel, x, y));
    block.statics.iter().filter(|thing| thing.index() == Block::index(x, y)).map(|thing| (thing.id, thing.z)).collect()
}

fn count(terrain: &Terrain, scenery: Scenery) -> usize {
    itertools::iproduct!(0..60, 0..60).filter(|&(x, y)| terrain.scenery(at(x, y)) == scenery).count()
}

#[test]
fn each_outline_covers_the_tiles_that_it_says() {
    let tiles = |outline| count(&paint(&format!("shapes = [{{ {outline}, ground = 'sand' }}]")), Scenery::Sand);
    assert_eq!(tiles("rectangle = [5, 5, 44, 34]"), 40 * 30);
    assert_eq!(tiles("circle = [20, 20, 2]"), 21);
    assert_eq!(tiles("polygon = [[10, 10], [50, 10], [10, 50]]"), 41 * 42 / 2);
    assert_eq!(tiles("line = [[10, 10], [19, 10], [19, 20]], width = 1"), 20);
}

#[test]
fn what_is_not_painted_is_void_and_bears_nobody() {
    assert_eq!(paint("").scenery(at(300, 300)), Scenery::Void);
    assert_eq!(paint("").stand_at(at(300, 300)), None);
}

#[test]
fn a_shape_can_keep_to_one_ground_and_have_a_shore() {
    let terrain = paint(
        "shapes = [{ rectangle = [0, 0, 9, 9], ground = 'rock', shore = 'sand' },
                   { rectangle = [0, 0, 50, 50], over = ['sand'], scatter = { oak = 100 } }]",
    );
    assert_eq!([Scenery::Rock, Scenery::Tree].map(|scenery| count(&terrain, scenery)), [16, 84]);
}

#[test]
fn scatter_takes_its_share_and_each_trunk_gets_its_own_leaves() {
    let wood = paint("shapes = [{ rectangle = [0, 0, 59, 59], scatter = { oak = 10 } }]");
    assert!((300..420).contains(&count(&wood, Scenery::Tree)));
    for (x, y) in itertools::iproduct!(0..16, 0..16) {
        assert!(matches!(statics(&wood, x, y)[..], [] | [(100, 0), (101, 0)] | [(102, 0), (103, 0)]));
    }
}

#[test]
fn a_road_clears_a_gate_in_a_fence() {
    let fenced = "{ rectangle = [10, 10, 19, 19], fence = 'brick' }";
    let gate = "{ line = [[15, 17], [15, 22]], width = 1, ground = 'sand' }";
    assert_eq!(count(&paint(&format!("shapes = [{fenced}]")), Scenery::Wall), 36);
    assert_eq!(count(&paint(&format!("shapes = [{fenced}, {gate}]")), Scenery::Wall), 35);
}

#[test]
fn a_tunnel_through_a_mountain_has_a_level_floor() {
    let terrain = paint(
        "shapes = [{ circle = [30, 30, 25], ground = 'rock', rise = 60 }, { line = [[0, 30], [60, 30]], ground = 'sand' }]",
    );
    assert!(itertools::iproduct!(0..60, 29..=31).all(|(x, y)| terrain.stand_at(at(x, y)) == Some(at(x, y))));
    assert!(!terrain.sees(at(30, 2), at(30, 30)));
}

#[test]
fn a_building_gets_the_wall_pieces_floor_and_roof_that_the_client_expects() {
    let hut = paint("buildings = [{ plan = 'hut', at = [8, 8], style = 'plain' }]");
    let row = |y| [7, 8, 9, 10].map(|x| statics(&hut, x, y));
    assert_eq!(row(7), [vec![(13, 0)], vec![(10, 0)], vec![(10, 0)], vec![]]);
    assert_eq!(row(8), [vec![(11, 0)], vec![(50, 0), (20, 20)], vec![(50, 0), (11, 0), (21, 23)], vec![(22, 20)]]);
    assert_eq!(row(9), [vec![(11, 0)], vec![(50, 0), (20, 20)], vec![(50, 0), (12, 0), (21, 23)], vec![(22, 20)]]);
}

const BEACH: &str =
    "blend = [{ ground = 'grass', beside = ['sand'], land = [70, 71, 72, 73, 74, 75, 76, 77, 78, 79, 80, 81] }]";

fn land_id(terrain: &Terrain, x: u16, y: u16) -> u16 {
    terrain.block(BlockPosition::of_tile(Facet::Trammel, x, y)).land[Block::index(x, y)].id
}

#[test]
fn a_blend_rings_the_other_ground_wherever_blocks_end() {
    for at in [7, 8, 12, 127, 128] {
        let spot = paint(&format!("{BEACH}\nshapes = [{{ rectangle = [{at}, {at}, {at}, {at}], ground = 'sand' }}]"));
        let around = [at - 1, at, at + 1].map(|y| [at - 1, at, at + 1].map(|x| land_id(&spot, x, y)));
        assert_eq!(around, [[79, 72, 80], [71, 22, 73], [78, 70, 81]]);
    }
    let bay = paint(&format!("{BEACH}\nshapes = [{{ line = [[8, 8], [9, 8], [9, 9]], width = 1, ground = 'sand' }}]"));
    assert_eq!(land_id(&bay, 8, 9), 74);
}

#[test]
fn a_blend_changes_neither_scenery_nor_footing() {
    let shapes = "shapes = [{ circle = [30, 30, 15], rough = 5, ground = 'sand' }]";
    let (plain, blended) = (paint(shapes), paint(&format!("{BEACH}\n{shapes}")));
    for tile in itertools::iproduct!(0..60, 0..60).map(|(x, y)| at(x, y)) {
        assert_eq!((plain.scenery(tile), plain.stand_at(tile)), (blended.scenery(tile), blended.stand_at(tile)));
    }
}

#[test]
fn a_verge_has_its_things_beside_the_road_and_none_on_it() {
    let road = paint("shapes = [{ line = [[0, 30], [60, 30]], ground = 'sand', verge = 'oak' }]");
    let trees = itertools::iproduct!(0..60, 0..60).filter(|&(x, y)| road.scenery(at(x, y)) == Scenery::Tree);
    assert_eq!(trees.map(|(_, y)| y).collect::<Vec<_>>(), [32, 28, 32, 28, 32, 28, 32, 28]);
}

#[test]
fn a_stack_is_piled_up_from_its_ground() {
    assert_eq!(statics(&paint("buildings = [{ plan = 'step', at = [8, 8] }]"), 8, 8), [(60, -10), (60, -5)]);
}

#[test]
fn line_endings_and_a_byte_order_mark_change_nothing() {
    let map = "buildings = [{ plan = 'hut', at = [9, 9], style = 'plain' }]";
    let windows = format!("\u{feff}{}", TILES.replace('\n', "\r\n"));
    let (clean, saved) = (paint(map), build_with(&windows, map).unwrap());
    let block = BlockPosition::of_tile(Facet::Felucca, 9, 9);
    assert_eq!(clean.block(block), saved.block(block));
    assert_eq!(clean.fingerprint(), saved.fingerprint());
    assert_ne!(clean.fingerprint(), paint("").fingerprint());
}

#[test]
fn a_faulty_file_is_refused_with_the_place_and_the_cause() {
    let cases = [
        ("shapes = [{ circle = [1, 1, 1], ground = 'gras' }]", "'gras'", "did you mean `grass`"),
        ("shapes = [{ circle = [1, 1, 1], scatter = { elm = 1 } }]", "elm", "no thing or wall `elm`"),
        ("shapes = [{ circle = [1, 1, 1], colour = 1 }]", "colour", "unknown field"),
        ("shapes = [{ ground = 'sand' }]", "{ ground", "exactly one of"),
        ("shapes = [{ rectangle = [9, 9, 1, 1] }]", "{ rectangle", "west, north, east, south"),
        ("shapes = [{ line = [[1, 1], [9000, 1]] }]", "{ line", "off the map"),
        ("shapes = [{ circle = [1, 1, 1], scatter = { oak = nan } }]", "{ circle", "percentages"),
        ("shapes = [{ circle = [1, 1, 1], fence = 'brick' }]", "{ circle", "only round a rectangle"),
        ("buildings = [{ plan = 'hut', at = [5, 5] }]", "'hut'", "needs a `style`"),
        ("buildings = [{ plan = 'hut', at = [0, 0], style = 'plain' }]", "[0, 0]", "off the map"),
        ("plan.shed = '#?#'", "'#?#'", "row 1, column 2: '?' is not in the legend"),
        ("blend = [{ ground = 'sand', beside = ['sand'] }]", "{ ground", "cannot blend with itself"),
        (
            "blend = [{ ground = 'sand', beside = ['rock'], land = [3,3,3,3,3,3,3,3,3,3,3,3] }]",
            "{ ground",
            "another ground's",
        ),
        ("wall.mud = { ids = [1], name = 'mud' }", "[1]", "a wall needs 2 ids"),
    ];
    for (map, place, cause) in cases {
        let (fault, column) = (build_with(TILES, map).unwrap_err().to_string(), map.find(place).unwrap() + 1);
        assert!(fault.contains(&format!("a.toml:1:{column}\n")) && fault.contains(cause), "{fault}");
    }
}
