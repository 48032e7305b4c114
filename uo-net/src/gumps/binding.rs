//! Pages as a gump's layout. Words only ever go into its lines, and are drawn as plain text, so nothing that a player
//! wrote can become layout or HTML.

use textwrap::core::display_width;

use super::pages::{CONTROL, HEADING, INK, Piece, ROW, Sheet};

liegeward_core::messages! {
    PAGE_NUMBER("uo-page-number") = "Page { $page } of { $pages }";
}

/// A cliloc takes five bits each of red, green and blue in place of a hue.
const HEADING_COLOUR: usize = 0x7FFF;
/// The client's font is proportional. This many pixels hold a letter of ordinary text with a little to spare.
const LETTER: usize = 8;
const MARGIN: usize = 20;
const FOOTER_GAP: usize = 8;
/// The least columns for the words beside the button that is on every page.
const CAPTION: usize = 12;

const BACKGROUND: u16 = 9200;
const ENTRY_BOX: u16 = 9350;
const BLACK: u16 = 2624;

/// A button and the words beside it.
pub type Captioned<'a> = (Piece, &'a str);

/// The layout and lines of a gump with the title above every page and the buttons below. A form is sent from its
/// last page, so that no field goes unseen.
pub fn bind(
    mut sheet: Sheet,
    title: &str,
    on_every_page: Captioned,
    on_the_last: Option<Captioned>,
) -> (String, Vec<String>) {
    sheet.pages.retain(|page| !page.is_empty());
    let (columns, count) = (sheet.columns, sheet.pages.len());
    let rule = 1 + sheet.pages.iter().map(Vec::len).max().unwrap_or(0);
    let turner = y(rule) + FOOTER_GAP;
    let footer = turner + if count > 1 { ROW + FOOTER_GAP } else { 0 };

    let mut out = GumpWriter { clilocs: sheet.clilocs, ..GumpWriter::default() };
    out.command("page", &[0]);
    out.command("resizepic", &[0, 0, BACKGROUND.into(), x(columns) + MARGIN, footer + ROW + MARGIN]);
    out.draw(0, y(0) - FOOTER_GAP / 2, &Piece::text(title, HEADING, columns));
    for y in [y(1) - FOOTER_GAP / 2, y(rule) + 1] {
        out.command("gumppictiled", &[x(0), y, columns * LETTER, 1, BLACK.into()]);
    }
    let caption = display_width(on_every_page.1).max(CAPTION).min(columns - 2 * CONTROL);
    let right = columns - CONTROL - caption;
    out.captioned(right, footer, on_every_page, caption);
    for (page, rows) in (1..).zip(&sheet.pages) {
        out.command("page", &[page]);
        for (row, pieces) in (1..).zip(rows) {
            pieces.iter().for_each(|(column, piece)| out.draw(*column, y(row), piece));
        }
        let turn = |art, page| Piece::Button { art, id: 0, page };
        if page > 1 {
            out.draw(columns / 2 - 12, turner, &turn(Piece::LEFT, page - 1));
        }
        if count > 1 {
            out.draw(
                columns / 2 - 6,
                turner,
                &Piece::text(&PAGE_NUMBER.with("page", page).with("pages", count).to_string(), INK, 14),
            );
        }
        if page < count {
            out.draw(columns / 2 + 8, turner, &turn(Piece::RIGHT, page + 1));
        }
    }
    if let Some(button) = on_the_last {
        out.captioned(0, footer, button, right - CONTROL);
    }
    (out.layout, out.lines)
}

fn x(column: usize) -> usize {
    MARGIN + column * LETTER
}

fn y(row: usize) -> usize {
    MARGIN + row * ROW
}

#[derive(Default)]
struct GumpWriter {
    layout: String,
    lines: Vec<String>,
    groups: usize,
    clilocs: Vec<(String, u32)>,
}

impl GumpWriter {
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
            Piece::Gauge { share, columns } => {
                let width = columns * LETTER;
                self.command("resizepic", &[x, y + 1, ENTRY_BOX.into(), width, ROW - 2]);
                self.command("gumppictiled", &[x + 4, y + 6, ((width - 8) * share / 1000).max(1), 12, BLACK.into()]);
            }
            Piece::Bar { share, columns } => {
                self.command("gumppictiled", &[x, y + 6, (columns * LETTER * share / 1000).max(1), 12, BLACK.into()]);
            }
        }
    }
}
