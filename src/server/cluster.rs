//! A running realm's link to its cluster: getting in at the start, and then carrying requests out and inputs in.

use std::{
    net::SocketAddr,
    rc::Rc,
    time::{Duration, Instant},
};

use anyhow::{Context, bail};
use liegeward_cluster::{DatabaseUrl, Link, Round};
use liegeward_core::{
    content::settings::cluster::ClusterSettings,
    rules::cluster::{
        self, DatabaseResult, Input, Status, exchange,
        membership::{self, Holdings},
        storage::Heartbeat,
    },
};
use tokio::{
    sync::mpsc::Receiver,
    task::{spawn_local, yield_now},
    time::{sleep, timeout},
};

use super::{Server, listeners::Port};
use crate::Home;

liegeward_core::messages! {
    LINK_DOWN("cluster-link-down") =
        "The link to the other realms is down: { $cause }. Play goes on, and it is tried again.";
    LINK_UP("cluster-link-up") = "The realm { $realm } is linked to its cluster.";
}

const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(1);
const RETRY_INTERVAL: Duration = Duration::from_millis(500);
const PRUNE_INTERVAL: Duration = Duration::from_mins(10);
/// How long inputs hold the world before the players get a turn.
const TURN: Duration = Duration::from_millis(1);
/// How long a start waits to catch up, and a stop to say so.
const PATIENCE: Duration = Duration::from_secs(2);

/// What the link remembers from one round to the next.
#[derive(Default)]
struct Progress {
    /// The last place in the outbox that has reached the database.
    uploaded: u64,
    last_heartbeat: Option<Instant>,
}

/// The settings' database, which must be named.
pub fn database_url(home: &Home, settings: &ClusterSettings) -> anyhow::Result<DatabaseUrl> {
    anyhow::ensure!(settings.is_on(), "cluster.url is not set");
    Ok(DatabaseUrl::parse(&settings.url.0, &home.folder)?)
}

impl Server {
    /// Refuses settings that do not fit what the world has stored of its cluster.
    pub fn check_cluster_settings(&self) -> anyhow::Result<()> {
        let settings = &self.hub.content().settings.cluster;
        let realm = &settings.realm.0;
        anyhow::ensure!(
            !settings.is_on() || !realm.is_empty(),
            "cluster.url is set, so cluster.realm must name this realm"
        );
        let Some(identity) = cluster::identity(&self.hub.world()).cloned() else { return Ok(()) };
        if settings.is_on() && identity.realm == *realm {
            return Ok(());
        }
        let own = identity.realm;
        match identity.admission {
            None => self.hub.change(membership::forget_cluster),
            Some(_) if settings.is_on() => bail!("this world is the realm {own}, but cluster.realm is {realm}"),
            Some(_) => bail!(
                "this world is the realm {own} of a cluster, but cluster.url is not set; \
                 `liegeward cluster leave` makes it a world of its own"
            ),
        }
        Ok(())
    }

    /// Before anyone plays. A new world joins by itself, and a member starts even while the database is down.
    pub async fn link_to_cluster(self: &Rc<Self>) -> anyhow::Result<()> {
        self.check_cluster_settings()?;
        let settings = &self.hub.content().settings.cluster;
        if !settings.is_on() {
            return Ok(());
        }
        let (link, broadcasts) = Link::start(database_url(&self.home, settings)?, settings.realm.0.clone()).await?;
        if !cluster::is_member(&self.hub.world()) {
            anyhow::ensure!(
                Holdings::of(&self.hub.world()).is_empty(),
                "cluster.url is set, but this world has players of its own; `liegeward cluster join` brings them in"
            );
            self.hub.change(|world| membership::apply_to_join(world, &settings.realm.0, rand::random()));
        }
        self.stored().await?;
        self.get_admitted(&link).await.with_context(|| format!("cannot start as the realm {}", settings.realm.0))?;
        self.link.replace(Some(link));
        spawn_local(self.clone().hear_broadcasts(broadcasts));
        Ok(())
    }

