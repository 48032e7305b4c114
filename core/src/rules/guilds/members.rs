//! Joining, leaving, and ranks.

use std::time::Duration;

use super::{
    founding::{self, HAVE_ONE, mark},
    holdings,
    records::{guild, guild_mut, membership, name_of, own_guild, rank_in, rank_name, tell_members},
    state::{Pact, Rank},
};
use crate::{
    model::{GuildId, Mobile, MobileId, words},
    protocol::Outcome,
    rules::{
        allowances,
        contact::{self, offers},
        naming,
        verb::VerbInput,
    },
    world::World,
};

crate::messages! {
    HAS_ONE("guild-has-one") = "{ $player } is in a guild already.";
    FULL("guild-full") = "A guild has { $most } members at most.";
    INVITED("guild-invited") = "You invite { $player } to your guild.";
    INVITATION("guild-invitation") =
        "{ $player } invites you to the guild { $guild }. Type `guild accept` or `guild decline`.";
    JOIN_WAR_TITLE("guild-join-war-title") = "Join a guild at war";
    JOIN_WAR("guild-join-war-question") =
        "{ $guild } is at war with { $guilds }, whose members may attack you on Felucca, in town too. Join it?";
    NOT_JOINING("guild-not-joining") = "{ $player } does not join your guild.";
    LAPSED("guild-invitation-lapsed") = "That invitation no longer holds.";
    JOINED("guild-joined") = "{ $player } joins the guild { $guild }.";
    LEFT("guild-left") = "{ $player } leaves the guild { $guild }.";
    EXPELLED("guild-expelled") = "{ $officer } has put you out of the guild { $guild }.";
    LEAVE_TITLE("guild-leave-title") = "Leave the guild";
    LEAVE_TO("guild-leave-question") =
        "Leave the guild and its treasury to { $player }? `guild lead NAME` picks another leader.";
    IN_BATTLE("guild-in-battle") = "Nobody leaves a guild at war within two minutes of being hurt.";
    NOT_A_MEMBER("guild-not-a-member") = "{ $player } is not in your guild.";
    NOT_BELOW_YOU("guild-not-below-you") = "{ $player } does not rank below you.";
    TOO_HIGH("guild-rank-too-high") = "You can raise nobody to your own rank.";
    LEADS_ONE("guild-heir-leads-one") = "A character on the account of { $player } leads another guild.";
    LOWEST("guild-rank-lowest") = "{ $player } has the lowest rank already.";
    RANKED("guild-ranked") = "{ $player } now has the rank of { $rank } in { $guild }.";
    HAND_ON_TITLE("guild-hand-on-title") = "Hand the guild on";
    HAND_ON("guild-hand-on-question") = "Make { $player } the leader, with the treasury? You become an officer.";
}

/// The kind of offer that an invitation is.
const INVITE: &str = "guild";
/// Leaving sooner would turn an enemy's next blow into a crime.
const BATTLE_LASTS: Duration = Duration::from_secs(120);

fn may_invite(world: &World, officer: MobileId, guest: MobileId) -> Outcome<GuildId> {
    let (id, most) = (own_guild(world, officer, Rank::Officer)?, world.settings().ultima.social.guild_size.0 as usize);
    HAS_ONE.with("player", world.definite_name(guest)).when(membership(world, guest).is_some())?;
    FULL.with("most", most).when(guild(world, id)?.members.len() >= most)?;
    Ok(id)
}

/// With those of wars that are agreed but not begun.
fn enemies(world: &World, id: GuildId) -> Outcome<Vec<GuildId>> {
    let wars = guild(world, id)?.pacts.iter().filter(|(_, pact)| matches!(pact, Pact::War { .. }));
    Ok(wars.map(|(&enemy, _)| enemy).collect())
}

pub(super) fn invite(world: &mut World, officer: MobileId, words: VerbInput) -> Outcome {
    let guest = naming::character(world, officer, words.text)?;
    let (id, name) = (may_invite(world, officer, guest)?, world.definite_name(guest));
    let on_answer =
        offers::or_tell(officer, NOT_JOINING.with("player", &name), move |world| take_up(world, id, officer, guest));
    offers::make(world, officer, guest, INVITE, on_answer)?;
    world.tell(officer, INVITED.with("player", name));
    world.tell(guest, INVITATION.with("player", world.definite_name(officer)).with("guild", name_of(world, id)));
    Ok(())
}

