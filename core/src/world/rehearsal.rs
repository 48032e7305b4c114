//! Finds out whether several changes to one thing would all be allowed, before any of them is made.

use std::mem;

use super::World;
use crate::{model::EntityId, protocol::Outcome};

impl World {
    /// Runs `change`, gives its result, and leaves the world as it was. It may alter the thing and its timers, roll dice
    /// and tell people. It must not move the thing, move gold or alter anything else.
    pub fn rehearse<T>(&mut self, thing: EntityId, change: impl FnOnce(&mut World) -> T) -> Outcome<T> {
        match thing {
            EntityId::Mobile(id) => {
                let mobile = self.mobile(id)?.clone();
                let result = self.without_effects(thing, change);
                *self.mobile_mut(id)? = mobile;
                Ok(result)
            }
            EntityId::Item(id) => {
                let item = self.item(id)?.clone();
                let result = self.without_effects(thing, change);
                *self.item_mut(id)? = item;
                Ok(result)
            }
        }
    }

    fn without_effects<T>(&mut self, thing: EntityId, change: impl FnOnce(&mut World) -> T) -> T {
        let timers = self.timers_of(thing).cloned().unwrap_or_default();
        let dice = self.dice.clone();
        let outbox = mem::take(&mut self.outbox);
        let follow_ups = mem::take(&mut self.follow_ups);
        let mail = mem::take(&mut self.tables.mail);

        let result = change(self);

        self.dice = dice;
        self.outbox = outbox;
        self.follow_ups = follow_ups;
        self.tables.mail = mail;
        for name in self.timers_of(thing).cloned().unwrap_or_default().keys() {
            self.set_timer_named(thing, name, None);
        }
        for (name, at) in timers {
            self.set_timer_named(thing, &name, Some(at));
        }
        result
    }
}
