//! `[ultima.social]`.

use serde::{Deserialize, Serialize};

use super::Bounded;
use crate::content::span::{BoundedDuration, Seconds};

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct SocialSettings {
    /// What one account may say, send or offer over time. Zero is no limit.
    pub lines_per_minute: Bounded<0, 60_000>,
    pub lines_at_once: Bounded<1, 1000>,
    /// The wait after an offer that was not accepted. It doubles with each further one.
    pub offer_cooldown_seconds: Seconds<0, 3600>,
    pub ask_before_trading: bool,
    /// The players' letters that a mailbox holds. Zero turns mail off.
    pub letters: Bounded<0, 200>,
    /// What a board holds. Zero turns posting off.
    pub notices: Bounded<0, 200>,
    /// A UO client's window has room for ten. Less than two turns parties off.
    pub party_size: Bounded<0, 10>,
    /// Zero turns the founding of guilds off.
    pub guild_size: Bounded<0, 5000>,
}

impl Default for SocialSettings {
    fn default() -> SocialSettings {
        SocialSettings {
            lines_per_minute: Bounded(30),
            lines_at_once: Bounded(20),
            offer_cooldown_seconds: BoundedDuration(30.0),
            ask_before_trading: true,
            letters: Bounded(50),
            notices: Bounded(50),
            party_size: Bounded(10),
            guild_size: Bounded(500),
        }
    }
}
