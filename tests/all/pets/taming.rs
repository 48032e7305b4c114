//! How to tame.

use liegeward_core::{
    model::{MobileId, Skill, SkillValue},
    protocol::MoveKind,
    rules::{combat, pets::state::Order},
};

use super::stand;
use crate::town::Town;

const STARTED: &str = "You start to tame the creature.";
const ACCEPTED: &str = "It seems to accept you as master.";
const FAILED: &str = "You fail to tame the creature.";

fn tamer_in(mut town: Town) -> (Town, MobileId, MobileId) {
    let mara = town.player("Mara");
    town.types(mara, "#set me animal_taming 100");
    let horse = town.add_mobile(mara, "horse");
    (town, mara, horse)
}

fn taming() -> (Town, MobileId, MobileId) {
    let (mut town, mara, horse) = tamer_in(Town::new());
    town.expect(mara, "tame horse", STARTED);
    (town, mara, horse)
}

/// Two tiles near the Jhelom bank with a wall between them.
pub(super) fn part_by_a_wall(town: &Town, one: MobileId, other: MobileId) {
    let (here, there) = {
        let world = town.world();
        let (bank, terrain) = (world.content.places["jhelom_bank"].on(Default::default()), world.terrain());
        let tiles = (-12..12).flat_map(|dx| (-12..12).filter_map(move |dy| terrain.stand_at(bank.offset(dx, dy)?)));
        let mut pairs = tiles.filter_map(|here| Some((here, terrain.stand_at(here.offset(2, 0)?)?)));
        pairs.find(|&(here, there)| !terrain.sees(here, there)).expect("the bank has walls")
    };
    town.world_mut(|world| world.place(one, here, MoveKind::Jumped).and(world.place(other, there, MoveKind::Jumped)))
        .unwrap();
}

#[test]
fn the_skill_asks_which_animal_and_a_tamed_creature_follows_at_full_loyalty() {
    let (mut town, mara, horse) = tamer_in(Town::new());
    town.expect(mara, "tame", "Tame which animal?");
    town.expect(mara, "horse", STARTED);
    town.expect(mara, "wait 12s", ACCEPTED);
    assert_eq!((town.order(horse), town.loyalty(horse), town.slots(mara)), (Order::Follow(mara), 100, 1));
}

#[test]
fn the_skill_is_used_by_its_name() {
    let (mut town, mara, _) = tamer_in(Town::new());
    town.expect(mara, "Animal Taming", "Tame which animal?");
    town.types(mara, "cancel");
    town.expect(mara, "use animal taming on horse", STARTED);
}

#[test]
fn a_wild_creatures_menu_tames_it() {
    let (mut town, mara, horse) = tamer_in(Town::new());
    assert!(town.choose(mara, horse, 3006130).contains(STARTED));
}

#[test]
fn a_creature_is_picked_at_3_tiles_but_not_at_4() {
    let (mut town, mara, horse) = tamer_in(Town::new());
    stand(&town, horse, mara, 4);
    town.expect_too_far(mara, "tame horse");
    stand(&town, horse, mara, 3);
    town.expect(mara, "tame horse", STARTED);
}

#[test]
fn taming_takes_9_or_12_seconds_with_a_kind_word_every_3() {
    let (mut town, mara, _) = tamer_in(Town::new());
    let mut lengths = Vec::new();
    for _ in 0..30 {
        town.types(mara, "tame horse");
        let seconds: Vec<_> = (1..=12).map(|_| town.types(mara, "wait 1s")).collect();
        let end = seconds.iter().position(|read| read.contains(ACCEPTED)).unwrap() + 1;
        assert!((1..end).all(|second| seconds[second - 1].contains("You say") == (second % 3 == 0)), "{seconds:?}");
        lengths.push(end);
        town.types_all(mara, &["#remove horse", "#add horse"]);
    }
    assert!(lengths.contains(&9) && lengths.contains(&12) && lengths.iter().all(|end| [9, 12].contains(end)));
}

#[test]
fn the_chance_grows_in_a_straight_line_from_a_tenth_under_to_49_9_over() {
    let (mut town, mara, _) = tamer_in(Town::with(&["ultima.skills.gain_enabled=false"]));
    for (skill, expected) in [("29.1", 0..=2), ("54", 75..=125), ("79", 200..=200)] {
        town.types(mara, &format!("#set me animal_taming {skill}"));
        let mut attempt =
            || town.types_all(mara, &["tame horse", "wait 12s", "#remove horse", "#add horse"]).contains(ACCEPTED);
        let tamed = (0..200).filter(|_| attempt()).count();
        assert!(expected.contains(&tamed), "{tamed} of 200 at {skill}");
    }
}