/// A bare `accept` may have been meant for another offer, so it never takes anyone into a war by itself.
fn take_up(world: &mut World, id: GuildId, officer: MobileId, guest: MobileId) -> Outcome {
    let wars = enemies(world, id)?;
    if wars.is_empty() {
        return join(world, id, officer, guest);
    }
    let names: Vec<_> = wars.iter().map(|&enemy| name_of(world, enemy)).collect();
    let question = JOIN_WAR.with("guild", name_of(world, id)).with("guilds", words::listed(&names, "and"));
    world.confirm(guest, JOIN_WAR_TITLE, question, move |world| {
        LAPSED.unless(enemies(world, id).is_ok_and(|now| now.iter().all(|enemy| wars.contains(enemy))))?;
        join(world, id, officer, guest)
    })
}

pub(super) fn is_invited(world: &World, player: MobileId) -> bool {
    !offers::senders(world, player, Some(INVITE)).is_empty()
}

pub(super) fn accept(world: &mut World, guest: MobileId, words: VerbInput) -> Outcome {
    offers::answer(world, guest, Some(INVITE), words.text, true)
}

pub(super) fn decline(world: &mut World, guest: MobileId, words: VerbInput) -> Outcome {
    offers::answer(world, guest, Some(INVITE), words.text, false)
}

fn join(world: &mut World, id: GuildId, officer: MobileId, guest: MobileId) -> Outcome {
    HAVE_ONE.when(membership(world, guest).is_some())?;
    LAPSED.unless(rank_in(world, id, officer) >= Some(Rank::Officer))?;
    may_invite(world, officer, guest)?;
    guild_mut(world, id)?.members.insert(guest, Rank::Recruit);
    tell_members(world, id, JOINED.with("player", world.definite_name(guest)).with("guild", name_of(world, id)));
    mark(world, guest, Some(id))
}

pub(super) fn leave(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let id = own_guild(world, player, Rank::Recruit)?;
    if rank_in(world, id, player) != Some(Rank::Leader) {
        return remove(world, id, player);
    }
    let Some(heir) = next_in_line(world, id) else { return founding::offer_to_disband(world, player, words) };
    world.confirm(player, LEAVE_TITLE, LEAVE_TO.with("player", world.definite_name(heir)), move |world| {
        may_still_hand_on(world, id, player, heir)?;
        remove(world, id, player)?;
        make_leader(world, id, heir)
    })
}

pub(super) fn expel(world: &mut World, officer: MobileId, words: VerbInput) -> Outcome {
    let (id, member, _) = subordinate(world, officer, words)?;
    remove(world, id, member)?;
    world
        .tell_or_keep(member, EXPELLED.with("officer", world.definite_name(officer)).with("guild", name_of(world, id)));
    Ok(())
}

pub(super) fn may_leave(world: &World, id: GuildId, member: MobileId) -> Outcome {
    let was_just_hurt =
        world.mobile(member)?.fighter.last_hurt().is_some_and(|at| world.now().since(at) < BATTLE_LASTS);
    let is_at_war = enemies(world, id)?.into_iter().any(|enemy| !world.tables.guilds.is_war_to_come(id, enemy));
    IN_BATTLE.when(was_just_hurt && is_at_war)
}

fn remove(world: &mut World, id: GuildId, member: MobileId) -> Outcome {
    may_leave(world, id, member)?;
    tell_members(world, id, LEFT.with("player", world.definite_name(member)).with("guild", name_of(world, id)));
    guild_mut(world, id)?.members.remove(&member);
    holdings::let_go_where(world, |holding| holding.owner == member);
    mark(world, member, None)
}

/// The officer's guild, and the named member with their rank, which is below the officer's.
fn subordinate(world: &World, officer: MobileId, words: VerbInput) -> Outcome<(GuildId, MobileId, Rank)> {
    let (id, member) = (own_guild(world, officer, Rank::Officer)?, naming::character(world, officer, words.text)?);
    let name = world.definite_name(member);
    let rank = rank_in(world, id, member).ok_or_else(|| NOT_A_MEMBER.with("player", &name))?;
    NOT_BELOW_YOU.with("player", name).unless(Some(rank) < rank_in(world, id, officer))?;
    Ok((id, member, rank))
}

