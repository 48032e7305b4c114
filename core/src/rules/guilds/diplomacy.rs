//! Wars and alliances. Either begins when both leaders have asked for it, and one leader alone can end it.

use std::time::Duration;

use super::{
    founding::reshow_members,
    records::{self, guild, guild_mut, leader_of, name_of, online_members, own_guild, tell_members},
    state::{Pact, Rank},
};
use crate::{
    model::{GuildId, MobileId, Time, words},
    protocol::{Message, Outcome},
    rules::{contact, verb::VerbInput},
    world::World,
};

crate::messages! {
    OWN_GUILD("guild-pact-own-guild") = "Name another guild.";
    HAS_PACT("guild-pact-exists") = "You have a war or an alliance with { $guild } already. `guild peace` ends it.";
    ASKED_ALREADY("guild-pact-asked-already") = "{ $guild } has yet to answer you.";
    TOO_MANY("guild-pact-too-many") = "{ $guild } can have { $most } wars, alliances and proposals at most.";
    PROPOSED("guild-pact-proposed") = "You put that to the leader of { $guild }.";
    WAR_PROPOSED("guild-war-proposed") = "{ $guild } proposes a war. Type `guild war { $guild }` to agree.";
    ALLIANCE_PROPOSED("guild-alliance-proposed") = "{ $guild } proposes an alliance. Type `guild ally { $guild }` to agree.";
    WAR_AGREED("guild-war-agreed") =
        "A war with { $guild } begins in { $span }. Type `guild leave` if you want no part in it.";
    WAR_BEGUN("guild-war-begun") = "Your guild is at war with { $guild }. On Felucca, you may attack one another.";
    ALLIED("guild-allied") = "Your guild is allied with { $guild }.";
    WAR_ENDING("guild-war-ending") = "The war with { $guild } ends in { $span }.";
    WAR_ENDED("guild-war-ended") = "The war with { $guild } is over.";
    ALLIANCE_ENDED("guild-alliance-ended") = "The alliance with { $guild } is over.";
    DROPPED("guild-pact-dropped") = "Nothing is proposed between you and { $guild } now.";
}

const MAX_PACTS: usize = 10;
/// A war outlasts the word that ends it, so that a blow under way does not become a crime.
const WAR_WINDS_DOWN: Duration = Duration::from_secs(600);
/// So that no leader can have a member killed unawares, with no crime.
const WAR_BEGINS_AFTER: Duration = Duration::from_secs(300);
const WAR: Pact = Pact::War { ends: None };

/// The leader's guild, and the other that the words name.
fn parties(world: &World, leader: MobileId, words: VerbInput) -> Outcome<(GuildId, GuildId)> {
    let (own, other) = (own_guild(world, leader, Rank::Leader)?, records::named(world, words.text)?);
    OWN_GUILD.when(own == other)?;
    Ok((own, other))
}

pub(super) fn propose_war(world: &mut World, leader: MobileId, words: VerbInput) -> Outcome {
    propose(world, leader, words, WAR)
}

pub(super) fn propose_alliance(world: &mut World, leader: MobileId, words: VerbInput) -> Outcome {
    propose(world, leader, words, Pact::Alliance)
}

fn propose(world: &mut World, leader: MobileId, words: VerbInput, pact: Pact) -> Outcome {
    let (own, other) = parties(world, leader, words)?;
    let (ours, theirs) = (guild(world, own)?, guild(world, other)?);
    HAS_PACT.with("guild", &theirs.name).when(ours.pacts.contains_key(&other))?;
    ASKED_ALREADY.with("guild", &theirs.name).when(ours.proposals.get(&other) == Some(&pact))?;
    // What was proposed to a guild that has since disbanded takes no room.
    let mut proposals = ours.proposals.clone();
    proposals.retain(|&asked, _| asked != other && guild(world, asked).is_ok());
    TOO_MANY.with("guild", &ours.name).with("most", MAX_PACTS).when(ours.pacts.len() + proposals.len() >= MAX_PACTS)?;
    let is_agreed = theirs.proposals.get(&own) == Some(&pact);
    let their_leader = leader_of(world, other)?;
    if !is_agreed {
        contact::may_address(world, leader, their_leader)?;
    }
    contact::count_line(world, leader)?;

    if is_agreed {
        return if pact == WAR {
            declare_war(world, own, other)
        } else {
            set_pact(world, own, other, Some(pact), ALLIED)
        };
    }
    proposals.insert(other, pact);
    guild_mut(world, own)?.proposals = proposals;
    world.tell(leader, PROPOSED.with("guild", name_of(world, other)));
    let news = if pact == WAR { WAR_PROPOSED } else { ALLIANCE_PROPOSED };
    contact::notify(world, leader, their_leader, news.with("guild", name_of(world, own)));
    Ok(())
}

