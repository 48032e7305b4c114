//! One connection, from its greeting through the login to its end.

use std::{net::IpAddr, rc::Rc, time::Duration};

use liegeward_core::{
    host::{Credentials, Input, Limiter, Login, LoginIntent},
    protocol::{Message, Outcome},
    text::{JoinOptions, Line, SharedLine, TextSession, Tone},
};
use tokio::{
    io::AsyncWriteExt,
    net::TcpStream,
    time::{Instant, sleep_until, timeout, timeout_at},
};

use crate::{
    codes::MSSP,
    decoder::LONGEST_LINE,
    gmcp::Gmcp,
    lobby::Lobby,
    login::{self, LoginRequest, Request},
    mssp,
    resumable::SessionClaim,
    screen::Screen,
    terminal::Heard,
    transport::{Stream, Transport},
};

liegeward_core::messages! {
    TOO_LONG("telnet-too-long") = "That line is too long: { $most } bytes is the most.";
    TOO_SLOW("telnet-too-slow") = "You took too long to log in. Come again.";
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
    TAKEN_OVER("telnet-taken-over") = "Your character has been taken over by another connection.";
    IDLE("telnet-idle") = "You have been idle for a long time, and leave the world.";
}

/// A login waits this long for a client to finish saying what it is, since that decides how the first room is shown.
const TIME_FOR_INTRODUCTIONS: Duration = Duration::from_secs(1);
/// How long the lines of a client that has closed its sending side may go on running.
const TIME_TO_FINISH: Duration = Duration::from_secs(60);
const MOST_LINES_BEFORE_LOGIN: usize = 100;

enum End {
    /// With last words, unless they have been said.
    Closed(Option<Message>),
    /// The player may be back.
    Dropped,
}

struct Connection<'a, S> {
    lobby: &'a Lobby,
    address: IpAddr,
    /// Kept so that a ban of the address finds this connection.
    login: Option<Rc<Login>>,
    limiter: Rc<Limiter>,
    transport: Transport<S>,
    screen: Screen,
    gmcp: Gmcp,
}

pub async fn turn_away(mut stream: TcpStream, refusal: &Message) {
    timeout(Duration::from_secs(1), stream.write_all(format!("{refusal}\r\n").as_bytes())).await.ok();
}

/// Returns the session, if the link dropped in the middle of one.
pub async fn run(
    lobby: &Lobby,
    stream: impl Stream,
    address: IpAddr,
    log_in_by: Instant,
    limiter: Rc<Limiter>,
) -> Option<SessionClaim> {
    let most_unsent = lobby.hub().content().settings.limits.queued_output_kib.0 as usize * 1024;
    let transport = Transport::new(stream, most_unsent, limiter.clone());
    let mut connection = Connection {
        lobby,
        address,
        login: None,
        limiter,
        transport,
        screen: Screen::default(),
        gmcp: Gmcp::default(),
    };
    let (end, claim) = match timeout_at(log_in_by, connection.log_in()).await {
        Ok(Ok(claim)) => (connection.play(&claim).await, Some(claim)),
        Ok(Err(end)) => (end, None),
        Err(_) => (End::Closed(Some(TOO_SLOW)), None),
    };
    let claim = claim.filter(|_| matches!(end, End::Dropped));
    connection.transport.terminal.show_input();
    if let End::Closed(Some(words)) = end {
        connection.print(Line::each(Tone::Notice, words));
    }
    connection.transport.close().await;
    claim
}

