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
    every_kind_round_trips(FromServer::KEYS, framing::from_server, FromServer::decode, FromServer::encode);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn speech_round_trips_with_any_keywords(keywords in prop::collection::vec(0..0x1000u16, 0..=50), text in "\\PC*") {
        let (say, mut bytes) = (FromClient::from(Say { mode: 9, hue: 52, keywords, text }), Vec::new());
        say.clone().encode(LATEST, &mut bytes).unwrap();
        prop_assert_eq!(received(&bytes), say);
    }

    #[test]
    fn a_gump_round_trips_through_zlib(layout in "[ -~]*", lines in prop::collection::vec("\\PC*", 0..9)) {
        let gump = Gump { sender: Serial(1), kind: 2, x: 3, y: 4, layout, lines };
        prop_assert_eq!(FromServer::decode(&mut &sent(gump.clone(), LATEST)[..], LATEST), Ok(Some(gump.into())));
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
