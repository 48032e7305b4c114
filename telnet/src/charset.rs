//! Text is UTF-8 unless the client agrees on something else, or says that it lacks UTF-8.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Charset {
    #[default]
    Utf8,
    Latin1,
    Ascii,
}

impl Charset {
    /// In order of preference.
    pub const NAMES: [(&str, Charset); 4] = [
        ("UTF-8", Charset::Utf8),
        ("ISO-8859-1", Charset::Latin1),
        ("US-ASCII", Charset::Ascii),
        ("ASCII", Charset::Ascii),
    ];

    pub fn named(name: &[u8]) -> Option<Charset> {
        Charset::NAMES
            .iter()
            .find(|(known, _)| name.eq_ignore_ascii_case(known.as_bytes()))
            .map(|&(_, charset)| charset)
    }

    /// The widest of these that we know, with its name as it was given.
    pub fn best_of<'a>(names: impl Iterator<Item = &'a [u8]>) -> Option<(Charset, &'a [u8])> {
        names.filter_map(|name| Some((Charset::named(name)?, name))).min_by_key(|&(charset, _)| charset as u8)
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        match self {
            Charset::Latin1 => encoding_rs::mem::decode_latin1(bytes).into_owned(),
            Charset::Utf8 | Charset::Ascii => String::from_utf8_lossy(bytes).into_owned(),
        }
    }

    /// What the charset lacks becomes a question mark.
    pub fn encode(self, text: &str) -> std::borrow::Cow<'_, [u8]> {
        let narrow = |letter| u8::try_from(letter).ok().filter(|byte| self == Charset::Latin1 || byte.is_ascii());
        match self {
            Charset::Utf8 => text.as_bytes().into(),
            Charset::Latin1 | Charset::Ascii => text.chars().map(|letter| narrow(letter).unwrap_or(b'?')).collect(),
        }
    }
}
