//! One process's use of the database. It connects when it needs to, and again after any failure.

use std::{sync::Arc, thread, time::Duration};

use liegeward_core::{
    model::Key,
    rules::cluster::{
        DatabaseError, DatabaseResult, Input, exchange,
        state::{Cursor, Identity, Payload, QueuedRequest},
        storage::{Heartbeat, Storage},
    },
};
use tokio::{runtime::Runtime, sync::mpsc};

use crate::{
    DatabaseUrl,
    connection::Connection,
    notifications::{self, Listener},
    schema,
    transaction::{self, BEGIN_READING, BEGIN_WRITING, REALM_LOCKS, Transaction},
};

/// A realm takes a database that is silent for this long to be down.
const REALM_PATIENCE: Duration = Duration::from_secs(5);
const COMMAND_PATIENCE: Duration = Duration::from_secs(60);
/// A process that was killed a moment ago may still hold its name.
const LOCK_TRIES: u32 = 25;
const LOCK_PAUSE: Duration = Duration::from_millis(100);

/// A realm that freezes or loses its network must not keep the cluster's lock, or its name, for long. An answer that
/// a realm has read must survive a crash of the database.
const SESSION_SETTINGS: &str = "SET idle_in_transaction_session_timeout = '4s'; SET idle_session_timeout = '20s'; \
    SET jit = off; \
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

/// All that a realm has for the database at one moment. Its requests and its heartbeat must be of a world on disk.
#[derive(Default)]
pub struct Round {
    pub identity: Identity,
    pub requests: Vec<QueuedRequest>,
    pub heartbeat: Option<Heartbeat>,
    pub broadcasts: Vec<Payload>,
    /// Where the download starts.
    pub cursor: Cursor,
}

pub struct Session {
    // Dropped before the runtime.
    connection: Option<Connection>,
    pub(crate) runtime: Arc<Runtime>,
    pub(crate) listener: Listener,
    url: DatabaseUrl,
    /// The name that it holds the lock on. Without one it only visits.
    realm: Option<Key>,
    patience: Duration,
    /// Whether this connection has made sure that the world fits the database.
    has_checked_world: bool,
    was_outage: bool,
}

impl Session {
    /// For a command that any machine of the cluster may give.
    pub fn visiting(url: DatabaseUrl) -> DatabaseResult<Session> {
        Session::new(url, None, COMMAND_PATIENCE, mpsc::channel(1).0)
    }

    /// For a command that acts as a realm, which then must not be running.
    pub fn in_place_of(url: DatabaseUrl, realm: &str) -> DatabaseResult<Session> {
        Session::new(url, Some(realm.into()), COMMAND_PATIENCE, mpsc::channel(1).0)
    }

    pub(crate) fn of_realm(url: DatabaseUrl, realm: Key, broadcasts: mpsc::Sender<Input>) -> DatabaseResult<Session> {
        Session::new(url, Some(realm), REALM_PATIENCE, broadcasts)
    }

