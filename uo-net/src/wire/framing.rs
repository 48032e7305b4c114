//! Where one packet ends and the next begins. Both ends cut the stream by a table of lengths, so one wrong length
//! corrupts everything after it.

use super::layout::{Io, Layout, Writer};
use super::{Dialect, Era, WireError};

#[derive(Clone, Copy)]
pub(super) enum Length {
    Fixed(usize),
    /// Stated by the two bytes after the id, and at most this.
    Stated(usize),
}

pub(super) type Lengths = fn(u8, Dialect) -> Option<Length>;

/// A filled-in gump is the longest thing that a client has to say.
const LONGEST_GUMP_REPLY: usize = u16::MAX as usize;
const LONGEST_REQUEST: usize = 4 * 1024;

pub(super) fn from_client(id: u8, dialect: Dialect) -> Option<Length> {
    Some(Length::Fixed(match id {
        0xB1 => return Some(Length::Stated(LONGEST_GUMP_REPLY)),
        0x03 | 0x12 | 0x3A | 0x3B | 0x3F | 0x66 | 0x69 | 0x6F | 0x71 | 0x8D | 0x98 | 0x9A | 0x9F | 0xAC | 0xAD
        | 0xB3 | 0xB8 | 0xBD | 0xBE | 0xBF | 0xC2 | 0xD0 | 0xD4 | 0xD6 | 0xD7 | 0xDA | 0xE0 | 0xE1 | 0xEC | 0xED
        | 0xF0 | 0xF4 => {
            return Some(Length::Stated(LONGEST_REQUEST));
        }
        0xD5 if dialect.era < Era::Latest => return Some(Length::Stated(LONGEST_REQUEST)),
        0xFA => 1,
        0x2C | 0x73 | 0xC8 | 0xD1 | 0xFB | 0xFD => 2,
        0x22 | 0xA0 => 3,
        0xA7 => 4,
        0x01 | 0x05 | 0x06 | 0x09 | 0x72 => 5,
        0xC9 | 0xCA => 6,
        0x02 | 0x07 => 7,
        0x95 | 0xB6 | 0xBB | 0xD5 | 0xF1 => 9,
        0x13 | 0x34 => 10,
        0x56 | 0xEB => 11,
        0x7D | 0xE8 => 13,
        0x08 => 15,
        0x6C => 19,
        0xEF => 21,
        0x75 => 35,
        0x83 => 39,
        0x80 => 62,
        0xB5 => 64,
        0x91 => 65,
        0x5D => 73,
        0x93 => 99,
        0x00 => 104,
        0xF8 => 106,
        0xA4 => 149,
        0x9B => 258,
        0xD9 => 268,
        _ => return None,
    }))
}

pub(super) fn from_server(id: u8, dialect: Dialect) -> Option<Length> {
    let grown = |before, after| if dialect.era < Era::HighSeas { before } else { after };
    Some(Length::Fixed(match id {
        0x11 | 0x16 | 0x17 | 0x1A | 0x1C | 0x31 | 0x3A | 0x3B | 0x3C | 0x3F | 0x66 | 0x6F | 0x71 | 0x74 | 0x78
        | 0x7C | 0x86 | 0x89 | 0x98 | 0x9A | 0x9E | 0xA5 | 0xA6 | 0xA8 | 0xA9 | 0xAB | 0xAE | 0xB0 | 0xB2 | 0xB7
        | 0xB8 | 0xBD | 0xBE | 0xBF | 0xC1 | 0xC2 | 0xCC | 0xD3 | 0xD4 | 0xD6 | 0xD8 | 0xDD | 0xDE | 0xDF | 0xF0
        | 0xF6 | 0xF7 => {
            return Some(Length::Stated(u16::MAX.into()));
        }
        0x29 | 0x55 => 1,
        0x27 | 0x2C | 0x4F | 0x53 | 0x73 | 0x82 | 0x85 | 0x97 | 0xC8 | 0xD1 => 2,
        0x22 | 0x6D | 0xBC => 3,
        0x5B | 0x65 => 4,
        0x1D | 0x72 | 0xAA | 0xB9 => 5,
        0x4E => 6,
        0x0B => 7,
        0x21 => 8,
        0xA1 | 0xA2 | 0xA3 | 0xDC => 9,
        0x2F | 0xE2 => 10,
        0x8C => 11,
        0x54 => 12,
        0xAF => 13,
        0x6E => 14,
        0x2E => 15,
        0x76 => 16,
        0x2D | 0x77 => 17,
        0x20 | 0x6C => 19,
        0x25 => 21,
        0x23 => 26,
        0x70 => 28,
        0xC0 => 36,
        0x1B => 37,
        0xC7 => 49,
        0x88 => 66,
        0x40 => 201,
        0x24 => grown(7, 9),
        0xBA => grown(6, 10),
        0xF3 => grown(24, 26),
        0x99 => grown(26, 30),
        _ => return None,
    }))
}

/// Takes a packet off the front of `input` once all of it is there, and gives its id and what follows its header.
pub(super) fn split<'a>(
    input: &mut &'a [u8],
    lengths: Lengths,
    dialect: Dialect,
) -> Result<Option<(u8, &'a [u8])>, WireError> {
    let Some(&id) = input.first() else { return Ok(None) };
    let (header, length) = match (lengths(id, dialect).ok_or(WireError::Unknown(id))?, *input) {
        (Length::Fixed(length), _) => (1, length),
        (Length::Stated(most), &[_, high, low, ..]) => match u16::from_be_bytes([high, low]).into() {
            length if (3..=most).contains(&length) => (3, length),
            length => return Err(WireError::Length { id, length }),
        },
        (Length::Stated(_), _) => return Ok(None),
    };
    Ok(input.split_off(..length).map(|packet| (id, &packet[header..])))
}

/// Appends a whole packet to `out`, or nothing. `key` is its id and subcommand. A fixed length is padded with zeros.
pub(super) fn join(
    key: &[u8],
    body: &mut impl Layout,
    lengths: Lengths,
    dialect: Dialect,
    out: &mut Vec<u8>,
) -> Result<(), WireError> {
    let (id, start) = (key[0], out.len());
    let framing = lengths(id, dialect).ok_or(WireError::Unknown(id))?;
    out.push(id);
    if let Length::Stated(_) = framing {
        out.extend([0, 0]);
    }
    out.extend_from_slice(&key[1..]);
    let mut writer = Writer { out, dialect, failed: false };
    writer.field(body);
    let (failed, length) = (writer.failed, out.len() - start);
    match framing {
        Length::Fixed(fixed) if !failed && length <= fixed => out.resize(start + fixed, 0),
        Length::Stated(most) if !failed && length <= most => {
            out[start + 1..start + 3].copy_from_slice(&(length as u16).to_be_bytes());
        }
        _ => {
            out.truncate(start);
            return Err(WireError::Length { id, length });
        }
    }
    Ok(())
}
