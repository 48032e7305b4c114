use liegeward_core::{
    model::Skill,
    protocol::{Animation, Command, Event},
    rules::combat::state::Poison,
};

use super::*;

/// The damage of each of the attacker's swings, or `None` for a miss, as the watcher saw them over that span.
fn blows(town: &mut Town, watcher: MobileId, attacker: MobileId, span: &str) -> Vec<Option<u16>> {
    town.wait(span);
    let damage = |event| match event {
        Event::Blow(blow) if blow.attacker.as_ref().is_some_and(|by| by.0 == attacker) => Some(blow.damage),
        _ => None,
    };
    town.events(watcher).into_iter().filter_map(damage).collect()
}

#[test]
fn a_newcomer_walks_up_to_a_rat_kills_it_and_is_at_peace_again() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let rat = town.add_mobile(mara, "rat");
    put(&town, rat, 8, mara);
    town.types(mara, "kill rat");
    assert!(mobile(&town, mara).conditions.at_war);
    town.wait("40s");
    town.expect_heard(mara, "You hit the rat");
    assert!(!exists(&town, rat));
    assert_eq!((corpses(&town, mara).len(), opponent(&town, mara)), (1, None));
    assert!(!mobile(&town, mara).conditions.at_war);
    town.audit();
}

#[test]
fn a_step_of_the_players_own_ends_the_chase_and_a_click_starts_none() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let cow = dummy(&mut town, mara, "cow");
    put(&town, cow, 10, mara);
    town.command(mara, Command::Attack(cow));
    town.wait("2s");
    assert_eq!(distance(&town, mara, cow), 10);
    town.types_all(mara, &["kill cow", "w"]);
    town.wait("5s");
    assert_eq!(distance(&town, mara, cow), 11);
}

#[test]
fn the_first_swing_is_at_once_and_no_typing_hastens_the_next() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    dummy(&mut town, mara, "cow");
    town.keep_events(mara);
    town.types_all(mara, &["kill cow", "peace", "kill cow", "kill cow"]);
    // A quarterstaff at 25 stamina swings every 2.5 s.
    assert_eq!(blows(&mut town, mara, mara, "2499ms").len(), 1);
    assert_eq!(blows(&mut town, mara, mara, "1ms").len(), 1);
    assert_eq!(blows(&mut town, mara, mara, "10s").len(), 4);
    town.types(mara, "peace");
    assert_eq!(blows(&mut town, mara, mara, "10s").len(), 0);
}

#[test]
fn a_swing_is_shown_to_every_frontend() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let cow = dummy(&mut town, mara, "cow");
    town.keep_events(mara);
    town.command(mara, Command::Attack(cow));
    let events = town.events(mara);
    assert!(events.contains(&Event::Opponent(Some(cow))));
    assert!(events.iter().any(|it| matches!(it, Event::Animation { animation: Animation::SwingTwoHanded, .. })));
    assert!(events.iter().any(|it| matches!(it, Event::Sound { .. })));
}

#[test]
fn a_fight_with_no_swing_lapses_after_a_minute() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let cow = dummy(&mut town, mara, "cow");
    put(&town, cow, 5, mara);
    town.command(mara, Command::Attack(cow));
    town.wait("59s");
    assert_eq!(opponent(&town, mara), Some(cow));
    town.wait("1s");
    assert_eq!(opponent(&town, mara), None);
}

#[test]
fn a_blow_between_players_is_halved_and_plate_leaves_only_a_scratch() {
    let mut town = Town::with(&["ultima.skills.gain_enabled=false"]);
    let (mara, odo) = rivals(&mut town);
    set(&mut town, mara, "me", &["mace_fighting 120", "tactics 50", "strength 1", "max_hits 60000"]);
    set(&mut town, odo, "me", &["max_hits 60000"]);
    town.keep_events(mara);
    town.command(mara, Command::Attack(odo));
    let bare = blows(&mut town, mara, mara, "10m");
    assert_eq!((bare.iter().min(), bare.iter().max()), (Some(&Some(4)), Some(&Some(14))));
    for piece in ["plate_chest", "plate_arms", "plate_legs", "plate_gloves", "plate_gorget", "plate_helm"] {
        town.types_all(odo, &[&format!("#add {piece}"), "wear it"]);
    }
    town.events(mara);
    assert_eq!(combat::armor(&town.world(), &mobile(&town, odo)), 40);
    assert_eq!(blows(&mut town, mara, mara, "1m"), [Some(1); 24]);
}

#[test]
fn a_shield_catches_blows_and_teaches_parrying() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types_all(mara, &["remove quarterstaff", "#add heater_shield", "wear it"]);
    set(&mut town, mara, "me", &["parrying 60", "max_hits 60000"]);
    town.add(mara, "orc");
    set(&mut town, mara, "orc", &["max_hits 60000"]);
    town.wait("2m");
    town.expect_heard(mara, "You catch the blow on your shield");
    assert!(mobile(&town, mara).skill(Skill::Parrying).0 > 600);
}

