//! The rules of walking, sight and paths, on scenes built a tile at a time.

use std::cell::Cell;

use proptest::prelude::*;

use super::*;
use crate::model::Direction::{self, *};

const WATER: u16 = 0xA8;
const MOUNTAIN: u16 = 0x22C;
const HOLE: u16 = 2;

const WALL: u16 = 0;
const FLOOR: u16 = 1;
const STAIR: u16 = 2;
const BLOCK: u16 = 3;
const TABLE: u16 = 4;
const TREE: u16 = 5;
const POOL: u16 = 6;
const FENCE: u16 = 7;
const STATICS: [(&str, u32, u8); 8] = [
    ("stone wall", 0x2050, 20),
    ("wooden boards", 0x200, 0),
    ("stone stairs", 0x600, 5),
    ("stone", 0x200, 5),
    ("table", 0x240, 6),
    ("Oak Tree", 0x40, 20),
    ("water", 0xC0, 0),
    ("wooden post", 0x50, 6),
];

/// Level grass, but for what is added.
#[derive(Default)]
struct Scene {
    land: Vec<(u16, u16, Land)>,
    statics: Vec<(u16, u16, i8, u16)>,
}

impl Scene {
    fn land(mut self, x: u16, y: u16, id: u16, z: i8) -> Scene {
        self.land.push((x, y, Land { id, z }));
        self
    }

    fn with(mut self, id: u16, x: u16, y: u16, z: i8) -> Scene {
        self.statics.push((x, y, z, id));
        self
    }

    fn terrain(self) -> Terrain {
        Terrain::new(Box::new(self))
    }
}

impl TerrainSource for Scene {
    fn block(&self, at: BlockPosition) -> Block {
        let is_here = |x, y| BlockPosition::of_tile(at.facet, x, y) == at;
        let mut block = Block::filled(Land::GRASS);
        for &(x, y, land) in self.land.iter().filter(|tile| is_here(tile.0, tile.1)) {
            block.land[Block::index(x, y)] = land;
        }
        for &(x, y, z, id) in self.statics.iter().filter(|thing| is_here(thing.0, thing.1)) {
            block.statics.push(Static { id, x: x as u8 % 8, y: y as u8 % 8, z, hue: 0 });
        }
        block
    }

    fn land_data(&self, id: u16) -> TileData<'_> {
        let (name, flags) = match id {
            WATER => ("water", 0xC0),
            MOUNTAIN => ("rock", 0x40),
            _ => ("grass", 0),
        };
        TileData { name, flags: TileFlags(flags), height: 0 }
    }

    fn static_data(&self, id: u16) -> TileData<'_> {
        let (name, flags, height) = STATICS[usize::from(id)];
        TileData { name, flags: TileFlags(flags), height }
    }

    fn fingerprint(&self) -> String {
        "scene".into()
    }
}

fn scene() -> Scene {
    Scene::default()
}

fn at(x: u16, y: u16, z: i8) -> Position {
    Position::new(Facet::Trammel, x, y, z)
}

/// The height after one step east from (10, 10).
fn east_from(z: i8, scene: Scene) -> Option<i8> {
    scene.terrain().step(at(10, 10, z), East, WalkerKind::Player).map(|to| to.z)
}

fn walk(terrain: &Terrain, from: Position, steps: &[Direction], gait: WalkerKind) -> Option<Position> {
    steps.iter().try_fold(from, |at, &direction| terrain.step(at, direction, gait))
}

fn long_wall(x: u16, rows: std::ops::Range<u16>) -> Scene {
    rows.fold(scene(), |scene, y| scene.with(WALL, x, y, 0))
}

