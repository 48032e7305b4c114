//! Message: a subject in conversation, and a reply that only the asker hears.

use serde::{Deserialize, Serialize};

use super::{Lesson, TaskKind, Topic, Visit, check_text, opening, read};
use crate::{
    model::{Gold, Tenths, servants::Task},
    protocol::{Form, Message, Outcome},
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
    fn name(&self) -> &str {
        "message"
    }

    fn label(&self) -> &str {
        "Message"
    }

    fn about(&self) -> &str {
        "Answers whoever asks about a subject. 1 gold a day."
    }

    fn instruct(&self, world: &mut World, lesson: Lesson) -> Outcome {
        let form = Form::new("Message").line("Subject", MAX_SUBJECT_CHARS).line("Text", MAX_TEXT_CHARS);
        lesson.ask(world, form, |world, lesson, answer| {
            lesson.learn(world, &Data { subject: answer.text(0).to_owned(), text: answer.text(1).to_owned() })
        })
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

    fn weight(&self, _: &Task) -> Tenths {
        Tenths(1)
    }

    fn topics(&self, _: &World, _: Visit, task: &Task) -> Vec<Topic> {
        let topic = |Data { subject, .. }| {
            Topic::new(subject, |world, visit, task| visit.reply(world, Message::plain(read::<Data>(&task.data)?.text)))
        };
        read(&task.data).map(topic).into_iter().collect()
    }
}
