//! Kingdom official applications: the servant takes them for its own kingdom.

use serde::Deserialize;

use super::{
    data::read,
    kind::{ConversationTopic, TaskKind, TaskListing, TaskOptions},
};
use crate::{
    model::{ItemId, Sex},
    protocol::{Message, Outcome},
    rules::{
        kingdoms::{self, applications},
        servants::{state::Task, visit::ServantVisit},
    },
    world::World,
};

crate::messages! {
    ABOUT("applications-about") = "Takes citizens' applications for the offices of its kingdom.";
    LABEL("applications-label") = "Kingdom official applications";
    TITLE("applications-title") = "the herald";
    APPLY_TOPIC("applications-apply-topic") = "Apply for an office";
    OATH_TOPIC("applications-oath-topic") = "Swear allegiance to { $kingdom }";
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NoData {}

pub struct ApplicationsTask;

impl TaskKind for ApplicationsTask {
    fn listing(&self) -> TaskListing<'_> {
        TaskListing::new("applications", LABEL, ABOUT).for_staff()
    }

    fn is_available(&self, world: &World, visit: ServantVisit) -> bool {
        visit.kingdom(world).is_ok()
    }

    fn options(&self, _: &World, _: ServantVisit, _: Option<ItemId>) -> TaskOptions {
        TaskOptions::none()
    }

    fn check(&self, _: &World, task: &Task) -> Outcome {
        read(&task.data).map(|NoData {}| ())
    }

    fn title(&self, _: Sex) -> Option<Message> {
        Some(TITLE)
    }

    fn topics(&self, world: &World, visit: ServantVisit, _: &Task) -> Vec<ConversationTopic> {
        let Ok(kingdom) = visit.kingdom(world) else { return Vec::new() };
        let mut topics = vec![ConversationTopic::new(APPLY_TOPIC, |world, visit, _| take_application(world, visit))];
        if kingdoms::of(world, visit.player) != kingdom {
            let label = OATH_TOPIC.with("kingdom", kingdoms::name(world, &kingdom));
            topics.push(ConversationTopic::new(label, |world, visit, _| {
                kingdoms::offer_oath(world, visit.player, kingdom)
            }));
        }
        topics
    }
}

fn take_application(world: &mut World, visit: ServantVisit) -> Outcome {
    let kingdom = visit.kingdom(world)?;
    let (form, mut ids) = applications::form(world, visit.player, &kingdom)?;
    visit.ask(world, form, move |world, answer| {
        applications::apply(world, visit.player, kingdom, ids.swap_remove(answer.choice(0)))
    })
}
