//! One connection to PostgreSQL, on which no call waits without end.

use std::{collections::HashMap, error::Error, future::poll_fn, io, sync::Arc, time::Duration};

use liegeward_core::rules::cluster::{DatabaseError, DatabaseResult};
use tokio::{runtime::Runtime, task::AbortHandle, time::timeout};
use tokio_postgres::{AsyncMessage, Client, Row, Statement, types::ToSql};

use crate::{DatabaseUrl, notifications::Listener};

pub type Parameters<'a> = &'a [&'a (dyn ToSql + Sync)];

/// The classes of SQLSTATE that pass by themselves: connections, rollbacks, resources, and a server that stops or
/// starts.
const PASSING_CLASSES: [&str; 6] = ["08", "25", "40", "53", "55", "57"];

pub struct Connection {
    runtime: Arc<Runtime>,
    client: Client,
    reader: AbortHandle,
    statements: HashMap<&'static str, Statement>,
    /// For errors.
    place: String,
    patience: Duration,
    /// Whether a call has failed in a way that may pass by itself.
    pub met_outage: bool,
}

pub struct ConnectionError {
    pub error: DatabaseError,
    pub is_outage: bool,
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.reader.abort();
        // The socket closes, and its locks are freed, only once the runtime has dropped the reader.
        self.runtime.block_on(tokio::task::yield_now());
    }
}

impl Connection {
    /// Notifications reach the listener whenever the runtime runs.
    pub fn open(
        runtime: &Arc<Runtime>,
        url: &DatabaseUrl,
        patience: Duration,
        listener: Listener,
    ) -> Result<Connection, ConnectionError> {
        let (mut config, place) = (url.config.clone(), url.to_string());
        config.application_name(listener.application_name());
        let (client, mut socket) = wait(runtime, patience, &place, config.connect(url.tls.clone()))?;
        let reader = runtime.spawn(async move {
            while let Some(Ok(message)) = poll_fn(|context| socket.poll_message(context)).await {
                if let AsyncMessage::Notification(notification) = message {
                    listener.hear(&notification);
                }
            }
            listener.wake();
        });
        Ok(Connection {
            runtime: runtime.clone(),
            client,
            reader: reader.abort_handle(),
            statements: HashMap::new(),
            place,
            patience,
            met_outage: false,
        })
    }

    /// Any number of statements, with no parameters.
    pub fn execute(&mut self, sql: &str) -> DatabaseResult {
        let done = wait(&self.runtime, self.patience, &self.place, self.client.batch_execute(sql));
        self.note(done)
    }

    pub fn query(&mut self, sql: &'static str, parameters: Parameters) -> DatabaseResult<Vec<Row>> {
        if !self.statements.contains_key(sql) {
            let prepared = wait(&self.runtime, self.patience, &self.place, self.client.prepare(sql));
            let prepared = self.note(prepared)?;
            self.statements.insert(sql, prepared);
        }
        let rows =
            wait(&self.runtime, self.patience, &self.place, self.client.query(&self.statements[sql], parameters));
        self.note(rows)
    }

    pub fn query_one(&mut self, sql: &'static str, parameters: Parameters) -> DatabaseResult<Row> {
        let row = self.query(sql, parameters)?.pop();
        row.ok_or_else(|| DatabaseError(format!("{} has no row for: {sql}", self.place)))
    }

    fn note<T>(&mut self, outcome: Result<T, ConnectionError>) -> DatabaseResult<T> {
        outcome.map_err(|failure| {
            self.met_outage |= failure.is_outage;
            failure.error
        })
    }
}

fn wait<T>(
    runtime: &Runtime,
    patience: Duration,
    place: &str,
    work: impl Future<Output = Result<T, tokio_postgres::Error>>,
) -> Result<T, ConnectionError> {
    match runtime.block_on(async { timeout(patience, work).await }) {
        Ok(outcome) => outcome.map_err(|error| explain(place, &error)),
        Err(_) => {
            let error = DatabaseError(format!("{place} has not answered in {} seconds", patience.as_secs()));
            Err(ConnectionError { error, is_outage: true })
        }
    }
}

fn explain(place: &str, error: &tokio_postgres::Error) -> ConnectionError {
    let (words, is_outage) = match (error.as_db_error(), error.source()) {
        (Some(refusal), _) => {
            let passes = PASSING_CLASSES.iter().any(|class| refusal.code().code().starts_with(class));
            (format!("{place} says: {}", refusal.message()), passes)
        }
        (None, Some(cause)) => {
            // A certificate that is refused comes as invalid data.
            let passes = cause.downcast_ref::<io::Error>().is_some_and(|io| io.kind() != io::ErrorKind::InvalidData);
            (format!("cannot use {place}: {error}: {cause}"), passes)
        }
        (None, None) => (format!("cannot use {place}: {error}"), true),
    };
    ConnectionError { error: DatabaseError(words), is_outage }
}
