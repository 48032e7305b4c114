//! What a realm sends to the cluster.

use serde::{Deserialize, Serialize};
use smol_str::format_smolstr;

use super::{
    audit::tally,
    database::Database,
    kinds::{self, Broadcast, RealmMessage, Request},
    state::{Payload, QueuedRequest, Status},
    status::{ALONE, cursor, outbox_len, status},
    storage::{DatabaseResult, Heartbeat},
};
use crate::{
    model::Key,
    protocol::{Failure, Fault, Outcome},
    world::{HostRequest, World},
};

crate::messages! {
    TOO_LARGE("cluster-too-large") = "That is too much to send to another realm at once.";
}

/// Reading this much JSON holds a world for about 2 ms.
const MAX_REQUEST_BYTES: usize = 512 * 1024;
/// PostgreSQL's notifications hold 8,000.
const MAX_BROADCAST_BYTES: usize = 7000;
const MAX_WAITING_BROADCASTS: usize = 1000;
const REQUESTS_AT_ONCE: usize = 64;

/// Queues a request in the same checkpoint as whatever else the rule changes. A refusal has changed nothing.
pub fn send<R: Request>(world: &mut World, request: &R) -> Outcome {
    let payload = kinds::payload(R::KIND, R::VERSION, request).map_err(Failure::fault)?;
    kinds::request_handlers(&payload).map_err(|_| Failure::fault(format!("{} is not in cluster_kinds!", R::KIND)))?;
    TOO_LARGE.when(payload.body.len() > MAX_REQUEST_BYTES)?;
    let tables = &mut world.tables.cluster;
    let member = tables.member_mut().ok_or(ALONE)?;
    member.last_request += 1;
    let (run, number) = (member.run, member.last_request);
    let id = match &mut tables.unstored.replying_to {
        // A restored realm that replies again uses the same id, so the reply is not decided twice.
        Some((entry, replies)) => {
            *replies += 1;
            format_smolstr!("reply-{entry}-{replies}")
        }
        None => format_smolstr!("{run:x}-{number}"),
    };
    tables.outbox.insert(number, QueuedRequest { id, payload });
    world.request(HostRequest::SendToCluster);
    Ok(())
}

/// Wherever the character is. If it has just left the realm that receives this, that realm sends it on.
pub fn send_to_character<M: RealmMessage>(world: &mut World, name: &str, message: &M) -> Outcome {
    let message = kinds::payload(M::KIND, M::VERSION, message).map_err(Failure::fault)?;
    send(world, &Forward { character: name.into(), message })
}

#[derive(Serialize, Deserialize)]
struct Forward {
    character: Key,
    message: Payload,
}

crate::cluster_kinds! { request Forward; }

impl Request for Forward {
    const KIND: &'static str = "forward";
    type Answer = ();

    fn decide(&self, database: &mut Database) -> DatabaseResult {
        database.post_payload_to_character(&self.character, self.message.clone())
    }

    fn forgotten(self, _: &mut World, (): ()) -> Outcome {
        Ok(())
    }
}

/// It is dropped unless the cluster is up.
pub fn broadcast<B: Broadcast>(world: &mut World, broadcast: &B) {
    if status(world) != Status::Up || world.tables.cluster.unstored.broadcasts.len() >= MAX_WAITING_BROADCASTS {
        return;
    }
    match kinds::payload(B::KIND, B::VERSION, broadcast) {
        Ok(payload) if payload.body.len() <= MAX_BROADCAST_BYTES => {
            world.tables.cluster.unstored.broadcasts.push(payload);
            world.request(HostRequest::SendToCluster);
        }
        _ => world.report_fault(Fault(format!("the broadcast {} is over {MAX_BROADCAST_BYTES} bytes", B::KIND))),
    }
}

pub fn take_broadcasts(world: &mut World) -> Vec<Payload> {
    std::mem::take(&mut world.tables.cluster.unstored.broadcasts)
}

/// The unanswered requests of one kind, oldest first. Each is decoded, so this is not for a busy path.
pub fn waiting<R: Request>(world: &World) -> Vec<R> {
    let of_kind = world.tables.cluster.outbox.values().filter(|request| request.payload.kind == R::KIND);
    of_kind.filter_map(|request| serde_json::from_str(&request.payload.body).ok()).collect()
}

/// What a realm tells the database. It may go only once the world that it was taken from is on disk.
#[derive(Clone, Debug, Default)]
pub struct Upload {
    pub requests: Vec<QueuedRequest>,
    /// Where in the outbox the next upload can begin, if this one gets through.
    pub last_request: u64,
    pub heartbeat: Heartbeat,
}

/// The requests that follow an earlier `Upload::last_request`. After 0, any that the database has are sent again.
pub fn next_upload(world: &World, after: u64) -> Upload {
    let heartbeat = Heartbeat {
        players: world.online_count() as u32,
        unsent: outbox_len(world) as u64,
        cursor: cursor(world),
        tally: tally(world),
        ..Heartbeat::default()
    };
    let mut upload = Upload { requests: Vec::new(), last_request: after, heartbeat };
    for (&number, request) in world.tables.cluster.outbox.range(after + 1..).take(REQUESTS_AT_ONCE) {
        upload.requests.push(request.clone());
        upload.last_request = number;
    }
    upload
}
