//! The protocol between realms, with trouble at every step. Each effect must happen exactly once.

mod network;
mod trade;

use std::time::Duration;

use liegeward_core::rules::cluster::{self, exchange, state::Cursor};
use network::{Network, REALMS, Step, TROUBLES};
use rand::{RngExt, SeedableRng, rngs::StdRng};

const DAY: Duration = Duration::from_hours(24);

/// A token and a bill go from the first realm to the second, and the token and the receipt come back.
fn there_and_back() -> Vec<(usize, Step)> {
    let round = |realm| {
        [Step::Prepare, Step::Upload, Step::Download].into_iter().chain([Step::Apply; 6]).map(move |step| (realm, step))
    };
    let mut steps = vec![(0, Step::Give { to: 1 }), (0, Step::Bill { to: 1 })];
    steps.extend(round(0).chain(round(1)));
    steps.push((1, Step::Give { to: 0 }));
    steps.extend(round(1).chain(round(0)));
    steps
}

#[test]
fn each_trouble_at_each_step_of_a_round_trip_leaves_each_effect_once() {
    let steps = there_and_back();
    let mut paid = 0;
    for troubled in 0..steps.len() {
        for trouble in TROUBLES {
            let mut network = Network::new();
            for (index, &(realm, step)) in steps.iter().enumerate() {
                network.step(realm, step, (index == troubled).then_some(trouble));
            }
            paid += network.assert_each_effect_happened_once(&format!("{trouble:?} at step {troubled}"));
        }
    }
    // The bill is lost only by trouble before it has left.
    assert!(paid >= (steps.len() - 4) * TROUBLES.len(), "{paid}");
}

#[test]
fn random_steps_with_random_troubles_leave_each_effect_once() {
    let mut paid = 0;
    for seed in 0..30 {
        let (mut network, mut dice) = (Network::new(), StdRng::seed_from_u64(seed));
        for _ in 0..600 {
            let (realm, to) = (dice.random_range(0..REALMS.len()), dice.random_range(0..REALMS.len()));
            let step = match dice.random_range(0..30) {
                0..2 => Step::Give { to },
                2..4 => Step::Bill { to },
                4 => Step::Checkpoint,
                5 => Step::BackUp,
                6..9 => Step::Prepare,
                9..13 => Step::Upload,
                13..15 => Step::Download,
                _ => Step::Apply,
            };
            let trouble = TROUBLES.get(dice.random_range(0..TROUBLES.len() * 20)).copied();
            network.step(realm, step, trouble);
        }
        paid += network.assert_each_effect_happened_once(&format!("seed {seed}"));
    }
    assert!(paid > 100, "only {paid} bills were paid");
}

#[test]
fn the_journal_goes_once_it_is_read_and_old_and_an_older_backup_is_then_refused() {
    let mut network = Network::new();
    for (realm, step) in there_and_back() {
        network.step(realm, step, None);
    }
    network.settle();
    let entries = network.database.journals.len();
    exchange::prune(&mut network.database, DAY * 30).unwrap();
    assert_eq!(network.database.journals.len(), entries);

    for step in [Step::Bill { to: 2 }, Step::Prepare, Step::Upload] {
        network.step(0, step, None);
    }
    network.database.now = network.database.now.plus(DAY * 31);
    exchange::prune(&mut network.database, DAY * 30).unwrap();
    assert_eq!(network.database.journals.len(), 2, "the bill and its answer are unread");

    let east = &network.realms[0];
    let refusal = exchange::download(&mut network.database, &east.identity, Cursor::default()).unwrap_err();
    assert!(refusal.0.contains("older than what the cluster keeps"), "{refusal}");
    let ahead = Cursor { applied: 99, ..cluster::cursor(&east.world) };
    let refusal = exchange::download(&mut network.database, &east.identity, ahead).unwrap_err();
    assert!(refusal.0.contains("database is older than the world"), "{refusal}");
    assert_eq!(network.assert_each_effect_happened_once("after pruning"), 2);
}
