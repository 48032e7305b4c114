use std::io::{Read, Write};
use std::net::TcpStream;

use liegeward_uo::client::{Codec, Fault, Profile};
use liegeward_uo::wire::*;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::driver::*;

fn is_closed_after(shard: &UoShard, bytes: &[u8]) -> bool {
    let mut stream = TcpStream::connect(shard.address).unwrap();
    stream.write_all(bytes).unwrap();
    matches!(stream.read(&mut [0]), Ok(0) | Err(_))
}

#[test]
fn a_login_that_comes_byte_by_byte_is_understood() {
    let shard = UoShard::start(&[]);
    let mut codec = Codec::login(Profile { encrypted: true, ..Profile::default() }, 77).unwrap();
    codec.send(AccountLogin { account: "mara".into(), password: PASSWORD.into() }).unwrap();
    let mut stream = TcpStream::connect(shard.address).unwrap();
    stream.set_nodelay(true).unwrap();
    for byte in codec.outgoing {
        stream.write_all(&[byte]).unwrap();
        shard.online.run(|_| ());
    }
    let mut first = [0];
    stream.read_exact(&mut first).unwrap();
    assert_eq!(first, [0xA8]);
}

#[test]
fn another_protocol_or_a_silent_caller_is_hung_up_on() {
    let shard = UoShard::start(&["limits.seconds_to_log_in=1"]);
    assert!(is_closed_after(&shard, b"GET / HTTP/1.1\r\n\r\n"));
    assert!(is_closed_after(&shard, &[0xEF, 1, 2]));
}

#[test]
fn a_malformed_packet_closes_that_connection_and_no_other() {
    let shard = UoShard::start(&[]);
    let mut odo = shard.player("Odo");
    let endless_speech = [0xAD, 0xFF, 0xFF];
    for bytes in [&[0xFE][..], &[0xAD, 0, 0], &endless_speech, &[0xAD, 0, 4, 0], &[0xBF, 0, 6, 0, 0x15, 1]] {
        let mut client = shard.connect("mara", Profile::default()).unwrap();
        client
            .play(0)
            .or_else(|_| client.create(NewCharacter { name: "Mara".into(), ..NewCharacter::default() }))
            .unwrap();
        client.send_raw(bytes).unwrap();
        assert!(matches!(client.wait_for(|_| false), Err(Fault::Closed)), "{bytes:02X?}");
    }
    odo.say("still here");
    odo.expect("still here");
}

#[test]
fn well_framed_nonsense_harms_nothing() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    let (horse, coins) = (mara.add("horse"), mara.carried(GOLD));
    let serials = [mara.me, odo.me, horse, coins, mara.backpack(), odo.backpack(), Serial::WORLD, Serial::NONE];
    let dice = &mut StdRng::seed_from_u64(1);
    let mut sent = 0;
    while sent < 2000 {
        let mut bytes = vec![dice.random(), 0, dice.random_range(3..40), 0, dice.random_range(0..0x30)];
        bytes.truncate([1, 3, 5][dice.random_range(0..3)]);
        while bytes.len() < 64 {
            let serial = serials[dice.random_range(0..serials.len())].0.to_be_bytes();
            bytes.extend([&serial[..], &[0], &[0, 1], &[dice.random()]][dice.random_range(0..4)]);
        }
        match FromClient::decode(&mut &bytes[..], Dialect::default()) {
            Ok(Some(FromClient::Logout(_) | FromClient::Step(_) | FromClient::Ping(_) | FromClient::Other(_))) => {}
            Ok(Some(packet)) => {
                mara.client.send(packet).unwrap();
                sent += 1;
            }
            _ => {}
        }
    }
    mara.settle();
    odo.settle();
    shard.online.run(|town| town.audit());
}

#[test]
fn a_client_that_stops_reading_is_dropped_and_the_rest_play_on() {
    let shard = UoShard::start(&["limits.queued_output_kib=64"]);
    let (deaf, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    let me = deaf.id();
    shard.online.run(move |town| {
        let line = liegeward_core::protocol::Message::plain("\u{9FA5}".repeat(10_000));
        for _ in 0..600 {
            town.world_mut(|world| world.tell(me, line.clone()));
        }
    });
    odo.client.wait_for(|screen| !screen.knows(deaf.me)).unwrap();
    odo.say("still here");
    odo.expect("still here");
}

#[test]
fn a_client_past_its_rate_is_slowed_and_loses_nothing() {
    const PAST_THE_BURST: usize = 5100;
    let shard = UoShard::start(&["uo.packets_per_second=1000"]);
    let mut mara = shard.player("Mara");
    mara.client.send_raw(&[0x73, 9].repeat(PAST_THE_BURST)).unwrap();
    let mut echoes = 0;
    while echoes < PAST_THE_BURST {
        echoes += mara.client.receive().unwrap().iter().filter(|packet| matches!(packet, FromServer::Ping(_))).count();
    }
    mara.say("still here");
    mara.expect("still here");
}
