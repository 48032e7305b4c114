//! Runs a timer that has come due.

use super::{
    context::Context,
    modules::RULE_MODULES,
    quarantine::{Job, JobKind},
};
use crate::{
    model::{EntityId, Key, MobileId, Time},
    world::DueTimer,
};

impl Context {
    /// One that is in quarantine is put off until that ends, so that no wage or salary is skipped.
    pub fn run_timer(&self, due: DueTimer) {
        match due {
            DueTimer::Task(origin, task) => {
                let began = self.begin(JobKind::TemporaryTimer(origin), None);
                let world = &mut self.world_mut();
                match began {
                    Ok(()) => {
                        let outcome = task(world);
                        world.expect_success(format_args!("the timer set at {origin}"), outcome);
                    }
                    Err(until) => world.schedule(until, DueTimer::Task(origin, task)),
                }
            }
            DueTimer::Think(creature) => self.think(creature),
            DueTimer::StoredTimer(entity, name) => match self.begin(JobKind::StoredTimer(name.clone()), Some(entity)) {
                Ok(()) => self.run_stored_timer(entity, &name),
                Err(until) => self.world_mut().set_timer_named(entity, &name, Some(until)),
            },
        }
    }

    fn begin(&self, kind: JobKind, entity: Option<EntityId>) -> Result<(), Time> {
        self.quarantine.borrow_mut().begin(Job { kind, entity }, self.world().now())
    }

    fn think(&self, creature: MobileId) {
        if !self.world_mut().begin_think(creature) {
            return;
        }
        let template = self.world().mobile(creature).map_or(Key::default(), |mobile| mobile.template.clone());
        if self.begin(JobKind::Think(template), Some(creature.into())).is_err() || self.scripts().think(creature) {
            return;
        }
        let world = &mut self.world_mut();
        for module in RULE_MODULES.iter().rev() {
            if module.think(world, creature) {
                break;
            }
        }
    }

    fn run_stored_timer(&self, entity: EntityId, name: &str) {
        match RULE_MODULES.iter().flat_map(|module| module.timers()).find(|timer| timer.name == name) {
            Some(timer) => {
                let world = &mut self.world_mut();
                let outcome = timer.run(world, entity);
                world.expect_success(format_args!("the timer {name} of {entity}"), outcome);
            }
            None => self.scripts().run_timer(entity, name),
        }
    }
}