#[test]
fn after_a_failure_you_may_try_again_at_once_and_both_skills_may_rise() {
    let (mut town, mara, _) = tamer_in(Town::new());
    town.types_all(mara, &["#set me animal_taming 29.1", "#set me animal_lore 5"]);
    for _ in 0..12 {
        town.expect(mara, "tame horse", STARTED);
        assert!((0..4).any(|_| town.types(mara, "wait 3s").contains(FAILED)));
    }
    let skill = |skill| town.world().mobile(mara).unwrap().skill(skill);
    assert!(skill(Skill::AnimalTaming) > SkillValue(291) && skill(Skill::AnimalLore) > SkillValue(50));
}

#[test]
fn each_refusal_at_the_pick_has_its_own_words() {
    let (mut town, mara, _) = tamer_in(Town::new());
    town.player("Odo");
    town.types_all(mara, &["#add apple", "#add hire_fighter"]);
    town.pet(mara, "cat");
    for (name, refusal) in [
        ("apple", "You can't tame that!"),
        ("here", "You can't tame that!"),
        ("Odo", "That being cannot be tamed."),
        ("fighter", "That creature cannot be tamed."),
        ("cat", "That creature looks tame already."),
    ] {
        town.expect(mara, &format!("tame {name}"), refusal);
    }
}

#[test]
fn a_tenth_under_what_it_asks_there_is_no_chance() {
    let (mut town, mara, _) = tamer_in(Town::new());
    town.types(mara, "#set me animal_taming 29");
    town.expect(mara, "tame horse", "You have no chance of taming this creature.");
}

#[test]
fn a_creature_whose_slots_do_not_fit_is_refused_and_keeps_no_slot() {
    let (mut town, mara, _) = tamer_in(Town::with(&["ultima.pets.max_followers=1"]));
    town.expect(mara, "tame horse", STARTED);
    town.pet(mara, "cat");
    town.expect(mara, "wait 12s", "You have too many followers to tame that creature.");
    town.expect(mara, "tame horse", "You have too many followers to tame that creature.");
    assert_eq!(town.slots(mara), 1);
}

#[test]
fn a_second_tamer_and_a_second_use_must_wait() {
    let (mut town, mara, _) = taming();
    let odo = town.player("Odo");
    town.expect(odo, "tame horse", "Someone else is already taming this creature.");
    town.wait("5s");
    town.expect(mara, "tame horse", "You must wait");
}

#[test]
fn taming_goes_on_at_7_tiles_and_ends_at_8() {
    let (mut town, mara, horse) = taming();
    stand(&town, mara, horse, 7);
    town.expect(mara, "wait 3s", "You say");
    stand(&town, mara, horse, 8);
    town.expect(mara, "wait 3s", "You are too far away to continue taming.");
}

#[test]
fn death_ends_a_taming_also_while_the_cursor_is_out() {
    const DEAD: &str = "You are dead and cannot continue taming.";
    let (mut town, mara, _) = taming();
    town.types(mara, "#kill me");
    town.expect(mara, "wait 3s", DEAD);
    town.types_all(mara, &["#resurrect me", "tame", "#kill me"]);
    town.expect(mara, "horse", DEAD);
}

#[test]
fn a_wall_between_ends_a_taming() {
    let (mut town, mara, horse) = taming();
    part_by_a_wall(&town, mara, horse);
    town.expect(mara, "wait 3s", "You can no longer see the creature.");
}

#[test]
fn a_shut_door_between_ends_a_taming() {
    let (mut town, mara, horse) = taming();
    stand(&town, mara, horse, 1);
    town.add(mara, "door");
    stand(&town, mara, horse, 2);
    town.expect(mara, "wait 3s", "You can no longer see the creature.");
}

#[test]
fn a_creature_that_is_hurt_or_fighting_is_too_angry() {
    const ANGRY: &str = "The animal is too angry to continue taming.";
    let (mut town, mara, horse) = taming();
    town.world_mut(|world| combat::hurt(world, horse, None, 1, "a thorn")).unwrap();
    town.expect(mara, "wait 3s", ANGRY);
    let cow = town.add_mobile(mara, "cow");
    town.toughen(mara, cow);
    town.set_on(horse, cow);
    town.expect(mara, "tame horse", STARTED);
    town.expect(mara, "wait 3s", ANGRY);
}

