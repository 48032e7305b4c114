//! `follow NAME`: walking at another player's heels.

use super::{marching, state::Following};
use crate::{
    model::{MobileId, Position},
    protocol::{Command, Outcome, SpeechKind},
    rules::{
        combat, contact,
        module::RuleModule,
        movement::{self, StepResult},
        pets::Pets,
        refusals::OUT_OF_SIGHT,
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::{TravelMethod, VIEW_RANGE, World},
};

crate::messages! {
    NO_PLAYER("follow-no-player") = "You see no player called \"{ $name }\".";
    UNWANTED("follow-unwanted") = "{ $player } does not want your company.";
    TOO_MANY("follow-too-many") = "{ $most } players follow { $player } already.";
    STARTED("follow-started") = "You follow { $player }. A step of your own, or `unfollow`, ends that.";
    FOLLOWED("follow-followed") = "{ $player } follows you.";
    STOPPED("follow-stopped") = "You no longer follow { $player }.";
    NOT_FOLLOWING("follow-not-following") = "You follow nobody.";
}

const AT_HEEL: u16 = 2;
const MAX_FOLLOWING_ONE: usize = 20;

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::COMPANY.verb(
        &["follow"],
        "follow NAME",
        "Walks with a player in view, also through a gate. Alone or as follow me, it is an order to your follower.",
        follow,
    ),
    HelpTopic::COMPANY.verb(&["unfollow"], "unfollow", "Stops walking with another player.", |world, player, _| {
        NOT_FOLLOWING.unless(world.tables.parties.following.contains_key(&player))?;
        stop(world, player);
        Ok(())
    }),
];

fn follow(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let named = world.character_named(words.text).filter(|&it| it != player && world.is_in_view(player, it.into()));
    if let Some(leader) = named {
        return start(world, player, leader);
    }
    let order = format!("{} {}", words.verb, words.text);
    let is_player = world.character_named(words.text).is_some();
    NO_PLAYER.with("name", words.text).when(is_player || !Pets.understands(world, player, &order))?;
    world.enqueue(player, Command::Say { text: order, manner: SpeechKind::Say, hue: 0, keywords: Vec::new() });
    Ok(())
}

pub(super) fn start(world: &mut World, player: MobileId, leader: MobileId) -> Outcome {
    let name = world.definite_name(leader);
    OUT_OF_SIGHT.unless(world.is_in_view(player, leader.into()))?;
    UNWANTED.with("player", &name).when(contact::ignores(world, leader, player))?;
    let is_crowded = followers_of(world, leader).len() >= MAX_FOLLOWING_ONE;
    TOO_MANY.with("player", &name).with("most", MAX_FOLLOWING_ONE).when(is_crowded)?;

    let was_following = unlink(world, player) == Some(leader);
    let following = Following { leader, led_to: world.position_of(player)? };
    world.tables.parties.following.insert(player, following);
    world.tables.parties.followed.insert((leader, player));
    world.tell(player, STARTED.with("player", name));
    if !was_following && world.can_see(leader, world.mobile(player)?) {
        contact::notify(world, player, leader, FOLLOWED.with("player", world.definite_name(player)));
    }
    catch_up(world, player)
}

fn unlink(world: &mut World, player: MobileId) -> Option<MobileId> {
    let leader = world.tables.parties.following.remove(&player)?.leader;
    world.tables.parties.followed.remove(&(leader, player));
    Some(leader)
}

pub(super) fn stop(world: &mut World, player: MobileId) {
    if let Some(leader) = unlink(world, player) {
        world.tell(player, STOPPED.with("player", world.definite_name(leader)));
    }
}

pub(super) fn forget(world: &mut World, player: MobileId) {
    unlink(world, player);
    world.tables.parties.taken_along.remove(&player);
    for follower in followers_of(world, player) {
        stop(world, follower);
    }
}

pub(super) fn followers_of(world: &World, leader: MobileId) -> Vec<MobileId> {
    let pairs = world.tables.parties.followed.range((leader, MobileId(0))..=(leader, MobileId(u32::MAX)));
    pairs.map(|&(_, follower)| follower).collect()
}

pub(super) fn stepped(world: &mut World, player: MobileId) -> Outcome {
    if world.tables.parties.following.is_empty() {
        return Ok(());
    }
    if let Some(following) = world.tables.parties.following.get(&player)
        && following.led_to != world.position_of(player)?
        && !marching::is_taken_along(world, player)
        && combat::opponent(world.mobile(player)?).is_none()
    {
        stop(world, player);
    }
    for follower in followers_of(world, player) {
        catch_up(world, follower)?;
    }
    Ok(())
}

/// Those who follow come through a gate that stays on the facet. Any other jump loses them.
pub(super) fn travelled(world: &mut World, traveller: MobileId, from: Position, way: TravelMethod) -> Outcome {
    if world.tables.parties.following.is_empty() {
        return Ok(());
    }
    if !marching::is_taken_along(world, traveller) {
        stop(world, traveller);
    }
    let to = world.position_of(traveller)?;
    for follower in followers_of(world, traveller) {
        if marching::is_taken_along(world, follower) {
            continue;
        }
        let was_near = world.position_of(follower)?.is_within(VIEW_RANGE, from);
        let is_coming = way == TravelMethod::Gate && was_near && marching::set_out(world, follower, to)?;
        if !is_coming {
            catch_up(world, follower)?;
        }
    }
    Ok(())
}

fn catch_up(world: &mut World, player: MobileId) -> Outcome {
    if !world.tables.parties.step_due.insert(player) {
        return Ok(());
    }
    let delay = movement::pace(world.mobile(player)?, true);
    if world.manual_clock {
        world.hurry_to(world.now() + delay);
    }
    world.after(delay, move |world| {
        world.tables.parties.step_due.remove(&player);
        let Some(&Following { leader, .. }) = world.tables.parties.following.get(&player) else { return Ok(()) };
        let step = step_after(world, player, leader);
        let has_moved = world.allow_refusal(step) == Some(StepResult::Moving);
        let here = world.position_of(player)?;
        if let Some(following) = world.tables.parties.following.get_mut(&player) {
            following.led_to = here;
        }
        if has_moved { catch_up(world, player) } else { Ok(()) }
    });
    Ok(())
}

fn step_after(world: &mut World, player: MobileId, leader: MobileId) -> Outcome<StepResult> {
    if world.is_busy(player) || !marching::is_free(world, player) {
        return Ok(StepResult::Blocked);
    }
    if !world.is_in_view(player, leader.into()) || contact::ignores(world, leader, player) {
        stop(world, player);
        return Ok(StepResult::Blocked);
    }
    movement::lead_towards(world, player, world.position_of(leader)?, AT_HEEL)
}
