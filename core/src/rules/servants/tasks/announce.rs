//! Announce: a line that the servant speaks now and then to all who are near.

use std::{ops::RangeInclusive, time::Duration};

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{
    data::{check_text, opening, read, summary},
    kind::{TaskKind, TaskListing, TaskOptions},
};
use crate::{
    model::{Gold, ItemId, MobileId},
    protocol::{Form, Message, Outcome, SpeechKind},
    rules::{
        servants::{records::record, state::Task, visit::ServantVisit},
        speech,
    },
    world::{StoredTimer, World},
};

crate::messages! {
    ADVICE("announce-advice") =
        "Every few minutes your servant may speak. Rarely costs 1 gold a day, sometimes 2, often 3 and always 6, and \
         each step louder than speaking 1 more. A frequent or loud line soon annoys the neighbours.";
    LABEL("announce-label") = "Announce";
    ABOUT("announce-about") = "Speaks a line to those nearby. 1 to 10 gold a day.";
    LINE_LABEL("announce-line-label") = "Line";
    FREQUENCY_LABEL("announce-frequency-label") = "Frequency";
    LOUDNESS_LABEL("announce-loudness-label") = "Loudness";
    RARELY("announce-rarely") = "Rarely";
    SOMETIMES("announce-sometimes") = "Sometimes";
    OFTEN("announce-often") = "Often";
    ALWAYS("announce-always") = "Always";
    SPEAK("announce-speak") = "Speak";
    YELL("announce-yell") = "Yell";
    SHOUT("announce-shout") = "Shout";
    SCREAM("announce-scream") = "Scream";
    SHRIEK("announce-shriek") = "Shriek";
    SUMMARY("announce-summary") = "Announce: { $text }";
}

const NAME: &str = "announce";
const MAX_CHARS: usize = 200;
const PAUSE_SECONDS: RangeInclusive<u64> = 150..=450;

pub const SPEAK_UP: StoredTimer = StoredTimer::on_mobile("announce", speak_up);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Announcement {
    text: String,
    frequency: Frequency,
    loudness: Loudness,
}

/// The number is both the chance in six of speaking and the daily cost.
#[derive(Clone, Copy, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
enum Frequency {
    Rarely = 1,
    Sometimes = 2,
    Often = 3,
    Always = 6,
}

/// The number is what it adds to the daily cost.
#[derive(Clone, Copy, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
enum Loudness {
    Speak,
    Yell,
    Shout,
    Scream,
    Shriek,
}

impl Loudness {
    fn manner(self) -> SpeechKind {
        [SpeechKind::Say, SpeechKind::Yell, SpeechKind::Shout, SpeechKind::Scream, SpeechKind::Shriek][self as usize]
    }
}

pub struct AnnounceTask;

impl TaskKind for AnnounceTask {
    fn listing(&self) -> TaskListing<'_> {
        TaskListing::new(NAME, LABEL, ABOUT)
    }

    fn options(&self, _: &World, _: ServantVisit, _: Option<ItemId>) -> TaskOptions {
        let form = Form::new(LABEL)
            .paragraph(ADVICE)
            .line(LINE_LABEL, MAX_CHARS)
            .choice(FREQUENCY_LABEL, [RARELY, SOMETIMES, OFTEN, ALWAYS])
            .choice(LOUDNESS_LABEL, [SPEAK, YELL, SHOUT, SCREAM, SHRIEK]);
        TaskOptions::new(form, |_, answer| {
            let (frequency, loudness) = (Frequency::VARIANTS[answer.choice(1)], Loudness::VARIANTS[answer.choice(2)]);
            Announcement { text: answer.text(0).to_owned(), frequency, loudness }
        })
    }

    fn check(&self, _: &World, task: &Task) -> Outcome {
        check_text("text", &read::<Announcement>(&task.data)?.text, MAX_CHARS)
    }

    fn describe(&self, _: &World, task: &Task) -> Message {
        summary(task, |Announcement { text, .. }| SUMMARY.with("text", opening(&text)))
    }

    fn salary(&self, task: &Task) -> Gold {
        Gold(read(&task.data).map_or(0, |data: Announcement| data.frequency as u64 + data.loudness as u64))
    }

    fn on_added(&self, world: &mut World, servant: MobileId, _: &Task) {
        if world.timer_deadline(servant, &SPEAK_UP).is_none() {
            pause(world, servant);
        }
    }
}

/// What a servant's announcements cost its employer.
pub fn daily_cost(world: &World, servant: MobileId) -> Gold {
    let tasks = record(world, servant).into_iter().flat_map(|it| &it.tasks);
    tasks.filter(|task| task.kind == NAME).map(|task| AnnounceTask.salary(task)).sum()
}

fn pause(world: &mut World, servant: MobileId) {
    let pause = Duration::from_secs(world.dice.roll(PAUSE_SECONDS));
    world.set_timer(servant, &SPEAK_UP, world.now() + pause);
}

fn speak_up(world: &mut World, servant: MobileId) -> Outcome {
    let tasks = record(world, servant)?.tasks.iter().filter(|task| task.kind == NAME);
    let lines: Vec<Announcement> = tasks.filter_map(|task| read(&task.data).ok()).collect();
    if !lines.is_empty() {
        pause(world, servant);
    }
    for Announcement { text, frequency, loudness } in lines {
        if world.dice.roll(1..=6) <= frequency as u8 {
            speech::utter(world, servant, loudness.manner(), Message::plain(text))?;
        }
    }
    Ok(())
}
