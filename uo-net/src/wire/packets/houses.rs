//! The design of a house.

use super::{Io, Layout, Serial, dialogs};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DesignPiece {
    pub graphic: u16,
    /// From the foundation, as are `y` and `z`.
    pub x: i8,
    pub y: i8,
    pub z: i8,
}

/// The client must know the foundation already. All pieces go in one plane, which holds 819 at most.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HouseDesign {
    pub house: Serial,
    pub revision: u32,
    pub pieces: Vec<DesignPiece>,
}

const PIECE_BYTES: usize = 5;
/// In the high half of its byte, mode 0 gives each piece its own x, y and z. Planes from 9 up are for that mode.
const PLANE: u8 = 9;
/// Both sizes of a plane have twelve bits.
const LARGEST_PLANE: usize = 0xFFF;

impl Layout for HouseDesign {
    fn layout(&mut self, io: &mut impl Io) {
        let mut plain = Vec::new();
        for piece in &self.pieces {
            plain.extend(piece.graphic.to_be_bytes());
            plain.extend([piece.x, piece.y, piece.z].map(i8::cast_unsigned));
        }
        let mut packed = dialogs::deflate(&plain);
        if plain.len().max(packed.len()) > LARGEST_PLANE {
            return io.fail();
        }
        // Packed, and no answer is wanted.
        io.filler([3, 0]);
        io.field(&mut self.house);
        io.field(&mut self.revision);
        io.value(self.pieces.len() as u16);
        io.value(packed.len() as u16 + 5);
        io.filler([1, PLANE]);
        let high_halves = (plain.len() >> 4 & 0xF0 | packed.len() >> 8) as u8;
        let [plain_low, packed_low, high] =
            io.value([plain.len() as u8, packed.len() as u8, high_halves]).map(usize::from);
        io.blob(&mut packed, packed_low | (high & 0x0F) << 8);
        let Some(plain) = dialogs::inflate(&packed, plain_low | (high & 0xF0) << 4) else { return io.fail() };
        let piece = |&[high, low, x, y, z]: &[u8; PIECE_BYTES]| DesignPiece {
            graphic: u16::from_be_bytes([high, low]),
            x: x.cast_signed(),
            y: y.cast_signed(),
            z: z.cast_signed(),
        };
        self.pieces = plain.as_chunks().0.iter().map(piece).collect();
    }
}