#[test]
fn land_is_stood_on_at_the_mean_of_its_gentler_diagonal_rounded_down() {
    // The corners of (15, 15) lie in four different blocks.
    let height = |[own, east, south, far]: [i8; 4]| {
        let hill = scene().land(15, 15, 3, own).land(16, 15, 3, east).land(15, 16, 3, south).land(16, 16, 3, far);
        hill.terrain().stand_at(at(15, 15, 0)).unwrap().z
    };
    assert_eq!(height([0, 4, 7, 20]), 5);
    assert_eq!(height([4, 0, 20, 7]), 5);
    assert_eq!(height([0, 10, 14, 4]), 2, "a tie goes to the tile's own diagonal");
    assert_eq!(height([-3, 20, -20, 0]), -2);
}

#[test]
fn a_walker_steps_up_two_and_no_more() {
    assert_eq!(east_from(0, scene().with(FLOOR, 11, 10, 2)), Some(2));
    assert_eq!(east_from(0, scene().with(FLOOR, 11, 10, 3)), None);
    assert_eq!(east_from(0, scene().with(BLOCK, 11, 10, 0)), None);
}

#[test]
fn stairs_are_stood_on_halfway_up_and_left_from_their_top() {
    let flight = scene().with(STAIR, 11, 10, 0).with(STAIR, 12, 10, 5).with(BLOCK, 13, 10, 5).terrain();
    let heights =
        [1, 2, 3].map(|steps| walk(&flight, at(10, 10, 0), &vec![East; steps], WalkerKind::Player).unwrap().z);
    assert_eq!(heights, [2, 7, 10]);
}

#[test]
fn a_drop_may_be_of_any_depth() {
    assert_eq!(east_from(90, scene().with(FLOOR, 10, 10, 90)), Some(0));
}

#[test]
fn a_body_needs_sixteen_of_headroom() {
    assert_eq!(east_from(0, scene().with(WALL, 11, 10, 16)), Some(0));
    assert_eq!(east_from(0, scene().with(WALL, 11, 10, 15)), None);
}

#[test]
fn nobody_drops_through_a_wall_on_their_own_storey() {
    assert_eq!(east_from(40, scene().with(FLOOR, 10, 10, 40).with(WALL, 11, 10, 40)), None);
}

#[test]
fn a_walker_keeps_to_their_storey() {
    let house = || scene().with(FLOOR, 10, 10, 20).with(FLOOR, 11, 10, 20);
    assert_eq!(east_from(0, house()), Some(0));
    assert_eq!(east_from(20, house()), Some(20));
    assert_eq!(house().terrain().stand_at(at(11, 10, 10)), Some(at(11, 10, 0)), "a tie goes to the lower");
    assert_eq!(house().terrain().stand_at(at(11, 10, 11)), Some(at(11, 10, 20)));
}

#[test]
fn a_table_is_not_stood_on() {
    assert_eq!(scene().with(TABLE, 10, 10, 0).terrain().stand_at(at(10, 10, 6)), None);
}

#[test]
fn a_floor_just_under_the_land_is_buried_but_a_cellar_is_not() {
    let stand = |z| scene().with(FLOOR, 10, 10, z).terrain().stand_at(at(10, 10, z)).unwrap().z;
    assert_eq!(stand(-10), 0);
    assert_eq!(stand(-20), -20);
}

#[test]
fn a_hole_bears_nobody_but_lets_stairs_lead_down() {
    assert_eq!(east_from(0, scene().land(11, 10, HOLE, 0)), None);
    assert_eq!(east_from(0, scene().land(11, 10, HOLE, 0).with(STAIR, 11, 10, -5)), Some(-3));
}

#[test]
fn a_player_needs_both_flanks_of_a_diagonal_and_a_creature_one() {
    let corner = scene().with(WALL, 11, 10, 0).terrain();
    let gap = scene().with(WALL, 11, 10, 0).with(WALL, 10, 11, 0).terrain();
    assert_eq!(corner.step(at(10, 10, 0), SouthEast, WalkerKind::Player), None);
    assert_eq!(corner.step(at(10, 10, 0), SouthEast, WalkerKind::Creature), Some(at(11, 11, 0)));
    assert_eq!(gap.step(at(10, 10, 0), SouthEast, WalkerKind::Creature), None);
}

