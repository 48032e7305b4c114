use liegeward_core::rules::{combat, followers, magic, pets::state::FollowerService};

use super::*;
use crate::inspect::exists;

fn summoner(town: &mut Town, spell: &str) -> (MobileId, MobileId) {
    let mara = archmage(town, "Mara");
    town.expect(mara, &format!("cast {spell}"), "answers your call");
    (mara, newest_follower(town, mara))
}

#[test]
fn each_summon_counts_its_own_slots() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    for (spell, slots) in [
        ("blade spirits east", 1),
        ("energy vortex east", 1),
        ("summon creature", 1),
        ("air elemental", 2),
        ("earth elemental", 2),
        ("water elemental", 3),
        ("fire elemental", 4),
        ("summon daemon", 5),
    ] {
        town.types(mara, &format!("cast {spell}"));
        assert_eq!(followers::slots_used(&town.world(), mara), slots, "{spell}");
        town.wait("121s");
    }
    assert_eq!(mobile(&town, mara).karma, -70);
}

#[test]
fn every_creature_that_a_spell_names_exists() {
    let content = crate::town::built_in_content();
    let listed = content.magic.spells.values().filter_map(|spell| spell.props.get("creatures")?.as_array());
    let names: Vec<_> = listed.flatten().map(|name| name.as_str().unwrap()).collect();
    assert_eq!(names.len(), 18 + 5);
    for name in names {
        assert!(content.mobiles.contains_key(name), "{name}");
    }
}

#[test]
fn a_summons_that_does_not_fit_costs_nothing() {
    let mut town = Town::new();
    let (mara, _) = summoner(&mut town, "fire elemental");
    town.expect(mara, "cast summon creature", "too many followers");
    assert_eq!(count(&town, mara, "blood_moss"), 49);
}

#[test]
fn a_summon_lasts_a_second_for_each_point_of_magery() {
    let mut town = Town::new();
    let (mara, summon) = summoner(&mut town, "earth elemental");
    town.wait("119s");
    assert!(exists(&town, summon));
    town.wait("2s");
    town.expect_heard(mara, "The earth elemental fades away.");
    assert!(!exists(&town, summon));
}

#[test]
fn a_summon_that_outlives_its_masters_stay_as_in_a_crash_still_ends_on_time() {
    let mut town = Town::new();
    let (odo, (_, summon)) = (town.commoner("Odo"), summoner(&mut town, "earth elemental"));
    town.log_out(odo);
    let service = mobile(&town, summon).service.map(|service| FollowerService::new(odo, service.terms()));
    town.world_mut(|world| world.set_service(summon, service)).unwrap();
    town.restart();
    town.wait("119s");
    assert!(exists(&town, summon));
    town.wait("2s");
    assert!(!exists(&town, summon));
}

#[test]
fn a_summon_vanishes_when_its_master_dies_leaves_or_releases_it() {
    let endings: [fn(&mut Town, MobileId); 3] = [
        |town, mara| drop(town.as_owner(mara, "#kill me")),
        Town::log_out,
        |town, mara| drop(town.types_all(mara, &["release elemental", "yes"])),
    ];
    for end in endings {
        let mut town = Town::new();
        let (mara, summon) = summoner(&mut town, "earth elemental");
        end(&mut town, mara);
        assert!(!exists(&town, summon));
        town.audit();
    }
}

#[test]
fn a_summon_obeys_and_leaves_no_corpse() {
    let mut town = Town::new();
    let (mara, summon) = summoner(&mut town, "earth elemental");
    let cow = dummy(&mut town, mara);
    town.types_all(mara, &["all kill", "cow"]);
    assert_eq!(combat::opponent(&mobile(&town, summon)), Some(cow));
    town.as_owner(mara, "#kill elemental");
    town.expect_no(mara, "look", "corpse");
}

#[test]
fn a_summon_is_never_stabled_bonded_renamed_ridden_or_traded() {
    let mut town = Town::new();
    let (mara, _odo) = (archmage(&mut town, "Mara"), town.commoner("Odo"));
    let (at, span) = (place(&town, mara), std::time::Duration::from_secs(30 * 24 * 3600));
    let horse = town.world_mut(|world| magic::summon(world, mara, "horse", at, span, true));
    let horse = horse.unwrap();
    town.add(mara, "stablemaster");
    town.add(mara, "apple 2");
    town.expect(mara, "stable horse", "summon");
    town.expect(mara, "rename horse Bess", "cannot be renamed");
    town.types(mara, "mount horse");
    assert!(town.types_all(mara, &["horse transfer", "Odo"]).to_lowercase().contains("summon"));
    town.types(mara, "give 1 apple to horse");
    town.wait("8d");
    town.types(mara, "give 1 apple to horse");
    let horse = mobile(&town, horse);
    let service = horse.service.as_ref().unwrap();
    assert!(horse.is_present() && horse.name == "a horse");
    assert!(service.owner() == mara && service.is_summoned() && !service.is_bonded());
}

#[test]
fn a_blade_spirit_hunts_by_itself_takes_no_orders_and_spares_the_innocent() {
    let mut town = Town::new();
    let (mara, spirit) = summoner(&mut town, "blade spirits east");
    town.add(mara, "hire_beggar");
    pet(&mut town, mara, "dog", false);
    town.wait("5s");
    assert_eq!(combat::opponent(&mobile(&town, spirit)), None);
    let cow = dummy(&mut town, mara);
    town.wait("10s");
    town.types(mara, "all stop");
    assert_eq!(combat::opponent(&mobile(&town, spirit)), Some(cow));
    assert!(!mobile(&town, cow).hits.is_full() && !mobile(&town, mara).fighter.is_criminal());
}

#[test]
fn blade_spirits_are_not_loosed_in_town() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    town.as_owner(mara, "#go jhelom_square");
    town.expect(mara, "cast blade spirits here", "cannot cast this in town");
}
