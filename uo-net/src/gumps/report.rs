//! The part of a form that is only read.

use std::cmp::Reverse;

use liegeward_core::protocol::{Block, FamilyTree, Report};
use textwrap::core::display_width;

use super::pages::{CONTROL, HEADING, INK, Piece, Row, Sheet, WIDEST};
use crate::show::words::spelled;

liegeward_core::messages! {
    TOO_MANY_PAGES("uo-too-many-pages") = "There is more than this window can hold.";
}

/// Prose is hard to read in longer lines.
const PROSE: usize = 60;
const GAP: usize = 2;
/// The least columns for the bar of a chart or a gauge.
const BAR: usize = 24;
/// A gump must fit in one packet.
const MOST_PAGES: usize = 40;

pub fn columns_needed(report: &Report) -> usize {
    let needed = |block: &Block| match block {
        Block::Heading(text) | Block::Paragraph(text) => display_width(&spelled(text)).min(PROSE),
        Block::Chart { .. } | Block::Gauges { .. } => widths(&grid(block), WIDEST - BAR).iter().sum::<usize>() + BAR,
        Block::FamilyTree(_) => PROSE,
        _ => widths(&grid(block), WIDEST).iter().sum(),
    };
    let facts = widths(&all_facts(report), WIDEST).iter().sum();
    report.body.iter().map(needed).fold(display_width(&report.title).max(facts), usize::max)
}

/// They share their columns, so that the values line up through the whole report.
fn all_facts(report: &Report) -> Vec<Vec<String>> {
    report.body.iter().filter(|block| matches!(block, Block::Facts(_))).flat_map(grid).collect()
}

/// Whether these are facts that say what each of the options means.
pub fn explains(block: &Block, options: &[String]) -> bool {
    let Block::Facts(facts) = block else { return false };
    facts.len() == options.len()
        && facts.iter().zip(options).all(|((label, _), option)| option.starts_with(&label.to_string()))
}

/// Facts that explain the `options` get their buttons, numbered from `first_button`.
pub fn lay_out(report: &Report, options: &[String], first_button: u32, sheet: &mut Sheet) {
    let fact_widths = widths(&all_facts(report), sheet.columns);
    for block in &report.body {
        match block {
            Block::Heading(text) | Block::Paragraph(text) => sheet.translate(text),
            Block::Facts(facts) => {
                for (label, value) in facts {
                    sheet.translate(label);
                    sheet.translate(value);
                }
            }
            _ => {}
        }
        match block {
            Block::Heading(text) => sheet.heading(&spelled(text)),
            Block::Paragraph(text) => sheet.wrapped(0, &spelled(text), INK, None),
            Block::Facts(facts) if explains(block, options) => {
                let lines =
                    options.iter().zip(facts).map(|(option, (_, meaning))| vec![option.clone(), spelled(meaning)]);
                explained_choice(&lines.collect::<Vec<_>>(), first_button, sheet);
            }
            Block::Facts(_) => table(&[], &grid(block), &fact_widths, sheet),
            Block::Table { columns, rows } => table(columns, rows, &widths(&grid(block), sheet.columns), sheet),
            Block::Chart { label, points } => {
                let most = points.iter().map(|&(_, value)| value).fold(f64::MIN_POSITIVE, f64::max);
                let share = |line: usize| (points[line].1 / most * 1000.0) as usize;
                sheet.heading(label);
                bars(&grid(block), sheet, |line, columns| Piece::Bar { share: share(line), columns });
            }
            // A gauge's parts are one bar, in a box as long as its most.
            Block::Gauges { gauges, .. } => {
                let share = |line: usize| 1000 - gauges[line].cells(1000).1;
                bars(&grid(block), sheet, |line, columns| Piece::Gauge { share: share(line), columns });
            }
            Block::FamilyTree(tree) => family_tree(tree, sheet),
            Block::PageBreak => sheet.turn_page(),
        }
        if sheet.page_count() > MOST_PAGES {
            return sheet.heading(&TOO_MANY_PAGES.to_string());
        }
    }
}

