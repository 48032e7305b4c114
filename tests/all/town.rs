//! The harness for tests of the rules: a world on a manual clock, with players who type and read.
//!
//! ```ignore
//! let mut town = Town::new();
//! let mara = town.player("Mara");
//! let horse = town.add_mobile(mara, "horse");
//! town.expect(mara, "tame horse", "You start to tame");
//! town.wait("13s");
//! town.expect_heard(mara, "accept you as master");
//! ```

use std::{
    cell::Ref,
    future::poll_fn,
    net::SocketAddr,
    pin::pin,
    sync::{Arc, LazyLock, mpsc},
    thread::{self, JoinHandle},
};

use liegeward::{
    Shard,
    playtest::{Stage, contains},
};
use liegeward_core::{
    content::Content,
    host::Hub,
    model::{EntityId, ItemId, MobileId},
    protocol::{Access, Command, Event, Query, View},
    text::JoinOptions,
    world::World,
};
use tokio::{net::TcpListener, sync::mpsc::UnboundedSender};

pub fn built_in_content() -> Arc<Content> {
    static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| loaded(&Shard::default()));
    CONTENT.clone()
}

fn loaded(shard: &Shard) -> Arc<Content> {
    Arc::new(shard.load(None).unwrap_or_else(|fault| panic!("{fault}")))
}

/// How a town differs from the built-in one: `Town::plan().seed(7).file("scripts/x.lua", "..").build()`.
#[derive(Clone, Default)]
pub struct Plan {
    shard: Shard,
    seed: u64,
}

impl Plan {
    pub fn seed(self, seed: u64) -> Plan {
        Plan { seed, ..self }
    }

    /// Each is `KEY=VALUE`.
    pub fn settings(mut self, settings: &[&str]) -> Plan {
        self.shard.assignments.extend(settings.iter().map(|&setting| setting.to_owned()));
        self
    }

    pub fn file(mut self, path: &str, text: &str) -> Plan {
        self.shard.files.push((path.to_owned(), text.to_owned()));
        self
    }

    /// An overlay on disk, which `#reload` reads again.
    pub fn folder(mut self, folder: impl Into<std::path::PathBuf>) -> Plan {
        self.shard.folders.push(folder.into());
        self
    }

    /// Any setting or file makes this read all content again, so a loop should vary only the seed.
    pub fn build(self) -> Town {
        let content = if self.shard == Shard::default() { built_in_content() } else { loaded(&self.shard) };
        Town { stage: Stage::new(self.shard, content, self.seed).unwrap_or_else(|fault| panic!("{fault}")) }
    }

    /// The error of content that must be refused.
    pub fn fault(self) -> String {
        let stage = self.shard.load(None).and_then(|content| Stage::new(self.shard, content.into(), self.seed));
        stage.map(drop).expect_err("the content was accepted").to_string()
    }
}

pub struct Town {
    pub stage: Stage,
}

impl Drop for Town {
    /// A test that provokes a fault on purpose takes it with `faults`.
    fn drop(&mut self) {
        if !thread::panicking() {
            assert_eq!(self.faults(), Vec::<String>::new(), "the test left faults");
        }
    }
}

impl Town {
    pub fn new() -> Town {
        Town::plan().build()
    }

    pub fn with(settings: &[&str]) -> Town {
        Town::plan().settings(settings).build()
    }

    pub fn seeded(seed: u64) -> Town {
        Town::plan().seed(seed).build()
    }

    pub fn plan() -> Plan {
        Plan { shard: Shard::default(), seed: 1 }
    }

    /// In the sandbox, with the owner's right to every staff command.
    pub fn player(&mut self, name: &str) -> MobileId {
        let player = self.newcomer(name);
        self.types(player, "#go sandbox");
        self.hush();
        player
    }

    /// In the sandbox, with no more rights than a player from the network.
    pub fn commoner(&mut self, name: &str) -> MobileId {
        let player = self.player(name);
        self.stage.cast(player, Access::Player, JoinOptions::default()).unwrap();
        self.hush();
        player
    }

