use liegeward_core::{
    model::{Gold, GoldAccount, Notoriety},
    protocol::{Command, Destination, Event},
};

use super::*;
use crate::inspect::colour;

fn guards_near(town: &Town, player: MobileId) -> Vec<MobileId> {
    let world = town.world();
    world
        .mobiles_near(world.position_of(player).unwrap(), 18)
        .into_iter()
        .filter(|&it| world.is_a(it, "guard"))
        .collect()
}

#[test]
fn attacking_an_innocent_is_a_crime_for_two_minutes_and_striking_back_is_none() {
    let mut town = Town::new();
    let (mara, odo) = rivals(&mut town);
    town.expect(mara, "kill odo", "criminal act");
    assert_eq!(opponent(&town, odo), Some(mara));
    assert_eq!((colour(&town, odo, mara), colour(&town, odo, odo)), (Notoriety::Criminal, Notoriety::Innocent));
    town.restart();
    town.wait("119s");
    town.expect(mara, "status", "criminal");
    town.expect(mara, "wait 1s", "no longer a criminal");
    assert_eq!(colour(&town, odo, mara), Notoriety::Innocent);
}

#[test]
fn whoever_attacked_you_is_fair_game_for_you_alone_for_two_minutes() {
    let mut town = Town::new();
    let (mara, odo) = rivals(&mut town);
    let bystander = town.player("Ida");
    town.types(odo, "#set me criminal 1");
    put(&town, odo, 5, mara);
    town.keep_events(odo);
    town.command(mara, Command::Attack(odo));
    assert_eq!(
        (colour(&town, odo, mara), colour(&town, bystander, mara)),
        (Notoriety::Attackable, Notoriety::Innocent)
    );
    town.wait("2m");
    let shown = town.events(odo).into_iter().filter_map(|event| match event {
        Event::MobileChanged(look) if look.pose.id == mara => Some(look.pose.notoriety),
        _ => None,
    });
    let mut shown: Vec<_> = shown.collect();
    shown.dedup();
    assert_eq!(shown, [Notoriety::Attackable, Notoriety::Innocent]);
}

#[test]
fn a_pets_crime_falls_on_its_owner_whose_colour_it_shows() {
    let mut town = Town::new();
    let (mara, odo) = rivals(&mut town);
    let dog = follower(&mut town, mara, "dog", TAME);
    assert_eq!(colour(&town, odo, dog), Notoriety::Innocent);
    town.world_mut(|world| combat::attack(world, dog, odo)).unwrap();
    town.expect_heard(mara, "criminal act");
    assert_eq!(colour(&town, odo, dog), Notoriety::Criminal);
}

#[test]
fn five_reported_murders_make_a_murderer_and_one_fades_in_40_hours() {
    let mut town = Town::new();
    let (mara, odo) = rivals(&mut town);
    set(&mut town, mara, "me", &["mace_fighting 120", "murders 4"]);
    for (answer, murders) in [("no", 4), ("yes", 5)] {
        town.types_all(odo, &["#resurrect me", "#set me hits 1"]);
        town.wait("3m");
        set(&mut town, odo, "me", &["hits 1"]);
        town.types(mara, "kill odo");
        town.expect_heard(odo, "report Mara as a murderer");
        town.types(odo, answer);
        assert_eq!(mobile(&town, mara).fighter.murders(), murders);
    }
    town.expect_heard(mara, "now known as a murderer");
    town.restart();
    town.wait("39h");
    assert_eq!(colour(&town, odo, mara), Notoriety::Murderer);
    town.wait("1h");
    assert_eq!(colour(&town, odo, mara), Notoriety::Innocent);
}

#[test]
fn a_criminal_who_is_killed_reports_nobody_and_is_a_criminal_no_more() {
    let mut town = Town::new();
    let (mara, odo) = rivals(&mut town);
    set(&mut town, odo, "me", &["mace_fighting 120"]);
    set(&mut town, mara, "me", &["hits 1"]);
    let read = town.expect(mara, "kill odo", "You are a ghost");
    assert!(!read.contains("report"), "{read}");
    assert!(!combat::is_criminal(&town.world(), mara));
    town.expect_no(odo, "loot mara", "crime");
    assert_eq!(count(&town, odo, "gold"), 600);
}

