//! What a script wants a typed name to mean.

use strum::EnumString;

use crate::{
    model::{EntityId, Mobile, MobileId},
    protocol::Outcome,
    rules::{
        combat,
        naming::{self, SearchScope},
        spawning,
    },
    world::{TargetPreference, World},
};

crate::messages! {
    WRONG_KIND("lua-wrong-kind") = "You cannot do that with { $thing }.";
    NOT_YOURS("lua-not-your-follower") = "{ $thing } is not your follower.";
}

#[derive(Clone, Copy, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub(super) enum TargetKind {
    Thing,
    Mobile,
    Creature,
    Wild,
    Foe,
    Follower,
    Player,
    Item,
    Carried,
}

fn mobile_where(world: &World, thing: EntityId, fits: impl Fn(&Mobile) -> bool) -> bool {
    thing.mobile().and_then(|id| world.mobile(id).ok()).is_some_and(fits)
}

impl TargetKind {
    pub fn preference(self) -> TargetPreference {
        match self {
            TargetKind::Thing => |_, _, _| true,
            TargetKind::Mobile => |_, _, thing| thing.mobile().is_some(),
            TargetKind::Creature => |world, _, thing| mobile_where(world, thing, |it| !it.is_human()),
            TargetKind::Wild => |world, player, thing| {
                let is_tameable = |it: &Mobile| world.content.taming.creatures.contains_key(&it.template);
                let is_free = |it: &Mobile| spawning::check_not_reserved(world, it, player).is_ok();
                mobile_where(world, thing, |it| it.service.is_none() && is_tameable(it) && is_free(it))
            },
            TargetKind::Foe => {
                |world, player, thing| mobile_where(world, thing, |it| combat::is_fair_game(world, player, it.id))
            }
            TargetKind::Follower => |world, player, thing| mobile_where(world, thing, |it| it.owner() == Some(player)),
            TargetKind::Player => |world, _, thing| mobile_where(world, thing, Mobile::is_player),
            TargetKind::Item => |_, _, thing| thing.item().is_some(),
            TargetKind::Carried => |world, player, thing| thing.item().is_some_and(|item| world.carries(player, item)),
        }
    }

    /// The nearest thing of that name and this kind that the player can see.
    pub fn find(self, world: &World, player: MobileId, name: &str) -> Outcome<EntityId> {
        let scope = match self {
            TargetKind::Thing => SearchScope::All,
            TargetKind::Item => SearchScope::Items,
            TargetKind::Carried => SearchScope::Carried,
            _ => SearchScope::Mobiles,
        };
        let fits = self.preference();
        let found = naming::peek(world, player, name, scope, |world, thing| fits(world, player, thing))?;
        let refusal = if self == TargetKind::Follower { NOT_YOURS } else { WRONG_KIND };
        refusal.with("thing", world.definite_name(found)).unless(fits(world, player, found))?;
        Ok(found)
    }
}
