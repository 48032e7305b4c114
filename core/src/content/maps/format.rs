//! A map file as it is written. `docs/maps.md` explains each key.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::model::terrain::TileFlags;

pub type SpannedName = Spanned<String>;
pub type Point = [u16; 2];
/// For the other ground on one side, on two sides that meet, and only at a corner: four of each.
pub type EdgeIds = [u16; 12];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MapFile {
    /// Higher layers are painted over lower ones.
    pub layer: i32,
    pub shapes: Vec<Spanned<ShapeEntry>>,
    pub buildings: Vec<BuildingEntry>,
    pub blend: Vec<Spanned<BlendEntry>>,
    pub ground: BTreeMap<String, TileEntry>,
    pub thing: BTreeMap<String, TileEntry>,
    pub wall: BTreeMap<String, TileEntry>,
    pub roof: BTreeMap<String, TileEntry>,
    pub style: BTreeMap<String, StyleEntry>,
    pub legend: BTreeMap<char, SymbolEntry>,
    pub plan: BTreeMap<String, Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileEntry {
    pub ids: Spanned<Vec<u16>>,
    pub name: String,
    #[serde(default)]
    pub flags: Vec<TileFlagName>,
    #[serde(default)]
    pub height: u8,
    #[serde(default)]
    pub lift: u8,
    pub crown: Option<SpannedName>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlendEntry {
    pub ground: SpannedName,
    pub beside: Vec<SpannedName>,
    pub land: Option<EdgeIds>,
    pub overlay: Option<EdgeIds>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TileFlagName {
    Wall,
    Impassable,
    Wet,
    Surface,
    Bridge,
    Window,
    NoShoot,
    Foliage,
    Roof,
}

impl From<TileFlagName> for TileFlags {
    fn from(flag: TileFlagName) -> TileFlags {
        match flag {
            TileFlagName::Wall => TileFlags::WALL,
            TileFlagName::Impassable => TileFlags::IMPASSABLE,
            TileFlagName::Wet => TileFlags::WET,
            TileFlagName::Surface => TileFlags::SURFACE,
            TileFlagName::Bridge => TileFlags::BRIDGE,
            TileFlagName::Window => TileFlags::WINDOW,
            TileFlagName::NoShoot => TileFlags::NO_SHOOT,
            TileFlagName::Foliage => TileFlags::FOLIAGE,
            TileFlagName::Roof => TileFlags::ROOF,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StyleEntry {
    pub wall: SpannedName,
    pub window: Option<SpannedName>,
    pub floor: Option<SpannedName>,
    pub roof: Option<SpannedName>,
    pub gable: Option<SpannedName>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SymbolEntry {
    pub part: Option<BuildingPart>,
    pub ground: Option<SpannedName>,
    pub z: i8,
    pub base: Option<i8>,
    pub stack: Vec<SpannedName>,
}

/// A piece of a building whose look comes from its style.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BuildingPart {
    Wall,
    Window,
    Doorway,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ShapeEntry {
    pub rectangle: Option<[u16; 4]>,
    pub circle: Option<[u16; 3]>,
    pub polygon: Option<Vec<Point>>,
    pub line: Option<Vec<Point>>,
    pub width: Option<u8>,
    pub rough: u8,
    pub ground: Option<SpannedName>,
    pub shore: Option<SpannedName>,
    pub rise: i8,
    pub over: Vec<SpannedName>,
    pub scatter: BTreeMap<SpannedName, f32>,
    pub fence: Option<SpannedName>,
    pub verge: Option<SpannedName>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BuildingEntry {
    pub plan: SpannedName,
    pub at: Spanned<Point>,
    pub style: Option<SpannedName>,
}