    /// Where new characters start, with the owner's rights. Each has an account of its own, of its name in lower case.
    pub fn newcomer(&mut self, name: &str) -> MobileId {
        let player = self.stage.enter(name, Access::Owner).unwrap();
        self.heard(player);
        player
    }

    /// Logs the player in again so that `events` works. Forms and menus are then no longer put as text.
    pub fn keep_events(&mut self, player: MobileId) {
        let access = self.world().online_state(player).unwrap().access;
        self.stage.cast(player, access, JoinOptions { keeps_events: true, ..JoinOptions::default() }).unwrap();
        self.events(player);
        self.hush();
    }

    /// Since this was last asked.
    pub fn events(&mut self, player: MobileId) -> Vec<Event> {
        self.stage.take_events(player)
    }

    /// Runs the line to its end, and returns what the player read meanwhile. What was unread before is dropped.
    #[track_caller]
    pub fn types(&mut self, player: MobileId, line: &str) -> String {
        self.heard(player);
        self.stage.type_line(player, line).unwrap();
        self.stage.finish();
        self.heard(player)
    }

    /// Types each in turn, and returns all that the player read.
    #[track_caller]
    pub fn types_all(&mut self, player: MobileId, lines: &[&str]) -> String {
        lines.iter().map(|line| self.types(player, line)).collect()
    }

    /// As `types`, for what a click would send.
    #[track_caller]
    pub fn command(&mut self, player: MobileId, command: Command) -> String {
        self.heard(player);
        self.stage.command(player, command).unwrap();
        self.stage.finish();
        self.heard(player)
    }

    #[track_caller]
    pub fn query(&self, player: MobileId, query: Query) -> Option<View> {
        self.stage.session(player).unwrap().query(query)
    }

    /// What the player has read since they last typed, or since this was last asked.
    pub fn heard(&mut self, player: MobileId) -> String {
        self.stage.take_text(player)
    }

    /// Drops what anyone has not read yet.
    pub fn hush(&mut self) {
        self.stage.actors().into_iter().for_each(|player| drop(self.heard(player)));
    }

    /// Case and spacing do not matter, and `*` stands for any part of a line.
    #[track_caller]
    pub fn expect(&mut self, player: MobileId, line: &str, words: &str) -> String {
        let read = self.types(player, line);
        assert!(contains(&read, words), "\n> {line}\nexpected: {words}\nseen:\n{read}");
        read
    }

    #[track_caller]
    pub fn expect_no(&mut self, player: MobileId, line: &str, words: &str) -> String {
        let read = self.types(player, line);
        assert!(!contains(&read, words), "\n> {line}\nforbidden: {words}\nseen:\n{read}");
        read
    }

    #[track_caller]
    pub fn expect_heard(&mut self, player: MobileId, words: &str) -> String {
        let read = self.heard(player);
        assert!(contains(&read, words), "\nexpected: {words}\nseen:\n{read}");
        read
    }

    /// Such as `13s`, `30m` or `7d`.
    #[track_caller]
    pub fn wait(&mut self, span: &str) {
        self.stage.wait(humantime::parse_duration(span).unwrap());
    }

    /// `#add`, whatever the player's rights: `"horse"`, `"gold 100"`.
    #[track_caller]
    pub fn add(&mut self, player: MobileId, what: &str) -> EntityId {
        self.world_mut(|world| world.online_state_mut(player).unwrap().it = None);
        let read = self.as_owner(player, &format!("#add {what}"));
        self.world().online_state(player).unwrap().it.unwrap_or_else(|| panic!("\n> #add {what}\n{read}"))
    }

    #[track_caller]
    pub fn add_mobile(&mut self, player: MobileId, what: &str) -> MobileId {
        self.add(player, what).mobile().expect("that is an item")
    }

    #[track_caller]
    pub fn add_item(&mut self, player: MobileId, what: &str) -> ItemId {
        self.add(player, what).item().expect("that is a mobile")
    }

