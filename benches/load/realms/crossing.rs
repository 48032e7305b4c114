//! From typing `sail` to being in the world on the other side.

use std::time::{Duration, Instant};

use super::{Realm, durable_postgres};
use crate::{Bench, program::Caller, telnet_players::read_until};

const CROSSINGS: u32 = 20;
const FOLLOWERS: usize = 5;
/// With the followers and a new character's kit, this is close to the 1,200 things that a ship takes.
pub const MOST_ITEMS: usize = 1170;
pub const USUAL_ITEMS: usize = 200;
/// An item with so much to it brings the largest crossing close to its limit in bytes too.
const DETAILS: [&str; 5] =
    ["quality 77", "rarity rare", "hue 1150", "weight 1234", "name The old sword of a lost knight"];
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

pub fn measure(bench: &Bench, items: usize) -> anyhow::Result<()> {
    let load = format!("A crossing with {FOLLOWERS} followers and {items} items");
    bench.doing(&load);
    let postgres = durable_postgres();
    let realms = NAMES.map(|name| Realm::start(&postgres, name, &ARGUMENTS));
    let mut mara = realms[0].server.player("create", "Mara");
    fit_out(&realms[0], &mut mara, items);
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
        anyhow::ensure!(items_there() - items_before >= items as f64, "not every item arrived");
        mara.expect("pets", &format!("{FOLLOWERS}/{FOLLOWERS} followers"));
    }
    times.sort_unstable();
    let (median, longest) = (times[times.len() / 2], times[times.len() - 1]);
    bench.row(&load, "from `sail` to play", format!("**{median:.0?}** median, {longest:.0?} at most"));
    let holds = realms.iter().filter_map(|realm| realm.metric("longest_tick_seconds"));
    let hold = Duration::from_secs_f64(holds.fold(0.0, f64::max));
    bench.row(&load, "longest hold of either world", format!("**{hold:.1?}**"));
    Ok(())
}

/// The staff get what they ask for, however full their pack is.
fn fit_out(realm: &Realm, mara: &mut Caller, items: usize) {
    realm.site.succeeds(&["account", "power", "Mara", "implementor"], "");
    for _ in 0..items {
        mara.expect("#add katana", "You add");
        for detail in DETAILS {
            mara.expect(&format!("#set it {detail}"), "You set");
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
    let began = Instant::now();
    loop {
        // The second line is answered whether or not the first lets the player in.
        let mut caller = realm.server.dial("connect Mara open-sesame\r\nsay Land ho");
        let read = read_until(&mut caller, |read| read.contains("You say") || read.matches("New here?").count() >= 2)?;
        if read.contains("You say") {
            return Ok(caller);
        }
        anyhow::ensure!(began.elapsed() < super::PATIENCE, "the character never landed: {read}");
        std::thread::sleep(Duration::from_millis(5));
    }
}
