//! Magic gear, horns and drowseweed.

use std::collections::BTreeSet;

use liegeward_core::{
    model::{Dice, MobileId},
    protocol::{Query, View},
    rules::combat,
};

use super::mobile;
use crate::town::Town;

const CHARMS: &str = r#"
item = [
  { id = "band", base_id = "gold_ring", name = "band", modifier = { strength = 10, armor = 20 } },
  { id = "torc", base_id = "ruby_necklace", name = "torc", modifier = { strength = 5, damage_taken = -50 } },
]
"#;

fn with_charms() -> (Town, MobileId) {
    let mut town = Town::plan().file("templates/items/charms.toml", CHARMS).build();
    let mara = town.player("Mara");
    town.types_all(mara, &["#add band", "#add torc"]);
    (town, mara)
}

#[test]
fn what_is_worn_adds_up_and_lasts_a_restart() {
    let (mut town, mara) = with_charms();
    let (before, armor) = (mobile(&town, mara), combat::armor(&town.world(), &mobile(&town, mara)));
    town.types_all(mara, &["wear band", "wear torc"]);
    town.restart();
    town.types(mara, "#lua combat.hurt(me, 10)");
    let dressed = mobile(&town, mara);
    assert_eq!((dressed.stats.strength, dressed.hits.now), (before.stats.strength + 15, before.hits.now - 5));
    assert_eq!(combat::armor(&town.world(), &dressed), armor + 20);
}

#[test]
fn no_way_of_gaining_or_losing_a_piece_leaves_its_wearer_stronger_than_what_is_worn() {
    let (mut town, mara) = with_charms();
    let own = mobile(&town, mara).stats.strength;
    let lines = [
        "wear band",
        "wear torc",
        "wear band",
        "wear torc",
        "remove band",
        "drop torc",
        "get torc",
        "#add band",
        "#add torc",
        "#lua item.delete(mobile.worn(me).ring or mobile.worn(me).neck or item.give(me, 'apple'))",
        "#lua combat.kill(me) combat.resurrect(me)",
        "loot",
    ];
    let (mut dice, mut seen) = (Dice::new(1), BTreeSet::new());
    for _ in 0..150 {
        let line = *dice.pick(&lines).unwrap();
        town.types_all(mara, &[line, "cancel"]);
        let (world, wearer) = (town.world(), mobile(&town, mara));
        let worn = wearer.worn.iter().filter_map(|&id| world.item(id).unwrap().details().modifier.clone());
        let bonus: i16 = worn.map(|modifier| modifier.strength).sum();
        assert_eq!(wearer.stats.strength, own + bonus as u16, "after {line}");
        seen.insert(bonus);
    }
    assert_eq!(seen, [0, 5, 10, 15].into());
}

#[test]
fn each_piece_rolls_its_own_and_shows_it_in_look_and_in_its_tooltip() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let mut rolled = BTreeSet::new();
    for _ in 0..6 {
        let hammer = town.add_item(mara, "thunderhead");
        let damage = town.world().item(hammer).unwrap().details().modifier.as_ref().unwrap().damage;
        let Some(View::Tooltip { lines, .. }) = town.query(mara, Query::Tooltip(hammer.into())) else { panic!() };
        for shown in [format!("{lines:?}"), town.types(mara, "look it")] {
            assert!(shown.contains(&format!("Damage +{damage}%")) && shown.contains("calls down lightning"), "{shown}");
        }
        rolled.insert(damage);
        town.types(mara, "#remove it");
    }
    assert!(rolled.len() > 1 && rolled.iter().all(|damage| (20..=30).contains(damage)), "{rolled:?}");
}

#[test]
fn a_modifier_that_could_not_work_is_refused() {
    for (keys, cause) in [
        ("modifier = { armor = 1 }", "has a `layer`"),
        ("layer = 'ring', modifier = { armor = 5000 }", "from -1000 to 1000"),
        ("layer = 'ring', modifier = { luck = 1 }", "luck"),
    ] {
        let item = format!("item = [{{ id = 'odd', name = 'odd', {keys} }}]");
        let fault = Town::plan().file("templates/items/odd.toml", &item).fault();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn the_bosses_weapons_call_lightning_and_drain_hits() {
    let mut town = Town::with(&["ultima.regeneration.hits_seconds=3600"]);
    let mara = town.player("Mara");
    town.types_all(mara, &["#set me mace_fighting 120", "#set me fencing 120", "#add thunderhead", "wield it"]);
    town.types_all(
        mara,
        &["#add cow", "#lua mobile.set(it, { max_hits = 9000 }) mobile.modify(it, 'held', { frozen = true })"],
    );
    town.types(mara, "kill cow");
    town.wait("2m");
    town.expect_heard(mara, "lightning");
    town.types_all(mara, &["#add bloodthorn", "wield it", "#set me hits 1", "wait 2m"]);
    assert!(mobile(&town, mara).hits.now > 30);
}

#[test]
fn a_horn_rallies_only_its_users_followers_and_a_second_horn_shares_its_rest() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.add(mara, "hunting_horn");
    town.expect(mara, "use hunting horn", "No follower of yours");
    town.types_all(mara, &["#add horse", "#add dog", "#tame dog", "#add heartwood_horn", "use hunting horn"]);
    town.expect(mara, "look dog", "rallied");
    town.expect_no(mara, "look horse", "rallied");
    town.wait("21s");
    town.expect_no(mara, "look dog", "rallied");
    town.expect(mara, "use heartwood horn", "will sound again in");
    town.types_all(mara, &["wait 100s", "use heartwood horn"]);
    town.expect(mara, "look dog", "steadied");
}

#[test]
fn drowseweed_lets_a_fierce_beast_be_tamed_but_spoils_nobody_elses_fight() {
    let mut town = Town::new();
    let (mara, odo) = (town.commoner("Mara"), town.commoner("Odo"));
    town.add(mara, "drowseweed 2");
    town.expect(mara, "use drowseweed", "no wild beast near");
    let rat = town.add_mobile(mara, "giantrat");
    town.as_owner(mara, "#set me taming 100");
    town.as_owner(mara, &format!("#lua combat.attack({rat}, {odo})"));
    town.expect(mara, "use drowseweed", "no wild beast near");
    town.as_owner(mara, &format!("#lua combat.attack({rat}, {mara})"));
    town.expect(mara, "use drowseweed", "one beast grows still");
    town.wait("30s");
    town.types(mara, "tame rat");
    town.wait("13s");
    town.expect_heard(mara, "accept you as master");
}