#[test]
fn a_creature_that_gets_an_owner_meanwhile_looks_tame_already() {
    let (mut town, mara, horse) = taming();
    let odo = town.player("Odo");
    town.types(odo, "#tame horse");
    town.expect(mara, "wait 3s", "That creature looks tame already.");
    assert_eq!(town.owner(horse), Some(odo));
}

#[test]
fn an_error_in_a_tick_ends_the_taming_and_locks_nobody() {
    let script = include_str!("../../../scripts/skills/animal_taming.lua")
        .replace("npc.look_at(creature, tamer)", "error('a slip')");
    let (mut town, mara, horse) = tamer_in(Town::plan().file("scripts/skills/animal_taming.lua", &script).build());
    town.types_all(mara, &["tame horse", "wait 3s"]);
    town.expect(mara, "tame horse", STARTED);
    town.wait("20s");
    assert_eq!(town.owner(horse), None);
    let faults = town.faults();
    assert!(!faults.is_empty() && faults.iter().all(|fault| fault.contains("a slip")), "{faults:?}");
}

#[test]
fn a_restart_or_a_logout_in_a_taming_locks_nobody() {
    let (mut town, mara, _) = taming();
    town.restart();
    town.expect(mara, "tame horse", STARTED);
    town.log_out(mara);
    town.wait("3s");
    let odo = town.player("Odo");
    town.expect(odo, "tame horse", STARTED);
}

#[test]
fn a_tamed_creature_leaves_its_region_and_a_released_one_returns_to_it() {
    let mut town = Town::new();
    let mara = town.newcomer("Mara");
    town.types_all(mara, &["#go paddock", "#tame horse"]);
    let horse = town.world().mobile(mara).unwrap().owned[0];
    let region = town.service(horse).former_home().unwrap().region.clone();
    let herd = |town: &Town| town.world().residents(&region).to_vec();
    let left = herd(&town);
    assert!(!left.contains(&horse));
    town.wait("11m");
    assert_eq!(herd(&town).len(), left.len() + 1);
    town.types_all(mara, &["horse release", "yes"]);
    assert!(herd(&town).contains(&horse));
}

#[test]
fn a_tamed_dragon_hunts_nobody_and_guards_leave_it_alone_but_it_defends_itself() {
    let mut town = Town::new();
    let (mara, _) = (town.newcomer("Mara"), town.newcomer("Odo"));
    let dragon = town.pet(mara, "dragon");
    town.types_all(mara, &["guards", "wait 30s"]);
    assert!(town.opponent(dragon).is_none() && town.world().mobile(dragon).unwrap().hits.is_full());
    town.types(mara, "#go sandbox");
    stand(&town, dragon, mara, 1);
    let bull = town.add_mobile(mara, "bull");
    town.toughen(mara, bull);
    town.set_on(bull, dragon);
    town.wait("5s");
    assert_eq!(town.opponent(dragon), Some(bull));
}

#[test]
fn a_game_masters_tame_ignores_the_limit_and_gives_no_bond_and_no_friends() {
    let (mut town, mara, horse) = super::owner_in(Town::with(&["ultima.pets.max_followers=1"]), "horse");
    let odo = town.player("Odo");
    town.pet(odo, "cat");
    town.types_all(mara, &["#set horse bonded true", "horse friend Odo", "horse stay", "#tame horse to Odo"]);
    let service = town.service(horse);
    assert!(!service.is_bonded() && service.friends().is_empty());
    assert_eq!((service.order(), town.slots(odo), town.slots(mara)), (Order::Follow(odo), 2, 0));
}

#[test]
fn another_servers_taming_file_loads_with_a_warning_for_what_is_missing() {
    let file = "creature = [{ template = 'mule', min_skill = 20.1 },
        { template = 'horse', min_skill = 10, food = ['grain'] }]";
    let food = "food = [{ kind = 'grain', items = ['0x09d0_apple', 'oat_cake'] }]";
    let town = Town::plan().file("templates/data/taming.toml", file).file("templates/data/pet_food.toml", food).build();
    let content = town.hub().content();
    let warnings = content.warnings.iter().map(ToString::to_string).collect::<String>();
    assert!(warnings.contains("`mule`") && warnings.contains("`oat_cake`"), "{warnings}");
    assert!(content.taming.creatures.len() == 1 && content.taming.eats("horse", "apple"));
}
