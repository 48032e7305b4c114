//! `[telnet]`.

use std::{net::SocketAddr, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::Bounded;
use crate::content::span::{BoundedDuration, Minutes};

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct TelnetSettings {
    /// Shown under the server's name, before the login.
    pub greeting: String,
    /// How long a character stays in the world after its link has dropped.
    pub seconds_to_resume: Bounded<0, 3600>,
    /// A player who types nothing for this long is logged out.
    pub idle_minutes: Minutes<1, 10_080>,
    /// A second port, which speaks telnet inside TLS.
    pub tls_listen: Option<SocketAddr>,
    /// PEM files. A relative path starts in the world's folder.
    pub tls_certificate: PathBuf,
    pub tls_key: PathBuf,
}

impl Default for TelnetSettings {
    fn default() -> TelnetSettings {
        TelnetSettings {
            greeting: "Hire a fighter, tame a horse, keep a servant.".to_owned(),
            seconds_to_resume: Bounded(60),
            idle_minutes: BoundedDuration(180.0),
            tls_listen: None,
            tls_certificate: "certificate.pem".into(),
            tls_key: "key.pem".into(),
        }
    }
}
