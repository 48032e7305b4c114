//! What a servant can be told to do: a file for each type of task, behind one trait.

pub(super) mod announce;
mod bartender;
mod counter;
pub(super) mod merchant;
mod message;
mod waiter;

use std::ops::RangeInclusive;

use serde::{Serialize, de::DeserializeOwned};

use super::{Lesson, Visit, record, record_mut, salary, staff, stations};
use crate::{
    model::{
        Gold, ItemId, Key, MobileId, Props, Quality, Sex, Tenths,
        servants::{Line, Task},
    },
    protocol::{Message, Outcome},
    rules::subject::Need,
    world::World,
};

const BAD_DATA: Message = Message::new("The task's data is wrong: {}.");
const NO_SUCH_TASK: Message = Message::new("{} no longer has that task.");
const UNKNOWN: Message = Message::new("There is no type of task called \"{}\".");
const BAD_TEXT: Message = Message::new("`{}` must be one line of 1 to {} characters.");
const OUT_OF_RANGE: Message = Message::new("`{}` must be from {} to {}.");
const BAD_LINES: Message = Message::new("This task needs a line, and the `container` of each must be the id of {}.");
const PLAIN_TITLE: &str = "the servant";

/// A type of task. What a task knows is in its `Task`, so a type holds no state of its own.
#[allow(unused_variables)]
pub trait TaskKind {
    /// What its tasks are stored under: `message`.
    fn name(&self) -> &str;

    /// What a player chooses: `Message`.
    fn label(&self) -> &str;

    /// One sentence for the list of types.
    fn about(&self) -> &str;

    /// Whether only a demigod or higher may give it.
    fn is_for_staff(&self) -> bool {
        false
    }

    /// Whether to offer it for this servant now.
    fn makes_sense(&self, world: &World, visit: Visit) -> bool {
        true
    }

    /// Asks for its options with `Lesson::ask`, and ends in `Lesson::learn` or `Lesson::attach`.
    fn instruct(&self, world: &mut World, lesson: Lesson) -> Outcome;

    /// Refuses data that it could not work with, whether that comes from a form, a template or Edit Tasks.
    fn check(&self, world: &World, task: &Task) -> Outcome;

    /// Tells one task from another in a list.
    fn describe(&self, world: &World, task: &Task) -> String {
        self.label().to_owned()
    }

    /// For each day.
    fn salary(&self, task: &Task) -> Gold {
        Gold(0)
    }

    fn weight(&self, task: &Task) -> Tenths {
        Tenths::whole(1)
    }

    /// What follows the servant's name: `the waiter`.
    fn title(&self, sex: Sex) -> Option<&str> {
        None
    }

    /// What this player can talk about.
    fn topics(&self, world: &World, visit: Visit, task: &Task) -> Vec<Topic> {
        Vec::new()
    }

    /// Anyone holds out an item. With `None` it goes to the next task, and then to the servant's own rules.
    fn receive(&self, world: &mut World, visit: Visit, task: &Task, item: ItemId) -> Option<Outcome> {
        None
    }

    /// Its part of the daily poll.
    fn daily(&self, world: &mut World, servant: MobileId, task: &Task) -> Outcome {
        Ok(())
    }

    /// The task is new, or has changed.
    fn taken_up(&self, world: &mut World, servant: MobileId, task: &Task) {}

    /// The task is gone, or is about to be taken up in a changed form if `for_good` is false. The servant may be gone.
    fn laid_down(&self, world: &mut World, servant: MobileId, task: &Task, for_good: bool) {}

    /// Whether a line of this task could be about that item. With none, the task has no lines.
    fn works_from(&self, world: &World, container: ItemId) -> bool {
        false
    }

    /// Whether a player may handle a container that it works from, or a thing in it. By default the employer alone may.
    fn access(&self, world: &World, visit: Visit, item: ItemId, need: Need) -> Option<Outcome> {
        None
    }

    /// Whether `/market` should look among its tasks for a dealer in this item template.
    fn could_deal_in(&self, world: &World, template: &str) -> bool {
        false
    }

    /// If this task deals in that item template, what `/market` lists as its container.
    fn deals_in(&self, world: &World, task: &Task, template: &str) -> Option<String> {
        None
    }
}

type Talk = Box<dyn FnOnce(&mut World, Visit, &Task) -> Outcome>;

/// A line of a conversation.
pub struct Topic {
    pub(super) label: String,
    pub(super) run: Talk,
}

impl Topic {
    /// `run` gets the task as it is when the topic is chosen, and only if the two can still talk.
    pub fn new(label: impl Into<String>, run: impl FnOnce(&mut World, Visit, &Task) -> Outcome + 'static) -> Topic {
        Topic { label: label.into(), run: Box::new(run) }
    }
}

/// Every type, in the order in which they are offered.
pub fn kinds(world: &World) -> Vec<Box<dyn TaskKind>> {
    let own: [Box<dyn TaskKind>; _] = [
        Box::new(announce::Announce),
        Box::new(message::Reply),
        Box::new(bartender::Bartender),
        Box::new(waiter::Waiter),
        Box::new(merchant::Merchant),
    ];
    own.into_iter().chain(staff::kinds(world)).collect()
}

pub fn kind(world: &World, name: &str) -> Outcome<Box<dyn TaskKind>> {
    kinds(world).into_iter().find(|kind| kind.name() == name).ok_or_else(|| UNKNOWN.with(name))
}

