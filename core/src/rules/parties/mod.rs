//! Parties, and walking and fighting beside another player. Other rules ask `World::stance` and `party_members`.

mod assisting;
mod following;
mod marching;
mod membership;
mod roster;
pub mod state;
mod talk;
mod verbs;

use super::{
    module::{MenuItem, RuleModule},
    verb::Verb,
};
use crate::{
    model::{EntityId, MobileId},
    protocol::{Command, Outcome, PartyAction},
    world::{Allegiance, GameEvent, VIEW_RANGE, World},
};

crate::messages! {
    ADD_MEMBER("party-menu-add", cliloc 3000197) = "Add Party Member";
    FOLLOW("party-menu-follow") = "Follow";
    ASSIST("party-menu-assist") = "Assist";
}

pub struct Parties;

impl RuleModule for Parties {
    fn verbs(&self) -> Vec<&'static Verb> {
        [verbs::VERBS, following::VERBS, assisting::VERBS].into_iter().flatten().collect()
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match *event {
            GameEvent::Stepped { player, .. } => following::stepped(world, player),
            GameEvent::Travelled { traveller, from, way } => following::travelled(world, traveller, from, way),
            GameEvent::SetOut { player, goal } => marching::take_company(world, player, goal),
            GameEvent::Leaving(player) => {
                following::forget(world, player);
                membership::drop_out(world, player)
            }
            _ => Ok(()),
        }
    }

    fn command(&self, world: &mut World, player: MobileId, command: &Command) -> Option<Outcome> {
        let Command::Party(action) = command else { return None };
        let outcome = match *action {
            PartyAction::Invite(guest) => membership::invite_or_ask_whom(world, player, guest),
            PartyAction::Remove(member) => membership::remove_or_ask_whom(world, player, member),
            PartyAction::Accept(inviter) => membership::answer(world, player, &world.definite_name(inviter), true),
            PartyAction::Decline(inviter) => membership::answer(world, player, &world.definite_name(inviter), false),
            PartyAction::Say(ref text) => talk::say(world, player, text),
            PartyAction::Tell(member, ref text) => talk::tell(world, player, member, text),
            PartyAction::ShareCorpse(shares) => membership::share_corpse(world, player, shares),
        };
        if outcome.is_err() {
            // A UO client counts itself a member as soon as it accepts.
            roster::send_to(world, player);
        }
        Some(outcome)
    }

    fn menu(&self, world: &World, player: MobileId, target: EntityId, menu: &mut Vec<MenuItem>) {
        let Some(other) = target.mobile().filter(|&other| other != player && world.is_online(other)) else { return };
        if world.stance(player, other) == Allegiance::Party {
            menu.push(MenuItem::new(FOLLOW, VIEW_RANGE, move |world| following::start(world, player, other)));
            menu.push(MenuItem::new(ASSIST, VIEW_RANGE, move |world| assisting::assist(world, player, other)));
        } else if membership::may_invite(world, player, other).is_ok() {
            let invite = Command::Party(PartyAction::Invite(Some(other)));
            menu.push(MenuItem::command(ADD_MEMBER, VIEW_RANGE, player, invite));
        }
    }

    fn audit(&self, world: &World, faults: &mut Vec<String>) {
        for (&id, party) in &world.tables.parties.parties {
            let is_member = |&member: &MobileId| {
                world.is_online(member) && world.mobile(member).is_ok_and(|mobile| mobile.party == Some(id))
            };
            if party.members.len() < 2 || !party.members.iter().all(is_member) {
                faults.push(format!("a party lists {:?}, who are not two or more of its members", party.members));
            }
        }
    }
}
