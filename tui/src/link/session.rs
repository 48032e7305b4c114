//! A console's place on the world's thread.

use liegeward_core::{
    host::Hub,
    model::MobileId,
    protocol::{Access, Outcome, Query, View},
    text::{self, JoinOptions, TextFrontend, TextSession},
};

use super::{Progress, Request, ServerEnd, Style, Update};

/// The character is in the world for as long as this lives.
pub struct ConsoleSession {
    hub: Hub,
    session: TextSession,
    updates: Vec<Update>,
    handled: u64,
    reported: Option<Progress>,
}

impl ConsoleSession {
    pub fn open(frontend: &TextFrontend, character: MobileId, style: Style) -> Outcome<ConsoleSession> {
        let arrival = JoinOptions {
            keeps_events: style == Style::FullScreen,
            teaches: style != Style::Piped,
            ..JoinOptions::default()
        };
        let session = frontend.join_as(character, Access::Owner, arrival)?;
        Ok(ConsoleSession { hub: frontend.hub().clone(), session, updates: Vec::new(), handled: 0, reported: None })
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
    pub(crate) async fn serve(mut self, mut end: ServerEnd) {
        loop {
            let updates = self.take_updates();
            let has_ended = matches!(updates.last(), Some(Update::Ended));
            if (!updates.is_empty() && end.sender.send(updates).await.is_err()) || has_ended {
                return;
            }
            tokio::select! {
                requests = end.receiver.recv() => match requests {
                    Some(requests) => requests.into_iter().for_each(|request| self.handle(request)),
                    None => return,
                },
                () = self.session.changed() => {}
            }
        }
    }
}
