use std::fmt::Debug;

use proptest::prelude::*;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::seeded;
use crate::wire::framing::{Length, Lengths};

const LATEST: Dialect = Dialect { era: Era::Latest, enhanced: false };

fn classic(era: Era) -> Dialect {
    Dialect { era, enhanced: false }
}

fn sent(packet: impl Into<FromServer>, dialect: Dialect) -> Vec<u8> {
    let mut out = Vec::new();
    packet.into().encode(dialect, &mut out).unwrap();
    out
}

fn received(mut bytes: &[u8]) -> FromClient {
    FromClient::decode(&mut bytes, LATEST).unwrap().unwrap()
}

/// A well-framed packet of that kind with random content, rich in zeros so that counts are often small.
fn noise(key: &[u8], lengths: Lengths, dialect: Dialect, dice: &mut StdRng) -> Vec<u8> {
    let (mut packet, length) = match lengths(key[0], dialect).unwrap() {
        Length::Fixed(length) => (key.to_vec(), length),
        Length::Stated(_) => {
            let length = dice.random_range(8..200);
            ([&[key[0], 0, length as u8], &key[1..]].concat(), length)
        }
    };
    packet.resize_with(length, || [0, 0, 0, 0, 0, 1, 2, b'a', dice.random()][dice.random_range(0..9)]);
    packet
}

type Decode<P> = fn(&mut &[u8], Dialect) -> Result<Option<P>, WireError>;
type Encode<P> = fn(P, Dialect, &mut Vec<u8>) -> Result<(), WireError>;

fn every_kind_round_trips<P: Clone + Debug + PartialEq>(
    keys: &[&[u8]],
    lengths: Lengths,
    decode: Decode<P>,
    encode: Encode<P>,
) {
    let dice = &mut StdRng::seed_from_u64(1);
    let dialects = Era::FIRST_VERSIONS.map(|(era, _)| classic(era));
    for dialect in dialects.into_iter().chain([Dialect { enhanced: true, ..LATEST }]) {
        for key in keys {
            let samples =
                (0..3000).filter_map(|_| decode(&mut &noise(key, lengths, dialect, dice)[..], dialect).ok()?);
            let samples: Vec<P> = samples.take(4).collect();
            assert!(!samples.is_empty(), "no sample of {key:02X?}");
            for packet in samples {
                let mut bytes = Vec::new();
                encode(packet.clone(), dialect, &mut bytes).unwrap();
                for cut in 0..bytes.len() {
                    assert_eq!(decode(&mut &bytes[..cut], dialect), Ok(None));
                }
                let mut input = &[&bytes[..], &[0x73]].concat()[..];
                assert_eq!((decode(&mut input, dialect), input), (Ok(Some(packet)), &[0x73][..]));
            }
        }
    }
}

#[test]
fn every_client_packet_round_trips_and_waits_when_cut_at_any_byte() {
    every_kind_round_trips(FromClient::KEYS, framing::from_client, FromClient::decode, FromClient::encode);
}