    fn new(
        url: DatabaseUrl,
        realm: Option<Key>,
        patience: Duration,
        broadcasts: mpsc::Sender<Input>,
    ) -> DatabaseResult<Session> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        Ok(Session {
            connection: None,
            runtime: Arc::new(runtime.map_err(|cause| DatabaseError(cause.to_string()))?),
            listener: Listener::new(realm.as_deref().unwrap_or("command"), broadcasts),
            url,
            realm,
            patience,
            has_checked_world: false,
            was_outage: false,
        })
    }

    /// Whether the last failure may pass by itself. Any other needs the operator.
    pub fn was_outage(&self) -> bool {
        self.was_outage
    }

    /// A transaction on one snapshot.
    pub fn read<T>(&mut self, work: impl FnOnce(&mut dyn Storage) -> DatabaseResult<T>) -> DatabaseResult<T> {
        self.transact(BEGIN_READING, work)
    }

    /// A transaction while no other in the cluster writes.
    pub fn write<T>(&mut self, work: impl FnOnce(&mut dyn Storage) -> DatabaseResult<T>) -> DatabaseResult<T> {
        self.transact(BEGIN_WRITING, work)
    }

    /// After a failure, any part of it may have been done. Doing it again is safe.
    pub fn exchange(&mut self, round: &Round) -> DatabaseResult<Vec<Input>> {
        let identity = &round.identity;
        if !self.has_checked_world {
            self.read(|storage| exchange::check_cursor(storage, identity, round.cursor))?;
            self.has_checked_world = true;
        }
        self.with_connection(|connection, listener| {
            listener.broadcast(connection, &round.broadcasts)?;
            match &round.heartbeat {
                Some(heartbeat) => transaction::note_heartbeat(connection, &identity.realm, heartbeat),
                None => Ok(()),
            }
        })?;
        if !round.requests.is_empty() {
            self.write(|storage| exchange::decide(storage, identity, &round.requests))?;
        }
        self.read(|storage| exchange::download(storage, identity, round.cursor))
    }

    fn transact<T>(
        &mut self,
        how: &str,
        work: impl FnOnce(&mut dyn Storage) -> DatabaseResult<T>,
    ) -> DatabaseResult<T> {
        self.with_connection(|connection, listener| {
            let mut transaction = Transaction::begin(connection, how)?;
            let result = work(&mut transaction)?;
            transaction.commit(listener).map(|()| result)
        })
    }

    /// A failure or a panic closes the connection, which undoes its transaction.
    fn with_connection<T>(
        &mut self,
        work: impl FnOnce(&mut Connection, &Listener) -> DatabaseResult<T>,
    ) -> DatabaseResult<T> {
        let had_checked_world = std::mem::take(&mut self.has_checked_world);
        let mut connection = match self.connection.take() {
            Some(connection) => connection,
            None => self.connect()?,
        };
        let outcome = work(&mut connection, &self.listener);
        self.was_outage = connection.met_outage;
        if outcome.is_ok() {
            (self.connection, self.has_checked_world) = (Some(connection), had_checked_world);
        }
        outcome
    }

    fn connect(&mut self) -> DatabaseResult<Connection> {
        let opened = Connection::open(&self.runtime, &self.url, self.patience, self.listener.clone());
        self.was_outage = opened.as_ref().is_err_and(|failure| failure.is_outage);
        let mut connection = opened.map_err(|failure| failure.error)?;
        let prepared = self.prepare(&mut connection);
        self.was_outage = connection.met_outage;
        prepared.map(|()| connection)
    }

    fn prepare(&self, connection: &mut Connection) -> DatabaseResult {
        schema::check_server(connection)?;
        connection.execute(SESSION_SETTINGS)?;
        let Some(realm) = &self.realm else { return schema::check(connection) };
        self.take_name(connection, realm)?;
        schema::upgrade(connection, realm)?;
        connection.execute(notifications::LISTEN)
    }

    fn take_name(&self, connection: &mut Connection, realm: &str) -> DatabaseResult {
        // The database may not have noticed that this process's last connection is gone.
        let sql = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity \
                   WHERE application_name = $1 AND usename = current_user AND pid <> pg_backend_pid()";
        connection.query(sql, &[&self.listener.application_name()])?;
        for _ in 0..LOCK_TRIES {
            if connection.query_one("SELECT pg_try_advisory_lock($1, hashtext($2))", &[&REALM_LOCKS, &realm])?.get(0) {
                return Ok(());
            }
            thread::sleep(LOCK_PAUSE);
        }
        // A running realm speaks every second. The database drops a silent one's connection by itself.
        let sql = "SELECT FROM pg_stat_activity JOIN pg_locks USING (pid) \
                   WHERE locktype = 'advisory' AND classid = $1::integer::oid AND objid = hashtext($2)::oid \
                   AND objsubid = 2 AND datname = current_database() AND state_change < now() - interval '2 seconds'";
        if !connection.query(sql, &[&REALM_LOCKS, &realm])?.is_empty() {
            connection.met_outage = true;
            return Err(DatabaseError(format!("a process that has fallen silent still holds the realm {realm}")));
        }
        Err(DatabaseError(format!("another process is running as the realm {realm}")))
    }
}
