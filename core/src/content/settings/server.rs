//! `[server]` and `[limits]`.

use serde::{Deserialize, Serialize};

use super::Within;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Server {
    /// As players see it in a server list or a greeting.
    pub name: String,
    /// The memory that one password hash takes.
    pub password_hash_kib: Within<8, 1_048_576>,
}

impl Default for Server {
    fn default() -> Server {
        Server { name: "Liegeward".to_owned(), password_hash_kib: Within(19_456) }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub seconds_to_log_in: Within<1, 3600>,
    /// Output that may wait for a client before it is dropped.
    pub queued_output_kib: Within<64, 65_536>,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { seconds_to_log_in: Within(120), queued_output_kib: Within(1024) }
    }
}