fn grid(block: &Block) -> Vec<Vec<String>> {
    match block {
        Block::Facts(facts) => facts.iter().map(|(label, value)| vec![spelled(label), spelled(value)]).collect(),
        Block::Table { columns, rows } => [columns].into_iter().chain(rows).cloned().collect(),
        Block::Chart { points, .. } => {
            let figure = |value: f64| ((value * 100.0).round() / 100.0).to_string();
            points.iter().map(|(name, value)| vec![name.clone(), figure(*value)]).collect()
        }
        Block::Gauges { gauges, .. } => gauges.iter().map(|it| vec![it.label.clone(), it.figure.clone()]).collect(),
        _ => Vec::new(),
    }
}

/// Each column's width with the gap after it. Until all fit in `room`, the wide one that breaks fewest cells gives way.
fn widths(grid: &[Vec<String>], room: usize) -> Vec<usize> {
    let count = grid.first().map_or(0, Vec::len).min(room / (GAP + 1));
    let needs_of = |column| {
        let cells = grid.iter().filter_map(|row| row.get(column));
        let mut needs: Vec<usize> = cells.map(|cell: &String| display_width(cell).max(1) + GAP).collect();
        needs.sort_unstable();
        needs
    };
    let needs: Vec<Vec<usize>> = (0..count).map(needs_of).collect();
    let mut widths: Vec<usize> = needs.iter().map(|needs| needs.last().map_or(0, |&most| most.min(room))).collect();
    for _ in room..widths.iter().sum() {
        let cost = |(width, needs): &(&mut usize, &Vec<usize>)| {
            let broken = needs.len() - needs.partition_point(|need| need < width);
            (if **width > room / 4 { broken } else { usize::MAX }, Reverse(**width))
        };
        if let Some((width, _)) = widths.iter_mut().zip(&needs).min_by_key(cost) {
            *width -= 1;
        }
    }
    widths
}

fn explained_choice(facts: &[Vec<String>], first_button: u32, sheet: &mut Sheet) {
    let room = sheet.columns - CONTROL;
    let options = widths(facts, usize::MAX).first().map_or(0, |&width| width.min(room / 2));
    let widths = [options, room - options];
    for (id, cells) in (first_button..).zip(facts) {
        let mut rows = rows(cells, CONTROL, &widths, INK);
        rows[0].insert(0, (0, Piece::arrow(id)));
        sheet.keep_together(rows.len());
        for row in rows {
            sheet.row(row);
        }
    }
}

/// The columns' `names`, if there are any, are repeated on every page.
fn table(names: &[String], lines: &[Vec<String>], widths: &[usize], sheet: &mut Sheet) {
    let header = rows(names, 0, widths, HEADING);
    for (index, cells) in lines.iter().enumerate() {
        let rows = rows(cells, 0, widths, INK);
        sheet.keep_together(rows.len() + if index == 0 { header.len() } else { 0 });
        if sheet.page_count() > MOST_PAGES {
            return;
        }
        let header = if index == 0 || sheet.filled() == 0 { &header[..] } else { &[] };
        for row in header.iter().cloned().chain(rows) {
            sheet.row(row);
        }
    }
}

/// One line of a table, over as many rows as its longest cell needs.
fn rows(cells: &[String], mut column: usize, widths: &[usize], hue: u16) -> Vec<Row> {
    let mut rows = Vec::<Row>::new();
    for (cell, &columns) in cells.iter().zip(widths) {
        let lines = textwrap::wrap(cell, columns - GAP);
        rows.resize(rows.len().max(lines.len()), Row::new());
        for (row, line) in rows.iter_mut().zip(lines) {
            row.push((column, Piece::text(&line, hue, columns)));
        }
        column += columns;
    }
    rows
}

/// Each line's words, and then its bar in the columns that are left.
fn bars(lines: &[Vec<String>], sheet: &mut Sheet, bar: impl Fn(usize, usize) -> Piece) {
    let widths = widths(lines, sheet.columns - BAR);
    let start = widths.iter().sum();
    for (index, cells) in lines.iter().enumerate() {
        let mut rows = rows(cells, 0, &widths, INK);
        rows[0].push((start, bar(index, sheet.columns - start)));
        for row in rows {
            sheet.row(row);
        }
    }
}

/// Parents are indented under their young.
fn family_tree(tree: &FamilyTree, sheet: &mut Sheet) {
    const INDENT: usize = 4;
    for (back, member) in tree.members() {
        let column = (back * INDENT).min(sheet.columns / 2);
        sheet.keep_together(2);
        sheet.wrapped(column, &member.name, HEADING, None);
        sheet.wrapped(column, &member.note, INK, None);
    }
}
