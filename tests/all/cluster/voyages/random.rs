//! Voyages and salaries among outages, restarts and restores that come at any step.

use liegeward_core::{model::Dice, rules::voyages};

use super::*;

const REALMS: [&str; 3] = [NORTH, SOUTH, "west"];
const SAILORS: [&str; 2] = ["Mara", "Pia"];

#[test]
fn each_sailor_pet_and_heirloom_ends_in_exactly_one_realm_and_no_servant_quits() {
    let seeds = std::env::var("SEEDS").map_or(1, |count| count.parse().unwrap());
    for seed in 0..seeds {
        sail_at_random(seed);
    }
}

fn sail_at_random(seed: u64) {
    let plan = Town::plan().settings(&["world.empty_field=true", "bench.pets=0", "ultima.voyages.rest_minutes=0"]);
    let mut cluster = Cluster::planned(&REALMS.map(|realm| (realm, plan.clone())));
    let mut servants = Vec::new();
    for (name, home) in SAILORS.into_iter().zip(REALMS) {
        let town = &mut cluster[home];
        let sailor = town.player(name);
        town.types(sailor, "#set me bank 1000");
        servants.push((home, employ_odo(town, sailor)));
        tame(town, sailor, "dog", "Rex");
        named_item(town, sailor, "dagger", "an heirloom");
    }
    cluster.settle();
    let mut backups = REALMS.map(|realm| cluster.back_up(realm));

    let mut dice = Dice::new(seed);
    for _ in 0..200 {
        let index = dice.roll(0..=2);
        let (realm, other) = (REALMS[index], REALMS[dice.roll(0..=2)]);
        match dice.roll(0..=39) {
            0 => cluster.restart(realm),
            1 => cluster.restore(realm, &backups[index]),
            2 => backups[index] = cluster.back_up(realm),
            3 => cluster.cut(realm),
            4 => drop(cluster.with_database(realm, |database| voyages::bring_back(database, realm))),
            5..=8 => cluster.mend(realm),
            9..=11 => cluster[realm].wait("2h"),
            12..=21 => try_to_sail(&mut cluster[realm], SAILORS[dice.roll(0..=1)], other),
            _ => drop(cluster.exchange(realm)),
        }
    }

    for realm in REALMS {
        cluster.mend(realm);
    }
    for _ in 0..5 {
        cluster.wait("3s");
    }
    let holders = SAILORS.map(|name| cluster.holders_of(name).len());
    let counts = [cluster.creatures_called("Rex"), cluster.items_called("an heirloom")];
    assert_eq!((holders, counts), ([1; 2], [2; 2]), "seed {seed}");
    for (home, servant) in servants {
        let world = cluster[home].world();
        assert!(world.exists(servant.into()) && world.tables.dues.count() == 0, "seed {seed}");
    }
    cluster.assert_balanced();
}

fn try_to_sail(town: &mut Town, name: &str, to: &str) {
    let Some(sailor) = town.world().character_named(name) else { return };
    if town.stage.enter(name, Access::Owner).is_ok() {
        town.types(sailor, &format!("sail {to}"));
        town.log_out(sailor);
    }
}