/// A servant's tasks with their types. One whose type is unknown rests, and costs and weighs nothing.
pub fn known(world: &World, servant: MobileId) -> Vec<(Box<dyn TaskKind>, Task)> {
    let tasks = record(world, servant).into_iter().flat_map(|it| &it.tasks);
    tasks.filter_map(|task| Some((kind(world, &task.kind).ok()?, task.clone()))).collect()
}

/// The servants that have a task of this type, oldest first.
pub fn holders<'a>(world: &'a World, kind: &str) -> impl Iterator<Item = MobileId> + use<'a> {
    let holders = world.books.servants.holders.range((kind.into(), MobileId(0))..=(kind.into(), MobileId(u32::MAX)));
    holders.map(|(&(_, servant), ())| servant)
}

/// A task as it is now.
pub fn find(world: &World, servant: MobileId, id: u32) -> Outcome<Task> {
    let task = record(world, servant)?.tasks.iter().find(|task| task.id == id);
    task.cloned().ok_or_else(|| NO_SUCH_TASK.with(world.the(servant)))
}

pub fn describe(world: &World, task: &Task) -> String {
    kind(world, &task.kind).map_or_else(|_| format!("{} (unknown)", task.kind), |kind| kind.describe(world, task))
}

/// Plain data as a type of the task's own.
pub fn read<T: DeserializeOwned>(data: &Props) -> Outcome<T> {
    serde_json::to_value(data).and_then(serde_json::from_value).map_err(|error| BAD_DATA.with(error))
}

/// Goes by way of TOML, so that whatever is stored can be shown in Edit Tasks.
pub fn write(data: &impl Serialize) -> Outcome<Props> {
    toml::Table::try_from(data).map_err(|error| BAD_DATA.with(error))?.try_into().map_err(|error| BAD_DATA.with(error))
}

/// The lines of a task with their terms.
pub fn lines<T: DeserializeOwned>(task: &Task) -> Outcome<Vec<(ItemId, T)>> {
    task.lines.iter().map(|Line { container, terms, .. }| Ok((*container, read(terms)?))).collect()
}

/// For text that may have come from Edit Tasks rather than through a form.
pub fn check_text(key: &str, text: &str, max_chars: usize) -> Outcome {
    let is_clean = !text.is_empty() && crate::model::words::clean_line(text) == text;
    BAD_TEXT.with(key).with(max_chars).unless(is_clean && text.chars().count() <= max_chars)
}

pub fn check_range(key: &str, value: u64, range: RangeInclusive<u64>) -> Outcome {
    OUT_OF_RANGE.with(key).with(range.start()).with(range.end()).unless(range.contains(&value))
}

fn check_lines(task: &Task, what: &str, is_one: impl Fn(ItemId) -> bool) -> Outcome {
    BAD_LINES.with(what).unless(!task.lines.is_empty() && task.lines.iter().all(|line| is_one(line.container)))
}

/// Gives a servant a task with no paper and no regard to its capacity.
pub fn add(world: &mut World, servant: MobileId, name: &str, quality: Quality, data: &impl Serialize) -> Outcome {
    let task = Task { id: 0, kind: name.into(), quality, data: write(data)?, lines: Vec::new() };
    kind(world, name)?.check(world, &task)?;
    change(world, servant, |tasks| tasks.push(task))
}

pub fn remove(world: &mut World, servant: MobileId, id: u32) -> Outcome {
    find(world, servant, id)?;
    change(world, servant, |tasks| tasks.retain(|task| task.id != id))
}

/// The one way that a servant's tasks change. It keeps ids, containers, the title and the payroll in step.
pub fn change(world: &mut World, servant: MobileId, edit: impl FnOnce(&mut Vec<Task>)) -> Outcome {
    let record = record_mut(world, servant)?;
    let before = record.tasks.clone();
    edit(&mut record.tasks);
    record.last_task_id = record.tasks.iter().map(|task| task.id).fold(record.last_task_id, u32::max);
    for task in record.tasks.iter_mut().filter(|task| task.id == 0) {
        record.last_task_id = record.last_task_id.saturating_add(1);
        task.id = record.last_task_id;
    }
    let after = record.tasks.clone();
    replace(world, servant, &before, &after);
    retitle(world, servant)?;
    salary::enrol(world, servant)
}

pub(super) fn replace(world: &mut World, servant: MobileId, before: &[Task], after: &[Task]) {
    stations::reindex(world, servant, before, after);
    before.iter().for_each(|task| _ = world.books.servants.holders.remove(&(task.kind.clone(), servant)));
    after.iter().for_each(|task| _ = world.books.servants.holders.insert((task.kind.clone(), servant), ()));
    for old in before.iter().filter(|old| !after.contains(old)) {
        let for_good = !after.iter().any(|new| (new.id, &new.kind) == (old.id, &old.kind));
        kind(world, &old.kind).into_iter().for_each(|kind| kind.laid_down(world, servant, old, for_good));
    }
    for new in after.iter().filter(|new| !before.contains(new)) {
        kind(world, &new.kind).into_iter().for_each(|kind| kind.taken_up(world, servant, new));
    }
}

fn retitle(world: &mut World, servant: MobileId) -> Outcome {
    let mobile = world.mobile(servant)?;
    let earned = known(world, servant).iter().find_map(|(kind, _)| kind.title(mobile.sex).map(Key::from));
    let title = earned.or_else(|| world.mobile_template(mobile).title.clone()).unwrap_or(PLAIN_TITLE.into());
    world.mobile_mut(servant)?.title = Some(title);
    Ok(())
}

/// The start of a text, for a list.
fn opening(text: &str) -> String {
    const CHARS: usize = 24;
    text.char_indices().nth(CHARS).map_or_else(|| text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}
