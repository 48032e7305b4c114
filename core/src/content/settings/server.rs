//! `[server]` and `[limits]`.

use std::{fmt, net::SocketAddr, path::PathBuf, str::FromStr};

use serde::{Deserialize, Serialize};

use super::Bounded;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct ServerSettings {
    /// As players see it in a server list or a greeting.
    pub name: String,
    /// The language of the messages, such as `de`. It decides which numbers take which plural.
    pub language: String,
    pub uo_listen: ListenAddress,
    pub telnet_listen: ListenAddress,
    pub ssh_listen: ListenAddress,
    /// Prometheus metrics and a health check, over HTTP.
    pub metrics_listen: ListenAddress,
    /// A UO installation, whose maps take the place of the built-in ones.
    pub uo_files: Option<PathBuf>,
    /// Whether anyone may make an account by logging in.
    pub open_registration: bool,
    /// Of a new password, in characters.
    pub min_password_length: Bounded<1, 16>,
    /// The memory that one password hash takes.
    pub password_hash_kib: Bounded<8, 1_048_576>,
    /// How long staff can bring a deleted character back, in real days.
    pub deleted_characters_days: Bounded<0, 365>,
    pub reload_on_save: bool,
    /// Zero for no backups.
    pub backup_every_minutes: Bounded<0, 525_600>,
    pub backups_kept: Bounded<1, 10_000>,
    pub log_level: LogLevel,
    pub log_days_kept: Bounded<1, 3650>,
    /// Past this, the day's oldest lines make way.
    pub log_mib_per_day: Bounded<1, 100_000>,
}

impl Default for ServerSettings {
    fn default() -> ServerSettings {
        let loopback = |port| ListenAddress(Some(SocketAddr::from(([127, 0, 0, 1], port))));
        ServerSettings {
            name: "Liegeward".to_owned(),
            language: "en".to_owned(),
            uo_listen: loopback(2593),
            telnet_listen: loopback(4000),
            ssh_listen: loopback(4022),
            metrics_listen: ListenAddress(None),
            uo_files: None,
            open_registration: true,
            min_password_length: Bounded(8),
            password_hash_kib: Bounded(19_456),
            deleted_characters_days: Bounded(7),
            reload_on_save: true,
            backup_every_minutes: Bounded(360),
            backups_kept: Bounded(28),
            log_level: LogLevel::Info,
            log_days_kept: Bounded(30),
            log_mib_per_day: Bounded(20),
        }
    }
}

/// An address and port, or `off`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct ListenAddress(pub Option<SocketAddr>);

impl FromStr for ListenAddress {
    type Err = String;

    fn from_str(text: &str) -> Result<ListenAddress, String> {
        match text.trim().to_lowercase().replace("localhost", "127.0.0.1").as_str() {
            "off" => Ok(ListenAddress(None)),
            address => address.parse().map(|address| ListenAddress(Some(address))).map_err(|_| {
                format!("`{text}` is neither `off` nor an IP address with a port, such as `127.0.0.1:4000`")
            }),
        }
    }
}

impl TryFrom<String> for ListenAddress {
    type Error = String;

    fn try_from(text: String) -> Result<ListenAddress, String> {
        text.parse()
    }
}

impl From<ListenAddress> for String {
    fn from(listen: ListenAddress) -> String {
        listen.to_string()
    }
}

impl fmt::Display for ListenAddress {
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

/// A limit of zero is no limit. What is counted for an address is counted over all listeners.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct LimitSettings {
    pub seconds_to_log_in: Bounded<1, 3600>,
    /// Output that may wait for a client before it is dropped.
    pub queued_output_kib: Bounded<64, 65_536>,
    /// For one connection. Work that takes long, or changes what others see, counts as more commands.
    pub commands_per_second: Bounded<0, 100_000>,
    pub connections: Bounded<0, 1_000_000>,
    pub connections_per_address: Bounded<0, 1_000_000>,
    pub failed_logins_per_minute: Bounded<0, 100_000>,
    /// Of one account from one address.
    pub logins_per_minute: Bounded<0, 100_000>,
    pub new_accounts_per_day: Bounded<0, 1_000_000>,
    /// How many of those get starting gold.
    pub purses_per_day: Bounded<0, 1_000_000>,
    /// Whether the limits on an address spare this machine's own.
    pub trust_loopback: bool,
}

impl LimitSettings {
    pub fn queued_output_bytes(&self) -> usize {
        self.queued_output_kib.0 as usize * 1024
    }
}

impl Default for LimitSettings {
    fn default() -> LimitSettings {
        LimitSettings {
            seconds_to_log_in: Bounded(120),
            queued_output_kib: Bounded(1024),
            commands_per_second: Bounded(50),
            connections: Bounded(10_000),
            connections_per_address: Bounded(32),
            failed_logins_per_minute: Bounded(10),
            logins_per_minute: Bounded(10),
            new_accounts_per_day: Bounded(10),
            purses_per_day: Bounded(3),
            trust_loopback: true,
        }
    }
}
