//! A crate that a stranger left standing catches nothing that was meant for a servant's, or for the player's own.

use super::owners;
use crate::{
    model::{ItemId, MobileId},
    protocol::Outcome,
    rules::land,
    world::{RootPlace, World},
};

crate::messages! {
    A_STRANGERS("litter-a-strangers") = "{ $owner } left { $piece } here, and no servant keeps it. Use `trade` to hand things over.";
}

pub(super) fn may_fill(world: &World, player: MobileId, item: ItemId) -> Outcome {
    let RootPlace::Ground(outermost, at) = world.root(item)? else { return Ok(()) };
    let piece = world.item(outermost)?;
    let template = world.item_template(piece);
    let holds_things = template.container.is_some() || template.vessel.is_some();
    if !holds_things || !owners::is_standing(world, piece) || owners::has_own_rules(world, item) {
        return Ok(());
    }
    let landholder = || land::plot_at(world, at).map(|plot| plot.holder());
    let Some(owner) = owners::owner(world, outermost).or_else(landholder) else { return Ok(()) };
    A_STRANGERS
        .with("owner", world.definite_name(owner))
        .with("piece", world.definite_name(outermost))
        .unless(owners::trusts(world, owner, player, at))
}
