//! A console's place on the world's thread.

use std::{collections::VecDeque, pin::pin, rc::Rc};

use liegeward_core::{
    host::{Hub, Limiter, RateLimitedInput},
    model::MobileId,
    protocol::{Access, Outcome, Query, View},
    text::{self, JoinOptions, Line, Options, TextFrontend, TextSession},
};
use tokio::time::{Instant, sleep};

use super::{Progress, Request, ServerEnd, Style, Update};

/// The character is in the world for as long as this lives.
pub struct ConsoleSession {
    hub: Hub,
    session: TextSession,
    /// A remote player's. The owner's consoles have no limits.
    limiter: Option<Rc<Limiter>>,
    /// Requests that wait for the limiter.
    waiting: VecDeque<Request>,
    updates: Vec<Update>,
    handled: u64,
    /// What the console was last told.
    reported: Option<Progress>,
    reported_options: Option<Options>,
    reported_oversight: Option<bool>,
}

impl ConsoleSession {
    /// For the world's owner.
    pub fn open(frontend: &TextFrontend, character: MobileId, style: Style) -> Outcome<ConsoleSession> {
        ConsoleSession::join(frontend, character, Access::Owner, style, None)
    }

    /// With the character's own power and no more.
    pub fn open_remote(
        frontend: &TextFrontend,
        character: MobileId,
        style: Style,
        width: Option<u16>,
        limiter: &Rc<Limiter>,
    ) -> Outcome<ConsoleSession> {
        let joined = ConsoleSession::join(frontend, character, Access::Player, style, width)?;
        joined.session.set_limiter(limiter);
        Ok(ConsoleSession { limiter: Some(limiter.clone()), ..joined })
    }

    fn join(
        frontend: &TextFrontend,
        character: MobileId,
        access: Access,
        style: Style,
        width: Option<u16>,
    ) -> Outcome<ConsoleSession> {
        let arrival = JoinOptions {
            keeps_events: style == Style::FullScreen,
            teaches: matches!(style, Style::Editor | Style::FullScreen),
            skips_first_look: style == Style::OneCommand,
            width,
            ..JoinOptions::default()
        };
        Ok(ConsoleSession {
            hub: frontend.hub().clone(),
            session: frontend.join_as(character, access, arrival)?,
            limiter: None,
            waiting: VecDeque::new(),
            updates: Vec::new(),
            handled: 0,
            reported: None,
            reported_options: None,
            reported_oversight: None,
        })
    }

    pub fn tell(&mut self, line: Line) {
        self.updates.push(Update::Line(line));
    }

    pub fn handle(&mut self, request: Request) {
        self.handled += u64::from(matches!(request, Request::Line(_) | Request::Command(_)));
        match request {
            Request::Line(line) => self.session.type_line(&line),
            Request::Command(command) => self.session.command(command),
            Request::Width(columns) => self.session.set_width(Some(columns)),
            Request::Query(query) => {
                // Events that are older than the view must not be applied on top of it.
                self.collect();
                let view = self.view(&query);
                self.updates.push(Update::View(query, view.map(Box::new)));
            }
            Request::ServerActivity { .. } if !self.session.oversees() => {}
            Request::ServerActivity { log_seen } => {
                self.updates
                    .push(Update::ServerActivity { log: self.hub.log_since(log_seen), load: self.hub.load_history() });
            }
        }
    }

    fn view(&self, query: &Query) -> Option<View> {
        let mut view = self.session.query(query.clone())?;
        if let View::Commands(commands) = &mut view {
            commands.extend(text::own_commands());
        }
        Some(view)
    }

    fn collect(&mut self) {
        let (options, oversees) = (self.session.options(), self.session.oversees());
        if self.reported_options.as_ref() != Some(&options) {
            self.updates.push(Update::Options(self.reported_options.insert(options).clone()));
        }
        if self.reported_oversight.replace(oversees) != Some(oversees) {
            self.updates.push(Update::Oversees(oversees));
        }
        self.updates.extend(self.session.take_lines().into_iter().map(Update::Line));
        self.updates.extend(self.session.take_events().into_iter().map(Update::Event));
    }

    pub fn take_updates(&mut self) -> Vec<Update> {
        self.collect();
        let progress =
            Progress { handled: self.handled, is_busy: self.session.is_busy(), prompt: self.session.prompt() };
        if self.session.has_ended() {
            self.updates.push(Update::Ended);
        } else if self.reported.as_ref() != Some(&progress) {
            self.updates.push(Update::Progress(self.reported.insert(progress).clone()));
        }
        std::mem::take(&mut self.updates)
    }

    /// Until the character leaves the world or the console goes away.
    pub async fn serve(mut self, mut end: ServerEnd) {
        let patience = self.hub.content().settings.telnet.idle_minutes.duration();
        let mut idle = pin!(sleep(patience));
        loop {
            let handled_before = self.handled;
            self.take_turn();
            if self.handled != handled_before {
                idle.as_mut().reset(Instant::now() + patience);
            }
            let updates = self.take_updates();
            let has_ended = matches!(updates.last(), Some(Update::Ended));
            if (!updates.is_empty() && end.sender.send(updates).await.is_err()) || has_ended {
                return;
            }
            tokio::select! {
                requests = end.receiver.recv(), if self.waiting.is_empty() => match requests {
                    Some(requests) => self.waiting = requests.into(),
                    None => return,
                },
                () = self.next_turn(), if self.has_request_to_handle() => {}
                () = end.sender.closed(), if !self.waiting.is_empty() => return,
                () = self.session.changed() => {}
                () = &mut idle, if self.limiter.is_some() => self.session.dismiss(text::IDLE),
            }
        }
    }

    /// A remote player's lines wait until the session has room for them, and so none is refused for coming too soon.
    fn has_request_to_handle(&self) -> bool {
        match self.waiting.front() {
            Some(Request::Line(_)) => self.limiter.is_none() || self.session.has_room(),
            request => request.is_some(),
        }
    }

    fn take_turn(&mut self) {
        while self.has_request_to_handle()
            && self.limiter.as_ref().is_none_or(|limiter| limiter.may_go_on())
            && let Some(request) = self.waiting.pop_front()
        {
            if let Some(limiter) = &self.limiter {
                limiter.count(price_of(&request));
            }
            self.handle(request);
        }
    }

    async fn next_turn(&self) {
        if let Some(limiter) = &self.limiter {
            limiter.next_turn().await;
        }
    }
}

/// A line counts as a command when it runs. A query is the console's doing, and costs only the time that it takes.
fn price_of(request: &Request) -> RateLimitedInput {
    match request {
        Request::Line(line) => RateLimitedInput::Bytes(line.len() as u32),
        Request::Command(_) => RateLimitedInput::Command,
        Request::Query(_) | Request::Width(_) | Request::ServerActivity { .. } => RateLimitedInput::Bytes(0),
    }
}