#[test]
fn every_server_packet_round_trips_and_waits_when_cut_at_any_byte() {
    // Noise is never a zlib stream, so a house's design has a test of its own.
    let keys: Vec<&[u8]> = FromServer::KEYS.iter().copied().filter(|key| key[0] != 0xD8).collect();
    every_kind_round_trips(&keys, framing::from_server, FromServer::decode, FromServer::encode);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn speech_round_trips_with_any_keywords(keywords in prop::collection::vec(0..0x1000u16, 0..=80), text in "\\PC*") {
        let (say, mut bytes) = (FromClient::from(Say { mode: 9, hue: 52, keywords, text }), Vec::new());
        say.clone().encode(LATEST, &mut bytes).unwrap();
        prop_assert_eq!(received(&bytes), say);
    }

    #[test]
    fn a_gump_round_trips_through_zlib(layout in "[ -~]*", lines in prop::collection::vec("\\PC*", 0..9)) {
        let gump = Gump { sender: Serial(1), kind: 2, x: 3, y: 4, layout, lines };
        prop_assert_eq!(FromServer::decode(&mut &sent(gump.clone(), LATEST)[..], LATEST), Ok(Some(gump.into())));
    }

    #[test]
    fn a_house_design_round_trips_through_zlib(pieces in prop::collection::vec(any::<(u16, i8, i8, i8)>(), 0..800)) {
        let pieces = pieces.into_iter().map(|(graphic, x, y, z)| DesignPiece { graphic, x, y, z }).collect();
        let design = HouseDesign { house: Serial(1), revision: 2, pieces };
        let bytes = sent(design.clone(), LATEST);
        prop_assert_eq!(FromServer::decode(&mut &bytes[..bytes.len() - 1], LATEST), Ok(None));
        prop_assert_eq!(FromServer::decode(&mut &bytes[..], LATEST), Ok(Some(design.into())));
    }
}

#[test]
fn keywords_are_packed_in_twelve_bits_before_utf8_text() {
    let say = Say { mode: 0, hue: 0x34, keywords: vec![0x16C], text: "all follow me".into() };
    assert_eq!(received(b"\xAD\x00\x1D\xC0\x00\x34\x00\x03ENU\0\x00\x11\x6Call follow me\0"), say.into());
    let say = Say { mode: 8, hue: 0, keywords: vec![0x165, 0x16C], text: "é".into() };
    assert_eq!(received(b"\xAD\x00\x14\xC8\0\0\0\x03DEU\0\x00\x21\x65\x16\xC0\xC3\xA9\0"), say.into());
}

#[test]
fn sizes_follow_the_client_version() {
    let own = || Status { own: Some(OwnStatus::default()), ..Status::default() };
    let list = || CharacterList { cities: vec![City::default()], ..CharacterList::default() };
    let plain_shirt = || MobileAppears { outfit: vec![Garment::default()], ..MobileAppears::default() };
    let changes: [(FromServer, Era, Era, [usize; 2]); 5] = [
        (OpenContainer::default().into(), Era::Baseline, Era::HighSeas, [7, 9]),
        (GroundItem::default().into(), Era::Baseline, Era::HighSeas, [24, 26]),
        (list().into(), Era::HighSeas, Era::LongCities, [9 + 63, 11 + 89]),
        (own().into(), Era::FourSkills, Era::LongStatus, [91, 121]),
        (plain_shirt().into(), Era::LongStatus, Era::WornHues, [23 + 7, 23 + 9]),
    ];
    for (packet, before, after, sizes) in changes {
        assert_eq!([before, after].map(|era| sent(packet.clone(), classic(era)).len()), sizes, "{packet:?}");
    }
    assert_eq!(sent(Status::default(), LATEST).len(), 43);
    assert_eq!(sent(own(), Dialect { enhanced: true, ..LATEST }).len(), 151);
}

