//! Our terrain as files that a client can draw.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use liegeward_core::model::Facet;
use liegeward_core::model::terrain::{Block, Land, Terrain};

use super::blocks::*;
use super::facet::file_names;
use super::folder::Folder;
use super::{FileError, uop};
use crate::wire::STATIC_BYTES;

const FACETS: [Facet; 2] = [Facet::Felucca, Facet::Trammel];
const OVERRIDES: &str = "files_override.txt";

/// Writes the map files, ClassicUO's override list and a `README.txt` into `dir`, and returns that note, which says
/// how to point a client at them. One set of files serves both facets.
pub fn export_map(terrain: &Terrain, dir: &Path) -> Result<String, FileError> {
    let dir = &std::path::absolute(dir).map_err(FileError::at(dir))?;
    if dir.to_string_lossy().contains('=') {
        return Err(FileError::new(dir, "ClassicUO cannot use a folder whose path contains `=`"));
    }
    fs::create_dir_all(dir).map_err(FileError::at(dir))?;
    if Folder::list(dir)?.has("tiledata.mul") {
        return Err(FileError::new(dir, "this is a UO installation, whose maps would be lost; name another folder"));
    }

    let paths = file_names(Facet::Felucca).map(|name| dir.join(name));
    write_blocks(terrain, &paths)?;
    let lines = FACETS.into_iter().flat_map(|facet| file_names(facet).into_iter().zip(&paths));
    let overrides: String = lines.map(|(name, path)| format!("{name}={}\n", path.display())).collect();
    let note = instructions(&dir.join(OVERRIDES));
    for (path, text) in [(dir.join(OVERRIDES), &overrides), (dir.join("README.txt"), &note)] {
        fs::write(&path, text).map_err(FileError::at(&path))?;
    }
    Ok(note)
}

fn instructions(overrides: &Path) -> String {
    let path = overrides.display().to_string();
    let quoted = path.replace('\\', "\\\\").replace('"', "\\\"");
    format!(
        "ClassicUO: put this line in its settings.json\n\n    \"files_override\": \"{quoted}\",\n\n\
         or start it with\n\n    -filesoverride \"{path}\"\n\n\
         If you move this folder, correct the paths in {OVERRIDES}.\n\n\
         Any other classic client: make a copy of the UO installation, and copy the four map files into it twice,\n\
         as they are named and with 1 in place of 0 (map1.mul, map1LegacyMUL.uop, staidx1.mul, statics1.mul).\n\
         Delete the copy's map0x, staidx0x and statics0x files, which the client may draw in their place.\n"
    )
}

fn write_blocks(terrain: &Terrain, [plain, archive, index, statics]: &[PathBuf; 4]) -> Result<(), FileError> {
    let (mut plain, mut archive) = (Output::create(plain)?, Output::create(archive)?);
    let (mut index, mut statics) = (Output::create(index)?, Output::create(statics)?);
    archive.write(&uop::preamble(&FACETS))?;
    // ClassicUO takes offset 0 to mean that a block has no statics.
    statics.write(&[0; STATIC_BYTES])?;
    let mut offset = STATIC_BYTES as u32;

    // Most of a facet is sea, so the last block's bytes usually serve again.
    let (mut last, mut land) = (Block::filled(Land::VOID), Vec::new());
    for number in 0..BLOCKS {
        let block = terrain.block(block_position(Facet::default(), number));
        if land.is_empty() || block.land != last.land {
            land = [&[0; LAND_HEADER], &land_bytes(&block)[..]].concat();
        }
        let records = statics_bytes(&block);
        let entry = [if records.is_empty() { NO_STATICS } else { offset }, records.len() as u32, 0];
        plain.write(&land)?;
        archive.write(&land)?;
        index.write(entry.map(u32::to_le_bytes).as_flattened())?;
        statics.write(&records)?;
        (last, offset) = (block, offset + records.len() as u32);
    }
    [plain, archive, index, statics].into_iter().try_for_each(Output::finish)
}

struct Output<'a> {
    path: &'a Path,
    file: BufWriter<File>,
}

impl<'a> Output<'a> {
    fn create(path: &'a Path) -> Result<Output<'a>, FileError> {
        Ok(Output { path, file: BufWriter::with_capacity(1 << 18, File::create(path).map_err(FileError::at(path))?) })
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        self.file.write_all(bytes).map_err(FileError::at(self.path))
    }

    fn finish(mut self) -> Result<(), FileError> {
        self.file.flush().map_err(FileError::at(self.path))
    }
}
