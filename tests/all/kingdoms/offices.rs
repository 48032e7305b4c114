use std::collections::BTreeSet;

use liegeward_core::rules::{characters, kingdoms};

use super::*;

/// Noon on the day of Tears, in the fourth week of the starfall of the Snake.
const ELECTION: Date = Date { year: 0, starfall: 5, week: 3, day: 4, hour: 12, minute: 0 };

/// Odo takes applications for Saltmarch.
fn herald() -> (Court, MobileId) {
    court_in(quiet(), &["kingdom official"])
}

fn applies(court: &mut Court, player: MobileId, office: &str) -> String {
    court.plays(player, &["/invitations on", "talk to Odo", "apply", office], "You have applied")
}

fn title(court: &Court, player: MobileId) -> Option<String> {
    court.world().mobile(player).unwrap().title.as_ref().map(ToString::to_string)
}

/// Everyone is away for the long wait, and these are back for the last minute of it.
fn attend(court: &mut Court, date: Date, players: &[MobileId]) {
    let online: Vec<_> = court.world().online().collect();
    for player in online {
        court.log_out(player);
    }
    court.wait_until(Date { hour: 11, minute: 59, ..date });
    for &player in players.iter().chain(&[court.gil]) {
        court.log_in(player);
    }
}

#[test]
fn a_character_starts_in_jheloms_kingdom_which_has_eleven_offices() {
    let (mut court, pia) = herald();
    let read = court.expect(pia, "kingdom", "a citizen of Saltmarch");
    assert_eq!(read.matches("vacant").count(), 11);
    assert!(contains(&read.replace('\n', " "), "12:00 on the day of Tears, week 4 of the starfall of Snake"));
    court.expect(pia, "kingdom Atlantis", "There is no kingdom called \"Atlantis\"");
}

#[test]
fn allegiance_is_sworn_at_the_capital_once_a_starfall() {
    let (mut court, pia) = herald();
    court.expect(pia, "swear", "only in its capital");
    court.expect(pia, "swear to Highmere", "only in Britain");
    court.as_owner(pia, "#go britain_hall");
    court.plays(pia, &["talk to herald", "swear", "yes"], "You are now a citizen of Highmere");
    court.as_owner(pia, "#go trinsic_square");
    court.expect(pia, "swear", "once a starfall");
    court.log_out(pia);
    court.wait("84h");
    court.log_in(pia);
    court.plays(pia, &["swear", "yes"], "citizen of Sunwall");
    assert_eq!(kingdoms::of(&court.world(), pia), "sunwall");
}

#[test]
fn citizens_of_other_kingdoms_are_turned_away() {
    let (mut court, pia) = herald();
    court.as_owner(pia, "#go britain_hall");
    court.plays(pia, &["invitations", "talk to herald", "apply"], "Only citizens of Highmere may apply");
}

#[test]
fn a_crowd_of_new_accounts_wins_no_office_that_another_asked_for() {
    let (mut court, pia) = herald();
    attend(&mut court, Date { day: 3, ..ELECTION }, &[pia]);
    for (host, name) in (1..).zip(["Ash", "Bram", "Cole", "Dirk", "Egon", "Finn", "Gorm", "Hugh"]) {
        let henchman = court.registered(host, name);
        court.as_owner(henchman, "#go Pia");
        applies(&mut court, henchman, "marshal");
    }
    applies(&mut court, pia, "marshal");
    attend(&mut court, ELECTION, &[pia]);
    court.wait("2m");
    assert!(title(&court, pia).is_some_and(|title| title.contains("Marshal")));
}

#[test]
fn an_applicant_must_have_invitations_enabled() {
    let (mut court, pia) = herald();
    court.plays(pia, &["talk to Odo", "apply"], "Type /invitations");
    court.expect(pia, "/invitations", "You now accept invitations");
    court.expect(pia, "invitations", "You no longer accept");
    court.expect(pia, "/invitations maybe", "Usage");
    applies(&mut court, pia, "marshal");
}

#[test]
fn an_application_from_another_character_of_the_account_replaces_the_first() {
    let (mut court, pia) = herald();
    applies(&mut court, pia, "marshal");
    let una = court.sister("Una");
    assert!(contains(&applies(&mut court, una, "admiral"), "replaces the application of Pia"));
    let read = court.staff("#appointments");
    assert!(contains(&read, "Una*pia*Admiral of Saltmarch") && !read.contains("Marshal"), "{read}");
}