#[test]
fn the_three_forms_of_creation_are_read_at_their_offsets() {
    let skill = |skill, value| StartingSkill { skill, value };
    let mut character = NewCharacter {
        name: "Mara".into(),
        profession: 2,
        female: true,
        race: 1,
        stats: [45, 35, 10],
        skills: [skill(35, 50), skill(2, 40), skill(39, 20), skill(1, 10)],
        skin_hue: 0x3EA,
        hair: Style { graphic: 0x203B, hue: 0x44E },
        beard: Style { graphic: 0x203E, hue: 0x44F },
        shirt_hue: 5,
        pants_hue: 6,
    };
    let packet = |length: usize, fields: &[(usize, &[u8])]| {
        let mut bytes = vec![0; length];
        fields.iter().for_each(|&(at, field)| bytes[at..at + field.len()].copy_from_slice(field));
        received(&bytes)
    };
    let (stats, skills): (&[u8], &[u8]) = (&[45, 35, 10], &[35, 50, 2, 40, 39, 20, 1, 10]);
    let (looks, clothes): (&[u8], &[u8]) = (&[3, 0xEA, 0x20, 0x3B, 4, 0x4E, 0x20, 0x3E, 4, 0x4F], &[0, 5, 0, 6]);
    let head: [(usize, &[u8]); 4] = [(10, b"Mara"), (54, &[2]), (70, &[5]), (71, stats)];

    let new = packet(106, &[&head[..], &[(0, &[0xF8]), (74, skills), (82, looks), (102, clothes)]].concat());
    assert_eq!(new, Create { character: character.clone() }.into());

    let hair_and_beard: [(usize, &[u8]); 3] =
        [(122, &[4, 0x4E, 0x20, 0x3B]), (132, &[0, 5]), (142, &[4, 0x4F, 0x20, 0x3E])];
    let rest: [(usize, &[u8]); 6] =
        [(0, &[0x8D, 0, 146]), (11, b"Mara"), (71, &[2, 0, 1, 2]), (75, stats), (78, &[3, 0xEA]), (88, skills)];
    let enhanced = CreateEnhanced { character: NewCharacter { pants_hue: 0, ..character.clone() } };
    assert_eq!(packet(146, &[&rest[..], &hair_and_beard].concat()), enhanced.into());

    character.skills[3] = StartingSkill::default();
    let old = packet(104, &[&head[..], &[(74, &skills[..6]), (80, looks), (100, clothes)]].concat());
    assert_eq!(old, CreateOld { character }.into());
}

#[test]
fn the_server_list_reverses_the_address() {
    let servers = vec![ListedServer::new("Liegeward", [127, 0, 0, 1].into())];
    assert_eq!(sent(ServerList { servers }, LATEST)[42..], [1, 0, 0, 127]);
}

#[test]
fn each_packet_that_a_client_sends_unasked_is_skipped_by_its_length() {
    let fixed = [
        (0x01, 5),
        (0x2C, 2),
        (0x56, 11),
        (0x7D, 13),
        (0x93, 99),
        (0x95, 9),
        (0xA4, 149),
        (0xA7, 4),
        (0xB5, 64),
        (0xB6, 9),
        (0xBB, 9),
        (0xD5, 9),
        (0xD9, 268),
        (0xEB, 11),
        (0xF1, 9),
        (0xFA, 1),
        (0xFB, 2),
        (0xFD, 2),
    ];
    let stated = [0x66, 0x71, 0x9A, 0xAC, 0xB3, 0xBE, 0xC2, 0xD0, 0xD4, 0xDA, 0xE0, 0xE1, 0xF0, 0xF4];
    let mut packets: Vec<Vec<u8>> = stated.map(|id| vec![id, 0, 5, 1, 2]).into();
    packets.extend(fixed.map(|(id, length)| vec![id; length]));
    packets.extend([0x05, 0x0B, 0x0C, 0x0F].map(|sub| vec![0xBF, 0, 9, 0, sub, 1, 2, 3, 4]));
    for packet in packets {
        let mut input = &packet[..];
        assert_eq!((FromClient::decode(&mut input, LATEST), input.len()), (Ok(Some(FromClient::Other(packet[0]))), 0));
    }
    assert_eq!(FromClient::decode(&mut &[0xD5, 0, 3][..], classic(Era::TradeGold)), Ok(Some(FromClient::Other(0xD5))));
}

