//! Rules that panic halfway, with a player on each frontend.
//!
//! The ledger logs each payment just after it is made, so a log that panics stops a rule with its work half done.

use std::{
    cell::{Cell, RefCell},
    fmt::Debug,
    rc::Rc,
    sync::LazyLock,
};

use liegeward::{Home, Shard, playtest::contains, server::Server};
use liegeward_core::{
    host::{CheckpointSource, Hub},
    model::{Direction, Gold, GoldAccount, MobileId, Time},
    protocol::{Access, FrontendKind, MoveKind},
    store::Store,
    text::TextFrontend,
    world::World,
};
use tempfile::TempDir;
use tracing::{Dispatch, field::Field, subscriber::DefaultGuard};
use tracing_subscriber::{Layer, layer::Context, prelude::*};

use crate::{
    console::driver::Driver,
    telnet::{self, Client},
    town::{Online, Town},
    uo::driver::{UoPlayer, UoShard},
};

thread_local! {
    static PAYMENTS_PANIC: Cell<bool> = const { Cell::new(false) };
    static LOGGED: RefCell<String> = const { RefCell::new(String::new()) };
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
}

struct PanickingLog;

impl<S: tracing::Subscriber> Layer<S> for PanickingLog {
    fn on_event(&self, event: &tracing::Event, _: Context<S>) {
        if event.metadata().target() == "ledger" && PAYMENTS_PANIC.get() {
            panic!("a provoked panic");
        }
        event.record(&mut |_: &Field, words: &dyn Debug| {
            LOGGED.with_borrow_mut(|log| log.push_str(&format!("{words:?}\n")));
        });
    }
}

fn log_to_panicking_log() -> DefaultGuard {
    // While there is only one subscriber, a thread that has none can switch an event off for all threads.
    static SECOND: LazyLock<Dispatch> = LazyLock::new(|| Dispatch::new(tracing_subscriber::registry()));
    LazyLock::force(&SECOND);
    tracing::subscriber::set_default(tracing_subscriber::registry().with(PanickingLog))
}

struct StoredTown {
    hub: Hub,
    store: RefCell<Store>,
    _folder: TempDir,
}

impl CheckpointSource for StoredTown {
    fn load_last_checkpoint(&self) -> Result<World, String> {
        self.store.borrow().load_last_checkpoint(&self.hub.content()).map_err(|error| error.to_string())
    }

    fn give_up(&self) {
        panic!("the world was not recovered");
    }
}

/// What lives on the town's thread.
struct Host {
    console: Driver,
    stored: Rc<StoredTown>,
    _log: DefaultGuard,
}

/// Uma is on a UO client, Tom on telnet and Cora at the console. Each has 100 gold in the bank.
struct Scene {
    uma: UoPlayer,
    tom: Client,
    shard: UoShard,
}

impl Scene {
    fn new() -> Scene {
        let shard = UoShard::start(&[]);
        shard.online.run(|town| {
            let (hub, folder) = (town.hub().clone(), TempDir::new().unwrap());
            let store = RefCell::new(Store::open(folder.path(), hub.content(), 0).unwrap().0);
            let stored = Rc::new(StoredTown { hub: hub.clone(), store, _folder: folder });
            hub.set_checkpoint_source(Rc::downgrade(&stored) as _);
            HOST.set(Some(Host { console: Driver::join(&hub, "Cora"), stored, _log: log_to_panicking_log() }));
        });
        let uma = shard.player("Uma");
        let tom = Client::create(telnet::listen(&shard.online), "Tom");
        let scene = Scene { uma, tom, shard };
        scene.shard.online.run(|town| {
            let [uma, tom] = ["Uma", "Tom"].map(|name| id_of(town, name));
            let beside_uma = town.world().position_of(uma).unwrap().offset(1, 0).unwrap();
            town.world_mut(|world| world.place(tom, beside_uma, MoveKind::Jumped)).unwrap();
        });
        for line in ["#go sandbox", "#set Uma bank 100", "#set Tom bank 100", "#set me bank 100"] {
            scene.cora_types(line);
        }
        scene
    }

