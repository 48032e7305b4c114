//! What players read of guilds.

use std::cmp::Reverse;

use super::{
    holdings::held_by,
    records::{guild, leader_of, membership, name_of, online_members, own_guild, rank_name},
    state::{Pact, Rank},
    talk, treasury,
};
use crate::{
    model::{EntityId, GuildId, MobileId, words},
    protocol::{Message, Outcome, Report},
    rules::verb::VerbInput,
    world::World,
};

crate::messages! {
    TITLE("guild-title") = "{ $guild } [{ $tag }]";
    STANDING("guild-standing") = "{ $rank } of { $guild } [{ $tag }]";
    HELD("guild-held-by") = "Held by the guild { $guild }.";
    YOUR_RANK("guild-your-rank") = "Your rank";
    LEADER("guild-leader-label") = "Leader";
    MEMBERS("guild-members-label") = "Members";
    MEMBER_COUNT("guild-member-count") = "{ $count }, of whom { $online } in the world";
    TREASURY("guild-treasury-label") = "Treasury";
    ALLIES("guild-allies-label") = "Allies";
    WARS("guild-wars-label") = "At war with";
    HOLDS("guild-holds-label") = "Holds";
    HOLDING("guild-holding") = "{ $thing } (from { $owner })";
    YOU_PROPOSE("guild-you-propose-label") = "You propose";
    PROPOSED_TO_YOU("guild-proposed-to-you-label") = "Proposed to you";
    WAR_WITH("guild-war-with") = "war with { $guild }";
    ALLIANCE_WITH("guild-alliance-with") = "an alliance with { $guild }";
    ROSTER_TITLE("guild-roster-title") = "The members of { $guild }";
    NAME_COLUMN("guild-name-column") = "Name";
    RANK_COLUMN("guild-rank-column") = "Rank";
    ONLINE_COLUMN("guild-online-column") = "In the world";
    YES("guild-online-yes") = "yes";
    LIST_TITLE("guild-list-title") = "Guilds";
    TAG_COLUMN("guild-tag-column") = "Tag";
    NONE_YET("guild-none-yet") = "Nobody has founded a guild yet. Type `guild create NAME` to be the first.";
    NO_SUCH_PAGE("guild-no-such-page") = "There are pages 1 to { $pages }.";
    MORE_MEMBERS("guild-more-members") = "Type `guild roster { $page }` for more.";
    MORE_GUILDS("guild-more-guilds") = "Type `guild list { $page }` for more.";
}

const PAGE: usize = 50;
const MAX_PROPOSALS_SHOWN: usize = 10;

/// The line under the name of a member, or of what a guild holds.
pub(super) fn describe(world: &World, thing: EntityId) -> Option<Message> {
    if let Some(holding) = world.tables.guilds.holdings.get(&thing) {
        return Some(HELD.with("guild", name_of(world, holding.guild)));
    }
    let (id, rank) = membership(world, thing.mobile()?)?;
    let guild = guild(world, id).ok()?;
    let rank = words::capitalised(&rank_name(rank).to_string());
    Some(STANDING.with("rank", rank).with("guild", &guild.name).with("tag", &guild.tag))
}

fn proposal(world: &World, other: GuildId, pact: Pact) -> String {
    let wording = if pact == Pact::Alliance { ALLIANCE_WITH } else { WAR_WITH };
    wording.with("guild", name_of(world, other)).to_string()
}

