//! Kingdoms, faith, missions and the tasks that staff give, typed as a player would.

mod decrees;
mod evening;
mod faith;
mod holidays;
mod lua_tasks;
mod missions;
mod offices;
mod powers;
mod vendors;

use liegeward::playtest::contains;
use liegeward_core::{
    model::{MobileId, calendar::Date},
    protocol::{Access, NewCharacter},
    rules::goods,
    text::JoinOptions,
};

use crate::town::{Plan, Town};

/// The demigod Gil has summoned Odo in the sandbox, and Pia stands by with no rights.
struct Court {
    town: Town,
    gil: MobileId,
    pia: MobileId,
}

impl std::ops::Deref for Court {
    type Target = Town;
    fn deref(&self) -> &Town {
        &self.town
    }
}

impl std::ops::DerefMut for Court {
    fn deref_mut(&mut self) -> &mut Town {
        &mut self.town
    }
}

/// With no spawns to keep, so that months pass quickly.
fn quiet() -> Plan {
    Town::plan().settings(&["ultima.spawns.enabled=false"])
}

/// With Pia. Odo has the task that these answers give.
fn court(answers: &[&str]) -> (Court, MobileId) {
    court_in(Town::plan(), answers)
}

fn court_in(plan: Plan, answers: &[&str]) -> (Court, MobileId) {
    let mut town = plan.build();
    let (gil, pia) = (town.player("Gil"), town.commoner("Pia"));
    let mut court = Court { town, gil, pia };
    let summoning = ["#power demigod", "#add servant_contract", "use contract", "Odo", "male"];
    court.plays(gil, &summoning, "Odo");
    court.staff("#set Pia strength 400");
    court.instructs(answers);
    (court, pia)
}

impl Court {
    fn staff(&mut self, line: &str) -> String {
        let gil = self.gil;
        self.types(gil, line)
    }

    #[track_caller]
    fn instructs(&mut self, answers: &[&str]) {
        let handing = ["#add task_instruction", "#set it quality 99", "give instruction to Odo"];
        let gil = self.gil;
        self.plays(gil, &[&handing, answers].concat(), "commits the instruction to memory");
    }

    /// Another character of Pia's account, in the sandbox.
    fn sister(&mut self, name: &str) -> MobileId {
        let sister = self.hub().create_character("pia", &NewCharacter::named(name)).unwrap();
        self.stage.cast(sister, Access::Player, JoinOptions::default()).unwrap();
        self.as_owner(sister, "#go sandbox");
        sister
    }

    fn wait_until(&mut self, date: Date) {
        let span = date.time().since(self.world().now());
        self.stage.wait(span);
    }
}
