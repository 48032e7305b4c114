//! Modifiers, poison and effects outside a spell.

use liegeward_core::{
    model::MobileId,
    protocol::{Effect, Event},
};

use super::{expect_lua, lua, with_charm};
use crate::town::Town;

fn strength(town: &Town, id: MobileId) -> u16 {
    town.world().mobile(id).unwrap().stats.strength
}

#[test]
fn a_modifier_replaces_its_namesake_adds_to_others_and_runs_out_across_a_restart() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let own = strength(&town, mara);
    let rage = "mobile.modify(me, 'rage', { seconds = 30, strength = 20, label = 'enraged' })";
    expect_lua(&mut town, mara, rage, "You are now enraged.");
    lua(&mut town, mara, rage);
    lua(&mut town, mara, "mobile.modify(me, 'belt', { strength = 5 })");
    assert_eq!(strength(&town, mara), own + 25);
    town.expect(mara, "status", "enraged");
    expect_lua(&mut town, mara, "mobile.modifier(me, 'rage').seconds, mobile.modifier(me, 'belt').seconds", "30*, nil");
    town.restart();
    town.expect(mara, "wait 31s", "You are no longer enraged.");
    assert_eq!(strength(&town, mara), own + 5);
    assert_eq!(lua(&mut town, mara, "mobile.unmodify(me, 'belt'), mobile.unmodify(me, 'belt')"), "true, false");
    assert_eq!(strength(&town, mara), own);
}

#[test]
fn a_curse_deeper_than_the_stat_gives_back_only_what_it_took_and_ends_at_death() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let own = strength(&town, mara);
    lua(&mut town, mara, "mobile.modify(me, 'curse', { seconds = 600, strength = -900 })");
    assert_eq!(strength(&town, mara), 1);
    lua(&mut town, mara, "combat.kill(me)");
    assert_eq!(strength(&town, mara), own);
}

#[test]
fn a_frozen_player_cannot_step_even_when_hurt() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    lua(&mut town, mara, "mobile.modify(me, 'web', { seconds = 5, frozen = true }) combat.hurt(me, 1)");
    town.expect(mara, "n", "frozen");
    town.wait("6s");
    town.expect_no(mara, "n", "frozen");
}

/// The hits that an ettin with this modifier takes from a dummy with that one in a minute.
fn damage_in_a_minute(ettins: &str, dummys: &str) -> u16 {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let (ettin, dummy) = (town.add_mobile(mara, "ettin"), town.add_mobile(mara, "horse"));
    town.types_all(mara, &[&format!("#set {dummy} max_hits 60000"), "#set me hidden 1"]);
    let code = format!(
        "mobile.modify({ettin}, 'a', {{ {ettins} }}) mobile.modify({dummy}, 'b', {{ {dummys} }})
         mobile.modify({dummy}, 'still', {{ frozen = true }}) combat.attack({ettin}, {dummy})"
    );
    lua(&mut town, mara, &code);
    town.wait("60s");
    60_000 - town.world().mobile(dummy).unwrap().hits.now
}

#[test]
fn each_fighting_modifier_moves_the_damage_its_own_way() {
    let plain = damage_in_a_minute("", "");
    for (ettins, dummys) in [("damage = 300", ""), ("swing_speed = 300", ""), ("", "damage_taken = 300")] {
        assert!(damage_in_a_minute(ettins, dummys) > plain * 2, "{ettins}{dummys}");
    }
    for (ettins, dummys) in [("hit_chance = -90", ""), ("", "defense = 1000"), ("", "armor = 1000")] {
        assert!(damage_in_a_minute(ettins, dummys) < plain / 2, "{ettins}{dummys}");
    }
}

#[test]
fn gear_gives_a_modifier_for_as_long_as_it_is_worn() {
    let (mut town, mara) = with_charm(
        "function charm.on_equip(_, wearer) mobile.modify(wearer, 'charm', { strength = 10 }) end
         function charm.on_unequip(_, wearer) mobile.unmodify(wearer, 'charm') end",
    );
    let own = strength(&town, mara);
    let charm = town.add_item(mara, "charm");
    for ending in ["remove charm".to_owned(), format!("#lua item.delete({charm})")] {
        town.types(mara, "wear charm");
        assert_eq!(strength(&town, mara), own + 10);
        town.types(mara, &ending);
        assert_eq!(strength(&town, mara), own);
    }
}

#[test]
fn a_script_poisons_cures_heals_and_shows_effects() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    expect_lua(&mut town, mara, "combat.poison(me, 2)", "You have been poisoned!");
    assert_eq!(lua(&mut town, mara, "combat.poison_level(me), combat.cure(me), combat.cure(me)"), "2, true, false");
    expect_lua(&mut town, mara, "combat.hurt(me, 7, nil, 'a falling rock')", "falling rock");
    assert_eq!(lua(&mut town, mara, "combat.heal(me, 100)"), "7");
    expect_lua(&mut town, mara, "effect.narrate(me, 'Sparks fly.')", "Sparks fly.");
    town.keep_events(mara);
    lua(&mut town, mara, "effect.around(me, 0x376A)");
    assert!(town.events(mara).iter().any(|it| matches!(it, Event::Effect(Effect::Around { graphic: 0x376A, .. }))));
}