#[test]
fn an_archer_shoots_from_afar_spends_arrows_and_then_has_only_fists() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types_all(mara, &["remove quarterstaff", "#add bow", "wear it", "#add arrow 50"]);
    let cow = dummy(&mut town, mara, "cow");
    put(&town, cow, 13, mara);
    town.types(mara, "kill cow");
    town.wait("1500ms");
    assert_eq!((distance(&town, mara, cow), count(&town, mara, "arrow")), (10, 50), "she has not stood still yet");
    town.wait("500ms");
    assert_eq!(count(&town, mara, "arrow"), 49);
    town.wait("6m");
    town.expect_heard(mara, "You hit the cow with an arrow");
    assert_eq!((distance(&town, mara, cow), count(&town, mara, "arrow")), (1, 0));
    let fallen = town.world().items_near(mobile(&town, cow).position, 0)[0];
    assert!((10..=30).contains(&town.world().item(fallen).unwrap().amount));
    town.expect(mara, "kill cow", "You have no arrows");
}

#[test]
fn poison_ticks_ten_times_and_neither_leaving_nor_a_restart_cures_it() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.expect(mara, "#set me poison lesser", "You have been poisoned");
    town.wait("3499ms");
    assert_eq!(mobile(&town, mara).hits.now, 70);
    town.wait("1ms");
    town.expect_heard(mara, "Poison hurts you for 4");
    town.log_out(mara);
    town.wait("5m");
    town.restart();
    town.log_in(mara);
    town.wait("31s");
    town.expect_heard(mara, "worn off");
    assert_eq!(mobile(&town, mara).hits.now, 30);
}

#[test]
fn only_a_stronger_poison_replaces_one_at_work() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    for (given, at_work) in [("regular", Poison::Regular), ("lesser", Poison::Regular), ("deadly", Poison::Deadly)] {
        town.types(mara, &format!("#set me poison {given}"));
        assert_eq!(combat::poison_level(&mobile(&town, mara)), Some(at_work));
    }
}

#[test]
fn a_snake_poisons_and_a_dragon_breathes_a_twentieth_of_its_hits() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    set(&mut town, mara, "me", &["max_hits 60000"]);
    town.add(mara, "snake");
    set(&mut town, mara, "snake", &["max_hits 60000"]);
    town.wait("1m");
    town.expect_heard(mara, "You have been poisoned");
    town.types(mara, "#remove snake");
    let dragon = town.add_mobile(mara, "dragon");
    set(&mut town, mara, "dragon", &["max_hits 400"]);
    put(&town, dragon, 10, mara);
    town.wait("29s");
    assert_eq!(town.expect_heard(mara, "fiery breath for 20").matches("fiery breath").count(), 1);
}

#[test]
fn oneself_townsfolk_and_on_trammel_other_players_and_their_pets_cannot_be_attacked() {
    let mut town = Town::new();
    let (mara, odo) = (town.player("Mara"), town.player("Odo"));
    let (dog, cat) = (follower(&mut town, odo, "dog", TAME), follower(&mut town, mara, "cat", TAME));
    town.add(mara, "healer");
    for (name, refusal) in
        [("me", "yourself"), ("healer", "cannot be harmed"), ("odo", "On Trammel"), ("dog", "On Trammel")]
    {
        town.expect(mara, &format!("kill {name}"), refusal);
        assert_eq!(opponent(&town, mara), None);
    }
    for victim in [odo, dog, mara] {
        assert!(combat::may_attack(&town.world(), cat, victim).is_err());
    }
    assert!(!combat::is_criminal(&town.world(), mara));
}

#[test]
fn a_name_means_the_wild_one_and_attacking_ones_own_pet_is_asked_about() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let pet = follower(&mut town, mara, "cow", TAME);
    set(&mut town, mara, "it", &["max_hits 60000"]);
    town.expect(mara, "kill cow", "your own follower");
    town.types(mara, "yes");
    town.wait("10s");
    assert_eq!((opponent(&town, mara), opponent(&town, pet)), (Some(pet), None));
    let wild = dummy(&mut town, mara, "cow");
    put(&town, wild, 6, mara);
    town.types(mara, "kill cow");
    assert_eq!(opponent(&town, mara), Some(wild));
}

#[test]
fn consider_tells_a_rat_from_a_dragon() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types_all(mara, &["#add rat", "#add dragon"]);
    town.expect(mara, "consider rat", "easy for you");
    town.wait("1s");
    town.expect(mara, "consider dragon", "surely kill you");
}
