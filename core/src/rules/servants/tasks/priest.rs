//! Convert to a deity, and Initiate an adept.

use serde::{Deserialize, Serialize};

use super::{
    data::read,
    kind::{ConversationTopic, TaskKind, TaskListing, TaskOptions},
};
use crate::{
    content::faith::Deity,
    model::{ItemId, Key, MobileId, Sex},
    protocol::{Form, Message, Outcome},
    rules::{
        faith::{self, adepts, conversion},
        servants::{state::Task, visit::ServantVisit},
    },
    world::{NO, World, YES},
};

crate::messages! {
    CONVERSION_WARNING("priest-conversion-warning") =
        "If you convert to { $deity }, you lose any faith that you had, and all the abilities that it granted.";
    REPLACEMENT("priest-replacement") =
        "{ $deity } will arm you again. Any other holy item that you carry or wear is destroyed.";
    VOW("priest-vow") =
        "An adept of { $deity } must pass the trial, and can convert to no other deity. Any other holy item that you \
         carry or wear is destroyed.";
    PERIL("priest-peril") =
        "The way to championhood runs through this path. On this facet each death costs an adept a point of faith, \
         and one whose faith fails is an adept no longer.";
    INITIATE_ABOUT("priest-initiate-about") = "Puts a deity's followers to its trial, and replaces lost holy items.";
    CONVERT_SUMMARY("priest-convert-summary") = "Convert to { $deity }";
    INITIATE_SUMMARY("priest-initiate-summary") = "Initiate an adept of { $deity }";
    CONVERT_TOPIC("priest-convert-topic") = "Tell me of { $deity }";
    REPLACEMENT_TOPIC("priest-replacement-topic") = "Receive the items of an adept of { $deity }";
    INITIATE_TOPIC("priest-initiate-topic") = "Becoming an adept of { $deity }";
    DEITY_LABEL("priest-deity-label") = "Deity";
    TITLE_WOMAN("priest-title-woman") = "the priestess";
    TITLE_MAN("priest-title-man") = "the priest";
    WILL_YOU("priest-will-you") = "Will you?";
    CONVERT_LABEL("priest-convert-label") = "Convert to a deity";
    CONVERT_ABOUT("priest-convert-about") = "Preaches a deity, and converts those who will.";
    INITIATE_LABEL("priest-initiate-label") = "Initiate an adept";
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ServedDeity {
    deity: Key,
}

fn served<'a>(world: &'a World, task: &Task) -> Outcome<(Key, &'a Deity)> {
    let ServedDeity { deity: id } = read(&task.data)?;
    faith::deity(world, &id).map(|deity| (id, deity))
}

fn which_deity(world: &World, title: Message) -> TaskOptions {
    let deities = &world.content.faith.deities;
    let form = Form::new(title).choice(DEITY_LABEL, deities.values().map(|deity| &deity.name));
    let mut ids: Vec<_> = deities.keys().cloned().collect();
    TaskOptions::new(form, move |_, answer| ServedDeity { deity: ids.swap_remove(answer.choice(0)) })
}

fn title(sex: Sex) -> Message {
    if sex == Sex::Female { TITLE_WOMAN } else { TITLE_MAN }
}

type Rite = fn(&mut World, MobileId, &Key) -> Outcome;

/// Asks for a yes or a no under the form's text.
fn propose(world: &mut World, visit: ServantVisit, form: Form, deity: Key, rite: Rite) -> Outcome {
    visit.ask(world, form.choice(WILL_YOU, [YES, NO]), move |world, answer| {
        if answer.choice(0) == 0 { rite(world, visit.player, &deity) } else { Ok(()) }
    })
}

pub struct ConvertTask;

impl TaskKind for ConvertTask {
    fn listing(&self) -> TaskListing<'_> {
        TaskListing::new("convert", CONVERT_LABEL, CONVERT_ABOUT).for_staff()
    }

    fn is_available(&self, world: &World, _: ServantVisit) -> bool {
        !world.content.faith.deities.is_empty()
    }

    fn options(&self, world: &World, _: ServantVisit, _: Option<ItemId>) -> TaskOptions {
        which_deity(world, self.listing().label)
    }

    fn check(&self, world: &World, task: &Task) -> Outcome {
        served(world, task).map(drop)
    }

    fn describe(&self, world: &World, task: &Task) -> Message {
        served(world, task).map_or(CONVERT_LABEL, |(_, deity)| CONVERT_SUMMARY.with("deity", &deity.name))
    }

    fn title(&self, sex: Sex) -> Option<Message> {
        Some(title(sex))
    }

    fn topics(&self, world: &World, _: ServantVisit, task: &Task) -> Vec<ConversationTopic> {
        let Ok((_, deity)) = served(world, task) else { return Vec::new() };
        vec![ConversationTopic::new(CONVERT_TOPIC.with("deity", &deity.name), preach)]
    }
}

fn preach(world: &mut World, visit: ServantVisit, task: &Task) -> Outcome {
    let (id, deity) = served(world, task)?;
    let sermon = Form::new(&deity.name).paragraph(deity.text.clone());
    match conversion::may_convert(world, visit.player, &id) {
        Ok(()) => {
            let form = sermon.paragraph(CONVERSION_WARNING.with("deity", &deity.name));
            propose(world, visit, form, id, conversion::convert)
        }
        Err(why_not) => {
            world.show_report(visit.player, sermon.paragraph(why_not).report);
            Ok(())
        }
    }
}

pub struct InitiateTask;

impl TaskKind for InitiateTask {
    fn listing(&self) -> TaskListing<'_> {
        TaskListing::new("initiate", INITIATE_LABEL, INITIATE_ABOUT).for_staff()
    }

    fn is_available(&self, world: &World, visit: ServantVisit) -> bool {
        ConvertTask.is_available(world, visit)
    }

    fn options(&self, world: &World, _: ServantVisit, _: Option<ItemId>) -> TaskOptions {
        which_deity(world, self.listing().label)
    }

    fn check(&self, world: &World, task: &Task) -> Outcome {
        ConvertTask.check(world, task)
    }

    fn describe(&self, world: &World, task: &Task) -> Message {
        served(world, task).map_or(INITIATE_LABEL, |(_, deity)| INITIATE_SUMMARY.with("deity", &deity.name))
    }

    fn title(&self, sex: Sex) -> Option<Message> {
        Some(title(sex))
    }

    fn topics(&self, world: &World, visit: ServantVisit, task: &Task) -> Vec<ConversationTopic> {
        let Ok((id, Deity { name, .. })) = served(world, task) else { return Vec::new() };
        let (form, rite): (_, Rite) = if adepts::has_lost_holy_item(world, visit.player, &id) {
            let form = Form::new(REPLACEMENT_TOPIC.with("deity", name));
            (form.paragraph(REPLACEMENT.with("deity", name)), adepts::replace_holy_item)
        } else if adepts::is_candidate(world, visit.player, &id) {
            let vow = Form::new(INITIATE_TOPIC.with("deity", name)).paragraph(VOW.with("deity", name));
            let is_perilous = adepts::is_on_perilous_ground(world, visit.player);
            (if is_perilous { vow.paragraph(PERIL) } else { vow }, adepts::initiate)
        } else {
            return Vec::new();
        };
        let label = form.report.title.clone();
        vec![ConversationTopic::new(label, move |world, visit, _| propose(world, visit, form, id, rite))]
    }
}