pub(super) fn overview(world: &World, player: MobileId) -> Outcome<Report> {
    let id = own_guild(world, player, Rank::Recruit)?;
    let own = guild(world, id)?;
    let rank = own.members[&player];
    let count = MEMBER_COUNT.with("count", own.members.len()).with("online", online_members(world, id).len());
    let mut facts = vec![
        (YOUR_RANK, rank_name(rank).to_string()),
        (LEADER, world.definite_name(leader_of(world, id)?)),
        (MEMBERS, count.to_string()),
    ];
    if rank >= Rank::Member {
        facts.push((TREASURY, treasury::balance(world, id).to_string()));
    }

    let (mut allies, mut enemies, mut ours, mut theirs, mut held) = (vec![], vec![], vec![], vec![], vec![]);
    for (&other, &pact) in &own.pacts {
        let list = if pact == Pact::Alliance { &mut allies } else { &mut enemies };
        list.push(name_of(world, other));
    }
    for (&other, guild) in world.tables.guilds.guilds.iter().filter(|_| rank == Rank::Leader) {
        ours.extend(own.proposals.get(&other).map(|&pact| proposal(world, other, pact)));
        if theirs.len() < MAX_PROPOSALS_SHOWN {
            theirs.extend(guild.proposals.get(&id).map(|&pact| proposal(world, other, pact)));
        }
    }
    for (thing, owner) in held_by(world, id) {
        held.push(HOLDING.with("thing", world.definite_name(thing)).with("owner", world.definite_name(owner)).into());
    }
    let lists = [(ALLIES, allies), (WARS, enemies), (YOU_PROPOSE, ours), (PROPOSED_TO_YOU, theirs), (HOLDS, held)];
    for (label, list) in lists {
        if !list.is_empty() {
            facts.push((label, words::listed(&list, "and")));
        }
    }

    let report = Report::new(TITLE.with("guild", &own.name).with("tag", &own.tag)).facts(facts);
    Ok(match talk::news_for(world, player) {
        Some(news) => report.paragraph(news),
        None => report,
    })
}

/// The page that the words name, and the number of the next if there is one.
fn page_of<'a, T>(all: &'a [T], words: VerbInput) -> Outcome<(&'a [T], Option<usize>)> {
    let (page, pages): (usize, _) = (if words.is_empty() { 1 } else { words.number()? }, all.len().div_ceil(PAGE));
    let entries = page.checked_sub(1).and_then(|index| all.chunks(PAGE).nth(index));
    Ok((entries.ok_or_else(|| NO_SUCH_PAGE.with("pages", pages))?, (page < pages).then(|| page + 1)))
}

pub(super) fn show_roster(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let own = guild(world, own_guild(world, player, Rank::Recruit)?)?;
    let mut members: Vec<_> = own.members.iter().map(|(&id, &rank)| (world.is_online(id), rank, id)).collect();
    members.sort_by_key(|&(is_online, rank, _)| Reverse((is_online, rank)));
    let (members, next) = page_of(&members, words)?;
    let rows = members.iter().map(|&(is_online, rank, id)| {
        [world.definite_name(id), rank_name(rank).to_string(), if is_online { YES.into() } else { String::new() }]
    });
    let mut report =
        Report::new(ROSTER_TITLE.with("guild", &own.name)).table([NAME_COLUMN, RANK_COLUMN, ONLINE_COLUMN], rows);
    if let Some(page) = next {
        report = report.paragraph(MORE_MEMBERS.with("page", page));
    }
    world.show_report(player, report);
    Ok(())
}

/// The largest first.
pub(super) fn show_list(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let mut guilds: Vec<_> = world.tables.guilds.guilds.iter().collect();
    NONE_YET.when(guilds.is_empty())?;
    guilds.sort_by_key(|(_, guild)| Reverse(guild.members.len()));
    let (guilds, next) = page_of(&guilds, words)?;
    let mut rows = Vec::new();
    for &(&id, guild) in guilds {
        let leader = world.definite_name(leader_of(world, id)?);
        rows.push([guild.name.clone(), guild.tag.to_string(), guild.members.len().to_string(), leader]);
    }
    let mut report = Report::new(LIST_TITLE).table([NAME_COLUMN, TAG_COLUMN, MEMBERS, LEADER], rows);
    if let Some(page) = next {
        report = report.paragraph(MORE_GUILDS.with("page", page));
    }
    world.show_report(player, report);
    Ok(())
}
