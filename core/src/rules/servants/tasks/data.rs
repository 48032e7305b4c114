//! Reading, writing and checking what a task knows.

use std::ops::RangeInclusive;

use serde::{Serialize, de::DeserializeOwned};

use crate::{
    model::{ItemId, MobileId, Props, words},
    protocol::{Message, Outcome},
    rules::{
        chosen_names,
        servants::{
            records::record,
            state::{ContainerInstruction, Task},
        },
    },
    world::World,
};

crate::messages! {
    BAD_DATA("task-bad-data") = "The task's data is wrong: { $error }.";
    NO_SUCH_TASK("task-gone") = "{ $servant } no longer has that task.";
    BAD_TEXT("task-bad-text") = "\"{ $key }\" must be one line of 1 to { $most } characters.";
    OUT_OF_RANGE("task-out-of-range") = "\"{ $key }\" must be from { $least } to { $most }.";
    BAD_LINES("task-bad-lines") =
        "This task needs a line, and the \"container\" of each must be the id of { $container }.";
}

const OPENING_CHARS: usize = 24;

/// A task as it is now.
pub fn find(world: &World, servant: MobileId, id: u32) -> Outcome<Task> {
    let task = record(world, servant)?.tasks.iter().find(|task| task.id == id);
    task.cloned().ok_or_else(|| NO_SUCH_TASK.with("servant", world.definite_name(servant)).into())
}

/// The servants that have a task of this type, oldest first.
pub fn holders<'a>(world: &'a World, kind: &str) -> impl Iterator<Item = MobileId> + use<'a> {
    let holders = world.tables.servants.holders.range((kind.into(), MobileId(0))..=(kind.into(), MobileId(u32::MAX)));
    holders.map(|(&(_, servant), ())| servant)
}

/// Plain data as a type of the task's own.
pub fn read<T: DeserializeOwned>(data: &Props) -> Outcome<T> {
    serde_json::to_value(data).and_then(serde_json::from_value).map_err(|error| BAD_DATA.with("error", error).into())
}

/// Goes by way of TOML, so that whatever is stored can be shown in Edit Tasks.
pub fn write(data: &impl Serialize) -> Outcome<Props> {
    toml::Table::try_from(data)
        .map_err(|error| BAD_DATA.with("error", error))?
        .try_into()
        .map_err(|error| BAD_DATA.with("error", error).into())
}

/// The lines of a task with their terms.
pub(super) fn lines<T: DeserializeOwned>(task: &Task) -> Outcome<Vec<(ItemId, T)>> {
    task.lines.iter().map(|ContainerInstruction { container, terms, .. }| Ok((*container, read(terms)?))).collect()
}

/// For text that may have come from Edit Tasks rather than through a form.
pub(super) fn check_text(key: &str, text: &str, max_chars: usize) -> Outcome {
    chosen_names::check_label(text)?;
    let is_clean = !text.is_empty() && words::clean_line(text) == text;
    BAD_TEXT.with("key", key).with("most", max_chars).unless(is_clean && text.chars().count() <= max_chars)
}

pub(super) fn check_range(key: &str, value: u64, range: RangeInclusive<u64>) -> Outcome {
    OUT_OF_RANGE.with("key", key).with("least", range.start()).with("most", range.end()).unless(range.contains(&value))
}

pub(super) fn check_lines(task: &Task, what: Message, is_one: impl Fn(ItemId) -> bool) -> Outcome {
    BAD_LINES
        .with("container", what)
        .unless(!task.lines.is_empty() && task.lines.iter().all(|line| is_one(line.container)))
}

/// The start of a text, for a list.
pub(super) fn opening(text: &str) -> String {
    words::opening(text, OPENING_CHARS)
}

/// A task as one line of a list, or why its data cannot be read.
pub(super) fn summary<T: DeserializeOwned>(task: &Task, describe: impl FnOnce(T) -> Message) -> Message {
    read(&task.data).map_or_else(|failure| failure.message(), describe)
}
