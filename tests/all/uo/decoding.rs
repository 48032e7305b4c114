//! Our codec reads what the real ClassicUO sent as what its player did.

use liegeward_uo::wire::*;

use super::recorded::{self, VERSION};

const ENCRYPTED: [&str; 2] = ["encrypted-login", "encrypted-game"];

fn seed() -> FromClient {
    Seed { seed: 0x0100_007F, version: VERSION }.into()
}

fn account_login() -> FromClient {
    AccountLogin { account: "nell".into(), password: "placeholder1".into() }.into()
}

fn game_login(key: u32) -> FromClient {
    GameLogin { key, account: "nell".into(), password: "placeholder1".into() }.into()
}

fn logging_in() -> Vec<(&'static str, FromClient)> {
    let warrior = NewCharacter {
        name: "Nell".into(),
        profession: 1,
        stats: [45, 35, 10],
        skills: [1, 17, 27, 40].map(|skill| StartingSkill { skill, value: 30 }),
        skin_hue: 0x3EA,
        hair: Style { graphic: 0x203B, hue: 0x44E },
        shirt_hue: 2,
        pants_hue: 2,
        ..NewCharacter::default()
    };
    let mut sums = vec![0x7091; 25];
    (sums[0], sums[12]) = (0x6B91, block_sum(&Live::MARK, &[]));
    vec![
        ("seed", seed()),
        ("account-login", account_login()),
        ("choose-server", ChooseServer { index: 0 }.into()),
        ("game-login", game_login(0xCCC4_9E31)),
        ("create", Create { character: warrior }.into()),
        ("play", Play { name: "Mara".into(), slot: 0 }.into()),
        ("delete-character", DeleteCharacter { slot: 6 }.into()),
        ("map-sums", LiveSums { block: Live::MARKED_BLOCK, command: Live::QUERY, map: 0, sums }.into()),
    ]
}

fn sent_unasked() -> Vec<(&'static str, FromClient)> {
    let me = Serial(0x399);
    vec![
        ("window-size", FromClient::Other(0xBF)),
        ("language", FromClient::Other(0xBF)),
        ("client-type", FromClient::Other(0xBF)),
        ("close-health-bar", FromClient::Other(0xBF)),
        ("show-public-houses", FromClient::Other(0xFB)),
        ("open-chat", FromClient::Other(0xB5)),
        ("version", VersionReport { version: "7.0.102.3".into() }.into()),
        ("click", Click { thing: me }.into()),
        ("ask-skills", Inquiry { kind: Inquiry::SKILLS, mobile: me }.into()),
        ("ask-status", Inquiry { kind: Inquiry::STATUS, mobile: me }.into()),
        ("view-range", ViewRange { tiles: 24 }.into()),
        ("paperdoll", DoubleClick { thing: Serial(me.0 | DoubleClick::PAPERDOLL) }.into()),
        ("tooltips", TooltipRequest { things: vec![Serial(0x89), Serial(0x4000_033A)] }.into()),
        ("ping", Ping { sequence: 1 }.into()),
    ]
}

fn talking() -> Vec<(&'static str, FromClient)> {
    let say = |text: &str, keywords: &[u16]| {
        FromClient::from(Say { mode: modes::SAY, hue: 0x2B2, keywords: keywords.into(), text: text.into() })
    };
    let to_guild = Say { mode: modes::GUILD, hue: 0x44, keywords: Vec::new(), text: "guild line".into() };
    vec![
        ("say", say("hello", &[])),
        ("say-command", say("[pets", &[])),
        ("say-order", say("all follow me", &[0x163, 0x16C])),
        ("say-command-with-keyword", say("[go stable", &[0x08])),
        ("say-to-guild", to_guild.into()),
        ("party-add", PartyAdd { member: Serial::NONE }.into()),
        ("party-chat", PartyChat { text: "good day".into() }.into()),
    ]
}

