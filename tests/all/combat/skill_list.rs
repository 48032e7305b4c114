//! Each skill of a UO client does something, or says how it is used, or says that this world lacks it.

use liegeward_core::{
    model::{Lock, Skill, SkillValue},
    protocol::{Access, NewCharacter},
    rules::characters,
    text::JoinOptions,
};
use strum::IntoEnumIterator;

use crate::{town::Town, uo::driver::UoShard};

const UNEXPLAINED: &str = "cannot be used directly";

#[test]
fn every_skill_answers_when_it_is_typed_and_each_hint_names_a_real_command() {
    let mut town = Town::new();
    let mara = town.commoner("Mara");
    for skill in Skill::iter().filter(|skill| skill.uo_id().is_some()) {
        let read = town.types(mara, &format!("use {}", skill.name()));
        assert!(!read.is_empty() && !read.contains(UNEXPLAINED) && !read.contains("You see no"), "{skill:?}: {read}");
        town.types(mara, "cancel");
        town.wait("11s");
    }
    town.expect(mara, "use necromancy", "This world has no Necromancy.");
    town.expect(mara, "use mining", "with a pickaxe");
    let notes = town.world().content.skills.clone();
    for command in notes.values().flat_map(|note| note.hint.split('`').skip(1).step_by(2)) {
        let read = town.expect_no(mara, command, "Unknown command");
        assert!(!command.starts_with("recipes") || read.lines().count() > 1, "{command}: {read}");
    }
}

#[test]
fn the_skill_list_of_a_client_is_answered() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    mara.use_skill(Skill::Begging);
    mara.expect("This world has no Begging.");
    mara.use_skill(Skill::Inscription);
    mara.expect("[recipes inscription");
}

#[test]
fn one_who_chooses_a_missing_skill_is_told_and_its_points_give_way() {
    let mut town = Town::new();
    town.player("Mara");
    let skills = vec![(Skill::Necromancy, SkillValue::whole(50)), (Skill::Magery, SkillValue::whole(50))];
    let choice = NewCharacter { name: "Odo".into(), skills, ..NewCharacter::default() };
    let odo = town.world_mut(|world| characters::create(world, "mara", &choice)).unwrap();
    town.stage.cast(odo, Access::Player, JoinOptions::default()).unwrap();
    let read = town.heard(odo);
    assert!(read.contains("You chose Necromancy, which this world lacks") && !read.contains("Magery"), "{read}");
    assert_eq!(town.world().mobile(odo).unwrap().skills.level(Skill::Necromancy).lock, Lock::Down);
}

#[test]
fn a_shards_script_gives_a_missing_skill_a_use() {
    let script = "return { on_use = function(player) mobile.message(player, 'Alms!') end }";
    let mut town = Town::plan().file("scripts/skills/begging.lua", script).build();
    let mara = town.commoner("Mara");
    town.expect(mara, "use begging", "Alms!");
    assert!(!town.world().content.skills["begging"].missing);
}

#[test]
fn detecting_hidden_evaluating_intelligence_and_remove_trap_work() {
    let mut town = Town::new();
    let (mara, odo) = (town.player("Mara"), town.player("Odo"));
    for player in [mara, odo] {
        town.types(player, "#go 300 300 felucca");
    }
    for skill in ["detecting_hidden", "evaluating_intelligence", "remove_trap"] {
        town.types(mara, &format!("#set me {skill} 120"));
    }
    town.expect(mara, "use evaluating intelligence on Odo", "Odo has 25 intelligence");
    town.types(odo, "#set me hidden 1");
    town.wait("2s");
    town.expect(mara, "use detecting hidden", "You find Odo");
    town.add(mara, "treasure_chest_level_1");
    town.wait("10s");
    town.expect(mara, "use remove trap on chest", "You render the trap harmless.");
    town.wait("10s");
    town.expect(mara, "use remove trap on chest", "does not seem to be trapped");
}
