//! Which account and character a text player asks for, by telnet or by SSH.

use std::{net::IpAddr, rc::Rc};

use super::{Line, Tone, all_of};
use crate::{
    host::{Credentials, Hub, Login, LoginIntent},
    model::{MobileId, words},
    protocol::{FrontendKind, NewCharacter, Outcome},
    rules::voyages,
};

crate::messages! {
    NO_SUCH_CHARACTER("login-no-such-character") = "That account has no such character. It has { $names }.";
    NAME_IT("login-name-your-character") = "{ $refusal } Give your character another: `{ $command } { $account }/NAME`";
    OTHER_CHARACTERS("login-other-characters") =
        "You also have { $names }. To play another: `{ $command } { $account }/NAME`.";
}

#[derive(Debug, PartialEq, Eq)]
pub struct LoginRequest {
    pub purpose: LoginIntent,
    pub account: String,
    pub character: Option<String>,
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

    /// The character to play, and a word about the account's others. `command` is what a player types before a name.
    pub fn choose_character(
        &self,
        hub: &Hub,
        account: &str,
        frontend: FrontendKind,
        command: &str,
    ) -> Outcome<(MobileId, Option<Line>)> {
        let characters = hub.characters(account);
        let wanted = self.character.as_deref();
        if !characters.iter().any(|(_, name)| wanted.is_none_or(|wanted| name.eq_ignore_ascii_case(wanted))) {
            voyages::check_is_not_elsewhere(&hub.world(), account, wanted, frontend)?;
        }
        let Some(last_played) = hub.last_played(account).filter(|_| !characters.is_empty()) else {
            let advice = NAME_IT.with("command", command).with("account", account);
            let made = hub.create_character(account, &NewCharacter::named(self.character_name()));
            return made.map(|character| (character, None)).map_err(|refusal| advice.with("refusal", refusal).into());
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
        let others =
            OTHER_CHARACTERS.with("names", names(Some(chosen))).with("command", command).with("account", account);
        Ok((chosen, (characters.len() > 1).then(|| Line::quoting(Tone::Faint, others))))
    }
}
