//! Message: a subject in conversation, and a reply that only the asker hears.

use serde::{Deserialize, Serialize};

use super::{
    data::{check_text, opening, read},
    kind::{Listing, Options, TaskKind, Topic},
};
use crate::{
    model::{Gold, ItemId, SkillValue},
    protocol::{Form, Message, Outcome},
    rules::servants::{state::Task, visit::Visit},
    world::World,
};

const MAX_SUBJECT_CHARS: usize = 100;
const MAX_TEXT_CHARS: usize = 400;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Data {
    subject: String,
    text: String,
}

pub struct Reply;

impl TaskKind for Reply {
    fn listing(&self) -> Listing<'_> {
        Listing::new("message", "Message", "Answers whoever asks about a subject. 1 gold a day.")
    }

    fn options(&self, _: &World, _: Visit, _: Option<ItemId>) -> Options {
        let form = Form::new("Message").line("Subject", MAX_SUBJECT_CHARS).line("Text", MAX_TEXT_CHARS);
        Options::new(form, |_, answer| Data { subject: answer.text(0).to_owned(), text: answer.text(1).to_owned() })
    }

    fn check(&self, _: &World, task: &Task) -> Outcome {
        let Data { subject, text } = read(&task.data)?;
        check_text("subject", &subject, MAX_SUBJECT_CHARS)?;
        check_text("text", &text, MAX_TEXT_CHARS)
    }

    fn describe(&self, _: &World, task: &Task) -> String {
        read(&task.data)
            .map(|Data { subject, text }| format!("Message, {subject}: {}", opening(&text)))
            .unwrap_or_default()
    }

    fn salary(&self, _: &Task) -> Gold {
        Gold(1)
    }

    fn weight(&self, _: &Task) -> SkillValue {
        SkillValue(1)
    }

    fn topics(&self, _: &World, _: Visit, task: &Task) -> Vec<Topic> {
        let topic = |Data { subject, .. }| {
            Topic::new(subject, |world, visit, task| visit.reply(world, Message::plain(read::<Data>(&task.data)?.text)))
        };
        read(&task.data).map(topic).into_iter().collect()
    }
}
