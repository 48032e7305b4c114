//! The four things that a rule module can share with the cluster, and how each is found by its name.

use serde::{Serialize, de::DeserializeOwned};

use super::{
    database::Database,
    state::{Json, Payload},
    storage::{DatabaseError, DatabaseResult},
};
use crate::{
    model::Key,
    protocol::{Failure, Outcome},
    world::World,
};

/// Something that a realm asks of the database, which decides it exactly once.
pub trait Request: Serialize + DeserializeOwned {
    /// It is stored, and so never changes.
    const KIND: &'static str;
    const VERSION: u32 = 1;
    /// A refusal is one of its values.
    type Answer: Serialize + DeserializeOwned;

    /// Runs off the world's thread, while no other request of the cluster does.
    fn decide(&self, database: &mut Database) -> DatabaseResult<Self::Answer>;

    fn answered(self, _world: &mut World, _answer: Self::Answer) -> Outcome {
        Ok(())
    }

    /// The world was restored from a backup that is older than this request, and must now agree with the answer.
    /// Nothing is in escrow for it, and any id in it may name something else.
    fn forgotten(self, world: &mut World, answer: Self::Answer) -> Outcome;

    /// A restored world has replied to an entry of its journal otherwise than the first time. The first reply stands,
    /// and comes as `forgotten`. This one is never decided.
    fn withdrawn(self, _world: &mut World) -> Outcome {
        Ok(())
    }
}

/// Something that the database puts in a realm's journal. A restored realm receives it again.
pub trait RealmMessage: Serialize + DeserializeOwned {
    const KIND: &'static str;
    const VERSION: u32 = 1;

    fn receive(self, world: &mut World) -> Outcome;

    /// Its realm or its character does not exist, or its realm is retired with it unread.
    fn undeliverable(self, _database: &mut Database) -> DatabaseResult {
        Ok(())
    }
}

/// A value that the database keeps under a key.
pub trait Record: Serialize + DeserializeOwned {
    const BOOK: &'static str;
    /// Whether every realm is told of it through `changed`.
    const IS_COPIED: bool;

    /// With the latest value, so some values may be skipped.
    fn changed(_world: &mut World, _key: &str, _record: Option<Self>) -> Outcome {
        Ok(())
    }
}

/// Something that the other realms hear at most once, if they are up. It is not stored.
pub trait Broadcast: Serialize + DeserializeOwned {
    const KIND: &'static str;
    const VERSION: u32 = 1;

    fn hear(self, world: &mut World, from: &Key) -> Outcome;
}

/// Makes types known by their names: `cluster_kinds! { request Depart; message Arrival; record Lot; broadcast Chat; }`
#[macro_export]
macro_rules! cluster_kinds {
    ($($role:ident $type:ty;)+) => {
        $($crate::messages::submit! { $crate::rules::cluster::Kind::$role::<$type>() })+
    };
}

/// The linker gathers these from every file of the program.
pub struct Kind {
    name: &'static str,
    version: u32,
    handlers: Handlers,
}

inventory::collect!(Kind);

enum Handlers {
    Request(RequestHandlers),
    Message(MessageHandlers),
    Record(RecordHandler),
    Broadcast(BroadcastHandler),
}

pub(super) struct RequestHandlers {
    pub decide: fn(&mut Database, &str) -> DatabaseResult<Json>,
    pub answered: fn(&mut World, &str, &str) -> Outcome,
    pub forgotten: fn(&mut World, &str, &str) -> Outcome,
    pub withdrawn: fn(&mut World, &str) -> Outcome,
}

pub(super) struct MessageHandlers {
    pub receive: fn(&mut World, &str) -> Outcome,
    pub undeliverable: fn(&mut Database, &str) -> DatabaseResult,
}

type RecordHandler = fn(&mut World, &str, Option<&str>) -> Outcome;
type BroadcastHandler = fn(&mut World, &Key, &str) -> Outcome;

impl Kind {
    pub const fn request<R: Request>() -> Kind {
        let handlers = RequestHandlers {
            decide: |database, body| encode(&serde_json::from_str::<R>(body)?.decide(database)?),
            answered: |world, body, answer| decode::<R>(body)?.answered(world, decode(answer)?),
            forgotten: |world, body, answer| decode::<R>(body)?.forgotten(world, decode(answer)?),
            withdrawn: |world, body| decode::<R>(body)?.withdrawn(world),
        };
        Kind { name: R::KIND, version: R::VERSION, handlers: Handlers::Request(handlers) }
    }

    pub const fn message<M: RealmMessage>() -> Kind {
        let handlers = MessageHandlers {
            receive: |world, body| decode::<M>(body)?.receive(world),
            undeliverable: |database, body| serde_json::from_str::<M>(body)?.undeliverable(database),
        };
        Kind { name: M::KIND, version: M::VERSION, handlers: Handlers::Message(handlers) }
    }

    pub const fn record<R: Record>() -> Kind {
        let changed: RecordHandler = |world, key, value| R::changed(world, key, value.map(decode).transpose()?);
        Kind { name: R::BOOK, version: 1, handlers: Handlers::Record(changed) }
    }

    pub const fn broadcast<B: Broadcast>() -> Kind {
        let hear: BroadcastHandler = |world, from, body| decode::<B>(body)?.hear(world, from);
        Kind { name: B::KIND, version: B::VERSION, handlers: Handlers::Broadcast(hear) }
    }
}

pub(super) fn encode(value: &impl Serialize) -> DatabaseResult<Json> {
    Ok(serde_json::to_string(value)?.into())
}

pub(super) fn payload(kind: &'static str, version: u32, value: &impl Serialize) -> DatabaseResult<Payload> {
    Ok(Payload { kind: Key::new_static(kind), version, body: encode(value)? })
}

fn decode<T: DeserializeOwned>(json: &str) -> Outcome<T> {
    serde_json::from_str(json).map_err(|error| Failure::fault(error))
}

fn named(name: &str, version: u32) -> impl Iterator<Item = &'static Handlers> {
    let kinds = inventory::iter::<Kind>().filter(move |kind| kind.name == name && kind.version == version);
    kinds.map(|kind| &kind.handlers)
}

fn unknown(name: &str, version: u32) -> DatabaseError {
    DatabaseError(format!("this Liegeward does not know version {version} of the cluster's \"{name}\"; upgrade it"))
}

pub(super) fn request_handlers(request: &Payload) -> DatabaseResult<&'static RequestHandlers> {
    for handlers in named(&request.kind, request.version) {
        if let Handlers::Request(handlers) = handlers {
            return Ok(handlers);
        }
    }
    Err(unknown(&request.kind, request.version))
}

pub(super) fn message_handlers(message: &Payload) -> DatabaseResult<&'static MessageHandlers> {
    for handlers in named(&message.kind, message.version) {
        if let Handlers::Message(handlers) = handlers {
            return Ok(handlers);
        }
    }
    Err(unknown(&message.kind, message.version))
}

pub(super) fn record_handler(book: &str) -> DatabaseResult<RecordHandler> {
    for handlers in named(book, 1) {
        if let Handlers::Record(changed) = handlers {
            return Ok(*changed);
        }
    }
    Err(unknown(book, 1))
}

pub(super) fn broadcast_handler(broadcast: &Payload) -> Option<BroadcastHandler> {
    for handlers in named(&broadcast.kind, broadcast.version) {
        if let Handlers::Broadcast(hear) = handlers {
            return Some(*hear);
        }
    }
    None
}
