//! MSSP: the facts that MUD listings collect.

use std::time::UNIX_EPOCH;

use liegeward_core::model::words;

use crate::lobby::Lobby;

const VARIABLE: char = '\x01';
const VALUE: char = '\x02';

fn facts(lobby: &Lobby) -> Vec<(&'static str, String)> {
    let settings = &lobby.hub().content().settings;
    let mut facts = vec![
        ("NAME", words::clean_line(&settings.server.name)),
        ("PLAYERS", lobby.hub().players_online().to_string()),
        ("UPTIME", lobby.opened.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs().to_string()),
        ("CODEBASE", format!("Liegeward {}", env!("CARGO_PKG_VERSION"))),
        ("GENRE", "Fantasy".to_owned()),
        ("LANGUAGE", "English".to_owned()),
    ];
    facts.extend(["ANSI", "UTF-8", "GMCP", "MCCP"].map(|feature| (feature, "1".to_owned())));
    facts.extend(settings.telnet.tls_listen.map(|address| ("SSL", address.port().to_string())));
    facts
}

pub fn subnegotiation(lobby: &Lobby) -> String {
    facts(lobby).iter().map(|(name, value)| format!("{VARIABLE}{name}{VALUE}{value}")).collect()
}

/// For crawlers that type `MSSP-REQUEST` and do not negotiate.
pub fn plain_text(lobby: &Lobby) -> String {
    let rows: String = facts(lobby).iter().map(|(name, value)| format!("{name}\t{value}\r\n")).collect();
    format!("\r\nMSSP-REPLY-START\r\n{rows}MSSP-REPLY-END\r\n")
}
