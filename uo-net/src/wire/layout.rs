//! A packet's layout is written once, as a walk over its fields. A `Reader` fills them in and a `Writer` copies them
//! out, so the two directions cannot drift apart.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Dialect, Era};

pub(super) trait Layout: Default {
    fn layout(&mut self, io: &mut impl Io);
}

macro_rules! big_endian {
    ($($number:ty),*) => {$(
        impl Layout for $number {
            #[inline]
            fn layout(&mut self, io: &mut impl Io) {
                let mut bytes = self.to_be_bytes();
                io.bytes(&mut bytes);
                *self = Self::from_be_bytes(bytes);
            }
        }
    )*};
}
big_endian!(u8, i8, u16, i16, u32);

impl Layout for bool {
    fn layout(&mut self, io: &mut impl Io) {
        *self = io.value(u8::from(*self)) != 0;
    }
}

impl<T: Layout, const N: usize> Layout for [T; N]
where
    [T; N]: Default,
{
    fn layout(&mut self, io: &mut impl Io) {
        self.iter_mut().for_each(|element| element.layout(io));
    }
}

/// Declares structs whose fields go on the wire in order. `[0; 4] field: T` puts filler before a field, and
/// `field: T as text(30)` names the [`Io`] method that carries it.
macro_rules! layouts {
    ($(
        $(#[$about:meta])*
        struct $name:ident {$(
            $(#[$field_about:meta])*
            $([$($filler:tt)*])? $field:ident: $type:ty $(as $method:ident($($argument:expr),*))?
        ),* $(,)?}
    )*) => {$(
        $(#[$about])*
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        pub struct $name { $($(#[$field_about])* pub $field: $type),* }

        impl Layout for $name {
            fn layout(&mut self, _io: &mut impl Io) {$(
                $(_io.filler([$($filler)*]);)?
                layouts!(@carry _io, &mut self.$field $(, $method($($argument),*))?);
            )*}
        }
    )*};
    (@carry $io:ident, $field:expr) => { $io.field($field) };
    (@carry $io:ident, $field:expr, $method:ident($($argument:expr),*)) => { $io.$method($field $(, $argument)*) };
}

#[derive(Clone, Copy)]
pub(super) enum Charset {
    SingleByte,
    Utf8,
    Utf16Be,
    Utf16Le,
}

impl Charset {
    pub fn unit(self) -> usize {
        match self {
            Charset::SingleByte | Charset::Utf8 => 1,
            Charset::Utf16Be | Charset::Utf16Le => 2,
        }
    }

    /// A NUL would end the text early and let the rest be read as other fields, so it is left out.
    fn encode(self, text: &str) -> Vec<u8> {
        let units = text.encode_utf16().filter(|&unit| unit != 0);
        let single = |letter: char| match WINDOWS_1252.encode(letter.encode_utf8(&mut [0; 4])).0[..] {
            [byte] => byte,
            _ => b'?',
        };
        let mut bytes = Vec::with_capacity((text.len() + 1) * self.unit());
        match self {
            Charset::SingleByte if !text.is_ascii() => {
                bytes.extend(text.chars().filter(|&letter| letter != '\0').map(single))
            }
            Charset::SingleByte | Charset::Utf8 => bytes.extend(text.bytes().filter(|&byte| byte != 0)),
            Charset::Utf16Be => bytes.extend(units.flat_map(u16::to_be_bytes)),
            Charset::Utf16Le => bytes.extend(units.flat_map(u16::to_le_bytes)),
        }
        bytes
    }

    /// How many bytes come before the first NUL.
    fn length(self, bytes: &[u8]) -> usize {
        bytes.chunks_exact(self.unit()).take_while(|unit| unit.iter().any(|&byte| byte != 0)).count() * self.unit()
    }

    fn decode(self, bytes: &[u8]) -> String {
        let encoding = match self {
            Charset::SingleByte => WINDOWS_1252,
            Charset::Utf8 => encoding_rs::UTF_8,
            Charset::Utf16Be => UTF_16BE,
            Charset::Utf16Le => UTF_16LE,
        };
        encoding.decode_without_bom_handling(&bytes[..self.length(bytes)]).0.into_owned()
    }
}

/// One direction of the walk. A fault is remembered and reported at the end, so layouts need no error paths.
pub(super) trait Io: Sized {
    const READS: bool;

    fn dialect(&self) -> Dialect;
    fn bytes(&mut self, bytes: &mut [u8]);
    /// Always empty when writing.
    fn unread(&self) -> &[u8];
    fn fail(&mut self);

    fn field(&mut self, field: &mut impl Layout) {
        field.layout(self);
    }

    /// Writes `value` and returns it, or returns what was read in its place.
    fn value<T: Layout>(&mut self, mut value: T) -> T {
        value.layout(self);
        value
    }

    /// Written as given, and skipped when reading.
    fn filler<const N: usize>(&mut self, mut bytes: [u8; N]) {
        self.bytes(&mut bytes);
    }

    fn is_since(&self, era: Era) -> bool {
        self.dialect().era >= era
    }

    fn since(&mut self, field: &mut impl Layout, era: Era) {
        if self.is_since(era) {
            field.layout(self);
        }
    }

    /// A field that the wire holds in a wider number.
    fn widened<Wide: Layout + From<T>, T: Copy + Default + TryFrom<Wide>>(&mut self, field: &mut T, _: Wide) {
        *field = T::try_from(self.value(Wide::from(*field))).unwrap_or_default();
    }

    /// Writes `count`, which must fit, or reads one, which must not promise more bytes than there are.
    fn count<Count: Layout + TryFrom<usize> + Into<u64>>(&mut self, count: usize, _: Count) -> usize {
        let fitted = Count::try_from(count).ok().map(|count| self.value(count).into() as usize);
        let possible = fitted.filter(|&count| !Self::READS || count <= self.unread().len());
        possible.unwrap_or_else(|| {
            self.fail();
            0
        })
    }

    /// Exactly `length` bytes: cut or padded with zeros.
    fn blob(&mut self, bytes: &mut Vec<u8>, length: usize) {
        bytes.resize(length, 0);
        self.bytes(bytes);
    }

    /// A count, as wide as `width`, then that many elements.
    fn list<Count: Layout + TryFrom<usize> + Into<u64>>(&mut self, list: &mut Vec<impl Layout>, width: Count) {
        let count = self.count(list.len(), width);
        list.resize_with(count, Default::default);
        list.iter_mut().for_each(|element| element.layout(self));
    }

    /// Elements up to the end of the packet.
    fn rest<T: Layout>(&mut self, list: &mut Vec<T>) {
        self.until_zeros(list, 0);
    }

    /// Elements up to `width` zero bytes, or to the end of the packet if `width` is 0.
    fn until_zeros<T: Layout>(&mut self, list: &mut Vec<T>, width: usize) {
        let end = &mut [0; 4][..width];
        list.iter_mut().for_each(|element| element.layout(self));
        while !self.unread().is_empty() && (width == 0 || !self.unread().starts_with(end)) {
            list.push(self.value(T::default()));
        }
        self.bytes(end);
    }

    /// Text in a field whose size `size` decides, given the size that the text needs.
    fn text_in(&mut self, text: &mut String, charset: Charset, size: impl FnOnce(&mut Self, usize) -> usize) {
        let mut bytes = charset.encode(text);
        let size = size(self, bytes.len());
        self.blob(&mut bytes, size);
        if Self::READS {
            *text = charset.decode(&bytes);
        }
    }

    /// Single-byte text padded to `width`.
    fn text(&mut self, text: &mut String, width: usize) {
        self.text_in(text, Charset::SingleByte, |_, _| width);
    }

    /// Text ended by a NUL, or by the end of the packet.
    fn terminated(&mut self, text: &mut String, charset: Charset) {
        self.text_in(text, charset, |io, needed| {
            let unread = io.unread();
            if Self::READS {
                unread.len().min(charset.length(unread) + charset.unit())
            } else {
                needed + charset.unit()
            }
        });
    }

    /// A `u16` count of units of `unit` bytes, then the text.
    fn counted(&mut self, text: &mut String, charset: Charset, unit: usize) {
        self.text_in(text, charset, |io, needed| io.count(needed / unit, 0u16) * unit);
    }
}

pub(super) struct Reader<'a> {
    pub unread: &'a [u8],
    pub dialect: Dialect,
    pub failed: bool,
}

impl Reader<'_> {
    /// Reads a `T` from the front of `bytes`.
    pub fn read<T: Layout>(bytes: &[u8], dialect: Dialect) -> Option<T> {
        let mut reader = Reader { unread: bytes, dialect, failed: false };
        let value = reader.value(T::default());
        (!reader.failed).then_some(value)
    }
}

impl Io for Reader<'_> {
    const READS: bool = true;

    fn dialect(&self) -> Dialect {
        self.dialect
    }

    #[inline]
    fn bytes(&mut self, bytes: &mut [u8]) {
        match self.unread.split_off(..bytes.len()) {
            Some(taken) => bytes.copy_from_slice(taken),
            None => self.fail(),
        }
    }

    fn unread(&self) -> &[u8] {
        self.unread
    }

    fn fail(&mut self) {
        (self.failed, self.unread) = (true, &[]);
    }
}

pub(super) struct Writer<'a> {
    pub out: &'a mut Vec<u8>,
    pub dialect: Dialect,
    pub failed: bool,
}

impl Io for Writer<'_> {
    const READS: bool = false;

    fn dialect(&self) -> Dialect {
        self.dialect
    }

    #[inline]
    fn bytes(&mut self, bytes: &mut [u8]) {
        self.out.extend_from_slice(bytes);
    }

    fn unread(&self) -> &[u8] {
        &[]
    }

    fn fail(&mut self) {
        self.failed = true;
    }
}
