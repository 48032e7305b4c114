//! Questions to the player: target cursors, context menus and gumps; and tooltips.

use std::io::{Read, Write};

use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

use super::*;

layouts! {
    /// The server's request and the client's answer.
    struct Target {
        ground_allowed: bool,
        cursor: u32,
        intent: u8,
        thing: Serial,
        x: u16,
        y: u16,
        z: i8 as widened(0i16),
        graphic: u16,
    }

    struct MenuRequest { thing: Serial }
    struct Menu { [0, 2] thing: Serial, entries: Vec<MenuEntry> as list(0u8) }
    struct MenuEntry { cliloc: u32, index: u16, flags: u16 }
    struct MenuChoice { thing: Serial, index: u16 }

    struct TooltipHash { thing: Serial, hash: u32 }
    struct TooltipRequest { things: Vec<Serial> as rest() }
    struct OldTooltipRequest { thing: Serial }
    struct Tooltip { [0, 1] thing: Serial, [0, 0] hash: u32, lines: Vec<TooltipLine> as until_zeros(4) }
    struct TooltipLine { cliloc: u32, arguments: String as counted(Charset::Utf16Le, 1) }

    struct CloseGump { kind: u32, button: u32 }
    /// Button 0 is a right click, which closes the gump.
    struct GumpReply {
        sender: Serial,
        kind: u32,
        button: u32,
        ticked: Vec<u32> as list(0u32),
        entries: Vec<GumpEntry> as list(0u32),
    }
    struct GumpEntry { id: u16, text: String as counted(Charset::Utf16Be, 2) }
}

impl Target {
    pub const NEUTRAL: u8 = 0;
    pub const HARMFUL: u8 = 1;
    pub const HELPFUL: u8 = 2;
    pub const CANCEL: u8 = 3;

    pub fn is_cancelled(&self) -> bool {
        self.intent == Self::CANCEL || self.thing == Serial::NONE && (self.x, self.y) == (0xFFFF, 0xFFFF)
    }
}

impl TooltipHash {
    /// Set in a hash here, and not in the tooltip's own.
    pub const MARK: u32 = 0x4000_0000;
}

impl MenuEntry {
    pub const GREYED: u16 = 1;
}

impl GumpEntry {
    /// The client cuts an entry to this many UTF-16 units.
    pub const LONGEST: usize = 239;
}

/// A dialog: `layout` is a row of `{ command arguments }`, which refer to `lines` by index.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gump {
    pub sender: Serial,
    pub kind: u32,
    pub x: u32,
    pub y: u32,
    pub layout: String,
    pub lines: Vec<String>,
}

impl Layout for Gump {
    fn layout(&mut self, io: &mut impl Io) {
        io.field(&mut self.sender);
        [&mut self.kind, &mut self.x, &mut self.y].into_iter().for_each(|number| io.field(number));
        let mut layout = [self.layout.as_bytes(), &[0]].concat();
        compressed(io, &mut layout);
        self.layout = String::from_utf8_lossy(&layout).trim_end_matches('\0').into();

        let count = io.value(self.lines.len() as u32);
        let mut block = Vec::new();
        let mut writer = Writer { out: &mut block, dialect: io.dialect(), failed: false };
        self.lines.iter_mut().for_each(|line| writer.counted(line, Charset::Utf16Be, 2));
        let too_long = writer.failed;
        compressed(io, &mut block);

        let mut reader = Reader { unread: &block, dialect: io.dialect(), failed: false };
        self.lines.resize(block.len().min(count as usize), String::new());
        self.lines.iter_mut().for_each(|line| reader.counted(line, Charset::Utf16Be, 2));
        if too_long || reader.failed {
            io.fail();
        }
    }
}

/// The packed size plus four, the plain size and zlib data; or one zero if there is nothing.
fn compressed<I: Io>(io: &mut I, plain: &mut Vec<u8>) {
    let mut packed = if I::READS || plain.is_empty() { Vec::new() } else { deflate(plain) };
    let stated = io.count(if packed.is_empty() { 0 } else { packed.len() + 4 }, 0u32);
    let Some(packed_size) = stated.checked_sub(4) else { return };
    let plain_size = io.value(plain.len() as u32) as usize;
    io.blob(&mut packed, packed_size);
    if I::READS {
        match inflate(&packed, plain_size) {
            Some(unpacked) => *plain = unpacked,
            None => io.fail(),
        }
    }
}

pub(super) fn deflate(plain: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(plain).and_then(|()| encoder.finish()).expect("writing to memory succeeds")
}

/// `None` unless it unpacks to that size.
pub(super) fn inflate(packed: &[u8], size: usize) -> Option<Vec<u8>> {
    const LARGEST: u64 = 1 << 20;
    let mut plain = Vec::new();
    ZlibDecoder::new(packed).take(LARGEST).read_to_end(&mut plain).ok()?;
    Some(plain).filter(|plain| plain.len() == size)
}
