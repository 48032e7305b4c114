//! One connection, from its greeting through the login to its end.

mod entry;

use std::{net::IpAddr, rc::Rc, time::Duration};

use liegeward_core::{
    host::{Limiter, Login},
    protocol::Message,
    text::{IDLE, Line, SharedLine, TextSession, Tone},
};
use tokio::{
    io::AsyncWriteExt,
    net::TcpStream,
    time::{Instant, sleep_until, timeout, timeout_at},
};

use crate::{
    codes::MSSP,
    decoder::LONGEST_LINE,
    gmcp::{self, Gmcp, StoredLogin},
    lobby::Lobby,
    mssp,
    resumable::SessionClaim,
    screen::Screen,
    terminal::Heard,
    transport::{Stream, Transport},
};

liegeward_core::messages! {
    TOO_LONG("telnet-too-long") = "That line is too long: { $most } bytes is the most.";
    TOO_SLOW("telnet-too-slow") = "You took too long to log in. Come again.";
    TAKEN_OVER("telnet-taken-over") = "Your character has been taken over by another connection.";
    STILL_HERE("telnet-still-here") = "Yes, the server is here.";
}

/// How long the lines of a client that has closed its sending side may go on running.
const TIME_TO_FINISH: Duration = Duration::from_secs(60);

enum End {
    /// With last words, unless they have been said.
    Closed(Option<Message>),
    /// The player may be back.
    Dropped,
}

/// What a connection has to answer.
enum Given {
    Line(String),
    Login(StoredLogin),
}

struct Connection<'a> {
    lobby: &'a Lobby,
    address: IpAddr,
    /// Kept so that a ban of the address finds this connection.
    login: Option<Rc<Login>>,
    limiter: Rc<Limiter>,
    transport: Transport,
    screen: Screen,
    gmcp: Gmcp,
}

pub async fn turn_away(mut stream: TcpStream, refusal: &Message) {
    timeout(Duration::from_secs(1), stream.write_all(format!("{refusal}\r\n").as_bytes())).await.ok();
}

/// The advice ends the greeting. Returns the session, if the link dropped in the middle of one.
pub async fn run(
    lobby: &Lobby,
    stream: Box<dyn Stream>,
    address: IpAddr,
    advice: Vec<Line>,
    log_in_by: Instant,
    limiter: Rc<Limiter>,
) -> Option<SessionClaim> {
    let most_unsent = lobby.hub().content().settings.limits.queued_output_bytes();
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
    let (end, claim) = match timeout_at(log_in_by, connection.log_in(advice)).await {
        Ok(Ok(claim)) => (connection.play(&claim).await, Some(claim)),
        Ok(Err(end)) => (end, None),
        Err(_) => (End::Closed(Some(TOO_SLOW)), None),
    };
    let claim = claim.filter(|_| matches!(end, End::Dropped));
    connection.transport.terminal.show_input();
    if let End::Closed(words) = end {
        if let Some(words) = &words {
            connection.print(Line::each(Tone::Notice, words.clone()));
        }
        gmcp::say_goodbye(&mut connection.transport.terminal, words.as_ref());
    }
    connection.transport.close().await;
    claim
}

impl Connection<'_> {
    fn print(&mut self, lines: impl IntoIterator<Item = impl Into<SharedLine>>) {
        self.screen.print(&mut self.transport.terminal, lines);
    }

    /// The next line or login that has come in, after dealing with whatever came before it.
    fn take_next(&mut self) -> Result<Option<Given>, End> {
        while let Some(heard) = self.transport.heard.pop_front() {
            let terminal = &mut self.transport.terminal;
            match heard {
                Heard::Line(line) if self.screen.takes(terminal, &line) => {}
                Heard::Line(line) => return Ok(Some(Given::Line(line))),
                Heard::LongLine => {
                    self.screen.start_afresh();
                    self.print(Line::each(Tone::Failure, TOO_LONG.with("most", LONGEST_LINE)));
                }
                Heard::Endless => return Err(End::Closed(Some(TOO_LONG.with("most", LONGEST_LINE)))),
                Heard::AreYouThere => self.print([Line::plain(STILL_HERE)]),
                Heard::Gmcp(message) => {
                    if let Some(login) = self.gmcp.hear(terminal, &message) {
                        return Ok(Some(Given::Login(login)));
                    }
                }
                Heard::WantsServerStatus => terminal.write_aside(MSSP, mssp::subnegotiation(self.lobby).as_bytes()),
            }
        }
        Ok(None)
    }

    async fn play(&mut self, claim: &SessionClaim) -> End {
        let session = claim.session();
        session.set_limiter(&self.limiter);
        let patience = self.lobby.hub().content().settings.telnet.idle_minutes.duration();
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
            && let Some(given) = self.take_next()?
        {
            let Given::Line(line) = given else { continue };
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
        self.gmcp.update(&mut self.transport.terminal, session, &self.lobby.hub().content().terrain);
        if !session.is_busy() {
            self.screen.prompt(&mut self.transport.terminal, || session.prompt());
        }
        Ok(has_typed)
    }
}
