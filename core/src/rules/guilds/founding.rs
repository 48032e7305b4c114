//! A guild's beginning, its name and tag, and its end.

use std::ops::RangeInclusive;

use super::{
    holdings, members,
    records::{self, guild, guild_mut, leader_of, membership, own_guild, tell_members},
    state::{Guild, Rank},
};
use crate::{
    model::{GoldAccount, GuildId, Key, LedgerReason, MobileId, words},
    protocol::{Event, Outcome},
    rules::{chosen_names, contact, verb::VerbInput},
    world::World,
};

crate::messages! {
    TURNED_OFF("guild-turned-off") = "There are no guilds in this world.";
    pub(super) HAVE_ONE("guild-have-one") = "You are in a guild already. Type `guild leave` first.";
    LEAD_ONE("guild-lead-one") = "One of your characters leads a guild already.";
    BAD_NAME("guild-bad-name") =
        "A guild's name is 3 to 32 letters or digits and starts with a letter. It may have spaces, hyphens and \
         apostrophes inside.";
    BAD_TAG("guild-bad-tag") = "A tag is 2 to 4 letters or digits.";
    TAKEN("guild-name-taken") = "Another guild goes by { $name }, or by something too like it.";
    NEEDS_TAG("guild-needs-tag") = "Choose a tag as well, as in `guild create { $name } [TAG]`.";
    RESERVED("guild-name-reserved") = "A guild may not be called { $name }.";
    FOUNDED("guild-founded") = "You found the guild { $guild } [{ $tag }]. Type `guild invite NAME` to add a member.";
    TAGGED("guild-tagged") = "The guild's tag is now [{ $tag }].";
    DISBAND_TITLE("guild-disband-title") = "Disband the guild";
    REALLY("guild-disband-question") = "Disband { $guild }? Its treasury goes to your bank.";
    DISBANDED("guild-disbanded") = "The guild { $guild } is no more.";
}

const NAME_CHARS: RangeInclusive<usize> = 3..=32;
const TAG_CHARS: RangeInclusive<usize> = 2..=4;

/// `The Grey Wolves`, or `The Grey Wolves [WOLF]`.
pub(super) fn create(world: &mut World, founder: MobileId, words: VerbInput) -> Outcome {
    TURNED_OFF.when(world.settings().ultima.social.guild_size.0 == 0)?;
    HAVE_ONE.when(membership(world, founder).is_some())?;
    let account = world.tables.accounts.get(&world.player(founder)?.account);
    let leads = |&character: &MobileId| matches!(membership(world, character), Some((_, Rank::Leader)));
    LEAD_ONE.when(account.is_some_and(|account| account.characters.iter().any(leads)) && !world.oversees(founder))?;
    let (name, tag) = match words.text.split_once('[') {
        Some((name, tag)) => (check_name(world, name.trim())?, Some(check_tag(world, tag, None)?)),
        None => (check_name(world, words.text)?, None),
    };
    let tag = tag.or_else(|| suggest_tag(world, &name)).ok_or_else(|| NEEDS_TAG.with("name", &name))?;
    contact::publish_line(world, founder, &format!("{name} [{tag}]"))?;

    let last_id = world.tables.guilds.last_id.get_or_default(());
    last_id.0 += 1;
    let id = *last_id;
    world.tell(founder, FOUNDED.with("guild", &name).with("tag", &tag));
    let members = [(founder, Rank::Leader)].into();
    world.tables.guilds.guilds.insert(id, Guild { name, tag, members, ..Guild::default() });
    records::add_to_index(world, id);
    mark(world, founder, Some(id))
}

/// Sets or clears the guild that a player shows.
pub(super) fn mark(world: &mut World, player: MobileId, guild: Option<GuildId>) -> Outcome {
    world.mobile_mut_untracked(player)?.guild = guild;
    world.show_change_of_side(player);
    Ok(())
}

fn check_free(world: &World, name: &str, own: Option<GuildId>) -> Outcome {
    RESERVED.with("name", name).when(chosen_names::is_banned(world, name))?;
    TAKEN.with("name", name).when(records::resembling(world, name).is_some_and(|other| Some(other) != own))
}

