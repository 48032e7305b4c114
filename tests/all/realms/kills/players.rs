//! The load: sailors who never stay, and in each realm a clerk who trades and has the servants paid.

use std::{
    io::{BufRead, BufReader, Write},
    net::{SocketAddr, TcpStream},
    sync::{
        RwLock,
        atomic::{AtomicBool, AtomicU32, Ordering},
    },
    thread,
    time::Duration,
};

use liegeward_core::model::Dice;

use crate::ops::program::{Serving, Site};

pub const REALMS: [&str; 3] = ["east", "north", "south"];
pub const SAILORS: [[&str; 2]; 3] = [["Ada", "Bram"], ["Cora", "Dirk"], ["Edda", "Finn"]];
pub const CLERKS: [&str; 3] = ["Gwen", "Hugh", "Ivo"];
pub const LOGS_EACH: u32 = 100;
pub const BANK: u64 = 100_000;

const PAUSE: Duration = Duration::from_millis(150);
const SILENCE: Duration = Duration::from_secs(5);

/// What the players share with whoever kills the realms.
#[derive(Default)]
pub struct Harbour {
    /// The telnet port of each realm that runs.
    pub ports: RwLock<[Option<SocketAddr>; 3]>,
    pub is_over: AtomicBool,
    pub voyages: AtomicU32,
    pub sales: AtomicU32,
    pub purchases: AtomicU32,
}

pub fn horse_of(sailor: &str) -> String {
    format!("{sailor}horse")
}

pub fn sword_of(sailor: &str) -> String {
    format!("{sailor}sword")
}

pub fn servant_of(sailor: &str) -> String {
    format!("{sailor}man")
}

pub fn settle_in(realm: usize, site: &Site, server: &Serving) {
    let set_power = |name: &str, power: &str| site.succeeds(&["account", "power", name, power], "");
    let staff = |name| {
        let player = server.player("create", name);
        set_power(name, "implementor");
        player
    };
    for name in SAILORS[realm] {
        let (mut sailor, servant) = (staff(name), servant_of(name));
        sailor.expect(&format!("#go sandbox; #add servant_contract; #set me bank {BANK}"), "You set bank");
        // The crown pays for a servant that staff summon.
        set_power(name, "player");
        sailor.expect(&format!("use contract; {servant}; male"), "enters your service");
        set_power(name, "implementor");
        let task = format!("#set it quality 99; give instruction to {servant}; message; Hours; Ask me.");
        sailor.expect(&format!("#add task_instruction; {task}"), "commits the instruction");
        sailor.expect(&format!("#go jhelom_docks; #add katana; #set it name {}", sword_of(name)), "You set name");
        sailor.expect(&format!("#add horse; #tame it; #set it name {}; mount it", horse_of(name)), "You mount");
    }
    let mut clerk = staff(CLERKS[realm]);
    clerk.expect(&format!("#set me bank {BANK}; #set me strength 400; #add log {LOGS_EACH}"), "You add");
}

impl Harbour {
    /// Logs in, types each line, and returns what was read. It ends early if the realm dies or turns the player away.
    fn visit(&self, realm: usize, name: &str, lines: &[&str]) -> String {
        let mut read = String::new();
        // The lock is held while dialling, since a dead realm's port may become another program's.
        let dialled = self.ports.read().unwrap()[realm].map(TcpStream::connect);
        let Some(Ok(mut stream)) = dialled else { return read };
        stream.set_read_timeout(Some(SILENCE)).unwrap();
        let mut answers = BufReader::new(stream.try_clone().unwrap()).split(b'\n').map_while(Result::ok);
        let mut read_until = |wanted: &str| {
            for line in answers.by_ref() {
                let line = String::from_utf8_lossy(&line);
                read.push_str(&line);
                if line.contains(wanted) {
                    return true;
                }
                if ["realm of", "about to land", "from a backup"].iter().any(|refusal| line.contains(refusal)) {
                    return false;
                }
            }
            false
        };
        for line in [format!("connect {name} open-sesame").as_str()].iter().chain(lines) {
            if write!(stream, "{line}\r\ncancel\r\nbalance\r\n").is_err() || !read_until("Your bank balance") {
                break;
            }
        }
        read
    }

    fn goes_on(&self) -> bool {
        thread::sleep(PAUSE);
        !self.is_over.load(Ordering::Relaxed)
    }

    pub fn keep_sailing(&self, name: &str, seed: u64) {
        let mut dice = Dice::new(seed);
        while self.goes_on() {
            let (from, to) = (dice.roll(0..=2) as usize, REALMS[dice.roll(0..=2) as usize]);
            let read = self.visit(from, name, &[&format!("sail {to}")]);
            self.voyages.fetch_add(read.matches("You sail for").count() as u32, Ordering::Relaxed);
        }
    }

    pub fn keep_trading(&self, realm: usize) {
        let [first, second] = SAILORS[realm].map(|sailor| format!("#servant {} poll", servant_of(sailor)));
        let lines = [
            "#go sandbox",
            &first,
            &second,
            "#go jhelom_market; go to crate",
            "get logs from crate",
            "put 3 logs in crate; talk to merchant; sell; all",
            "wait 1s",
            "talk to merchant; buy; logs; log; 3; 1; 1",
            "wait 1s",
        ];
        while self.goes_on() {
            let read = self.visit(realm, CLERKS[realm], &lines);
            self.sales.fetch_add(read.matches("You sell").count() as u32, Ordering::Relaxed);
            self.purchases.fetch_add(read.matches("Your goods are in").count() as u32, Ordering::Relaxed);
        }
    }
}
