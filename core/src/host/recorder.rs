//! Lets a recorder follow what the owner's consoles do and hear.

use std::rc::Rc;

use super::Hub;
use crate::{
    model::MobileId,
    protocol::{Access, Command, Event},
    rules::cluster::Input,
    world::{Outbox, World},
};

pub enum RecordedAction<'a> {
    Entered,
    /// As it came, before aliases and open questions have had their say.
    Typed(&'a str),
    Clicked(&'a Command),
    Heard(&'a Event),
}

pub trait Recorder {
    fn note(&self, world: &World, player: MobileId, action: RecordedAction);

    /// Before the world takes it in.
    fn note_cluster_input(&self, world: &World, input: &Input);
}

impl Hub {
    pub fn set_recorder(&self, recorder: Rc<dyn Recorder>) {
        self.0.recorder.replace(Some(recorder));
    }

    /// A text session calls this with its input, before it acts on it.
    pub fn record(&self, player: MobileId, action: RecordedAction) {
        let Some(recorder) = self.0.recorder.borrow().clone() else { return };
        if self.world().online_state(player).is_ok_and(|online_state| online_state.access == Access::Owner) {
            recorder.note(&self.world(), player, action);
        }
    }

    pub(super) fn record_events(&self, outbox: &Outbox) {
        if self.0.recorder.borrow().is_some() {
            let world = self.world();
            for (event, audience) in outbox.iter() {
                let hears = |&player: &MobileId| {
                    world.online_state(player).is_ok_and(|online_state| audience.contains(&online_state.recipient))
                };
                world.online().filter(hears).for_each(|player| self.record(player, RecordedAction::Heard(event)));
            }
        }
    }
}