fn declare_war(world: &mut World, one: GuildId, other: GuildId) -> Outcome {
    let begins = world.now() + WAR_BEGINS_AFTER;
    schedule_beginning(world, one, other, begins);
    for (own, theirs) in [(one, other), (other, one)] {
        guild_mut(world, own)?.coming_wars.insert(theirs, begins);
        let news = WAR_BEGUN.with("guild", name_of(world, theirs));
        let members = guild(world, own)?.members.keys().copied();
        let away: Vec<_> = members.filter(|&member| !world.is_connected(member)).collect();
        world.a_few_at_a_time(away, move |world, member| world.tell_or_keep(member, news.clone()));
    }
    set_pact(world, one, other, Some(WAR), WAR_AGREED.with("span", words::span(WAR_BEGINS_AFTER)))
}

/// Ends a war or an alliance, or drops what either guild has proposed.
pub(super) fn make_peace(world: &mut World, leader: MobileId, words: VerbInput) -> Outcome {
    let (own, other) = parties(world, leader, words)?;
    match world.tables.guilds.pact(own, other) {
        Some(Pact::Alliance) => set_pact(world, own, other, None, ALLIANCE_ENDED),
        Some(Pact::War { ends: Some(ends) }) => {
            let left = words::span(ends.since(world.now()));
            Err(WAR_ENDING.with("guild", name_of(world, other)).with("span", left).into())
        }
        Some(Pact::War { ends: None }) => {
            let ends = world.now() + WAR_WINDS_DOWN;
            schedule_end(world, own, other, ends);
            let news = WAR_ENDING.with("span", words::span(WAR_WINDS_DOWN));
            set_pact(world, own, other, Some(Pact::War { ends: Some(ends) }), news)
        }
        None => {
            guild_mut(world, own)?.proposals.remove(&other);
            guild_mut(world, other)?.proposals.remove(&own);
            world.tell(leader, DROPPED.with("guild", name_of(world, other)));
            Ok(())
        }
    }
}

/// Each guild is told the news, with the other's name.
fn set_pact(world: &mut World, one: GuildId, other: GuildId, pact: Option<Pact>, news: Message) -> Outcome {
    for (own, theirs) in [(one, other), (other, one)] {
        let guild = guild_mut(world, own)?;
        guild.proposals.remove(&theirs);
        match pact {
            Some(pact) => guild.pacts.insert(theirs, pact),
            None => guild.pacts.remove(&theirs),
        };
        tell_members(world, own, news.clone().with("guild", name_of(world, theirs)));
    }
    reshow_members(world, [online_members(world, one), online_members(world, other)].concat());
    Ok(())
}

fn schedule_beginning(world: &mut World, one: GuildId, other: GuildId, begins: Time) {
    world.after(begins.since(world.now()), move |world| {
        let mut was_to_come = false;
        for (own, theirs) in [(one, other), (other, one)] {
            was_to_come |= guild_mut(world, own).is_ok_and(|guild| guild.coming_wars.remove(&theirs).is_some());
        }
        match world.tables.guilds.pact(one, other) {
            Some(war) if was_to_come => set_pact(world, one, other, Some(war), WAR_BEGUN),
            _ => Ok(()),
        }
    });
}

fn schedule_end(world: &mut World, one: GuildId, other: GuildId, ends: Time) {
    world.after(ends.since(world.now()), move |world| {
        if world.tables.guilds.pact(one, other) != Some(Pact::War { ends: Some(ends) }) {
            return Ok(());
        }
        set_pact(world, one, other, None, WAR_ENDED)
    });
}

pub(super) fn schedule_wars(world: &mut World) {
    let (mut coming, mut ending) = (Vec::new(), Vec::new());
    for (&id, guild) in world.tables.guilds.guilds.iter() {
        coming.extend(guild.coming_wars.iter().map(|(&other, &begins)| (id, other, begins)));
        for (&other, &pact) in &guild.pacts {
            if let Pact::War { ends: Some(ends) } = pact {
                ending.push((id, other, ends));
            }
        }
    }
    for (one, other, begins) in coming {
        schedule_beginning(world, one, other, begins);
    }
    for (one, other, ends) in ending {
        schedule_end(world, one, other, ends);
    }
}
