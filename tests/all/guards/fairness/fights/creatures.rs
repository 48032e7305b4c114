//! Nobody keeps others from the creatures that they need, or turns one on them.

use liegeward_core::{
    model::LedgerReason,
    rules::{combat, spawning},
};

use super::*;
use crate::{magic::archmage, pets::stand};

const PIT: &str = "trammel/jhelom_hirelings";

fn opponent(town: &Town, id: MobileId) -> Option<MobileId> {
    combat::opponent(town.world().mobile(id).unwrap())
}

fn empty_the_pit(town: &Town) {
    let hirelings = town.world().residents(PIT).to_vec();
    for hireling in hirelings {
        town.world_mut(|world| world.remove_mobile(hireling, LedgerReason::SPAWNS)).unwrap();
    }
}

fn released(town: &mut Town, owner: MobileId, template: &str) -> MobileId {
    let creature = town.add_mobile(owner, template);
    town.as_owner(owner, &format!("#tame {creature}"));
    town.plays(owner, &[&format!("release {creature}"), "yes"], "You release");
    creature
}

#[test]
fn a_hireling_that_waits_for_work_can_be_harmed_only_on_felucca() {
    let mut town = Town::new();
    let rook = town.commoner("Rook");
    let fighter = town.add_mobile(rook, "hire_fighter");
    town.expect(rook, &format!("kill {fighter}"), "nobody may harm one who waits to be hired");
    town.as_owner(rook, "#go 320 320 felucca");
    let fighter = town.add_mobile(rook, "hire_fighter");
    town.expect(rook, &format!("kill {fighter}"), "criminal act");
}

#[test]
fn an_emptied_pit_sends_a_newcomer_a_hireling_that_nobody_else_can_take() {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.stranger("mara", "Mara"));
    town.as_owner(mara, "#go 1399 3741");
    empty_the_pit(&town);
    town.wait("11s");
    town.expect_heard(mara, "is kept for you");
    let hireling = town.world().residents(PIT)[0];
    for player in [rook, mara] {
        stand(&town, player, hireling, 0);
    }
    town.expect(rook, &format!("pay {hireling} 50"), "I wait for another");
    town.expect(mara, &format!("pay {hireling} 50"), "I will work for thee");
    town.wait("2m");
    assert_eq!(spawning::population(&town.world(), &PIT.into()), 0);
}

#[test]
fn nobody_kills_or_herds_away_what_another_is_taming() {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), archmage(&mut town, "Mara"));
    town.add(rook, "shepherds_crook");
    let horse = town.add_mobile(mara, "horse");
    town.expect(mara, "tame horse", "You start to tame");
    for _ in 0..2 {
        town.expect(rook, "kill horse", "is kept for Mara");
        town.expect(rook, "herd horse", "Someone else is");
        town.wait("4s");
    }
    town.wait("5s");
    assert_eq!(town.world().mobile(horse).unwrap().owner(), Some(mara));
}

#[test]
fn what_was_kept_for_a_player_who_has_left_is_kept_for_its_next_tamer() {
    let mut town = Town::new();
    let (rook, odo, mara) = (town.commoner("Rook"), town.commoner("Odo"), archmage(&mut town, "Mara"));
    let horse = town.add_mobile(mara, "horse");
    town.world_mut(|world| spawning::reserve(world, horse, odo, std::time::Duration::from_mins(3))).unwrap();
    town.log_out(odo);
    town.expect(mara, "tame horse", "You start to tame");
    town.expect(rook, "kill horse", "is kept for Mara");
}

#[test]
fn only_the_last_few_that_an_account_releases_stay() {
    let mut town = empty_field(&["ultima.fairness.strays=2"]);
    let rook = rook(&mut town);
    let chickens = [(); 4].map(|()| released(&mut town, rook, "chicken"));
    town.wait("1s");
    assert_eq!(chickens.map(|it| town.world().exists(it.into())), [false, false, true, true]);
}

#[test]
fn a_dragon_that_is_released_beside_a_mage_is_not_caught_by_her_spell() {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), archmage(&mut town, "Mara"));
    let (dragon, cow) = (released(&mut town, rook, "dragon"), town.add_mobile(mara, "cow"));
    town.as_owner(mara, &format!("#set {cow} max_hits 5000; #set {cow} hits 5000"));
    town.types(mara, "cast earthquake");
    assert!(!town.world().mobile(cow).unwrap().hits.is_full());
    assert_eq!(opponent(&town, dragon), None);
}

#[test]
fn a_scripts_hunting_habit_starts_no_fight_for_a_stray() {
    let script = "return require('common.creature').new({ hunts = true })";
    let mut town = Town::plan().file("scripts/mobiles/stalker.lua", script).build();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    let [stray, wild] = [released(&mut town, rook, "cow"), town.add_mobile(rook, "cow")];
    for cow in [stray, wild] {
        town.as_owner(rook, &format!("#set {cow} max_hits 5000; #set {cow} hits 5000"));
        town.world_mut(|world| world.mobile_mut(cow).unwrap().attached_scripts.insert("mobiles.stalker".into()));
    }
    town.types_all(mara, &["30n", "27s"]);
    town.wait("1s");
    assert_eq!([stray, wild].map(|cow| opponent(&town, cow).is_some()), [false, true]);
}

#[test]
fn a_spell_that_lands_late_is_no_crime_against_one_who_has_turned_innocent() {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), archmage(&mut town, "Mara"));
    for player in [rook, mara] {
        town.as_owner(player, "#go 320 320 felucca; #set me max_hits 5000; #set me hits 5000");
    }
    town.as_owner(rook, "#set me criminal 1");
    town.types(mara, "cast explosion Rook");
    town.as_owner(rook, "#set me criminal 0");
    town.world_mut(|world| combat::call_off(world, rook));
    town.wait("5s");
    assert!(!combat::is_criminal(&town.world(), mara));
}

#[test]
fn leading_a_boss_away_undoes_no_other_players_work() {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    let king = town.add_mobile(mara, "briar_king");
    let lair = town.world().position_of(king).unwrap();
    for player in [rook, mara] {
        town.as_owner(player, "#set me max_hits 9000; #set me hits 9000");
        town.world_mut(|world| combat::attack(world, player, king)).unwrap();
    }
    town.world_mut(|world| combat::hurt(world, king, Some(rook), 200, "")).unwrap();
    town.wait("2s");
    stand(&town, rook, king, 40);
    for id in [king, mara] {
        stand(&town, id, rook, 1);
    }
    town.wait("2s");
    let boss = town.world().mobile(king).unwrap().clone();
    assert!(boss.position.is_within(5, lair) && !boss.hits.is_full(), "{} {:?}", boss.position, boss.hits);
}
