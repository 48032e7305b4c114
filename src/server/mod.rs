//! A running world, with its store, its listeners and its chores. It lives on one thread, inside a `LocalSet`.

mod backups;
mod cluster;
mod exporting;
mod host_key;
mod http;
mod listeners;
mod metrics;
mod reloading;
mod shutdown;
pub mod sockets;
mod storing;

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::Instant,
};

pub use cluster::database_url;
pub use host_key::read_host_key;
use liegeward_cluster::Link;
use liegeward_core::{
    host::{CheckpointSource, HostCommand, HostCommandHandler, Hub},
    model::{Dice, words},
    protocol::{Message, Outcome},
    rules::cluster::{Addresses, membership, state::Cursor},
    sim::Simulation,
    store::{CommitReceipt, Store},
    world::World,
};
pub use listeners::{ListenOptions, load_tls};
use tokio::{
    sync::Notify,
    task::{AbortHandle, spawn_local},
};

use crate::{Home, shard::FileStamps};

liegeward_core::messages! {
    UPTIME("stats-uptime") = "Running for";
    STORE("stats-store") = "Store";
    COMMITS("stats-commits") = "{ $count } { $count ->
        [one] commit
       *[other] commits
    }, the last in { $span }";
    STOPPED("server-stopped") = "The server has stopped.";
}

pub struct Server {
    pub hub: Hub,
    // Dropped before the home, which may take its folder with it.
    store: RefCell<Store>,
    pub home: Home,
    /// The one that the dice began from, unless they were stored.
    pub seed: u64,
    opened: Instant,
    /// The files as they were just before they were last read.
    files_read: RefCell<FileStamps>,
    /// The certificate of the TLS port, if that is open.
    tls: RefCell<Option<liegeward_telnet::Tls>>,
    /// To the cluster's database, if there is one.
    link: RefCell<Option<Link>>,
    /// Where the other realms are to send players.
    addresses: RefCell<Addresses>,
    /// How much of the cluster's journal is known to be on disk.
    stored_cursor: Cell<Option<Cursor>>,
    stop: Notify,
    countdown: RefCell<Option<AbortHandle>>,
    /// Held while a backup or a reload runs, so that each waits for the last.
    chore: tokio::sync::Mutex<()>,
}

impl Server {
    /// Takes the world for this process. A seed replaces the dice of a stored one.
    pub fn open(home: Home, seed: Option<u64>, manual_clock: bool) -> anyhow::Result<Rc<Server>> {
        let first_seed = seed.unwrap_or_else(|| rand::random::<u32>().into());
        let files_read = RefCell::new(home.shard.file_stamps());
        let (store, mut world) = Store::open(&home.folder, home.content()?, first_seed)?;
        world.manual_clock = manual_clock;
        if !manual_clock {
            world.set_wall_clock(std::time::SystemTime::now().into());
        }
        if let Some(seed) = seed {
            world.dice = Dice::new(seed);
        }
        membership::begin_run(&mut world, rand::random());
        Ok(Rc::new(Server {
            hub: Hub::new(Simulation::new(world)?),
            store: RefCell::new(store),
            home,
            seed: first_seed,
            opened: Instant::now(),
            files_read,
            tls: RefCell::default(),
            link: RefCell::default(),
            addresses: RefCell::default(),
            stored_cursor: Cell::default(),
            stop: Notify::new(),
            countdown: RefCell::default(),
            chore: Default::default(),
        }))
    }

    /// Starts the clock and the chores.
    pub fn start(self: &Rc<Self>) {
        self.hub.set_host_command_handler(Rc::downgrade(self) as _);
        self.hub.set_checkpoint_source(Rc::downgrade(self) as _);
        // So that there is a checkpoint to go back to from the first command on.
        self.hub.checkpoint(&mut self.store.borrow_mut());
        self.log_content_warnings();
        if self.store.borrow().has_other_terrain {
            tracing::warn!(
                "The terrain is not the one that this world last ran on. Whoever stands in a wall or the sea is moved"
            );
        }
        let hub = self.hub.clone();
        spawn_local(async move {
            // A frontend that panics on a tick must not stop the clock for everyone.
            while spawn_local(hub.clone().run()).await.is_err_and(|end| end.is_panic()) {}
        });
        spawn_local(self.clone().keep_stored());
        spawn_local(self.clone().keep_linked());
        spawn_local(self.clone().keep_backed_up());
        spawn_local(self.clone().reload_on_save());
    }

    /// Waits until `#shutdown` has run its course, or the world cannot be recovered from a panic.
    pub async fn stop_asked(&self) {
        self.stop.notified().await;
    }

    pub fn dismiss_all(&self) {
        self.hub.dismiss_all(&STOPPED);
    }

    /// Dismisses anyone who is left, and waits until the whole world is on disk.
    pub fn close(&self) -> anyhow::Result<()> {
        self.dismiss_all();
        let stored = self.hub.checkpoint_now(&mut self.store.borrow_mut()).and_then(CommitReceipt::wait);
        stored.map_err(|cause| anyhow::anyhow!("the latest changes to the world could not be stored: {cause}"))
    }

    /// To the consoles and the staff who are in the world.
    fn tell_staff(&self, message: &Message) {
        self.hub.change(|world| world.tell_staff(message));
    }

    fn facts(&self) -> Vec<(Message, String)> {
        let health = self.store.borrow().health();
        let sound =
            COMMITS.with("count", health.commits).with("span", format!("{:.1?}", health.last_commit)).to_string();
        vec![(UPTIME, words::span(self.opened.elapsed())), (STORE, health.trouble.unwrap_or(sound))]
    }
}

impl HostCommandHandler for Server {
    fn operate(self: Rc<Self>, hub: &Hub, operation: &HostCommand) -> Option<Outcome> {
        let (by, argument, server) = (operation.by, operation.argument.clone(), self.clone());
        match operation.name {
            "stats" => hub.show_statistics(by, self.facts()),
            "reload" => hub.answer_later(by, async move { server.reload().await }),
            "backup" => hub.answer_later(by, async move { server.back_up().await }),
            "export" => hub.answer_later(by, async move { server.export().await }),
            "password" => hub.answer_later(by, async move { server.hub.reset_password(by, &argument).await }),
            "shutdown" => return Some(self.shut_down(&argument)),
            _ => return None,
        }
        Some(Ok(()))
    }
}

impl CheckpointSource for Server {
    fn load_last_checkpoint(&self) -> Result<World, String> {
        self.store.borrow().load_last_checkpoint(&self.hub.content()).map_err(|error| error.to_string())
    }

    fn give_up(&self) {
        self.stop.notify_one();
    }
}

/// Does slow work where it does not hold up the world.
async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|end| std::panic::resume_unwind(end.into_panic()))
}