#[test]
fn swimmers_keep_to_water_walkers_to_land_and_amphibians_to_neither() {
    let pond = scene().land(10, 10, WATER, 0).land(11, 10, WATER, 0).land(10, 9, MOUNTAIN, 0).with(POOL, 10, 9, 0);
    let pond = pond.terrain();
    let ways = |gait| [East, North, West].map(|way| pond.step(at(10, 10, 0), way, gait).is_some());
    assert_eq!(ways(WalkerKind::Swimmer), [true, true, false]);
    assert_eq!(ways(WalkerKind::Creature), [false, false, true]);
    assert_eq!(ways(WalkerKind::Amphibian), [true, true, true]);
}

#[test]
fn the_nearest_standing_place_is_beside_a_wall_rather_than_on_the_roof_above_it() {
    let terrain = scene().with(WALL, 10, 10, 0).with(FLOOR, 10, 10, 20).terrain();
    assert_eq!(terrain.nearest_standing(at(10, 10, 0), 3), Some(at(9, 10, 0)));
    assert_eq!(terrain.nearest_standing(at(10, 10, 0), 0), Some(at(10, 10, 20)));
}

#[test]
fn a_flat_patch_replaces_land_and_statics_within_it_only() {
    let rough = scene().land(10, 10, WATER, -5).with(WALL, 10, 11, 0).with(WALL, 13, 10, 0).terrain();
    assert_eq!(rough.stand_at(at(10, 11, 0)), None);
    let patched = rough.with_flat_patch(Area { x1: 9, y1: 9, x2: 12, y2: 12 });
    assert_eq!(walk(&patched, at(10, 9, 0), &[South, South], WalkerKind::Player), Some(at(10, 11, 0)));
    assert_eq!(patched.stand_at(at(13, 10, 0)), None);
}

#[test]
fn walls_hills_and_floors_block_sight_but_tables_do_not() {
    let sees_past = |scene: Scene| scene.terrain().sees(at(10, 10, 0), at(16, 10, 0));
    assert!(sees_past(scene().with(TABLE, 13, 10, 0)));
    assert!(!sees_past(scene().with(WALL, 13, 10, 0)));
    assert!(!sees_past(scene().land(13, 10, 3, 30)));
    let storey = (10..=12).fold(scene(), |scene, x| scene.with(FLOOR, x, 10, 20)).terrain();
    assert!(!storey.sees(at(10, 10, 0), at(10, 10, 20)));
    assert!(!storey.sees(at(10, 10, 0), at(12, 10, 20)));
    assert!(storey.sees(at(10, 10, 20), at(12, 10, 20)));
}

#[test]
fn no_sight_or_path_leads_to_another_facet() {
    let (here, there) = (at(10, 10, 0), Position::new(Facet::Felucca, 10, 10, 0));
    assert!(!Terrain::flat().sees(here, there));
    assert_eq!(Terrain::flat().path(here, there, 1, WalkerKind::Player, 100, &|_| false), None);
}

#[test]
fn a_path_over_open_ground_is_shortest_turns_once_and_looks_no_further_than_it_must() {
    let path = Terrain::flat().path(at(10, 10, 0), at(410, 110, 0), 0, WalkerKind::Player, 401, &|_| false).unwrap();
    assert_eq!(path.len(), 400);
    assert_eq!(path.windows(2).filter(|pair| pair[0] != pair[1]).count(), 1);
}

#[test]
fn a_path_stops_within_range_and_is_empty_if_already_there() {
    let path = |within| Terrain::flat().path(at(10, 10, 0), at(15, 10, 0), within, WalkerKind::Player, 100, &|_| false);
    assert_eq!(path(2), Some(vec![East; 3]));
    assert_eq!(path(5), Some(vec![]));
}

