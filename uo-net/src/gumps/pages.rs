//! Rows of words and controls, and their binding into pages. Words only ever go into a gump's lines, and are drawn
//! as plain text, so nothing that a player wrote can become layout or HTML.

use liegeward_core::protocol::Message;

use crate::wire::GumpEntry;

pub const INK: u16 = 0;
pub const HEADING: u16 = 0x02;
pub const WARNING: u16 = 0x20;

/// The client's font is proportional. This many pixels hold a letter of ordinary text with a little to spare.
const LETTER: usize = 8;
const ROW: usize = 24;
const MARGIN: usize = 20;
const ROWS_PER_PAGE: usize = 16;
const NARROWEST: usize = 44;
pub const WIDEST: usize = 90;
/// The columns that a button or a tick box takes.
pub const CONTROL: usize = 5;

const BACKGROUND: u16 = 9200;
const ENTRY_BOX: u16 = 9350;
const BLACK: u16 = 2624;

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
    },
    /// A chart's bar, in thousandths of `columns`.
    Bar {
        share: usize,
        columns: usize,
    },
}

impl Piece {
    const LEFT: u16 = 4014;
    const RIGHT: u16 = 4005;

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
    pages: Vec<Vec<Row>>,
    /// The lines for which the client has words of its own, in its player's language.
    clilocs: Vec<(String, u32)>,
}

impl Sheet {
    pub fn new(columns: usize) -> Sheet {
        Sheet { columns: columns.clamp(NARROWEST, WIDEST), pages: vec![Vec::new()], clilocs: Vec::new() }
    }

    /// Has the client's own text drawn wherever this message fills a line.
    pub fn translate(&mut self, message: &Message) {
        self.clilocs
            .extend(message.cliloc.filter(|_| message.args.is_empty()).map(|number| (message.to_string(), number)));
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

    /// Turns the page unless so many rows still fit on this one.
    pub fn keep_together(&mut self, rows: usize) {
        if self.filled() + rows > ROWS_PER_PAGE {
            self.turn_page();
        }
    }

    pub fn row(&mut self, row: Row) {
        self.keep_together(1);
        self.pages.last_mut().expect("a sheet starts with a page").push(row);
    }

    /// Adds something that takes no room to the last row.
    pub fn mark(&mut self, piece: Piece) {
        self.pages.iter_mut().flatten().next_back().into_iter().for_each(|row| row.push((0, piece.clone())));
    }

    /// Text over as many rows as it needs, with a control before its first.
    pub fn wrapped(&mut self, column: usize, text: &str, hue: u16, mut control: Option<Piece>) {
        let start = column + if control.is_some() { CONTROL } else { 0 };
        let columns = self.columns - start;
        for line in textwrap::wrap(text, columns) {
            let words = (start, Piece::Text { text: line.into(), hue, columns });
            self.row(control.take().map(|control| (column, control)).into_iter().chain([words]).collect());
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

    /// The layout and lines of a gump with the title above every page and the buttons below.
    pub fn bind(mut self, title: &str, buttons: &[(Piece, &str)]) -> (String, Vec<String>) {
        self.pages.retain(|page| !page.is_empty());
        let (columns, count) = (self.columns, self.pages.len());
        let turner = 1 + self.pages.iter().map(Vec::len).max().unwrap_or(0);
        let footer = turner + usize::from(count > 1);
        let text = |text: &str, hue, columns| Piece::Text { text: text.into(), hue, columns };

        let mut out = Binding { clilocs: self.clilocs, ..Binding::default() };
        out.command("page", &[0]);
        out.command("resizepic", &[0, 0, BACKGROUND.into(), x(columns) + MARGIN, y(footer + 1) + MARGIN]);
        out.draw(0, 0, &text(title, HEADING, columns));
        out.command("gumppictiled", &[x(0), y(1) - 4, columns * LETTER, 1, BLACK.into()]);
        for ((button, label), column) in buttons.iter().zip([0, columns - CONTROL - 8]) {
            out.draw(column, footer, button);
            out.draw(
                column + CONTROL,
                footer,
                &text(label, INK, if column == 0 { columns - 2 * CONTROL - 9 } else { 8 }),
            );
        }
        for (page, rows) in (1..).zip(&self.pages) {
            out.command("page", &[page]);
            for (row, pieces) in (1..).zip(rows) {
                pieces.iter().for_each(|(column, piece)| out.draw(*column, row, piece));
            }
            let turn = |art, page| Piece::Button { art, id: 0, page };
            if page > 1 {
                out.draw(columns / 2 - 12, turner, &turn(Piece::LEFT, page - 1));
            }
            if count > 1 {
                out.draw(columns / 2 - 6, turner, &text(&format!("Page {page} of {count}"), INK, 14));
            }
            if page < count {
                out.draw(columns / 2 + 8, turner, &turn(Piece::RIGHT, page + 1));
            }
        }
        (out.layout, out.lines)
    }
}

fn x(column: usize) -> usize {
    MARGIN + column * LETTER
}

fn y(row: usize) -> usize {
    MARGIN + row * ROW
}

#[derive(Default)]
struct Binding {
    layout: String,
    lines: Vec<String>,
    groups: usize,
    clilocs: Vec<(String, u32)>,
}

impl Binding {
    fn command(&mut self, name: &str, numbers: &[usize]) {
        let numbers: String = numbers.iter().map(|number| format!(" {number}")).collect();
        self.layout += &format!("{{ {name}{numbers} }}");
    }

    fn line(&mut self, text: &str) -> usize {
        self.lines.push(text.into());
        self.lines.len() - 1
    }

    fn draw(&mut self, column: usize, row: usize, piece: &Piece) {
        let (x, y) = (x(column), y(row));
        match *piece {
            Piece::Text { ref text, .. } if text.is_empty() => {}
            Piece::Text { ref text, columns, .. }
                if let Some(&(_, number)) = self.clilocs.iter().find(|(own, _)| own == text) =>
            {
                self.command("xmfhtmlgump", &[x, y + 2, columns * LETTER, 20, number as usize, 0, 0]);
            }
            Piece::Text { ref text, hue, columns } => {
                let line = self.line(text);
                self.command("croppedtext", &[x, y + 2, columns * LETTER, 20, hue.into(), line]);
            }
            Piece::Button { art, id, page } => {
                self.command("button", &[x, y, art.into(), (art + 2).into(), (page == 0).into(), page, id as usize]);
            }
            Piece::Switch { id, on, radio } => {
                let (name, art) = if radio { ("radio", 208) } else { ("checkbox", 210) };
                self.command(name, &[x + 6, y + 1, art, art + 1, on.into(), id as usize]);
            }
            Piece::Group => {
                self.groups += 1;
                self.command("group", &[self.groups]);
            }
            Piece::Entry { id, ref text, limit, columns } => {
                let (line, width, limit) = (self.line(text), columns * LETTER, limit.min(GumpEntry::LONGEST));
                self.command("resizepic", &[x, y, ENTRY_BOX.into(), width, ROW - 1]);
                self.command("textentrylimited", &[x + 4, y + 2, width - 8, 20, INK.into(), id as usize, line, limit]);
            }
            Piece::Bar { share, columns } => {
                self.command("gumppictiled", &[x, y + 6, (columns * LETTER * share / 1000).max(1), 12, BLACK.into()]);
            }
        }
    }
}
