//! The simulation: applies commands, runs the clock, and hands facts to the subjects and the scripts.
//!
//! It is deterministic and does no I/O. The same seed and the same calls give the same world.

mod audit;
mod commands;
mod looking;
mod menus;
mod oversight;
mod subjects;
mod typed;
mod views;
mod waiting;

use std::{
    cell::{Ref, RefCell, RefMut},
    rc::Rc,
    sync::Arc,
};

use subjects::SUBJECTS;

use crate::{
    content::{Content, Loaded},
    model::{EntityId, MobileId, Time},
    protocol::{Command, Event, Message, Outcome, Query, View},
    rules::skills,
    script::Scripts,
    world::{Due, Fact, Seat, Work, World},
};

/// Work past this much in one command is taken for a loop, and dropped.
const MAX_WORK: usize = 1_000_000;

pub struct Sim {
    /// Shared with the scripts, so no borrow of it is held across a call to them.
    world: Rc<RefCell<World>>,
    scripts: RefCell<Scripts>,
}

impl Sim {
    pub fn new(world: World) -> Loaded<Sim> {
        let content = world.content.clone();
        let world = Rc::new(RefCell::new(world));
        let sim = Sim { scripts: Scripts::load(&world, &content)?.into(), world };
        sim.change(|world| SUBJECTS.iter().for_each(|subject| subject.start(world)));
        Ok(sim)
    }

    /// Replaces templates, settings and scripts. If a script is broken, all stays as it was.
    pub fn reload(&self, content: Arc<Content>) -> Loaded<()> {
        self.scripts.replace(Scripts::load(&self.world, &content)?);
        self.change(|world| {
            world.content = content;
            // A cursor of the old scripts would answer to nobody.
            world.online().collect::<Vec<_>>().into_iter().for_each(|player| world.close_cursor(player));
            SUBJECTS.iter().for_each(|subject| subject.reloaded(world));
        });
        Ok(())
    }

    pub fn world(&self) -> Ref<'_, World> {
        self.world.borrow()
    }

    /// For taking events, requests and changes out of the world. To change it, use `change`.
    pub fn world_mut(&self) -> RefMut<'_, World> {
        self.world.borrow_mut()
    }

    /// Changes the world from outside, and deals with all that follows from it.
    pub fn change<T>(&self, change: impl FnOnce(&mut World) -> T) -> T {
        let result = change(&mut self.world_mut());
        self.settle();
        result
    }

    pub fn enter(&self, player: MobileId, seat: Seat) -> Outcome {
        self.change(|world| {
            let account = world.player(player)?.account.clone();
            world.books.accounts.get_or_default(account).last_played = Some(player);
            world.seat_player(player, seat)?;
            world.report(Fact::Entered(player));
            Ok::<_, Message>(())
        })?;
        self.change(|world| {
            world.send(player, Event::Ready);
            for news in std::mem::take(&mut world.player_mut(player)?.unread) {
                world.tell(player, news.into());
            }
            Ok(())
        })
    }

    /// A reason is sent as the session's last event.
    pub fn leave(&self, player: MobileId, reason: Option<Message>) -> Outcome {
        self.world().seat(player)?;
        self.change(|world| world.report(Fact::Leaving(player)));
        self.change(|world| {
            reason.into_iter().for_each(|reason| world.send(player, Event::Dismissed(reason)));
            world.unseat_player(player)
        })
    }

    pub fn command(&self, player: MobileId, command: Command) {
        self.carry_out(player, command);
        self.settle();
        let mut world = self.world_mut();
        world.preset_target(player, None);
        if let Ok(seat) = world.seat_mut(player) {
            seat.elevated = false;
        }
    }

    /// Refuses a command unheard, and puts right whatever the client has already drawn of it.
    pub fn refuse(&self, player: MobileId, command: &Command, refusal: Message) {
        self.change(|world| commands::refuse(world, player, command, refusal).ok());
    }

    /// `None` if there is no such thing, or if the player may not know of it.
    pub fn query(&self, player: MobileId, query: &Query) -> Option<View> {
        match query {
            Query::Commands => Some(typed::commands(&self.world(), player)),
            _ => views::answer(&self.world(), player, query).ok(),
        }
    }

    /// Runs the clock to that time, or until `keep_going` says no. Returns whether it got there.
    pub fn run_until(&self, until: Time, mut keep_going: impl FnMut() -> bool) -> bool {
        loop {
            let Some(due) = self.world_mut().next_due(until) else { return true };
            match due {
                Due::Task(task) => task(&mut self.world_mut()),
                Due::Think(creature) => self.think(creature),
                Due::Alarm(entity, name) => self.ring(entity, &name),
            }
            self.settle();
            if !keep_going() {
                return false;
            }
        }
    }

    /// Every invariant that the world breaks. It reads all entities, so it is for `check` and tests.
    pub fn audit(&self) -> Vec<String> {
        audit::faults(&self.world())
    }

    fn scripts(&self) -> Ref<'_, Scripts> {
        self.scripts.borrow()
    }

    fn think(&self, creature: MobileId) {
        if self.world_mut().begin_think(creature) && !self.scripts().think(creature) {
            let mut world = self.world_mut();
            SUBJECTS.iter().rev().any(|subject| subject.think(&mut world, creature));
        }
    }

    fn ring(&self, entity: EntityId, name: &str) {
        match SUBJECTS.iter().flat_map(|subject| subject.alarms()).find(|alarm| alarm.name == name) {
            Some(alarm) => drop((alarm.ring)(&mut self.world_mut(), entity)),
            None => self.scripts().ring(entity, name),
        }
    }

    /// Does all that the rules left to do, and then shows what changed.
    fn settle(&self) {
        for (done, work) in std::iter::from_fn(|| self.world_mut().next_work()).enumerate() {
            match work {
                _ if done == MAX_WORK => tracing::error!("one action set off {MAX_WORK} others; the rest are dropped"),
                _ if done > MAX_WORK => {}
                Work::Fact(fact) => self.spread(&fact),
                Work::Command(player, command) => self.carry_out(player, command),
                Work::WithAccess { player, item, need, action } => {
                    let world = &mut self.world_mut();
                    let outcome = commands::access(world, player, item, need).and_then(|()| action(world));
                    world.tell_if_refused(player, outcome);
                }
                Work::Script(call) => self.scripts().call(call),
                Work::Evaluate(player, code) => self.scripts().evaluate(player, &code),
                Work::Task(task) => task(&mut self.world_mut()),
                Work::Callback(callback) => callback(),
            }
        }
        self.scripts().rest();
        let mut world = self.world_mut();
        world.changed_mobiles().into_iter().for_each(|mobile| _ = skills::recover(&mut world, mobile));
        for player in world.show_changes() {
            views::send_status_if_changed(&mut world, player).ok();
        }
    }

    fn spread(&self, fact: &Fact) {
        let mut world = self.world_mut();
        SUBJECTS.iter().for_each(|subject| drop(subject.notice(&mut world, fact)));
        drop(world);
        self.scripts().notice(fact);
    }
}
