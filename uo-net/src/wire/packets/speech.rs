//! Words: spoken, shown as labels, or looked up in the client's own catalogue of clilocs.

use super::*;

/// The values of a `mode` field.
pub mod modes {
    pub const SAY: u8 = 0;
    pub const EMOTE: u8 = 2;
    pub const LABEL: u8 = 6;
    pub const WHISPER: u8 = 8;
    pub const YELL: u8 = 9;
    pub const SPELL: u8 = 10;
    pub const GUILD: u8 = 13;
    pub const ALLIANCE: u8 = 14;
}

layouts! {
    struct SayAscii { mode: u8, hue: u16, [0, 3] text: String as terminated(Charset::SingleByte) }
    struct HelpRequest {}
    struct Speech {
        speaker: Serial,
        body: u16,
        mode: u8,
        hue: u16,
        [0, 3, b'E', b'N', b'U', 0] name: String as text(30),
        text: String as terminated(Charset::Utf16Be),
    }
    struct Cliloc {
        speaker: Serial,
        body: u16,
        mode: u8,
        hue: u16,
        [0, 3] number: u32,
        name: String as text(30),
        /// Separated by tabs.
        arguments: String as terminated(Charset::Utf16Le),
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Say {
    pub mode: u8,
    pub hue: u16,
    /// The game words that the client found in the text, in whatever language.
    pub keywords: Vec<u16>,
    pub text: String,
}

impl Layout for Say {
    fn layout(&mut self, io: &mut impl Io) {
        const HAS_KEYWORDS: u8 = 0xC0;
        let marked = io.value(if self.keywords.is_empty() { self.mode } else { self.mode | HAS_KEYWORDS });
        self.mode = marked & !HAS_KEYWORDS;
        io.field(&mut self.hue);
        io.filler([0, 3, b'E', b'N', b'U', 0]);
        if marked & HAS_KEYWORDS == 0 {
            return io.terminated(&mut self.text, Charset::Utf16Be);
        }
        self.layout_keywords(io);
        io.terminated(&mut self.text, Charset::Utf8);
    }
}

impl Say {
    /// A count and the ids, twelve bits each, padded to a byte.
    fn layout_keywords(&mut self, io: &mut impl Io) {
        let count = match *io.unread() {
            [high, low, ..] => usize::from(u16::from_be_bytes([high, low]) >> 4),
            _ => self.keywords.len(),
        };

        let mut numbers = [&[count as u16], &self.keywords[..]].concat();
        numbers.resize((count + 1).next_multiple_of(2), 0);
        for (index, pair) in numbers.chunks_exact_mut(2).enumerate() {
            let mut bytes = (u32::from(pair[0]) << 20 | u32::from(pair[1] & 0xFFF) << 8).to_be_bytes();
            io.bytes(&mut bytes[..if index * 2 < count { 3 } else { 2 }]);
            let packed = u32::from_be_bytes(bytes);
            pair.copy_from_slice(&[(packed >> 20) as u16, (packed >> 8) as u16 & 0xFFF]);
        }
        self.keywords = numbers[1..=count].to_vec();
    }
}