/// Both ends of our own tests share each layout, so these bytes are written out from the protocol instead.
#[test]
fn fields_lie_where_clients_read_them() {
    let (one, item, at) = (Serial(1), Serial(0x4000_0002), Point { x: 0x0102, y: 0x0304, z: -5 });
    let Point { x, y, z } = at;
    let state = MobileState { mobile: one, body: 0x190, at, direction: 0x82, hue: 0x3EA, flags: 0x40, notoriety: 6 };
    let outfit = vec![Garment { item, graphic: 0x1517, layer: 5, hue: 9 }];
    let skill = SkillValue { skill: 35, value: 500, base: 400, lock: 2, cap: 1200 };
    let line = TooltipLine { cliloc: 0x0F_EA1B, arguments: "A".into() };
    let offer = SellOffer { item, graphic: 0x9D0, hue: 9, amount: 3, price: 7, name: "A".into() };
    let cases: [(FromServer, &str); 25] = [
        (Relay { address: [127, 0, 0, 1], port: 2593, key: 7 }.into(), "8C 7F000001 0A21 00000007"),
        (
            EnterWorld { player: one, body: 0x190, x, y, z, direction: 2, map_width: 7168, map_height: 4096 }.into(),
            "1B 00000001 00000000 0190 0102 0304 FFFB 02 00 FFFFFFFF 00000000 1C00 1000 000000000000",
        ),
        (state.clone().into(), "77 00000001 0190 0102 0304 FB 82 03EA 40 06"),
        (
            MobileAppears { state, outfit }.into(),
            "78 0020 00000001 0190 0102 0304 FB 82 03EA 40 06 40000002 1517 05 0009 00000000",
        ),
        (
            OwnPosition { player: one, body: 0x190, hue: 9, flags: 2, x, y, direction: 3, z }.into(),
            "20 00000001 0190 00 0009 02 0102 0304 0000 03 FB",
        ),
        (StepRefused { sequence: 9, x, y, direction: 3, z }.into(), "21 09 0102 0304 03 FB"),
        (
            GroundItem { kind: 0, item, graphic: 0xEED, amount: 24, at, direction: 1, hue: 9, flags: 0x20 }.into(),
            "F3 0001 00 40000002 0EED 00 0018 0018 0102 0304 FB 01 0009 20 0000",
        ),
        (
            ContainedItem { item, graphic: 0xEED, amount: 24, x, y, container: one, hue: 9 }.into(),
            "25 40000002 0EED 00 0018 0102 0304 00 00000001 0009",
        ),
        (
            WornItem { item, graphic: 0xE7C, layer: 0x1D, wearer: one, hue: 9 }.into(),
            "2E 40000002 0E7C 00 1D 00000001 0009",
        ),
        (OpenContainer::new(item, 0x3C).into(), "24 40000002 003C 007D"),
        (BarColour { mobile: one, colour: 1, on: true }.into(), "17 000C 00000001 0001 0001 01"),
        (Gesture { mobile: one, kind: 7, action: 1, variant: 2 }.into(), "E2 00000001 0007 0001 02"),
        (Sound { sound: 0x1FE, x, y, z }.into(), "54 01 01FE 0000 0102 0304 FFFB"),
        (Swing { attacker: one, defender: Serial(2) }.into(), "2F 00 00000001 00000002"),
        (Death { mobile: one, corpse: item }.into(), "AF 00000001 40000002 00000000"),
        (
            Target { ground_allowed: true, cursor: 7, intent: 2, thing: one, x, y, z, graphic: 9 }.into(),
            "6C 01 00000007 02 00000001 0102 0304 FFFB 0009",
        ),
        (skill.clone().into(), "3A 000D DF 0023 01F4 0190 02 04B0"),
        (SkillList { skills: vec![skill] }.into(), "3A 000F 02 0023 01F4 0190 02 04B0 0000"),
        (
            Spellbook { book: item, graphic: 0xEFA, first_spell: 1, spells: 0x0110u64.to_le_bytes() }.into(),
            "BF 0017 001B 0001 40000002 0EFA 0001 1001000000000000",
        ),
        (
            Menu { thing: one, entries: vec![MenuEntry { cliloc: 0x2D_DEB2, index: 3, flags: 1 }] }.into(),
            "BF 0014 0014 0002 00000001 01 002DDEB2 0003 0001",
        ),
        (
            Tooltip { thing: one, hash: 7, lines: vec![line] }.into(),
            "D6 001B 0001 00000001 0000 00000007 000FEA1B 0002 4100 00000000",
        ),
        (
            PriceList { container: item, prices: vec![Price { gold: 7, name: "A".into() }] }.into(),
            "74 000F 40000002 01 00000007 02 4100",
        ),
        (
            SellList { vendor: one, offers: vec![offer] }.into(),
            "9E 0018 00000001 0001 40000002 09D0 0009 0003 0007 0001 41",
        ),
        (
            TradeTicks { mine: item, i_accept: false, they_accept: true, padding: 0 }.into(),
            "6F 0011 02 40000002 00000000 00000001 00",
        ),
        (
            PetList { owner: one, pets: vec![ListedPet { pet: Serial(2), shown: true }] }.into(),
            "31 000D 00000001 01 00000002 01",
        ),
    ];
    for (packet, expected) in cases {
        let hex: String = sent(packet, LATEST).iter().map(|byte| format!("{byte:02X}")).collect();
        assert_eq!(hex, expected.replace(' ', ""));
    }
}

