//! `[ultima.voyages]`.

use serde::{Deserialize, Serialize};

use super::Bounded;
use crate::{
    content::span::{BoundedDuration, Minutes},
    model::Key,
};

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct VoyageSettings {
    /// How many times a character can sail in a row.
    pub at_once: Bounded<1, 1000>,
    /// After those, the wait for each further one.
    pub rest_minutes: Minutes<0, 10_080>,
    /// The props in which scripts keep a value of `world.now()`.
    pub time_props: Vec<Key>,
    /// The props in which scripts keep the id of a mobile or an item.
    pub id_props: Vec<Key>,
}

impl Default for VoyageSettings {
    fn default() -> VoyageSettings {
        VoyageSettings {
            at_once: Bounded(10),
            rest_minutes: BoundedDuration(10.0),
            time_props: vec!["horn_ready".into(), "chest_ready".into()],
            id_props: Vec::new(),
        }
    }
}
