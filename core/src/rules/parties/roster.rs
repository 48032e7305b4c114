//! What members know of one another: health and whereabouts.

use std::time::Duration;

use super::membership::NO_PARTY;
use crate::{
    model::{MobileId, PartyId, Position},
    protocol::{Event, Outcome, PartyMember, Report},
    rules::naming,
    world::{VIEW_RANGE, World},
};

crate::messages! {
    TITLE("party-title") = "Party";
    MEMBER_COLUMN("party-member-column") = "Member";
    HEALTH_COLUMN("party-health-column") = "Health";
    MANA_COLUMN("party-mana-column") = "Mana";
    WHERE_COLUMN("party-where-column") = "Where";
    LEADER("party-leader") = "{ $player } (leader)";
    GHOST("party-ghost") = "dead";
    FAR_OFF("party-far-off") = "{ $place }, { $whereabouts }";
    ON_FACET("party-on-facet") = "on { $facet }";
}

const REFRESH: Duration = Duration::from_secs(1);
/// While time is hurried, it is refreshed about this many times in the span that is left.
const REFRESHES_IN_A_HURRY: u32 = 100;

fn describe(world: &World, members: &[MobileId]) -> Vec<PartyMember> {
    let mobiles = members.iter().filter_map(|&member| world.mobile(member).ok());
    let members = mobiles.map(|mobile| PartyMember {
        id: mobile.id,
        name: mobile.name.clone(),
        health: mobile.hits.percent(),
        mana: mobile.mana.percent(),
        stamina: mobile.stamina.percent(),
        is_alive: mobile.is_alive(),
        position: mobile.position,
    });
    members.collect()
}

pub(super) fn send_to(world: &mut World, player: MobileId) {
    world.send(player, Event::Party(describe(world, world.party_members(player))));
}

pub(super) fn send_to_all(world: &mut World, party: PartyId) {
    let members = world.tables.parties.members(party).to_vec();
    world.send_to(&members, Event::Party(describe(world, &members)));
}

/// Sends the roster whenever it has changed, for as long as the party lasts. No step or blow has to think of it.
pub(super) fn keep_current(world: &mut World, party: PartyId, last_sent: Vec<PartyMember>) {
    let hurry = world.hurry().map_or(Duration::ZERO, |until| until.since(world.now()));
    world.after(REFRESH.max(hurry / REFRESHES_IN_A_HURRY), move |world| {
        let roster = describe(world, world.tables.parties.members(party));
        if roster.is_empty() {
            return Ok(());
        }
        if roster != last_sent {
            send_to_all(world, party);
        }
        keep_current(world, party, roster);
        Ok(())
    });
}

pub(super) fn show(world: &mut World, player: MobileId) -> Outcome {
    let (here, roster) = (world.position_of(player)?, describe(world, world.party_members(player)));
    NO_PARTY.when(roster.is_empty())?;
    let mut rows = Vec::new();
    for (index, member) in roster.iter().enumerate() {
        rows.push([
            if index == 0 { LEADER.with("player", &member.name).to_string() } else { member.name.to_string() },
            if member.is_alive { format!("{}%", member.health) } else { GHOST.to_string() },
            format!("{}%", member.mana),
            if member.id == player { String::new() } else { whereabouts(world, here, member.position) },
        ]);
    }
    world
        .show_report(player, Report::new(TITLE).table([MEMBER_COLUMN, HEALTH_COLUMN, MANA_COLUMN, WHERE_COLUMN], rows));
    Ok(())
}

fn whereabouts(world: &World, here: Position, there: Position) -> String {
    let way = if here.facet == there.facet {
        naming::whereabouts(here, there).to_string()
    } else {
        ON_FACET.with("facet", there.facet).to_string()
    };
    match world.content.places.around(there).next() {
        Some((_, place)) if !here.is_within(VIEW_RANGE, there) => {
            FAR_OFF.with("place", &place.name).with("whereabouts", way).to_string()
        }
        _ => way,
    }
}
