//! Animal Lore.

use liegeward_core::protocol::{Block, Event};

use super::{owner_in, owner_of, stand, taming::part_by_a_wall};
use crate::town::Town;

const FAILED: &str = "can't think of anything you know offhand";

#[test]
fn the_two_pages_tell_what_a_creature_is() {
    let (mut town, mara, _) = owner_of("horse");
    town.types(mara, "#set me animal_lore 120");
    let read = town.expect(mara, "lore horse", "a horse (tame)");
    for fact in [
        "Hits",
        "Stamina",
        "Mana",
        "Strength",
        "Dexterity",
        "Intelligence",
        "Armor rating",
        "Damage * 3-4",
        "Wonderfully happy",
        "Wrestling",
        "Tactics",
        "Magic resistance",
        "Anatomy * ---",
        "Magery * ---",
        "Evaluating intelligence",
        "Meditation",
        "Fruits and vegetables",
        "Grains and hay",
        "Animal Taming * 29.1",
    ] {
        assert!(liegeward::playtest::contains(&read, fact), "{fact}: {read}");
    }
    town.keep_events(mara);
    town.types_all(mara, &["#set horse bonded true", "wait 1s", "lore horse"]);
    let report = town.events(mara).into_iter().find_map(|event| match event {
        Event::Form(_, form) => Some(form.report),
        _ => None,
    });
    let report = report.unwrap();
    assert_eq!(
        (report.title.as_str(), report.body.iter().filter(|it| **it == Block::PageBreak).count()),
        ("a horse (bonded)", 1)
    );
}

#[test]
fn a_creature_with_no_owner_or_no_loyalty_is_rated_wild() {
    let (mut town, mara, _) = owner_of("horse");
    town.types_all(mara, &["#set me animal_lore 120", "#set horse loyalty 0", "#add cow"]);
    for creature in ["horse", "cow"] {
        town.expect(mara, &format!("lore {creature}"), "Loyalty rating * Wild");
        town.wait("1s");
    }
}

#[test]
fn a_tameable_creature_is_lored_from_100_and_any_other_from_110() {
    let mut town = Town::with(&["ultima.skills.gain_enabled=false"]);
    let mara = town.player("Mara");
    town.types_all(mara, &["#power demigod", "#set me hidden 1", "#add cow", "#add ettin"]);
    for (points, creature, refusal) in [
        ("99.9", "cow", Some("you can only lore tamed creatures.")),
        ("100", "cow", None),
        ("109.9", "ettin", Some("you can only lore tamed or tameable creatures.")),
        ("110", "ettin", None),
    ] {
        let read =
            town.types_all(mara, &[&format!("#set me animal_lore {points}"), &format!("lore {creature}"), "wait 1s"]);
        assert!(
            refusal.map_or(read.contains("Attributes") || read.contains(FAILED), |words| read.contains(words)),
            "{read}"
        );
    }
}

#[test]
fn what_is_no_creature_is_not_an_animal() {
    let (mut town, mara, _) = owner_of("horse");
    town.types_all(mara, &["#add apple", "#add hire_bard"]);
    for name in ["apple", "bard", "me", "here"] {
        town.expect(mara, &format!("lore {name}"), "That's not an animal!");
    }
}

#[test]
fn a_creature_at_9_tiles_or_out_of_sight_is_refused_first() {
    let (mut town, mara, _) = owner_of("horse");
    let cow = town.add_mobile(mara, "cow");
    stand(&town, cow, mara, 9);
    town.expect_too_far(mara, "lore cow");
    stand(&town, cow, mara, 8);
    town.expect(mara, "lore cow", "you can only lore tamed creatures");
    part_by_a_wall(&town, mara, cow);
    town.expect(mara, "lore cow", "You can no longer see the creature");
}

#[test]
fn the_check_runs_from_0_to_120() {
    let (mut town, mara, _) = owner_in(Town::with(&["ultima.skills.gain_enabled=false"]), "horse");
    town.types(mara, "#set me animal_lore 30");
    let failed = (0..400).filter(|_| town.types_all(mara, &["lore horse", "wait 1s"]).contains(FAILED)).count();
    assert!((270..330).contains(&failed), "{failed}");
}
