//! An account: a password, and the characters that it opens.

use serde::{Deserialize, Serialize};

use super::{MobileId, Props};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Account {
    /// An Argon2 hash in PHC form. The consoles' account has none, so that nobody reaches it from the network.
    pub password: Option<String>,
    pub characters: Vec<MobileId>,
    pub last_played: Option<MobileId>,
    pub ban: Option<Ban>,
    /// What frontends keep for the player: options, aliases and how far the tips have got.
    pub preferences: Props,
}

impl Account {
    /// Holds the characters of the local consoles. The brackets keep it out of reach of any login.
    pub const CONSOLE: &str = "(console)";
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ban {
    pub reason: String,
}
