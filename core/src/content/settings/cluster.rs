//! `[cluster]`.

use std::{fmt, time::Duration};

use serde::{Deserialize, Serialize};

use super::Bounded;
use crate::model::Key;

const MAX_REALM_BYTES: usize = 24;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClusterSettings {
    /// Empty for a world that is alone.
    pub url: Secret,
    pub realm: RealmName,
    /// The name or address by which players reach this machine. Empty for the address that each port listens on.
    pub host: String,
    /// How old a realm's backup may be, and still be restored.
    pub log_days: Bounded<1, 3650>,
}

impl Default for ClusterSettings {
    fn default() -> ClusterSettings {
        ClusterSettings {
            url: Secret::default(),
            realm: RealmName::default(),
            host: String::new(),
            log_days: Bounded(30),
        }
    }
}

impl ClusterSettings {
    pub fn is_on(&self) -> bool {
        !self.url.0.trim().is_empty()
    }

    pub fn log_span(&self) -> Duration {
        Duration::from_hours(24) * self.log_days.0
    }
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Secret(pub String);

impl fmt::Debug for Secret {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("(secret)")
    }
}

/// In lower case.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub struct RealmName(pub Key);

impl TryFrom<String> for RealmName {
    type Error = String;

    fn try_from(name: String) -> Result<RealmName, String> {
        let name = name.trim().to_lowercase();
        let fits = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        if name.len() > MAX_REALM_BYTES || !name.chars().all(fits) {
            return Err(format!("a realm's name is up to {MAX_REALM_BYTES} letters, digits, hyphens and underscores"));
        }
        Ok(RealmName(name.into()))
    }
}
