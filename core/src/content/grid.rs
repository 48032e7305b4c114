//! Finds the few things that may reach a tile, among the many that cover a facet.

use itertools::iproduct;

use crate::model::{Area, Facet};

/// Tiles along one side of a cell.
const SIDE: u16 = 128;
const COLUMNS: u16 = Facet::WIDTH / SIDE;
const ROWS: u16 = Facet::HEIGHT / SIDE;

pub(super) struct Grid<T>(Vec<Vec<T>>);

impl<T: Clone + PartialEq> Grid<T> {
    /// A thing with several areas gives them one after another.
    pub fn new<'a>(things: impl Iterator<Item = (T, &'a Area)>) -> Grid<T> {
        let mut cells = vec![Vec::new(); cell(0, ROWS)];
        for (thing, area) in things {
            let columns = area.x1 / SIDE..COLUMNS.min(area.x2 / SIDE + 1);
            for (column, row) in iproduct!(columns, area.y1 / SIDE..ROWS.min(area.y2 / SIDE + 1)) {
                let cell = &mut cells[cell(column, row)];
                if cell.last() != Some(&thing) {
                    cell.push(thing.clone());
                }
            }
        }
        Grid(cells)
    }

    /// Those that reach into the tile's cell, in the order that they were given.
    pub fn near(&self, x: u16, y: u16) -> &[T] {
        self.0.get(cell(x / SIDE, y / SIDE)).map_or(&[], Vec::as_slice)
    }
}

fn cell(column: u16, row: u16) -> usize {
    usize::from(row) * usize::from(COLUMNS) + usize::from(column)
}
