//! Kingdom official applications: the servant takes them for its own kingdom.

use serde::Deserialize;

use super::{
    data::read,
    kind::{Listing, Options, TaskKind, Topic},
};
use crate::{
    model::{ItemId, Sex},
    protocol::Outcome,
    rules::{
        kingdoms::{self, applications},
        servants::{state::Task, visit::Visit},
    },
    world::World,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Data {}

pub struct Applications;

impl TaskKind for Applications {
    fn listing(&self) -> Listing<'_> {
        let about = "Takes citizens' applications for the offices of its kingdom.";
        Listing::new("applications", "Kingdom official applications", about).for_staff()
    }

    fn makes_sense(&self, world: &World, visit: Visit) -> bool {
        visit.kingdom(world).is_ok()
    }

    fn options(&self, _: &World, _: Visit, _: Option<ItemId>) -> Options {
        Options::none()
    }

    fn check(&self, _: &World, task: &Task) -> Outcome {
        read(&task.data).map(|Data {}| ())
    }

    fn title(&self, _: Sex) -> Option<&str> {
        Some("the herald")
    }

    fn topics(&self, world: &World, visit: Visit, _: &Task) -> Vec<Topic> {
        let Ok(kingdom) = visit.kingdom(world) else { return Vec::new() };
        let mut topics = vec![Topic::new("Apply for an office", |world, visit, _| take_application(world, visit))];
        if kingdoms::of(world, visit.player) != kingdom {
            let label = format!("Swear allegiance to {}", kingdoms::name(world, &kingdom));
            topics.push(Topic::new(label, |world, visit, _| kingdoms::offer_oath(world, visit.player, kingdom)));
        }
        topics
    }
}

fn take_application(world: &mut World, visit: Visit) -> Outcome {
    let kingdom = visit.kingdom(world)?;
    let (form, mut ids) = applications::form(world, visit.player, &kingdom)?;
    visit.ask(world, form, move |world, answer| {
        applications::apply(world, visit.player, kingdom, ids.swap_remove(answer.choice(0)))
    })
}
