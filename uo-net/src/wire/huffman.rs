//! The fixed Huffman code on everything that a server sends over the game connection.

/// The code of each byte value and of the end mark, behind a 1 bit that shows where it starts.
#[rustfmt::skip]
const CODES: [u16; 257] = [
    0x004, 0x03F, 0x062, 0x0B4, 0x0F5, 0x068, 0x07B, 0x0B2, 0x1E0, 0x162, 0x0D6, 0x179,
    0x39D, 0x197, 0x06A, 0x0D7, 0x171, 0x15B, 0x3CC, 0x1A7, 0x0A5, 0x0CF, 0x166, 0x17D,
    0x391, 0x3CE, 0x0BF, 0x290, 0x159, 0x17B, 0x191, 0x1C6, 0x06D, 0x386, 0x16F, 0x293,
    0x5CC, 0x15A, 0x5AE, 0x5C0, 0x348, 0x34A, 0x282, 0x59F, 0x371, 0x320, 0x2E7, 0x5F3,
    0x34B, 0x300, 0x390, 0x053, 0x361, 0x325, 0x333, 0x395, 0x373, 0x3CA, 0x286, 0x3E9,
    0x2DB, 0x3EC, 0x28B, 0x285, 0x02A, 0x196, 0x19C, 0x3C3, 0x39C, 0x28F, 0x38F, 0x291,
    0x287, 0x2C6, 0x377, 0x289, 0x2D6, 0x28C, 0x3EE, 0x3EB, 0x284, 0x364, 0x375, 0x3CD,
    0x15E, 0x288, 0x32B, 0x372, 0x30A, 0x28D, 0x33A, 0x31C, 0x5E1, 0x5E0, 0x387, 0x5DC,
    0x5DF, 0x0F4, 0x39F, 0x18D, 0x1E4, 0x0F9, 0x2EA, 0x2E1, 0x140, 0x0C1, 0x30B, 0x2B0,
    0x16A, 0x1C1, 0x0F1, 0x0F8, 0x1B1, 0x34C, 0x0C3, 0x176, 0x0E6, 0x0CD, 0x28A, 0x06F,
    0x1C9, 0x2CE, 0x349, 0x360, 0x5BA, 0x59E, 0x79F, 0x2E5, 0x394, 0x384, 0x326, 0x0B0,
    0x16C, 0x321, 0x3E8, 0x5C1, 0x51D, 0x563, 0x785, 0x7DB, 0x57D, 0x506, 0x797, 0x64E,
    0x0AE, 0x198, 0x73C, 0x72E, 0x5E9, 0x2BF, 0x7DF, 0x5DD, 0x72D, 0x6ED, 0x70B, 0x507,
    0x6E8, 0x7DE, 0x525, 0x5E8, 0x2E9, 0x5CD, 0x5B5, 0x365, 0x632, 0x6E1, 0xBAE, 0xBC6,
    0xBE2, 0x605, 0x69A, 0x648, 0x6CD, 0x63B, 0xBC5, 0x651, 0x6E9, 0x652, 0x3EA, 0xBA0,
    0xB91, 0x63C, 0xB92, 0xBD5, 0x633, 0x6CC, 0xB90, 0x5BB, 0xBA1, 0xBC4, 0x611, 0x603,
    0x32A, 0x631, 0xBE0, 0x69B, 0xBD7, 0x602, 0xBAD, 0x613, 0x653, 0x72C, 0x63D, 0x63F,
    0x72F, 0x51C, 0x784, 0x71C, 0x57C, 0x70A, 0x6E0, 0x676, 0x650, 0xBE3, 0x796, 0x58F,
    0x604, 0x606, 0x630, 0x665, 0x612, 0x63E, 0xBAC, 0xB93, 0xBE1, 0x5DE, 0xBD6, 0x71D,
    0xBE5, 0xBE4, 0x607, 0xBC7, 0x677, 0xBD4, 0x1C0, 0x562, 0x7DA, 0x524, 0x5B4, 0x664,
    0x73D, 0x5D1, 0x5AF, 0x79E, 0x64F, 0xB73, 0x649, 0xB72, 0x367, 0x610, 0x63A, 0x5B8,
    0xBAF, 0x58E, 0x6EC, 0x0E2, 0x01D,
];
const END_MARK: usize = 256;
const LONGEST: u32 = 11;

