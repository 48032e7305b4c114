//! Rows of words and controls, and their binding into pages. Words only ever go into a gump's lines, and are drawn
//! as plain text, so nothing that a player wrote can become layout or HTML.

use liegeward_core::protocol::Message;

pub const INK: u16 = 0;
pub const HEADING: u16 = 0x02;
pub const WARNING: u16 = 0x20;
/// A cliloc takes five bits each of red, green and blue in place of a hue.
const HEADING_COLOUR: usize = 0x0018;

/// The client's font is proportional. This many pixels hold a letter of ordinary text with a little to spare.
const LETTER: usize = 8;
const TEXT_HEIGHT: usize = 18;
const ROW: usize = 24;
const MARGIN: usize = 20;
const ROWS_PER_PAGE: usize = 16;
const FOOTER_GAP: usize = 8;
/// The columns of the words beside the button that is on every page.
const CAPTION: usize = 12;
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
        rows: usize,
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

/// A button and the words beside it.
pub type Captioned<'a> = (Piece, &'a str);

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
        self.pages.iter_mut().flatten().next_back().into_iter().for_each(|row| row.push((0, piece.clone())));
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
        (1..rows).for_each(|_| self.row(Row::new()));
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

    /// The layout and lines of a gump with the title above every page and the buttons below. A form is sent from its
    /// last page, so that no field goes unseen.
    pub fn bind(
        mut self,
        title: &str,
        on_every_page: Captioned,
        on_the_last: Option<Captioned>,
    ) -> (String, Vec<String>) {
        self.pages.retain(|page| !page.is_empty());
        let (columns, count) = (self.columns, self.pages.len());
        let rule = 1 + self.pages.iter().map(Vec::len).max().unwrap_or(0);
        let turner = y(rule) + FOOTER_GAP;
        let footer = turner + if count > 1 { ROW + FOOTER_GAP } else { 0 };

        let mut out = Binding { clilocs: self.clilocs, ..Binding::default() };
        out.command("page", &[0]);
        out.command("resizepic", &[0, 0, BACKGROUND.into(), x(columns) + MARGIN, footer + ROW + MARGIN]);
        out.draw(0, y(0) - FOOTER_GAP / 2, &Piece::text(title, HEADING, columns));
        for y in [y(1) - FOOTER_GAP / 2, y(rule) + 1] {
            out.command("gumppictiled", &[x(0), y, columns * LETTER, 1, BLACK.into()]);
        }
        let right = columns - CONTROL - CAPTION;
        out.captioned(right, footer, on_every_page, CAPTION);
        for (page, rows) in (1..).zip(&self.pages) {
            out.command("page", &[page]);
            for (row, pieces) in (1..).zip(rows) {
                pieces.iter().for_each(|(column, piece)| out.draw(*column, y(row), piece));
            }
            let turn = |art, page| Piece::Button { art, id: 0, page };
            if page > 1 {
                out.draw(columns / 2 - 12, turner, &turn(Piece::LEFT, page - 1));
            }
            if count > 1 {
                out.draw(columns / 2 - 6, turner, &Piece::text(&format!("Page {page} of {count}"), INK, 14));
            }
            if page < count {
                out.draw(columns / 2 + 8, turner, &turn(Piece::RIGHT, page + 1));
            }
        }
        on_the_last.into_iter().for_each(|button| out.captioned(0, footer, button, right - CONTROL));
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

    fn captioned(&mut self, column: usize, y: usize, (button, caption): Captioned, columns: usize) {
        self.draw(column, y, &button);
        self.draw(column + CONTROL, y, &Piece::text(caption, INK, columns));
    }

    fn draw(&mut self, column: usize, y: usize, piece: &Piece) {
        let x = x(column);
        match *piece {
            Piece::Text { ref text, .. } if text.is_empty() => {}
            Piece::Text { ref text, hue, columns }
                if let Some(&(_, number)) = self.clilocs.iter().find(|(own, _)| own == text) =>
            {
                let colour = if hue == HEADING { HEADING_COLOUR } else { 0 };
                self.command("xmfhtmlgumpcolor", &[x, y + 2, columns * LETTER, 20, number as usize, 0, 0, colour]);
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
            Piece::Entry { id, ref text, limit, columns, rows } => {
                let (line, width, height) = (self.line(text), columns * LETTER, rows * ROW);
                self.command("resizepic", &[x, y, ENTRY_BOX.into(), width, height - 1]);
                let inside = [x + 4, y + 2, width - 8, height - 4, INK.into(), id as usize, line, limit];
                self.command("textentrylimited", &inside);
            }
            Piece::Bar { share, columns } => {
                self.command("gumppictiled", &[x, y + 6, (columns * LETTER * share / 1000).max(1), 12, BLACK.into()]);
            }
        }
    }
}
