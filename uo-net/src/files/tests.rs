use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};

use liegeward_core::model::terrain::{Static, TileFlags};
use tempfile::TempDir;

use super::*;

const WIDE: u64 = 458_752;
const WALL: Static = Static { id: 0x80, x: 3, y: 4, z: -5, hue: 0x21 };
/// Block 2 * 512 + 1.
const TOWN: BlockPosition = BlockPosition { facet: Facet::Felucca, x: 2, y: 1 };
const TOWN_NUMBER: u64 = 1025;

/// A file that is all zeros but for `patches`.
fn write(dir: &TempDir, name: &str, size: u64, patches: &[(u64, &[u8])]) {
    let mut file = File::create(dir.path().join(name)).unwrap();
    for &(offset, bytes) in patches {
        file.seek(SeekFrom::Start(offset)).and_then(|_| file.write_all(bytes)).unwrap();
    }
    file.set_len(size).unwrap();
}

/// Land 3 is "grass", and item 0x80 is a "stone wall", 20 high.
fn write_tiledata(dir: &TempDir, flag_bytes: u64, size: u64) {
    let grass = 4 + 3 * (flag_bytes + 22) + flag_bytes + 2;
    let wall = 512 * (4 + 32 * (flag_bytes + 22)) + 4 * (4 + 32 * (flag_bytes + 33)) + 4;
    write(
        dir,
        "TileData.mul",
        size,
        &[(grass, b"grass"), (wall, &[0x50]), (wall + flag_bytes + 12, b"\x14stone wall")],
    );
}

/// The second tile of the town's second row is land 3, 7 high; its id carries stray high bits.
const TOWN_LAND: (u64, &[u8]) = (TOWN_NUMBER * 196 + 4 + 9 * 3, &[3, 0xC0, 7]);

fn installation(blocks: u64) -> TempDir {
    let dir = TempDir::new().unwrap();
    write_tiledata(&dir, 8, 3_188_736);
    write(&dir, "MAP0.MUL", blocks * 196, &[TOWN_LAND]);
    write(&dir, "Staidx0.mul", blocks * 12, &[(0, &[0xFF; 12]), (TOWN_NUMBER * 12, &[7, 0, 0, 0, 7, 0, 0, 0])]);
    write(&dir, "statics0.mul", 14, &[(7, &[0x80, 0, 3, 4, 0xFB, 0x21, 0])]);
    dir
}

fn write_archive(dir: &TempDir, (offset, land): (u64, &[u8])) {
    let preamble = uop::preamble(&[Facet::Felucca]);
    let start = preamble.len() as u64;
    write(dir, "map0legacymul.uop", start + WIDE * 196, &[(0, &preamble), (start + offset, land)]);
}

fn fault(dir: &TempDir) -> String {
    open_files(dir.path()).unwrap_err().to_string()
}

#[test]
fn plain_files_are_read_in_any_letter_case_and_serve_both_facets() {
    let terrain = open_files(installation(WIDE).path()).unwrap();
    for facet in [Facet::Felucca, Facet::Trammel] {
        let block = terrain.block(BlockPosition { facet, ..TOWN });
        assert_eq!((block.land[Block::index(1, 1)], block.statics), (Land { id: 3, z: 7 }, vec![WALL]));
    }
}

#[test]
fn every_form_of_tiledata_gives_flags_heights_and_names() {
    let dir = installation(WIDE);
    for (flag_bytes, size) in [(8, 3_188_736), (4, 1_644_544), (4, 1_036_288)] {
        write_tiledata(&dir, flag_bytes, size);
        let terrain = open_files(dir.path()).unwrap();
        let flags = TileFlags::WALL | TileFlags::IMPASSABLE;
        assert_eq!(terrain.static_data(0x80), TileData { flags, height: 20, name: "stone wall" });
        assert_eq!(terrain.land_data(3).name, "grass");
        assert_eq!(terrain.land_data(0xFFFF), TileData::default());
    }
}

#[test]
fn the_archive_wins_only_where_classicuo_would_draw_it() {
    let dir = installation(WIDE);
    write_archive(&dir, (TOWN_LAND.0, &[3, 0, 9]));
    let height = || open_files(dir.path()).unwrap().block(TOWN).land[Block::index(1, 1)].z;
    assert_eq!(height(), 7);
    write(&dir, "MainMisc.uop", 0, &[]);
    assert_eq!(height(), 9);
}