pub(super) fn promote(world: &mut World, officer: MobileId, words: VerbInput) -> Outcome {
    let (id, member, rank) = subordinate(world, officer, words)?;
    let raised = match rank {
        Rank::Recruit => Rank::Member,
        Rank::Member => Rank::Officer,
        Rank::Officer | Rank::Leader => Rank::Leader,
    };
    TOO_HIGH.unless(Some(raised) < rank_in(world, id, officer))?;
    set_rank(world, id, officer, member, raised)
}

pub(super) fn demote(world: &mut World, officer: MobileId, words: VerbInput) -> Outcome {
    let (id, member, rank) = subordinate(world, officer, words)?;
    LOWEST.with("player", world.definite_name(member)).when(rank == Rank::Recruit)?;
    set_rank(world, id, officer, member, if rank == Rank::Member { Rank::Recruit } else { Rank::Member })
}

fn set_rank(world: &mut World, id: GuildId, by: MobileId, member: MobileId, rank: Rank) -> Outcome {
    guild_mut(world, id)?.members.insert(member, rank);
    let news = RANKED.with("player", world.definite_name(member)).with("guild", name_of(world, id));
    let news = news.with("rank", rank_name(rank));
    world.tell(by, news.clone());
    contact::notify(world, by, member, news);
    world.reshow(member);
    Ok(())
}

pub(super) fn hand_on(world: &mut World, leader: MobileId, words: VerbInput) -> Outcome {
    own_guild(world, leader, Rank::Leader)?;
    let (id, heir, _) = subordinate(world, leader, words)?;
    world.confirm(leader, HAND_ON_TITLE, HAND_ON.with("player", world.definite_name(heir)), move |world| {
        may_still_hand_on(world, id, leader, heir)?;
        let leads_another =
            |&own: &MobileId| matches!(membership(world, own), Some((other, Rank::Leader)) if other != id);
        let is_a_leader = allowances::household(world, heir).iter().any(leads_another);
        LEADS_ONE.with("player", world.definite_name(heir)).when(is_a_leader)?;
        set_rank(world, id, leader, leader, Rank::Officer)?;
        make_leader(world, id, heir)
    })
}

/// Time passes while the leader is asked.
fn may_still_hand_on(world: &World, id: GuildId, leader: MobileId, heir: MobileId) -> Outcome {
    let still_holds = own_guild(world, leader, Rank::Leader)? == id && rank_in(world, id, heir).is_some();
    NOT_A_MEMBER.with("player", world.definite_name(heir)).unless(still_holds)
}

/// The highest in rank below the leader, and among those the oldest character.
fn next_in_line(world: &World, id: GuildId) -> Option<MobileId> {
    let others = guild(world, id).ok()?.members.iter().filter(|&(_, &rank)| rank != Rank::Leader);
    others.rev().max_by_key(|&(_, &rank)| rank).map(|(&heir, _)| heir)
}

/// The heir is bound by nothing that the last leader proposed, and is told even if they ignore that one.
fn make_leader(world: &mut World, id: GuildId, heir: MobileId) -> Outcome {
    let guild = guild_mut(world, id)?;
    guild.members.insert(heir, Rank::Leader);
    guild.proposals.clear();
    let news = RANKED.with("player", world.definite_name(heir)).with("guild", name_of(world, id));
    world.tell_or_keep(heir, news.with("rank", rank_name(Rank::Leader)));
    world.reshow(heir);
    Ok(())
}

pub(super) fn character_deleted(world: &mut World, gone: &Mobile) -> Outcome {
    let Some(id) = gone.guild else { return Ok(()) };
    holdings::let_go_where(world, |holding| holding.owner == gone.id);
    if guild_mut(world, id)?.members.remove(&gone.id) != Some(Rank::Leader) {
        return Ok(());
    }
    match next_in_line(world, id) {
        Some(heir) => make_leader(world, id, heir),
        None => founding::erase(world, id),
    }
}
