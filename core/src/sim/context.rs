//! What commands, timers and events all work with.

use std::{
    cell::{Ref, RefCell, RefMut},
    rc::Rc,
};

use super::quarantine::Quarantine;
use crate::{script::Scripts, world::World};

pub(super) struct Context {
    /// Shared with the scripts, so no borrow of it is held across a call to them.
    pub world: Rc<RefCell<World>>,
    pub scripts: RefCell<Scripts>,
    pub quarantine: RefCell<Quarantine>,
}

impl Context {
    pub fn world(&self) -> Ref<'_, World> {
        self.world.borrow()
    }

    pub fn world_mut(&self) -> RefMut<'_, World> {
        self.world.borrow_mut()
    }

    pub fn scripts(&self) -> Ref<'_, Scripts> {
        self.scripts.borrow()
    }
}
