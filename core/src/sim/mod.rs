//! The simulation: applies commands, runs the clock, and hands facts to the subjects and the scripts.
//!
//! It is deterministic and does no I/O. The same seed and the same calls give the same world.

mod audit;
mod commands;
mod looking;
mod menus;
mod modules;
mod staff_verbs;
mod typed;
mod views;
mod waiting;

use std::{
    cell::{Ref, RefCell, RefMut},
    rc::Rc,
    sync::Arc,
};

use modules::RULE_MODULES;

use crate::{
    content::{Content, ContentResult},
    model::{EntityId, MobileId, Time},
    protocol::{Command, Event, Failure, Message, Outcome, Query, View},
    rules::skills,
    script::Scripts,
    world::{DueTimer, FollowUp, GameEvent, OnlineState, World},
};

/// Work past this much in one command is taken for a loop, and dropped.
const MAX_WORK: usize = 1_000_000;

pub struct Simulation {
    /// Shared with the scripts, so no borrow of it is held across a call to them.
    world: Rc<RefCell<World>>,
    scripts: RefCell<Scripts>,
}

impl Simulation {
    pub fn new(world: World) -> ContentResult<Simulation> {
        let content = world.content.clone();
        content.messages.install();
        let world = Rc::new(RefCell::new(world));
        let sim = Simulation { scripts: Scripts::load(&world, &content)?.into(), world };
        sim.change(|world| RULE_MODULES.iter().for_each(|module| module.start(world)));
        Ok(sim)
    }

    /// Replaces templates, settings and scripts. If a script is broken, all stays as it was.
    pub fn reload(&self, content: Arc<Content>) -> ContentResult<()> {
        self.scripts.replace(Scripts::load(&self.world, &content)?);
        content.messages.install();
        self.change(|world| {
            world.content = content;
            // A cursor of the old scripts would answer to nobody.
            world.online().collect::<Vec<_>>().into_iter().for_each(|player| world.close_cursor(player));
            RULE_MODULES.iter().for_each(|module| module.reloaded(world));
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

    pub fn enter(&self, player: MobileId, online_state: OnlineState) -> Outcome {
        self.change(|world| {
            let account = world.player(player)?.account.clone();
            world.tables.accounts.get_or_default(account).last_played = Some(player);
            world.bring_online(player, online_state)?;
            world.report(GameEvent::Entered(player));
            Ok::<_, Failure>(())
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
        self.world().online_state(player)?;
        self.change(|world| world.report(GameEvent::Leaving(player)));
        self.change(|world| {
            reason.into_iter().for_each(|reason| world.send(player, Event::Dismissed(reason.into())));
            world.take_offline(player)
        })
    }

    pub fn command(&self, player: MobileId, command: Command) {
        self.carry_out(player, command);
        self.settle();
        let mut world = self.world_mut();
        world.preset_target(player, None);
        if let Ok(online_state) = world.online_state_mut(player) {
            online_state.elevated = false;
        }
    }

    /// Refuses a command unheard, and puts right whatever the client has already drawn of it.
    pub fn refuse(&self, player: MobileId, command: &Command, refusal: Failure) {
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
                DueTimer::Task(origin, task) => {
                    let world = &mut self.world_mut();
                    let outcome = task(world);
                    world.expect_success(format_args!("the timer of {origin}"), outcome);
                }
                DueTimer::Think(creature) => self.think(creature),
                DueTimer::StoredTimer(entity, name) => self.run_timer(entity, &name),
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
            RULE_MODULES.iter().rev().any(|module| module.think(&mut world, creature));
        }
    }

    fn run_timer(&self, entity: EntityId, name: &str) {
        match RULE_MODULES.iter().flat_map(|module| module.timers()).find(|timer| timer.name == name) {
            Some(timer) => {
                let world = &mut self.world_mut();
                let outcome = (timer.run)(world, entity);
                world.expect_success(format_args!("the timer {name} of {entity}"), outcome);
            }
            None => self.scripts().run_timer(entity, name),
        }
    }

    /// Does all that the rules left to do, and then shows what changed.
    fn settle(&self) {
        for (done, work) in std::iter::from_fn(|| self.world_mut().next_follow_up()).enumerate() {
            match work {
                _ if done == MAX_WORK => tracing::error!("one action set off {MAX_WORK} others; the rest are dropped"),
                _ if done > MAX_WORK => {}
                FollowUp::GameEvent(event) => self.spread(&event),
                FollowUp::Command(player, command) => self.carry_out(player, command),
                FollowUp::WithAccess { player, item, need, action } => {
                    let world = &mut self.world_mut();
                    let outcome = commands::access(world, player, item, need).and_then(|()| action(world));
                    world.tell_if_refused(player, outcome);
                }
                FollowUp::Script(call) => self.scripts().call(call),
                FollowUp::Evaluate(player, code) => self.scripts().evaluate(player, &code),
                FollowUp::Task(task) => task(&mut self.world_mut()),
                FollowUp::Callback(callback) => callback(),
            }
        }
        self.scripts().rest();
        let mut world = self.world_mut();
        world.changed_mobiles().into_iter().for_each(|mobile| _ = skills::recover(&mut world, mobile));
        for player in world.show_changes() {
            views::send_status_if_changed(&mut world, player).ok();
        }
    }

    fn spread(&self, event: &GameEvent) {
        let mut world = self.world_mut();
        for module in RULE_MODULES {
            let outcome = module.notice(&mut world, event);
            world.expect_success(format_args!("a rule that heard of {event:?}"), outcome);
        }
        drop(world);
        self.scripts().notice(event);
    }
}
