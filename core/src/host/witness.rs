//! Lets a recorder follow what the owner's consoles do and hear.

use std::rc::Rc;

use super::Hub;
use crate::{
    model::MobileId,
    protocol::{Access, Command, Event},
    world::{Outbox, World},
};

pub enum Happening<'a> {
    Entered,
    /// As it came, before aliases and open questions have had their say.
    Typed(&'a str),
    Clicked(&'a Command),
    Heard(&'a Event),
}

pub trait Witness {
    fn note(&self, world: &World, player: MobileId, happening: Happening);
}

impl Hub {
    pub fn set_witness(&self, witness: Rc<dyn Witness>) {
        self.0.witness.replace(Some(witness));
    }

    /// A text session calls this with its input, before it acts on it.
    pub fn witness(&self, player: MobileId, happening: Happening) {
        let Some(witness) = self.0.witness.borrow().clone() else { return };
        if self.world().seat(player).is_ok_and(|seat| seat.access == Access::Owner) {
            witness.note(&self.world(), player, happening);
        }
    }

    pub(super) fn witness_events(&self, outbox: &Outbox) {
        if self.0.witness.borrow().is_some() {
            let world = self.world();
            for (event, audience) in outbox.iter() {
                let hears = |&player: &MobileId| world.seat(player).is_ok_and(|seat| audience.contains(&seat.link));
                world.online().filter(hears).for_each(|player| self.witness(player, Happening::Heard(event)));
            }
        }
    }
}
