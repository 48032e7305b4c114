//! Tells around a ring of small realms. Each is stored by its sender, decided by the database, and applied once.

use std::{
    io::{ErrorKind, Read},
    time::{Duration, Instant},
};

use super::{Realm, durable_postgres};
use crate::{Bench, bots::name_of, field, program::Caller, usage::cpu_time};

/// From each realm. A player sends one more for each that arrives.
const IN_FLIGHT: usize = 64;
/// Neighbours use different ones, so that a player's own echo is not counted.
const MARKS: [u8; 2] = [b'~', b'^'];

pub fn measure(bench: &Bench, count: u32) -> anyhow::Result<()> {
    let load = format!("{count} small realms");
    bench.doing(&load);
    let (postgres, field) = (durable_postgres(), field());
    let start = |number| Realm::start(&postgres, &format!("realm{number}"), &["--content", &field]);
    let realms: Vec<_> = (0..count).map(start).collect();
    let mut players = Vec::new();
    for (realm, number) in realms.iter().zip(0..) {
        players.push(realm.server.player("create", &name_of(number)));
    }
    for realm in &realms {
        realm.wait_for(&format!("realm_players{{realm=\"realm{}\"}}", count - 1), 1.0)?;
    }

    let cpu = || realms.iter().map(|realm| cpu_time(realm.server.id())).sum::<anyhow::Result<Duration>>();
    let (before, window) = (cpu()?, bench.window());
    let heard = std::thread::scope(|scope| {
        let ring = players.iter_mut().zip(0..);
        let ring: Vec<_> =
            ring.map(|(player, place)| scope.spawn(move || pass_on(player, place, count, window))).collect();
        ring.into_iter().map(|player| player.join().expect("a player's thread panicked")).sum::<anyhow::Result<u32>>()
    })?;
    anyhow::ensure!(heard > 0, "no tell arrived");
    let (rate, each) = (f64::from(heard) / window.as_secs_f64(), (cpu()? - before) / heard);
    bench.row(&load, "messages a second, in all", format!("**{rate:.0}**; {each:.0?} of the realms' CPU each"));
    Ok(())
}

/// Returns how many tells the player heard.
fn pass_on(player: &mut Caller, place: u32, count: u32, window: Duration) -> anyhow::Result<u32> {
    let (own, neighbours) = (MARKS[place as usize % 2], MARKS[(place as usize + 1) % 2]);
    let line = format!("tell {} {}", name_of((place + 1) % count), char::from(own));
    player.0.set_read_timeout(Some(Duration::from_millis(100)))?;
    let (began, mut due, mut heard, mut bytes) = (Instant::now(), IN_FLIGHT, 0, [0; 1 << 14]);
    while began.elapsed() < window {
        for _ in 0..due {
            player.sends(&line);
        }
        due = match player.0.read(&mut bytes) {
            Ok(0) => anyhow::bail!("the server closed the connection"),
            Ok(read) => bytes[..read].iter().filter(|&&byte| byte == neighbours).count(),
            Err(error) if error.kind() == ErrorKind::WouldBlock => 0,
            Err(error) => return Err(error.into()),
        };
        heard += due as u32;
    }
    Ok(heard)
}
