//! Kingdom official applications: the servant takes them for its own kingdom.

use serde::{Deserialize, Serialize};

use crate::{
    model::{Key, Sex, servants::Task},
    protocol::{Message, Outcome},
    rules::{
        kingdoms::{self, offices},
        servants::{Lesson, TaskKind, Topic, Visit, record, tasks::read},
    },
    world::World,
};

const NO_KINGDOM: Message = Message::new("{} belongs to no kingdom.");

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Data {}

pub struct Applications;

pub(super) fn kingdom_of(world: &World, visit: Visit) -> Outcome<Key> {
    let kingdom = record(world, visit.servant)?.kingdom.clone();
    NO_KINGDOM.with(world.the(visit.servant)).unless(world.content.kingdoms.kingdoms.contains_key(&kingdom))?;
    Ok(kingdom)
}

impl TaskKind for Applications {
    fn name(&self) -> &str {
        "applications"
    }

    fn label(&self) -> &str {
        "Kingdom official applications"
    }

    fn about(&self) -> &str {
        "Takes citizens' applications for the offices of its kingdom."
    }

    fn is_for_staff(&self) -> bool {
        true
    }

    fn makes_sense(&self, world: &World, visit: Visit) -> bool {
        kingdom_of(world, visit).is_ok()
    }

    fn instruct(&self, world: &mut World, lesson: Lesson) -> Outcome {
        lesson.learn(world, &Data {})
    }

    fn check(&self, _: &World, task: &Task) -> Outcome {
        read(&task.data).map(|Data {}| ())
    }

    fn title(&self, _: Sex) -> Option<&str> {
        Some("the herald")
    }

    fn topics(&self, world: &World, visit: Visit, _: &Task) -> Vec<Topic> {
        let Ok(kingdom) = kingdom_of(world, visit) else { return Vec::new() };
        let mut topics = vec![Topic::new("Apply for an office", |world, visit, _| take_application(world, visit))];
        if kingdoms::of(world, visit.player) != kingdom {
            let label = format!("Swear allegiance to {}", kingdoms::name(world, &kingdom));
            topics.push(Topic::new(label, |world, visit, _| kingdoms::offer_oath(world, visit.player, kingdom)));
        }
        topics
    }
}

fn take_application(world: &mut World, visit: Visit) -> Outcome {
    let kingdom = kingdom_of(world, visit)?;
    let (form, mut ids) = offices::application_form(world, visit.player, &kingdom)?;
    visit.ask(world, form, move |world, answer| {
        offices::apply(world, visit.player, kingdom, ids.swap_remove(answer.choice(0)))
    })
}
