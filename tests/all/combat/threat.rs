//! Whom a wild creature fights, and how followers protect their owner.

use super::*;

fn tough(town: &mut Town, player: MobileId, id: MobileId) -> MobileId {
    set(town, player, &id.to_string(), &["max_hits 5000"]);
    id
}

fn tough_pet(town: &mut Town, owner: MobileId, template: &str) -> MobileId {
    let pet = follower(town, owner, template, TAME);
    tough(town, owner, pet)
}

fn tough_foe(town: &mut Town, player: MobileId, template: &str) -> MobileId {
    let foe = town.add_mobile(player, template);
    tough(town, player, foe)
}

/// A tamer whom any pet obeys, and whom no test kills.
fn tamer(town: &mut Town) -> MobileId {
    let mara = town.player("Mara");
    set(town, mara, "me", &["animal_taming 120", "animal_lore 120", "max_hits 6000"]);
    mara
}

fn hurt(town: &Town, victim: MobileId, by: MobileId, damage: u16) {
    town.world_mut(|world| combat::hurt(world, victim, Some(by), damage, "a test")).unwrap();
}

#[test]
fn two_bears_pull_a_troll_off_their_owner_within_seconds_and_keep_it() {
    for (seed, order) in (1..=6).zip(["all guard", "all kill troll"].into_iter().cycle()) {
        let mut town = Town::seeded(seed);
        let mara = tamer(&mut town);
        let troll = tough_foe(&mut town, mara, "troll");
        town.types_all(mara, &["kill troll", "wait 20s"]);
        hurt(&town, troll, mara, 60);
        let bears = [(); 2].map(|()| tough_pet(&mut town, mara, "grizzlybear"));
        assert_eq!(opponent(&town, troll), Some(mara));

        let read = town.types_all(mara, &[order, "wait 4s"]);
        assert!(read.contains("The troll turns from you to the grizzly bear."), "seed {seed}: {read}");
        let hits = mobile(&town, mara).hits.now;
        town.wait("30s");
        assert!(bears.contains(&opponent(&town, troll).unwrap()), "seed {seed}");
        assert!(mobile(&town, mara).hits.now >= hits, "seed {seed}");
    }
}

#[test]
fn a_creature_turns_only_for_a_clearly_greater_threat_and_forgets_an_old_one() {
    let mut town = Town::new();
    let (mara, odo) = (tamer(&mut town), town.player("Odo"));
    let cow = dummy(&mut town, mara, "cow");
    for player in [mara, odo] {
        put(&town, player, 1, cow);
        town.world_mut(|world| combat::set_frozen(world.mobile_mut(player).unwrap(), true));
    }
    hurt(&town, cow, mara, 100);
    hurt(&town, cow, odo, 110);
    assert_eq!(opponent(&town, cow), Some(mara));
    hurt(&town, cow, odo, 30);
    town.expect_heard(odo, "The cow turns on you!");
    town.wait("31s");
    hurt(&town, cow, mara, 1);
    assert_eq!(opponent(&town, cow), Some(mara));
}

#[test]
fn without_threat_a_creature_keeps_to_the_nearest_attacker() {
    let mut town = Town::with(&["ultima.combat.threat_enabled=false"]);
    let mara = tamer(&mut town);
    let troll = tough_foe(&mut town, mara, "troll");
    town.types_all(mara, &["kill troll", "wait 3s"]);
    tough_pet(&mut town, mara, "grizzlybear");
    town.types_all(mara, &["all kill troll", "wait 10s"]);
    assert_eq!(opponent(&town, troll), Some(mara));
}

#[test]
fn when_its_opponent_falls_it_takes_on_the_next_threat() {
    let mut town = Town::new();
    let mara = tamer(&mut town);
    let (dog, bull) = (tough_pet(&mut town, mara, "dog"), tough_foe(&mut town, mara, "bull"));
    hurt(&town, bull, dog, 100);
    hurt(&town, bull, mara, 1);
    assert_eq!(opponent(&town, bull), Some(dog));
    town.types_all(mara, &["#kill dog", "wait 1s"]);
    assert_eq!(opponent(&town, bull), Some(mara));
}

#[test]
fn a_hunter_goes_first_for_a_guard_or_a_sturdier_follower_but_not_for_a_frail_one() {
    for (template, order, draws_it) in [("dog", "guard", true), ("dog", "follow", false), ("dragon", "follow", true)] {
        let mut town = Town::new();
        let mara = town.player("Mara");
        set(&mut town, mara, "me", &["animal_taming 120", "animal_lore 120"]);
        let pet = follower(&mut town, mara, template, TAME);
        put(&town, pet, -2, mara);
        town.types(mara, order);
        let zombie = dummy(&mut town, mara, "zombie");
        put(&town, zombie, 12, mara);
        town.wait("3s");
        assert_eq!(opponent(&town, zombie), Some(if draws_it { pet } else { mara }), "{template} {order}");
    }
}

