//! Sailing between the realms of a cluster.
//!
//! A character that sails leaves its record behind, empty and under the same id. Its guild, servants, land and office go
//! on naming that record, and the character fills it again on coming back.

mod crossing;
mod departure;
mod directions;
mod ferrymen;
mod landing;
mod left_behind;
mod papers;
mod restoring;
mod sailing;
mod script_data;
mod shipping;
pub mod state;

pub use directions::{check_is_here, check_is_not_elsewhere, realm_of};
pub use left_behind::ties_abroad;
pub use shipping::bring_back;

use super::{
    module::{MenuItem, RuleModule},
    servants::{self, ServantVisit},
    verb::{HelpTopic, Requirement, Verb},
};
use crate::{
    model::{EntityId, MobileId},
    protocol::{Command, Message, Outcome},
    world::{GameEvent, World},
};

static VERBS: &[Verb] = &[
    HelpTopic::MOVE
        .verb(
            &["sail"],
            "sail [REALM]",
            "Sails from a capital's docks to another realm, with your followers, bank and stable.",
            sailing::sail_by_name,
        )
        .requiring(Requirement::Life),
    HelpTopic::SEE.verb(
        &["realms"],
        "realms",
        "Lists the realms that you can sail to, and where your characters are.",
        directions::list_realms,
    ),
];

pub struct Voyages;

impl RuleModule for Voyages {
    fn verbs(&self) -> Vec<&'static Verb> {
        VERBS.iter().collect()
    }

    fn start(&self, world: &mut World) {
        world.tables.voyages.first_new_ids = world.next_ids();
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match *event {
            GameEvent::ItemMoved { item, from: Some(_) } => papers::moved(world, item),
            GameEvent::DirectoryChanged(ref name) => left_behind::review(world, name),
            GameEvent::ClusterLeft => left_behind::drop_all(world),
            _ => Ok(()),
        }
    }

    fn permits(&self, world: &World, player: MobileId, command: &Command) -> Outcome {
        match *command {
            Command::Move { item, to, .. } => papers::may_move(world, player, item, to),
            _ => Ok(()),
        }
    }

    fn use_thing(&self, world: &mut World, player: MobileId, thing: EntityId) -> Option<Outcome> {
        match thing {
            EntityId::Mobile(other) => self.talk(world, player, other),
            EntityId::Item(item) => papers::describe(world, item).map(|where_valid| Err(where_valid.into())),
        }
    }

    fn talk(&self, world: &mut World, player: MobileId, listener: MobileId) -> Option<Outcome> {
        world.is_a(listener, ferrymen::TRAIT).then(|| ferrymen::talk(world, player, listener))
    }

    fn menu(&self, world: &World, player: MobileId, target: EntityId, menu: &mut Vec<MenuItem>) {
        if let Some(ferryman) = target.mobile().filter(|&it| world.is_a(it, ferrymen::TRAIT)) {
            let talk = move |world: &mut World| ferrymen::talk(world, player, ferryman);
            menu.push(MenuItem::new(servants::TALK, ServantVisit::RANGE, talk));
        }
    }

    fn describe(&self, world: &World, thing: EntityId, lines: &mut Vec<Message>) {
        lines.extend(thing.item().and_then(|item| papers::describe(world, item)));
    }
}
