//! Named places and regions: `[[place]]` in `templates/places/`. Both facets have them all.

pub mod roads;

use std::ops::Deref;

use serde::Deserialize;
use strum::IntoEnumIterator;

use super::{ContentResult, Sources, TemplateMap, grid::Grid};
use crate::model::{Area, Facet, Key, Position, terrain::Terrain};

/// How far a place's spot may move to find ground.
const SETTLING_RADIUS: u16 = 16;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    /// `Jhelom Bank`, `the Fighting Pit`.
    pub name: String,
    #[serde(default)]
    pub description: String,
    x: u16,
    y: u16,
    #[serde(default)]
    z: i8,
    /// The nearest ground to those, on each facet that has any.
    #[serde(skip)]
    spots: Vec<Position>,
    /// What counts as being there. Where places overlap, the smallest one is named.
    #[serde(default)]
    pub areas: Vec<Area>,
    /// Its areas begin at this height.
    pub min_z: Option<i8>,
    /// What holds there: `guarded`, `no_recall`, `jail`, `staff_only`, `dark`, and `moongate` for a stop of the
    /// public moongates.
    #[serde(default)]
    pub rules: Vec<Key>,
    /// Left out of the list of places.
    #[serde(default)]
    unlisted: bool,
}

impl Place {
    /// Where `go` and `#go` lead.
    pub fn on(&self, facet: Facet) -> Position {
        self.spots.iter().copied().find(|spot| spot.facet == facet).unwrap_or(self.as_written(facet))
    }

    pub fn as_written(&self, facet: Facet) -> Position {
        Position::new(facet, self.x, self.y, self.z)
    }

    pub fn contains(&self, at: Position) -> bool {
        self.areas.iter().any(|area| area.contains(at)) && self.min_z.is_none_or(|floor| at.z >= floor)
    }

    pub fn is_listed(&self) -> bool {
        !self.unlisted && !self.has_rule("staff_only")
    }

    pub fn has_rule(&self, rule: &str) -> bool {
        self.rules.iter().any(|own| own == rule)
    }
}

pub struct Places {
    pub roads: roads::Roads,
    by_id: TemplateMap<Place>,
    /// Smallest first.
    grid: Grid<Key>,
}

impl Places {
    pub(super) fn load(sources: &Sources) -> ContentResult<Places> {
        let by_id = sources.template_map::<Place>("templates/places/", "place", |place| {
            place.ensure(place.x < Facet::WIDTH && place.y < Facet::HEIGHT, "x", "this is off the map")?;
            place.ensure(place.areas.iter().all(is_on_map), "areas", BAD_AREA)
        })?;
        let mut smallest_first: Vec<_> = by_id.iter().collect();
        smallest_first.sort_by_key(|(_, place)| place.areas.iter().map(Area::tiles).sum::<u64>());
        let areas =
            smallest_first.into_iter().flat_map(|(id, place)| place.areas.iter().map(|area| (id.clone(), area)));
        Ok(Places { roads: roads::Roads::load(sources)?, grid: Grid::new(areas), by_id })
    }

    /// Moves each place's spot out of any wall or water.
    pub(super) fn settle(&mut self, terrain: &Terrain) {
        for place in self.by_id.values_mut() {
            let ground = |facet| terrain.nearest_standing(place.as_written(facet), SETTLING_RADIUS);
            place.spots = Facet::iter().filter_map(ground).collect();
        }
    }

    /// What is made flat, empty ground on every terrain.
    pub fn sandbox(&self) -> &[Area] {
        self.by_id.get("sandbox").map_or(&[], |place| &place.areas)
    }

    /// The places that hold a position, smallest first.
    pub fn around(&self, at: Position) -> impl Iterator<Item = (&Key, &Place)> {
        let ids = self.grid.near(at.x, at.y).iter();
        ids.filter_map(|id| self.by_id.get_key_value(id)).filter(move |(_, place)| place.contains(at))
    }

    pub fn rule_holds(&self, rule: &str, at: Position) -> bool {
        self.around(at).any(|(_, place)| place.has_rule(rule))
    }
}

impl Deref for Places {
    type Target = TemplateMap<Place>;
    fn deref(&self) -> &TemplateMap<Place> {
        &self.by_id
    }
}

pub(super) const BAD_AREA: &str = "an area needs x1 <= x2 < 7168 and y1 <= y2 < 4096";

pub(super) fn is_on_map(area: &Area) -> bool {
    area.x1 <= area.x2 && area.x2 < Facet::WIDTH && area.y1 <= area.y2 && area.y2 < Facet::HEIGHT
}
