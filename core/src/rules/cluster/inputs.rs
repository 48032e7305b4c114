//! What the cluster sends to a realm, and how the world takes it in.

use serde::{Deserialize, Serialize};

use super::{
    accounts::{AccountChange, ChangeAccount, SharedAccount},
    kinds::{self, Record, Request},
    state::{Admission, Cursor, Json, Payload, QueuedRequest, Realm, Status},
    status::{cursor, is_member, status},
    storage::{DatabaseResult, JournalEntry, RecordChange},
};
use crate::{
    model::{Key, WallTime},
    world::{GameEvent, World},
};

/// One that does not follow on from the world's cursor is left out, so an input may be lost or repeated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    Admitted(Admission),
    Change {
        after_revision: u64,
        change: RecordChange,
    },
    Entry {
        number: u64,
        entry: JournalEntry,
    },
    Broadcast {
        from: Key,
        payload: Payload,
    },
    /// Ends each download.
    Report {
        now: WallTime,
        realms: Vec<Realm>,
        /// The end of all that the database had, if the download reached it.
        end: Option<Cursor>,
    },
    Down(String),
}

impl Input {
    /// For a recording, which must hold no password's hash.
    pub fn without_secrets(&self) -> DatabaseResult<Input> {
        const HIDDEN: &str = "hidden";
        let mut input = self.clone();
        match &mut input {
            Input::Change { change, .. } if change.book == SharedAccount::BOOK => {
                let account = SharedAccount { password: Some(HIDDEN.to_owned()), ssh_keys: Vec::new() };
                change.value = Some(kinds::encode(&account)?);
            }
            Input::Entry { entry: JournalEntry::Answered { request, .. }, .. }
                if request.payload.kind == ChangeAccount::KIND =>
            {
                let change = AccountChange::SetPassword(HIDDEN.to_owned());
                request.payload.body = kinds::encode(&ChangeAccount { account: HIDDEN.into(), change })?;
            }
            _ => {}
        }
        Ok(input)
    }

    /// What a panic in it is blamed on.
    pub fn kind(&self) -> Key {
        match self {
            Input::Change { change, .. } => change.book.clone(),
            Input::Entry { entry: JournalEntry::Answered { request, .. }, .. } => request.payload.kind.clone(),
            Input::Entry { entry: JournalEntry::Message(payload), .. } | Input::Broadcast { payload, .. } => {
                payload.kind.clone()
            }
            Input::Admitted(_) | Input::Report { .. } | Input::Down(_) => Key::new_static("status"),
        }
    }
}

/// Follow it with `finish_input`, once all that it led to has been dealt with.
pub fn apply(world: &mut World, input: &Input) {
    if !is_member(world) {
        return;
    }
    // What this program cannot read is never skipped, since something may be at stake in it.
    if let Err(unknown) = try_apply(world, input) {
        world.tables.cluster.unstored.status = Some(Status::Down(unknown.0));
    }
}

pub fn finish_input(world: &mut World) {
    world.tables.cluster.unstored.replying_to = None;
}

fn try_apply(world: &mut World, input: &Input) -> DatabaseResult {
    let at = cursor(world);
    match input {
        Input::Change { after_revision, change } if *after_revision == at.revision => {
            let changed = kinds::record_handler(&change.book)?;
            move_cursor(world, Cursor { revision: change.revision, ..at });
            let outcome = changed(world, &change.key, change.value.as_deref());
            world.expect_success(format_args!("a change to the cluster's {}", change.book), outcome);
        }
        Input::Entry { number, entry } if *number == at.applied + 1 => {
            world.tables.cluster.unstored.replying_to = Some((*number, 0));
            match entry {
                JournalEntry::Message(message) => receive(world, message)?,
                JournalEntry::Answered { request, answer } => conclude(world, request, answer)?,
            }
            move_cursor(world, Cursor { applied: *number, ..at });
        }
        Input::Change { .. } | Input::Entry { .. } => {}
        Input::Broadcast { from, payload } => {
            if let Some(hear) = kinds::broadcast_handler(payload) {
                let outcome = hear(world, from, &payload.body);
                world.expect_success(format_args!("the broadcast {}", payload.kind), outcome);
            }
        }
        Input::Admitted(admission) => {
            if let Some(member) = world.tables.cluster.member_mut() {
                member.identity.admission.get_or_insert_with(|| admission.clone());
            }
        }
        Input::Report { now, realms, end } => {
            world.tables.cluster.unstored.clock = Some(*now);
            world.tables.cluster.unstored.realms.clone_from(realms);
            note_progress(world, *end);
        }
        Input::Down(cause) => world.tables.cluster.unstored.status = Some(Status::Down(cause.clone())),
    }
    Ok(())
}

fn move_cursor(world: &mut World, to: Cursor) {
    if let Some(member) = world.tables.cluster.member_mut() {
        member.cursor = to;
    }
}

fn receive(world: &mut World, message: &Payload) -> DatabaseResult {
    let outcome = (kinds::message_handlers(message)?.receive)(world, &message.body);
    world.expect_success(format_args!("the cluster's message {}", message.kind), outcome);
    Ok(())
}

fn conclude(world: &mut World, decided: &QueuedRequest, answer: &Json) -> DatabaseResult {
    let handlers = kinds::request_handlers(&decided.payload)?;
    let mut outbox = world.tables.cluster.outbox.iter();
    let own = outbox.find(|(_, own)| own.id == decided.id).map(|(&number, own)| (number, own.payload.clone()));
    let outcome = match own {
        Some((number, own)) if own == decided.payload => {
            world.tables.cluster.outbox.remove(&number);
            (handlers.answered)(world, &own.body, answer)
        }
        Some((number, own)) => {
            let withdraw = kinds::request_handlers(&own)?.withdrawn;
            world.tables.cluster.outbox.remove(&number);
            let outcome = withdraw(world, &own.body);
            world.expect_success(format_args!("withdrawing the request {}", own.kind), outcome);
            (handlers.forgotten)(world, &decided.payload.body, answer)
        }
        None => (handlers.forgotten)(world, &decided.payload.body, answer),
    };
    world.expect_success(format_args!("the answer to the request {}", decided.payload.kind), outcome);
    Ok(())
}

/// A realm that is up stays so under a backlog.
fn note_progress(world: &mut World, end: Option<Cursor>) {
    if status(world) == Status::Up {
        return;
    }
    let at = cursor(world);
    let tables = &mut world.tables.cluster;
    match end {
        Some(end) if at.applied >= end.applied && at.revision >= end.revision => {
            tables.unstored.status = Some(Status::Up);
            if let Some(member) = tables.member_mut() {
                member.is_restored = false;
            }
            world.report(GameEvent::ClusterUp);
        }
        _ => tables.unstored.status = Some(Status::CatchingUp),
    }
}
