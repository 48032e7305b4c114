//! Writes the files of a UO installation. Whatever is not painted is level grass.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{Seek, SeekFrom, Write},
    path::Path,
};

use liegeward_core::{
    content::{ContentFile, ContentFiles, maps},
    model::{
        Area, Facet,
        terrain::{BlockPosition, Terrain, TileData},
    },
};
use tempfile::TempDir;

const BLOCKS: usize = 458_752;
const MAP_BLOCK: usize = 196;
const INDEX_ENTRY: usize = 12;
const TILEDATA: usize = 3_188_736;
const LAND_ENTRY: usize = 30;
const ITEM_ENTRY: usize = 41;
const ITEM_TABLE: usize = 512 * (4 + 32 * LAND_ENTRY);
const NAME: usize = 20;

pub struct Installation {
    pub folder: TempDir,
}

/// Bytes, by where in a file they go.
type Patches = BTreeMap<usize, Vec<u8>>;

impl Installation {
    pub fn level() -> Installation {
        Installation::copied(&Terrain::flat(), &[])
    }

    /// A map file, painted on grass with the built-in tiles and plans, and cut off at the area.
    pub fn painted(area: Area, map: &str) -> Installation {
        let Area { x1, y1, x2, y2 } = area;
        let lawn =
            format!("shapes = [{{ rectangle = [{}, {}, {}, {}], ground = 'grass' }}]", x1 - 8, y1 - 8, x2 + 8, y2 + 8);
        let files = [
            ("tiles.toml", include_str!("../../../../templates/maps/tiles.toml")),
            ("plans.toml", include_str!("../../../../templates/maps/plans.toml")),
            ("lawn.toml", &lawn),
            ("map.toml", map),
        ];
        let mut sources = ContentFiles::default();
        for (name, text) in files {
            sources.insert(&format!("templates/maps/{name}"), ContentFile::new(name, text));
        }
        Installation::copied(&maps::paint(maps::MapParts::open(&sources).unwrap(), &sources), &[area])
    }

    /// Those areas of a terrain.
    pub fn copied(terrain: &Terrain, areas: &[Area]) -> Installation {
        let (mut tiles, mut land, mut index, mut statics) =
            (Patches::new(), Patches::new(), Patches::new(), vec![0; 7]);
        for at in areas.iter().flat_map(blocks) {
            let (block, number) = (terrain.block(at), usize::from(at.x) * 512 + usize::from(at.y));
            let ground = block.land.iter().flat_map(|tile| [tile.id as u8, (tile.id >> 8) as u8, tile.z as u8]);
            land.insert(number * MAP_BLOCK + 4, ground.collect());
            let span = [statics.len(), block.statics.len() * 7].map(|bytes| (bytes as u32).to_le_bytes());
            index.insert(number * INDEX_ENTRY, span.concat());
            for piece in &block.statics {
                statics.extend([piece.id as u8, (piece.id >> 8) as u8, piece.x, piece.y, piece.z as u8, 0, 0]);
                describe(&mut tiles, ITEM_TABLE, ITEM_ENTRY, piece.id, terrain.static_data(piece.id));
            }
            for tile in &block.land {
                describe(&mut tiles, 0, LAND_ENTRY, tile.id, terrain.land_data(tile.id));
            }
        }
        let folder = TempDir::new().unwrap();
        write(&folder.path().join("tiledata.mul"), TILEDATA, tiles);
        write(&folder.path().join("Map0.mul"), BLOCKS * MAP_BLOCK, land);
        write(&folder.path().join("staidx0.mul"), BLOCKS * INDEX_ENTRY, index);
        std::fs::write(folder.path().join("statics0.mul"), statics).unwrap();
        Installation { folder }
    }
}

fn blocks(area: &Area) -> impl Iterator<Item = BlockPosition> {
    let column = move |x| (area.y1 / 8..=area.y2 / 8).map(move |y| BlockPosition { facet: Facet::Trammel, x, y });
    (area.x1 / 8..=area.x2 / 8).flat_map(column)
}

/// An entry is its flags, some numbers that end with the height, and its name. Four bytes come before every 32.
fn describe(tiles: &mut Patches, table: usize, entry: usize, id: u16, tile: TileData) {
    let id = usize::from(id);
    tiles.entry(table + (id / 32 + 1) * 4 + id * entry).or_insert_with(|| {
        let mut bytes = tile.flags.0.to_le_bytes().to_vec();
        bytes.resize(entry - NAME - 1, 0);
        [&bytes, &[tile.height][..], tile.name.as_bytes()].concat()
    });
}

fn write(path: &Path, size: usize, patches: Patches) {
    let mut file = File::create(path).unwrap();
    file.set_len(size as u64).unwrap();
    for (offset, bytes) in patches {
        file.seek(SeekFrom::Start(offset as u64)).and_then(|_| file.write_all(&bytes)).unwrap();
    }
}
