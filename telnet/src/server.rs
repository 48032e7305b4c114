//! Accepts connections, and keeps what the plain port and the TLS port share.

use std::{
    cell::RefCell,
    net::IpAddr,
    rc::{Rc, Weak},
    time::{Duration, SystemTime},
};

use liegeward_core::{
    host::Hub,
    model::MobileId,
    protocol::{Access, Frontend, Outcome},
    text::{Arrival, TextHall},
};
use rustc_hash::FxHashMap;
use tokio::{
    net::{TcpListener, TcpStream},
    time::{Instant, timeout_at},
};

use crate::{
    Tls, connection,
    visit::{Hold, Visit},
};

/// Accepting fails when the process is out of file handles, and would fail again at once.
const PAUSE_AFTER_A_FAILURE: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct Server {
    hall: TextHall,
    visits: Rc<RefCell<FxHashMap<MobileId, Weak<Visit>>>>,
    pub(crate) started: SystemTime,
}

impl Server {
    pub fn new(hub: &Hub) -> Server {
        Server { hall: TextHall::new(hub, Frontend::Telnet), visits: Rc::default(), started: SystemTime::now() }
    }

    /// Serves a port for ever. It must run on the world's thread, inside a `LocalSet`.
    pub async fn serve(self, listener: TcpListener, tls: Option<Tls>) {
        loop {
            match listener.accept().await {
                Ok((stream, peer)) => _ = tokio::task::spawn_local(self.clone().greet(stream, peer.ip(), tls.clone())),
                Err(error) => {
                    tracing::warn!("cannot accept a telnet connection: {error}");
                    tokio::time::sleep(PAUSE_AFTER_A_FAILURE).await;
                }
            }
        }
    }

    async fn greet(self, stream: TcpStream, address: IpAddr, tls: Option<Tls>) {
        let admission = match self.hub().admit(address) {
            Ok(admission) => admission,
            Err(_) if tls.is_some() => return,
            Err(refusal) => return connection::turn_away(stream, &refusal).await,
        };
        stream.set_nodelay(true).ok();
        let seconds = self.hub().content().settings.limits.seconds_to_log_in.0;
        let deadline = Instant::now() + Duration::from_secs(seconds.into());
        let dropped = match tls {
            None => connection::run(&self, stream, address, deadline).await,
            Some(Tls(acceptor)) => {
                let Ok(Ok(stream)) = timeout_at(deadline, acceptor.accept(stream)).await else { return };
                connection::run(&self, stream, address, deadline).await
            }
        };
        drop(admission);
        if let Some(hold) = dropped {
            let seconds = self.hub().content().settings.telnet.seconds_to_resume.0;
            hold.linger(Duration::from_secs(seconds.into())).await;
        }
    }

    pub(crate) fn hub(&self) -> &Hub {
        self.hall.hub()
    }

    /// Takes up the character's visit if it is still going on, so that to the world nothing has happened.
    pub(crate) fn resume(&self, character: MobileId) -> Option<Hold> {
        let visit = self.visits.borrow().get(&character)?.upgrade()?;
        (!visit.session.has_ended()).then(|| visit.hold())
    }

    pub(crate) fn enter(&self, character: MobileId, arrival: Arrival) -> Outcome<Hold> {
        let visit = Rc::new(Visit::new(self.hall.join_as(character, Access::Player, arrival)?));
        let mut visits = self.visits.borrow_mut();
        if visits.len() == visits.capacity() {
            visits.retain(|_, visit| visit.strong_count() > 0);
        }
        visits.insert(character, Rc::downgrade(&visit));
        Ok(visit.hold())
    }
}
