//! What players feel while the database answers nothing, and while the realm then catches up.

use std::time::{Duration, Instant};

use tokio::time::sleep;

use super::{Realm, durable_postgres};
use crate::{Bench, bots, field, on_one_thread};

const PLAYERS: u32 = 300;
const TALK_INTERVAL: Duration = Duration::from_millis(10);
/// The metric looks back this far, and the logins must be out of its sight.
const METRIC_SPAN: Duration = Duration::from_secs(61);

pub fn measure(bench: &Bench) -> anyhow::Result<()> {
    let players = bench.scaled(PLAYERS);
    let load = format!("A frozen database, {players} players");
    bench.doing(&load);
    let postgres = durable_postgres();
    let [north, south] = ["north", "south"].map(|name| Realm::start(&postgres, name, &["--content", &field()]));
    let (mut mara, odo) = (north.server.player("create", "Mara"), south.server.player("create", "Odo"));
    north.wait_to_see("south")?;
    for caller in [&mara, &odo] {
        let mut stream = caller.0.try_clone()?;
        std::thread::spawn(move || std::io::copy(&mut stream, &mut std::io::sink()));
    }

    // Requests and broadcasts pile up until the realm finds the database down.
    let mut talk = async |span: Duration| {
        let began = Instant::now();
        while began.elapsed() < span {
            for line in ["tell Odo Are you there?", "chat Anyone?"] {
                mara.sends(line);
            }
            sleep(TALK_INTERVAL).await;
        }
    };
    let note_hold = |when: &str| {
        let hold = Duration::from_secs_f64(north.metric("longest_tick_seconds").unwrap_or(f64::MAX));
        bench.row(&load, &format!("longest hold of the world, {when}"), format!("**{hold:.1?}**"));
    };
    let story = async {
        talk(METRIC_SPAN.mul_f64(bench.options.scale.min(1.0))).await;
        note_hold("in a minute with the database up");
        postgres.freeze();
        talk(METRIC_SPAN.mul_f64(bench.options.scale.min(1.0))).await;
        note_hold("in a minute with it frozen");
        let (waiting, thawed) = (north.metric("cluster_outbox").unwrap_or_default(), Instant::now());
        postgres.thaw();
        while north.metric("cluster_outbox") != Some(0.0) {
            anyhow::ensure!(thawed.elapsed() < super::PATIENCE, "the realm never caught up");
            sleep(Duration::from_millis(50)).await;
        }
        bench.row(&load, "after the thaw", format!("{waiting} requests were through in {:.1?}", thawed.elapsed()));
        sleep(Duration::from_secs(2)).await;
        note_hold("frozen and then catching up");
        Ok(())
    };
    let measured = on_one_thread(bots::measure((north.server.uo, north.server.id()), players, 10, story))?;
    bench.row(&load, "the players throughout", measured.describe());
    Ok(())
}
