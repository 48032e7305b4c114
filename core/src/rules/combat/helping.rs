//! Whom a player may heal or strengthen. Help needs no consent, so it must be no way to hinder.

use super::fights::{foes, is_invulnerable, opponent};
use crate::{
    model::MobileId,
    protocol::Outcome,
    rules::contact,
    world::{Allegiance, World},
};

crate::messages! {
    NOT_WANTED("combat-help-not-wanted") = "{ $patient } wants no help from you.";
    ANOTHERS_FOE("combat-help-anothers-foe") = "{ $patient } is in another player's fight.";
}

pub fn may_help(world: &World, helper: MobileId, patient: MobileId) -> Outcome {
    let is_a_players = |id| world.mobile(id).is_ok_and(|it| world.principal(it).is_player());
    if !is_a_players(helper) || world.authority(helper).is_staff() {
        return Ok(());
    }
    let helped = world.mobile(patient)?;
    let (not_wanted, side) = (NOT_WANTED.with("patient", helped.definite_name()), world.principal(helped));
    if side.is_player() {
        return not_wanted.when(contact::ignores(world, side.id, helper));
    }
    not_wanted.when(is_invulnerable(world, helped))?;
    let is_an_outsider =
        |id| is_a_players(id) && !matches!(world.stance(helper, id), Allegiance::Own | Allegiance::Party);
    let is_anothers = opponent(helped).into_iter().chain(foes(world, patient)).any(is_an_outsider);
    ANOTHERS_FOE.with("patient", helped.definite_name()).when(is_anothers)
}
