//! What a click or a choice in a menu can ask for. `acting` carries it out.

use liegeward_core::{
    model::EntityId,
    protocol::{Command, Destination},
};

use super::thing::Thing;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Send(Command),
    OpenMenu(Thing),
    /// Asks how many, of a stack.
    Move(Thing, Destination),
    AskRecipient(Thing),
    AskContainer(Thing),
    AskOffer(Destination),
    AskGoldOffer,
    Inspect(EntityId),
}
