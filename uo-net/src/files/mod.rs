//! The client's map files: reading an installation's, and writing our own terrain in the same forms.

mod blocks;
mod export;
mod facet;
mod folder;
#[cfg(test)]
mod tests;
mod tiledata;
mod uop;

use std::io;
use std::path::{Path, PathBuf};

pub(crate) use blocks::{block_number, block_position, land_bytes, statics_bytes};
pub use export::export_map;
use facet::FacetFiles;
use folder::Folder;
use liegeward_core::model::Facet;
use liegeward_core::model::terrain::{Block, BlockPosition, Land, Terrain, TerrainSource, TileData};
use tiledata::Tiles;

/// A file of the client's that cannot be read or written, and why.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    pub path: PathBuf,
    pub cause: String,
}

impl FileError {
    fn new(path: &Path, cause: impl ToString) -> FileError {
        FileError { path: path.into(), cause: cause.to_string() }
    }

    fn at(path: &Path) -> impl Fn(io::Error) -> FileError {
        move |error| FileError::new(path, error)
    }
}

/// The terrain of the UO installation in `dir`. Blocks are read as they are first walked on.
pub fn open_files(dir: &Path) -> Result<Terrain, FileError> {
    let folder = Folder::list(dir)?;
    let tiles = Tiles::read(&folder.open("tiledata.mul")?)?;
    let felucca = FacetFiles::open(&folder, Facet::Felucca)?;
    let trammel = FacetFiles::exist(&folder, Facet::Trammel).then(|| FacetFiles::open(&folder, Facet::Trammel));
    Ok(Terrain::new(Box::new(Installation { tiles, felucca, trammel: trammel.transpose()? })))
}

const FINGERPRINT_PREFIX: &str = "uo-";

/// Whether players' clients already have this terrain.
pub(crate) fn is_installed(terrain: &Terrain) -> bool {
    terrain.fingerprint().starts_with(FINGERPRINT_PREFIX)
}

struct Installation {
    tiles: Tiles,
    felucca: FacetFiles,
    /// Older installations use one map for both facets.
    trammel: Option<FacetFiles>,
}

impl TerrainSource for Installation {
    fn block(&self, at: BlockPosition) -> Block {
        let files = self.trammel.as_ref().filter(|_| at.facet == Facet::Trammel).unwrap_or(&self.felucca);
        files.block(block_number(at)).unwrap_or_else(|error| {
            tracing::error!("{error}");
            Block::filled(Land::VOID)
        })
    }

    fn land_data(&self, id: u16) -> TileData<'_> {
        self.tiles.land(id)
    }

    fn static_data(&self, id: u16) -> TileData<'_> {
        self.tiles.item(id)
    }

    fn fingerprint(&self) -> String {
        format!(
            "{FINGERPRINT_PREFIX}{:08x}-{:08x}",
            self.felucca.checksum,
            self.trammel.as_ref().unwrap_or(&self.felucca).checksum
        )
    }

    fn facets_are_alike(&self) -> bool {
        self.trammel.is_none()
    }
}
