//! What can be typed before the first room.

use std::{net::IpAddr, rc::Rc};

use liegeward_core::{
    host::{Credentials, Hub, Login, LoginIntent},
    model::{MobileId, words},
    protocol::{NewCharacter, Outcome},
    text::{Line, Tone, all_of, verb_of},
};

liegeward_core::messages! {
    NO_SUCH_CHARACTER("telnet-no-such-character") = "That account has no such character. It has { $names }.";
    NAME_IT("telnet-name-your-character") = "{ $refusal } Give your character another: `connect { $account }/NAME`";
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
    OTHER_CHARACTERS("telnet-other-characters") =
        "You also have { $names }. To play another: `connect { $account }/NAME`.";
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

#[derive(Debug, PartialEq, Eq)]
pub struct LoginRequest {
    pub purpose: LoginIntent,
    account: String,
    character: Option<String>,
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
    (!is_a_guess && hub.last_played(&account).is_some()).then_some(request)
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

impl LoginRequest {
    /// The name is `ACCOUNT` or `ACCOUNT/CHARACTER`.
    pub fn new(purpose: LoginIntent, name: &str) -> LoginRequest {
        let (account, character) = match name.split_once('/') {
            Some((account, character)) => (account, Some(words::clean_line(character))),
            None => (name, None),
        };
        LoginRequest { purpose, account: words::clean_line(account), character }
    }

    fn character_name(&self) -> &str {
        self.character.as_ref().unwrap_or(&self.account)
    }

    /// So that no password is asked for, and no account made, for a name that a character cannot have.
    pub fn check(&self, hub: &Hub) -> Outcome {
        if self.purpose == LoginIntent::Create {
            hub.check_character_name(self.character_name()).map(drop)
        } else {
            Ok(())
        }
    }

    pub async fn log_in(&self, hub: &Hub, password: String, address: IpAddr) -> Outcome<Rc<Login>> {
        Ok(hub.log_in(Credentials { name: self.account.clone(), password, address }, self.purpose).await?)
    }

    /// The character to play, and a word about the account's others.
    pub fn choose_character(&self, hub: &Hub, account: &str) -> Outcome<(MobileId, Option<Line>)> {
        let characters = hub.characters(account);
        let Some(last_played) = hub.last_played(account).filter(|_| !characters.is_empty()) else {
            let made = hub.create_character(account, &NewCharacter::named(self.character_name()));
            return made
                .map(|character| (character, None))
                .map_err(|refusal| NAME_IT.with("refusal", refusal).with("account", account).into());
        };
        let names = |but: Option<MobileId>| {
            let others = characters.iter().filter(|&&(id, _)| Some(id) != but);
            all_of(&others.map(|(_, name)| name.to_string()).collect::<Vec<_>>())
        };
        let chosen = match &self.character {
            Some(wanted) => characters.iter().find(|(_, name)| name.eq_ignore_ascii_case(wanted)).map(|&(id, _)| id),
            None => Some(last_played),
        };
        let chosen = chosen.ok_or_else(|| NO_SUCH_CHARACTER.with("names", names(None)))?;
        let others = OTHER_CHARACTERS.with("names", names(Some(chosen))).with("account", account);
        Ok((chosen, (characters.len() > 1).then(|| Line::quoting(Tone::Faint, others))))
    }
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
