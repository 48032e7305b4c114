//! Kingdoms: `[[kingdom]]` in `templates/data/kingdoms*.toml`, and `[[office]]` in `templates/data/offices*.toml`.

mod vendors;

use serde::Deserialize;
pub use vendors::{ALL_SPECIALTIES, Blackout, Specialty, Vendors};

use super::{BaseTemplates, Catalogue, ContentResult, Sources};
use crate::model::Key;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kingdom {
    pub name: String,
    /// The id of a place.
    pub capital: Key,
    /// Whether new characters belong to it.
    #[serde(default)]
    pub first: bool,
}

/// Every kingdom has each office.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Office {
    pub name: String,
}

pub struct Data {
    pub kingdoms: Catalogue<Kingdom>,
    pub offices: Catalogue<Office>,
    pub vendors: Vendors,
}

impl Data {
    pub(super) fn load(sources: &Sources, basics: &BaseTemplates) -> ContentResult<Data> {
        let kingdoms = sources.catalogue::<Kingdom>("templates/data/kingdoms", "kingdom", |kingdom| {
            kingdom.refer("place", &kingdom.capital, &basics.places).map(drop)
        })?;
        let offices = sources.catalogue("templates/data/offices", "office", |_| Ok(()))?;
        Ok(Data { vendors: Vendors::load(sources, basics, &kingdoms)?, kingdoms, offices })
    }
}
