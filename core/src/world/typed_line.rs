//! The line that a text player has just typed. If what it names is out of reach, the player walks up to that and the
//! line is run once more.

use super::{GameEvent, World};
use crate::{
    model::{EntityId, MobileId},
    protocol::{Command, Event, FrontendKind, Message},
};

/// The argument of a refusal that walking would cure: how near the player must come, in tiles.
pub const REACH: &str = "reach";

#[derive(Clone, Debug)]
pub struct TypedLine {
    player: MobileId,
    text: String,
    /// What each name meant. From another spot, `horse 2` or `it` could mean something else.
    names: Vec<(String, EntityId)>,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    FirstTry,
    Walking,
    SecondTry,
}

impl World {
    fn typed_by(&self, player: MobileId) -> Option<&TypedLine> {
        self.typed_line.as_ref().filter(|line| line.player == player)
    }

    pub fn begin_typed_line(&mut self, player: MobileId, text: &str) {
        let has_no_mouse = self.online_state(player).is_ok_and(|state| state.frontend != FrontendKind::Uo);
        if has_no_mouse && self.settings().world.walk_up_first && self.typed_by(player).is_none() {
            self.typed_line = Some(TypedLine { player, text: text.into(), names: Vec::new(), stage: Stage::FirstTry });
        }
    }

    /// When all that follows from a command is done.
    pub fn end_typed_line(&mut self) {
        self.typed_line = None;
    }

    pub fn note_name(&mut self, player: MobileId, name: &str, thing: EntityId) {
        if let Some(line) = self.typed_line.as_mut().filter(|it| it.player == player && it.stage == Stage::FirstTry) {
            line.names.push((name.into(), thing));
        }
    }

    /// What a name meant before the player walked up.
    pub fn noted_name(&self, player: MobileId, name: &str) -> Option<EntityId> {
        let line = self.typed_by(player).filter(|line| line.stage == Stage::SecondTry)?;
        line.names.iter().rev().find(|(known, _)| known == name).map(|&(_, thing)| thing)
    }

    pub fn type_again(&mut self, line: TypedLine) {
        self.enqueue(line.player, Command::Typed(line.text.clone()));
        self.typed_line = Some(TypedLine { stage: Stage::SecondTry, ..line });
    }

    /// Tells a player why something was not done, unless they can walk up and do it.
    pub fn refuse(&mut self, player: MobileId, why: Message) {
        let reach = why.argument(REACH).and_then(|tiles| tiles.parse().ok());
        if !reach.is_some_and(|reach| self.walk_instead(player, reach)) {
            self.send(player, Event::Refused(why.into()));
        }
    }

    fn walk_instead(&mut self, player: MobileId, reach: u16) -> bool {
        let Some(line) = self.typed_by(player).cloned() else { return false };
        if line.stage != Stage::FirstTry {
            return line.stage == Stage::Walking;
        }
        let is_out_of_reach = |&thing: &EntityId| {
            self.is_in_view(player, thing)
                && !(self.within(reach, player, thing) && self.in_line_of_sight(player, thing))
        };
        let Some(thing) = line.names.iter().rev().map(|&(_, thing)| thing).find(is_out_of_reach) else { return false };
        self.typed_line = Some(TypedLine { stage: Stage::Walking, ..line.clone() });
        self.report(GameEvent::OutOfReach { player, thing, reach, line: Box::new(line) });
        true
    }
}
