//! Kills the real program at random moments, while players trade, hire, stable, sell, consign and run errands.

use std::{
    io::{self, BufRead, BufReader, Write},
    thread,
    time::{Duration, Instant},
};

use liegeward_core::{
    model::Dice,
    store::{self, DATABASE},
};

use super::{
    errands::ERRANDS,
    program::{Caller, Serving, Site},
};
use crate::town::built_in_content;

const UNLIMITED: [&str; 4] = ["--set", "limits.commands_per_second=0", "--set", "server.password_hash_kib=8"];
const TRADERS: [&str; 2] = ["Mara", "Odo"];

/// Who types what, and what they read when it works.
const BUSINESS: &[(usize, &str, &str)] = &[
    (0, "#add gold 200; #add apple 9; #add hire_fighter; hire", "available for hire"),
    (0, "give 24 gold to it", "I thank thee for paying me"),
    (0, "#remove it; #add horse; #tame it; stable it", "has been stabled"),
    (0, "sell 3 apples", "You sell"),
    (0, "trade Odo; offer 4 apples; accept", "(accepted)"),
    (1, "#set me bank 90; offer 40 gold; accept", "bank (accepted)"),
    (0, "accept", "is done"),
    (1, "drop apples; get 2 apples; buy 1 apple; eat apple", "You buy"),
    (0, "#add katana; consign it for 5", "up for sale"),
    (1, "#set me bank 90; buy katana from Sella; #remove katana", "from Sella for 5 gold"),
    (0, "claim horse; #remove horse", "You remove"),
];

#[test]
#[cfg_attr(windows, ignore = "needs Unix signals")]
fn a_killed_world_opens_whole_and_was_stored_unasked() {
    survive(3);
}

/// `cargo test --release --test all killed_200 -- --ignored --nocapture`, on a quiet machine.
#[test]
#[ignore = "takes minutes, and reads the real clock"]
fn a_world_killed_200_times_never_loses_a_second() {
    let worst = survive(200);
    println!("the oldest change that a kill lost was {worst:.0?} old");
    assert!(worst < Duration::from_secs(1));
}

/// Returns the age of the oldest change that was lost.
fn survive(kills: u32) -> Duration {
    let (site, mut dice, mut marks, mut worst) = (Site::new(), Dice::new(1), Vec::new(), Duration::ZERO);
    set_up_shop(&site);
    for _ in 0..kills {
        let server = site.serve(&UNLIMITED);
        let mut clerk = server.player("connect", "Clerk");
        let mut mark = |marks: &mut Vec<Instant>| {
            clerk.expect(&format!("#set me bank {}", marks.len() + 1), "You set");
            marks.push(Instant::now());
        };
        let loads = [keep_trading(&server), run_errands(&server, dice.roll(0..=ERRANDS.len() as u64) as usize)];
        mark(&mut marks);
        let started = Instant::now();
        while stored_marks(&site) < marks.len() {
            assert!(started.elapsed().as_secs() < 60, "a change is never stored");
        }
        let (certain, end) = (marks.len(), Instant::now() + Duration::from_millis(dice.roll(0..=1500)));
        while Instant::now() < end {
            mark(&mut marks);
            thread::sleep(Duration::from_millis(dice.roll(0..=20)));
        }
        let killed = Instant::now();
        drop(server);
        for load in loads {
            load.join().unwrap();
        }

        site.succeeds(&["check"], "");
        let kept = stored_marks(&site);
        assert!(kept >= certain);
        worst = worst.max(marks.get(kept).map_or(Duration::ZERO, |&first_lost| killed - first_lost));
    }
    worst
}

/// Goes through the business once, to be sure that the load is what it claims to be.
fn set_up_shop(site: &Site) {
    let server = site.serve(&UNLIMITED);
    let mut players = ["Mara", "Odo", "Clerk", "Pia"].map(|name| {
        let player = server.player("create", name);
        site.succeeds(&["account", "power", name, "implementor"], "");
        player
    });
    players[2].expect("#set me bank 0", "You set");
    players[1].expect("#go sandbox", "The Sandbox");
    players[0].expect("#go sandbox; #add stablemaster; #add provisioner", "provisioner");
    players[0].expect("#add servant_contract; use contract; Sella; female", "enters your service");
    players[0].expect("#add task_instruction; give instruction to Sella; seller", "commits the instruction");
    for &(who, line, words) in BUSINESS {
        players[who].expect(line, words);
    }
    for (line, words) in ERRANDS {
        players[3].expect(line, words);
    }
    server.signal("TERM");
    assert!(server.exits_well());
}

/// Until the server dies. The two do not wait for each other, so some of their business fails halfway.
fn keep_trading(server: &Serving) -> thread::JoinHandle<()> {
    let mut traders = TRADERS.map(|name| {
        let Caller(stream) = server.player("connect", name);
        let mut output = stream.try_clone().unwrap();
        thread::spawn(move || io::copy(&mut output, &mut io::sink()));
        stream
    });
    thread::spawn(move || {
        for &(who, line, _) in BUSINESS.iter().cycle() {
            if traders[who].write_all(format!("{line}\r\n").as_bytes()).is_err() {
                return;
            }
            thread::sleep(Duration::from_millis(5));
        }
    })
}

/// Until the server dies. Each errand is over when `balance` is answered, whether or not it worked this time.
fn run_errands(server: &Serving, first: usize) -> thread::JoinHandle<()> {
    let Caller(mut stream) = server.player("connect", "Pia");
    let mut read = BufReader::new(stream.try_clone().unwrap()).split(b'\n').map_while(Result::ok);
    thread::spawn(move || {
        for (line, _) in ERRANDS.iter().cycle().skip(first) {
            let is_sent = stream.write_all(format!("{line}\r\ncancel\r\nbalance\r\n").as_bytes()).is_ok();
            if !is_sent || !read.any(|line| String::from_utf8_lossy(&line).contains("Your bank balance")) {
                return;
            }
        }
    })
}

fn stored_marks(site: &Site) -> usize {
    let world = store::inspect(&site.world.join(DATABASE), &built_in_content()).unwrap().unwrap();
    world.balance(&liegeward_core::model::GoldAccount::Bank(world.character_named("Clerk").unwrap())).0 as usize
}