    async fn get_admitted(&self, link: &Link) -> anyhow::Result<()> {
        let (identity, cursor, holdings) = {
            let world = self.hub.world();
            let identity = cluster::identity(&world).cloned().unwrap_or_default();
            let holdings = if identity.admission.is_none() { Holdings::of(&world) } else { Holdings::default() };
            (identity, cluster::cursor(&world), holdings)
        };
        let is_member = identity.admission.is_some();
        let answer = link.run(move |session| {
            let admitted = session.write(|storage| {
                let admission = membership::admit(storage, &identity, &holdings)?;
                let rows = exchange::check_cursor(storage, &identity, cursor)?;
                Ok((admission, exchange::own_row(&rows, &identity)?.cursor))
            });
            if admitted.is_err() && is_member && session.was_outage() { Ok(None) } else { admitted.map(Some) }
        });
        if let Some((admission, once_stored)) = answer.await? {
            // A backup that was copied into place by hand.
            if once_stored.applied > cursor.applied {
                self.hub.change(membership::mark_restored);
            }
            self.hub.take_from_cluster(&Input::Admitted(admission));
        }
        Ok(())
    }

    /// So that the console's first command finds the cluster up.
    pub async fn wait_for_cluster(&self) {
        let began = Instant::now();
        while !matches!(cluster::status(&self.hub.world()), Status::Up | Status::Alone) && began.elapsed() < PATIENCE {
            sleep(Duration::from_millis(10)).await;
        }
    }

    pub(super) async fn keep_linked(self: Rc<Self>) {
        let Some(link) = self.link.borrow().clone() else { return };
        let (mut progress, mut last_pruned) = (Progress::default(), Instant::now());
        let mut told = None;
        loop {
            let outcome = self.exchange(&link, &mut progress).await;
            self.tell_of_link(&mut told);
            match outcome {
                Ok(true) => yield_now().await,
                Ok(false) => {
                    let beat_is_due = progress.last_heartbeat.unwrap_or_else(Instant::now) + HEARTBEAT_INTERVAL;
                    tokio::select! {
                        () = link.has_news() => {}
                        () = self.hub.has_something_for_cluster() => {}
                        () = tokio::time::sleep_until(beat_is_due.into()) => {}
                    }
                }
                Err(_) => sleep(RETRY_INTERVAL).await,
            }
            if last_pruned.elapsed() >= PRUNE_INTERVAL {
                last_pruned = Instant::now();
                let kept_for = self.hub.content().settings.cluster.log_span();
                link.run(move |session| session.write(|storage| exchange::prune(storage, kept_for))).await.ok();
            }
        }
    }

    /// One round. Returns whether another should follow at once.
    async fn exchange(&self, link: &Link, progress: &mut Progress) -> DatabaseResult<bool> {
        let round = self.next_round(progress).await;
        let (cursor, has_sent) = (round.cursor, !round.requests.is_empty());
        let inputs = match link.run(move |session| session.exchange(&round)).await {
            Ok(inputs) => inputs,
            Err(error) => {
                *progress = Progress::default();
                if cluster::status(&self.hub.world()) != Status::Down(error.0.clone()) {
                    self.hub.take_from_cluster(&Input::Down(error.0.clone()));
                }
                return Err(error);
            }
        };
        let mut turn_began = Instant::now();
        for input in &inputs {
            self.hub.take_from_cluster(input);
            if turn_began.elapsed() >= TURN {
                yield_now().await;
                turn_began = Instant::now();
            }
        }
        let has_more = matches!(inputs.last(), Some(Input::Report { end: None, .. }));
        Ok(has_sent || (has_more && cluster::cursor(&self.hub.world()) != cursor))
    }

