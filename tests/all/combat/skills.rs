use liegeward_core::{
    model::{Skill, SkillValue, Time},
    protocol::NewCharacter,
    rules::{characters, skills},
};

use super::*;

fn tenths(town: &Town, id: MobileId, skill: Skill) -> i32 {
    mobile(town, id).skill(skill).0
}

/// So many checks at even odds.
fn practise(town: &Town, id: MobileId, skill: Skill, times: usize) {
    town.world_mut(|world| {
        for _ in 0..times {
            skills::check_chance(world, id, skill, 0.5);
        }
    });
}

#[test]
fn a_check_is_a_straight_line_and_neither_end_teaches() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let orc = town.add_mobile(mara, "orc");
    for (id, value, passes) in
        [(mara, 199, 0..=0), (mara, 600, 1000..=1000), (orc, 300, 200..=300), (orc, 500, 700..=800)]
    {
        let passed = town.world_mut(|world| {
            skills::set(world, id, Skill::Mining, SkillValue(value)).unwrap();
            (0..1000).filter(|_| skills::check(world, id, Skill::Mining, SkillValue(200), SkillValue(600))).count()
        });
        assert!(passes.contains(&passed), "{value}: {passed}");
        assert_eq!(tenths(&town, id, Skill::Mining), value);
    }
}

#[test]
fn a_skill_stops_at_120_and_its_characteristics_and_stats_grow_with_it() {
    let mut town = Town::with(&["ultima.skills.stat_gain_minutes=0"]);
    let mara = town.player("Mara");
    practise(&town, mara, Skill::Archery, 40_000);
    let stats = mobile(&town, mara).stats;
    assert_eq!(tenths(&town, mara, Skill::Archery), 1200);
    assert!(tenths(&town, mara, Skill::MindSpeed) > 250 && tenths(&town, mara, Skill::Soul) == 200);
    assert_eq!((stats.strength, stats.dexterity, stats.intelligence), (100, 100, 25));
    assert_eq!((mobile(&town, mara).hits.max, mobile(&town, mara).stamina.max), (100, 100));

    practise(&town, mara, Skill::Magery, 500);
    assert_eq!(mobile(&town, mara).stats.intelligence, 25, "the stats are at their total of 225");
    town.expect(mara, "lock str down", "Strength will now give way");
    practise(&town, mara, Skill::Magery, 500);
    let stats = mobile(&town, mara).stats;
    assert!(stats.intelligence > 25 && stats.strength + stats.intelligence == 125);
}

#[test]
fn a_stat_rises_once_in_ten_minutes() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    for (wait, intelligence) in [("0s", 26), ("599s", 26), ("1s", 27)] {
        town.wait(wait);
        town.restart();
        practise(&town, mara, Skill::Magery, 500);
        assert_eq!(mobile(&town, mara).stats.intelligence, intelligence);
    }
}

#[test]
fn at_the_total_cap_a_skill_rises_only_as_one_locked_down_falls() {
    let mut town = Town::with(&["ultima.skills.total_cap=270"]);
    let mara = town.player("Mara");
    practise(&town, mara, Skill::Archery, 500);
    assert_eq!((skills::total(&mobile(&town, mara)).0, tenths(&town, mara, Skill::Archery)), (2700, 50));
    town.expect(mara, "lock Mace  Fighting DOWN", "Mace Fighting will now give way");
    practise(&town, mara, Skill::Archery, 5000);
    assert_eq!((tenths(&town, mara, Skill::MaceFighting), tenths(&town, mara, Skill::Archery)), (0, 350));
}

#[test]
fn a_locked_skill_stays_through_a_restart_until_it_is_unlocked() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.expect(mara, "lock animal", "Do you mean Animal Lore or Animal Taming?");
    town.expect(mara, "lock tactcs", "Did you mean Tactics?");
    town.expect(mara, "lock taming", "Animal Taming will now stay");
    town.restart();
    practise(&town, mara, Skill::AnimalTaming, 100);
    assert_eq!(tenths(&town, mara, Skill::AnimalTaming), 750);
    town.types(mara, "unlock taming");
    practise(&town, mara, Skill::AnimalTaming, 100);
    assert!(tenths(&town, mara, Skill::AnimalTaming) > 750);
    town.expect_heard(mara, "Your Animal Taming is now");
}

#[test]
fn the_sleep_bonus_doubles_each_gain() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.world_mut(|world| skills::grant_sleep_bonus(world, mara, Time(u64::MAX)).unwrap());
    let mut gains = std::collections::BTreeSet::new();
    for _ in 0..50 {
        let before = tenths(&town, mara, Skill::AnimalTaming);
        practise(&town, mara, Skill::AnimalTaming, 1);
        gains.insert(tenths(&town, mara, Skill::AnimalTaming) - before);
    }
    assert_eq!(gains, [0, 2].into());
}

#[test]
fn each_bar_comes_back_at_its_own_pace_and_then_has_no_timer() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    set(&mut town, mara, "me", &["hits 60", "stamina 0", "mana 0"]);
    town.restart();
    town.wait("77s");
    let me = mobile(&town, mara);
    assert_eq!((me.hits.now, me.stamina.now, me.mana.now), (67, 11, 13));
    town.wait("2m");
    assert_eq!(mobile(&town, mara).recovery, Default::default());
    set(&mut town, mara, "me", &["hits 60"]);
    town.wait("11s");
    assert_eq!(mobile(&town, mara).hits.now, 61);
}

#[test]
fn hunger_stops_hits_thirst_stops_stamina_and_a_sleeping_creature_gets_nothing() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let cow = town.add_mobile(mara, "cow");
    set(&mut town, mara, "me", &["hunger 0", "thirst 0"]);
    town.world_mut(|world| combat::hurt(world, cow, None, 5, "")).unwrap();
    set(&mut town, mara, "me", &["hits 5", "stamina 5", "mana 24"]);
    town.types_all(mara, &["#go jhelom_square", "wait 1m"]);
    let (me, hits) = (mobile(&town, mara), mobile(&town, cow).hits);
    assert_eq!((me.hits.now, me.stamina.now, me.mana.now, hits.max - hits.now), (5, 5, 25, 5));
}

#[test]
fn running_is_free_until_the_load_is_heavy_and_an_overload_brings_it_to_a_halt() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types(mara, "50e");
    assert!(mobile(&town, mara).stamina.is_full());
    town.types_all(mara, &["#add gold 5000", "16w"]);
    assert_eq!(mobile(&town, mara).stamina.now, 24);
    town.types(mara, "#add gold 5000");
    town.expect(mara, "20w", "too fatigued");
    town.expect(mara, "status", "overloaded");
    town.types(mara, "drop gold");
    town.expect_no(mara, "20w", "too fatigued");
}

#[test]
fn every_profession_starts_lightly_laden_with_gold_for_a_fighter() {
    let town = Town::new();
    let content = town.world().content.clone();
    for profession in content.professions.keys() {
        town.world_mut(|world| {
            world.tables.accounts.get_or_default("guild".into());
            let choice = NewCharacter { profession: Some(profession.clone()), ..NewCharacter::named(profession) };
            let id = characters::create(world, "guild", &choice).unwrap();
            assert!(world.load(id).times(2) <= world.mobile(id).unwrap().max_load(), "{profession}");
            assert!(goods::count(world, id, "gold") >= 100 && goods::count(world, id, "bandage") > 0, "{profession}");
        });
    }
}
