//! `tiledata.mul`: the flags, height and name of every land and item id.

use bytes::Buf;
use liegeward_core::model::terrain::{TileData, TileFlags};

use super::FileError;
use super::folder::DataFile;

const GROUP_HEADER: usize = 4;
const GROUP_ENTRIES: usize = 32;
const LAND_GROUPS: usize = 512;
const NAME_BYTES: usize = 20;
/// What an entry holds between its flags and its name. An item's height is the last of it.
const LAND_FIELDS: usize = 2;
const ITEM_FIELDS: usize = 13;
/// The file does not say which form it has, but each has its own least size: bytes of flags, and groups of items.
const FORMS: [(usize, usize); 3] = [(8, 2048), (4, 1024), (4, 512)];

struct Tile {
    flags: TileFlags,
    height: u8,
    name: Box<str>,
}

pub struct Tiles {
    land: Vec<Tile>,
    items: Vec<Tile>,
}

fn group_size(flag_bytes: usize, fields: usize) -> usize {
    GROUP_HEADER + GROUP_ENTRIES * (flag_bytes + fields + NAME_BYTES)
}

impl Tiles {
    pub fn read(file: &DataFile) -> Result<Tiles, FileError> {
        let size = file.size as usize;
        let land_size = |flag_bytes| LAND_GROUPS * group_size(flag_bytes, LAND_FIELDS);
        let fits = |&(flag_bytes, least_groups): &(usize, usize)| {
            let (items, group) = (size.saturating_sub(land_size(flag_bytes)), group_size(flag_bytes, ITEM_FIELDS));
            items >= least_groups * group && items % group == 0
        };
        let cut = || FileError::new(&file.path, format!("cut short or damaged: no form of it has {size} bytes"));
        let (flag_bytes, _) = FORMS.into_iter().find(fits).ok_or_else(cut)?;
        let bytes = file.read(0, size)?;
        let (land, items) = bytes.split_at(land_size(flag_bytes));
        Ok(Tiles { land: parse(land, flag_bytes, LAND_FIELDS), items: parse(items, flag_bytes, ITEM_FIELDS) })
    }

    pub fn land(&self, id: u16) -> TileData<'_> {
        look_up(&self.land, id)
    }

    pub fn item(&self, id: u16) -> TileData<'_> {
        look_up(&self.items, id)
    }
}

fn look_up(tiles: &[Tile], id: u16) -> TileData<'_> {
    let tile = tiles.get(usize::from(id));
    tile.map(|tile| TileData { flags: tile.flags, height: tile.height, name: &tile.name }).unwrap_or_default()
}

fn parse(groups: &[u8], flag_bytes: usize, fields: usize) -> Vec<Tile> {
    let tile = |entry: &[u8]| {
        let (mut numbers, name) = entry.split_at(flag_bytes + fields);
        let name = name.split(|&byte| byte == 0).next().unwrap_or_default();
        Tile {
            height: if fields == ITEM_FIELDS { numbers[numbers.len() - 1] } else { 0 },
            flags: TileFlags(numbers.get_u32_le()),
            name: String::from_utf8_lossy(name).trim().into(),
        }
    };
    let groups = groups.chunks_exact(group_size(flag_bytes, fields));
    groups.flat_map(|group| group[GROUP_HEADER..].chunks_exact(flag_bytes + fields + NAME_BYTES)).map(tile).collect()
}
