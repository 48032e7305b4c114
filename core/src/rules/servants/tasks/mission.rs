//! Start a mission: a subject in conversation that begins one, and at which the player reports back.

use serde::{Deserialize, Serialize};

use super::{
    data::{check_text, read, summary},
    kind::{ConversationTopic, TaskKind, TaskListing, TaskOptions},
};
use crate::{
    model::{ItemId, Key, MobileId, Sex},
    protocol::{Form, Message, Outcome},
    rules::{
        missions::{self, MissionContact, state::MissionGiver},
        servants::{labels, state::Task, visit::ServantVisit},
        staff_templates,
    },
    world::World,
};

crate::messages! {
    LABEL("mission-task-label") = "Start a mission";
    ABOUT("mission-task-about") = "Sends whoever asks about a subject on a mission.";
    MISSION_LABEL("mission-task-mission-label") = "Mission";
    TITLE("mission-task-title") = "the guide";
    SUMMARY("mission-task-summary") = "Mission, { $subject }";
}

const MAX_SUBJECT_CHARS: usize = 100;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct OfferedMission {
    subject: String,
    mission: Key,
}

pub struct MissionTask;

impl TaskKind for MissionTask {
    fn listing(&self) -> TaskListing<'_> {
        TaskListing::new("mission", LABEL, ABOUT).for_staff()
    }

    fn is_available(&self, world: &World, _: ServantVisit) -> bool {
        staff_templates::missions(world).next().is_some()
    }

    fn options(&self, world: &World, _: ServantVisit, _: Option<ItemId>) -> TaskOptions {
        let (mut ids, names): (Vec<_>, Vec<_>) =
            staff_templates::missions(world).map(|(id, mission)| (id.clone(), &mission.name)).unzip();
        let form = Form::new(self.listing().label).line(labels::SUBJECT, MAX_SUBJECT_CHARS);
        let form = form.choice(MISSION_LABEL, names);
        TaskOptions::new(form, move |_, answer| OfferedMission {
            subject: answer.text(0).to_owned(),
            mission: ids.swap_remove(answer.choice(1)),
        })
    }

    fn check(&self, world: &World, task: &Task) -> Outcome {
        let OfferedMission { subject, mission } = read(&task.data)?;
        check_text("subject", &subject, MAX_SUBJECT_CHARS)?;
        missions::mission(world, &mission).map(drop)
    }

    fn describe(&self, _: &World, task: &Task) -> Message {
        summary(task, |OfferedMission { subject, .. }| SUMMARY.with("subject", subject))
    }

    fn title(&self, _: Sex) -> Option<Message> {
        Some(TITLE)
    }

    fn topics(&self, _: &World, _: ServantVisit, task: &Task) -> Vec<ConversationTopic> {
        read(&task.data)
            .map(|OfferedMission { subject, .. }| ConversationTopic::new(subject, talk))
            .into_iter()
            .collect()
    }

    fn receive(&self, world: &mut World, visit: ServantVisit, task: &Task, item: ItemId) -> Option<Outcome> {
        let OfferedMission { mission, .. } = read(&task.data).ok()?;
        missions::meet(world, visit.player, MissionContact::Giver(visit.servant, mission), Some(item))
    }

    fn on_removed(&self, world: &mut World, servant: MobileId, task: &Task, for_good: bool) {
        if for_good {
            missions::forget(world, MissionGiver { servant, task: task.id });
        }
    }
}

fn talk(world: &mut World, visit: ServantVisit, task: &Task) -> Outcome {
    let (OfferedMission { mission, .. }, ServantVisit { player, servant }) = (read(&task.data)?, visit);
    if let Some(outcome) = missions::meet(world, player, MissionContact::Giver(servant, mission.clone()), None) {
        return outcome;
    }
    match missions::next_step(world, player, &mission) {
        Some(reminder) => visit.reply(world, reminder.into()),
        None => missions::start(world, player, &mission, MissionGiver { servant, task: task.id }),
    }
}
