//! Deities and their followers.

pub mod adepts;
mod altars;
mod believers;
pub mod conversion;
mod meditation;
mod prayer;
pub mod state;
mod verbs;

use altars::{altar_of, altar_range, is_near_altar};
use believers::believer_mut;
pub use believers::deity;
use state::Believer;

use super::{
    module::{MenuItem, RuleModule},
    verb::{self, Verb},
};
use crate::{
    model::{EntityId, MobileId, Skill},
    protocol::{Message, Outcome, Report},
    world::{GameEvent, World},
};

crate::messages! {
    OUT_OF_RANGE("faith-out-of-range") = "That must be from { $least } to { $most }.";
    PRAY("faith-pray") = "Pray";
    MEDITATE("faith-meditate") = "Meditate";
    ALTAR_TITLE("faith-altar-title") = "The altar of { $deity }";
}

pub struct Faith;

impl RuleModule for Faith {
    fn verbs(&self) -> Vec<&'static Verb> {
        verbs::VERBS.iter().collect()
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match *event {
            GameEvent::Died { victim, .. } => adepts::lose_faith_on_death(world, victim),
            _ => Ok(()),
        }
    }

    fn use_thing(&self, world: &mut World, player: MobileId, thing: EntityId) -> Option<Outcome> {
        let (id, deity) = altar_of(world, thing.item()?)?;
        if world.player(player).ok()?.believer.follows(id) {
            return Some(prayer::pray(world, player));
        }
        let report = Report::new(ALTAR_TITLE.with("deity", &deity.name)).paragraph(deity.text.clone());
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
            menu.push(MenuItem::new(PRAY, altar_range(world), move |world| prayer::pray(world, player)));
            menu.push(MenuItem::new(MEDITATE, altar_range(world), move |world| meditation::meditate(world, player)));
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
            "deity" => return Some(conversion::set_deity(world, player, &value.to_lowercase().into())),
            _ => return None,
        };
        Some(verb::number(value).and_then(|points| {
            let most = if property == "favor" { believer_mut(world, player)?.faith } else { most };
            OUT_OF_RANGE.with("least", least).with("most", most).unless((least..=most).contains(&points))?;
            *field(believer_mut(world, player)?) = points;
            adepts::faith_changed(world, player)
        }))
    }
}
