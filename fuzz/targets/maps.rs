//! A client's map files, damaged: each is refused with a cause, or can be walked on.
//!
//! Real files are too large for a fuzzer, so the input is a list of patches to a sound, empty installation.
#![no_main]

use std::{
    fs::File,
    io::{Seek, SeekFrom, Write},
};

use libfuzzer_sys::fuzz_target;
use liegeward_core::model::{Facet, Position};
use tempfile::TempDir;

const BLOCKS: u64 = 458_752;
/// An archive whose one table lists the first chunk of the map, as long as a whole map.
const ARCHIVE: &[u8] = b"MYP\0\x05\0\0\0\x43\xEC\x23\xFD\x1C\0\0\0\0\0\0\0\x01\0\0\0\x01\0\0\0\
    \x01\0\0\0\0\0\0\0\0\0\0\0\
    \x4A\0\0\0\0\0\0\0\0\0\0\0\0\0\x5C\x05\0\0\x5C\x05\x4B\x76\xA3\x33\xA4\xAF\xB7\xDB\0\0\0\0\0\0";
/// Where `tiledata.mul` goes on from land to items.
const ITEMS: u64 = 428_032;

fuzz_target!(|input: &[u8]| {
    let Some((&form, mut patches)) = input.split_first() else { return };
    let (land, head) = if form % 2 == 0 { ("map0.mul", &[][..]) } else { ("map0LegacyMUL.uop", ARCHIVE) };
    let sizes = [
        (land, head.len() as u64 + BLOCKS * 196),
        ("staidx0.mul", BLOCKS * 12),
        ("statics0.mul", 8192),
        ("tiledata.mul", 1_036_288),
    ];
    let folder = TempDir::new().unwrap();
    let files = sizes.map(|(name, size)| {
        let file = File::create(folder.path().join(name)).unwrap();
        file.set_len(size).unwrap();
        file
    });
    (&files[0]).write_all(head).unwrap();

    while let Some((&[kind, offset, length], rest)) = patches.split_first_chunk() {
        let (bytes, offset) = (&rest[..rest.len().min(length.into())], u64::from(offset));
        patches = &rest[bytes.len()..];
        let (mut file, (_, size)) = (&files[usize::from(kind % 4)], sizes[usize::from(kind % 4)]);
        let start = match kind / 4 {
            0 => {
                file.set_len(size >> (length % 32) ^ offset).unwrap();
                continue;
            }
            1..16 => ITEMS + offset,
            _ => offset,
        };
        file.seek(SeekFrom::Start(start)).and_then(|_| file.write_all(bytes)).unwrap();
    }

    let Ok(terrain) = liegeward_uo::open_files(folder.path()) else { return };
    let corner = Position { facet: Facet::Felucca, x: 0, y: 0, z: form as i8 };
    for (x, y) in (0..8).flat_map(|x| (0..16).map(move |y| (x, y))) {
        let at = Position { x, y, ..corner };
        terrain.scenery(at);
        terrain.sees(corner, terrain.stand_at(at).unwrap_or(at));
    }
});