#[test]
fn looting_an_innocent_that_was_nobodys_is_asked_about_on_trammel_too() {
    let mut town = Town::new();
    let mara = town.commoner("Mara");
    let fighter = town.add_mobile(mara, "hire_fighter");
    town.as_owner(mara, &format!("#kill {fighter}"));
    town.expect(mara, "loot corpse", "is a crime");
}

#[test]
fn looting_an_innocent_is_a_crime_on_felucca_and_impossible_on_trammel() {
    let mut town = Town::new();
    let (mara, odo) = rivals(&mut town);
    town.add(odo, "apple");
    town.types(odo, "#kill me");
    town.expect(mara, "loot", "no corpse with anything");
    for line in ["get apple from corpse", "get apple"] {
        town.expect(mara, line, "is a crime");
        town.types(mara, "no");
    }
    assert_eq!(colour(&town, mara, mara), Notoriety::Innocent);
    town.expect(mara, "loot odo", "is a crime");
    town.expect(mara, "yes", "criminal act");

    let (ida, ulf) = (town.player("Ida"), town.player("Ulf"));
    town.types(ulf, "#kill me");
    town.expect(ida, "loot ulf", "On Trammel");
    town.expect(ida, "use corpse", "300 gold");
    town.expect(ida, "get gold from corpse", "On Trammel");
    assert_eq!(town.types(ida, "get all from corpse").matches("On Trammel").count(), 1);
    assert_eq!(count(&town, ida, "gold"), 300);
}

#[test]
fn a_call_brings_a_guard_to_each_outlaw_within_14_tiles_who_leaves_after_40_seconds() {
    let mut town = Town::new();
    let [mara, near, far] = ["Mara", "Odo", "Ida"].map(|name| town.newcomer(name));
    town.expect(mara, "guards", "no wrongdoer");
    let pet = follower(&mut town, near, "drake", TAME);
    for (outlaw, tiles) in [(near, 14), (far, 15)] {
        town.types(outlaw, "#set me criminal 1");
        put(&town, outlaw, tiles, mara);
    }
    town.expect(mara, "guards", "regret thine actions");
    assert_eq!([near, far, pet].map(|id| mobile(&town, id).is_alive()), [false, true, true]);
    town.restart();
    town.wait("39s");
    assert_eq!(guards_near(&town, near).len(), 1);
    town.wait("1s");
    assert_eq!(guards_near(&town, near), []);
}

#[test]
fn no_guard_comes_outside_a_town_or_when_they_are_turned_off() {
    for (mut town, place) in
        [(Town::new(), "sandbox"), (Town::with(&["ultima.crime.guards_enabled=false"]), "jhelom_bank")]
    {
        let mara = town.player("Mara");
        town.types_all(mara, &[&format!("#go {place}"), "#set me criminal 1", "wait 5s"]);
        town.expect(mara, "guards", "No guard can hear you");
        assert!(mobile(&town, mara).is_alive());
    }
}

#[test]
fn a_standing_guard_kills_a_monster_for_no_loot_spares_a_tame_one_and_goes_back() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types(mara, "#go jhelom_bank");
    let guard = guards_near(&town, mara)[0];
    let post = mobile(&town, guard).position;
    let (pet, orc) = (follower(&mut town, mara, "drake", TAME), town.add_mobile(mara, "orc"));
    town.wait("50s");
    assert_eq!((exists(&town, pet), exists(&town, orc), mobile(&town, guard).position), (true, false, post));
    assert_eq!(held(&town, corpses(&town, mara)[0]), [""; 0]);
}

