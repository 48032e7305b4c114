//! Every way into the simulation.

use std::{
    cell::{Ref, RefCell, RefMut},
    rc::Rc,
    sync::Arc,
    time::Duration,
};

use super::{
    audit,
    context::Context,
    lingering,
    modules::RULE_MODULES,
    particulars,
    quarantine::{Job, JobKind},
    typed, views,
};
use crate::{
    content::{Content, ContentError, ContentResult},
    model::{MobileId, ScriptEvent, Time},
    protocol::{Access, Command, Event, Failure, Message, Outcome, Query, View},
    rules::{cluster, combat, mail, voyages},
    script::Scripts,
    world::{GameEvent, InterruptedSession, OnlineState, World},
};

crate::messages! {
    CANNOT_ENTER("recovery-cannot-enter") =
        "A fault on the server keeps this character out of the world for now. The staff have been told.";
}

pub struct Simulation(Context);

impl Simulation {
    pub fn new(mut world: World) -> ContentResult<Simulation> {
        world.find_particulars_with(particulars::of);
        let content = world.content.clone();
        content.messages.install();
        let world = Rc::new(RefCell::new(world));
        let scripts = RefCell::new(Scripts::load(&world, &content, typed::BUILT_IN)?);
        let simulation = Simulation(Context { world, scripts, quarantine: RefCell::default() });
        simulation.start_modules();
        Ok(simulation)
    }

    fn start_modules(&self) {
        self.change(|world| {
            for module in RULE_MODULES {
                module.start(world);
            }
        });
    }

    /// Replaces templates, settings and scripts. If a script is broken, all stays as it was.
    pub fn reload(&self, content: Arc<Content>) -> ContentResult<()> {
        // A script may read a setting or name a message as it loads.
        let former = self.use_content(content.clone());
        let scripts = Scripts::load(&self.0.world, &content, typed::BUILT_IN);
        if scripts.is_err() {
            self.use_content(former);
        }
        let old = self.0.scripts.replace(scripts?);
        self.0.scripts().take_over_from(old);
        self.0.quarantine.borrow_mut().lift_all();
        self.change(|world| {
            for module in RULE_MODULES {
                module.reloaded(world);
            }
        });
        Ok(())
    }

    /// Returns what it replaces.
    fn use_content(&self, content: Arc<Content>) -> Arc<Content> {
        content.messages.install();
        std::mem::replace(&mut self.world_mut().content, content)
    }

    /// Every fault of the scripts. They run on an empty world, so the content may have faults of its own.
    pub fn check_scripts(content: &Arc<Content>) -> Vec<ContentError> {
        content.messages.install();
        Scripts::faults(&Rc::new(RefCell::new(World::new(content.clone(), 0))), content, typed::BUILT_IN)
    }

    pub fn world(&self) -> Ref<'_, World> {
        self.0.world()
    }

    /// For taking events, requests and checkpoints out of the world. To change it, use `change`.
    pub fn world_mut(&self) -> RefMut<'_, World> {
        self.0.world_mut()
    }

    /// Changes the world from outside, and deals with all that follows from it.
    pub fn change<T>(&self, change: impl FnOnce(&mut World) -> T) -> T {
        let result = change(&mut self.world_mut());
        self.0.finish();
        result
    }

    pub fn enter(&self, player: MobileId, state: OnlineState) -> Outcome {
        cluster::check_open(&self.world())?;
        voyages::check_is_here(&self.world(), player, state.frontend)?;
        self.begin_session_job(player)?;
        self.change(|world| {
            if state.access != Access::Owner {
                world.ask_scripts(ScriptEvent::BeforeLogin, (player,))?;
            }
            let account = world.player(player)?.account.clone();
            world.tables.accounts.get_or_default(account).last_played = Some(player);
            world.bring_online(player, state)?;
            world.report(GameEvent::Entered(player));
            Ok::<_, Failure>(())
        })?;
        self.change(|world| {
            world.send(player, Event::Ready);
            mail::deliver(world, player);
            Ok(())
        })
    }

    /// A reason is sent as the session's last event. A character who has just fought stays for a while.
    pub fn leave(&self, player: MobileId, reason: Option<Message>) -> Outcome {
        Failure::Gone.unless(self.world().is_connected(player))?;
        // Nobody may be kept in the world, so this runs even in quarantine.
        self.0.quarantine.borrow_mut().running = Some(session_job(player));
        let stay = combat::time_to_linger(&self.world(), player);
        if !stay.is_zero() {
            return self.change(|world| lingering::begin(world, player, stay, reason));
        }
        self.change(|world| world.report(GameEvent::Leaving(player)));
        self.0.quarantine.borrow_mut().running = Some(session_job(player));
        self.change(|world| {
            if let Some(reason) = reason {
                world.send(player, Event::Dismissed(reason.into()));
            }
            world.take_offline(player)
        })
    }

    fn begin_session_job(&self, player: MobileId) -> Outcome {
        CANNOT_ENTER.unless(self.0.quarantine.borrow_mut().begin(session_job(player), self.world().now()).is_ok())
    }

    pub fn command(&self, player: MobileId, command: Command) {
        self.0.run_command(player, &command);
        self.0.finish();
        let mut world = self.world_mut();
        world.preset_target(player, None);
        if let Ok(state) = world.online_state_mut(player) {
            state.elevated = false;
        }
    }

    /// One whose kind is in quarantine is left out, and so comes again.
    pub fn take_from_cluster(&self, input: &cluster::Input) {
        let job = Job { kind: JobKind::Cluster(input.kind()), entity: None };
        if self.0.quarantine.borrow_mut().begin(job, self.world().now()).is_ok() {
            self.change(|world| cluster::apply(world, input));
            cluster::finish_input(&mut self.world_mut());
        }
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
            self.0.run_timer(due);
            self.0.finish();
            if !keep_going() {
                return false;
            }
        }
    }

    /// Every invariant that the world breaks. It reads all entities, so it is for `check` and tests.
    pub fn audit(&self) -> Vec<String> {
        audit::faults(&self.world())
    }

    /// After a panic: puts the job that was running in quarantine, and returns it with the span of that.
    pub fn suspend_running_job(&self) -> Option<(Job, Duration)> {
        let mut quarantine = self.0.quarantine.borrow_mut();
        let job = quarantine.running.take()?;
        let span = quarantine.suspend(&job, self.world().now());
        Some((job, span))
    }

    /// After a panic: drops the world and the scripts, and starts again from a stored world with nobody in it.
    pub fn restart_from(&self, mut stored: World) -> ContentResult<()> {
        stored.carry_on_from(&self.world());
        let content = stored.content.clone();
        self.0.world.replace(stored);
        self.0.scripts.replace(Scripts::load(&self.0.world, &content, typed::BUILT_IN)?);
        self.start_modules();
        Ok(())
    }

    /// Brings a player back into the restarted world, or else dismisses them.
    pub fn resume(&self, session: &InterruptedSession) {
        let resumed = self.begin_session_job(session.player).and_then(|()| {
            self.change(|world| {
                world.resume_session(session)?;
                world.report(GameEvent::Entered(session.player));
                Ok(())
            })
        });
        if resumed.is_err() {
            self.world_mut().dismiss_interrupted(session, CANNOT_ENTER);
        }
    }
}

fn session_job(player: MobileId) -> Job {
    Job { kind: JobKind::Session, entity: Some(player.into()) }
}