/// The bits of each symbol's code, and how many they are.
static SPLIT_CODES: [(u16, u8); 257] = {
    let mut split = [(0, 0); 257];
    let mut symbol = 0;
    while symbol <= END_MARK {
        let length = CODES[symbol].ilog2();
        split[symbol] = (CODES[symbol] - (1 << length), length as u8);
        symbol += 1;
    }
    split
};

/// The symbol whose code begins each run of `LONGEST` bits.
static SYMBOLS: [u16; 1 << LONGEST] = {
    let mut symbols = [0; 1 << LONGEST];
    let mut symbol = 0;
    while symbol <= END_MARK {
        let (bits, length) = SPLIT_CODES[symbol];
        let spare = LONGEST - length as u32;
        let mut tail = 0;
        while tail < 1 << spare {
            symbols[(bits as usize) << spare | tail] = symbol as u16;
            tail += 1;
        }
        symbol += 1;
    }
    symbols
};

/// Appends one packet's codes, the end mark and padding to a whole byte.
pub fn encode(packet: &[u8], out: &mut Vec<u8>) {
    let (mut pending, mut count) = (0u64, 0);
    for &byte in packet {
        let (bits, length) = SPLIT_CODES[usize::from(byte)];
        (pending, count) = (pending << length | u64::from(bits), count + length);
        if count >= 32 {
            count -= 32;
            out.extend_from_slice(&((pending >> count) as u32).to_be_bytes());
        }
    }
    let (bits, length) = SPLIT_CODES[END_MARK];
    (pending, count) = (pending << length | u64::from(bits), count + length);
    out.extend_from_slice(&(pending << (64 - count)).to_be_bytes()[..count.div_ceil(8).into()]);
}

/// Decodes a stream that may arrive cut anywhere.
#[derive(Default)]
pub struct Decoder {
    /// The low `count` bits are not yet decoded.
    pending: u32,
    count: u8,
}

impl Decoder {
    /// Moves bytes from `input` to `out` as far as the next end mark, and says whether it met one.
    pub fn decode(&mut self, input: &mut &[u8], out: &mut Vec<u8>) -> bool {
        while let Some(&byte) = input.split_off_first() {
            (self.pending, self.count) = (self.pending << 8 | u32::from(byte), self.count + 8);
            while let Some(symbol) = self.next_symbol() {
                let Ok(byte) = u8::try_from(symbol) else {
                    self.count = 0;
                    return true;
                };
                out.push(byte);
            }
        }
        false
    }

    fn next_symbol(&mut self) -> Option<u16> {
        let window = (u64::from(self.pending) << LONGEST >> self.count) as usize % SYMBOLS.len();
        let symbol = SYMBOLS[window];
        self.count = self.count.checked_sub(SPLIT_CODES[usize::from(symbol)].1)?;
        Some(symbol)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    #[test]
    fn every_packet_ends_with_the_mark_and_is_padded() {
        let mut coded = Vec::new();
        encode(&[], &mut coded);
        encode(&[0, 1], &mut coded);
        assert_eq!(coded, [0b1101_0000, 0b0011_1111, 0b1010_0000]);
    }

    proptest! {
        #![proptest_config(seeded(32))]
        #[test]
        fn packets_survive_a_cut_at_any_byte(packets: [Vec<u8>; 3]) {
            let mut coded = Vec::new();
            packets.iter().for_each(|packet| encode(packet, &mut coded));
            for cut in 0..=coded.len() {
                let (mut decoder, mut packet, mut decoded) = (Decoder::default(), Vec::new(), Vec::new());
                for mut part in [&coded[..cut], &coded[cut..]] {
                    while decoder.decode(&mut part, &mut packet) {
                        decoded.push(std::mem::take(&mut packet));
                    }
                }
                prop_assert_eq!(&decoded, &packets);
            }
        }
    }
}
