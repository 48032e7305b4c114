//! What every type of task can do.

use serde::Serialize;

use super::data::write;
use crate::{
    model::{Gold, ItemId, MobileId, Props, Sex, SkillValue},
    protocol::{Answer, Form, Message, Outcome},
    rules::{
        module::ItemAccess,
        servants::{state::Task, visit::ServantVisit, wares::ServantOffer},
    },
    world::World,
};

/// A type of task. What a task knows is in its `Task`, so a type holds no state of its own.
#[allow(unused_variables)]
pub trait TaskKind {
    fn listing(&self) -> TaskListing<'_>;

    /// Whether to offer it for this servant now. One with lines also needs a container on the tile.
    fn is_available(&self, world: &World, visit: ServantVisit) -> bool {
        true
    }

    /// For a type that works from containers, the options are those of the line about this one.
    fn options(&self, world: &World, visit: ServantVisit, container: Option<ItemId>) -> TaskOptions;

    /// Refuses data that it could not work with, whether that comes from a form, a template or Edit Tasks.
    fn check(&self, world: &World, task: &Task) -> Outcome;

    /// Tells one task from another in a list.
    fn describe(&self, world: &World, task: &Task) -> Message {
        self.listing().label
    }

    /// For each day.
    fn salary(&self, task: &Task) -> Gold {
        Gold(0)
    }

    fn weight(&self, task: &Task) -> SkillValue {
        SkillValue::whole(1)
    }

    /// What follows the servant's name: `the waiter`.
    fn title(&self, sex: Sex) -> Option<Message> {
        None
    }

    /// What this player can talk about.
    fn topics(&self, world: &World, visit: ServantVisit, task: &Task) -> Vec<ConversationTopic> {
        Vec::new()
    }

    /// Anyone holds out an item. With `None` it goes to the next task, and then to the servant's own rules.
    fn receive(&self, world: &mut World, visit: ServantVisit, task: &Task, item: ItemId) -> Option<Outcome> {
        None
    }

    /// What a typed `buy` and the townsfolk can have from it now.
    fn wares(&self, world: &World, servant: MobileId, task: &Task) -> Vec<ServantOffer> {
        Vec::new()
    }

    /// Its part of the daily poll.
    fn daily(&self, world: &mut World, servant: MobileId, task: &Task) -> Outcome {
        Ok(())
    }

    /// The task is new, or has changed.
    fn on_added(&self, world: &mut World, servant: MobileId, task: &Task) {}

    /// The task is gone, or if `for_good` is false, is about to be added in a new form. The servant may be gone.
    fn on_removed(&self, world: &mut World, servant: MobileId, task: &Task, for_good: bool) {}

    /// `None` if its tasks have no lines. Otherwise the terms that tell two lines about one container apart.
    fn line_identity(&self) -> Option<&[&str]> {
        None
    }

    /// Whether a line of this task could be about that item.
    fn works_from(&self, world: &World, container: ItemId) -> bool {
        false
    }

    /// Whether a player may handle a container that it works from, or a thing in it. By default the employer alone may.
    fn access(&self, world: &World, visit: ServantVisit, item: ItemId, need: ItemAccess) -> Option<Outcome> {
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

type TopicAction = Box<dyn FnOnce(&mut World, ServantVisit, &Task) -> Outcome>;

/// A line of a conversation.
pub struct ConversationTopic {
    pub label: String,
    pub run: TopicAction,
}

impl ConversationTopic {
    /// `run` gets the task as it is when the topic is chosen, and only if the two can still talk.
    pub fn new(
        label: impl Into<String>,
        run: impl FnOnce(&mut World, ServantVisit, &Task) -> Outcome + 'static,
    ) -> ConversationTopic {
        ConversationTopic { label: label.into(), run: Box::new(run) }
    }
}

/// How a type is named and offered.
pub struct TaskListing<'a> {
    /// What its tasks are stored under: `message`.
    pub name: &'a str,
    /// What a player chooses: `Message`.
    pub label: Message,
    /// One sentence for the list of types.
    pub about: Message,
    /// Whether only a demigod or higher may give it.
    pub for_staff: bool,
}

impl<'a> TaskListing<'a> {
    pub fn new(name: &'a str, label: Message, about: Message) -> TaskListing<'a> {
        TaskListing { name, label, about, for_staff: false }
    }

    pub fn for_staff(self) -> TaskListing<'a> {
        TaskListing { for_staff: true, ..self }
    }
}

type AnswerReader = Box<dyn FnOnce(&World, Answer) -> Outcome<Props>>;

/// What an instructor is asked, and how the answer becomes a task's data or a line's terms.
pub struct TaskOptions {
    pub form: Option<Form>,
    pub read: AnswerReader,
}

impl TaskOptions {
    pub fn new<T: Serialize>(form: Form, read: impl FnOnce(&World, Answer) -> T + 'static) -> TaskOptions {
        TaskOptions { form: Some(form), read: Box::new(|world, answer| write(&read(world, answer))) }
    }

    pub fn none() -> TaskOptions {
        TaskOptions { form: None, read: Box::new(|_, _| Ok(Props::new())) }
    }
}