fn check_name(world: &World, name: &str) -> Outcome<String> {
    let fits = |letter: char| letter.is_ascii_alphanumeric() || " -'".contains(letter);
    let is_well_formed = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.ends_with(|last: char| last.is_ascii_alphanumeric())
        && name.chars().all(fits);
    BAD_NAME.unless(is_well_formed && NAME_CHARS.contains(&name.len()))?;
    check_free(world, name, None)?;
    Ok(words::capitalised(name))
}

fn check_tag(world: &World, tag: &str, own: Option<GuildId>) -> Outcome<Key> {
    let tag = tag.trim_matches(['[', ']', ' ']).to_ascii_uppercase();
    BAD_TAG.unless(TAG_CHARS.contains(&tag.len()) && tag.chars().all(|letter| letter.is_ascii_alphanumeric()))?;
    check_free(world, &tag, own)?;
    Ok(tag.into())
}

/// The name's initials, or else its first letters.
fn suggest_tag(world: &World, name: &str) -> Option<Key> {
    let initials: String = name.split(' ').filter_map(|word| word.chars().next()).take(*TAG_CHARS.end()).collect();
    let opening: String = name.chars().filter(char::is_ascii_alphanumeric).take(*TAG_CHARS.end()).collect();
    check_tag(world, &initials, None).or_else(|_| check_tag(world, &opening, None)).ok()
}

pub(super) fn set_tag(world: &mut World, leader: MobileId, words: VerbInput) -> Outcome {
    let id = own_guild(world, leader, Rank::Leader)?;
    let tag = check_tag(world, words.text, Some(id))?;
    contact::publish_line(world, leader, &tag)?;
    tell_members(world, id, TAGGED.with("tag", &tag));
    records::remove_from_index(world, id);
    guild_mut(world, id)?.tag = tag;
    records::add_to_index(world, id);
    reshow_members(world, records::online_members(world, id));
    Ok(())
}

/// A few at a time, since each is shown to all who are near, and a whole guild may stand in one square.
pub(super) fn reshow_members(world: &mut World, members: Vec<MobileId>) {
    world.a_few_at_a_time(members, World::reshow_with_followers);
}

fn may_disband(world: &World, leader: MobileId) -> Outcome<GuildId> {
    let id = own_guild(world, leader, Rank::Leader)?;
    for &member in guild(world, id)?.members.keys() {
        members::may_leave(world, id, member)?;
    }
    Ok(id)
}

pub(super) fn offer_to_disband(world: &mut World, leader: MobileId, _: VerbInput) -> Outcome {
    let id = may_disband(world, leader)?;
    world.confirm(leader, DISBAND_TITLE, REALLY.with("guild", records::name_of(world, id)), move |world| {
        let id = may_disband(world, leader)?;
        disband(world, id)
    })
}

/// The treasury goes to the leader's bank.
pub(super) fn disband(world: &mut World, id: GuildId) -> Outcome {
    let (leader, treasury) = (leader_of(world, id)?, GoldAccount::Guild(id));
    world.move_gold(treasury.clone(), GoldAccount::Bank(leader), world.balance(&treasury))?;
    erase(world, id)
}

/// Whatever is left in the treasury leaves the world.
pub(super) fn erase(world: &mut World, id: GuildId) -> Outcome {
    world.set_balance(GoldAccount::Guild(id), Default::default(), LedgerReason::DELETED_CHARACTERS)?;
    let mut changed = records::online_members(world, id);
    records::remove_from_index(world, id);
    let Some(gone) = world.tables.guilds.guilds.remove(&id) else { return Ok(()) };
    for &member in gone.members.keys() {
        world.mobile_mut_untracked(member)?.guild = None;
    }
    let news = DISBANDED.with("guild", &gone.name);
    let (here, away): (Vec<MobileId>, Vec<MobileId>) = gone.members.keys().partition(|&&id| world.is_connected(id));
    world.send_to(&here, Event::Notice(news.clone().into()));
    world.a_few_at_a_time(away, move |world, member| world.tell_or_keep(member, news.clone()));
    for &other in gone.pacts.keys() {
        guild_mut(world, other)?.pacts.remove(&id);
        tell_members(world, other, DISBANDED.with("guild", &gone.name));
        changed.extend(records::online_members(world, other));
    }
    holdings::let_go_where(world, |holding| holding.guild == id);
    reshow_members(world, changed);
    Ok(())
}