    fn cora_types(&self, line: &'static str) -> String {
        self.on_host(move |host| host.console.type_line(line))
    }

    fn on_host<T: Send + 'static>(&self, work: impl FnOnce(&mut Host) -> T + Send + 'static) -> T {
        self.shard.online.run(|_| HOST.with_borrow_mut(|host| work(host.as_mut().unwrap())))
    }

    fn take_checkpoint(&self) {
        self.on_host(|Host { stored, .. }| {
            stored.hub.checkpoint_now(&mut stored.store.borrow_mut()).unwrap().wait().unwrap();
        });
    }

    fn make_payments_panic(&self, panic: bool) {
        self.shard.online.run(move |_| PAYMENTS_PANIC.set(panic));
    }

    /// Of Uma, Tom and Cora, as a restart would find them.
    fn stored_balances(&self) -> [u64; 3] {
        self.take_checkpoint();
        self.on_host(|host| {
            let world = host.stored.load_last_checkpoint().unwrap();
            ["Uma", "Tom", "Cora"].map(|name| world.balance(&GoldAccount::Bank(world.character_named(name).unwrap())).0)
        })
    }

    /// There was one panic, of that job, and the log and the staff know of it.
    fn expect_one_panic_of(&mut self, job: &str) {
        let (faults, log) = self.shard.online.run(|town| {
            town.audit();
            (town.faults(), LOGGED.take())
        });
        let told = format!("{job} * panicked, and is suspended for 10m: *a provoked panic");
        assert!(faults.len() == 1 && contains(&faults[0], &told), "{faults:?}");
        assert!(contains(&log, &told) && log.matches("recovered in").count() == 1, "{log}");
        self.on_host(|host| host.console.expect_heard("Fault: "));
        self.uma.settle();
        self.uma.expect("The server has recovered");
        assert!(!self.uma.heard("Fault"));
    }

    /// On the connections that they had, each hears their own tells and nobody else's.
    fn expect_all_playing(&mut self) {
        self.cora_types("tell Uma red");
        self.uma.say("[tell Tom green");
        let tom_read = self.tom.types("tell Cora blue");
        self.uma.settle();
        let cora_read = self.on_host(|host| {
            host.console.settle();
            host.console.screen()
        });
        assert!(self.uma.heard("red") && !self.uma.heard("blue"), "{:#?}", self.uma.journal);
        assert!(tom_read.contains("green") && !contains(&tom_read, "Cora tells"), "{tom_read}");
        assert!(cora_read.contains("blue") && !contains(&cora_read, "Uma tells"), "{cora_read}");
        let before = self.uma.at();
        self.uma.walk(Direction::North, 1);
        assert_ne!(self.uma.at(), before);
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        self.shard.online.run(|_| drop(HOST.take()));
    }
}

fn id_of(town: &Town, name: &str) -> MobileId {
    town.world().character_named(name).unwrap()
}

/// Each offers gold, so the trade makes two payments. Returns what Tom reads as he accepts last.
fn trade(scene: &mut Scene) -> String {
    scene.tom.types("trade Uma");
    scene.uma.say("[trade Tom");
    scene.tom.types("offer 30 gold");
    scene.uma.say("[offer 5 gold");
    scene.uma.say("[accept");
    scene.tom.types("accept")
}

#[test]
fn a_panic_halfway_through_a_trade_is_undone_and_everyone_plays_on() {
    let mut scene = Scene::new();
    scene.take_checkpoint();
    scene.make_payments_panic(true);
    let read = trade(&mut scene);
    assert!(read.contains("The server has recovered") && !read.contains("Fault"), "{read}");
    scene.expect_one_panic_of("the command");
    assert_eq!(scene.stored_balances(), [100, 100, 100]);
    scene.expect_all_playing();
}

