//! Food, resources, recipes and shops.

use serde::Deserialize;

use super::{Basics, Loaded, Sources};

/// The `food` of an item template.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Food {}

pub struct Data {}

impl Data {
    pub(super) fn load(_sources: &Sources, _basics: &Basics) -> Loaded<Data> {
        Ok(Data {})
    }
}
