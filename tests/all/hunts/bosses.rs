//! What a boss does, and what it leaves.

use liegeward_core::model::MobileId;

use super::{mobile, near};
use crate::town::{Town, built_in_content};

const BOSSES: [(&str, &str); 2] = [("briar_king", "briar_shoot"), ("stormcaller", "storm_spark")];

/// Mara, who has hits to spare, has just attacked it.
fn fight_with(template: &str) -> (Town, MobileId, MobileId) {
    let mut town = Town::new();
    let mara = town.commoner("Mara");
    town.as_owner(mara, "#set me max_hits 9000");
    let boss = town.add_mobile(mara, template);
    town.types(mara, &format!("kill {boss}"));
    town.wait("2s");
    (town, mara, boss)
}

fn wound_to(town: &mut Town, mara: MobileId, boss: MobileId, percent: u16) {
    let hits = mobile(town, boss).hits.max / 100 * percent;
    town.as_owner(mara, &format!("#set {boss} hits {hits}"));
    town.wait("3s");
}

#[test]
fn a_blast_is_announced_and_misses_whoever_steps_back() {
    for (template, cause) in [("briar_king", "storm of thorns"), ("stormcaller", "thunderclap")] {
        let (mut town, mara, _) = fight_with(template);
        town.wait("41s");
        town.expect_heard(mara, "tiles away, and call your followers!");
        town.wait("6s");
        town.expect_heard(mara, cause);
        town.wait("34s");
        town.expect_heard(mara, "tiles away, and call your followers!");
        town.types(mara, "6n");
        town.wait("6s");
        let read = town.heard(mara);
        assert!(!read.contains(cause), "{read}");
    }
}

#[test]
fn a_hurt_boss_calls_each_wave_once_and_the_waves_vanish_even_across_a_restart() {
    for (template, minion) in BOSSES {
        let (mut town, mara, boss) = fight_with(template);
        assert_eq!(near(&town, mara, minion).len(), 0);
        wound_to(&mut town, mara, boss, 60);
        wound_to(&mut town, mara, boss, 60);
        assert_eq!(near(&town, mara, minion).len(), 2, "{template}");
        town.restart();
        town.wait("181s");
        assert_eq!(near(&town, mara, minion).len(), 0, "{template}");
    }
}

#[test]
fn a_boss_that_is_led_away_goes_home_whole_and_calm() {
    let (mut town, mara, boss) = fight_with("briar_king");
    let lair = mobile(&town, boss).position;
    wound_to(&mut town, mara, boss, 15);
    town.expect(mara, "look king", "split open");
    for _ in 0..10 {
        town.types(mara, "5e");
        town.wait("3s");
    }
    let king = mobile(&town, boss);
    assert!(king.position.is_within(10, lair) && king.hits.is_full(), "{} {:?}", king.position, king.hits);
    assert_eq!(king.modifiers.sum(|it| it.swing_speed), 0);
}

#[test]
fn a_boss_cannot_be_worn_down_over_many_visits() {
    let (mut town, mara, boss) = fight_with("briar_king");
    wound_to(&mut town, mara, boss, 80);
    town.as_owner(mara, "#go jhelom_square");
    town.wait("2m");
    town.as_owner(mara, "#go sandbox");
    town.wait("2s");
    town.expect_heard(mara, "is whole again");
}

#[test]
fn a_boss_always_leaves_one_of_its_treasures() {
    let content = built_in_content();
    for (template, _) in BOSSES {
        let (mut town, mara, boss) = fight_with(template);
        town.as_owner(mara, &format!("#lua combat.hurt({boss}, 9000, me)"));
        let read = town.types(mara, "loot");
        let treasures = &content.combat.loot[template].drops[0].items;
        assert!(treasures.iter().any(|id| read.contains(&content.items[id].name)), "{read}");
    }
}
