//! A pet's friends, who may tell it to follow, stay and stop.

use super::{
    obedience::heeds,
    service::{service, service_mut},
};
use crate::{
    model::{EntityId, MobileId, words},
    protocol::{Message, Outcome, Target},
    rules::contact,
    world::{CursorSpec, World},
};

crate::messages! {
    CONFUSED("pets-not-another-player", cliloc 502039) = "That is not another player, and your pet looks confused.";
    SUMMONED("pets-friend-summon", cliloc 1005481) = "Summoned creatures are loyal only to their summoners.";
    ALREADY("pets-friend-already", cliloc 1049691) = "That person is already a friend.";
    NOT_A_FRIEND("pets-not-a-friend", cliloc 1070953) = "That person is not a friend.";
    TOO_MANY("pets-friend-limit") = "A pet can have { $most } { $most ->
        [one] friend
        *[other] friends
        } at most.";
    ADDED("pets-friend-added", cliloc 1049676) = "{ $pet } will now accept movement commands from { $friend }.";
    GRANTED("pets-friend-granted", cliloc 1043246) =
        "{ $owner } has granted you the ability to give orders to their pet { $pet }.";
    REMOVED("pets-friend-removed", cliloc 1070951) = "{ $pet } will no longer accept movement commands from { $friend }.";
    WITHDRAWN("pets-friend-withdrawn", cliloc 1070952) =
        "{ $owner } has no longer granted you the ability to give orders to their pet { $pet }.";
    WHICH_NEW_FRIEND("pets-which-new-friend", cliloc 502020) = "Whom do you wish to make a friend of your pet?";
    WHICH_OLD_FRIEND("pets-which-old-friend", cliloc 1070948) = "Which friend do you wish to remove?";
}

const MAX_FRIENDS: usize = 5;

pub(super) const WHOM_TO_ADD: CursorSpec = for_another_player(WHICH_NEW_FRIEND);
pub(super) const WHOM_TO_REMOVE: CursorSpec = for_another_player(WHICH_OLD_FRIEND);

pub(super) const fn for_another_player(prompt: Message) -> CursorSpec {
    let mut cursor = CursorSpec::new(prompt);
    cursor.prefer =
        |world, owner, thing: EntityId| thing.mobile().is_some_and(|id| id != owner && world.player(id).is_ok());
    cursor
}

pub(super) fn another_player(world: &World, owner: MobileId, target: Option<&Target>) -> Outcome<MobileId> {
    target.and_then(Target::mobile).filter(|&id| id != owner && world.player(id).is_ok()).ok_or(CONFUSED.into())
}

pub(super) fn add(world: &mut World, owner: MobileId, pet: MobileId, target: Option<&Target>) -> Outcome {
    let service = service(world, pet)?;
    SUMMONED.when(service.is_summoned())?;
    let friend = another_player(world, owner, target)?;
    ALREADY.when(service.friends.contains(&friend))?;
    TOO_MANY.with("most", MAX_FRIENDS).when(service.friends.len() >= MAX_FRIENDS)?;
    contact::may_address(world, owner, friend)?;
    if heeds(world, owner, pet)? {
        service_mut(world, pet)?.friends.push(friend);
        tell_both(world, [owner, friend, pet], ADDED, GRANTED)?;
    }
    Ok(())
}

pub(super) fn remove(world: &mut World, owner: MobileId, pet: MobileId, target: Option<&Target>) -> Outcome {
    let friend = another_player(world, owner, target)?;
    NOT_A_FRIEND.unless(service(world, pet)?.friends.contains(&friend))?;
    if heeds(world, owner, pet)? {
        service_mut(world, pet)?.friends.retain(|&other| other != friend);
        tell_both(world, [owner, friend, pet], REMOVED, WITHDRAWN)?;
    }
    Ok(())
}

fn tell_both(world: &mut World, [owner, friend, pet]: [MobileId; 3], to_owner: Message, to_friend: Message) -> Outcome {
    let name = world.mobile(pet)?.name.clone();
    world.tell(owner, to_owner.with("pet", world.definite_name(pet)).with("friend", world.definite_name(friend)));
    let news = to_friend.with("owner", world.definite_name(owner)).with("pet", words::without_article(&name));
    contact::notify(world, owner, friend, news);
    Ok(())
}
