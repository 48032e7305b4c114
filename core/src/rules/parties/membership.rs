//! Joining and leaving a party. It begins when the first invitation is accepted, and ends when one member is left.

use std::collections::BTreeSet;

use super::{roster, state::Party};
use crate::{
    model::{MobileId, PartyId},
    protocol::{Event, Message, Outcome, Target},
    rules::contact::offers,
    world::{Allegiance, CursorSpec, World},
};

crate::messages! {
    TURNED_OFF("party-turned-off") = "There are no parties in this world.";
    pub(super) NO_PARTY("party-none") = "You are in no party. Type `party invite NAME` to begin one.";
    NOT_LEADER("party-not-leader") = "Only { $leader }, who leads the party, can do that.";
    pub(super) NOT_A_MEMBER("party-not-a-member") = "{ $player } is not in your party.";
    NOT_A_PLAYER("party-not-a-player") = "Only another player can join a party. Your followers come with you.";
    HAS_A_PARTY("party-has-one") = "{ $player } is in a party already.";
    FULL("party-full") = "A party has { $most } members at most.";
    WHOM_TO_ADD("party-whom-to-add", cliloc 1005454) = "Who would you like to add to your party?";
    WHOM_TO_REMOVE("party-whom-to-remove", cliloc 1005455) = "Who would you like to remove from your party?";
    INVITED("party-invited") = "You invite { $player } to your party.";
    INVITATION("party-invitation") = "{ $player } invites you to a party. Type `party accept` or `party decline`.";
    NOT_JOINING("party-not-joining") = "{ $player } does not join your party.";
    LAPSED("party-invitation-lapsed") = "That invitation no longer holds.";
    JOINED("party-joined") = "{ $player } joins the party.";
    WELCOME("party-welcome") =
        "You join the party of { $leader }, whose `go` now takes you along. Type `party say TEXT` to talk to it.";
    LEFT("party-left") = "{ $player } leaves the party.";
    YOU_LEFT("party-you-left") = "You are no longer in the party.";
    ENDED("party-ended") = "The party is over.";
    LEADS("party-leads") = "{ $player } now leads the party.";
    SHARING("party-sharing-corpse") = "Your party may take from your corpse.";
    NOT_SHARING("party-not-sharing-corpse") = "Your party may not take from your corpse.";
}

/// The kind of offer that an invitation is.
const INVITE: &str = "party";

pub(super) fn party_mut(world: &mut World, player: MobileId) -> Outcome<&mut Party> {
    let id = world.mobile(player)?.party.ok_or(NO_PARTY)?;
    Ok(world.tables.parties.parties.get_mut(&id).ok_or(NO_PARTY)?)
}

fn must_lead(world: &World, player: MobileId) -> Outcome {
    let &leader = world.party_members(player).first().ok_or(NO_PARTY)?;
    NOT_LEADER.with("leader", world.definite_name(leader)).unless(leader == player)
}

pub(super) fn must_be_fellow(world: &World, player: MobileId, other: MobileId) -> Outcome {
    NO_PARTY.when(world.party_members(player).is_empty())?;
    let is_fellow = world.stance(player, other) == Allegiance::Party && world.is_online(other);
    NOT_A_MEMBER.with("player", world.definite_name(other)).unless(is_fellow)
}

fn tell_all(world: &mut World, members: &[MobileId], news: Message) {
    world.send_to(members, Event::Notice(news.into()));
}

pub(super) fn may_invite(world: &World, inviter: MobileId, guest: MobileId) -> Outcome {
    let (most, size) = (world.settings().ultima.social.party_size.0 as usize, world.party_members(inviter).len());
    TURNED_OFF.when(most < 2)?;
    NOT_A_PLAYER.unless(guest != inviter && world.mobile(guest)?.is_player())?;
    if size > 0 {
        must_lead(world, inviter)?;
    }
    HAS_A_PARTY.with("player", world.definite_name(guest)).when(world.mobile(guest)?.party.is_some())?;
    FULL.with("most", most).when(size >= most)
}

/// Runs at once if a player is given, and else once a cursor has picked one.
fn with_player(
    world: &mut World,
    player: MobileId,
    given: Option<MobileId>,
    prompt: Message,
    act: fn(&mut World, MobileId, MobileId) -> Outcome,
) -> Outcome {
    if let Some(other) = given {
        return act(world, player, other);
    }
    let cursor = CursorSpec::new(prompt).preferring(|world, _, it| it.mobile().is_some_and(|it| world.is_online(it)));
    world.pick(player, cursor, move |world, target: Target| act(world, player, target.mobile().ok_or(NOT_A_PLAYER)?))
}

pub(super) fn invite_or_ask_whom(world: &mut World, inviter: MobileId, guest: Option<MobileId>) -> Outcome {
    with_player(world, inviter, guest, WHOM_TO_ADD, invite)
}

