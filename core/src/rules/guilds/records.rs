//! Looking guilds and ranks up.

use super::state::{Guild, Rank};
use crate::{
    model::{GuildId, MobileId, words},
    protocol::{Event, Failure, Message, Outcome},
    world::World,
};

crate::messages! {
    NO_GUILD("guild-none") = "You are in no guild. `guild create NAME` founds one, and `guild list` shows the others.";
    NO_SUCH_GUILD("guild-no-such-guild") = "There is no guild called \"{ $name }\". Type `guild list` to see them.";
    NEEDS_RANK("guild-needs-rank") = "That takes the rank of { $rank } in your guild.";
    RECRUIT("guild-rank-recruit") = "recruit";
    MEMBER("guild-rank-member") = "member";
    OFFICER("guild-rank-officer") = "officer";
    LEADER("guild-rank-leader") = "leader";
}

/// A player's guild, and their rank in it.
pub fn membership(world: &World, player: MobileId) -> Option<(GuildId, Rank)> {
    let guild = world.mobile(player).ok()?.guild?;
    Some((guild, rank_in(world, guild, player)?))
}

/// `None` for one who is not a member. It is less than any rank, so `rank_in(..) >= Some(Rank::Officer)` works.
pub fn rank_in(world: &World, guild: GuildId, player: MobileId) -> Option<Rank> {
    world.tables.guilds.rank_in(guild, player)
}

/// The player's guild, if they have at least this rank in it.
pub(super) fn own_guild(world: &World, player: MobileId, least: Rank) -> Outcome<GuildId> {
    let (guild, rank) = membership(world, player).ok_or(NO_GUILD)?;
    NEEDS_RANK.with("rank", rank_name(least)).unless(rank >= least)?;
    Ok(guild)
}

pub(super) fn rank_name(rank: Rank) -> Message {
    match rank {
        Rank::Recruit => RECRUIT,
        Rank::Member => MEMBER,
        Rank::Officer => OFFICER,
        Rank::Leader => LEADER,
    }
}

pub(super) fn guild(world: &World, id: GuildId) -> Outcome<&Guild> {
    world.tables.guilds.get(id).ok_or(Failure::Gone)
}

pub(super) fn guild_mut(world: &mut World, id: GuildId) -> Outcome<&mut Guild> {
    world.tables.guilds.guilds.get_mut(&id).ok_or(Failure::Gone)
}

pub(super) fn name_of(world: &World, id: GuildId) -> String {
    guild(world, id).map(|guild| guild.name.clone()).unwrap_or_default()
}

pub(super) fn leader_of(world: &World, id: GuildId) -> Outcome<MobileId> {
    let leader = guild(world, id)?.members.iter().find(|&(_, &rank)| rank == Rank::Leader);
    leader.map(|(&leader, _)| leader).ok_or_else(|| Failure::fault("a guild has no leader"))
}

/// By its name or its tag, in any case. No name is another guild's tag.
pub(super) fn named(world: &World, name: &str) -> Outcome<GuildId> {
    let name = name.trim_matches(['[', ']']);
    let fits = |guild: &Guild| guild.name.eq_ignore_ascii_case(name) || guild.tag.eq_ignore_ascii_case(name);
    let found = world.tables.guilds.guilds.iter().find(|(_, guild)| fits(guild));
    found.map(|(&id, _)| id).ok_or_else(|| NO_SUCH_GUILD.with("name", name).into())
}

fn likeness(name: &str) -> String {
    words::likeness(words::without_article(&name.to_lowercase()))
}

/// The guild whose name or tag could be taken for this.
pub(super) fn resembling(world: &World, name: &str) -> Option<GuildId> {
    world.tables.guilds.by_likeness.get(&likeness(name)).copied()
}

/// Of a guild's name and its tag.
fn likenesses(world: &World, id: GuildId) -> Vec<String> {
    guild(world, id).map(|guild| vec![likeness(&guild.name), likeness(&guild.tag)]).unwrap_or_default()
}

pub(super) fn add_to_index(world: &mut World, id: GuildId) {
    for look in likenesses(world, id) {
        world.tables.guilds.by_likeness.insert(look, id);
    }
}

pub(super) fn remove_from_index(world: &mut World, id: GuildId) {
    for look in likenesses(world, id) {
        world.tables.guilds.by_likeness.remove(&look);
    }
}

pub(super) fn index_all(world: &mut World) {
    for id in world.tables.guilds.guilds.keys().copied().collect::<Vec<_>>() {
        add_to_index(world, id);
    }
}

pub(super) fn online_members(world: &World, id: GuildId) -> Vec<MobileId> {
    let members = guild(world, id).into_iter().flat_map(|guild| guild.members.keys());
    members.copied().filter(|&member| world.is_online(member)).collect()
}

/// Those who are in the world.
pub fn tell_members(world: &mut World, id: GuildId, news: Message) {
    world.send_to(&online_members(world, id), Event::Notice(news.into()));
}

/// Sets `Mobile::guild`, which is not stored.
pub(super) fn mark_members(world: &mut World) {
    let mut members = Vec::new();
    for (&id, guild) in world.tables.guilds.guilds.iter() {
        members.extend(guild.members.keys().map(|&member| (member, id)));
    }
    for (member, id) in members {
        if let Ok(mobile) = world.mobile_mut_untracked(member) {
            mobile.guild = Some(id);
        }
    }
}

pub(super) fn audit(world: &World, faults: &mut Vec<String>) {
    let tables = &world.tables.guilds;
    for (&id, guild) in tables.guilds.iter() {
        let name = &guild.name;
        if guild.members.values().filter(|&&rank| rank == Rank::Leader).count() != 1 {
            faults.push(format!("the guild {name} has not exactly one leader"));
        }
        for &member in guild.members.keys() {
            if !world.mobile(member).is_ok_and(|mobile| mobile.is_player() && mobile.guild == Some(id)) {
                faults.push(format!("the guild {name} lists {member}, who is not its member"));
            }
        }
        if guild.pacts.iter().any(|(&other, &pact)| tables.pact(other, id) != Some(pact)) {
            faults.push(format!("the guild {name} has a pact that the other guild lacks"));
        }
    }
    for (&thing, holding) in tables.holdings.iter() {
        if !world.exists(thing) || rank_in(world, holding.guild, holding.owner).is_none() {
            faults.push(format!("a guild holds {thing}, which is gone or is no member's"));
        }
    }
}
