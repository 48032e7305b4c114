//! The packets that the real ClassicUO sent, which `classicuo.txt` keeps.

use liegeward_uo::wire::{Dialect, FromClient, Version};

pub const VERSION: Version = Version([7, 0, 102, 3]);
const RECORDING: &str = include_str!("classicuo.txt");

/// Each entry's name, and the words of its bytes.
pub fn entries() -> Vec<(&'static str, Vec<&'static str>)> {
    let mut entries: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in RECORDING.lines().filter(|line| !line.starts_with('#')) {
        match line.split_once(" = ") {
            Some((name, words)) => entries.push((name, words.split_whitespace().collect())),
            None if line.is_empty() => {}
            None => entries.last_mut().unwrap().1.extend(line.split_whitespace()),
        }
    }
    entries
}

/// The bytes as they were sent, but with `ids` in place of the first ids of the recorded session.
pub fn bytes(name: &str, ids: &[u32]) -> Vec<u8> {
    let Some((_, words)) = entries().into_iter().find(|(own, _)| *own == name) else { panic!("no entry {name}") };
    let (mut bytes, mut ids) = (Vec::new(), ids.iter());
    for word in words {
        if word.starts_with('<')
            && let Some(id) = ids.next()
        {
            bytes.extend(id.to_be_bytes());
            continue;
        }
        let digits = word.trim_matches(['<', '>']);
        for at in (0..digits.len()).step_by(2) {
            bytes.push(u8::from_str_radix(&digits[at..at + 2], 16).unwrap());
        }
    }
    bytes
}

pub fn dialect() -> Dialect {
    VERSION.dialect().unwrap()
}

/// All the packets in these bytes, which must end with the last.
pub fn decode(mut bytes: &[u8]) -> Vec<FromClient> {
    let mut packets = Vec::new();
    while let Some(packet) = FromClient::decode(&mut bytes, dialect()).unwrap() {
        packets.push(packet);
    }
    assert!(bytes.is_empty(), "{bytes:02X?} is left after {packets:?}");
    packets
}
