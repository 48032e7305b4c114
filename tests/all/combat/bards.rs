//! Peacemaking, Provocation, Discordance and Herding.

use liegeward_core::{model::Skill, protocol::Command};

use super::*;

fn bard(town: &mut Town) -> MobileId {
    let mara = town.player("Mara");
    let skills = ["musicianship 100", "peacemaking 100", "provocation 100", "discordance 100", "herding 100"];
    set(town, mara, "me", &skills);
    set(town, mara, "me", &["max_hits 5000"]);
    town.types_all(mara, &["#add lute", "#add shepherds_crook"]);
    mara
}

#[test]
fn a_song_needs_an_instrument_and_a_rest_after_the_last() {
    let mut town = Town::new();
    let (mara, odo) = (bard(&mut town), town.player("Odo"));
    town.add(mara, "cow");
    for line in ["calm cow", "discord cow", "provoke cow", "play", "peacemaking"] {
        town.expect(odo, line, "You carry no instrument");
    }
    town.expect(mara, "calm cow", "Your music calms the cow.");
    town.expect(mara, "discord cow", "You must wait");
    town.expect(mara, "wait 8s; use lute", "plays a lively tune");
}

#[test]
fn peacemaking_calms_one_for_long_or_all_foes_briefly_and_a_blow_rouses_them() {
    let mut town = Town::new();
    let mara = bard(&mut town);
    let orcs = [(); 2].map(|()| town.add_mobile(mara, "orc"));
    town.wait("3s");
    town.expect(mara, "calm", "Your music calms 2 foes.");
    town.wait("10s");
    assert_eq!(orcs.map(|orc| opponent(&town, orc)), [None; 2]);
    town.types_all(mara, &[&format!("calm {}", orcs[0]), "wait 20s"]);
    assert_eq!(opponent(&town, orcs[0]), None);
    town.world_mut(|world| combat::provoke(world, mara, orcs[0])).unwrap();
    assert_eq!(opponent(&town, orcs[0]), Some(mara));
}

#[test]
fn provocation_sets_two_on_each_other_and_a_failure_draws_the_first() {
    let mut town = Town::new();
    let mara = bard(&mut town);
    let (orc, troll) = (town.add_mobile(mara, "orc"), town.add_mobile(mara, "troll"));
    town.wait("3s");
    town.expect(mara, "provoke orc on troll", "Your music sets the orc on the troll.");
    town.wait("8s");
    assert_eq!([orc, troll, mara].map(|it| opponent(&town, it)), [Some(troll), Some(orc), None]);
    town.expect(mara, "provoke orc on orc", "cannot attack itself");
    set(&mut town, mara, "me", &["provocation 0"]);
    town.expect(mara, "provoke troll against orc", "only angers the troll");
    assert_eq!(opponent(&town, troll), Some(mara));
}

#[test]
fn a_click_on_the_skill_asks_for_each_target() {
    let mut town = Town::new();
    let mara = bard(&mut town);
    town.types_all(mara, &["#add cow", "#add bull"]);
    let read = town.command(mara, Command::UseSkill { skill: Skill::Provocation, target: None });
    assert!(read.contains("Whom do you wish to incite?"), "{read}");
    town.expect(mara, "cow", "Whom do you wish it to attack?");
    town.expect(mara, "bull", "Your music sets the cow on the bull.");
}

#[test]
fn discordance_weakens_for_a_while() {
    let mut town = Town::new();
    let mara = bard(&mut town);
    town.add(mara, "bull");
    town.expect(mara, "discord bull", "makes the bull falter");
    town.expect(mara, "#lua mobile.modifier(it, 'discord').damage", "-25");
    town.expect(mara, "wait 8s; discord bull", "faltering already");
    town.expect_no(mara, "wait 40s; look bull", "faltering");
}

#[test]
fn no_song_touches_a_player_a_follower_the_innocent_or_anothers_fight() {
    let mut town = Town::new();
    let (mara, odo) = (bard(&mut town), town.player("Odo"));
    follower(&mut town, odo, "dog", TAME);
    town.types_all(mara, &["#add hire_beggar", "#add cow"]);
    for line in ["calm Odo", "discord dog", "provoke cow on Odo", "provoke cow on dog", "provoke beggar on cow"] {
        town.expect(mara, line, "Only a wild creature heeds such music.");
    }
    dummy(&mut town, odo, "bull");
    town.types_all(odo, &["kill bull", "wait 2s"]);
    town.expect(mara, "calm bull", "someone else's fight");
}

#[test]
fn a_herded_animal_follows_or_walks_to_a_spot_and_then_goes_its_own_way() {
    let mut town = Town::new();
    let mara = bard(&mut town);
    let horse = town.add_mobile(mara, "horse");
    town.expect(mara, "herd horse", "follows your crook");
    town.types_all(mara, &["12e", "wait 3s"]);
    assert!(distance(&town, mara, horse) <= 2);
    town.expect(mara, "herd horse to 5 north", "walks where you send it");
    town.restart();
    town.wait("10s");
    assert_eq!(Some(mobile(&town, horse).position), mobile(&town, mara).position.offset(0, -5));
    town.wait("1m");
    let horse = mobile(&town, horse);
    assert!(horse.attached_scripts.is_empty() && horse.props.is_empty());
}

#[test]
fn herding_needs_a_crook_and_a_wild_animal() {
    let mut town = Town::new();
    let (mara, odo) = (bard(&mut town), town.player("Odo"));
    follower(&mut town, odo, "dog", TAME);
    town.expect(odo, "herd dog", "You carry no shepherd's crook");
    town.expect(mara, "use crook on dog", "looks tame already");
    town.expect(mara, "herd Odo", "not a herdable animal");
}
