//! The yearly election: every office falls vacant, and the applicants draw lots for them.

use std::collections::BTreeSet;

use super::state::Application;
use super::{almanac::YearlyEvent, history, offices};
use crate::{
    model::{Key, calendar::Date},
    rules::allowances,
    world::World,
};

crate::messages! {
    HELD("kingdoms-election-held") = "The kingdoms have held their elections.";
    TERM_OVER("kingdoms-term-over") = "Your term as { $title } has ended.";
    PASSED_OVER("kingdoms-passed-over") = "Every office went to another. You may apply again for next year.";
    pub(super) NEXT_ELECTION("kingdoms-next-election") = "Next election";
}

/// Noon on the day of Tears, in the fourth week of the starfall of the Snake.
pub(super) const ELECTION: YearlyEvent = YearlyEvent {
    name: "election",
    date: Date { year: 0, starfall: 5, week: 3, day: 4, hour: 12, minute: 0 },
    happen: hold,
};

fn hold(world: &mut World) {
    history::proclaim(world, HELD);
    for post in world.tables.kingdoms.officials.keys().cloned().collect::<Vec<_>>() {
        if let Some(official) = offices::vacate(world, &post) {
            world.tell_or_keep(official, TERM_OVER.with("title", offices::title(world, &post.0, &post.1)));
        }
    }
    let accounts: Vec<_> = world.tables.kingdoms.applications.keys().cloned().collect();
    let mut applicants: Vec<_> =
        accounts.iter().filter_map(|it| world.tables.kingdoms.applications.remove(it)).collect();
    applicants.sort_by_cached_key(|_| world.dice.roll(0..=u32::MAX));
    // Many accounts must not buy many lots, so new ones, and those that count as another applicant, get what is left.
    let (mut claimants, mut first, mut last) = (BTreeSet::new(), Vec::new(), Vec::new());
    for applicant in applicants {
        let claimant = allowances::claimant_of(world, applicant.character).ok().cloned();
        if !allowances::is_new(world, applicant.character) && claimants.insert(claimant) {
            first.push(applicant);
        } else {
            last.push(applicant);
        }
    }
    fill_offices(world, first);
    fill_offices(world, last);
}

/// The applicants are in the order of their lots.
fn fill_offices(world: &mut World, applicants: Vec<Application>) {
    // Nobody is moved into an office that another applicant asked for.
    let mut disappointed = Vec::new();
    for applicant in applicants {
        if !elect(world, &applicant, &applicant.office) {
            disappointed.push(applicant);
        }
    }
    let content = world.content.clone();
    let mut passed_over = Vec::new();
    for applicant in disappointed {
        if !content.kingdoms.offices.keys().any(|office| elect(world, &applicant, office)) {
            passed_over.push(applicant.character);
        }
    }
    world.a_few_at_a_time(passed_over, |world, applicant| world.tell_or_keep(applicant, PASSED_OVER));
}

/// Returns whether the office was free. One who is away is seated at the next login.
fn elect(world: &mut World, applicant: &Application, office: &Key) -> bool {
    let (post, character) = ((applicant.kingdom.clone(), office.clone()), applicant.character);
    if world.tables.kingdoms.officials.contains_key(&post) || !world.content.kingdoms.offices.contains_key(office) {
        return false;
    }
    world.tables.kingdoms.elect(post, character);
    if world.is_online(character) {
        let seated = offices::take_office(world, character);
        world.expect_success("the seating of an official", seated);
    }
    true
}
