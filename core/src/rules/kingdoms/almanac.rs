//! What happens once a year. The next time is stored, so a restart neither skips nor repeats one.

use crate::{
    model::{
        Time,
        calendar::{Date, YEAR},
    },
    world::World,
};

#[derive(Clone, Copy)]
pub struct YearlyEvent {
    pub(super) name: &'static str,
    /// Its year does not matter.
    pub(super) date: Date,
    pub(super) happen: fn(&mut World),
}

impl YearlyEvent {
    pub fn next(self, world: &World) -> Time {
        world.tables.kingdoms.almanac.get(self.name).copied().unwrap_or_else(|| {
            let year = Date::at(world.now()).year;
            let [this_year, next_year] = [year, year + 1].map(|year| Date { year, ..self.date }.time());
            if this_year > world.now() { this_year } else { next_year }
        })
    }

    pub(super) fn schedule(self, world: &mut World) {
        self.set(world, self.next(world));
    }

    fn set(self, world: &mut World, due: Time) {
        world.tables.kingdoms.almanac.insert(self.name.into(), due);
        world.after(due.since(world.now()), move |world| {
            self.set(world, due + YEAR);
            (self.happen)(world);
            Ok(())
        });
    }
}