fn handling_things() -> Vec<(&'static str, FromClient)> {
    let item = |number: u32| Serial(Serial::FIRST_ITEM.0 + number);
    let drop = |number, (x, y, z), onto| FromClient::from(DropItem { item: item(number), at: Point { x, y, z }, onto });
    let bought = |serial, amount| BoughtLot { lot: Lot { item: Serial(serial), amount } };
    let vendor = Serial(0x88);
    vec![
        ("double-click", DoubleClick { thing: item(0x699) }.into()),
        ("lift", Lift { item: item(0x6A8), amount: 30 }.into()),
        ("drop-on-mobile", drop(0x6A8, (DropItem::ANYWHERE, DropItem::ANYWHERE, 0), Serial(0x2F0))),
        ("drop-in-pack", drop(0x5B7, (146, 129, 0), item(0x699))),
        ("drop-on-table", drop(0x6AD, (1437, 3747, 6), Serial::WORLD)),
        ("equip", Equip { item: item(0x6CD), layer: 0x16, wearer: Serial(0x38B) }.into()),
        ("buy", Buy { vendor, lots: vec![bought(0x7800_0000, 2), bought(0x7800_0001, 1)] }.into()),
        ("sell", Sell { vendor, lots: vec![Lot { item: item(0x6AC), amount: 1 }] }.into()),
        ("accept-trade", TradeTick { mine: item(0x6E5), accepted: true }.into()),
        ("close-trade", TradeClosed { mine: item(0x6E5) }.into()),
    ]
}

fn acting() -> Vec<(&'static str, FromClient)> {
    let (horse, none) = (Serial(0x397), Target::default());
    let on_the_horse = Target { cursor: 2, thing: horse, x: 1375, y: 3782, graphic: 0xE4, ..none.clone() };
    let on_the_ground = Target { ground_allowed: true, cursor: 4, x: 1331, y: 3825, ..none.clone() };
    vec![
        ("first-step", Step { direction: RUNNING, sequence: 0 }.into()),
        ("second-step", Step { direction: RUNNING, sequence: 1 }.into()),
        ("use-skill", TextCommand { kind: TextCommand::USE_SKILL, text: "2 0".into() }.into()),
        ("lock-skill", LockSkill { skill: 18, lock: 1 }.into()),
        ("cast", Cast { spell: 6 }.into()),
        ("target-mobile", on_the_horse.into()),
        ("target-ground", on_the_ground.into()),
        ("cancel-target", Target { cursor: 3, intent: Target::HELPFUL, x: 0xFFFF, y: 0xFFFF, ..none }.into()),
        ("rename", Rename { mobile: horse, name: "Bess".into() }.into()),
        ("war-mode", WarMode { on: true }.into()),
        ("attack", Attack { foe: Serial(0x173) }.into()),
    ]
}

fn answering() -> Vec<(&'static str, FromClient)> {
    let reply = |sender, button, ticked: &[u32], texts: &[&str]| {
        let entries = (0..).zip(texts).map(|(id, &text)| GumpEntry { id, text: text.into() }).collect();
        FromClient::from(GumpReply { sender: Serial(sender), kind: 0x2000, button, ticked: ticked.into(), entries })
    };
    let (me, hireling) = (Serial(0x38B), Serial(0x2F0));
    vec![
        ("ask-menu", MenuRequest { thing: hireling }.into()),
        ("choose-from-menu", MenuChoice { thing: hireling, index: 0x63 }.into()),
        ("help-button", HelpRequest {}.into()),
        ("quests-button", PaperdollButton { player: me, button: PaperdollButton::QUESTS }.into()),
        ("guild-button", PaperdollButton { player: me, button: PaperdollButton::GUILD }.into()),
        ("gump-button", reply(4, 2, &[], &[])),
        ("gump-closed", reply(3, 0, &[], &[])),
        ("gump-text", reply(5, 1, &[], &["My horse is on the roof", ""])),
        ("gump-radio", reply(9, 1, &[2], &["Odo"])),
    ]
}

#[test]
fn every_recorded_packet_decodes_as_what_the_player_did() {
    let expected = [logging_in(), sent_unasked(), talking(), handling_things(), acting(), answering()].concat();
    for (name, packet) in &expected {
        assert_eq!(recorded::decode(&recorded::bytes(name, &[])), std::slice::from_ref(packet), "{name}");
    }
    assert_eq!(expected.len() + ENCRYPTED.len(), recorded::entries().len());
}

#[test]
fn both_encrypted_connections_are_recognised_and_read() {
    let [login, game] = ENCRYPTED.map(|name| {
        let mut bytes = recorded::bytes(name, &[]);
        let mut opening = opening::recognise(&bytes).unwrap().unwrap();
        assert!(!opening.from_client.is_plain(), "{name}");
        opening.from_client.apply(&mut bytes[opening.length..]);
        recorded::decode(&bytes[opening.length..])
    });
    assert_eq!(login, [account_login(), ChooseServer { index: 0 }.into()]);
    assert_eq!(game, [game_login(0xD2F4_A2C6), Play { name: "Nell".into(), slot: 0 }.into()]);
}
