//! A kingdom and its offices.

use serde::Deserialize;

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