#[test]
fn the_election_is_at_noon_on_the_day_of_tears_and_seats_those_online() {
    let (mut court, pia) = herald();
    applies(&mut court, pia, "marshal");
    attend(&mut court, ELECTION, &[pia]);
    assert_eq!(title(&court, pia), None);
    court.wait_until(ELECTION);
    court.expect_heard(pia, "Pia takes office as the Marshal of Saltmarch");
    assert_eq!(title(&court, pia).unwrap(), "the Marshal of Saltmarch");
    court.plays(pia, &["history"], "Pia takes office");
    assert!(contains(&court.staff("#appointments"), "Nobody has applied"));
}

#[test]
fn one_who_is_offline_is_queued_and_seated_when_next_seen() {
    let (mut court, pia) = herald();
    applies(&mut court, pia, "marshal");
    attend(&mut court, ELECTION, &[]);
    court.wait("1m");
    court.restart();
    assert!(contains(&court.staff("#appointments"), "Pia*the Marshal of Saltmarch"));
    assert!(!court.staff("history").contains("Pia"));
    assert!(contains(&court.log_in(pia), "Pia takes office"));
    assert!(contains(&court.staff("#appointments"), "Nobody is waiting"));
}

#[test]
fn an_applicant_whose_office_is_filled_is_seated_in_another_while_any_is_left() {
    let (mut court, pia) = herald();
    let names = ["Ada", "Bea", "Cyd", "Dot", "Eve", "Fay", "Gus", "Hal", "Ida", "Jon", "Kit"];
    let rivals = names.map(|name| court.commoner(name));
    for rival in rivals {
        applies(&mut court, rival, "marshal");
    }
    applies(&mut court, pia, "admiral");
    attend(&mut court, ELECTION, &[&rivals[..], &[pia]].concat());
    court.wait("1m");
    assert_eq!(title(&court, pia).unwrap(), "the Admiral of Saltmarch");
    assert_eq!(BTreeSet::from_iter(rivals.iter().filter_map(|&rival| title(&court, rival))).len(), 10);
    let loser = rivals.into_iter().find(|&rival| title(&court, rival).is_none()).unwrap();
    court.expect_heard(loser, "Every office went to another");
}

#[test]
fn officials_serve_until_the_next_election() {
    let (mut court, pia) = herald();
    applies(&mut court, pia, "marshal");
    attend(&mut court, ELECTION, &[pia]);
    court.wait("1m");
    attend(&mut court, Date { year: 1, ..ELECTION }, &[pia]);
    assert!(title(&court, pia).is_some());
    court.wait("1m");
    court.expect_heard(pia, "Your term as the Marshal of Saltmarch has ended");
    assert_eq!(title(&court, pia), None);
}

#[test]
fn swearing_to_another_kingdom_gives_up_office_and_application() {
    let (mut court, pia) = herald();
    applies(&mut court, pia, "marshal");
    attend(&mut court, ELECTION, &[pia]);
    court.wait("1m");
    applies(&mut court, pia, "admiral");
    court.as_owner(pia, "#go britain_square");
    court.plays(pia, &["swear", "yes"], "citizen of Highmere");
    assert_eq!(title(&court, pia), None);
    let tables = &court.world().tables.kingdoms;
    assert!(!tables.has_officials_or_applications());
}

#[test]
fn a_deleted_character_leaves_no_application() {
    let (mut court, pia) = herald();
    applies(&mut court, pia, "marshal");
    court.log_out(pia);
    court.world_mut(|world| characters::delete(world, pia)).unwrap();
    assert!(contains(&court.staff("#appointments"), "Nobody has applied"));
    court.audit();
}

#[test]
fn the_history_is_read_newest_first_in_pages() {
    let (mut court, pia) = herald();
    court.expect(pia, "history", "Nothing has been written");
    for number in 1..=21 {
        court.world_mut(|world| kingdoms::history::proclaim(world, format!("News {number}.").into()));
    }
    assert!(!court.expect(pia, "history", "Type history 2").contains("News 1."));
    court.expect(pia, "history 2", "News 1.");
    court.expect(pia, "history 0", "pages 1 to 2");
}
