//! What a tile looks like, in one word. Worked out from flags and names, so it holds on any UO map.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString};

use super::cache::{Column, Ground, Piece};
use super::walking::BODY_HEIGHT;
use super::{Land, Terrain, TileFlags};
use crate::model::Position;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumIter, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Scenery {
    #[default]
    Void,
    Grass,
    /// Forest or jungle floor.
    Forest,
    Dirt,
    /// Cobbles and other paving.
    Road,
    Sand,
    Snow,
    Swamp,
    /// Furrows and crops.
    Field,
    Cave,
    Water,
    Lava,
    /// Mountains, boulders and the walls of caves.
    Rock,
    Tree,
    Floor,
    Stairs,
    Wall,
    Fence,
    /// Anything else that is in the way.
    Furniture,
}

/// The first entry with a word in the tile's name wins.
type Names = [(Scenery, &'static [&'static str])];

const GROUND_NAMES: &Names = &[
    (Scenery::Cave, &["cave"]),
    (Scenery::Lava, &["lava"]),
    (Scenery::Grass, &["grass"]),
    (Scenery::Forest, &["forest", "jungle", "leaves"]),
    (Scenery::Road, &["cobble", "paver", "flagstone", "brick", "sandstone", "sand stone"]),
    (Scenery::Field, &["furrow"]),
    (Scenery::Dirt, &["dirt", "embank"]),
    (Scenery::Sand, &["sand"]),
    (Scenery::Snow, &["snow"]),
    (Scenery::Swamp, &["swamp"]),
    (Scenery::Rock, &["rock"]),
    (Scenery::Floor, &["floor", "wood", "plank", "marble", "tile", "stone"]),
];

const OBSTACLE_NAMES: &Names = &[
    (Scenery::Fence, &["fence", "rail", "hedge", "bars"]),
    (Scenery::Tree, &["tree", "palm", "cedar", "willow", "cypress", "cactus", "o'hii"]),
    (Scenery::Rock, &["rock", "boulder", "cave", "stalagmite"]),
    (Scenery::Lava, &["lava"]),
    (Scenery::Furniture, &["oven", "fireplace"]),
];

const CROP_NAMES: &Names = &[(Scenery::Field, &["wheat", "cotton", "flax", "corn stalk"])];

/// Stock swamp tiles have no name.
const SWAMP_IDS: std::ops::RangeInclusive<u16> = 0x3D65..=0x3EF0;

/// How far above the feet a floor may be and still belong to the same storey.
const HALF_STOREY: i16 = 10;

impl Terrain {
    /// What somebody on the storey of `at.z` sees on that tile.
    pub fn scenery(&self, at: Position) -> Scenery {
        let Some(column) = self.column(at) else { return Scenery::Void };
        let ceiling = i16::from(at.z).max(if column.ground == Ground::Hole { i16::MIN } else { column.centre });
        let is_floor = |piece: &&Piece| {
            piece.flags.has(TileFlags::SURFACE | TileFlags::WET)
                && piece.base() <= ceiling + HALF_STOREY
                && (column.ground == Ground::Hole || piece.top() >= column.centre)
        };
        let floor = column.pieces.iter().rfind(is_floor);
        let feet = floor.map_or(column.centre, Piece::base);
        let on_storey =
            || column.pieces.iter().filter(|piece| piece.top() >= feet && piece.base() < feet + BODY_HEIGHT);
        let obstacles = on_storey().filter(|piece| piece.flags.has(TileFlags::IMPASSABLE) && piece.top() > feet);
        obstacles
            .max_by_key(|piece| piece.top())
            .map(|piece| self.obstacle_scenery(piece))
            .or_else(|| floor.map(|piece| self.floor_scenery(piece)))
            .or_else(|| on_storey().find_map(|piece| named(self.static_data(piece.id).name, CROP_NAMES)))
            .unwrap_or_else(|| self.land_scenery(&column))
    }

    /// Whether there is a roof or an upper floor overhead.
    pub fn is_indoors(&self, at: Position) -> bool {
        let covers = |piece: &Piece| {
            piece.flags.has(TileFlags::ROOF | TileFlags::SURFACE) && piece.base() >= i16::from(at.z) + BODY_HEIGHT
        };
        self.column(at).is_some_and(|column| column.pieces.iter().any(covers))
    }

    fn obstacle_scenery(&self, piece: &Piece) -> Scenery {
        if piece.flags.has(TileFlags::WET) {
            return Scenery::Water;
        }
        let otherwise = match piece.flags.has(TileFlags::WALL) {
            true if piece.top() - piece.base() < BODY_HEIGHT => Scenery::Fence,
            true => Scenery::Wall,
            false => Scenery::Furniture,
        };
        named(self.static_data(piece.id).name, OBSTACLE_NAMES).unwrap_or(otherwise)
    }

    fn floor_scenery(&self, piece: &Piece) -> Scenery {
        let name = self.static_data(piece.id).name;
        if piece.flags.has(TileFlags::WET | TileFlags::IMPASSABLE) {
            self.obstacle_scenery(piece)
        } else if piece.flags.has(TileFlags::BRIDGE) && piece.top() > piece.base() + 2 {
            Scenery::Stairs
        } else {
            named(name, GROUND_NAMES).filter(|&kind| kind == Scenery::Cave).unwrap_or(Scenery::Floor)
        }
    }

    fn land_scenery(&self, column: &Column) -> Scenery {
        let by_name = named(self.land_data(column.land_id).name, GROUND_NAMES);
        match (column.ground, by_name) {
            _ if column.land_id == Land::VOID.id => Scenery::Void,
            (Ground::Hole, _) => Scenery::Void,
            (Ground::Water, _) => Scenery::Water,
            (_, Some(Scenery::Lava)) => Scenery::Lava,
            (Ground::Impassable, _) => Scenery::Rock,
            (Ground::Firm, Some(Scenery::Rock)) => Scenery::Dirt,
            (Ground::Firm, Some(kind)) => kind,
            (Ground::Firm, None) if SWAMP_IDS.contains(&column.land_id) => Scenery::Swamp,
            (Ground::Firm, None) => Scenery::Grass,
        }
    }
}

fn named(name: &str, names: &Names) -> Option<Scenery> {
    let name = name.to_ascii_lowercase();
    names.iter().find(|(_, words)| words.iter().any(|word| name.contains(word))).map(|&(kind, _)| kind)
}