#[test]
fn a_command_that_panicked_is_refused_for_a_while_and_then_works_again() {
    let mut scene = Scene::new();
    scene.take_checkpoint();
    scene.make_payments_panic(true);
    trade(&mut scene);
    scene.uma.wait("2m");
    trade(&mut scene);
    scene.expect_one_panic_of("the command");

    scene.make_payments_panic(false);
    scene.tom.types("decline");
    scene.uma.wait("10m");
    trade(&mut scene);
    assert_eq!(scene.stored_balances(), [125, 75, 100]);
}

#[test]
fn a_panic_in_a_timer_is_undone_and_the_timer_is_put_off_and_then_runs_once() {
    let mut scene = Scene::new();
    scene.cora_types("#power Tom demigod");
    let summoning = "use contract\r\nYsolde\r\nfemale";
    let instructing = "give instruction to Ysolde\r\nmessage\r\nHours\r\nDawn to dusk.";
    for line in ["#add servant_contract", "#add task_instruction", "#power player", summoning, instructing] {
        scene.tom.types(line);
    }
    let pay_day = scene.shard.online.run(|town| {
        let world = town.world();
        let servant = world.all_mobiles().iter().find(|mobile| mobile.name == "Ysolde").unwrap();
        servant.timers["servant_poll"]
    });
    let run_to = |scene: &Scene, time| scene.shard.online.run(move |town| town.stage.run_to(time));
    run_to(&scene, Time(pay_day.0 - 1));
    scene.take_checkpoint();

    scene.make_payments_panic(true);
    run_to(&scene, pay_day);
    scene.make_payments_panic(false);
    scene.uma.wait("9m");
    scene.expect_one_panic_of("the timer servant_poll");
    assert_eq!(scene.stored_balances(), [100, 100, 100]);
    scene.expect_all_playing();

    scene.uma.wait("2m");
    assert_eq!(scene.stored_balances(), [100, 99, 100]);
}

#[test]
fn the_real_server_recovers_from_its_own_store() {
    let _log = log_to_panicking_log();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    tokio::task::LocalSet::new().block_on(&runtime, async {
        let server = Server::open(Home::temporary(Shard::default()).unwrap(), Some(1), true).unwrap();
        let mara = server.hub.console_character(Some("Mara")).unwrap();
        let frontend = TextFrontend::new(&server.hub, FrontendKind::Console);
        let session = frontend.join(mara, Access::Owner).unwrap();
        session.type_line("#set me bank 100");
        server.start();

        PAYMENTS_PANIC.set(true);
        session.type_line("#set me bank 999");
        PAYMENTS_PANIC.set(false);
        assert_eq!(server.hub.world().balance(&GoldAccount::Bank(mara)), Gold(100));
        assert!(!server.hub.is_broken() && !session.has_ended());
        server.close().unwrap();
    });
}

#[test]
fn a_connection_that_panics_leaves_the_world_and_its_tells_reach_nobody() {
    let online = Online::start(&[]);
    online.run(|town| {
        let odo = town.player("Odo");
        let mara = town.hub().console_character(Some("Mara")).unwrap();
        let frontend = TextFrontend::new(town.hub(), FrontendKind::Telnet);
        let connection = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            let _session = frontend.join(mara, Access::Player).unwrap();
            std::panic::resume_unwind(Box::new("a provoked panic"));
        }));
        assert!(connection.is_err());
        let pia = town.hub().console_character(Some("Pia")).unwrap();
        let next = frontend.join(pia, Access::Player).unwrap();
        town.types(odo, "tell Mara a secret");
        assert!(!next.take_lines().iter().any(|line| line.to_string().contains("secret")));
        town.hub().flush();
        assert!(!town.world().is_online(mara));
    });
}

#[test]
fn a_recovered_world_still_tells_a_buyer_what_sets_a_thing_apart() {
    let mut town = Town::new();
    let stored = World::new(town.hub().content(), 1);
    town.hub().sim().restart_from(stored).unwrap();
    let mara = town.player("Mara");
    let deed = town.add(mara, "land_deed");
    let offered = town.world().with_particulars("a land deed".to_owned(), deed);
    assert!(offered.contains("Blank: it holds no land"), "{offered}");
}
