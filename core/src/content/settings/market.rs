//! `[ultima.market]`.

use serde::{Deserialize, Serialize};

use super::Bounded;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct MarketSettings {
    /// What a buyer pays on top of a merchant's price, for the kingdom's treasury.
    pub tax_percent: Bounded<0, 100>,
    /// How long what is sold to the market cannot be bought. Every ware outlasts the longest lock.
    pub lock_hours: Bounded<0, 84>,
}

impl Default for MarketSettings {
    fn default() -> MarketSettings {
        MarketSettings { tax_percent: Bounded(5), lock_hours: Bounded(84) }
    }
}
