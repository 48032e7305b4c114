//! A game connection, from the list of characters to its end.

use std::cell::Cell;
use std::convert::Infallible;
use std::future::poll_fn;
use std::rc::Rc;

use liegeward_core::host::{self, Limiter, Login, RateLimitedInput};
use liegeward_core::model::{ItemPlace, MobileId, prefetch};
use liegeward_core::protocol::{Access, Command, Destination, Query, View};
use tokio::task::JoinSet;

use super::inbound::Inbound;
use super::lobby::{Choice, Lobby};
use super::login::Admitted;
use super::silence::silence;
use super::slots::Slot;
use super::streaming::Download;
use super::{Ended, Server};
use crate::files;
use crate::session::{MapSupply, Request, Session};
use crate::show::Packets;
use crate::wire::{FromClient, FromServer, Popup};

/// How many packets these count for, since a few bytes make the server send a great deal.
const IN_THE_LOBBY: RateLimitedInput = RateLimitedInput::Packets(20);
const RESYNC: RateLimitedInput = RateLimitedInput::Packets(400);

pub async fn play(server: &Rc<Server>, admitted: Admitted) -> Result<Infallible, Ended> {
    let Admitted { login, inbound, writer, cipher } = admitted;
    let supply = map_supply(server, cipher.is_plain() && !inbound.dialect.enhanced);
    let (slot, hang_up) = server.outbounds.open(writer, cipher, inbound.dialect);
    let mut player = Player { server: server.clone(), slot, login: login.clone(), supply, session: None };
    for packet in player.lobby().welcome(inbound.dialect, supply) {
        player.send(packet);
    }

    let heard = Rc::new(Cell::new(true));
    // In a task of its own, so that a packet wakes nothing but its reader.
    let (mut reader, has_heard) = (JoinSet::new(), heard.clone());
    reader.spawn_local(async move {
        let limiter = Limiter::new(&player.server.hub);
        limiter.run(player.listen(inbound, &has_heard, &limiter)).await
    });
    tokio::select! {
        biased;
        () = hang_up.notified() => Err(Ended::Dropped("it was dismissed, or stopped reading")),
        () = login.until_revoked() => Err(Ended::Dropped("its account has a new password, or it is banned")),
        Some(ended) = reader.join_next() => ended.unwrap_or(Err(Ended::Dropped("its reader failed"))),
        () = silence(&heard, tokio::time::sleep) => Err(Ended::Dropped("it fell silent")),
    }
}

fn map_supply(server: &Server, may_stream: bool) -> MapSupply {
    let content = server.hub.content();
    if files::is_installed(&content.terrain) {
        MapSupply::Installed
    } else if may_stream && content.settings.uo.stream_map {
        MapSupply::Streamed
    } else {
        MapSupply::Exported
    }
}

/// A client asks these of whatever comes into view. The answers can go out with the next write.
fn is_asked_by_the_client_itself(packet: &FromClient) -> bool {
    matches!(packet, FromClient::Inquiry(_) | FromClient::TooltipRequest(_) | FromClient::NameRequest(_))
}

struct Player {
    server: Rc<Server>,
    slot: Slot,
    login: Rc<Login>,
    supply: MapSupply,
    session: Option<host::Session>,
}

impl Drop for Player {
    fn drop(&mut self) {
        // First, so that the client gets the last events of its session.
        self.session = None;
        self.server.outbounds.close(self.slot);
    }
}

impl Player {
    /// Answers all that one read brought with one write. A client over its rate is not read from, and so loses nothing.
    async fn listen(
        &mut self,
        mut inbound: Inbound,
        heard: &Cell<bool>,
        limiter: &Limiter,
    ) -> Result<Infallible, Ended> {
        self.server.outbounds.answer(self.slot);
        loop {
            let mut player_waits = false;
            while let Some(packet) = inbound.take()? {
                heard.set(true);
                player_waits |= !is_asked_by_the_client_itself(&packet);
                if !limiter.may_go_on() {
                    self.end_turn(limiter).await;
                }
                self.receive(packet, &mut inbound, limiter).await?;
            }
            if player_waits {
                self.server.outbounds.answer(self.slot);
            } else {
                self.server.outbounds.hold(self.slot);
            }
            self.fill(&mut inbound).await?;
        }
    }

    async fn end_turn(&self, limiter: &Limiter) {
        self.server.outbounds.answer(self.slot);
        limiter.next_turn().await;
    }

