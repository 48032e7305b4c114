//! Answers a client's requests. It may log in and start one console. russh refuses whatever is not named here, which is
//! every kind of forwarding.

use std::borrow::Cow;

use liegeward_tui::{remote::Terminal, screen::Palette};
use russh::{
    Channel, ChannelId, Error, MethodKind, MethodSet, Pty,
    server::{self, Auth, ChannelOpenHandle, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey},
};
use tokio::sync::oneshot;

use crate::calls::{Call, Caller, Dialogue};

pub const METHODS: &[MethodKind] = &[MethodKind::PublicKey, MethodKind::KeyboardInteractive, MethodKind::Password];
/// These would bring the character into the world, only to be told that there is no such command.
const FILE_TRANSFERS: [&str; 2] = ["scp", "rsync"];

/// What a client has asked to be run.
pub struct Start {
    pub channel: Channel<Msg>,
    pub terminal: Option<Terminal>,
    /// The terminal cannot move its cursor.
    pub is_dumb: bool,
    pub command: Option<String>,
}

pub struct Handler {
    caller: Caller,
    /// Taken by the connection's one console.
    starter: Option<oneshot::Sender<Start>>,
    start: Option<Start>,
    no_color: String,
    colorterm: String,
}

impl Handler {
    pub fn new(caller: Caller, starter: oneshot::Sender<Start>) -> Handler {
        Handler { caller, starter: Some(starter), start: None, no_color: String::new(), colorterm: String::new() }
    }

    fn start(&mut self, channel: ChannelId, command: Option<String>, session: &mut Session) -> Result<(), Error> {
        let Some((mut start, starter)) = self.start.take().zip(self.starter.take()) else {
            return session.channel_failure(channel);
        };
        if let Some(terminal) = &mut start.terminal {
            let palette = Palette::from_variables(&self.no_color, &self.colorterm);
            terminal.palette = if start.is_dumb { Palette::Plain } else { palette };
        }
        starter.send(Start { command, ..start }).ok();
        session.channel_success(channel)
    }
}

/// A refusal leaves every method open.
fn verdict(is_accepted: bool) -> Auth {
    if is_accepted { Auth::Accept } else { refusal_leaving(METHODS) }
}

fn refusal_leaving(methods: &[MethodKind]) -> Auth {
    Auth::Reject { proceed_with_methods: Some(MethodSet::from(methods)), partial_success: false }
}

impl server::Handler for Handler {
    type Error = Error;

    async fn auth_publickey_offered(&mut self, user: &str, offer: PublicKeyOffer<'_>) -> Result<Auth, Error> {
        let (user, key) = (user.to_owned(), offer.public_key.clone());
        self.caller.call(|reply| Call::HasKey { user, key, reply }).await.map(verdict)
    }

    async fn auth_publickey(&mut self, user: &str, verified: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        let (user, key) = (user.to_owned(), verified.public_key.clone());
        self.caller.call(|reply| Call::LogInByKey { user, key, reply }).await.map(verdict)
    }

    /// It makes no account, since a mistyped name would make one too.
    async fn auth_password(&mut self, user: &str, password: &str) -> Result<Auth, Error> {
        let (user, password) = (user.to_owned(), password.to_owned());
        self.caller.call(|reply| Call::LogInByPassword { user, password, reply }).await.map(verdict)
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _submethods: &str,
        response: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        let answers = response.map(|answers| answers.map(|answer| String::from_utf8_lossy(&answer).into()).collect());
        let user = user.to_owned();
        Ok(match self.caller.call(|reply| Call::Converse { user, answers, reply }).await? {
            Dialogue::Ask { text, questions } => Auth::Partial {
                name: Cow::Borrowed(""),
                instructions: text.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n").into(),
                prompts: questions.into_iter().map(|question| (question.into(), false)).collect::<Vec<_>>().into(),
            },
            Dialogue::Accepted => Auth::Accept,
            // A client that has been through the questions need not ask for the password all over again.
            Dialogue::Refused => refusal_leaving(&[MethodKind::PublicKey, MethodKind::KeyboardInteractive]),
        })
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if self.start.is_none() && self.starter.is_some() {
            self.start = Some(Start { channel, terminal: None, is_dumb: false, command: None });
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _pixels_wide: u32,
        _pixels_high: u32,
        _modes: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        let Some(start) = &mut self.start else { return session.channel_failure(channel) };
        start.terminal = Some(Terminal::new(columns, rows));
        start.is_dumb = matches!(term, "" | "dumb" | "unknown");
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        match name {
            "NO_COLOR" => value.clone_into(&mut self.no_color),
            "COLORTERM" => value.clone_into(&mut self.colorterm),
            _ => return session.channel_failure(channel),
        }
        session.channel_success(channel)
    }

    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Result<(), Error> {
        self.start(channel, None, session)
    }

    async fn exec_request(&mut self, channel: ChannelId, command: &[u8], session: &mut Session) -> Result<(), Error> {
        let command = String::from_utf8_lossy(command).into_owned();
        if command.split_whitespace().next().is_some_and(|program| FILE_TRANSFERS.contains(&program)) {
            return session.channel_failure(channel);
        }
        self.start(channel, Some(command), session)
    }

    async fn subsystem_request(&mut self, channel: ChannelId, _: &str, session: &mut Session) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _single_connection: bool,
        _protocol: &str,
        _cookie: &str,
        _screen: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }
}
