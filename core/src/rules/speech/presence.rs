//! Realms tell each other who is online, for `who`.

use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::state::HeardRoster;
use crate::{
    model::{Key, MobileId},
    protocol::{Outcome, Report},
    rules::cluster::{self, Broadcast},
    world::World,
};

crate::messages! {
    PLAYERS_THERE("speech-players-there") = "In { $realm }, { $count } { $count ->
        [one] player
       *[other] players
    }";
    AND_MORE("speech-and-more") = "{ $names } and { $count } more";
}

crate::cluster_kinds! { broadcast Roster; }

/// Comings and goings are gathered for this long.
const PAUSE: Duration = Duration::from_secs(1);
/// A broadcast may be lost, so a roster is repeated, and is forgotten if it is not.
const REPEAT: Duration = Duration::from_secs(60);
const MEMORY: Duration = Duration::from_secs(150);
/// Past this many, a realm's players are only counted.
const MOST_NAMES: usize = 100;

#[derive(Serialize, Deserialize)]
struct Roster {
    players: usize,
    names: Vec<Key>,
    /// From a realm that has just come up, and knows nothing of the others.
    wants_answers: bool,
}

pub fn is_hidden_staff(world: &World, id: MobileId) -> bool {
    world.mobile(id).is_ok_and(|player| player.conditions.hidden && player.power().is_staff())
}

/// The other realms that are up, each with who is online there.
pub fn rosters(world: &World) -> Vec<Report> {
    if cluster::status(world) != cluster::Status::Up {
        return Vec::new();
    }
    let mut rosters = Vec::new();
    for realm in cluster::realms(world) {
        if realm.is_up && Some(&realm.name) != cluster::own_realm(world) {
            let heard = world.tables.rosters.by_realm.get(&realm.name);
            let heard = heard.filter(|heard| world.now().since(heard.at) < MEMORY);
            rosters.push(describe(&realm.name, heard));
        }
    }
    rosters
}

fn describe(realm: &Key, heard: Option<&HeardRoster>) -> Report {
    let players = heard.map_or(0, |heard| heard.players);
    let report = Report::new(PLAYERS_THERE.with("realm", realm).with("count", players));
    let Some(heard) = heard.filter(|_| players > 0) else { return report };
    let names = heard.names.iter().join(", ");
    match players.saturating_sub(heard.names.len()) {
        0 => report.paragraph(names),
        more => report.paragraph(AND_MORE.with("names", names).with("count", more)),
    }
}

pub(super) fn announce_soon(world: &mut World) {
    announce_within(world, PAUSE);
}

fn announce_within(world: &mut World, span: Duration) {
    let at = world.now() + span;
    if !cluster::is_member(world) || world.tables.rosters.next_announcement.is_some_and(|next| next <= at) {
        return;
    }
    world.tables.rosters.next_announcement = Some(at);
    world.after(span, move |world| {
        if world.tables.rosters.next_announcement == Some(at) {
            world.tables.rosters.next_announcement = None;
            announce(world, false);
        }
        Ok(())
    });
}

pub(super) fn announce(world: &mut World, wants_answers: bool) {
    let listed: Vec<_> = world.online().filter(|&id| !is_hidden_staff(world, id)).collect();
    let first = listed.iter().take(MOST_NAMES).filter_map(|&id| world.mobile(id).ok());
    let names = first.map(|player| player.name.clone()).collect();
    cluster::broadcast(world, &Roster { players: listed.len(), names, wants_answers });
    if world.online_count() > 0 {
        announce_within(world, REPEAT);
    }
}

impl Broadcast for Roster {
    const KIND: &'static str = "speech-roster";

    fn hear(self, world: &mut World, from: &Key) -> Outcome {
        let heard = HeardRoster { at: world.now(), players: self.players, names: self.names };
        world.tables.rosters.by_realm.insert(from.clone(), heard);
        if self.wants_answers {
            announce_soon(world);
        }
        Ok(())
    }
}
