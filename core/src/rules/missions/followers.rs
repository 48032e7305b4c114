//! Steps that ask for a follower of some standing. One that the player has already counts.

use crate::{
    content::missions::FollowerGoal,
    model::{Key, Mobile, MobileId},
    rules::followers,
    world::World,
};

/// Stabled ones count too.
pub(super) fn has_such_a_follower(world: &World, player: MobileId, wanted: &FollowerGoal, of: &[Key]) -> bool {
    followers::owned(world, player).any(|it| (of.is_empty() || of.contains(&it.template)) && fits(it, wanted))
}

fn fits(follower: &Mobile, wanted: &FollowerGoal) -> bool {
    let career = follower.career();
    !follower.is_summon()
        && career.level() >= wanted.level
        && career.points_spent() >= wanted.points_spent
        && career.abilities().len() >= wanted.abilities
        && career.generation() >= wanted.generation
        && career.traits().len() >= wanted.traits
        && (career.colour().is_some() || !wanted.rare_colour)
}
