//! One player's `go` takes others along. Each makes the journey as their own, with their own followers and gates.

use std::time::Duration;

use super::{following, membership::party_mut};
use crate::{
    model::{MobileId, Position, words},
    protocol::Outcome,
    rules::{combat, contact, goods::trade, movement},
    world::{VIEW_RANGE, World},
};

crate::messages! {
    COMING("party-coming-along") = "Your leader's `go` takes you along.";
    STAYING("party-staying") = "Your leader's `go` leaves you where you are.";
    SET_OUT("party-set-out") = "You set out with { $leader }. Type `halt` to stay behind.";
    STAYED("party-stayed-idle") = "{ $leader } sets out without you, since you seem to be away. `follow { $leader }` goes along.";
    LEFT_BEHIND("party-left-behind") = "You set out without { $players }.";
}

/// A companion's walk ends this near the goal, so that nobody needs the leader's tile.
const BESIDE: u16 = 2;
/// A leader who stops farther than this from the goal has given the journey up.
const ARRIVED_WITHIN: u16 = 6;
/// A member who has done nothing for so long may not be watching, and is led nowhere.
const AWAY_AFTER: Duration = Duration::from_secs(120);
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// Between two companions' starts, so that their paths are not all sought at once.
const STAGGER: Duration = Duration::from_millis(20);

pub(super) fn come_along(world: &mut World, player: MobileId, comes: bool) -> Outcome {
    let staying = &mut party_mut(world, player)?.staying;
    if comes {
        staying.remove(&player);
    } else {
        staying.insert(player);
    }
    world.tell(player, if comes { COMING } else { STAYING });
    Ok(())
}

pub(super) fn is_taken_along(world: &World, player: MobileId) -> bool {
    world.tables.parties.taken_along.get(&player).is_some_and(|&ticket| world.holds_ticket(player, ticket))
}

/// Nobody is walked away from a fight, a trade, or something that they began themselves.
pub(super) fn is_free(world: &World, player: MobileId) -> bool {
    let is_idle = !world.is_busy(player) || is_taken_along(world, player);
    let is_trading = trade::partner(world, player).is_some();
    is_idle && !is_trading && world.present(player).is_ok_and(|mobile| combat::opponent(mobile).is_none())
}

fn is_away(world: &World, player: MobileId) -> bool {
    world.online_state(player).is_ok_and(|state| world.now().since(state.last_command_at) > AWAY_AFTER)
}

pub(super) fn take_company(world: &mut World, leader: MobileId, goal: Position) -> Outcome {
    following::stop(world, leader);
    let mut company = following::followers_of(world, leader);
    let mut left_behind = Vec::new();
    if let [first, others @ ..] = &world.party_members(leader).to_vec()[..]
        && *first == leader
    {
        let staying = party_mut(world, leader)?.staying.clone();
        let following = company.clone();
        company.retain(|follower| !others.contains(follower) || staying.contains(follower));
        for &member in others.iter().filter(|member| !staying.contains(member)) {
            let is_ready = world.within(VIEW_RANGE, leader, member) && is_free(world, member);
            if is_ready && (following.contains(&member) || !is_away(world, member)) {
                company.push(member);
                continue;
            }
            left_behind.push(world.definite_name(member));
            if is_ready {
                contact::notify(world, leader, member, STAYED.with("leader", world.definite_name(leader)));
            }
        }
    }
    if !left_behind.is_empty() {
        world.narrate(leader, LEFT_BEHIND.with("players", words::listed(&left_behind, "and")));
    }
    let ticket = world.online_state(leader)?.ticket;
    for (companion, place_in_line) in company.into_iter().zip(1..) {
        world.after(STAGGER * place_in_line, move |world| {
            if world.holds_ticket(leader, ticket) && set_out(world, companion, goal)? {
                world.tell(companion, SET_OUT.with("leader", world.definite_name(leader)));
                stop_with_leader(world, companion, leader, ticket, goal)?;
            }
            Ok(())
        });
    }
    Ok(())
}

/// Returns whether the player now walks.
pub(super) fn set_out(world: &mut World, player: MobileId, goal: Position) -> Outcome<bool> {
    let here = world.position_of(player)?;
    if !is_free(world, player) || here.facet != goal.facet || here.is_within(BESIDE, goal) {
        return Ok(false);
    }
    if let Err(refusal) = movement::walk_to(world, player, goal, BESIDE) {
        world.tell_if_refused::<()>(player, Err(refusal));
        return Ok(false);
    }
    let ticket = world.online_state(player)?.ticket;
    world.tables.parties.taken_along.insert(player, ticket);
    Ok(true)
}

fn stop_with_leader(
    world: &mut World,
    companion: MobileId,
    leader: MobileId,
    leaders_ticket: u32,
    goal: Position,
) -> Outcome {
    let own_ticket = world.online_state(companion)?.ticket;
    world.after(CHECK_INTERVAL, move |world| {
        if !world.holds_ticket(companion, own_ticket) {
            return Ok(());
        }
        if world.holds_ticket(leader, leaders_ticket) {
            return stop_with_leader(world, companion, leader, leaders_ticket, goal);
        }
        if !world.position_of(leader).is_ok_and(|at| at.is_within(ARRIVED_WITHIN, goal)) {
            world.end_activity(companion);
        }
        Ok(())
    });
    Ok(())
}
