//! Rows of words and controls, in pages.

use liegeward_core::protocol::Text;

pub const INK: u16 = 0;
/// White, which stands out from both the grey stone and the black ink.
pub const HEADING: u16 = 0x480;
pub const WARNING: u16 = 0x20;

/// In pixels.
const TEXT_HEIGHT: usize = 18;
pub const ROW: usize = 24;
const ROWS_PER_PAGE: usize = 16;
const NARROWEST: usize = 44;
pub const WIDEST: usize = 90;
/// The columns that a button or a tick box takes.
pub const CONTROL: usize = 5;

#[derive(Clone)]
pub enum Piece {
    Text {
        text: String,
        hue: u16,
        columns: usize,
    },
    /// The pressed picture is two after `art`. With no `page`, it replies with `id`.
    Button {
        art: u16,
        id: u32,
        page: usize,
    },
    Switch {
        id: u32,
        on: bool,
        radio: bool,
    },
    /// The radio buttons after it exclude one another.
    Group,
    Entry {
        id: u32,
        text: String,
        limit: usize,
        columns: usize,
        rows: usize,
    },
    /// A chart's bar, in thousandths of `columns`.
    Bar {
        share: usize,
        columns: usize,
    },
    /// The same in a box of `columns`.
    Gauge {
        share: usize,
        columns: usize,
    },
}

impl Piece {
    pub const LEFT: u16 = 4014;
    pub const RIGHT: u16 = 4005;

    pub fn text(text: &str, hue: u16, columns: usize) -> Piece {
        Piece::Text { text: text.into(), hue, columns }
    }

    pub fn arrow(id: u32) -> Piece {
        Piece::Button { art: Self::RIGHT, id, page: 0 }
    }

    pub fn okay(id: u32) -> Piece {
        Piece::Button { art: 4023, id, page: 0 }
    }

    pub fn cancel(id: u32) -> Piece {
        Piece::Button { art: 4017, id, page: 0 }
    }
}

/// Pieces, each with the column where it starts.
pub type Row = Vec<(usize, Piece)>;

pub struct Sheet {
    /// Its width, in letters.
    pub columns: usize,
    pub pages: Vec<Vec<Row>>,
    /// The lines for which the client has words of its own, in its player's language.
    pub clilocs: Vec<(String, u32)>,
}

impl Sheet {
    pub fn new(columns: usize) -> Sheet {
        Sheet { columns: columns.clamp(NARROWEST, WIDEST), pages: vec![Vec::new()], clilocs: Vec::new() }
    }

    /// Has the client's own text drawn wherever this message fills a line.
    pub fn translate(&mut self, message: &Text) {
        self.clilocs.extend(
            message.cliloc.iter().filter(|it| it.arguments.is_empty()).map(|it| (message.to_string(), it.number)),
        );
    }

    /// The rows in use on the last page.
    pub fn filled(&self) -> usize {
        self.pages.last().map_or(0, Vec::len)
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    pub fn turn_page(&mut self) {
        if self.filled() > 0 {
            self.pages.push(Vec::new());
        }
    }

    /// Turns the page if so many rows would fit on a new one, but not on this.
    pub fn keep_together(&mut self, rows: usize) {
        if self.filled() + rows > ROWS_PER_PAGE && rows <= ROWS_PER_PAGE {
            self.turn_page();
        }
    }

    pub fn row(&mut self, row: Row) {
        self.keep_together(1);
        self.pages.last_mut().expect("a sheet starts with a page").push(row);
    }

    /// Adds something that takes no room to the last row.
    pub fn mark(&mut self, piece: Piece) {
        if let Some(row) = self.pages.iter_mut().flatten().next_back() {
            row.push((0, piece));
        }
    }

    /// Text over as many rows as it needs, with a control before its first.
    pub fn wrapped(&mut self, column: usize, text: &str, hue: u16, mut control: Option<Piece>) {
        let start = column + if control.is_some() { CONTROL } else { 0 };
        let columns = self.columns - start;
        let indent = &text[..text.len() - text.trim_start_matches(' ').len()];
        for line in textwrap::wrap(text, textwrap::Options::new(columns).subsequent_indent(indent)) {
            let words = (start, Piece::text(&line, hue, columns));
            self.row(control.take().map(|control| (column, control)).into_iter().chain([words]).collect());
        }
    }

    /// The rows that a box needs to show so many letters. Text in it wraps, and never scrolls.
    pub fn rows_for(&self, letters: usize) -> usize {
        (letters.div_ceil(self.columns) * TEXT_HEIGHT).div_ceil(ROW).max(1)
    }

    /// A box that takes `limit` letters, and shows `room` of them.
    pub fn entry(&mut self, id: u32, text: String, limit: usize, room: usize) {
        let (columns, rows) = ((room + 4).min(self.columns), self.rows_for(room));
        self.keep_together(rows);
        self.row(vec![(0, Piece::Entry { id, text, limit, columns, rows })]);
        for _ in 1..rows {
            self.row(Row::new());
        }
    }

    pub fn heading(&mut self, text: &str) {
        self.keep_together(3);
        self.wrapped(0, text, HEADING, None);
    }

    pub fn label_unless_title(&mut self, label: &str, title: &str) {
        if !label.is_empty() && label != title {
            self.heading(label);
        }
    }
}