    /// As `types`, with the owner's rights for this one line.
    #[track_caller]
    pub fn as_owner(&mut self, player: MobileId, line: &str) -> String {
        let swap = |town: &Town, access| {
            town.world_mut(|world| {
                world
                    .online_state_mut(player)
                    .map_or(access, |online_state| std::mem::replace(&mut online_state.access, access))
            })
        };
        let own = swap(self, Access::Owner);
        let read = self.types(player, line);
        swap(self, own);
        read
    }

    pub fn hub(&self) -> &Hub {
        self.stage.hub()
    }

    /// Let go of it before the town does anything else.
    pub fn world(&self) -> Ref<'_, World> {
        self.hub().world()
    }

    /// All that follows from the change is done when this returns.
    pub fn world_mut<T>(&self, change: impl FnOnce(&mut World) -> T) -> T {
        self.hub().change(change)
    }

    /// As when a link drops. Typing `quit` works too.
    pub fn log_out(&mut self, player: MobileId) {
        self.stage.log_out(player);
    }

    /// Returns what the player reads on coming in.
    #[track_caller]
    pub fn log_in(&mut self, player: MobileId) -> String {
        self.heard(player);
        self.stage.log_in(player).unwrap();
        self.heard(player)
    }

    /// Through the real store. Those who were in come back, and the world must be sound.
    #[track_caller]
    pub fn restart(&mut self) {
        self.stage.restart().unwrap();
        self.audit();
    }

    /// Since this was last asked.
    pub fn faults(&self) -> Vec<String> {
        self.hub().take_recent_faults().iter().map(ToString::to_string).collect()
    }

    /// Asserts every invariant of the world.
    #[track_caller]
    pub fn audit(&self) {
        assert_eq!(self.hub().sim().audit(), Vec::<String>::new());
    }
}

type Errand = Box<dyn FnOnce(&mut Town) + Send>;

/// A town that ticks on a thread of its own, for tests that reach it through sockets. Its clock is still manual.
pub struct Online {
    errands: Option<UnboundedSender<Errand>>,
    thread: Option<JoinHandle<()>>,
}

impl Online {
    pub fn start(settings: &[&str]) -> Online {
        Online::of(Town::plan().settings(settings))
    }

    pub fn of(plan: Plan) -> Online {
        Online::watched(plan, || ())
    }

    /// For benchmarks. `after_each_turn` is called on the town's thread whenever that stops to wait.
    pub fn watched(plan: Plan, after_each_turn: fn()) -> Online {
        let (errands, mut inbox) = tokio::sync::mpsc::unbounded_channel::<Errand>();
        let serve = move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
            let tasks = tokio::task::LocalSet::new();
            let mut work = pin!(tasks.run_until(async {
                let mut town = plan.build();
                tokio::task::spawn_local(town.hub().clone().run());
                while let Some(errand) = inbox.recv().await {
                    errand(&mut town);
                }
            }));
            runtime.block_on(poll_fn(|context| {
                let progress = work.as_mut().poll(context);
                after_each_turn();
                progress
            }));
        };
        Online { errands: Some(errands), thread: Some(thread::spawn(serve)) }
    }

    /// Does something on the town's thread, between commands: `online.run(|town| town.wait("13s"))`.
    pub fn run<T: Send + 'static>(&self, errand: impl FnOnce(&mut Town) -> T + Send + 'static) -> T {
        let (answer, answered) = mpsc::channel();
        let errand = Box::new(move |town: &mut Town| drop(answer.send(errand(town))));
        self.errands.as_ref().unwrap().send(errand).ok();
        answered.recv().expect("the town's thread panicked")
    }

    /// Starts a frontend on a free port of the loopback address.
    pub fn listen<F: Future + 'static>(
        &self,
        serve: impl FnOnce(Hub, TcpListener) -> F + Send + 'static,
    ) -> SocketAddr {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        listener.set_nonblocking(true).unwrap();
        self.run(|town| {
            drop(tokio::task::spawn_local(serve(town.hub().clone(), TcpListener::from_std(listener).unwrap())))
        });
        address
    }
}

impl Drop for Online {
    fn drop(&mut self) {
        self.errands = None;
        self.thread.take().map(JoinHandle::join);
    }
}
