//! Ids and times mean something only in one world. Records that cross to another are translated as they are read.
//!
//! This is done by the id and time types themselves, so it reaches every field, and one that is added needs nothing.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
};

use serde::{Deserialize, Deserializer, Serializer};

pub struct Translation {
    /// An id that is not listed becomes 0, which names nothing.
    pub ids: BTreeMap<u32, u32>,
    /// How many milliseconds the reader's clock is ahead of the writer's.
    pub clock_shift: i64,
}

thread_local! {
    static WRITTEN_IDS: RefCell<Option<BTreeSet<u32>>> = const { RefCell::new(None) };
    static IN_FORCE: RefCell<Option<Translation>> = const { RefCell::new(None) };
}

/// The thread goes on after a panic, and must not translate the world that it then loads.
struct EndOnDrop;

impl Drop for EndOnDrop {
    fn drop(&mut self) {
        WRITTEN_IDS.set(None);
        IN_FORCE.set(None);
    }
}

/// Also returns every id that was serialized meanwhile.
pub fn noting_ids<T>(write: impl FnOnce() -> T) -> (T, BTreeSet<u32>) {
    let _end = EndOnDrop;
    WRITTEN_IDS.set(Some(BTreeSet::new()));
    let written = write();
    (written, WRITTEN_IDS.take().unwrap_or_default())
}

/// Translates every id and time that is deserialized meanwhile.
pub fn translating<T>(translation: Translation, read: impl FnOnce() -> T) -> T {
    let _end = EndOnDrop;
    IN_FORCE.set(Some(translation));
    read()
}

pub(super) fn write_id<S: Serializer>(id: &u32, out: S) -> Result<S::Ok, S::Error> {
    WRITTEN_IDS.with_borrow_mut(|written| {
        if let Some(written) = written {
            written.insert(*id);
        }
    });
    out.serialize_u32(*id)
}

pub(super) fn read_id<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    let id = u32::deserialize(input)?;
    Ok(IN_FORCE.with_borrow(|translation| match translation {
        Some(translation) => translation.ids.get(&id).copied().unwrap_or(0),
        None => id,
    }))
}

fn clock_shift() -> i64 {
    IN_FORCE.with_borrow(|translation| translation.as_ref().map_or(0, |translation| translation.clock_shift))
}

pub(super) fn read_time<'de, D: Deserializer<'de>>(input: D) -> Result<u64, D::Error> {
    Ok(u64::deserialize(input)?.saturating_add_signed(clock_shift()))
}

pub(super) fn read_past_time<'de, D: Deserializer<'de>>(input: D) -> Result<i64, D::Error> {
    Ok(i64::deserialize(input)?.saturating_add(clock_shift()))
}
