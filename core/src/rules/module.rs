//! How a rule module takes part in the game. The simulation knows one only by this trait.

use super::verb::Verb;
pub use crate::world::ItemAccess;
use crate::{
    model::{EntityId, ItemId, MobileId, Skill},
    protocol::{Command, Message, Outcome, Report, Status},
    world::{DialogCallback, GameEvent, StoredTimer, World},
};

/// A method that returns `Option<Outcome>` is offered to the last module first, as the most particular, and the first
/// `Some` settles it. The others go to every module, in order.
#[allow(unused_variables)]
pub trait RuleModule: Sync {
    /// Its typed commands and staff commands.
    fn verbs(&self) -> Vec<&'static Verb> {
        Vec::new()
    }

    /// Every stored timer that it sets, so that one can be found by its name.
    fn timers(&self) -> &'static [StoredTimer] {
        &[]
    }

    /// A world has been made or loaded. Timers of `World::after` that should always run begin here.
    fn start(&self, world: &mut World) {}

    /// The templates or settings have been replaced.
    fn reloaded(&self, world: &mut World) {}

    /// Something has happened. A refusal would reach nobody, so it counts as a fault.
    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        Ok(())
    }

    /// May forbid any command: the dead lift nothing. A typed command is asked about as its `Typed` line, and again as
    /// whatever it becomes.
    fn permits(&self, world: &World, player: MobileId, command: &Command) -> Outcome {
        Ok(())
    }

    /// Carries out a command that is its own, such as `Attack` or `Cast`.
    fn command(&self, world: &mut World, player: MobileId, command: &Command) -> Option<Outcome> {
        None
    }

    /// Whether a player may do this with an item, asked before every `Use`, `Lift` and `Move`. An answer covers range
    /// too, so a module that only forbids returns `None` when it has no objection.
    fn access(&self, world: &World, player: MobileId, item: ItemId, need: ItemAccess) -> Option<Outcome> {
        None
    }

    /// A double click on an item that the player has access to, or on a mobile in view.
    fn use_thing(&self, world: &mut World, player: MobileId, thing: EntityId) -> Option<Outcome> {
        None
    }

    fn use_skill(&self, world: &mut World, player: MobileId, skill: Skill) -> Option<Outcome> {
        None
    }

    /// A whole stack is held out to a mobile within reach. It stays where it is unless the module moves it.
    fn receive(&self, world: &mut World, giver: MobileId, receiver: MobileId, item: ItemId) -> Option<Outcome> {
        None
    }

    /// `talk to` a mobile in view. With no answer, its context menu opens.
    fn talk(&self, world: &mut World, player: MobileId, listener: MobileId) -> Option<Outcome> {
        None
    }

    /// Whether a typed line that is no command should be said aloud, because this module will act on it.
    fn understands(&self, world: &World, player: MobileId, line: &str) -> bool {
        false
    }

    /// Adds to a thing's context menu. It is asked again when an entry is chosen.
    fn menu(&self, world: &World, player: MobileId, target: EntityId, menu: &mut Vec<MenuItem>) {}

    /// A creature's turn, offered to the last module first. Returns whether the turn is used.
    fn think(&self, world: &mut World, creature: MobileId) -> bool {
        false
    }

    /// Adds lines under a thing's name, for its tooltip and for `look`.
    fn describe(&self, world: &World, thing: EntityId, lines: &mut Vec<Message>) {}

    /// Fills in its part of a player's status.
    fn status(&self, world: &World, status: &mut Status) {}

    /// `#set`, for a property that is its own.
    fn set(&self, world: &mut World, thing: EntityId, property: &str, value: &str) -> Option<Outcome> {
        None
    }

    /// A named overview for the staff's console.
    fn panel(&self, world: &World, name: &str) -> Option<Report> {
        None
    }

    /// Adds a line for each of its invariants that the world breaks.
    fn audit(&self, world: &World, faults: &mut Vec<String>) {}
}

pub struct MenuItem {
    /// Unique within the menu. Give it a cliloc where the UO client has one.
    pub label: Message,
    /// Farther than this many tiles, it is greyed out.
    pub range: u16,
    pub action: DialogCallback,
}

impl MenuItem {
    pub fn new(label: Message, range: u16, action: impl FnOnce(&mut World) -> Outcome + 'static) -> MenuItem {
        MenuItem { label, range, action: Box::new(action) }
    }

    /// An entry that is the same as giving a command.
    pub fn command(label: Message, range: u16, player: MobileId, command: Command) -> MenuItem {
        MenuItem::new(label, range, move |world| {
            world.enqueue(player, command);
            Ok(())
        })
    }
}
