//! The server answers the very bytes that the real ClassicUO sent.

use std::io::{Read, Write};
use std::net::TcpStream;

use liegeward_uo::client::{Client, Profile};
use liegeward_uo::wire::*;

use super::driver::*;
use super::recorded::{self, VERSION};

/// Sends those entries, and reads one packet of the uncompressed login connection.
fn ask(stream: &mut TcpStream, names: &[&str]) -> FromServer {
    for name in names {
        stream.write_all(&recorded::bytes(name, &[])).unwrap();
    }
    let (mut heard, mut byte) = (Vec::new(), [0]);
    loop {
        stream.read_exact(&mut byte).unwrap();
        heard.extend(byte);
        if let Some(packet) = FromServer::decode(&mut &heard[..], recorded::dialect()).unwrap() {
            return packet;
        }
    }
}

/// Makes Nell's account and character as in the recording, and sends what the client sends on entering.
fn enter(shard: &UoShard) -> UoPlayer {
    let mut stream = TcpStream::connect(shard.address).unwrap();
    assert!(matches!(ask(&mut stream, &["seed", "account-login"]), FromServer::ServerList(_)));
    let FromServer::Relay(Relay { key, .. }) = ask(&mut stream, &["choose-server"]) else { panic!("no relay") };
    let Some(FromClient::GameLogin(login)) = recorded::decode(&recorded::bytes("game-login", &[])).pop() else {
        panic!("not a game login")
    };
    let profile = Profile { version: VERSION, ..Profile::default() };
    let mut client = Client::resume(shard.address, profile, GameLogin { key, ..login }).unwrap();
    client.send_raw(&recorded::bytes("create", &[])).unwrap();
    while !client.screen.in_game {
        for reply in std::mem::take(&mut client.screen.replies) {
            client.send(reply).unwrap();
        }
        client.receive().unwrap();
    }
    client.screen.replies.clear();

    let mut nell = shard.online_state(client);
    let me = nell.me;
    for name in ["window-size", "language", "version", "click", "show-public-houses", "ask-status", "open-chat"] {
        replay(&mut nell, name, &[me]);
    }
    for name in ["ask-skills", "client-type", "view-range"] {
        replay(&mut nell, name, &[me]);
    }
    replay(&mut nell, "paperdoll", &[Serial(me.0 | DoubleClick::PAPERDOLL)]);
    nell
}

fn enter_the_sandbox(shard: &UoShard) -> UoPlayer {
    let mut nell = enter(shard);
    nell.owner("#go sandbox");
    nell
}

#[track_caller]
fn replay(player: &mut UoPlayer, name: &str, ids: &[Serial]) {
    let ids: Vec<u32> = ids.iter().map(|id| id.0).collect();
    player.client.send_raw(&recorded::bytes(name, &ids)).unwrap();
    player.settle();
}

#[track_caller]
fn answer_gump(player: &mut UoPlayer, name: &str) {
    let sender = player.client.screen.gumps.pop().expect("a gump is open").sender;
    replay(player, name, &[sender]);
}

#[test]
fn a_recorded_login_makes_the_character_that_was_chosen_and_it_walks_and_talks() {
    let shard = UoShard::start(&[]);
    let mut nell = enter(&shard);
    assert_eq!((nell.status.stats, nell.mobile(nell.me).name.as_str()), ([45, 35, 10], "Nell"));
    assert!(nell.saw(|packet| matches!(packet, FromServer::Paperdoll(_))));

    let start = nell.at();
    for name in ["first-step", "second-step"] {
        nell.client.screen.step(RUNNING);
        replay(&mut nell, name, &[]);
    }
    assert!(nell.at().y < start.y && nell.step_refusals == 0);

    replay(&mut nell, "say", &[]);
    assert_eq!(nell.expect("hello").speaker, nell.me);
    replay(&mut nell, "say-command-with-keyword", &[]);
    nell.wait("1m");
    nell.expect("Jhelom Stable");
    assert!(nell.cursor.is_none() && !nell.heard("[go stable"));
}

#[test]
fn recorded_gold_hires_a_fighter_who_takes_recorded_orders() {
    let shard = UoShard::start(&[]);
    let mut nell = enter_the_sandbox(&shard);
    let (fighter, coins, purse) = (nell.add("hire_fighter"), nell.carried(GOLD), nell.status.gold);
    nell.client.screen.forget(coins);
    replay(&mut nell, "lift", &[coins]);
    replay(&mut nell, "drop-on-mobile", &[coins, fighter]);
    assert_eq!((nell.status.followers, nell.status.gold), (2, purse - 30));

    replay(&mut nell, "say-order", &[]);
    nell.expect("follows you");
    replay(&mut nell, "ask-menu", &[fighter]);
    replay(&mut nell, "choose-from-menu", &[fighter]);
    assert!(nell.gump().text().contains("Patrol"), "{}", nell.gump().text());
}

#[test]
fn a_pet_is_renamed_and_its_lore_is_read_through_a_recorded_cursor() {
    let shard = UoShard::start(&[]);
    let mut nell = enter_the_sandbox(&shard);
    let horse = nell.pet("horse");
    replay(&mut nell, "rename", &[horse]);
    replay(&mut nell, "use-skill", &[]);
    let cursor = Serial(nell.take_cursor().cursor);
    replay(&mut nell, "target-mobile", &[cursor, horse]);
    assert!(nell.gump().text().contains("Bess"), "{}", nell.gump().text());
}

#[test]
fn a_recorded_bill_buys_two_of_the_first_ware_and_one_of_the_second() {
    let shard = UoShard::start(&[]);
    let mut nell = enter_the_sandbox(&shard);
    let (vendor, purse) = (nell.add("stablemaster"), nell.status.gold);
    nell.say("vendor buy");
    let (_, wares) = nell.shop.clone().unwrap();
    replay(&mut nell, "buy", &[vendor, wares[0].serial, wares[1].serial]);
    assert_eq!(nell.status.gold, purse - 2 * wares[0].price - wares[1].price);
}

#[test]
fn the_paperdolls_buttons_open_their_gumps_and_a_recorded_page_is_sent() {
    let shard = UoShard::start(&[]);
    let mut nell = enter_the_sandbox(&shard);
    let me = nell.me;
    replay(&mut nell, "guild-button", &[me]);
    assert!(nell.gump().text().contains("Found a guild"));
    answer_gump(&mut nell, "gump-closed");

    replay(&mut nell, "help-button", &[]);
    answer_gump(&mut nell, "gump-button");
    answer_gump(&mut nell, "gump-text");
    nell.expect("Your page is number 1");

    replay(&mut nell, "quests-button", &[me]);
    assert!(nell.gump().text().contains("Journal"));
}