#[test]
fn a_guard_heads_off_a_foe_before_it_strikes() {
    let mut town = Town::new();
    let mara = tamer(&mut town);
    let (dog, bull) = (tough_pet(&mut town, mara, "dog"), tough_foe(&mut town, mara, "bull"));
    put(&town, bull, 12, mara);
    town.types(mara, "all guard");
    town.world_mut(|world| combat::attack(world, bull, mara)).unwrap();
    town.expect_heard(mara, "The dog steps between you and the bull.");
    town.wait("15s");
    assert_eq!(opponent(&town, bull), Some(dog));
    assert!(mobile(&town, mara).hits.is_full());
}

#[test]
fn one_guard_leaves_its_fight_for_a_second_foe_that_reaches_the_owner() {
    let mut town = Town::new();
    let mara = tamer(&mut town);
    let dogs = [(); 2].map(|()| tough_pet(&mut town, mara, "dog"));
    let (bull, cow) = (tough_foe(&mut town, mara, "bull"), tough_foe(&mut town, mara, "cow"));
    town.types_all(mara, &["all guard", "all kill bull", "wait 4s"]);
    town.world_mut(|world| combat::attack(world, cow, mara)).unwrap();
    town.wait("5s");
    let mut foes = dogs.map(|dog| opponent(&town, dog));
    foes.sort();
    assert_eq!(foes, [Some(bull), Some(cow)]);
    assert!(dogs.contains(&opponent(&town, cow).unwrap()));
}

#[test]
fn a_guard_stays_at_a_riders_side() {
    let mut town = Town::new();
    let mara = tamer(&mut town);
    let (dog, _) = (follower(&mut town, mara, "dog", TAME), follower(&mut town, mara, "horse", TAME));
    town.types_all(mara, &["mount horse", "all guard", "40e"]);
    assert!(distance(&town, mara, dog) <= 8, "{}", distance(&town, mara, dog));
}

#[test]
fn a_hurt_pet_is_called_out_and_the_foe_stays_with_the_other() {
    for call in ["dog follow", "dog come", "dog retreat"] {
        let mut town = Town::new();
        let mara = tamer(&mut town);
        let (dog, cat) = (tough_pet(&mut town, mara, "dog"), tough_pet(&mut town, mara, "cat"));
        let bull = tough_foe(&mut town, mara, "bull");
        put(&town, bull, 8, mara);
        town.types_all(mara, &["all kill bull", "wait 6s"]);
        hurt(&town, bull, dog, 500);
        hurt(&town, dog, bull, 3500);
        town.expect_heard(mara, "The dog is badly hurt. Say \"dog follow\" to call it out");
        assert_eq!(opponent(&town, bull), Some(dog));

        town.types(mara, call);
        let hits = mobile(&town, dog).hits.now;
        town.wait("30s");
        assert_eq!((opponent(&town, dog), opponent(&town, bull)), (None, Some(cat)), "{call}");
        assert!(distance(&town, mara, dog) <= 2 && mobile(&town, dog).hits.now >= hits, "{call}");
    }
}

#[test]
fn a_lone_pet_that_is_called_out_defends_itself_again_after_a_while_or_when_told_to_stay() {
    for (line, strikes_back) in [("wait 9s", false), ("wait 21s", true), ("stay; wait 6s", true)] {
        let mut town = Town::new();
        let mara = tamer(&mut town);
        let (dog, bull) = (tough_pet(&mut town, mara, "dog"), tough_foe(&mut town, mara, "bull"));
        town.types_all(mara, &["all kill bull", "wait 4s", "all follow", line]);
        assert_eq!(opponent(&town, dog), strikes_back.then_some(bull), "{line}");
    }
}

#[test]
fn flee_takes_a_player_and_their_followers_out_of_a_fight() {
    let mut town = Town::new();
    let mara = tamer(&mut town);
    town.expect(mara, "flee", "Nothing is after you");
    let (dog, troll) = (tough_pet(&mut town, mara, "dog"), tough_foe(&mut town, mara, "troll"));
    town.types_all(mara, &["all kill troll", "kill troll", "wait 5s", "flee", "wait 3s"]);
    assert!(distance(&town, mara, troll) > 18 && distance(&town, mara, dog) <= 2);
    assert_eq!([mara, dog].map(|it| opponent(&town, it)), [None; 2]);
}

#[test]
fn a_hunter_passes_over_a_frail_follower_for_the_guard_beside_it() {
    let mut town = Town::new();
    let mara = tamer(&mut town);
    let (bear, chicken) = (follower(&mut town, mara, "grizzlybear", TAME), follower(&mut town, mara, "chicken", TAME));
    town.types(mara, "bear guard");
    let zombie = dummy(&mut town, mara, "zombie");
    put(&town, chicken, 5, mara);
    put(&town, zombie, 12, mara);
    town.wait("3s");
    assert_eq!(opponent(&town, zombie), Some(bear));
}
