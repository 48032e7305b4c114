//! The moongates and teleporters that a long walk may take. They are found once, since a shard may have thousands.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use strum::IntoEnumIterator;

use super::{
    TemplateMap,
    fixtures::{Fixture, PASSWORD},
    places::{Places, roads::RoadPoint},
};
use crate::model::{Facet, Position};

/// A way through a gate within one facet, with the milestones nearest to its two ends.
#[derive(PartialEq, Eq, Hash)]
pub struct GateShortcut {
    pub entry: Position,
    pub exit: Position,
    pub leaves_road: RoadPoint,
    pub joins_road: RoadPoint,
}

pub struct Shortcuts(BTreeMap<(Facet, RoadPoint), Vec<GateShortcut>>);

impl Shortcuts {
    pub(super) fn find(places: &Places, fixtures: &TemplateMap<Fixture>) -> Shortcuts {
        let mut ways = Vec::new();
        for facet in Facet::iter() {
            let stops = places.values().filter(|place| place.has_rule("moongate") && place.is_on(facet));
            let stops = stops.map(|stop| stop.on(facet)).collect_vec();
            ways.extend(iproduct!(stops.clone(), stops));
        }
        for fixture in fixtures.values().filter(|fixture| !fixture.props.contains_key(PASSWORD)) {
            ways.extend(fixture.destination.map(|exit| (fixture.position, exit)));
        }

        let mut by_milestone = BTreeMap::<_, Vec<_>>::new();
        for (entry, exit) in ways {
            if entry.facet == exit.facet
                && let Some(leaves_road) = places.roads.nearest(entry)
                && let Some(joins_road) = places.roads.nearest(exit)
                && leaves_road != joins_road
            {
                let shortcut = GateShortcut { entry, exit, leaves_road, joins_road };
                by_milestone.entry((entry.facet, leaves_road)).or_default().push(shortcut);
            }
        }
        Shortcuts(by_milestone)
    }

    pub fn leaving(&self, facet: Facet, milestone: RoadPoint) -> &[GateShortcut] {
        self.0.get(&(facet, milestone)).map_or(&[], Vec::as_slice)
    }
}
