//! A house's pen: a stable of one's own, with no fee.

use std::collections::BTreeSet;

use crate::{
    model::{MobileId, Position, Presence, words},
    protocol::{Form, Outcome},
    rules::{
        followers, goods,
        land::{houses, plots, rights, state::HouseRole},
        naming, pets,
        servants::choice,
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    NOT_AT_HOME("pen-not-at-home") = "You must be on the land of a house that you own or co-own.";
    FULL("pen-full") = "The pen holds { $most } { $most ->
        [one] pet
       *[other] pets
    }.";
    NONE_OF_YOURS("pen-none-of-yours") = "You have no such pet in this pen.";
    PENNED("pen-penned") = "You lead { $pet } into the pen. Type `unpen` here to fetch it.";
    FETCHED("pen-fetched") = "You lead { $pet } out of the pen.";
    TO_STABLE("pen-to-stable") = "{ $pet } has been taken from the pen of { $plot } to the stable.";
    TITLE("pen-title") = "The pen";
    WHICH("pen-which") = "Fetch";
}

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::PETS.verb(&["pen"], "pen X", "Leaves a pet in the pen of your house.", pen_typed),
    HelpTopic::PETS.verb(&["unpen"], "unpen [X]", "Fetches a pet from the pen of your house.", unpen_typed),
];

/// The key of the plot that the player stands on.
fn home(world: &World, player: MobileId) -> Outcome<Position> {
    let (key, plot) = plots::keyed_at(world, world.position_of(player)?).ok_or(NOT_AT_HOME)?;
    NOT_AT_HOME.unless(plot.house().is_some() && rights::role(world, plot, player) >= HouseRole::CoOwner)?;
    Ok(key)
}

/// Those that are still there: a deleted character's are not.
pub(super) fn penned(world: &World, key: Position) -> Vec<MobileId> {
    let listed = houses::get(world, key).into_iter().flat_map(|house| house.pen().iter().copied());
    listed.filter(|&pet| world.mobile(pet).is_ok_and(|pet| pet.presence == Presence::Penned)).collect()
}

fn pen_typed(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let pet = naming::mobile(world, player, words.text, |_, it| it.owner() == Some(player))?;
    put_in(world, player, pet)
}

pub(super) fn put_in(world: &mut World, player: MobileId, pet: MobileId) -> Outcome {
    let key = home(world, player)?;
    pets::may_hand_in(world, player, pet)?;
    let most = world.content.houses.get(houses::get(world, key)?.plan()).map_or(0, |plan| plan.pen);
    let mut kept = penned(world, key);
    FULL.with("most", most).when(kept.len() >= most)?;
    // A lost house's pets go to the stable however full it is, which must not be a way to stretch it for ever.
    pets::check_not_overfull(world, player)?;
    pets::hand_in(world, pet, Presence::Penned)?;
    kept.push(pet);
    world.tell(player, PENNED.with("pet", world.definite_name(pet)));
    houses::edit_pen(world, key, |pen| *pen = kept)
}

fn own_penned(world: &World, player: MobileId) -> Outcome<Vec<MobileId>> {
    let kept = penned(world, home(world, player)?);
    Ok(followers::owned(world, player).map(|pet| pet.id).filter(|pet| kept.contains(pet)).collect())
}

fn unpen_typed(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    if words.is_empty() {
        return offer(world, player);
    }
    let labels =
        |pet| world.mobile(pet).map(|it| vec![it.name.to_string(), it.template.to_string()]).unwrap_or_default();
    let pet = goods::choose(words.text, own_penned(world, player)?.into_iter().map(|pet| (pet, labels(pet))))?;
    fetch(world, player, pet.ok_or(NONE_OF_YOURS)?)
}

pub(super) fn offer(world: &mut World, player: MobileId) -> Outcome {
    let mut choices = Vec::new();
    for pet in own_penned(world, player)? {
        let name = words::capitalised(&naming::full_name(world, pet.into()));
        choices.push(choice(name, move |world| fetch(world, player, pet)));
    }
    NONE_OF_YOURS.when(choices.is_empty())?;
    world.offer(player, Form::new(TITLE), WHICH, choices)
}

fn fetch(world: &mut World, player: MobileId, pet: MobileId) -> Outcome {
    NONE_OF_YOURS.unless(own_penned(world, player)?.contains(&pet))?;
    pets::may_collect(world, player, pet)?;
    pets::collect(world, player, pet)?;
    world.tell(player, FETCHED.with("pet", world.definite_name(pet)));
    houses::edit_pen(world, home(world, player)?, |pen| pen.retain(|&other| other != pet))
}

/// Sends to the stable the pets whose owners have no part in the house now, or all of them.
fn send_away(world: &mut World, key: Position, all: bool) -> Outcome {
    for pet in penned(world, key) {
        let (plot, Some(owner)) = (plots::get(world, key)?, world.mobile(pet)?.owner()) else { continue };
        if all || rights::role(world, plot, owner) < HouseRole::CoOwner {
            let news = TO_STABLE.with("pet", world.definite_name(pet)).with("plot", plot.name());
            world.tell_or_keep(owner, news);
            pets::send_to_stable(world, pet)?;
            houses::edit_pen(world, key, |pen| pen.retain(|&other| other != pet))?;
        }
    }
    Ok(())
}

pub(super) fn empty(world: &mut World, key: Position) -> Outcome {
    send_away(world, key, true)
}

pub(super) fn turn_out_strangers(world: &mut World, key: Position) -> Outcome {
    send_away(world, key, false)
}

pub(super) fn audit(world: &World, faults: &mut Vec<String>) {
    let listed: BTreeSet<_> = plots::all(world).flat_map(|(key, _)| penned(world, key)).collect();
    let lost = world.all_mobiles().iter().filter(|it| it.presence == Presence::Penned && !listed.contains(&it.id));
    faults.extend(lost.map(|pet| format!("pet {} is penned in no house", pet.id)));
}
