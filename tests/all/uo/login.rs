use std::io::{Read, Write};
use std::net::TcpStream;

use liegeward_uo::client::{Client, Codec, Fault, Profile};
use liegeward_uo::wire::*;

use super::driver::*;

fn named(name: &str) -> NewCharacter {
    NewCharacter { name: name.into(), ..NewCharacter::default() }
}

fn listed(client: &Client) -> Vec<&str> {
    let slots = &client.screen.characters.as_ref().unwrap().slots;
    slots.iter().map(|slot| slot.name.as_str()).filter(|name| !name.is_empty()).collect()
}

#[test]
fn every_version_plain_or_encrypted_creates_a_character_and_sees_the_others() {
    let shard = UoShard::start(&[]);
    let versions = Era::FIRST_VERSIONS.map(|(_, version)| version).into_iter().chain([Version([67, 0, 59, 0])]);
    let profiles =
        versions.flat_map(|version| [false, true].map(|encrypted| Profile { version, encrypted, ultima_live: true }));
    let mut players: Vec<_> =
        (0..).zip(profiles).map(|(n, profile)| shard.player_on(&format!("Guest{n}"), profile)).collect();
    players[0].say("hail");
    let first = players[0].me;
    for player in &mut players {
        let coins = player.carried(GOLD);
        player.lift(coins, 1);
        player.send(DropItem { item: coins, at: player.at(), onto: Serial::WORLD });
    }
    for player in &mut players {
        player.settle();
        assert_eq!(player.expect("hail").speaker, first);
        assert_eq!((player.mobiles.len(), player.status.max_followers), (18, 5), "{:?}", player.profile);
        assert!(player.worn(first, layers::HAIR).is_some_and(|hair| hair.hue != 0));
    }
}

#[test]
fn a_character_is_made_as_chosen_and_is_there_at_the_next_login() {
    let shard = UoShard::start(&[]);
    let mut client = shard.connect("mara", Profile::default()).unwrap();
    let mut character = NewCharacter { female: true, race: 1, stats: [45, 35, 10], skin_hue: 0x4DE, ..named("Mara") };
    (character.hair, character.beard) = (Style { graphic: 0x2FC0, hue: 0x34 }, Style { graphic: 0xFFFF, hue: 1 });
    character.skills[0] = StartingSkill { skill: 25, value: 50 };
    client.create(character).unwrap();
    drop(client);

    let mara = shard.returning("mara");
    let state = &mara.mobile(mara.me).state;
    assert_eq!((state.body, state.hue, state.flags & flags::FEMALE), (606, 0x84DE, flags::FEMALE));
    assert_eq!((mara.status.stats, mara.status.race), ([45, 35, 10], 2));
    assert_eq!((mara.skills.len(), mara.skills[&25].value), (58, 500));
    assert_eq!(mara.worn(mara.me, layers::HAIR).map(|hair| (hair.graphic, hair.hue)), Some((0x2FC0, 0x34)));
    assert!(mara.worn(mara.me, layers::BEARD).is_none(), "no client should have to draw that");
    assert!(mara.saw(|packet| matches!(packet, FromServer::Paperdoll(doll) if doll.title.starts_with("Mara"))));
}

#[test]
fn the_flags_turn_on_menus_tooltips_and_later_creatures_but_not_new_movement() {
    let client = UoShard::start(&[]).connect("mara", Profile::default()).unwrap();
    let list = client.screen.characters.unwrap();
    assert_eq!((list.flags & 0x4028, list.slots.len(), list.cities.len()), (0x28, 7, 1));
    assert_eq!(client.screen.features & 0xD9, 0xD8, "and no chat, which would take lines that start with a comma");
}

#[test]
fn a_wrong_password_a_bad_name_and_an_old_client_are_each_refused_with_their_code() {
    let shard = UoShard::start(&[]);
    shard.connect("mara", Profile::default()).unwrap();
    let refusal = |profile, account, password| match Client::connect(shard.address, profile, account, password) {
        Err(Fault::Refused(code)) => code,
        _ => panic!("{account} was not refused"),
    };
    assert_eq!(refusal(Profile::default(), "MARA", "guess"), LoginRefused::WRONG_PASSWORD);
    assert_eq!(refusal(Profile::default(), "(console)", PASSWORD), LoginRefused::INVALID);
    let old = Profile { version: Version([6, 0, 14, 2]), ..Profile::default() };
    assert_eq!(refusal(old, "mara", PASSWORD), LoginRefused::COMMUNICATION);
}

#[test]
fn the_relay_names_the_listener_and_its_key_works_once() {
    let shard = UoShard::start(&["uo.public_address=203.0.113.7"]);
    for encrypted in [false, true] {
        let profile = Profile { encrypted, ..Profile::default() };
        let relay = Client::relay(shard.address, profile, "mara", PASSWORD).unwrap();
        assert_eq!((relay.address, relay.port), ([127, 0, 0, 1], shard.address.port()));
        let login = GameLogin { key: relay.key, account: "mara".into(), password: PASSWORD.into() };
        assert!(Client::resume(shard.address, profile, login.clone()).is_ok());
        assert!(matches!(Client::resume(shard.address, profile, login), Err(Fault::Refused(_))));
    }
}

