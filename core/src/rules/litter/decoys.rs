//! A crate that a stranger left standing catches nothing that was meant for a servant's, or for the player's own.

use super::owners;
use crate::{
    model::{ItemId, MobileId},
    protocol::Outcome,
    rules::{allowances, land, servants},
    world::{Allegiance, RootPlace, World},
};

crate::messages! {
    A_STRANGERS("litter-a-strangers") = "{ $owner } left { $piece } here, and no servant keeps it. Use `trade` to hand things over.";
}

pub(super) fn may_fill(world: &World, player: MobileId, item: ItemId) -> Outcome {
    let RootPlace::Ground(outermost, at) = world.root(item)? else { return Ok(()) };
    let piece = world.item(outermost)?;
    let template = world.item_template(piece);
    let holds_things = template.container.is_some() || template.vessel.is_some();
    // A servant and a padlock each have rules of their own.
    let is_in_care = world.containers_of(item).chain([item]).any(|it| servants::keeper_of(world, it).is_some());
    if !holds_things || !owners::is_standing(world, piece) || is_in_care || piece.keyholder().is_some() {
        return Ok(());
    }
    let landholder = || land::plot_at(world, at).map(|plot| plot.holder());
    let Some(owner) = owners::owner(world, outermost).or_else(landholder) else { return Ok(()) };
    let is_trusted = allowances::household(world, player).contains(&owner)
        || matches!(world.stance(player, owner), Allegiance::Party | Allegiance::Ally)
        || land::has_right(world, player, at)
        || world.authority(player).is_staff();
    A_STRANGERS
        .with("owner", world.definite_name(owner))
        .with("piece", world.definite_name(outermost))
        .unless(is_trusted)
}
