//! For a fee, a stablemaster fetches a follower that is stranded, or the corpse of a bonded pet.

use super::{mounts, roster, stable, stablemaster};
use crate::{
    model::{EntityId, Gold, ItemPlace, MobileId},
    protocol::{Form, Outcome},
    rules::{
        combat,
        followers::{self, answers_to},
        goods::money,
        speech,
    },
    world::{DialogCallback, GameEvent, World},
};

crate::messages! {
    NO_FETCHING("pets-fetch-not-offered") = "Stablemasters fetch nothing in this world.";
    NOTHING_LOST("pets-fetch-nothing-lost") =
        "No follower of yours is stranded, and no bonded pet lies dead elsewhere.";
    NO_SUCH("pets-fetch-no-such") = "Nothing that is stranded or dead answers to \"{ $name }\". `pets` lists them.";
    NOT_LOST("pets-fetch-not-lost") = "That no longer needs fetching.";
    FIGHTING("pets-fetch-fighting") = "Nobody will go near { $follower } while it is in a fight.";
    TITLE("pets-fetch-title") = "Fetching";
    TERMS("pets-fetch-terms") = "The stablemaster sends a runner, for { $fee } gold.";
    WHICH("pets-fetch-which") = "Fetch which?";
    OPTION("pets-fetch-option") = "{ $name } ({ $place })";
    FETCHED("pets-fetched") = "Here is { $name }. That is { $fee } gold.";
    SEE_THE_VETERINARIAN("pets-fetch-see-the-veterinarian") =
        "Type `raise`, and the veterinarian will try to bring it back.";
}

/// The followers and corpses that are beyond a stablemaster's own reach.
fn lost(world: &World, owner: MobileId) -> Outcome<Vec<EntityId>> {
    let living = followers::owned(world, owner).filter(|it| it.is_present() && !it.is_summon()).map(|it| it.id.into());
    let dead = roster::corpses(world, world.mobile(owner)?).map(|it| it.id.into());
    Ok(living.chain(dead).filter(|&it: &EntityId| !world.within(stablemaster::RANGE, owner, it)).collect())
}

fn fee(world: &World) -> Outcome<Gold> {
    let settings = &world.settings().ultima.stable;
    NO_FETCHING.unless(settings.fetching)?;
    Ok(Gold(settings.fetch_fee.0.into()))
}

pub(super) fn offer(world: &mut World, owner: MobileId, name: &str) -> Outcome {
    stablemaster::attending(world, owner)?;
    let (fee, lost) = (fee(world)?, lost(world, owner)?);
    NOTHING_LOST.when(lost.is_empty())?;
    let mut choices = Vec::<(String, DialogCallback)>::new();
    for thing in lost.into_iter().filter(|&thing| answers_to(&world.definite_name(thing), name)) {
        let place = roster::whereabouts(world, world.mobile(owner)?, world.position_of(thing)?);
        let label = OPTION.with("name", world.definite_name(thing)).with("place", place);
        choices.push((label.into(), Box::new(move |world| fetch(world, owner, thing))));
    }
    NO_SUCH.with("name", name).when(choices.is_empty())?;
    world.offer(owner, Form::new(TITLE).paragraph(TERMS.with("fee", fee)), WHICH, choices)
}

fn fetch(world: &mut World, owner: MobileId, thing: EntityId) -> Outcome {
    let (stablemaster, fee) = (stablemaster::attending(world, owner)?, fee(world)?);
    NOT_LOST.unless(lost(world, owner)?.contains(&thing))?;
    let kind = match thing {
        EntityId::Mobile(id) => {
            let follower = world.mobile(id)?;
            FIGHTING.with("follower", follower.definite_name()).when(combat::opponent(follower).is_some())?;
            follower.template.clone()
        }
        EntityId::Item(corpse) => combat::corpse_of(world, corpse)?.template().clone(),
    };
    money::pay(world, owner, fee, stable::FEES)?;
    speech::say_to(world, stablemaster, owner, FETCHED.with("name", world.definite_name(thing)).with("fee", fee))?;
    match thing {
        EntityId::Mobile(follower) => {
            combat::call_off(world, follower);
            mounts::bring_out(world, owner, follower)?;
        }
        EntityId::Item(corpse) => {
            world.move_item(corpse, ItemPlace::Ground(world.position_of(owner)?))?;
            world.tell(owner, SEE_THE_VETERINARIAN);
        }
    }
    world.report(GameEvent::Did { player: owner, deed: "fetch", to: kind });
    Ok(())
}
