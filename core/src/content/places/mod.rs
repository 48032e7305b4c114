//! Named places and regions: `[[place]]` in `templates/places/`.

pub mod roads;

use std::ops::Deref;

use serde::Deserialize;
use strum::IntoEnumIterator;

use super::{ContentFiles, TemplateMap, grid::Grid};
use crate::model::{Area, Facet, Key, Position, Tune, terrain::Terrain};

/// How far a place's spot may move to find ground.
const SETTLING_RADIUS: u16 = 16;
/// All that a place's `rules` may hold.
const RULES: &[&str] = &["guarded", "no_recall", "jail", "staff_only", "dark", "moongate", "docks"];
/// These hold in a place's `areas`, and nowhere else.
const RULES_OF_AREAS: &[&str] = &["guarded", "no_recall", "dark", "docks"];

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    /// `Jhelom Bank`, `the Fighting Pit`.
    pub name: String,
    #[serde(default)]
    pub description: String,
    /// It is on both, if left out.
    facet: Option<Facet>,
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
    /// What holds there. `moongate` makes it a stop of the public moongates.
    #[serde(default)]
    pub rules: Vec<Key>,
    /// It plays in the smaller places within this one too, unless they have their own.
    pub music: Option<Tune>,
    /// Left out of the list of places.
    #[serde(default)]
    unlisted: bool,
}

impl Place {
    pub fn is_on(&self, facet: Facet) -> bool {
        self.facet.is_none_or(|own| own == facet)
    }

    /// Where `go` and `#go` lead. A place that has a facet of its own is there, whichever is asked for.
    pub fn on(&self, facet: Facet) -> Position {
        let facet = self.facet.unwrap_or(facet);
        self.spots.iter().copied().find(|spot| spot.facet == facet).unwrap_or(self.as_written(facet))
    }

    pub fn as_written(&self, facet: Facet) -> Position {
        Position::new(facet, self.x, self.y, self.z)
    }

    pub fn contains(&self, at: Position) -> bool {
        self.is_on(at.facet)
            && self.areas.iter().any(|area| area.contains(at))
            && self.min_z.is_none_or(|floor| at.z >= floor)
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
    /// Their numbers in `by_id`, smallest place first. Every step asks, and a number needs no hashing.
    grid: Grid<usize>,
}

impl Places {
    pub(super) fn load(sources: &ContentFiles) -> Places {
        let by_id = sources.template_map::<Place>("templates/places/", "place", |place| {
            place.ensure(place.x < Facet::WIDTH && place.y < Facet::HEIGHT, "x", "this is off the map");
            place.ensure(place.areas.iter().all(is_on_map), "areas", BAD_AREA);
            for rule in &place.rules {
                place.ensure_one_of("rule", rule, RULES);
                if place.areas.is_empty() && RULES_OF_AREAS.contains(&rule.as_str()) {
                    place.warn(rule, "this rule holds in the place's `areas`, and it has none");
                }
            }
        });
        let mut smallest_first: Vec<_> = by_id.values().enumerate().collect();
        smallest_first.sort_by_key(|(_, place)| place.areas.iter().map(Area::tiles).sum::<u64>());
        let areas =
            smallest_first.into_iter().flat_map(|(number, place)| place.areas.iter().map(move |area| (number, area)));
        Places { roads: roads::Roads::load(sources), grid: Grid::new(areas), by_id }
    }

    /// Moves each place's spot out of any wall or water.
    pub(super) fn settle(&mut self, terrain: &Terrain) {
        for place in self.by_id.values_mut() {
            let ground = |facet| terrain.nearest_standing(place.as_written(facet), SETTLING_RADIUS);
            place.spots = Facet::iter().filter_map(ground).collect();
        }
    }

    /// Once they have settled.
    pub(super) fn warn_of_unreachable(&self, sources: &ContentFiles) {
        for (id, _) in self.by_id.iter().filter(|(_, place)| place.spots.is_empty()) {
            let cause = format!("there is no ground to stand on within {SETTLING_RADIUS} tiles of here");
            sources.entry("place", id).warn("x", cause);
        }
    }

    /// What is made flat, empty ground on every terrain.
    pub fn sandbox(&self) -> &[Area] {
        self.by_id.get("sandbox").map_or(&[], |place| &place.areas)
    }

    /// The places that hold a position, smallest first.
    pub fn around(&self, at: Position) -> impl Iterator<Item = (&Key, &Place)> {
        let numbers = self.grid.near(at.x, at.y).iter();
        numbers.filter_map(|&number| self.by_id.get_index(number)).filter(move |(_, place)| place.contains(at))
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
