//! Kingdoms: `[[kingdom]]` in `templates/data/kingdoms*.toml`.

use serde::Deserialize;

use super::{Basics, Catalogue, Loaded, Sources};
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

pub struct Data {
    pub kingdoms: Catalogue<Kingdom>,
}

impl Data {
    pub(super) fn load(sources: &Sources, basics: &Basics) -> Loaded<Data> {
        let kingdoms = sources.catalogue::<Kingdom>("templates/data/kingdoms", "kingdom", |kingdom| {
            kingdom.refer("place", &kingdom.capital, &basics.places).map(drop)
        })?;
        Ok(Data { kingdoms })
    }
}