impl<S: Stream> Connection<'_, S> {
    fn print(&mut self, lines: impl IntoIterator<Item = impl Into<SharedLine>>) {
        self.screen.print(&mut self.transport.terminal, lines);
    }

    /// The next line that has come in, after dealing with whatever came before it.
    fn take_line(&mut self) -> Result<Option<String>, End> {
        while let Some(heard) = self.transport.heard.pop_front() {
            let terminal = &mut self.transport.terminal;
            match heard {
                Heard::Line(line) if self.screen.takes(terminal, &line) => {}
                Heard::Line(line) => return Ok(Some(line)),
                Heard::LongLine => {
                    self.screen.start_afresh();
                    self.print(Line::each(Tone::Failure, TOO_LONG.with("most", LONGEST_LINE)));
                }
                Heard::Endless => return Err(End::Closed(Some(TOO_LONG.with("most", LONGEST_LINE)))),
                Heard::Gmcp(message) => self.gmcp.hear(terminal, &message),
                Heard::WantsServerStatus => terminal.write_aside(MSSP, mssp::subnegotiation(self.lobby).as_bytes()),
            }
        }
        Ok(None)
    }

    async fn ask(&mut self, prompt: &str) -> Result<String, End> {
        if !self.limiter.may_go_on() {
            self.limiter.next_turn().await;
        }
        loop {
            self.screen.prompt(&mut self.transport.terminal, || Line::plain(prompt));
            match self.take_line()? {
                Some(line) => {
                    self.limiter.count(Input::Command);
                    return Ok(line);
                }
                None if self.transport.is_spent => return Err(End::Dropped),
                None => self.transport.exchange().await.map_err(|_| End::Dropped)?,
            }
        }
    }

    async fn log_in(&mut self) -> Result<SessionClaim, End> {
        self.print(login::banner(self.lobby.hub()));
        for _ in 0..MOST_LINES_BEFORE_LOGIN {
            match login::parse(&self.ask("> ").await?) {
                Request::LogIn(request, password) => match self.admit(request, password).await? {
                    Ok(claim) => return Ok(claim),
                    Err(refusal) => self.print(Line::each(Tone::Failure, refusal)),
                },
                Request::ChangePassword(name) => self.change_password(name).await?,
                Request::ScreenReader(on) => {
                    self.screen.options.screen_reader = on;
                    self.print([Line::plain(if on { SCREEN_READER_ON } else { SCREEN_READER_OFF })]);
                }
                Request::ServerStatus => self.transport.terminal.write(&mssp::plain_text(self.lobby)),
                Request::Who => self.print([login::head_count(self.lobby.hub())]),
                Request::Quit => return Err(End::Closed(Some(FAREWELL))),
                Request::Nothing => {}
                Request::Unclear => self.print(login::instructions()),
            }
        }
        Err(End::Closed(Some(TOO_MANY_LINES)))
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
        let secret = self.ask(&format!("{prompt} ")).await?;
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
        let (character, others) = request.choose_character(self.lobby.hub(), &login.account)?;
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

    async fn play(&mut self, claim: &SessionClaim) -> End {
        let session = claim.session();
        session.set_limiter(&self.limiter);
        let patience = Duration::from_mins(self.lobby.hub().content().settings.telnet.idle_minutes.0.into());
        let mut typed_at = Instant::now();
        let timer = sleep_until(typed_at + patience);
        tokio::pin!(timer);
        loop {
            if claim.is_lost() {
                return End::Closed(Some(TAKEN_OVER));
            }
            match self.take_turn(session) {
                Ok(true) => typed_at = Instant::now(),
                Ok(false) => {}
                Err(end) => return end,
            }
            let has_more = !self.transport.heard.is_empty() && session.has_room();
            if self.transport.is_spent && !has_more && !session.is_busy() {
                self.print(session.take_shared_lines());
                return End::Dropped;
            }
            tokio::select! {
                biased;
                exchanged = self.transport.exchange() => match exchanged {
                    Ok(()) if self.transport.is_spent => timer.as_mut().reset(Instant::now() + TIME_TO_FINISH),
                    Ok(()) => {}
                    Err(_) => return End::Dropped,
                },
                () = self.limiter.next_turn(), if has_more => {}
                () = claim.changed() => {}
                () = &mut timer => match typed_at + patience {
                    _ if self.transport.is_spent => return End::Dropped,
                    limit if limit <= Instant::now() => return End::Closed(Some(IDLE)),
                    limit => timer.as_mut().reset(limit),
                },
            }
        }
    }

    /// Hands the session what was typed, and the terminal what came of it. Returns whether anything was typed.
    fn take_turn(&mut self, session: &TextSession) -> Result<bool, End> {
        session.set_width(self.transport.terminal.width);
        self.screen.options = session.options();
        self.print(session.take_shared_lines());
        let mut has_typed = false;
        while self.limiter.may_go_on()
            && session.has_room()
            && !session.has_ended()
            && let Some(line) = self.take_line()?
        {
            has_typed = true;
            session.type_line(&line);
            self.screen.options = session.options();
            if self.transport.heard.is_empty() && !session.has_ended() {
                self.screen.print_paged(&mut self.transport.terminal, session.take_lines());
            } else {
                self.print(session.take_shared_lines());
            }
        }
        if session.has_ended() {
            return Err(End::Closed(None));
        }
        self.gmcp.update(&mut self.transport.terminal, session);
        if !session.is_busy() {
            self.screen.prompt(&mut self.transport.terminal, || session.prompt());
        }
        Ok(has_typed)
    }
}
