//! Convert to a deity, and Initiate an adept.

use serde::{Deserialize, Serialize};

use super::{
    data::read,
    kind::{Listing, Options, TaskKind, Topic},
};
use crate::{
    content::faith::Deity,
    model::{ItemId, Key, MobileId, Sex},
    protocol::{Form, Outcome},
    rules::{
        faith::{self, adepts, conversion},
        servants::{state::Task, visit::Visit},
    },
    world::World,
};

crate::messages! {
    CONVERSION_WARNING("priest-conversion-warning") =
        "If you convert to { $deity }, you lose any faith that you had, and all the abilities that it granted.";
    REPLACEMENT("priest-replacement") =
        "{ $name } will arm you again. Any other holy item that you carry or wear is destroyed.";
    VOW("priest-vow") =
        "An adept of { $a1 } must pass the trial, and can convert to no other deity. Any other holy item that you carry or \
     wear is destroyed.";
    PERIL("priest-peril") =
        "The way to championhood runs through this path. On this facet each death costs an adept a point of faith, and \
     one whose faith fails is an adept no longer.";
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Data {
    deity: Key,
}

fn served<'a>(world: &'a World, task: &Task) -> Outcome<(Key, &'a Deity)> {
    let Data { deity: id } = read(&task.data)?;
    faith::deity(world, &id).map(|deity| (id, deity))
}

fn which_deity(world: &World, title: &str) -> Options {
    let deities = &world.content.faith.deities;
    let form = Form::new(title).choice("Deity", deities.values().map(|deity| &deity.name));
    let mut ids: Vec<_> = deities.keys().cloned().collect();
    Options::new(form, move |_, answer| Data { deity: ids.swap_remove(answer.choice(0)) })
}

fn title(sex: Sex) -> &'static str {
    if sex == Sex::Female { "the priestess" } else { "the priest" }
}

type Rite = fn(&mut World, MobileId, &Key) -> Outcome;

/// Asks for a yes or a no under the form's text.
fn propose(world: &mut World, visit: Visit, form: Form, deity: Key, rite: Rite) -> Outcome {
    visit.ask(world, form.choice("Will you?", ["Yes", "No"]), move |world, answer| {
        if answer.choice(0) == 0 { rite(world, visit.player, &deity) } else { Ok(()) }
    })
}

pub struct Convert;

impl TaskKind for Convert {
    fn listing(&self) -> Listing<'_> {
        Listing::new("convert", "Convert to a deity", "Preaches a deity, and converts those who will.").for_staff()
    }

    fn makes_sense(&self, world: &World, _: Visit) -> bool {
        !world.content.faith.deities.is_empty()
    }

    fn options(&self, world: &World, _: Visit, _: Option<ItemId>) -> Options {
        which_deity(world, self.listing().label)
    }

    fn check(&self, world: &World, task: &Task) -> Outcome {
        served(world, task).map(drop)
    }

    fn describe(&self, world: &World, task: &Task) -> String {
        format!("Convert to {}", served(world, task).map_or("a deity", |(_, deity)| &deity.name))
    }

    fn title(&self, sex: Sex) -> Option<&str> {
        Some(title(sex))
    }

    fn topics(&self, world: &World, _: Visit, task: &Task) -> Vec<Topic> {
        let topic = |(_, deity): (_, &Deity)| Topic::new(format!("Tell me of {}", deity.name), preach);
        served(world, task).map(topic).into_iter().collect()
    }
}

fn preach(world: &mut World, visit: Visit, task: &Task) -> Outcome {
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

pub struct Initiate;

impl TaskKind for Initiate {
    fn listing(&self) -> Listing<'_> {
        let about = "Puts a deity's followers to its trial, and replaces lost holy items.";
        Listing::new("initiate", "Initiate an adept", about).for_staff()
    }

    fn makes_sense(&self, world: &World, visit: Visit) -> bool {
        Convert.makes_sense(world, visit)
    }

    fn options(&self, world: &World, _: Visit, _: Option<ItemId>) -> Options {
        which_deity(world, self.listing().label)
    }

    fn check(&self, world: &World, task: &Task) -> Outcome {
        Convert.check(world, task)
    }

    fn describe(&self, world: &World, task: &Task) -> String {
        format!("Initiate an adept of {}", served(world, task).map_or("a deity", |(_, deity)| &deity.name))
    }

    fn title(&self, sex: Sex) -> Option<&str> {
        Some(title(sex))
    }

    fn topics(&self, world: &World, visit: Visit, task: &Task) -> Vec<Topic> {
        let Ok((id, Deity { name, .. })) = served(world, task) else { return Vec::new() };
        let (form, rite): (_, Rite) = if adepts::has_lost_holy_item(world, visit.player, &id) {
            let form = Form::new(format!("Receive the items of an adept of {name}"));
            (form.paragraph(REPLACEMENT.with("name", name)), adepts::replace_holy_item)
        } else if adepts::is_candidate(world, visit.player, &id) {
            let vow = Form::new(format!("Becoming an adept of {name}")).paragraph(VOW.unnamed(name));
            let is_perilous = adepts::is_on_perilous_ground(world, visit.player);
            (if is_perilous { vow.paragraph(PERIL) } else { vow }, adepts::initiate)
        } else {
            return Vec::new();
        };
        let label = form.report.title.clone();
        vec![Topic::new(label, move |world, visit, _| propose(world, visit, form, id, rite))]
    }
}
