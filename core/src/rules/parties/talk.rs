//! Party talk.

use super::membership::{NO_PARTY, must_be_fellow};
use crate::{
    model::MobileId,
    protocol::{Channel, Outcome},
    rules::speech,
    world::World,
};

pub(super) fn say(world: &mut World, player: MobileId, text: &str) -> Outcome {
    let members = world.party_members(player).to_vec();
    NO_PARTY.when(members.is_empty())?;
    speech::say_on(world, player, Channel::Party, members, text)
}

pub(super) fn tell(world: &mut World, player: MobileId, member: MobileId, text: &str) -> Outcome {
    must_be_fellow(world, player, member)?;
    speech::send_tell(world, player, member, text)
}
