//! `[ultima.market]`.

use serde::{Deserialize, Serialize};

use super::Within;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Market {
    /// What a buyer pays on top of a merchant's price, for the kingdom's treasury.
    pub tax_percent: Within<0, 100>,
}

impl Default for Market {
    fn default() -> Market {
        Market { tax_percent: Within(5) }
    }
}
