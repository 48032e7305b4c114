//! What can be typed before the first room.

use std::net::{IpAddr, SocketAddr};

use liegeward_core::{
    host::{Hub, LoginIntent},
    model::words,
    rules::cluster,
    text::{Line, LoginRequest, Tone, verb_of},
};

liegeward_core::messages! {
    HOW_TO_CREATE("telnet-how-to-create") = "New here? Type `create NAME PASSWORD`.";
    HOW_TO_CONNECT("telnet-how-to-connect") = "Coming back? Type `connect NAME PASSWORD`.";
    HOW_TO_HIDE_PASSWORD("telnet-how-to-hide-password") =
        "Leave the password off to type it unseen. `password NAME` changes it.";
    HOW_TO_USE_SCREEN_READER("telnet-how-to-use-screen-reader") =
        "If you use a screen reader, type `screenreader` first.";
    WELCOME("telnet-welcome") = "Welcome to { $shard }.";
    PLAYERS_ONLINE("telnet-players-online") = "{ $count } { $count ->
        [one] player
        *[other] players
    } online.";
    UNENCRYPTED("telnet-unencrypted") = "Others on the network can read this connection, and your password with it.";
    SAFE_BY_SSH("telnet-safe-by-ssh") = "Safer, and with a full screen: ssh -p { $port } NAME@{ $host }";
    SAFE_BY_TLS("telnet-safe-by-tls") = "Safer, in a MUD client: TLS on port { $port } of { $host }";
}

/// Where the encrypted ports listen.
#[derive(Clone, Copy, Default)]
pub struct SafePorts {
    pub ssh: Option<SocketAddr>,
    pub tls: Option<SocketAddr>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    LogIn(LoginRequest, Option<String>),
    ChangePassword(String),
    ScreenReader(bool),
    ServerStatus,
    Who,
    Quit,
    Nothing,
    /// The line is never shown back, since it may be a password.
    Unclear,
}

pub fn instructions() -> Vec<Line> {
    let ways = [HOW_TO_CREATE, HOW_TO_CONNECT, HOW_TO_HIDE_PASSWORD, HOW_TO_USE_SCREEN_READER];
    ways.map(|way| Line::quoting(Tone::Plain, way)).into()
}

pub fn banner(hub: &Hub) -> Vec<Line> {
    let settings = &hub.content().settings;
    let name = Line::new(Tone::Heading, WELCOME.with("shard", &settings.server.name));
    let greeting = Line::each(Tone::Plain, &settings.telnet.greeting);
    [vec![Line::default(), name], greeting, vec![Line::default()], instructions()].concat()
}

impl SafePorts {
    /// Only a port that this client can reach is named. One that listens on every address has no name that we know.
    pub(crate) fn advice(self, client: IpAddr) -> Vec<Line> {
        let mut lines = Vec::new();
        for (advice, address) in [(SAFE_BY_SSH, self.ssh), (SAFE_BY_TLS, self.tls)] {
            let Some(address) = address else { continue };
            if !address.ip().is_loopback() || client.to_canonical().is_loopback() {
                let host = if address.ip().is_unspecified() { "HOST".to_owned() } else { address.ip().to_string() };
                lines.push(Line::plain(advice.with("port", address.port().to_string()).with("host", host)));
            }
        }
        if !lines.is_empty() {
            lines.insert(0, Line::plain(UNENCRYPTED));
        }
        lines
    }
}

/// Names are for those who have logged in.
pub fn head_count(hub: &Hub) -> Line {
    Line::plain(PLAYERS_ONLINE.with("count", hub.players_online()))
}

pub fn parse(line: &str) -> Request {
    let (verb, rest) = verb_of(line.trim_start_matches('\u{FEFF}'));
    let purpose = match (verb.as_str(), rest.to_lowercase().as_str()) {
        ("", _) => return Request::Nothing,
        ("screenreader", "" | "on") => return Request::ScreenReader(true),
        ("screenreader", "off") => return Request::ScreenReader(false),
        ("mssp-request", "") => return Request::ServerStatus,
        ("who", "") => return Request::Who,
        ("quit", "") => return Request::Quit,
        // A web page can make a browser post lines to this port.
        ("get" | "post" | "put", request) if request.contains(" http/") => return Request::Quit,
        (_, "") => return Request::Unclear,
        ("password", _) => return Request::ChangePassword(words::clean_line(rest.trim_matches('"'))),
        ("create", _) => LoginIntent::Create,
        ("connect" | "co" | "login", _) => LoginIntent::Connect,
        _ => return Request::Unclear,
    };
    let quoted = rest.strip_prefix('"').and_then(|rest| rest.split_once('"'));
    let (name, password) = quoted.map_or_else(|| first_word(rest), |(name, password)| (name, password.trim()));
    Request::LogIn(LoginRequest::new(purpose, name), (!password.is_empty()).then(|| password.to_owned()))
}

/// A client that stores a login sends the name alone, and then the password. Any other word is taken for a newcomer's
/// guess, whose next line must not be swallowed as a password.
pub fn bare_name(hub: &Hub, line: &str) -> Option<LoginRequest> {
    let request = LoginRequest::new(LoginIntent::Connect, line);
    let account = request.account.to_lowercase();
    let is_a_guess = ["help", "look", "create", "new", "connect", "login"].contains(&account.as_str());
    let is_known = hub.last_played(&account).is_some() || !cluster::characters_of(&hub.world(), &account).is_empty();
    (!is_a_guess && is_known).then_some(request)
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_be_quoted_and_a_password_may_hold_spaces() {
        let request =
            LoginRequest { purpose: LoginIntent::Connect, account: "Old Tom".into(), character: Some("Bess".into()) };
        let parsed = parse("\u{FEFF} CONNECT  \"Old Tom/Bess\"  open  Sesame ");
        assert_eq!(parsed, Request::LogIn(request, Some("open  Sesame".into())));
    }
}
