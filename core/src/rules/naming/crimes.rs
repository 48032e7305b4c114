//! A name that could mean something else never leads a player into a crime.

use super::{NameMatch, fit, matching::wanted_words};
use crate::{
    model::{EntityId, Facet, Mobile, MobileId, Notoriety, words},
    protocol::{Outcome, TargetIntent},
    world::World,
};

crate::messages! {
    INNOCENT("naming-innocent") =
        "\"{ $name }\" would mean { $target }, and to attack them is a crime. If you mean to, name them as { $id }.";
    OUTLAW("naming-outlaw") =
        "\"{ $name }\" would mean { $target }, and to help them is a crime. If you mean to, name them as { $id }.";
}

/// Whether it is a crime for the player to harm or help that one.
pub fn is_crime(world: &World, player: MobileId, thing: EntityId, intent: TargetIntent) -> bool {
    let Some(other) = thing.mobile().and_then(|id| world.mobile(id).ok()) else { return false };
    let side = world.principal(other);
    if side.id == player || world.authority(player).is_staff() {
        return false;
    }
    let colour = world.notoriety(Some(player), other);
    match intent {
        // On Trammel the attack is refused, which says more.
        TargetIntent::Harmful if side.is_player() && other.position.facet == Facet::Trammel => false,
        TargetIntent::Harmful => colour == Notoriety::Innocent,
        TargetIntent::Helpful => side.is_player() && matches!(colour, Notoriety::Criminal | Notoriety::Murderer),
        TargetIntent::Neutral => false,
    }
}

/// Whether the words can mean nothing but that one. Players choose their own names and their pets', so theirs is sure
/// only when it is typed whole and is no word for a creature.
fn is_sure(world: &World, player: MobileId, name: &str, other: &Mobile) -> bool {
    let Some(wanted) = wanted_words(world, player, name) else { return true };
    let own_name = [other.name.to_lowercase()];
    if !world.principal(other).is_player() {
        return fit(&wanted, &own_name) != Some(NameMatch::Beginning);
    }
    let is_a_kind = world.content.mobiles.iter().any(|(id, template)| {
        let kind = template.name.as_deref().unwrap_or_default().to_lowercase();
        fit(&wanted, &[id.to_string(), kind]).is_some()
    });
    words::split(&other.name).eq(wanted) && !is_a_kind
}

/// Whether the player should be asked before the thing that a name found is harmed or helped.
pub fn is_doubtful(world: &World, player: MobileId, name: &str, thing: EntityId, intent: TargetIntent) -> bool {
    let other = thing.mobile().and_then(|id| world.mobile(id).ok());
    is_crime(world, player, thing, intent) && other.is_some_and(|other| !is_sure(world, player, name, other))
}

pub(super) fn check(world: &World, player: MobileId, name: &str, thing: EntityId, intent: TargetIntent) -> Outcome {
    let Some(other) = thing.mobile().filter(|_| is_doubtful(world, player, name, thing, intent)) else { return Ok(()) };
    let refusal = if intent == TargetIntent::Harmful { INNOCENT } else { OUTLAW };
    Err(refusal.with("name", name).with("target", world.definite_name(other)).with("id", other).into())
}
