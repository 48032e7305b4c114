//! `[ultima.careers]`. The pace and the caps are in `templates/data/careers.toml`.

use serde::{Deserialize, Serialize};

use super::Bounded;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct CareerSettings {
    pub growth: bool,
    pub experience_percent: Bounded<1, 10_000>,
    pub training: bool,
    pub rare_variants: bool,
}

impl Default for CareerSettings {
    fn default() -> CareerSettings {
        CareerSettings { growth: true, experience_percent: Bounded(100), training: true, rare_variants: true }
    }
}
