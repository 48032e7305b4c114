//! Two UO clients in the world of a real server on the loopback address, who send any packets that are well framed.
//!
//! A record of the input is who sends, the packet's id, a length, and its fields, which can spell out a serial on
//! screen.
#![no_main]

use std::{cell::RefCell, net::SocketAddr, sync::mpsc, thread};

use libfuzzer_sys::fuzz_target;
use liegeward_core::host::Hub;
use liegeward_fuzz::*;
use liegeward_uo::{
    client::{Client, Fault, Profile, Screen},
    wire::{Dialect, FromClient, Serial},
};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

const LONGEST_FIXED_PACKET: usize = 268;

thread_local! {
    static SCENE: RefCell<Scene> = RefCell::new(Scene::new());
}

fuzz_target!(|input: &[u8]| {
    SCENE.with_borrow_mut(|scene| {
        scene.play(input);
        scene.inputs += 1;
        if scene.inputs == INPUTS_PER_WORLD {
            scene.server.run(audit);
            *scene = Scene::new();
        }
    });
});

struct Scene {
    clients: [Client; 2],
    server: Server,
    inputs: u32,
}

impl Scene {
    fn new() -> Scene {
        let server = Server::start();
        // The first login makes the account.
        for name in NAMES {
            drop(server.connect(name));
        }
        server.run(|hub| _ = furnish(hub));
        Scene { clients: NAMES.map(|name| server.enter(name)), server, inputs: 0 }
    }

    fn play(&mut self, mut input: &[u8]) {
        while let Some((&[choice, id, length], rest)) = input.split_first_chunk() {
            let (fields, who) = (&rest[..rest.len().min(length.into())], usize::from(choice % 2));
            input = &rest[fields.len()..];
            let client = &mut self.clients[who];
            let Some(mut packet) = framed(id, &spell_out(fields, &serials(&client.screen))) else { continue };
            if choice & 2 == 0 {
                address_to_what_is_open(&mut packet, &client.screen);
            }
            match send(client, packet) {
                Ok(()) => {}
                // A client that lies may be sent what makes no sense on its screen, but never what it cannot read.
                Err(Fault::Closed | Fault::Unsound(_)) => *client = self.server.enter(NAMES[who]),
                Err(fault) => panic!("{fault}"),
            }
            if choice & 4 != 0 {
                self.server.run(pass_a_moment);
            }
        }
    }
}

fn dialect() -> Dialect {
    Profile::default().version.dialect().unwrap()
}

fn framed(id: u8, fields: &[u8]) -> Option<FromClient> {
    let states_its_length = FromClient::decode(&mut &[id, 0, 0][..], dialect()).is_err();
    let length = (fields.len() as u16 + 3).to_be_bytes();
    let bytes = [&[id][..], if states_its_length { &length } else { &[] }, fields, &[0; LONGEST_FIXED_PACKET]].concat();
    FromClient::decode(&mut &bytes[..], dialect()).ok()?
}

fn serials(screen: &Screen) -> Vec<[u8; 4]> {
    let windows = screen.trade.iter().flat_map(|trade| [&trade.mine, &trade.theirs]);
    let all = screen.mobiles.keys().chain(screen.items.keys()).chain(windows).chain([&Serial::WORLD]);
    all.map(|serial| serial.0.to_be_bytes()).collect()
}

/// No fuzzer would guess the number of a form or a cursor.
fn address_to_what_is_open(packet: &mut FromClient, screen: &Screen) {
    match (packet, screen.gumps.last(), &screen.cursor, &screen.menu) {
        (FromClient::GumpReply(reply), Some(gump), ..) => (reply.sender, reply.kind) = (gump.sender, gump.kind),
        (FromClient::Target(target), _, Some(cursor), _) => target.cursor = cursor.cursor,
        (FromClient::MenuChoice(choice), .., Some(menu)) => choice.thing = menu.thing,
        _ => {}
    }
}

fn send(client: &mut Client, packet: FromClient) -> Result<(), Fault> {
    let packet = match packet {
        // `settle` goes by pings.
        FromClient::Ping(_) => return Ok(()),
        FromClient::Step(step) if step.sequence % 2 == 0 => client.screen.step(step.direction).into(),
        packet => packet,
    };
    match client.send(packet) {
        // Not all that can be read can be written again.
        Err(Fault::Wire(_)) => Ok(()),
        sent => sent.and_then(|()| client.settle()),
    }
}

/// On a thread of its own, which ends when this is dropped.
struct Server {
    address: SocketAddr,
    errands: UnboundedSender<fn(&Hub)>,
    done: mpsc::Receiver<()>,
}

impl Server {
    fn start() -> Server {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let address = listener.local_addr().unwrap();
        let ((errands, mut inbox), (report, done)) = (unbounded_channel::<fn(&Hub)>(), mpsc::channel());
        thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
            tokio::task::LocalSet::new().block_on(&runtime, async {
                let hub = empty_world();
                tokio::task::spawn_local(liegeward_uo::serve(hub.clone(), listener.try_into().unwrap()));
                while let Some(errand) = inbox.recv().await {
                    errand(&hub);
                    report.send(()).unwrap();
                }
            });
        });
        Server { address, errands, done }
    }

    fn run(&self, errand: fn(&Hub)) {
        self.errands.send(errand).unwrap();
        self.done.recv().unwrap();
    }

    fn connect(&self, name: &str) -> Client {
        let profile = Profile { ultima_live: false, ..Profile::default() };
        Client::connect(self.address, profile, name, "a secret word").unwrap()
    }

    fn enter(&self, name: &str) -> Client {
        let mut client = self.connect(name);
        client.play(0).unwrap();
        client
    }
}
