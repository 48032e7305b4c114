//! The roads that a long walk keeps to: `[[road]]` in `templates/roads/`. Roads meet where they share a point.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;

use crate::{
    content::ContentFiles,
    model::{Facet, Position},
};

/// A bend or a junction, as x and y.
pub type RoadPoint = [u16; 2];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Road {
    points: Vec<RoadPoint>,
}

/// Each point with those that a road leads to from it. Both facets have them all.
pub struct Roads(BTreeMap<RoadPoint, Vec<RoadPoint>>);

impl Roads {
    /// The farthest that one search for a path is asked to reach.
    pub const LONGEST_LEG: u16 = 300;

    pub(super) fn load(sources: &ContentFiles) -> Roads {
        let mut links = BTreeMap::<_, Vec<_>>::new();
        for road in sources.list::<Road>("templates/roads/", "road", "points") {
            let is_on_map = road.points.iter().all(|&[x, y]| x < Facet::WIDTH && y < Facet::HEIGHT);
            road.ensure(road.points.len() >= 2 && is_on_map, "points", "a road needs two or more points on the map");
            for (&one, &other) in road.points.iter().tuple_windows() {
                let cause = format!("{one:?} and {other:?} are over {} tiles apart", Self::LONGEST_LEG);
                road.ensure(tiles_between(one, other) <= Self::LONGEST_LEG, "points", &cause);
                links.entry(one).or_default().push(other);
                links.entry(other).or_default().push(one);
            }
        }
        Roads(links)
    }

    pub fn onward(&self, from: RoadPoint) -> &[RoadPoint] {
        self.0.get(&from).map_or(&[], Vec::as_slice)
    }

    /// Where one joins the road from there, if it is within a leg.
    pub fn nearest(&self, at: Position) -> Option<RoadPoint> {
        let by_distance = self.0.keys().map(|&stone| (tiles_between(stone, [at.x, at.y]), stone));
        by_distance.min().filter(|&(tiles, _)| tiles <= Self::LONGEST_LEG).map(|(_, stone)| stone)
    }
}

pub fn tiles_between([x1, y1]: RoadPoint, [x2, y2]: RoadPoint) -> u16 {
    x1.abs_diff(x2).max(y1.abs_diff(y2))
}