    /// Waits for the disk. While that fails, the database hears of nothing that a crash would undo.
    async fn next_round(&self, progress: &mut Progress) -> Round {
        let upload = cluster::next_upload(&self.hub.world(), progress.uploaded);
        let beat_is_due = progress.last_heartbeat.is_none_or(|last| last.elapsed() >= HEARTBEAT_INTERVAL);
        let must_store =
            !upload.requests.is_empty() || (beat_is_due && self.stored_cursor.get() != Some(upload.heartbeat.cursor));
        let is_stored = !must_store || self.stored().await.is_ok();
        let broadcasts = cluster::take_broadcasts(&mut self.hub.sim().world_mut());
        let mut round = Round {
            identity: cluster::identity(&self.hub.world()).cloned().unwrap_or_default(),
            cursor: cluster::cursor(&self.hub.world()),
            broadcasts,
            ..Round::default()
        };
        if beat_is_due {
            progress.last_heartbeat = Some(Instant::now());
        }
        if is_stored {
            if must_store {
                self.stored_cursor.set(Some(upload.heartbeat.cursor));
            }
            progress.uploaded = upload.last_request;
            round.requests = upload.requests;
            round.heartbeat =
                beat_is_due.then(|| Heartbeat { addresses: self.addresses.borrow().clone(), ..upload.heartbeat });
        }
        round
    }

    /// Logs each change between up and down. Staff hear of all but the first.
    fn tell_of_link(&self, told: &mut Option<Status>) {
        let status = cluster::status(&self.hub.world());
        if told.as_ref() == Some(&status) {
            return;
        }
        let news = match &status {
            Status::Down(cause) => LINK_DOWN.with("cause", cause),
            Status::Up => LINK_UP.with("realm", &self.hub.content().settings.cluster.realm.0),
            Status::CatchingUp | Status::Alone => return,
        };
        if status == Status::Up {
            tracing::info!("{news}");
        } else {
            tracing::warn!("{news}");
        }
        if told.replace(status).is_some() {
            self.tell_staff(&news);
        }
    }

    async fn hear_broadcasts(self: Rc<Self>, mut broadcasts: Receiver<Input>) {
        while let Some(broadcast) = broadcasts.recv().await {
            self.hub.take_from_cluster(&broadcast);
            yield_now().await;
        }
    }

    /// Sends what is left as the server stops. Whatever does not get through goes at the next start.
    pub async fn part_from_cluster(&self) {
        let Some(link) = self.link.borrow().clone() else { return };
        let rounds = async {
            while cluster::check_up(&self.hub.world()).is_ok() {
                let cursor = cluster::cursor(&self.hub.world());
                let has_more = self.exchange(&link, &mut Progress::default()).await == Ok(true);
                if !has_more && cluster::cursor(&self.hub.world()) == cursor {
                    return;
                }
            }
        };
        timeout(PATIENCE, rounds).await.ok();
    }

    /// Notes where the other realms are to send players.
    pub(super) fn advertise(&self, port: Port, bound: SocketAddr) -> anyhow::Result<()> {
        let settings = &self.hub.content().settings;
        let addresses = &mut *self.addresses.borrow_mut();
        let (address, number) = match port {
            _ if !settings.cluster.is_on() => return Ok(()),
            Port::Uo => (&mut addresses.uo, settings.uo.public_port.map_or(bound.port(), |port| port.0 as u16)),
            Port::Telnet => (&mut addresses.telnet, bound.port()),
            Port::Ssh => (&mut addresses.ssh, bound.port()),
            Port::Tls | Port::Metrics => return Ok(()),
        };
        *address = Some(match (settings.cluster.host.trim(), settings.uo.public_address) {
            ("", Some(public)) => format!("{public}:{number}"),
            ("", None) if bound.ip().is_unspecified() => {
                bail!("set cluster.host to the name or address by which players reach this realm")
            }
            ("", None) => SocketAddr::new(bound.ip(), number).to_string(),
            (host, _) => format!("{host}:{number}"),
        });
        Ok(())
    }
}
