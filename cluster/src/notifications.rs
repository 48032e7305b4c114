//! `LISTEN` and `NOTIFY`. They wake a realm that has something to read, and they carry broadcasts.

use std::sync::Arc;

use liegeward_core::{
    model::Key,
    rules::cluster::{DatabaseResult, Input, state::Payload},
};
use tokio::sync::{Notify, mpsc};
use tokio_postgres::Notification;

use crate::connection::Connection;

pub const LISTEN: &str = "LISTEN liegeward_wake; LISTEN liegeward_broadcast";
/// In place of a realm's name.
pub const EVERY_REALM: &str = "*";

/// Each payload starts with its sender's `id`, so that a process can leave out its own.
#[derive(Clone)]
pub struct Listener {
    id: String,
    realm: Key,
    pub(crate) has_news: Arc<Notify>,
    broadcasts: mpsc::Sender<Input>,
}

impl Listener {
    pub fn new(realm: &str, broadcasts: mpsc::Sender<Input>) -> Listener {
        let id = format!("{:016x}", rand::random::<u64>());
        Listener { id, realm: realm.into(), has_news: Arc::default(), broadcasts }
    }

    /// What `pg_stat_activity` shows. No other process has the same.
    pub fn application_name(&self) -> String {
        format!("liegeward {} {}", self.realm, self.id)
    }

    pub fn wake(&self) {
        self.has_news.notify_one();
    }

    pub fn hear(&self, notification: &Notification) {
        let Some((sender, rest)) = notification.payload().split_once(' ') else { return };
        if sender == self.id {
            return;
        }
        if notification.channel() == "liegeward_broadcast" {
            // A world that is far behind misses it.
            read_broadcast(rest).and_then(|broadcast| self.broadcasts.try_send(broadcast).ok());
        } else if rest == EVERY_REALM || rest == self.realm {
            self.wake();
        }
    }

    /// They are woken when the transaction commits.
    pub fn wake_others(&self, connection: &mut Connection, realms: &[&str]) -> DatabaseResult {
        let payloads = realms.iter().map(|realm| format!("{} {realm}", self.id)).collect();
        notify(connection, "liegeward_wake", payloads)
    }

    pub fn broadcast(&self, connection: &mut Connection, broadcasts: &[Payload]) -> DatabaseResult {
        let mut payloads = Vec::new();
        // With its place in the list, since PostgreSQL drops a payload that repeats within a transaction.
        for (place, Payload { kind, version, body }) in broadcasts.iter().enumerate() {
            payloads.push(format!("{} {place} {} {kind} {version} {body}", self.id, self.realm));
        }
        notify(connection, "liegeward_broadcast", payloads)
    }
}

fn read_broadcast(text: &str) -> Option<Input> {
    let [_place, from, kind, version, body] = text.splitn(5, ' ').collect::<Vec<_>>()[..] else { return None };
    let payload = Payload { kind: kind.into(), version: version.parse().ok()?, body: body.into() };
    Some(Input::Broadcast { from: from.into(), payload })
}

fn notify(connection: &mut Connection, channel: &str, payloads: Vec<String>) -> DatabaseResult {
    if !payloads.is_empty() {
        connection.query("SELECT pg_notify($1, payload) FROM unnest($2::text[]) AS payload", &[&channel, &payloads])?;
    }
    Ok(())
}
