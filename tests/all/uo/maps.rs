use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::Path;

use liegeward_core::model::Direction::East;
use liegeward_core::model::terrain::BlockPosition;
use liegeward_core::model::{Facet, Position};
use liegeward_uo::client::{Client, Profile};
use liegeward_uo::wire::*;

use super::driver::*;
use crate::ops::program::Site;
use crate::town::built_in_content;

const ADVICE: &str = "export-map";

/// Checks every block within 32 tiles against the terrain, and returns how many statics they have.
fn statics_drawn_around(player: &UoPlayer) -> usize {
    let (terrain, here) =
        (&built_in_content().terrain, BlockPosition::of_tile(Facet::Trammel, player.at().x, player.at().y));
    let blocks = (0..81).map(|n| BlockPosition { x: here.x + n / 9 - 4, y: here.y + n % 9 - 4, ..here });
    let check = |at: BlockPosition| {
        let (land, statics) = player.live.drawn(player.map, u32::from(at.x) * 512 + u32::from(at.y)).unwrap();
        let block = terrain.block(at);
        let ids: Vec<u16> = land.chunks(3).map(|tile| u16::from_le_bytes([tile[0], tile[1]])).collect();
        assert_eq!((&ids[..], statics.len() / 7), (&block.land.map(|land| land.id)[..], block.statics.len()));
        block.statics.len()
    };
    blocks.map(check).sum()
}

#[test]
fn the_built_in_town_is_streamed_around_a_player_who_walks_or_jumps() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.newcomer("Mara");
    assert!(statics_drawn_around(&mara) > 100);
    assert!(mara.live.shard.as_ref().unwrap().contains(&built_in_content().terrain.fingerprint()));
    mara.owner("#go sandbox");
    mara.walk(East, 17);
    assert_eq!(statics_drawn_around(&mara), 0);
    assert!(!mara.heard(ADVICE));
}

#[test]
fn blocks_that_the_client_has_are_not_sent_again() {
    let shard = UoShard::start(&[]);
    let mara = shard.newcomer("Mara");
    let mut again = shard.connect("Mara", Profile::default()).unwrap();
    again.screen.live = mara.live.clone();
    again.play(0).unwrap();
    assert_eq!(again.screen.live.updates, mara.live.updates);
}

#[test]
fn a_client_that_does_not_answer_is_told_once_and_asked_no_more() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.newcomer_on("Mara", Profile { ultima_live: false, ..Profile::default() });
    (0..5).for_each(|_| mara.settle());
    assert_eq!(mara.journal.iter().filter(|line| line.text.contains(ADVICE)).count(), 1);
    mara.hush();
    mara.owner("#go sandbox");
    assert!(!mara.heard(ADVICE) && !mara.saw(|packet| matches!(packet, FromServer::Live(_) | FromServer::LiveLand(_))));
}

#[test]
fn nothing_is_streamed_to_an_encrypted_or_enhanced_client_or_when_it_is_turned_off() {
    let (on, off) = (UoShard::start(&[]), UoShard::start(&["uo.stream_map=false"]));
    let encrypted = on.newcomer_on("Mara", Profile { encrypted: true, ..Profile::default() });
    let enhanced = on.newcomer_on("Odo", Profile { version: Version([67, 0, 59, 0]), ..Profile::default() });
    for player in [encrypted, enhanced, off.newcomer("Nell")] {
        assert!(player.live.shard.is_none() && player.heard(ADVICE));
    }
}

#[test]
fn checksums_that_were_not_asked_for_bring_no_blocks() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.newcomer("Mara");
    let updates = mara.live.updates;
    for block in [0, 100_000, u32::MAX] {
        mara.send(LiveSums { block, command: Live::QUERY, map: 0, sums: vec![0; 25] });
    }
    assert_eq!(mara.live.updates, updates);
}

/// Level ground, with one wall.
fn write_installation(dir: &Path, wall: Position) {
    const WALL: u64 = 1;
    let write = |name: &str, size: u64, at: u64, bytes: &[u8]| {
        let mut file = File::create(dir.join(name)).unwrap();
        file.set_len(size).and_then(|()| file.seek(SeekFrom::Start(at))).and_then(|_| file.write_all(bytes)).unwrap();
    };
    let impassable_and_20_high = [&[0x50][..], &[0; 19], &[20], b"stone wall"].concat();
    write("tiledata.mul", 3_188_736, 512 * 964 + 4 + WALL * 41, &impassable_and_20_high);
    write("Map0.mul", 458_752 * 196, 0, &[]);
    write("staidx0.mul", 458_752 * 12, u64::from(wall.x / 8) * 512 * 12 + u64::from(wall.y / 8) * 12, &[7, 0, 0, 0, 7]);
    write("statics0.mul", 14, 7, &[WALL as u8, 0, wall.x as u8 % 8, wall.y as u8 % 8]);
}

#[test]
fn on_an_installations_map_nothing_is_streamed_and_its_walls_stop_a_player() {
    let (site, content) = (Site::new(), built_in_content());
    let wall = content.places[&content.settings.world.start].on(Facet::Trammel);
    write_installation(site.folder.path(), wall);
    let server = site.serve(&["--uo-files", ".", "--set", "server.password_hash_kib=8"]);
    let mut client = Client::connect(server.uo, Profile::default(), "mara", PASSWORD).unwrap();
    client.create(NewCharacter { name: "Mara".into(), ..NewCharacter::default() }).unwrap();
    assert!(client.screen.live.shard.is_none() && client.screen.map == 1);
    assert!(client.screen.journal.iter().all(|line| !line.text.contains(ADVICE)));

    let beside = client.screen.player().unwrap().state.at;
    let way = Position { x: beside.x, y: beside.y, ..wall }.direction_to(wall).expect("nobody starts inside a wall");
    for _ in 0..2 {
        let step = client.screen.step(way as u8);
        client.send(step).and_then(|()| client.settle()).unwrap();
    }
    assert!(client.screen.step_refusals > 0 && client.screen.player().unwrap().state.at == beside);
}
