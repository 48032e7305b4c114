//! The part of a form that is only read.

use liegeward_core::protocol::{Block, Report};
use textwrap::core::display_width;

use super::pages::{HEADING, INK, Piece, Row, Sheet, WIDEST};

/// Prose is hard to read in longer lines.
const PROSE: usize = 60;
const GAP: usize = 2;
/// A gump must fit in one packet.
const MOST_PAGES: usize = 40;

pub fn columns_needed(report: &Report) -> usize {
    let needed = |block: &Block| match block {
        Block::Heading(text) | Block::Paragraph(text) => display_width(&text.to_string()).min(PROSE),
        Block::Chart { .. } => PROSE,
        _ => widths(&grid(block), WIDEST).iter().sum(),
    };
    report.body.iter().map(needed).fold(display_width(&report.title), usize::max)
}

pub fn lay_out(report: &Report, sheet: &mut Sheet) {
    for block in &report.body {
        match block {
            Block::Heading(text) | Block::Paragraph(text) => sheet.translate(text),
            Block::Facts(facts) => {
                facts.iter().flat_map(|(label, value)| [label, value]).for_each(|it| sheet.translate(it))
            }
            _ => {}
        }
        match block {
            Block::Heading(text) => sheet.heading(&text.to_string()),
            Block::Paragraph(text) => sheet.wrapped(0, &text.to_string(), INK, None),
            Block::Facts(_) => table(&grid(block), false, sheet),
            Block::Table { .. } => table(&grid(block), true, sheet),
            Block::Chart { label, points } => chart(label, points, sheet),
            Block::PageBreak => sheet.turn_page(),
        }
        if sheet.page_count() > MOST_PAGES {
            return sheet.heading("There is more than this window can hold.");
        }
    }
}

fn grid(block: &Block) -> Vec<Vec<String>> {
    match block {
        Block::Facts(facts) => facts.iter().map(|(label, value)| vec![label.to_string(), value.to_string()]).collect(),
        Block::Table { columns, rows } => [columns].into_iter().chain(rows).cloned().collect(),
        _ => Vec::new(),
    }
}

/// Each column's width with the gap after it. The widest give way until all fit in `room`.
fn widths(grid: &[Vec<String>], room: usize) -> Vec<usize> {
    let count = grid.first().map_or(0, Vec::len).min(room / (GAP + 1));
    let widest = |column| grid.iter().filter_map(|row| row.get(column)).map(|cell: &String| display_width(cell)).max();
    let mut widths: Vec<usize> =
        (0..count).map(|column| (widest(column).unwrap_or(0).max(1) + GAP).min(room)).collect();
    for _ in room..widths.iter().sum() {
        widths.iter_mut().max().into_iter().for_each(|width| *width -= 1);
    }
    widths
}

/// With `headed`, the first row names the columns, and is repeated on every page.
fn table(grid: &[Vec<String>], headed: bool, sheet: &mut Sheet) {
    let widths = widths(grid, sheet.columns);
    let header = grid.first().filter(|_| headed).map(|names| rows(names, &widths, HEADING)).unwrap_or_default();
    for (index, cells) in grid.iter().skip(headed.into()).enumerate() {
        let rows = rows(cells, &widths, INK);
        sheet.keep_together(rows.len() + if index == 0 { header.len() } else { 0 });
        if sheet.page_count() > MOST_PAGES {
            return;
        }
        let header = if index == 0 || sheet.filled() == 0 { &header[..] } else { &[] };
        header.iter().cloned().chain(rows).for_each(|row| sheet.row(row));
    }
}

/// One line of a table, over as many rows as its longest cell needs.
fn rows(cells: &[String], widths: &[usize], hue: u16) -> Vec<Row> {
    let (mut rows, mut column) = (Vec::<Row>::new(), 0);
    for (cell, &columns) in cells.iter().zip(widths) {
        let lines = textwrap::wrap(cell, columns - GAP);
        rows.resize(rows.len().max(lines.len()), Row::new());
        for (row, line) in rows.iter_mut().zip(lines) {
            row.push((column, Piece::Text { text: line.into(), hue, columns }));
        }
        column += columns;
    }
    rows
}

fn chart(label: &str, points: &[(String, f64)], sheet: &mut Sheet) {
    const NAME: usize = 20;
    const VALUE: usize = 10;
    let most = points.iter().map(|&(_, value)| value).fold(f64::MIN_POSITIVE, f64::max);
    sheet.heading(label);
    for (name, value) in points {
        let text = |text, columns| Piece::Text { text, hue: INK, columns };
        let bar = Piece::Bar { share: (value / most * 1000.0) as usize, columns: sheet.columns - NAME - VALUE };
        let figure = ((value * 100.0).round() / 100.0).to_string();
        sheet.row(vec![(0, text(name.clone(), NAME)), (NAME, text(figure, VALUE)), (NAME + VALUE, bar)]);
    }
}
