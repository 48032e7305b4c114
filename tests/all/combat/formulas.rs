use liegeward_core::{
    model::SkillValue,
    rules::{
        combat::{state::Poison::*, *},
        skills,
    },
};

use crate::town::Town;

#[track_caller]
fn assert_near(seen: f64, expected: f64) {
    assert!((seen - expected).abs() < 0.001, "{seen} is not {expected}");
}

#[test]
fn a_swing_comes_sooner_with_stamina_and_speed() {
    for (stamina, speed, seconds) in [(100, 30, 2.5), (0, 30, 5.0), (25, 48, 2.5), (100, 58, 1.293), (50, 20, 5.0)] {
        assert_near(swing_delay(stamina, speed).as_secs_f64(), seconds);
    }
}

#[test]
fn equal_skills_hit_half_of_the_time() {
    for (attacker, defender, chance) in [(0., 0., 0.5), (100., 100., 0.5), (50., 0., 1.0), (0., 100., 0.1667)] {
        assert_near(hit_chance(attacker, defender), chance);
    }
}

#[test]
fn damage_grows_with_tactics_strength_and_anatomy() {
    for (tactics, strength, anatomy, damage) in [
        (50., 0, 0., 20),
        (0., 0, 0., 10),
        (100., 0, 0., 30),
        (50., 100, 0., 24),
        (100., 100, 99.9, 41),
        (100., 100, 100., 45),
    ] {
        assert_eq!(scaled_damage(20.0, tactics, strength, anatomy), damage, "{tactics} {strength} {anatomy}");
    }
}

#[test]
fn a_shield_blocks_by_parrying_and_always_has_a_chance() {
    assert_near(block_chance(100.0, 12.5), 0.75);
    assert_near(block_chance(0.0, 1.0), 0.01);
}

#[test]
fn poison_takes_a_share_of_the_hits_between_its_least_and_26() {
    for (level, hits, damage) in [
        (Lesser, 50, 4),
        (Lesser, 200, 6),
        (Regular, 100, 5),
        (Regular, 320, 11),
        (Greater, 100, 7),
        (Deadly, 100, 13),
        (Lethal, 10, 9),
        (Lethal, 96, 25),
        (Lethal, 60_000, 26),
    ] {
        assert_eq!(poison_damage(level, hits), damage, "{level} {hits}");
    }
}

#[test]
fn a_bandage_is_quicker_with_dexterity_and_slower_on_oneself_or_the_dead() {
    for (dexterity, on_oneself, raising, seconds) in [
        (39, false, false, 5.0),
        (40, false, false, 4.0),
        (99, false, false, 4.0),
        (100, false, false, 3.0),
        (100, false, true, 8.0),
        (120, true, false, 9.4),
        (25, true, false, 15.1),
    ] {
        assert_near(bandage_wait(dexterity, on_oneself, raising).as_secs_f64(), seconds);
    }
}

#[test]
fn a_bandage_heals_and_raises_by_skill() {
    assert_eq!([bandage_range(0.0, 0.0), bandage_range(100.0, 100.0)], [(3, 10), (43, 80)]);
    assert_near(raising_chance(80.0), 0.24);
    assert_near(raising_chance(100.0), 0.64);
}

#[test]
fn mana_returns_faster_with_intelligence_and_meditation() {
    for (intelligence, meditation, seconds) in
        [(0, 0., 7.0), (100, 0., 3.0104), (100, 100., 1.0), (119, 120., 1.0), (120, 120., 0.75)]
    {
        assert_near(skills::mana_seconds(intelligence, meditation), seconds);
    }
}

#[test]
fn gain_is_likelier_with_room_and_with_a_hard_task_passed() {
    for (value, total, odds, passed, chance) in [
        (99, 7000, 0.99, false, 1.0),
        (600, 3500, 0.5, true, 0.375),
        (600, 3500, 0.5, false, 0.3),
        (1199, 7000, 0.99, true, 0.01),
    ] {
        assert_near(skills::gain_chance(SkillValue(value), SkillValue(total), SkillValue(7000), odds, passed), chance);
    }
}

#[test]
fn a_setting_or_loot_table_that_is_wrong_is_refused_with_its_cause() {
    let fault = Town::plan().settings(&["ultima.combat.global_attack_speed=0"]).fault();
    assert!(fault.contains("from 0.1 to 10, not 0"), "{fault}");
    let fault = Town::plan().file("templates/mobiles/x.toml", "[[mobile]]\nid = 'x'\nloot = ['hoard']").fault();
    assert!(fault.contains("x.toml:3") && fault.contains("no loot table `hoard`"), "{fault}");
}
