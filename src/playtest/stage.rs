//! A world in this process, on a manual clock, with actors who type and read as text players do.

use std::{collections::BTreeMap, path::Path, rc::Rc, sync::Arc, time::Duration};

use anyhow::Context;
use liegeward_core::{
    content::{Content, ContentResult},
    host::{HostCommand, HostCommandHandler, Hub},
    model::{MobileId, Time},
    protocol::{Access, Command, Event, FrontendKind, NewCharacter, Outcome},
    sim::Simulation,
    store::{self, Store},
    text::{JoinOptions, TextFrontend, TextSession},
    world::World,
};
use tempfile::TempDir;

use crate::{Shard, shard::RELOADED};

liegeward_core::messages! {
    NO_ACTOR("playtest-no-actor") = "That character is not on the stage.";
}

pub struct Stage {
    actors: BTreeMap<MobileId, Actor>,
    frontend: TextFrontend,
    shard: Rc<Shard>,
    /// Made at the first restart. Until then all changes gather in the world.
    stored: Option<(Store, TempDir)>,
}

struct Actor {
    access: Access,
    arrival: JoinOptions,
    session: Option<TextSession>,
    unread: String,
}

impl Actor {
    fn is_in(&self) -> bool {
        self.session.as_ref().is_some_and(|session| !session.has_ended())
    }

    fn read_on(&mut self) {
        self.unread.extend(self.session.iter().flat_map(TextSession::take_lines).map(|line| format!("{line}\n")));
    }
}

impl Stage {
    /// `content` is what the shard loads to. Many stages can share it.
    pub fn new(shard: Shard, content: Arc<Content>, seed: u64) -> ContentResult<Stage> {
        let shard = Rc::new(shard);
        Ok(Stage {
            actors: BTreeMap::new(),
            frontend: start_frontend(World::new(content, seed), &shard)?,
            shard,
            stored: None,
        })
    }

    /// Another one after a restart.
    pub fn hub(&self) -> &Hub {
        self.frontend.hub()
    }

    pub fn actors(&self) -> Vec<MobileId> {
        self.actors.keys().copied().collect()
    }

    /// Brings in the character of that name, which is made if it is new.
    pub fn enter(&mut self, name: &str, access: Access) -> Outcome<MobileId> {
        let known = self.hub().world().character_named(name);
        let actor = known.map_or_else(|| self.create(name), Ok)?;
        self.cast(actor, access, JoinOptions::default()).map(|()| actor)
    }

    /// On an account of its own, since some things count once for each account.
    fn create(&self, name: &str) -> Outcome<MobileId> {
        let account =
            liegeward_core::rules::characters::check_operators_name(&self.hub().world(), name)?.to_lowercase();
        self.hub().change(|world| _ = world.tables.accounts.get_or_default(account.as_str().into()));
        self.hub().create_character(&account, &NewCharacter::named(name))
    }

    /// Brings a character in, in place of any session that it has.
    pub fn cast(&mut self, character: MobileId, access: Access, arrival: JoinOptions) -> Outcome {
        self.actors.remove(&character);
        self.actors.insert(character, Actor { access, arrival, session: None, unread: String::new() });
        self.log_in(character)
    }

    /// Does nothing for an actor who is in.
    pub fn log_in(&mut self, character: MobileId) -> Outcome {
        let actor = self.actors.get_mut(&character).ok_or(NO_ACTOR)?;
        if !actor.is_in() {
            actor.read_on();
            actor.session = Some(self.frontend.join_as(character, actor.access, actor.arrival)?);
        }
        Ok(())
    }

    /// As when a link drops.
    pub fn log_out(&mut self, character: MobileId) {
        if let Some(actor) = self.actors.get_mut(&character) {
            actor.read_on();
            actor.session = None;
        }
    }

    pub fn session(&self, actor: MobileId) -> Outcome<&TextSession> {
        self.actors.get(&actor).and_then(|actor| actor.session.as_ref()).ok_or(NO_ACTOR.into())
    }

    pub fn type_line(&self, actor: MobileId, line: &str) -> Outcome {
        self.session(actor).map(|session| session.type_line(line))
    }

