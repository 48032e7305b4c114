//! A connection before its first room: the greeting, the login and changing a password.

use std::time::Duration;

use liegeward_core::{
    host::{Credentials, LoginIntent, RateLimitedInput},
    protocol::{Failure, FrontendKind, Message, Outcome},
    text::{JoinOptions, Line, LoginRequest, Tone},
};
use tokio::time::timeout;

use super::{Connection, End, Given};
use crate::{
    gmcp::{self, StoredLogin},
    login::{self, Request},
    mssp,
    resumable::SessionClaim,
};

liegeward_core::messages! {
    SCREEN_READER_ON("telnet-screen-reader-on") = "Screenreader is now on.";
    SCREEN_READER_OFF("telnet-screen-reader-off") = "Screenreader is now off.";
    FAREWELL("telnet-farewell") = "Farewell.";
    TOO_MANY_LINES("telnet-too-many-lines") = "That is too many lines with no login. Come again.";
    PASSWORD("telnet-password") = "Password:";
    PASSWORD_AGAIN("telnet-password-again") = "The same again:";
    NO_ACCOUNT_MADE("telnet-no-account-made") = "Those two differ. No account was made.";
    OLD_PASSWORD("telnet-old-password") = "Old password:";
    NEW_PASSWORD("telnet-new-password") = "New password:";
    NEW_PASSWORD_AGAIN("telnet-new-password-again") = "The new one again:";
    PASSWORD_CHANGED("telnet-password-changed") = "Your password is changed.";
    PASSWORDS_DIFFER("telnet-passwords-differ") = "Those two differ. Your password is as it was.";
    RESUMED("telnet-resumed") = "You take up where you left off.";
}

/// A login waits this long for a client to finish saying what it is, since that decides how the first room is shown.
const TIME_FOR_INTRODUCTIONS: Duration = Duration::from_secs(1);
const MOST_LINES_BEFORE_LOGIN: usize = 100;

impl Connection<'_> {
    async fn ask(&mut self, prompt: &str) -> Result<Given, End> {
        self.limiter.wait_until_allowed().await;
        loop {
            self.screen.prompt(&mut self.transport.terminal, || Line::plain(prompt));
            match self.take_next()? {
                Some(given) => {
                    self.limiter.count(RateLimitedInput::Command);
                    return Ok(given);
                }
                None if self.transport.is_spent => return Err(End::Dropped),
                None => self.transport.exchange().await.map_err(|_| End::Dropped)?,
            }
        }
    }

    pub(super) async fn log_in(&mut self, advice: Vec<Line>) -> Result<SessionClaim, End> {
        self.print(login::banner(self.lobby.hub()));
        self.print(advice);
        for _ in 0..MOST_LINES_BEFORE_LOGIN {
            let attempt = match self.ask("> ").await? {
                Given::Line(line) => self.answer(&line).await?,
                Given::Login(stored) => Some(self.enter_with(stored).await),
            };
            match attempt {
                Some(Ok(claim)) => return Ok(claim),
                Some(Err(refusal)) => self.print(Line::each(Tone::Failure, refusal)),
                None => {}
            }
        }
        Err(End::Closed(Some(TOO_MANY_LINES)))
    }

    /// Returns how the login went, if the line asked for one.
    async fn answer(&mut self, line: &str) -> Result<Option<Outcome<SessionClaim>>, End> {
        match login::parse(line) {
            Request::LogIn(request, password) => return self.admit(request, password).await.map(Some),
            Request::ChangePassword(name) => self.change_password(name).await?,
            Request::ScreenReader(on) => {
                self.screen.options.screen_reader = on;
                self.print([Line::plain(if on { SCREEN_READER_ON } else { SCREEN_READER_OFF })]);
            }
            Request::ServerStatus => self.transport.terminal.write(&mssp::plain_text(self.lobby)),
            Request::Who => self.print([login::head_count(self.lobby.hub())]),
            Request::Quit => return Err(End::Closed(Some(FAREWELL))),
            Request::Nothing => {}
            Request::Unclear => match login::bare_name(self.lobby.hub(), line) {
                Some(request) => return self.admit(request, None).await.map(Some),
                None => self.print(login::instructions()),
            },
        }
        Ok(None)
    }

    async fn enter_with(&mut self, StoredLogin { name, password }: StoredLogin) -> Outcome<SessionClaim> {
        let entered = self.enter(LoginRequest::new(LoginIntent::Connect, &name), password).await;
        gmcp::tell_login_result(&mut self.transport.terminal, entered.as_ref().err().map(Failure::message));
        entered
    }

    async fn admit(&mut self, request: LoginRequest, password: Option<String>) -> Result<Outcome<SessionClaim>, End> {
        if let Err(refusal) = request.check(self.lobby.hub()) {
            return Ok(Err(refusal));
        }
        if let Some(password) = password {
            return Ok(self.enter(request, password).await);
        }
        let password = self.ask_unseen(PASSWORD).await?;
        if request.purpose == LoginIntent::Create && password != self.ask_unseen(PASSWORD_AGAIN).await? {
            return Ok(Err(NO_ACCOUNT_MADE.into()));
        }
        Ok(self.enter(request, password).await)
    }

    async fn change_password(&mut self, name: String) -> Result<(), End> {
        let password = self.ask_unseen(OLD_PASSWORD).await?;
        let new = self.ask_unseen(NEW_PASSWORD).await?;
        let news = if new == self.ask_unseen(NEW_PASSWORD_AGAIN).await? {
            let credentials = Credentials { name, password, address: self.address };
            let changed = self.lobby.hub().change_password(credentials, new).await;
            changed.map_or_else(|error| Line::new(Tone::Failure, error), |()| Line::plain(PASSWORD_CHANGED))
        } else {
            Line::new(Tone::Failure, PASSWORDS_DIFFER)
        };
        self.print([news]);
        Ok(())
    }

    async fn ask_unseen(&mut self, prompt: Message) -> Result<String, End> {
        self.transport.terminal.hide_input();
        let secret = loop {
            if let Given::Line(line) = self.ask(&format!("{prompt} ")).await? {
                break line;
            }
        };
        self.transport.terminal.show_input();
        // The player's Enter was not shown either.
        self.transport.terminal.write("\r\n");
        Ok(secret.trim().to_owned())
    }

    async fn enter(&mut self, request: LoginRequest, password: String) -> Outcome<SessionClaim> {
        let login = request.log_in(self.lobby.hub(), password, self.address).await?;
        let introductions = async {
            while self.transport.terminal.is_introducing_itself() && self.transport.exchange().await.is_ok() {}
        };
        timeout(TIME_FOR_INTRODUCTIONS, introductions).await.ok();
        login.check()?;
        let (character, others) =
            request.choose_character(self.lobby.hub(), &login.account, FrontendKind::Telnet, "connect")?;
        login.plays(character);
        self.login = Some(login);
        self.print(others);

        let screen_reader = self.screen.options.screen_reader || self.transport.terminal.has_screen_reader();
        let width = self.transport.terminal.width;
        let Some(claim) = self.lobby.resume(character) else {
            let arrival =
                JoinOptions { keeps_chats: true, teaches: true, screen_reader, width, ..JoinOptions::default() };
            return self.lobby.enter(character, arrival);
        };
        if screen_reader {
            claim.session().use_screen_reader();
        }
        self.screen.options = claim.session().options();
        self.print(Line::each(Tone::Notice, RESUMED));
        claim.session().set_width(width);
        claim.session().reorient();
        Ok(claim)
    }
}
