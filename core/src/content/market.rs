//! The wares of the market.

use super::{Basics, Loaded, Sources};

pub struct Data {}

impl Data {
    pub(super) fn load(_sources: &Sources, _basics: &Basics) -> Loaded<Data> {
        Ok(Data {})
    }
}
