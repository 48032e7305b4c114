//! The writing halves of all game connections, and the way in which events reach them.
//!
//! Writes cost more than everything else, so what others do is held for a moment. It goes out with whatever else comes
//! meanwhile, or sooner with the answer to the player's own packet. Answers are written as soon as all the packets that
//! came in together have been dealt with: a run of reads and then a run of writes is cheaper than the two by turns.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::ErrorKind;
use std::rc::Rc;
use std::time::{Duration, Instant};

use liegeward_core::host::EventSink;
use liegeward_core::model::prefetch;
use liegeward_core::protocol::Event;
use rustix::net::{SendFlags, send};
use tokio::net::tcp::OwnedWriteHalf;
use tokio::sync::Notify;

use super::encodings::Encodings;
use super::slots::{Slot, Slots};
use crate::session::Session;
use crate::show::Packets;
use crate::wire::Dialect;
use crate::wire::cipher::Cipher;

/// A connection is written this long after its first held byte, or a `GRAIN` or a nap later: within 50 ms in all.
const HOLD: Duration = Duration::from_millis(45);
const GRAIN: Duration = Duration::from_micros(2500);
/// They take about a millisecond and a half.
const WRITES_IN_A_BATCH: usize = 256;
/// A buffer that one burst has grown past this is given back once it is written.
const KEPT_CAPACITY: usize = 32 * 1024;
/// A Rust program ignores SIGPIPE anyway, but a fuzzer that embeds the server does not.
#[cfg(target_os = "linux")]
const SEND_FLAGS: SendFlags = SendFlags::NOSIGNAL;
#[cfg(not(target_os = "linux"))]
const SEND_FLAGS: SendFlags = SendFlags::empty();

pub struct Outbounds {
    table: RefCell<Table>,
    most_queued: usize,
    answered: Notify,
}

#[derive(Default)]
struct Table {
    outbounds: Slots<Outbound>,
    waiting: Waiting,
    /// The connections that are written next.
    ready: Vec<Slot>,
    encodings: Encodings,
}

/// The connections that hold bytes, in the order that they fall due. One that has been written since is passed over.
#[derive(Default)]
struct Waiting {
    queue: VecDeque<(Instant, Slot)>,
    started: Rc<Notify>,
}

/// Aligned, so that it is fetched from memory in one go.
#[repr(align(128))]
pub struct Outbound {
    pub out: Packets,
    pub session: Option<Box<Session>>,
    due: Option<Instant>,
    /// How much of `out` a short write left behind, already encrypted.
    sealed: usize,
    cipher: Cipher,
    writer: OwnedWriteHalf,
    hang_up: Rc<Notify>,
}

impl Outbound {
    /// One write at most, which may leave some bytes behind.
    fn write(&mut self, most_queued: usize) {
        self.due = None;
        let bytes = &mut self.out.bytes;
        if bytes.is_empty() {
            return;
        }
        self.cipher.apply(&mut bytes[self.sealed..]);
        // Past tokio, whose note of whether the socket has room costs more to fetch than it saves.
        let failed = match send(self.writer.as_ref(), bytes, SEND_FLAGS) {
            Ok(written) => {
                bytes.drain(..written);
                false
            }
            Err(error) => error.kind() != ErrorKind::WouldBlock,
        };
        if failed || bytes.len() > most_queued {
            bytes.clear();
            self.hang_up.notify_one();
        }
        if bytes.is_empty() {
            bytes.shrink_to(KEPT_CAPACITY);
        }
        self.sealed = bytes.len();
    }

    fn hold(&mut self, slot: Slot, now: Instant, waiting: &mut Waiting) {
        if self.due.is_none() && !self.out.bytes.is_empty() {
            if waiting.queue.is_empty() {
                waiting.started.notify_one();
            }
            waiting.queue.push_back((*self.due.insert(now + HOLD), slot));
        }
    }
}

impl Outbounds {
    pub fn new(most_queued: usize) -> Outbounds {
        Outbounds { table: RefCell::default(), most_queued, answered: Notify::new() }
    }

    /// Returns the connection's slot, and what is notified when the connection must close.
    pub fn open(&self, writer: OwnedWriteHalf, cipher: Cipher, dialect: Dialect) -> (Slot, Rc<Notify>) {
        let (out, hang_up) = (Packets { dialect, bytes: Vec::new() }, Rc::new(Notify::new()));
        let outbound = Outbound { out, session: None, due: None, sealed: 0, cipher, writer, hang_up: hang_up.clone() };
        (self.table.borrow_mut().outbounds.insert(outbound), hang_up)
    }

