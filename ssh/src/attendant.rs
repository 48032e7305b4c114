//! A connection's half on the world's thread: its login, and then its session.

use std::{net::IpAddr, rc::Rc};

use liegeward_core::{
    host::{Hub, Limiter, Login, LoginIntent, RateLimitedInput},
    protocol::{Failure, FrontendKind, Outcome},
    text::{Line, LoginRequest, Options, TextFrontend, Tone},
};
use liegeward_tui::{
    link::{self, ConsoleSession, Style},
    remote::TIME_TO_SAY_GOODBYE,
};
use russh::keys::PublicKey;
use tokio::{
    sync::mpsc,
    time::{Instant, timeout_at},
};

use crate::{
    calls::{Call, Dialogue, Entered, Reply},
    passwords::PasswordForm,
};

/// What a player types before the name of an account.
const COMMAND: &str = "ssh -l";

pub struct Attendant {
    frontend: TextFrontend,
    address: IpAddr,
    limiter: Rc<Limiter>,
    /// The questions that the client is answering.
    form: Option<PasswordForm>,
    /// Why a good key was refused. SSH has no words for that, so they wait for a dialogue.
    untold_refusal: Option<Failure>,
    login: Option<(Rc<Login>, LoginRequest)>,
}

impl Attendant {
    pub fn new(frontend: TextFrontend, address: IpAddr, limiter: Rc<Limiter>) -> Attendant {
        Attendant { frontend, address, limiter, form: None, untold_refusal: None, login: None }
    }

    fn hub(&self) -> &Hub {
        self.frontend.hub()
    }

    /// The connection is closed when this returns.
    pub async fn attend(mut self, mut calls: mpsc::Receiver<Call>) {
        let mut deadline = Instant::now() + self.hub().content().settings.limits.seconds_to_log_in.seconds();
        while let Ok(Some(call)) = timeout_at(deadline, calls.recv()).await {
            self.limiter.wait_until_allowed().await;
            self.limiter.count(RateLimitedInput::Command);
            match call {
                Call::HasKey { user, key, reply } => {
                    let request = LoginRequest::new(LoginIntent::Connect, &user);
                    reply.send(self.hub().has_ssh_key(&request.account, &key)).ok();
                }
                Call::LogInByKey { user, key, reply } => _ = reply.send(self.log_in_by_key(&user, &key)),
                Call::LogInByPassword { user, password, reply } => {
                    let form = PasswordForm::Connect(LoginRequest::new(LoginIntent::Connect, &user));
                    reply.send(self.submit(form, &[password]).await.is_ok()).ok();
                }
                Call::Converse { user, answers: None, reply } => _ = reply.send(self.ask(&user)),
                Call::Converse { answers: Some(answers), reply, .. } => _ = reply.send(self.hear(&answers).await),
                Call::Enter { style, columns, reply } => {
                    self.play(style, columns, reply).await;
                    deadline = Instant::now() + TIME_TO_SAY_GOODBYE;
                }
            }
            // A client that always has its next call ready is not given more time.
            if Instant::now() >= deadline {
                return;
            }
        }
    }

    fn log_in_by_key(&mut self, user: &str, key: &PublicKey) -> bool {
        let request = LoginRequest::new(LoginIntent::Connect, user);
        match self.hub().log_in_by_key(&request.account, key, self.address) {
            Ok(login) => self.login = Some((login, request)),
            Err(refusal) => self.untold_refusal = Some(refusal.into()),
        }
        self.login.is_some()
    }

    fn ask(&mut self, user: &str) -> Dialogue {
        let form = match &self.untold_refusal {
            Some(refusal) => Err(refusal.clone()),
            None => PasswordForm::for_user(self.hub(), user),
        };
        self.form = None;
        match form {
            Ok(form) => {
                let dialogue = form.dialogue(self.frontend.hub());
                self.form = Some(form);
                dialogue
            }
            Err(refusal) => telling(refusal),
        }
    }

    async fn hear(&mut self, answers: &[String]) -> Dialogue {
        let Some(form) = self.form.take() else { return Dialogue::Refused };
        self.submit(form, answers).await.map_or_else(telling, |()| Dialogue::Accepted)
    }

    async fn submit(&mut self, form: PasswordForm, answers: &[String]) -> Outcome {
        self.login = Some(form.submit(self.frontend.hub(), answers, self.address).await?);
        Ok(())
    }

    async fn play(&self, style: Style, columns: Option<u16>, reply: Reply<Result<Entered, Vec<Line>>>) {
        match self.enter(style, columns) {
            Ok((session, style)) => {
                let (end, server_end) = link::pair();
                reply.send(Ok(Entered { end, style })).ok();
                session.serve(server_end).await;
            }
            Err(refusal) => _ = reply.send(Err(Line::each(Tone::Failure, refusal))),
        }
    }

    fn enter(&self, mut style: Style, columns: Option<u16>) -> Outcome<(ConsoleSession, Style)> {
        let (login, request) = self.login.as_ref().ok_or(Failure::Gone)?;
        login.check()?;
        let (character, others) = request.choose_character(self.hub(), &login.account, FrontendKind::Ssh, COMMAND)?;
        login.plays(character);
        if style == Style::FullScreen && Options::of_account(self.hub(), &login.account).screen_reader {
            style = Style::Editor;
        }
        let mut session = ConsoleSession::open_remote(&self.frontend, character, style, columns, &self.limiter)?;
        if let Some(others) = others.filter(|_| style != Style::OneCommand) {
            session.tell(others);
        }
        Ok((session, style))
    }
}

fn telling(refusal: Failure) -> Dialogue {
    Dialogue::Ask { text: Line::each(Tone::Failure, refusal), questions: Vec::new() }
}
