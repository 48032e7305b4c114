use liegeward_core::model::Direction::East;
use liegeward_core::model::terrain::BlockPosition;
use liegeward_core::model::{Area, Facet, Position};
use liegeward_uo::client::{Client, Profile, Screen};
use liegeward_uo::wire::*;

use super::driver::*;
use crate::atlas::installed::files::Installation;
use crate::ops::program::Site;
use crate::town::built_in_content;

const ADVICE: &str = "export-map";

/// Checks every block within 56 tiles against the terrain, and returns how many statics they have.
fn statics_drawn_around(player: &Screen) -> usize {
    let at = player.player().unwrap().state.at;
    let (terrain, here) = (&built_in_content().terrain, BlockPosition::of_tile(Facet::Trammel, at.x, at.y));
    let blocks = (0..225).map(|n| BlockPosition { x: here.x + n / 15 - 7, y: here.y + n % 15 - 7, ..here });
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
fn the_built_in_world_is_streamed_once_and_before_the_client_has_loaded_any_of_it() {
    let shard = UoShard::start(&[]);
    let mut client = shard.connect("Mara", Profile::default()).unwrap();
    client.screen.live.starts_blank = true;
    client.create(NewCharacter { name: "Mara".into(), ..NewCharacter::default() }).unwrap();
    let mut mara = shard.online_state(client);
    assert!(statics_drawn_around(&mara) > 100);
    assert!(mara.live.shard.as_ref().unwrap().contains(&built_in_content().terrain.fingerprint()));
    assert!(mara.live.updates < 120_000, "the open sea is left out, but {} blocks came", mara.live.updates);
    mara.owner("#go sandbox");
    mara.walk(East, 17);
    statics_drawn_around(&mara);
    assert!(!mara.heard(ADVICE));

    let mut again = shard.connect("Mara", Profile::default()).unwrap();
    again.screen.live = mara.live.clone();
    again.play(0).unwrap();
    assert_eq!(again.screen.live.updates, mara.live.updates);
}

#[test]
fn a_client_that_does_not_answer_is_told_once_and_asked_no_more() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.newcomer_on("Mara", Profile { ultima_live: false, ..Profile::default() });
    for _ in 0..5 {
        mara.settle();
    }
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

#[test]
fn on_an_installations_map_nothing_is_streamed_and_its_walls_stop_a_player() {
    let (site, wall) = (Site::new(), Position::new(Facet::Trammel, 1399, 3790, 0));
    let pillar = format!("buildings = [{{ plan = 'pillar', at = [{}, {}] }}]\nplan.pillar = 'I'", wall.x, wall.y);
    let installation = Installation::painted(Area::around(wall, 1), &pillar);
    let files = installation.folder.path().to_str().unwrap();
    let server = site.serve(&["--uo-files", files, "--set", "server.password_hash_kib=8"]);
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