    pub fn command(&self, actor: MobileId, command: Command) -> Outcome {
        self.session(actor).map(|session| session.command(command))
    }

    /// Runs the clock to the end of every walk and wait.
    pub fn finish(&self) {
        self.hub().flush();
        self.hub().catch_up();
    }

    pub fn wait(&self, span: Duration) {
        self.hub().change(|world| world.hurry_to(world.now() + span));
        self.finish();
    }

    /// Runs the clock to that time, and leaves unfinished whatever goes on past it.
    pub fn run_to(&self, time: Time) {
        self.hub().run_to(time);
    }

    /// All that the actor has read since this was last asked, a line break after each line.
    pub fn take_text(&mut self, actor: MobileId) -> String {
        let Some(actor) = self.actors.get_mut(&actor) else { return String::new() };
        actor.read_on();
        std::mem::take(&mut actor.unread)
    }

    /// Empty unless the actor was cast with `JoinOptions::keeps_events`.
    pub fn take_events(&self, actor: MobileId) -> Vec<Event> {
        self.session(actor).map(TextSession::take_events).unwrap_or_default()
    }

    /// Stops cleanly, and starts again from the database. Those who were in come back.
    pub fn restart(&mut self) -> anyhow::Result<()> {
        let were_in: Vec<_> = self.actors.iter().filter(|(_, actor)| actor.is_in()).map(|(&id, _)| id).collect();
        for actor in self.actors() {
            self.log_out(actor);
        }
        self.reopen()?;
        Ok(were_in.into_iter().try_for_each(|actor| self.log_in(actor))?)
    }

    /// Where the world is stored, once it has been restarted.
    pub fn folder(&self) -> Option<&Path> {
        self.stored.as_ref().map(|(_, folder)| folder.path())
    }

    /// Copies the world as it is now into a new file.
    pub fn back_up(&mut self, file: &Path) -> anyhow::Result<()> {
        let (store, folder) = self.store()?;
        let copied = store::back_up(folder.path(), file);
        self.stored = Some((store, folder));
        Ok(copied?)
    }

    /// Starts again from a backup, with nobody in.
    pub fn restore(&mut self, file: &Path) -> anyhow::Result<()> {
        for actor in self.actors() {
            self.log_out(actor);
        }
        let (_, folder) = self.store()?;
        store::restore(folder.path(), file, &self.hub().content())?;
        self.open(folder)
    }

    fn reopen(&mut self) -> anyhow::Result<()> {
        let (_, folder) = self.store()?;
        self.open(folder)
    }

    /// Writes all that has changed.
    fn store(&mut self) -> anyhow::Result<(Store, TempDir)> {
        let content = self.hub().content();
        let (mut store, folder) = match self.stored.take() {
            Some(stored) => stored,
            None => {
                let folder = TempDir::new().context("cannot make a temporary folder")?;
                (Store::open(folder.path(), content, 0)?.0, folder)
            }
        };
        self.hub().checkpoint_now(&mut store)?.wait()?;
        Ok((store, folder))
    }

    fn open(&mut self, folder: TempDir) -> anyhow::Result<()> {
        let (store, world) = Store::open(folder.path(), self.hub().content(), 0)?;
        (self.frontend, self.stored) = (start_frontend(world, &self.shard)?, Some((store, folder)));
        Ok(())
    }
}

fn start_frontend(mut world: World, shard: &Rc<Shard>) -> ContentResult<TextFrontend> {
    world.manual_clock = true;
    let hub = Hub::new(Simulation::new(world)?);
    hub.set_host_command_handler(Rc::downgrade(shard) as _);
    Ok(TextFrontend::new(&hub, FrontendKind::Console))
}

/// With no server around the world, its shard can still be read again.
impl HostCommandHandler for Shard {
    fn operate(self: Rc<Self>, hub: &Hub, operation: &HostCommand) -> Option<Outcome> {
        (operation.name == "reload").then(|| {
            let reloaded = self.load(hub.content().installed.clone()).and_then(|content| hub.reload(content.into()));
            reloaded.map_err(crate::shard::not_reloaded)?;
            hub.change(|world| world.tell(operation.by, RELOADED));
            Ok(())
        })
    }
}
