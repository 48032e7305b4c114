//! What fights teach.

use liegeward_core::{model::Skill, rules::combat};

use super::*;

/// One blow of the pupil's takes that share of a foe's hits.
fn strike(town: &Town, pupil: MobileId, foe: MobileId, percent: u16) {
    let damage = town.creature(foe).hits.max * percent / 100;
    town.world_mut(|world| combat::hurt(world, foe, Some(pupil), damage, "")).unwrap();
}

#[test]
fn a_bear_that_fights_orcs_grows_stronger() {
    let (mut town, mara, bear) = owner_of("grizzlybear");
    town.types_all(mara, &["#set me taming 120", "#set me lore 120", "#set me max_hits 5000"]);
    let before = town.creature(bear);
    let mut read = String::new();
    for _ in 0..2 {
        let orc = town.add_mobile(mara, "orc");
        town.set_on(orc, bear);
        for _ in 0..40 {
            town.world_mut(|world| combat::attack(world, bear, orc)).ok();
            town.world_mut(|world| combat::heal(world, bear, 100)).unwrap();
            read += &town.types(mara, "wait 10s");
        }
    }
    let after = town.creature(bear);
    assert!(read.contains("has grown to level 2: Hits +4") && read.contains("3 training points"), "{read}");
    assert!(after.hits.max > before.hits.max && after.stats.strength > before.stats.strength);
    assert!(after.skill(Skill::Wrestling) > before.skill(Skill::Wrestling));
    town.expect(mara, "look bear", "Level ");
}

#[test]
fn a_foe_teaches_for_its_hits_once_however_often_it_is_healed() {
    let (mut town, mara, horse) = owner_of("horse");
    let troll = town.add_mobile(mara, "troll");
    let experience = [(); 10].map(|()| {
        strike(&town, horse, troll, 40);
        town.world_mut(|world| combat::heal(world, troll, 500)).unwrap();
        town.career(horse).experience()
    });
    // The third blow takes the last of its first hits.
    assert!(experience[1] < experience[2] && experience[2] == experience[9], "{experience:?}");
}

#[test]
fn harmless_foes_and_anyones_followers_teach_nothing() {
    let (mut town, mara, bear) = owner_of("grizzlybear");
    let (own, rabbit) = (town.pet(mara, "dragon"), town.add_mobile(mara, "rabbit"));
    strike(&town, bear, own, 50);
    strike(&town, bear, mara, 50);
    strike(&town, bear, rabbit, 100);
    town.expect_heard(mara, "The rabbit was too weak to teach the grizzly bear anything.");
    assert_eq!([bear, own].map(|it| town.career(it).experience()), [0, 0]);
}

#[test]
fn a_follower_learns_nothing_far_from_its_owner_and_a_summon_never() {
    let (mut town, mara, horse) = owner_of("horse");
    let (troll, summon) = (town.add_mobile(mara, "troll"), town.summon(mara, true));
    strike(&town, summon, troll, 10);
    stand(&town, mara, horse, 30);
    strike(&town, horse, troll, 10);
    assert_eq!([horse, summon].map(|it| town.career(it).experience()), [0, 0]);
}

#[test]
fn a_hirelings_pay_follows_its_skills_from_the_next_period() {
    let (mut town, mara, _) = owner_of("cat");
    let fighter = town.hireling(mara, "hire_fighter", 10);
    let (old_wage, held) = (town.wage(fighter), town.wage(fighter) * 10);
    let read = town.types(mara, "#set fighter level 10");
    let new_wage = town.wage(fighter);
    assert!(new_wage > old_wage && read.contains(&format!("asks {new_wage} gold a day")), "{read}");
    town.restart();
    let purse = format!("#lua npc.get_prop({fighter}, 'hire.gold') .. ' held'");
    town.wait("30m");
    town.expect(mara, &purse, &format!("{} held", held - old_wage));
    town.wait("30m");
    town.expect(mara, &purse, &format!("{} held", held - old_wage - new_wage));
    town.expect(mara, "growth fighter", "Level 10 of 10 * fully grown");
    town.expect(mara, "train fighter", "cannot be trained");
}

#[test]
fn a_shard_can_turn_growth_and_training_off() {
    let (mut town, mara, horse) =
        owner_in(Town::with(&["ultima.careers.growth=false", "ultima.careers.training=false"]), "horse");
    let troll = town.add_mobile(mara, "troll");
    strike(&town, horse, troll, 90);
    assert_eq!(town.career(horse).experience(), 0);
    town.expect(mara, "train horse", "cannot be trained");
}

#[test]
fn a_mission_can_ask_for_a_grown_trained_and_bred_follower() {
    let mission = r#"[[mission]]
        id = "stud"
        name = "Stud"
        briefing = "Raise me a horse."
        steps = [
          { follower = { level = 3 }, of = ["horse"], text = "Grow it." },
          { follower = { abilities = 1, points_spent = 3 }, text = "Train it." },
          { follower = { generation = 1 }, text = "Breed it." },
        ]"#;
    let (mut town, mara, horse) =
        trainer_in(Town::plan().file("templates/data/missions_stud.toml", mission).build(), "horse", 3);
    let giver = liegeward_core::rules::missions::state::MissionGiver { servant: horse, task: Default::default() };
    town.world_mut(|world| liegeward_core::rules::missions::start(world, mara, &"stud".into(), giver)).unwrap();
    town.expect_heard(mara, "Stud: Train it.");
    town.types(mara, "train Bess maul");
    town.expect(mara, "yes", "Stud: Breed it.");
    town.pet(mara, "horse");
    town.types(mara, "breed");
    town.expect(mara, "1", "Mission complete: Stud.");
}