#[test]
fn the_older_narrow_map_ends_in_the_void() {
    let terrain = open_files(installation(393_216).path()).unwrap();
    assert_eq!(terrain.block(BlockPosition { x: 767, ..TOWN }).land[0].id, 0);
    assert_eq!(terrain.block(BlockPosition { x: 768, ..TOWN }).land[0], Land::VOID);
}

#[test]
fn a_missing_or_cut_file_is_named_with_the_cause() {
    for name in ["TileData.mul", "MAP0.MUL", "Staidx0.mul", "statics0.mul"] {
        let dir = installation(WIDE);
        let path = dir.path().join(name);
        File::options().write(true).open(&path).unwrap().set_len(path.metadata().unwrap().len() - 1).unwrap();
        assert!(fault(&dir).contains(&format!("{name}: cut short")), "{}", fault(&dir));
        fs::remove_file(path).unwrap();
        assert!(fault(&dir).contains(&format!("{}: missing", name.to_lowercase())), "{}", fault(&dir));
    }
}

#[test]
fn a_damaged_archive_is_named_with_the_cause() {
    let dir = installation(WIDE);
    fs::remove_file(dir.path().join("MAP0.MUL")).unwrap();
    write(&dir, "map0legacymul.uop", 9_000_000, &[(0, &uop::preamble(&[Facet::Felucca]))]);
    assert!(fault(&dir).contains("map0legacymul.uop: cut short"));
    write(&dir, "map0legacymul.uop", 100, &[]);
    assert!(fault(&dir).contains("map0legacymul.uop: not a UOP archive"));
}

#[test]
fn other_statics_give_another_fingerprint() {
    let dir = installation(WIDE);
    let before = open_files(dir.path()).unwrap().fingerprint();
    write(&dir, "Staidx0.mul", WIDE * 12, &[]);
    assert_ne!(open_files(dir.path()).unwrap().fingerprint(), before);
}

#[test]
fn an_exported_map_reads_back_in_both_forms() {
    struct Town;
    impl TerrainSource for Town {
        fn block(&self, at: BlockPosition) -> Block {
            let mut block = Block::filled(Land::GRASS);
            if (at.x, at.y) == (TOWN.x, TOWN.y) {
                (block.land[9], block.statics) = (Land { id: 0x3E9, z: -3 }, vec![WALL]);
            }
            block
        }
        fn land_data(&self, _: u16) -> TileData<'_> {
            TileData::default()
        }
        fn static_data(&self, _: u16) -> TileData<'_> {
            TileData::default()
        }
        fn fingerprint(&self) -> String {
            "town".into()
        }
    }

    let (dir, terrain) = (TempDir::new().unwrap(), Terrain::new(Box::new(Town)));
    let note = export_map(&terrain, dir.path()).unwrap();
    let overrides = dir.path().join("files_override.txt");
    assert!(note.contains(&format!("-filesoverride \"{}\"", overrides.display())));
    let line = format!("map1LegacyMUL.uop={}\n", dir.path().join("map0LegacyMUL.uop").display());
    assert!(fs::read_to_string(overrides).unwrap().contains(&line));
    let index = fs::read(dir.path().join("staidx0.mul")).unwrap();
    assert_eq!(index[TOWN_NUMBER as usize * 12], 7, "statics at offset 0 would never be drawn");

    write_tiledata(&dir, 8, 3_188_736);
    for marker in ["plain", "MainMisc.uop"] {
        write(&dir, marker, 0, &[]);
        let read_back = open_files(dir.path()).unwrap();
        for at in [TOWN, BlockPosition { y: 2, ..TOWN }, BlockPosition { x: 895, y: 511, ..TOWN }] {
            assert_eq!(read_back.block(at), terrain.block(at));
        }
    }
}

#[test]
fn an_export_never_overwrites_an_installation() {
    let dir = installation(WIDE);
    assert!(export_map(&Terrain::flat(), dir.path()).unwrap_err().cause.contains("UO installation"));
    assert!(!dir.path().join("map0LegacyMUL.uop").exists());
}
