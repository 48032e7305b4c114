//! The named kinds of tile that maps are painted with.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::format::{SpannedName, TileEntry};
use super::source::MapSource;
use crate::{
    content::ContentResult,
    model::terrain::{Land, TileData, TileFlags},
};

/// A kind's place in its palette.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TileKindId(usize);

impl TileKindId {
    /// What lies where nothing has been painted.
    pub const VOID: TileKindId = TileKindId(0);
}

/// Stock tiles that share a name, flags and a height.
pub struct TileKind {
    /// Never empty.
    ids: Vec<u16>,
    name: String,
    pub flags: TileFlags,
    pub height: u8,
    /// How far above what it stands on it hangs.
    pub lift: u8,
    /// Leaves that go with each of a tree's trunks.
    pub crown: Option<TileKindId>,
    /// Its look depends on the walls next to it.
    pub is_wall: bool,
}

impl TileKind {
    /// Counts round, so any number will do.
    pub fn id(&self, variant: u32) -> u16 {
        self.ids[variant as usize % self.ids.len()]
    }

    fn data(&self) -> TileData<'_> {
        TileData { flags: self.flags, height: self.height, name: &self.name }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Table {
    Ground,
    Thing,
    Wall,
    Roof,
}

#[derive(Default)]
pub struct Palette {
    kinds: Vec<TileKind>,
    grounds: BTreeMap<String, TileKindId>,
    /// Walls are things too.
    things: BTreeMap<String, TileKindId>,
    roofs: BTreeMap<String, TileKindId>,
    by_land_id: FxHashMap<u16, TileKindId>,
    by_static_id: FxHashMap<u16, TileKindId>,
}

impl Palette {
    pub fn new(sources: &[MapSource]) -> ContentResult<Palette> {
        let mut palette = Palette::default();
        let (ids, flags) = (vec![Land::VOID.id], TileFlags::WALL | TileFlags::IMPASSABLE);
        palette.add(
            Table::Ground,
            "void",
            TileKind { ids, name: "void".into(), flags, height: 0, lift: 0, crown: None, is_wall: false },
        );
        let mut crowns = Vec::new();
        for source in sources {
            let map = &source.map;
            let tables = [
                (Table::Ground, &map.ground),
                (Table::Thing, &map.thing),
                (Table::Wall, &map.wall),
                (Table::Roof, &map.roof),
            ];
            for (table, entries) in tables {
                for (key, entry) in entries {
                    let id = palette.add(table, key, read_kind(table, entry, source)?);
                    crowns.extend(entry.crown.as_ref().map(|crown| (id, crown, source)));
                }
            }
        }
        for (tree, crown, source) in crowns {
            palette.kinds[tree.0].crown = Some(palette.thing(crown, source)?);
        }
        Ok(palette)
    }

    fn add(&mut self, table: Table, key: &str, kind: TileKind) -> TileKindId {
        let id = TileKindId(self.kinds.len());
        let (names, tiles) = match table {
            Table::Ground => (&mut self.grounds, &mut self.by_land_id),
            Table::Thing | Table::Wall => (&mut self.things, &mut self.by_static_id),
            Table::Roof => (&mut self.roofs, &mut self.by_static_id),
        };
        names.insert(key.into(), id);
        tiles.extend(kind.ids.iter().map(|&tile| (tile, id)));
        self.kinds.push(kind);
        id
    }

    /// Makes a land id count as that ground. False if it is already another's.
    pub fn add_look(&mut self, ground: TileKindId, id: u16) -> bool {
        *self.by_land_id.entry(id).or_insert(ground) == ground
    }

    pub fn kind(&self, id: TileKindId) -> &TileKind {
        &self.kinds[id.0]
    }

    pub fn ground(&self, name: &SpannedName, source: &MapSource) -> ContentResult<TileKindId> {
        source.look_up("ground", &self.grounds, name)
    }

    pub fn thing(&self, name: &SpannedName, source: &MapSource) -> ContentResult<TileKindId> {
        source.look_up("thing or wall", &self.things, name)
    }

    pub fn roof(&self, name: &SpannedName, source: &MapSource) -> ContentResult<TileKindId> {
        source.look_up("roof", &self.roofs, name)
    }

    pub fn land_data(&self, id: u16) -> TileData<'_> {
        self.by_land_id.get(&id).map(|&kind| self.kind(kind).data()).unwrap_or_default()
    }

    pub fn static_data(&self, id: u16) -> TileData<'_> {
        self.by_static_id.get(&id).map(|&kind| self.kind(kind).data()).unwrap_or_default()
    }
}

fn read_kind(table: Table, entry: &TileEntry, source: &MapSource) -> ContentResult<TileKind> {
    let ids = entry.ids.as_ref().clone();
    let (is_complete, needs) = match table {
        Table::Wall => {
            (matches!(ids.len(), 2 | 4), "a wall needs 2 ids (east-west, north-south) or 4 (then corner, post)")
        }
        Table::Roof => (ids.len() == 3, "a roof needs 3 ids: west slope, ridge, east slope"),
        Table::Ground | Table::Thing => (!ids.is_empty(), "a tile needs at least one id"),
    };
    if !is_complete {
        return Err(source.error(entry.ids.span(), needs));
    }
    let flags = entry.flags.iter().fold(TileFlags::NONE, |flags, &flag| flags | flag.into());
    Ok(TileKind {
        ids,
        name: entry.name.clone(),
        flags,
        height: entry.height,
        lift: entry.lift,
        crown: None,
        is_wall: table == Table::Wall,
    })
}
