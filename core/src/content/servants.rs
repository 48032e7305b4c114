//! Where servants may stand: `[[land]]` in `templates/data/land/`.

use serde::Deserialize;

use super::{BaseTemplates, ContentFiles};
use crate::model::{Area, Gold, Key};

/// No plot is longer on a side, which bounds the search for the one that holds a tile.
pub const MAX_PLOT_SIDE: u16 = 32;

/// A stall or a building that the contract trader lets.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Premises {
    pub name: String,
    pub area: Area,
    /// A day's.
    pub rent: Gold,
}

/// What one town has to offer.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TownLand {
    /// The place whose contract trader lets these premises.
    pub town: Key,
    /// Places that a deed may claim although the town's guards watch them.
    #[serde(default)]
    pub commons: Vec<Key>,
    #[serde(default)]
    pub premises: Vec<Premises>,
}

pub struct LandTemplates {
    pub land: Vec<TownLand>,
}

impl LandTemplates {
    pub(super) fn load(sources: &ContentFiles, base: &BaseTemplates) -> LandTemplates {
        let (mut land, mut areas) = (Vec::new(), Vec::<Area>::new());
        for entry in sources.list::<TownLand>("templates/data/land/", "land", "town") {
            for id in entry.commons.iter().chain([&entry.town]) {
                entry.refer("place", id, &base.places);
            }
            for Premises { name, area, .. } in &entry.premises {
                let fits = |low: u16, high: u16| high.checked_sub(low).is_some_and(|span| span < MAX_PLOT_SIDE);
                let cause = format!("premises are 1 to {MAX_PLOT_SIDE} tiles a side");
                entry.ensure(fits(area.x1, area.x2) && fits(area.y1, area.y2), name, &cause);
                entry.ensure(!areas.iter().any(|other| other.overlaps(area)), name, "these overlap other premises");
                areas.push(*area);
            }
            land.push(entry.value);
        }
        LandTemplates { land }
    }
}
