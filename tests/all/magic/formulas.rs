use liegeward_core::rules::magic::{damage_factor, highest_circle, pause_between_casts, resist_chance};

use crate::town::built_in_content;

#[test]
fn a_circle_sets_mana_delay_and_window() {
    let content = built_in_content();
    for (id, mana, delay, window) in [
        ("heal", 4, 500, [0.0, 40.0]),
        ("cure", 6, 750, [10.0, 50.0]),
        ("teleport", 9, 1000, [20.0, 60.0]),
        ("recall", 11, 1250, [30.0, 70.0]),
        ("mind_blast", 14, 1500, [40.0, 80.0]),
        ("mark", 20, 1750, [50.0, 90.0]),
        ("gate_travel", 40, 2000, [60.0, 100.0]),
        ("resurrection", 50, 2250, [70.0, 110.0]),
        ("blade_spirits", 14, 6000, [40.0, 80.0]),
        ("sacred_journey", 10, 1500, [15.0, 65.0]),
        ("gift_of_life", 70, 4000, [38.0, 88.0]),
    ] {
        let spell = &content.magic.spells[id];
        let found = (spell.mana(), spell.delay().as_millis(), spell.window().map(|edge| edge.points()));
        assert_eq!(found, (mana, delay, window), "{id}");
    }
}

#[test]
fn resisting_is_easier_against_low_circles_and_weak_casters() {
    for (resisting, magery, circle, chance) in
        [(0.0, 100.0, 1, 0.0), (100.0, 100.0, 1, 0.395), (100.0, 20.0, 8, 0.3), (50.0, 100.0, 7, 0.05)]
    {
        assert!((resist_chance(resisting, magery, circle) - chance).abs() < 1e-9, "{resisting} {magery} {circle}");
    }
}

#[test]
fn damage_follows_the_skills_and_doubles_on_beasts() {
    for (evaluating, magery, resisting, on_a_beast, factor) in [
        (100.0, 100.0, 100.0, false, 1.0),
        (100.0, 100.0, 0.0, false, 1.2),
        (0.0, 100.0, 100.0, false, 0.5),
        (50.0, 60.0, 50.0, false, 0.9),
        (100.0, 100.0, 0.0, true, 2.4),
    ] {
        assert!((damage_factor(evaluating, magery, resisting, on_a_beast) - factor).abs() < 1e-9, "{factor}");
    }
}

#[test]
fn magery_sets_a_creatures_pace_and_highest_circle() {
    for (magery, whim, seconds, circle) in
        [(0.0, 1.0, 6.0, 1), (35.0, 1.0, 4.95, 3), (80.0, 0.75, 4.2, 7), (100.0, 1.25, 2.25, 8), (300.0, 1.0, 0.0, 8)]
    {
        assert!((pause_between_casts(magery, whim).as_secs_f64() - seconds).abs() < 1e-6, "{magery}");
        assert_eq!(highest_circle(magery), circle, "{magery}");
    }
}