pub(super) fn remove_or_ask_whom(world: &mut World, player: MobileId, member: Option<MobileId>) -> Outcome {
    with_player(world, player, member, WHOM_TO_REMOVE, remove)
}

fn invite(world: &mut World, inviter: MobileId, guest: MobileId) -> Outcome {
    may_invite(world, inviter, guest)?;
    let name = world.definite_name(guest);
    let on_answer =
        offers::or_tell(inviter, NOT_JOINING.with("player", &name), move |world| join(world, inviter, guest));
    offers::make(world, inviter, guest, INVITE, on_answer)?;
    world.tell(inviter, INVITED.with("player", name));
    world.tell(guest, INVITATION.with("player", world.definite_name(inviter)));
    world.send(guest, Event::PartyInvitation(inviter));
    Ok(())
}

/// The inviter's name may be empty.
pub(super) fn answer(world: &mut World, guest: MobileId, inviter: &str, accepts: bool) -> Outcome {
    offers::answer(world, guest, Some(INVITE), inviter, accepts)
}

fn join(world: &mut World, inviter: MobileId, guest: MobileId) -> Outcome {
    LAPSED.unless(world.is_online(inviter))?;
    may_invite(world, inviter, guest)?;
    let id = match world.mobile(inviter)?.party {
        Some(id) => id,
        None => begin(world, inviter)?,
    };
    let others = world.party_members(inviter).to_vec();
    party_mut(world, inviter)?.members.push(guest);
    world.mobile_mut_untracked(guest)?.party = Some(id);

    tell_all(world, &others, JOINED.with("player", world.definite_name(guest)));
    world.tell(guest, WELCOME.with("leader", world.definite_name(inviter)));
    world.show_change_of_side(guest);
    roster::send_to_all(world, id);
    Ok(())
}

fn begin(world: &mut World, leader: MobileId) -> Outcome<PartyId> {
    world.tables.parties.last_id += 1;
    let id = PartyId(world.tables.parties.last_id);
    world.mobile_mut_untracked(leader)?.party = Some(id);
    let party = Party { members: vec![leader], staying: BTreeSet::new(), sharing_corpses: BTreeSet::new() };
    world.tables.parties.parties.insert(id, party);
    roster::keep_current(world, id, Vec::new());
    Ok(id)
}

fn remove(world: &mut World, player: MobileId, member: MobileId) -> Outcome {
    NO_PARTY.when(world.party_members(player).is_empty())?;
    if member != player {
        must_lead(world, player)?;
        must_be_fellow(world, player, member)?;
    }
    drop_out(world, member)
}

/// Does nothing for one who is in no party.
pub(super) fn drop_out(world: &mut World, player: MobileId) -> Outcome {
    let Some(id) = world.mobile(player)?.party else { return Ok(()) };
    let party = party_mut(world, player)?;
    let was_leader = party.members[0] == player;
    party.members.retain(|&member| member != player);
    party.staying.remove(&player);
    party.sharing_corpses.remove(&player);
    let others = party.members.clone();

    release(world, player, YOU_LEFT)?;
    tell_all(world, &others, LEFT.with("player", world.definite_name(player)));
    if let [last] = others[..] {
        world.tables.parties.parties.remove(&id);
        return release(world, last, ENDED);
    }
    if was_leader {
        tell_all(world, &others, LEADS.with("player", world.definite_name(others[0])));
    }
    roster::send_to_all(world, id);
    Ok(())
}

fn release(world: &mut World, player: MobileId, news: Message) -> Outcome {
    world.mobile_mut_untracked(player)?.party = None;
    if let Some(ticket) = world.tables.parties.taken_along.remove(&player) {
        world.end_activity_of(player, ticket);
    }
    world.tell(player, news);
    world.show_change_of_side(player);
    roster::send_to(world, player);
    Ok(())
}

pub(super) fn pass_lead(world: &mut World, leader: MobileId, successor: MobileId) -> Outcome {
    must_lead(world, leader)?;
    must_be_fellow(world, leader, successor)?;
    let members = &mut party_mut(world, leader)?.members;
    members.retain(|&member| member != successor);
    members.insert(0, successor);
    let members = members.clone();
    tell_all(world, &members, LEADS.with("player", world.definite_name(successor)));
    roster::send_to_all(world, world.mobile(leader)?.party.ok_or(NO_PARTY)?);
    Ok(())
}

pub(super) fn share_corpse(world: &mut World, player: MobileId, shares: bool) -> Outcome {
    let sharing = &mut party_mut(world, player)?.sharing_corpses;
    if shares {
        sharing.insert(player);
    } else {
        sharing.remove(&player);
    }
    world.tell(player, if shares { SHARING } else { NOT_SHARING });
    Ok(())
}