#[test]
fn a_path_goes_round_a_shut_door() {
    let terrain = long_wall(12, 0..10).with(WALL, 12, 11, 0).terrain();
    let steps = |blocked: &dyn Fn(Position) -> bool| {
        terrain.path(at(11, 10, 0), at(13, 10, 0), 0, WalkerKind::Player, 500, blocked).unwrap()
    };
    assert_eq!(steps(&|_| false), [East, East]);
    assert_eq!(steps(&|to| to == at(12, 10, 0)), [South, South, East, East, North, North]);
}

#[test]
fn a_hopeless_search_stops_at_its_cap() {
    let looks = Cell::new(0);
    let is_goal = |to: Position| {
        looks.set(looks.get() + 1);
        to == at(500, 500, 0)
    };
    assert_eq!(Terrain::flat().path(at(490, 500, 0), at(500, 500, 0), 0, WalkerKind::Player, 50, &is_goal), None);
    assert!(looks.get() <= 50 * 8);
}

#[test]
fn scenery_is_read_from_flags_and_names_for_the_storey_asked() {
    let row = [WALL, FLOOR, STAIR, TABLE, TREE, POOL, FENCE].into_iter().zip(0..);
    let terrain = row.fold(scene(), |scene, (id, x)| scene.with(id, x, 0, 0));
    let terrain = terrain.land(7, 0, MOUNTAIN, 0).with(TABLE, 9, 0, 0).with(FLOOR, 9, 0, 20).terrain();
    use Scenery::*;
    let seen = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].map(|x| terrain.scenery(at(x, 0, 0)));
    assert_eq!(seen, [Wall, Floor, Stairs, Furniture, Tree, Water, Fence, Rock, Grass, Furniture]);
    assert_eq!(terrain.scenery(at(9, 0, 20)), Floor);
    assert!(terrain.is_indoors(at(9, 0, 0)) && !terrain.is_indoors(at(9, 0, 20)));
}

fn clutter() -> impl Strategy<Value = Vec<(u16, u16, i8, u16)>> {
    prop::collection::vec((0..16u16, 0..16u16, prop_oneof![Just(0), -8..24i8], 0..8u16), 0..80)
}

fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_path_can_be_walked_step_by_step(statics in clutter(), is_player: bool) {
        let terrain = Scene { statics, ..scene() }.terrain();
        let gait = if is_player { WalkerKind::Player } else { WalkerKind::Creature };
        let (from, goal) = (at(17, 17, 0), at(4, 4, 0));
        if let Some(path) = terrain.path(from, goal, 1, gait, 600, &|_| false) {
            prop_assert!(walk(&terrain, from, &path, gait).is_some_and(|end| end.is_within(1, goal)));
        }
    }

    #[test]
    fn sight_is_mutual(statics in clutter(), x in 0..16u16, y in 0..16u16, z in -8..24i8) {
        let terrain = Scene { statics, ..scene() }.terrain();
        prop_assert_eq!(terrain.sees(at(8, 8, 0), at(x, y, z)), terrain.sees(at(x, y, z), at(8, 8, 0)));
    }

    #[test]
    fn no_position_however_wild_leads_off_the_map(
        x in prop_oneof![0..2u16, 7166..7169u16, any::<u16>()],
        y in prop_oneof![0..2u16, 4094..4097u16, any::<u16>()],
        z: i8,
    ) {
        let terrain = scene().with(BLOCK, 0, 0, 127).with(STAIR, 1, 1, -128).terrain();
        let from = at(x, y, z);
        let steps = Direction::ALL.map(|way| terrain.step(from, way, WalkerKind::Amphibian));
        for to in steps.into_iter().chain([terrain.nearest_standing(from, 2)]).flatten() {
            prop_assert!(to.x < Facet::WIDTH && to.y < Facet::HEIGHT);
            prop_assert_ne!(terrain.scenery(to), Scenery::Void);
        }
        prop_assert_eq!(terrain.sees(from, from), x < Facet::WIDTH && y < Facet::HEIGHT);
    }
}
