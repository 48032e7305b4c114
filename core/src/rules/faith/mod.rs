//! Deities and their followers.

pub mod adepts;
pub mod conversion;
mod meditation;
mod prayer;

use super::{
    subject::{MenuItem, Subject},
    verb::{self, Needs, Verb, Words},
};
use crate::{
    content::faith::Deity,
    model::{EntityId, ItemId, Key, MobileId, Skill, Time, faith::Believer, words},
    protocol::{Command, Message, Outcome, Report},
    world::{Fact, World},
};

const NO_SUCH_DEITY: Message = Message::new("There is no deity \"{}\".");
const NO_DEITY: Message = Message::new("You follow no deity. The priest in any capital's temple can convert you.");
const OUT_OF_RANGE: Message = Message::new("That must be from {} to {}.");
const PRAY: Message = Message::new("Pray");
const MEDITATE: Message = Message::new("Meditate");
/// How near an altar must be, in tiles.
const ALTAR_RANGE: u16 = 8;
const WHY: &str = "faith";

static VERBS: &[Verb] = &[
    Verb {
        names: &["faith"],
        usage: "faith [DEITY]",
        help: "Shows your faith, alignment and meditation path, and what a deity's trial asks.",
        topic: "See",
        needs: Needs::Nothing,
        run: show,
    },
    Verb {
        names: &["pray"],
        usage: "pray",
        help: "Prays near an altar of your deity, which raises faith and moves alignment.",
        topic: "Act",
        needs: Needs::Life,
        run: |world, player, _| prayer::pray(world, player),
    },
    Verb {
        names: &["meditate"],
        usage: "meditate",
        help: "Meditates near any altar, which leads you along a path.",
        topic: "Act",
        needs: Needs::Life,
        run: |world, player, _| meditation::meditate(world, player),
    },
    Verb {
        names: &["bless"],
        usage: "bless [FOLLOWER]",
        help: "An adept spends favor to heal themselves or one of their followers.",
        topic: "Act",
        needs: Needs::Life,
        run: prayer::bless,
    },
];

pub struct Faith;

impl Subject for Faith {
    fn verbs(&self) -> Vec<&'static Verb> {
        VERBS.iter().collect()
    }

    fn notice(&self, world: &mut World, fact: &Fact) -> Outcome {
        match *fact {
            Fact::Died { victim, .. } => adepts::mourn(world, victim),
            _ => Ok(()),
        }
    }

    fn use_thing(&self, world: &mut World, player: MobileId, thing: EntityId) -> Option<Outcome> {
        let (id, deity) = altar_of(world, thing.item()?)?;
        if world.player(player).ok()?.believer.follows(id) {
            return Some(prayer::pray(world, player));
        }
        let report = Report::new(format!("The altar of {}", deity.name)).paragraph(deity.text.clone());
        world.show_report(player, report);
        Some(Ok(()))
    }

    fn use_skill(&self, world: &mut World, player: MobileId, skill: Skill) -> Option<Outcome> {
        match skill {
            Skill::Prayer => Some(prayer::pray(world, player)),
            Skill::Meditation if is_near_altar(world, player, None) => Some(meditation::meditate(world, player)),
            _ => None,
        }
    }

    fn menu(&self, world: &World, player: MobileId, target: EntityId, menu: &mut Vec<MenuItem>) {
        if target.item().and_then(|item| altar_of(world, item)).is_some() {
            let entry =
                |(label, line): (_, &str)| MenuItem::command(label, ALTAR_RANGE, player, Command::Typed(line.into()));
            menu.extend([(PRAY, "pray"), (MEDITATE, "meditate")].map(entry));
        }
    }

    fn describe(&self, world: &World, thing: EntityId, lines: &mut Vec<Message>) {
        let altar = thing.item().and_then(|item| altar_of(world, item));
        lines.extend(altar.map(|(_, deity)| Message::plain(&deity.text)));
    }

    fn set(&self, world: &mut World, thing: EntityId, property: &str, value: &str) -> Option<Outcome> {
        let (player, most) = (thing.mobile()?, Believer::MOST);
        let (least, most, field): (_, _, fn(&mut Believer) -> &mut i32) = match property {
            "faith" => (1, most, |it| &mut it.faith),
            "favor" => (0, most, |it| &mut it.favor),
            "alignment" => (-most, most, |it| &mut it.alignment),
            "path_level" => (0, meditation::TOP_LEVEL, |it| &mut it.path_level),
            "deity" => return Some(conversion::take_up(world, player, &value.to_lowercase().into())),
            _ => return None,
        };
        Some(verb::number(value).and_then(|points| {
            OUT_OF_RANGE.with(least).with(most).unless((least..=most).contains(&points))?;
            *field(believer_mut(world, player)?) = points;
            adepts::weigh_faith(world, player)
        }))
    }
}

pub fn deity<'a>(world: &'a World, id: &str) -> Outcome<&'a Deity> {
    world.content.faith.deities.get(id).ok_or_else(|| NO_SUCH_DEITY.with(id))
}

fn believer(world: &World, player: MobileId) -> Outcome<&Believer> {
    Ok(&world.player(player)?.believer)
}

fn believer_mut(world: &mut World, player: MobileId) -> Outcome<&mut Believer> {
    Ok(&mut world.player_mut(player)?.believer)
}

fn altar_of(world: &World, item: ItemId) -> Option<(&Key, &Deity)> {
    let template = &world.item(item).ok()?.template;
    world.content.faith.deities.iter().find(|(_, deity)| deity.altar == *template)
}

/// With no deity, any altar will do.
fn is_near_altar(world: &World, player: MobileId, of: Option<&Key>) -> bool {
    let near = world.position_of(player).map(|here| world.items_near(here, ALTAR_RANGE)).unwrap_or_default();
    near.into_iter().filter_map(|item| altar_of(world, item)).any(|(id, _)| of.is_none_or(|of| of == id))
}

/// Refuses until that time. The message takes what is left of the wait.
fn not_before(world: &World, time: Time, refusal: Message) -> Outcome {
    refusal.with(words::span(time.since(world.now()))).when(world.now() < time)
}

fn show(world: &mut World, player: MobileId, words: Words) -> Outcome {
    let me = believer(world, player)?;
    let rank = match (me.is_adept, me.faith) {
        (true, Believer::MOST) => "a champion",
        (true, _) => "an adept",
        (false, _) => "a follower",
    };
    let mut report = match me.deity.as_ref().and_then(|id| deity(world, id).ok()) {
        Some(deity) => Report::new("Faith").facts([
            ("You are", format!("{rank} of {}", deity.name)),
            ("Faith", me.faith.to_string()),
            ("Favor", me.favor.to_string()),
        ]),
        None => Report::new("Faith").paragraph(NO_DEITY),
    };
    report = report.facts([("Alignment", me.alignment.to_string()), ("Meditation", meditation::progress(world, me))]);
    let asked_about = (!words.is_empty()).then(|| words.text.to_lowercase().into());
    if let Some(id) = asked_about.or_else(|| me.deity.clone().filter(|_| !me.is_adept)) {
        let deity = deity(world, &id)?;
        let rows = adepts::trial(world, player, deity)?.into_iter().map(|it| [it.what, it.wanted, it.had]);
        report = report.heading(format!("The trial of {}", deity.name)).table(["Asks for", "Of", "You have"], rows);
    }
    world.show_report(player, report);
    Ok(())
}
