//! Named places and regions: `[[place]]` in `templates/places/`. Both facets have them all.

pub mod roads;

use std::ops::Deref;

use serde::Deserialize;

use super::{Catalogue, Loaded, Sources};
use crate::model::{Area, Facet, Key, Position};

/// Flat, empty ground on every terrain.
pub const SANDBOX: Area = Area { x1: 256, y1: 256, x2: 383, y2: 383 };

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    /// `Jhelom Bank`, `the Fighting Pit`.
    pub name: String,
    #[serde(default)]
    pub description: String,
    /// Where `go` and `#go` lead.
    pub x: u16,
    pub y: u16,
    #[serde(default)]
    pub z: i8,
    /// What counts as being there. Where places overlap, the smallest one is named.
    #[serde(default)]
    pub areas: Vec<Area>,
    /// Its areas begin at this height.
    pub min_z: Option<i8>,
    /// What holds there: `guarded`, `no_recall`, `jail`, `staff_only`, `dark`, and `moongate` for a stop of the
    /// public moongates.
    #[serde(default)]
    pub rules: Vec<Key>,
}

impl Place {
    pub fn on(&self, facet: Facet) -> Position {
        Position::new(facet, self.x, self.y, self.z)
    }

    pub fn contains(&self, at: Position) -> bool {
        self.areas.iter().any(|area| area.contains(at)) && self.min_z.is_none_or(|floor| at.z >= floor)
    }

    pub fn has_rule(&self, rule: &str) -> bool {
        self.rules.iter().any(|own| own == rule)
    }
}

pub struct Places {
    pub roads: roads::Roads,
    by_id: Catalogue<Place>,
    /// For each cell of the facet, the places that reach into it, smallest first.
    cells: Vec<Vec<Key>>,
}

const CELL: u16 = 128;

fn cell(column: u16, row: u16) -> usize {
    usize::from(row) * usize::from(Facet::WIDTH / CELL) + usize::from(column)
}

impl Places {
    pub(super) fn load(sources: &Sources) -> Loaded<Places> {
        let by_id = sources.catalogue::<Place>("templates/places/", "place", |place| {
            place.ensure(place.x < Facet::WIDTH && place.y < Facet::HEIGHT, "x", "this is off the map")?;
            place.ensure(place.areas.iter().all(is_on_map), "areas", BAD_AREA)
        })?;
        let mut smallest_first: Vec<_> = by_id.iter().collect();
        smallest_first.sort_by_key(|(_, place)| place.areas.iter().map(Area::tiles).sum::<u64>());
        let mut cells = vec![Vec::new(); cell(0, Facet::HEIGHT / CELL)];
        for (id, place) in smallest_first {
            for area in &place.areas {
                for (column, row) in
                    itertools::iproduct!(area.x1 / CELL..=area.x2 / CELL, area.y1 / CELL..=area.y2 / CELL)
                {
                    let cell = &mut cells[cell(column, row)];
                    if cell.last() != Some(id) {
                        cell.push(id.clone());
                    }
                }
            }
        }
        Ok(Places { roads: roads::Roads::load(sources)?, by_id, cells })
    }

    /// The places that hold a position, smallest first.
    pub fn around(&self, at: Position) -> impl Iterator<Item = (&Key, &Place)> {
        let ids = self.cells.get(cell(at.x / CELL, at.y / CELL)).into_iter().flatten();
        ids.filter_map(|id| self.by_id.get_key_value(id)).filter(move |(_, place)| place.contains(at))
    }

    pub fn rule_holds(&self, rule: &str, at: Position) -> bool {
        self.around(at).any(|(_, place)| place.has_rule(rule))
    }
}

impl Deref for Places {
    type Target = Catalogue<Place>;
    fn deref(&self) -> &Catalogue<Place> {
        &self.by_id
    }
}

pub(super) const BAD_AREA: &str = "an area needs x1 <= x2 < 7168 and y1 <= y2 < 4096";

pub(super) fn is_on_map(area: &Area) -> bool {
    area.x1 <= area.x2 && area.x2 < Facet::WIDTH && area.y1 <= area.y2 && area.y2 < Facet::HEIGHT
}