#[test]
fn before_7_0_33_a_worn_hue_follows_only_a_marked_graphic() {
    let outfit = vec![Garment { item: Serial(7), graphic: 0x1517, layer: 5, hue: 9 }];
    let bytes = sent(MobileAppears { outfit, ..MobileAppears::default() }, classic(Era::LongStatus));
    assert_eq!(bytes[23..28], [0x95, 0x17, 5, 0, 9]);
}

#[test]
fn a_gauge_puts_its_maximum_first() {
    let gauge = Gauge { mobile: Serial(1), max: 25, now: 7 };
    assert_eq!(sent(Hits { gauge }, LATEST), [0xA1, 0, 0, 0, 1, 0, 25, 0, 7]);
}

#[test]
fn cliloc_arguments_are_little_endian_and_speech_is_big_endian() {
    assert_eq!(sent(Cliloc { arguments: "A".into(), ..Cliloc::default() }, LATEST)[48..], [b'A', 0, 0, 0]);
    assert_eq!(sent(Speech { text: "A".into(), ..Speech::default() }, LATEST)[48..], [0, b'A', 0, 0]);
}

#[test]
fn a_cast_may_name_its_book() {
    assert_eq!(received(&[0xBF, 0, 9, 0, 0x1C, 0, 2, 0, 32]), Cast { spell: 32 }.into());
    assert_eq!(received(&[0xBF, 0, 13, 0, 0x1C, 0, 1, 0x40, 0, 0, 9, 0, 32]), Cast { spell: 32 }.into());
}

#[test]
fn an_unknown_subcommand_is_skipped_but_an_unknown_id_is_an_error() {
    assert_eq!(received(&[0xBF, 0, 6, 0x77, 0x77, 1]), FromClient::Other(0xBF));
    assert_eq!(FromClient::decode(&mut &[0xFE][..], LATEST), Err(WireError::Unknown(0xFE)));
}

#[test]
fn an_impossible_length_is_refused_from_the_header_alone() {
    for length in [0, 2, 0xFFFF] {
        let header = [&[0xAD], &(length as u16).to_be_bytes()[..]].concat();
        assert_eq!(FromClient::decode(&mut &header[..], LATEST), Err(WireError::Length { id: 0xAD, length }));
    }
}

#[test]
fn a_count_that_promises_more_than_the_packet_holds_is_malformed() {
    let reply = [&[0xB1, 0, 19][..], &[0; 12], &[0xFF; 4]].concat();
    assert_eq!(FromClient::decode(&mut &reply[..], LATEST), Err(WireError::Malformed(0xB1)));
}

#[test]
fn a_packet_too_long_for_its_length_field_is_not_sent_in_part() {
    let mut out = vec![0x55];
    let speech = FromServer::from(Speech { text: "a".repeat(40_000), ..Speech::default() });
    assert!(speech.encode(LATEST, &mut out).is_err());
    assert_eq!(out, [0x55]);
}
