//! Every built-in ability, in a real fight.

use liegeward_core::rules::{careers, combat};

use super::*;

/// Bess knows the ability, and she and her owner are hurt and fight a foe that will not die.
fn in_a_fight(template: &str, ability: &str) -> (Town, MobileId, MobileId, MobileId) {
    let (mut town, mara, bess) = trainer_of(template, 20);
    town.world_mut(|world| careers::reveal_secret(world, bess, ability)).ok();
    town.train(mara, &format!("Bess {ability}"));
    let foe = town.add_mobile(mara, "orc");
    for fighter in [mara, bess, foe] {
        town.toughen(mara, fighter);
    }
    town.types_all(mara, &["#set me hits 1500", "#set Bess hits 1500"]);
    town.set_on(bess, foe);
    town.set_on(foe, bess);
    (town, mara, bess, foe)
}

/// Returns what the owner read up to then, and the hits that the foe lost in the last second.
fn until_used(town: &mut Town, mara: MobileId, foe: MobileId, name: &str) -> (String, u16) {
    let mut read = String::new();
    for _ in 0..300 {
        let hits = town.creature(foe).hits.now;
        town.world_mut(|world| combat::hurt(world, mara, Some(foe), 1, "")).unwrap();
        town.wait("1s");
        read += &town.heard(mara);
        if read.contains(&format!("uses {name}")) {
            return (read, hits.saturating_sub(town.creature(foe).hits.now));
        }
    }
    panic!("{name} was never used:\n{read}")
}

#[test]
fn each_ability_is_used_and_does_what_it_says() {
    let content = crate::town::built_in_content();
    assert!(content.careers.abilities.len() >= 12);
    for (id, ability) in &content.careers.abilities {
        let suits = |template: &&str| {
            let breed = content.taming.breed_of(&(*template).into()).unwrap();
            ability.breeds.is_empty() || ability.breeds.contains(breed)
        };
        let template = ["horse", "timberwolf", "alligator", "giantrat", "swampdragon"].into_iter().find(suits).unwrap();
        let (mut town, mara, bess, foe) = in_a_fight(template, id);
        let (read, lost) = until_used(&mut town, mara, foe, &ability.name);
        let is_under = |town: &mut Town, who| town.types(mara, &format!("#lua mobile.modifier({who}, '{id}') ~= nil"));
        let worked = match ability.script_id.as_str() {
            "blow" | "sweep" => lost >= 9,
            "bleed" => {
                let hits = town.creature(foe).hits.now;
                town.wait("9s");
                town.creature(foe).hits.now <= hits - 14
            }
            "venom" => town.creature(foe).conditions.poisoned,
            "hinder" => is_under(&mut town, foe).contains("true"),
            "bolster" => is_under(&mut town, bess).contains("true"),
            "mend" => [mara, bess].iter().any(|&it| town.creature(it).hits.now > 2300),
            "challenge" => town.opponent(foe) == Some(bess),
            other => panic!("no check for {other}"),
        };
        assert!(worked, "{id}:\n{read}");
    }
}

#[test]
fn an_ability_waits_out_its_cooldown() {
    let (mut town, mara, bess, foe) = in_a_fight("horse", "maul");
    town.hush();
    for _ in 0..30 {
        town.world_mut(|world| combat::hurt(world, foe, Some(bess), 1, "")).unwrap();
    }
    assert_eq!(town.heard(mara).matches("uses Maul").count(), 1);
}

#[test]
fn a_sweep_spares_bystanders_and_the_pets_own_side() {
    let (mut town, mara, bess, foe) = in_a_fight("horse", "storm_call");
    let (cow, cat, second) = (town.add_mobile(mara, "cow"), town.pet(mara, "cat"), town.add_mobile(mara, "orc"));
    town.types(mara, "cat stay");
    town.set_on(second, bess);
    let (read, _) = until_used(&mut town, mara, foe, "Storm Call");
    assert!(!town.creature(second).hits.is_full(), "{read}");
    assert!(town.creature(cow).hits.is_full() && town.creature(cat).hits.is_full());
}

#[test]
fn an_ability_whose_script_cannot_be_used_is_refused_at_load() {
    let fault = Town::plan().file("scripts/abilities/blow.lua", "return {}").fault();
    assert!(fault.contains("blow.lua") && fault.contains("`use`"), "{fault}");
}
