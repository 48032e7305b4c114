//! `[server]` and `[limits]`.

use std::{fmt, net::SocketAddr, path::PathBuf, str::FromStr};

use serde::{Deserialize, Serialize};

use super::Within;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Server {
    /// As players see it in a server list or a greeting.
    pub name: String,
    /// The language of the messages, such as `de`. It decides which numbers take which plural.
    pub language: String,
    pub uo_listen: Listen,
    pub telnet_listen: Listen,
    /// Prometheus metrics and a health check, over HTTP.
    pub metrics_listen: Listen,
    /// A UO installation, whose maps take the place of the built-in ones.
    pub uo_files: Option<PathBuf>,
    /// Whether anyone may make an account by logging in.
    pub open_registration: bool,
    /// The memory that one password hash takes.
    pub password_hash_kib: Within<8, 1_048_576>,
    pub reload_on_save: bool,
    /// Zero for no backups.
    pub backup_every_minutes: Within<0, 525_600>,
    pub backups_kept: Within<1, 10_000>,
    pub log_level: LogLevel,
    pub log_days_kept: Within<1, 3650>,
}

impl Default for Server {
    fn default() -> Server {
        let loopback = |port| Listen(Some(SocketAddr::from(([127, 0, 0, 1], port))));
        Server {
            name: "Liegeward".to_owned(),
            language: "en".to_owned(),
            uo_listen: loopback(2593),
            telnet_listen: loopback(4000),
            metrics_listen: Listen(None),
            uo_files: None,
            open_registration: true,
            password_hash_kib: Within(19_456),
            reload_on_save: true,
            backup_every_minutes: Within(360),
            backups_kept: Within(28),
            log_level: LogLevel::Info,
            log_days_kept: Within(30),
        }
    }
}

/// An address and port, or `off`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Listen(pub Option<SocketAddr>);

impl FromStr for Listen {
    type Err = String;

    fn from_str(text: &str) -> Result<Listen, String> {
        match text.trim().to_lowercase().replace("localhost", "127.0.0.1").as_str() {
            "off" => Ok(Listen(None)),
            address => address.parse().map(|address| Listen(Some(address))).map_err(|_| {
                format!("`{text}` is neither `off` nor an IP address with a port, such as `127.0.0.1:4000`")
            }),
        }
    }
}

impl TryFrom<String> for Listen {
    type Error = String;

    fn try_from(text: String) -> Result<Listen, String> {
        text.parse()
    }
}

impl From<Listen> for String {
    fn from(listen: Listen) -> String {
        listen.to_string()
    }
}

impl fmt::Display for Listen {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Some(address) => address.fmt(out),
            None => out.write_str("off"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum LogLevel {
    Error,
    Warn,
    Info,
    Debug,
}

/// A limit of zero is no limit. What is counted for an address is counted over both listeners.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub seconds_to_log_in: Within<1, 3600>,
    /// Output that may wait for a client before it is dropped.
    pub queued_output_kib: Within<64, 65_536>,
    /// Over time. Ten seconds' worth may come at once.
    pub commands_per_second: Within<0, 100_000>,
    pub connections: Within<0, 1_000_000>,
    pub connections_per_address: Within<0, 1_000_000>,
    pub failed_logins_per_minute: Within<0, 100_000>,
    pub new_accounts_per_day: Within<0, 1_000_000>,
    /// Whether the limits on an address spare this machine's own.
    pub trust_loopback: bool,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            seconds_to_log_in: Within(120),
            queued_output_kib: Within(1024),
            commands_per_second: Within(50),
            connections: Within(10_000),
            connections_per_address: Within(32),
            failed_logins_per_minute: Within(10),
            new_accounts_per_day: Within(10),
            trust_loopback: true,
        }
    }
}