    pub fn close(&self, slot: Slot) {
        if let Some(mut outbound) = self.table.borrow_mut().outbounds.remove(slot) {
            outbound.write(self.most_queued);
        }
    }

    /// `change` must not call the hub, and `answer` or `hold` must follow if it queues anything.
    pub fn with<T>(&self, slot: Slot, change: impl FnOnce(&mut Outbound) -> T) -> T {
        change(self.table.borrow_mut().outbounds.get_mut(slot).expect("a connection keeps its slot to the end"))
    }

    /// Has the connection written once the tasks that are awake now have had their turn.
    pub fn answer(&self, slot: Slot) {
        let ready = &mut self.table.borrow_mut().ready;
        if ready.is_empty() {
            self.answered.notify_one();
        }
        ready.push(slot);
    }

    /// Has the connection written with what others do.
    pub fn hold(&self, slot: Slot) {
        let Table { outbounds, waiting, .. } = &mut *self.table.borrow_mut();
        if let Some(outbound) = outbounds.get_mut(slot) {
            outbound.hold(slot, Instant::now(), waiting);
        }
    }

    pub async fn keep_answering(&self) {
        loop {
            self.answered.notified().await;
            self.write_ready().await;
        }
    }

    /// Writes each connection as it falls due, for ever.
    pub async fn keep_writing(&self) {
        let started = self.table.borrow().waiting.started.clone();
        loop {
            let now = Instant::now();
            self.find_due(now);
            self.write_ready().await;
            let next = self.table.borrow().waiting.queue.front().map(|&(due, _)| due.max(now + GRAIN));
            match next {
                Some(next) => tokio::time::sleep_until(next.into()).await,
                None => started.notified().await,
            }
        }
    }

    fn find_due(&self, now: Instant) {
        let Table { outbounds, waiting, ready, .. } = &mut *self.table.borrow_mut();
        while let Some((due, slot)) = waiting.queue.pop_front_if(|(due, _)| *due <= now) {
            if let Some(outbound) = outbounds.get_mut(slot).filter(|outbound| outbound.due == Some(due)) {
                prefetch(outbound.writer.as_ref());
                prefetch(outbound.out.bytes.as_slice());
                ready.push(slot);
            }
        }
    }

    /// A word to everyone makes thousands of writes, so the world gets a turn between two batches.
    async fn write_ready(&self) {
        while self.write_batch() {
            tokio::task::yield_now().await;
        }
    }

    /// Takes the newest, so that an answer passes a backlog. Returns whether any are left.
    fn write_batch(&self) -> bool {
        let Table { outbounds, waiting, ready, .. } = &mut *self.table.borrow_mut();
        let now = Instant::now();
        for slot in ready.drain(ready.len().saturating_sub(WRITES_IN_A_BATCH)..) {
            if let Some(outbound) = outbounds.get_mut(slot) {
                outbound.write(self.most_queued);
                outbound.hold(slot, now, waiting);
            }
        }
        !ready.is_empty()
    }
}

impl EventSink for Outbounds {
    fn deliver(&self, event: &Event, slots: &[u32]) {
        let Table { outbounds, waiting, encodings, .. } = &mut *self.table.borrow_mut();
        encodings.begin_event();
        let (is_personal, now) = (Session::cares_about(event), Instant::now());
        for slot in slots.iter().copied().map(Slot::from) {
            let Some(outbound) = outbounds.get_mut(slot) else { continue };
            if is_personal && outbound.session.as_ref().is_some_and(|session| session.is_spared(event)) {
                continue;
            }
            encodings.append(event, &mut outbound.out);
            if is_personal && let Some(session) = &mut outbound.session {
                session.show(event, &mut outbound.out);
                if let Event::Dismissed(_) = event {
                    outbound.write(self.most_queued);
                    outbound.hang_up.notify_one();
                }
            }
            if outbound.out.bytes.len() > self.most_queued {
                outbound.write(self.most_queued);
            }
            outbound.hold(slot, now, waiting);
        }
    }

    /// Connections keep their own time, which takes fewer writes than the world's tick would.
    fn flush(&self) {}
}
