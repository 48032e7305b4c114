//! `assist`: joining another player's fight.

use crate::{
    model::MobileId,
    protocol::Outcome,
    rules::{
        combat, followers, naming,
        verb::{HelpTopic, Verb},
    },
    world::World,
};

crate::messages! {
    NOT_FIGHTING("assist-not-fighting") = "{ $player } is fighting nothing that you can attack without a crime.";
    ASSISTING("assist-assisting") = "You join { $player } against { $foe }.";
}

pub(super) static VERBS: &[Verb] = &[HelpTopic::FIGHT.verb(
    &["assist"],
    "assist NAME",
    "Attacks whatever a player in view is fighting, or else what their followers are. It never commits a crime.",
    |world, player, words| {
        let friend = naming::mobile(world, player, words.text, |_, it| it.is_player() && it.id != player)?;
        assist(world, player, friend)
    },
)];

pub(super) fn assist(world: &mut World, player: MobileId, friend: MobileId) -> Outcome {
    let name = world.definite_name(friend);
    let fighters = [world.present(friend)?].into_iter().chain(followers::owned(world, friend));
    let foes: Vec<_> = fighters.filter_map(combat::opponent).collect();
    let foe = foes.into_iter().find(|&foe| combat::is_fair_game(world, player, foe));
    let foe = foe.ok_or_else(|| NOT_FIGHTING.with("player", &name))?;
    combat::attack_and_pursue(world, player, foe)?;
    world.tell(player, ASSISTING.with("player", name).with("foe", world.definite_name(foe)));
    Ok(())
}
