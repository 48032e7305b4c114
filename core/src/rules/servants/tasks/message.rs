//! Message: a subject in conversation, and a reply that only the asker hears.

use serde::{Deserialize, Serialize};

use super::{
    data::{check_text, opening, read, summary},
    kind::{ConversationTopic, TaskKind, TaskListing, TaskOptions},
};
use crate::{
    model::{Gold, ItemId, SkillValue},
    protocol::{Form, Message, Outcome},
    rules::{
        contact,
        servants::{labels, records::record, state::Task, visit::ServantVisit},
    },
    world::World,
};

crate::messages! {
    LABEL("message-task-label") = "Message";
    ABOUT("message-task-about") = "Answers whoever asks about a subject. 1 gold a day.";
    TEXT_LABEL("message-task-text-label") = "Text";
    SUMMARY("message-task-summary") = "Message, { $subject }: { $text }";
}

const MAX_SUBJECT_CHARS: usize = 100;
const MAX_TEXT_CHARS: usize = 400;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SubjectAndReply {
    subject: String,
    text: String,
}

pub struct MessageTask;

impl TaskKind for MessageTask {
    fn listing(&self) -> TaskListing<'_> {
        TaskListing::new("message", LABEL, ABOUT)
    }

    fn options(&self, _: &World, _: ServantVisit, _: Option<ItemId>) -> TaskOptions {
        let form = Form::new(LABEL).line(labels::SUBJECT, MAX_SUBJECT_CHARS).line(TEXT_LABEL, MAX_TEXT_CHARS);
        TaskOptions::new(form, |_, answer| SubjectAndReply {
            subject: answer.text(0).to_owned(),
            text: answer.text(1).to_owned(),
        })
    }

    fn check(&self, _: &World, task: &Task) -> Outcome {
        let SubjectAndReply { subject, text } = read(&task.data)?;
        check_text("subject", &subject, MAX_SUBJECT_CHARS)?;
        check_text("text", &text, MAX_TEXT_CHARS)
    }

    fn describe(&self, _: &World, task: &Task) -> Message {
        summary(task, |SubjectAndReply { subject, text }| SUMMARY.with("subject", subject).with("text", opening(&text)))
    }

    fn salary(&self, _: &Task) -> Gold {
        Gold(1)
    }

    fn weight(&self, _: &Task) -> SkillValue {
        SkillValue(1)
    }

    fn topics(&self, world: &World, visit: ServantVisit, task: &Task) -> Vec<ConversationTopic> {
        // These are its employer's words, so a mute or an `ignore` of the employer covers them.
        if contact::may_address(world, visit.servant, visit.player).is_err() {
            return Vec::new();
        }
        let Ok(SubjectAndReply { subject, .. }) = read(&task.data) else { return Vec::new() };
        vec![ConversationTopic::new(subject, reply)]
    }
}

fn reply(world: &mut World, visit: ServantVisit, task: &Task) -> Outcome {
    let SubjectAndReply { text, .. } = read(&task.data)?;
    // Only staff and templates write for the crown's servants. What a player wrote stays text.
    let is_the_crowns = record(world, visit.servant)?.is_crown_paid();
    visit.reply(world, if is_the_crowns { Message::with_hints(&text) } else { Message::plain(text) })
}
