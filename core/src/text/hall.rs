//! Where a frontend's text sessions begin.

use std::rc::{Rc, Weak};

use super::{
    Arrival, TextSession,
    stay::{Guests, Stay},
};
use crate::{
    host::{Door, Hub, Outlet},
    model::MobileId,
    protocol::{Access, Frontend, Outcome},
};

#[derive(Clone)]
pub struct TextHall {
    door: Door,
    guests: Rc<Guests>,
}

impl TextHall {
    pub fn new(hub: &Hub, frontend: Frontend) -> TextHall {
        let guests = Rc::new(Guests::new(hub, frontend == Frontend::Telnet));
        TextHall { door: hub.attach(frontend, Rc::downgrade(&guests) as Weak<dyn Outlet>), guests }
    }

    pub fn hub(&self) -> &Hub {
        &self.guests.hub
    }

    pub fn join(&self, character: MobileId, access: Access) -> Outcome<TextSession> {
        self.join_as(character, access, Arrival::default())
    }

    pub fn join_as(&self, character: MobileId, access: Access, arrival: Arrival) -> Outcome<TextSession> {
        let stay = Stay::begin(&self.guests, arrival);
        Ok(TextSession::begin(stay.clone(), self.hub().enter(self.door, stay.slot, character, access)?))
    }
}
