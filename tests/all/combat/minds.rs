use std::time::Duration;

use super::*;

#[test]
fn a_hunter_comes_from_16_tiles_and_its_prey_strikes_back() {
    for (tiles, hunts) in [(16, true), (17, false)] {
        let mut town = Town::new();
        let mara = town.player("Mara");
        let zombie = town.add_mobile(mara, "zombie");
        town.world_mut(|world| world.set_home(zombie, None)).unwrap();
        put(&town, zombie, tiles, mara);
        town.wait("12s");
        assert_eq!(town.heard(mara).contains("A zombie, 16 tiles east, comes for you!"), hunts);
        assert_eq!(opponent(&town, mara), hunts.then_some(zombie));
    }
}

#[test]
fn a_hunter_passes_over_ghosts_staff_and_the_hidden() {
    for lines in [&["#kill me"][..], &["#power demigod"], &["#set me hiding 100", "hide"]] {
        let mut town = Town::new();
        let mara = town.player("Mara");
        town.types_all(mara, lines);
        let orc = town.add_mobile(mara, "orc");
        town.wait("10s");
        assert_eq!(opponent(&town, orc), None, "{lines:?}");
    }
}

#[test]
fn a_step_gives_the_hidden_away_and_nobody_hides_from_a_foe_in_sight() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types_all(mara, &["#set me hiding 100", "hide", "#add orc"]);
    town.expect(mara, "n", "revealed");
    town.wait("6s");
    town.expect(mara, "hide", "can't seem to hide right now");
}

#[test]
fn a_unicorn_hunts_only_the_wicked() {
    for (karma, hunts) in [("karma 0", false), ("karma -1", true)] {
        let mut town = Town::new();
        let mara = town.player("Mara");
        set(&mut town, mara, "me", &[karma, "max_hits 60000"]);
        let unicorn = town.add_mobile(mara, "unicorn");
        town.wait("4s");
        assert_eq!(opponent(&town, unicorn).is_some(), hunts);
    }
}

#[test]
fn a_bull_only_answers_and_gives_up_on_one_who_gets_away() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let bull = town.add_mobile(mara, "bull");
    town.wait("5s");
    assert_eq!(opponent(&town, bull), None);
    put(&town, bull, 1, mara);
    town.types(mara, "kill bull");
    assert_eq!(opponent(&town, bull), Some(mara));
    town.types(mara, "60w");
    town.wait("1s");
    assert_eq!(opponent(&town, bull), None);
    assert!(!mobile(&town, bull).conditions.at_war);
}

#[test]
fn a_hunter_that_cannot_get_on_gives_up_after_20_seconds() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let orc = dummy(&mut town, mara, "orc");
    put(&town, orc, 5, mara);
    town.wait("21s");
    assert_eq!(opponent(&town, orc), Some(mara));
    town.wait("3s");
    assert_eq!(opponent(&town, orc), None);
}

#[test]
fn a_creature_flees_under_its_share_of_hits_and_the_undead_never_do() {
    for (template, hits_left, flees) in
        [("orc", 20, false), ("orc", 19, true), ("cow", 10, false), ("cow", 9, true), ("zombie", 1, false)]
    {
        let mut town = Town::new();
        let mara = town.player("Mara");
        let creature = town.add_mobile(mara, template);
        set(&mut town, mara, "it", &["max_hits 100"]);
        town.world_mut(|world| combat::set_frozen(world.mobile_mut(mara).unwrap(), true));
        town.world_mut(|world| combat::hurt(world, creature, Some(mara), 100 - hits_left, "a test")).unwrap();
        town.wait("4s");
        assert_eq!(town.heard(mara).contains("turns and flees"), flees, "{template} {hits_left}");
        assert_eq!(distance(&town, mara, creature) > 5, flees, "{template} {hits_left}");
    }
}

#[test]
fn a_wild_rabbit_runs_from_any_blow_and_a_tame_one_fights() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let (wild, tame) = (town.add_mobile(mara, "rabbit"), follower(&mut town, mara, "rabbit", TAME));
    let cow = dummy(&mut town, mara, "cow");
    town.world_mut(|world| [wild, tame].map(|rabbit| combat::provoke(world, cow, rabbit).unwrap()));
    town.wait("5s");
    assert!(distance(&town, wild, cow) >= 9);
    assert_eq!((opponent(&town, wild), opponent(&town, tame)), (None, Some(cow)));
}

#[test]
fn a_tame_hunter_hunts_nobody_but_defends_itself() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let wolf = follower(&mut town, mara, "direwolf", TAME);
    put(&town, wolf, 4, mara);
    town.wait("10s");
    assert_eq!(opponent(&town, wolf), None);
    let zombie = town.add_mobile(mara, "zombie");
    put(&town, zombie, 8, mara);
    town.wait("6s");
    assert_eq!((opponent(&town, zombie), opponent(&town, wolf)), (Some(wolf), Some(zombie)));
}

#[test]
fn a_calmed_hunter_waits_out_the_calm() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let orc = town.add_mobile(mara, "orc");
    town.wait("3s");
    town.world_mut(|world| combat::calm(world, orc, Duration::from_secs(15))).unwrap();
    town.wait("14s");
    assert_eq!((opponent(&town, orc), opponent(&town, mara)), (None, None));
    town.wait("2s");
    assert_eq!(opponent(&town, orc), Some(mara));
}

#[test]
fn a_hunter_takes_up_its_fight_again_after_a_restart() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let orc = town.add_mobile(mara, "orc");
    town.wait("3s");
    town.restart();
    town.wait("4s");
    assert_eq!(opponent(&town, orc), Some(mara));
}

#[test]
fn tracking_finds_what_is_beyond_sight() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let horse = town.add_mobile(mara, "horse");
    put(&town, horse, 40, mara);
    town.expect_no(mara, "track", "horse");
    town.expect(mara, "track", "must wait");
    town.types_all(mara, &["#set me tracking 100", "wait 5s"]);
    town.expect(mara, "track", "a horse*tiles");
}

#[test]
fn a_follower_is_not_led_out_of_its_owners_view() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let (dog, cow) = (follower(&mut town, mara, "dog", TAME), dummy(&mut town, mara, "cow"));
    put(&town, dog, 12, mara);
    put(&town, cow, 28, mara);
    town.world_mut(|world| combat::attack(world, dog, cow)).unwrap();
    town.wait("10s");
    assert_eq!((opponent(&town, dog), distance(&town, mara, dog)), (None, 19));
}

#[test]
fn an_owner_is_told_when_a_follower_gives_up_a_chase() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let (dog, cow) = (follower(&mut town, mara, "dog", TAME), dummy(&mut town, mara, "cow"));
    put(&town, dog, 10, mara);
    put(&town, cow, 28, mara);
    town.world_mut(|world| combat::attack(world, dog, cow)).unwrap();
    town.expect(mara, "wait 5s", "The dog gives up the chase");
}

#[test]
fn a_follower_strikes_as_it_catches_up_with_what_flees() {
    for seed in 1..=20 {
        let mut town = Town::seeded(seed);
        let mara = town.player("Mara");
        let (bear, chicken) = (follower(&mut town, mara, "grizzlybear", TAME), town.add_mobile(mara, "chicken"));
        set(&mut town, mara, "it", &["max_hits 5000"]);
        town.world_mut(|world| combat::attack(world, bear, chicken)).unwrap();
        let first = mobile(&town, bear).fighter.next_swing();
        town.wait("5s");
        assert!(mobile(&town, bear).fighter.next_swing() > first, "seed {seed}");
    }
}
