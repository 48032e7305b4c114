//! The ferryman at each capital's docks, for those who would rather click than type.

use super::sailing::{self, ALONE};
use crate::{
    model::{MobileId, words},
    protocol::{Form, Outcome},
    rules::{
        cluster, naming,
        refusals::{alive, in_reach},
        servants::{ServantVisit, choice, labels},
    },
    world::World,
};

crate::messages! {
    PITCH("ferryman-pitch") =
        "I'll take you across for nothing, with your followers, your bank and your stable. Your servants, land and guild \
         will be here when you come back.";
    SAIL_TOPIC("ferryman-sail-topic") = "Sail to { $realm }, with { $players } { $players ->
        [one] player
       *[other] players
    }";
    NONE_UP("ferryman-no-realm-up") = "Every other realm is down, so no ship sails now.";
}

pub(super) const TRAIT: &str = "ferryman";

pub(super) fn talk(world: &mut World, player: MobileId, ferryman: MobileId) -> Outcome {
    alive(world, player)?;
    in_reach(world, player, ferryman, ServantVisit::RANGE)?;
    let here = cluster::own_realm(world).ok_or(ALONE)?;
    cluster::check_up(world)?;
    ALONE.when(cluster::realms(world).len() < 2)?;
    let mut choices = Vec::new();
    for realm in cluster::realms(world).iter().filter(|realm| realm.is_up && realm.name != *here) {
        let name = realm.name.clone();
        let label = SAIL_TOPIC.with("realm", &name).with("players", realm.players);
        choices.push(choice(label, move |world| sailing::sail(world, player, &name)));
    }
    NONE_UP.when(choices.is_empty())?;
    choices.push(choice(labels::GOODBYE, |_| Ok(())));
    let form = Form::new(words::capitalised(&naming::full_name(world, ferryman.into()))).paragraph(PITCH);
    world.offer(player, form, labels::TOPIC, choices)
}
