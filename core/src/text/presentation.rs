//! What a view needs to know of its reader.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DisplayOptions {
    /// No maps, columns or drawings.
    pub screen_reader: bool,
    /// Whether `look` draws a small map.
    pub map: bool,
    /// The columns that maps and tables must fit in, if known. Prose is wrapped later, by a [`Layout`](super::Layout).
    pub width: Option<u16>,
}

impl Default for DisplayOptions {
    fn default() -> DisplayOptions {
        DisplayOptions { screen_reader: false, map: true, width: None }
    }
}
