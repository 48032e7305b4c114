//! From typing `sail` to being in the world on the other side.

use std::{
    io::Read,
    time::{Duration, Instant},
};

use super::Realm;
use crate::{Bench, postgres::Postgres, program::Caller};

const CROSSINGS: u32 = 20;
const FOLLOWERS: usize = 5;
const ITEMS: usize = 200;
const NAMES: [&str; 2] = ["north", "south"];
/// Hashing a password is not part of a crossing.
const ARGUMENTS: [&str; 6] = [
    "--set",
    "server.password_hash_kib=8",
    "--set",
    "ultima.voyages.at_once=1000",
    "--set",
    "limits.commands_per_second=0",
];

pub fn measure(bench: &Bench) -> anyhow::Result<()> {
    let load = format!("A crossing with {FOLLOWERS} followers and {ITEMS} items");
    bench.doing(&load);
    let postgres = Postgres::start_durable();
    let realms = NAMES.map(|name| Realm::start(&postgres, name, &ARGUMENTS));
    let mut mara = realms[0].server.player("create", "Mara");
    fit_out(&realms[0], &mut mara);
    realms[0].wait_to_see("south")?;
    realms[1].wait_to_see("north")?;

    let mut times = Vec::new();
    for crossing in 1..=bench.scaled(CROSSINGS) as usize {
        let to = crossing % 2;
        let items_there = || realms[to].metric("items").unwrap_or_default();
        let (items_before, began) = (items_there(), Instant::now());
        mara.expect(&format!("sail {}", NAMES[to]), "to go on");
        mara = log_in_once_landed(&realms[to])?;
        times.push(began.elapsed());
        anyhow::ensure!(items_there() - items_before >= ITEMS as f64, "not every item arrived");
        mara.expect("pets", &format!("{FOLLOWERS}/{FOLLOWERS} followers"));
    }
    times.sort_unstable();
    let (median, longest) = (times[times.len() / 2], times[times.len() - 1]);
    bench.row(&load, "from `sail` to play", format!("**{median:.0?}** median, {longest:.0?} at most"));
    Ok(())
}

/// A pack holds fewer than that many, so half go in the bank box.
fn fit_out(realm: &Realm, mara: &mut Caller) {
    realm.site.succeeds(&["account", "power", "Mara", "implementor"], "");
    for line in ["#set me strength 900", "#go jhelom_bank", "bank"] {
        mara.sends(line);
    }
    for item in 0..ITEMS {
        mara.expect("#add dagger", "You add");
        if item % 2 == 0 {
            mara.expect("put it in bank", "You put");
        }
    }
    mara.sends("#go jhelom_docks");
    for _ in 0..FOLLOWERS {
        for line in ["#add dog", "#tame it"] {
            mara.sends(line);
        }
    }
    mara.sends("all follow me");
    mara.expect("pets", &format!("{FOLLOWERS}/{FOLLOWERS} followers"));
}

/// As a player who tries again at once for as long as the character is at sea.
fn log_in_once_landed(realm: &Realm) -> anyhow::Result<Caller> {
    let (began, mut bytes) = (Instant::now(), [0; 4096]);
    loop {
        // The second line is answered whether or not the first lets the player in.
        let (mut caller, mut read) = (realm.server.dial("connect Mara open-sesame\r\nsay Land ho"), String::new());
        while !read.contains("You say") && read.matches("New here?").count() < 2 {
            let count = caller.0.read(&mut bytes)?;
            anyhow::ensure!(count > 0, "the server closed the connection: {read}");
            read.push_str(&String::from_utf8_lossy(&bytes[..count]));
        }
        if read.contains("You say") {
            return Ok(caller);
        }
        anyhow::ensure!(began.elapsed() < super::PATIENCE, "the character never landed: {read}");
        std::thread::sleep(Duration::from_millis(5));
    }
}
