//! The passwords that a client is asked for: to come back, to make an account, or to change one.

use std::{net::IpAddr, rc::Rc};

use liegeward_core::{
    host::{Credentials, Hub, Login, LoginError, LoginIntent},
    protocol::Outcome,
    text::{Line, LoginRequest, Tone},
};

use crate::calls::Dialogue;

liegeward_core::messages! {
    WELCOME("ssh-welcome") = "Welcome to { $shard }. There is no account called { $account } yet.";
    HOW_TO_CREATE("ssh-how-to-create") = "To make it, choose a password of { $least } characters or more.";
    HOW_TO_USE_SCREEN_READER("ssh-how-to-use-screen-reader") =
        "If you use a screen reader, type `screenreader` as soon as you are in.";
    CHANGING("ssh-changing-password") = "A new password also removes the account's SSH keys.";
    PASSWORD("ssh-password") = "Password:";
    OLD_PASSWORD("ssh-old-password") = "Old password:";
    NEW_PASSWORD("ssh-new-password") = "New password:";
    AGAIN("ssh-new-password-again") = "The same again:";
    DIFFER("ssh-passwords-differ") = "Those two differ. Nothing was done.";
}

/// After an account's name, this asks to change its password. No name holds a `+`.
const CHANGE_SUFFIX: &str = "+password";

pub enum PasswordForm {
    Connect(LoginRequest),
    Create(LoginRequest),
    Change(LoginRequest),
}

impl PasswordForm {
    /// A name that no account has is a newcomer's, if anyone may make one.
    pub fn for_user(hub: &Hub, user: &str) -> Outcome<PasswordForm> {
        if let Some(name) = user.strip_suffix(CHANGE_SUFFIX) {
            return Ok(PasswordForm::Change(LoginRequest::new(LoginIntent::Connect, name)));
        }
        let request = LoginRequest::new(LoginIntent::Connect, user);
        if !hub.content().settings.server.open_registration || hub.has_account(&request.account)? {
            return Ok(PasswordForm::Connect(request));
        }
        let request = LoginRequest { purpose: LoginIntent::Create, ..request };
        request.check(hub)?;
        Ok(PasswordForm::Create(request))
    }

    pub fn dialogue(&self, hub: &Hub) -> Dialogue {
        let server = &hub.content().settings.server;
        let (text, questions) = match self {
            PasswordForm::Connect(_) => (vec![], vec![PASSWORD]),
            PasswordForm::Create(request) => {
                let welcome = WELCOME.with("shard", &server.name).with("account", &request.account);
                let how = HOW_TO_CREATE.with("least", server.min_password_length.0);
                (vec![welcome, how, HOW_TO_USE_SCREEN_READER], vec![NEW_PASSWORD, AGAIN])
            }
            PasswordForm::Change(_) => (vec![CHANGING], vec![OLD_PASSWORD, NEW_PASSWORD, AGAIN]),
        };
        Dialogue::Ask {
            text: text.into_iter().map(|sentence| Line::quoting(Tone::Plain, sentence)).collect(),
            questions: questions.iter().map(|question| format!("{question} ")).collect(),
        }
    }

    pub async fn submit(self, hub: &Hub, answers: &[String], address: IpAddr) -> Outcome<(Rc<Login>, LoginRequest)> {
        // Telnet takes the spaces off the ends too.
        let answers: Vec<_> = answers.iter().map(|answer| answer.trim()).collect();
        let (request, password) = match (self, answers.as_slice()) {
            (PasswordForm::Connect(request), &[password]) => (request, password),
            (PasswordForm::Create(request), &[new, again]) => {
                DIFFER.unless(new == again)?;
                (request, new)
            }
            (PasswordForm::Change(request), &[old, new, again]) => {
                DIFFER.unless(new == again)?;
                let credentials = Credentials { name: request.account.clone(), password: old.to_owned(), address };
                hub.change_password(credentials, new.to_owned()).await?;
                (request, new)
            }
            _ => return Err(LoginError::Wrong.into()),
        };
        Ok((request.log_in(hub, password.to_owned(), address).await?, request))
    }
}