#[test]
fn the_jail_takes_an_absent_player_holds_through_a_restart_and_ends_with_a_fine() {
    let mut town = Town::new();
    let (mara, odo) = (town.player("Mara"), town.commoner("Odo"));
    let outside = mobile(&town, odo).position;
    town.log_out(odo);
    town.expect(mara, "#jail odo 31", "from 1 to 30 days");
    town.expect(mara, "#jail odo ask", "Days");
    town.expect(mara, "2", "Odo is in jail for 2 days");
    town.restart();
    assert!(town.log_in(odo).contains("in jail for another 2d"));
    town.expect(odo, "look", "Jail");
    town.expect(odo, "hide", "No skill or spell");
    town.expect(odo, "stuck", "You are in jail");
    town.wait("2d");
    town.expect_heard(odo, "paid a fine of 500 gold");
    assert_eq!((mobile(&town, odo).position, town.world().balance(&GoldAccount::Bank(odo))), (outside, Gold(300)));
    town.audit();
}

#[test]
fn a_pardon_frees_with_no_fine_from_where_the_first_sentence_began() {
    let mut town = Town::new();
    let (mara, odo) = (town.player("Mara"), town.commoner("Odo"));
    let outside = mobile(&town, odo).position;
    town.types_all(mara, &["#set odo murders 9", "#jail odo 1", "#jail odo 30", "#pardon odo"]);
    assert_eq!((mobile(&town, odo).position, count(&town, odo, "gold")), (outside, 300));
    assert_eq!(colour(&town, mara, odo), Notoriety::Innocent);
}

#[test]
fn the_short_term_count_of_murders_fades_in_8_hours() {
    let mut town = Town::new();
    let (mara, odo) = rivals(&mut town);
    set(&mut town, mara, "me", &["mace_fighting 120"]);
    set(&mut town, odo, "me", &["hits 1"]);
    town.types(mara, "kill odo");
    town.types(odo, "yes");
    town.restart();
    town.wait("479m");
    town.expect(mara, "say I must consider my sins", "Short-term murders: 1. Long-term murders: 1.");
    town.wait("1m");
    town.expect(mara, "murders", "Short-term murders: 0. Long-term murders: 1.");
}

#[test]
fn an_innocents_goods_go_from_the_corpse_to_a_pack_animal_only_through_the_looters_hands() {
    let mut town = Town::new();
    let (mara, odo) = rivals(&mut town);
    let (ruby, mule) = (town.add_item(odo, "ruby"), follower(&mut town, mara, "packhorse", TAME));
    town.types(odo, "#kill me");
    let read = town.command(mara, Command::Move { item: ruby, amount: None, to: Destination::Mobile(mule) });
    assert!(read.contains("from the corpse first") && count(&town, mule, "ruby") == 0, "{read}");
}

#[test]
fn nobody_drinks_from_a_jar_in_anothers_corpse() {
    let mut town = Town::new();
    let (mara, odo) = (town.player("Mara"), town.player("Odo"));
    town.types_all(odo, &["#add pottery_jar", "#set jar liquid ale", "#kill me"]);
    town.types(mara, "open corpse");
    for line in ["drink jar", "empty jar"] {
        town.expect(mara, line, "from the corpse first");
    }
}

#[test]
fn a_sentence_is_a_day_unless_more_is_said_and_stops_all_work() {
    let mut town = Town::new();
    let (mara, odo) = (town.player("Mara"), town.player("Odo"));
    town.types_all(odo, &["#add wool", "#add sewing_kit", "#set me tailoring 100"]);
    town.expect(mara, "#jail odo", "Odo is in jail for 1 day");
    town.expect(odo, "craft cloth", "No work can be done in the jail.");
}

#[test]
fn an_arrest_takes_away_an_open_cursor() {
    let mut town = Town::new();
    let (mara, odo) = (town.player("Mara"), town.commoner("Odo"));
    town.keep_events(odo);
    town.types(odo, "use knife");
    town.types(mara, "#jail odo");
    assert!(town.events(odo).iter().any(|event| matches!(event, Event::CursorClosed(_))));
}

#[test]
fn ones_sins_are_considered_without_say() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.expect(mara, "I must consider my sins", "Long-term murders: 0");
}
