//! Another shape, or a stranger's face. Neither changes the colour of a name, and neither can take the name of
//! someone else.

use std::time::Duration;

use super::{cast::TargetedSpell, lasting, state::LastingEffectKind};
use crate::{
    model::{Hair, MobileId},
    protocol::{Event, Outcome},
    rules::contact,
    world::{VIEW_RANGE, World},
};

crate::messages! {
    MOUNTED("magic-guise-mounted") = "Please dismount first.";
    IN_SHAPE("magic-guise-in-shape") = "in the shape of { $shape }";
    TAKES_SHAPE("magic-guise-takes-shape") = "{ $who } takes the shape of { $shape }.";
    STRANGER("magic-guise-stranger") = "a stranger";
}

pub fn may_change_shape(world: &World, who: MobileId) -> Outcome {
    MOUNTED.when(world.mobile(who)?.mount.is_some())
}

/// `name` is as in `a wolf`.
pub fn change_shape(world: &mut World, cast: &TargetedSpell, span: Duration, body: u16, name: &str) -> Outcome {
    let who = cast.subject();
    may_change_shape(world, who)?;
    // One shape at a time, so that the body which is put back is its own.
    lasting::lift(world, who, |_, charm| matches!(charm.kind, LastingEffectKind::Shape { .. }))?;
    let (own, title) = (world.mobile(who)?, IN_SHAPE.with("shape", name).to_string().into());
    let kind = LastingEffectKind::Shape { own_body: own.body, own_hue: own.hue, title };
    lasting::charm(world, cast, kind, span)?;
    let changed = world.mobile_mut(who)?;
    (changed.body, changed.hue) = (body, 0);
    let seen = TAKES_SHAPE.with("who", changed.shown_name()).with("shape", name);
    let mut onlookers = contact::listeners(world, who, world.players_near(world.position_of(who)?, VIEW_RANGE));
    onlookers.retain(|&other| other != who);
    world.send_to(&onlookers, Event::Narration(seen.into()));
    Ok(())
}

pub fn disguise(world: &mut World, cast: &TargetedSpell, span: Duration, hair: Hair) -> Outcome {
    lasting::charm(world, cast, LastingEffectKind::Disguise { name: STRANGER.to_string().into(), hair }, span)
}

/// Words and blows are told under a true name, so that they can be ignored, reported and avenged.
pub(super) fn unmask(world: &mut World, who: MobileId) -> Outcome {
    if world.mobile(who).is_ok_and(|it| it.is_disguised()) {
        lasting::lift_and_tell(world, who, |_, charm| matches!(charm.kind, LastingEffectKind::Disguise { .. }))?;
    }
    Ok(())
}