#[test]
fn a_taken_name_or_an_empty_slot_is_refused_and_the_player_may_try_again() {
    let shard = UoShard::start(&[]);
    let _mara = shard.newcomer("Mara");
    let mut client = shard.connect("odo", Profile::default()).unwrap();
    assert!(matches!(client.create(named("mara")), Err(Fault::Refused(Popup::NAME_TAKEN))));
    for name in ["Mara_", "GM Odo", "You"] {
        assert!(matches!(client.create(named(name)), Err(Fault::Refused(Popup::NAME_TAKEN))), "{name}");
    }
    assert!(matches!(client.play(3), Err(Fault::Refused(Popup::NO_SUCH_CHARACTER))));
    client.settle().unwrap();
    client.create(named("Odo")).unwrap();
}

#[test]
fn a_character_is_deleted_only_once_it_has_logged_out() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    let mut lobby = shard.connect("Mara", Profile::default()).unwrap();
    lobby.send(DeleteCharacter { slot: 0 }).and_then(|()| lobby.settle()).unwrap();
    assert_eq!((lobby.screen.refusal, listed(&lobby)), (Some(DeleteRefused::BEING_PLAYED), vec!["Mara"]));

    mara.client.send(Logout::default()).unwrap();
    assert!(matches!(mara.client.wait_for(|_| false), Err(Fault::Closed)));
    assert!(mara.saw(|packet| *packet == Logout { granted: true }.into()));
    odo.settle();
    assert!(!odo.knows(mara.me));
    lobby.send(DeleteCharacter { slot: 0 }).and_then(|()| lobby.settle()).unwrap();
    assert_eq!(listed(&lobby), [""; 0]);
}

#[test]
fn a_second_login_takes_the_character_over_and_the_first_is_told() {
    let shard = UoShard::start(&[]);
    let mut first = shard.player("Mara");
    let mut second = shard.returning("Mara");
    assert!(matches!(first.client.wait_for(|_| false), Err(Fault::Closed)));
    first.expect("taken over");
    second.say("still here");
    second.expect("still here");
}

#[test]
fn a_dropped_link_takes_the_character_out_of_the_world() {
    let shard = UoShard::start(&[]);
    let (mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    let gone = mara.me;
    assert!(odo.knows(gone));
    drop(mara);
    odo.client.wait_for(|screen| !screen.knows(gone)).unwrap();
}

#[test]
fn each_profession_of_the_client_gets_its_kit_is_shown_the_way_and_can_tame_a_horse() {
    use liegeward_core::model::Skill::*;
    let shard = UoShard::start(&[]);
    let best = [Veterinary, Swordsmanship, Magery, Mining, Magery, Swordsmanship, Swordsmanship, Archery];
    for (profession, skill) in (0..).zip(best) {
        let character = NewCharacter { profession, ..named(&format!("Guest{profession}")) };
        let mut guest = shard.newcomer_as(character, Profile::default());
        assert_eq!(guest.skills[&(skill as u16)].value, 500, "{skill:?}");
        guest.expect("Say [help");
        guest.double_click(guest.expect("tame a horse").speaker);
        guest.answer(&["Taming a horse"]);

        guest.owner("#go sandbox");
        let horse = guest.add("horse");
        for _ in 0..30 {
            if guest.status.followers > 0 {
                break;
            }
            guest.say(&format!("[go to {}", horse.0));
            guest.wait("5s");
            guest.choose(horse, 3_006_130);
            guest.wait("13s");
        }
        guest.expect_cliloc(502_799);
    }
}

#[test]
fn a_client_may_stay_on_its_first_connection_after_the_relay() {
    let shard = UoShard::start(&[]);
    for (name, profile) in
        [("Mara", Profile::default()), ("Odo", Profile { encrypted: true, ..Profile::default() }), ("Nell", ENHANCED)]
    {
        let mut client = Client::stay(shard.address, profile, name, PASSWORD).unwrap();
        client.create(named(name)).unwrap();
        assert_eq!(client.screen.player().unwrap().name, name);
    }
}

#[test]
fn pings_and_words_about_the_client_are_let_through_at_any_stage() {
    let shard = UoShard::start(&[]);
    let mut codec = Codec::login(Profile::default(), 77).unwrap();
    let login = AccountLogin { account: "mara".into(), password: PASSWORD.into() };
    for packet in [FromClient::from(login), ChooseServer { index: 0 }.into()] {
        for id in [0x73, 0xA4, 0xBB, 0xD9, 0xE1] {
            codec.send(FromClient::Other(id)).unwrap();
        }
        codec.send(packet).unwrap();
    }
    let mut stream = TcpStream::connect(shard.address).unwrap();
    stream.write_all(&codec.outgoing).unwrap();
    let mut answers = [0; 46 + 11];
    stream.read_exact(&mut answers).unwrap();
    assert_eq!([answers[0], answers[46]], [0xA8, 0x8C]);
}
