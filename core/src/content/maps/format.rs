//! A map file as it is written. `docs/maps.md` explains each key.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::model::terrain::TileFlags;

pub type Name = Spanned<String>;
pub type Point = [u16; 2];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MapFile {
    /// Higher layers are painted over lower ones.
    pub layer: i32,
    pub shapes: Vec<Spanned<ShapeEntry>>,
    pub buildings: Vec<BuildingEntry>,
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
    pub flags: Vec<Flag>,
    #[serde(default)]
    pub height: u8,
    pub crown: Option<Name>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flag {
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

impl From<Flag> for TileFlags {
    fn from(flag: Flag) -> TileFlags {
        match flag {
            Flag::Wall => TileFlags::WALL,
            Flag::Impassable => TileFlags::IMPASSABLE,
            Flag::Wet => TileFlags::WET,
            Flag::Surface => TileFlags::SURFACE,
            Flag::Bridge => TileFlags::BRIDGE,
            Flag::Window => TileFlags::WINDOW,
            Flag::NoShoot => TileFlags::NO_SHOOT,
            Flag::Foliage => TileFlags::FOLIAGE,
            Flag::Roof => TileFlags::ROOF,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StyleEntry {
    pub wall: Name,
    pub window: Option<Name>,
    pub floor: Option<Name>,
    pub roof: Option<Name>,
    pub gable: Option<Name>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SymbolEntry {
    pub part: Option<Part>,
    pub ground: Option<Name>,
    pub z: i8,
    pub base: Option<i8>,
    pub stack: Vec<Name>,
}

/// A piece of a building whose look comes from its style.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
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
    pub ground: Option<Name>,
    pub shore: Option<Name>,
    pub rise: i8,
    pub over: Vec<Name>,
    pub scatter: BTreeMap<Name, f32>,
    pub fence: Option<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BuildingEntry {
    pub plan: Name,
    pub at: Spanned<Point>,
    pub style: Option<Name>,
}