    /// What the next packet will need comes from memory while the system hands it over.
    fn fill(&self, inbound: &mut Inbound) -> impl Future<Output = Result<(), Ended>> {
        let Server { hub, outbounds, .. } = &*self.server;
        let walker =
            self.session_id().zip(outbounds.with(self.slot, |outbound| Some(outbound.session.as_ref()?.position)));
        poll_fn(move |context| {
            outbounds.with(self.slot, |outbound| outbound.session.as_deref().map(prefetch));
            if let Some((session, from)) = walker {
                hub.expect_step(session, from);
            }
            inbound.poll_fill(context)
        })
    }

    fn session_id(&self) -> Option<host::SessionId> {
        self.session.as_ref().map(|session| session.id)
    }

    fn lobby(&self) -> Lobby<'_> {
        Lobby { hub: &self.server.hub, account: &self.login.account }
    }

    fn send(&self, packet: FromServer) {
        self.server.outbounds.with(self.slot, |outbound| outbound.out.push(packet));
    }

    fn with_session(&self, change: impl FnOnce(&mut Session, &mut Packets)) {
        self.server
            .outbounds
            .with(self.slot, |outbound| outbound.session.as_mut().map(|session| change(session, &mut outbound.out)));
    }

    /// One packet may ask for a thousand tooltips, so a turn can end in the middle of it.
    async fn receive(&mut self, packet: FromClient, inbound: &mut Inbound, limiter: &Limiter) -> Result<(), Ended> {
        let Some(session) = self.session_id() else {
            self.login.check()?;
            let choice = self.lobby().receive(packet);
            limiter.count(IN_THE_LOBBY);
            match choice {
                Some(Choice::Play(character)) => self.enter(character, inbound, limiter).await?,
                Some(Choice::Answer(answer)) => self.send(answer),
                None => {}
            }
            return Ok(());
        };
        let mut requests = Vec::new();
        self.with_session(|session, out| session.receive(packet, &mut requests, out));
        if requests.is_empty() {
            limiter.count(RateLimitedInput::Packets(1));
        }
        for request in requests {
            if !limiter.may_go_on() {
                self.end_turn(limiter).await;
            }
            limiter.count(match request {
                Request::Do(Command::Resync) => RESYNC,
                Request::Ask(_) | Request::AskName(_) | Request::Recheck(_) | Request::Echo(_) => {
                    RateLimitedInput::Packets(1)
                }
                _ => RateLimitedInput::Command,
            });
            self.serve(session, request)?;
        }
        Ok(())
    }

    async fn enter(&mut self, character: MobileId, inbound: &mut Inbound, limiter: &Limiter) -> Result<(), Ended> {
        let Server { hub, frontend, outbounds, ground, .. } = &*self.server;
        let mut supply = self.supply;
        if supply == MapSupply::Streamed {
            supply = Download { ground, outbounds, slot: self.slot, inbound, limiter }.run(character).await?;
            if !limiter.may_go_on() {
                self.end_turn(limiter).await;
            }
            self.login.check()?;
        }
        outbounds.with(self.slot, |outbound| outbound.session = Some(Box::new(Session::new(supply))));
        self.login.plays(character);
        self.session = hub.enter(*frontend, self.slot.into(), character, Access::Player).ok();
        if self.session.is_none() {
            self.send(Popup { reason: Popup::COULD_NOT_ATTACH }.into());
        }
        limiter.count(RateLimitedInput::Packets(1));
        Ok(())
    }

    fn serve(&self, session: host::SessionId, request: Request) -> Result<(), Ended> {
        let hub = &self.server.hub;
        let answer = |query, show: fn(&mut Session, &View, &mut Packets)| {
            if let Some(view) = hub.query(session, &query) {
                self.with_session(|session, out| show(session, &view, out));
            }
        };
        match request {
            Request::Do(command) => hub.command(session, command),
            Request::Ask(query) => answer(query, Session::show_view),
            Request::AskName(query) => answer(query, Session::show_name),
            Request::Recheck(query) => answer(query, Session::show_if_changed),
            Request::Echo(ping) => self.send(ping.into()),
            Request::TakeOff(layers) => {
                let Some(View::Inventory(inventory)) = hub.query(session, &Query::Inventory) else { return Ok(()) };
                let named = |place| matches!(place, ItemPlace::Worn(_, layer) if layers.contains(&(layer as u16)));
                for worn in inventory.worn.iter().filter(|worn| named(worn.place)) {
                    hub.command(
                        session,
                        Command::Move { item: worn.id, amount: None, to: Destination::Mobile(session.character) },
                    );
                }
            }
            Request::Help(word) => {
                if let Some(View::Commands(commands)) = hub.query(session, &Query::Commands) {
                    self.with_session(|session, out| session.show_help(&commands, &word, out));
                }
            }
            Request::Leave => return Err(Ended::Left),
        }
        Ok(())
    }
}
