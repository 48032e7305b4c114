//! Where two grounds meet: coasts, the edges of roads and the feet of mountains. Only the look of a tile changes.

use toml::Spanned;

use super::format::{BlendEntry, EdgeIds};
use super::palette::{Palette, TileKindId};
use super::source::MapSource;
use crate::content::ContentResult;

/// The column and row of north, east, south and west.
const SIDES: [(usize, usize); 4] = [(1, 0), (2, 1), (1, 2), (0, 1)];
/// Each lies between the side of its number and the next.
const CORNERS: [(usize, usize); 4] = [(2, 0), (2, 2), (0, 2), (0, 0)];

/// The grounds of a tile and its eight neighbours, row by row.
pub type Neighbourhood = [[TileKindId; 3]; 3];

pub struct Blend {
    ground: TileKindId,
    beside: Vec<TileKindId>,
    pub land: Option<EdgeIds>,
    pub overlay: Option<EdgeIds>,
}

impl Blend {
    pub fn new(entry: &Spanned<BlendEntry>, source: &MapSource, palette: &mut Palette) -> ContentResult<Blend> {
        let BlendEntry { ground, beside, land, overlay } = entry.as_ref();
        let ground = palette.ground(ground, source)?;
        let beside = beside.iter().map(|name| palette.ground(name, source)).collect::<Result<Vec<_>, _>>()?;
        if beside.contains(&ground) {
            return Err(source.error(entry.span(), "a ground cannot blend with itself"));
        }
        for &id in land.iter().flatten() {
            if !palette.add_look(ground, id) {
                return Err(source.error(entry.span(), format!("the land id {id:#X} is another ground's")));
            }
        }
        Ok(Blend { ground, beside, land: *land, overlay: *overlay })
    }

    pub fn is_for(&self, ground: TileKindId) -> bool {
        self.ground == ground
    }

    /// Which of the `EdgeIds` fits a tile, if it borders this blend's other ground.
    fn edge_at(&self, around: &Neighbourhood) -> Option<usize> {
        let is_other = |(column, row): (usize, usize)| self.beside.contains(&around[row][column]);
        let sides = SIDES.map(is_other);
        if let Some(first) = (0..4).find(|&side| sides[side] && sides[(side + 1) % 4]) {
            return Some(4 + first);
        }
        if let Some(side) = sides.iter().position(|&borders| borders) {
            return Some(side);
        }
        CORNERS.into_iter().position(is_other).map(|corner| 8 + corner)
    }
}

/// The blend for a tile, and the place in its `EdgeIds`. A side counts before a corner, and then the later blend.
pub fn choose<'a>(blends: &'a [Blend], around: &Neighbourhood) -> Option<(&'a Blend, usize)> {
    let own = blends.iter().filter(|blend| blend.is_for(around[1][1]));
    own.filter_map(|blend| Some((blend, blend.edge_at(around)?))).max_by_key(|&(_, edge)| edge < 8)
}
