//! A pet or a hireling changes hands in a secure trade.

use super::{
    friends,
    obedience::{self, heeds},
    ownership,
    service::{EARSHOT, own, service},
    state::{Bond, ServiceTerms, Tamed, TransferToken},
    token::{TOKEN, token_of},
};
use crate::{
    model::{ItemId, ItemPlace, Layer, LedgerReason, MobileId},
    protocol::{Outcome, Target},
    rules::{
        combat, creation, followers,
        goods::{self, trade},
        refusals::{TOO_FAR, alive},
    },
    world::{CursorSpec, World},
};

crate::messages! {
    SUMMONED("pets-transfer-summon", cliloc 1005487) = "You cannot transfer ownership of a summoned creature.";
    PENDING("pets-transfer-trade-pending", cliloc 1010507) = "You cannot transfer a pet with a trade pending.";
    FIGHTING("pets-transfer-fighting") = "You cannot transfer a follower that is in a fight.";
    NO_ROOM("pets-transfer-no-room") = "{ $receiver } has too many followers to take { $creature }.";
    WOULD_NOT_OBEY("pets-transfer-would-not-obey") =
        "{ $creature } refuses to be transferred, because it would not obey { $player }.";
    CRIMINAL("pets-transfer-criminal") = "A hireling does not change hands while either of you is a criminal.";
    GIVEN("pets-transfer-given", cliloc 1043253) = "{ $giver } has transferred { $pet } to { $receiver }.";
    RECEIVED("pets-transfer-received", cliloc 1043252) = "{ $giver } has transferred the allegiance of { $pet } to { $receiver }.";
    NEW_OWNER("pets-transfer-to-whom", cliloc 502038) = "To whom do you wish to transfer it?";
    TOKEN_NAME("pets-transfer-token-name") = "{ $name }, { $kind }";
}

pub(super) const TO_WHOM: CursorSpec = friends::for_another_player(NEW_OWNER);

fn may_transfer(world: &World, giver: MobileId, pet: MobileId, receiver: MobileId) -> Outcome {
    let (creature, service) = (own(world, giver, pet)?, service(world, pet)?);
    FIGHTING.when(combat::opponent(creature).is_some())?;
    TOO_FAR.unless(world.within(EARSHOT, giver, pet))?;
    for party in [world.present(giver)?, world.present(receiver)?] {
        alive(world, party.id)?;
        CRIMINAL.when(service.hired().is_some() && combat::is_criminal(world, party.id))?;
        WOULD_NOT_OBEY
            .with("creature", creature.definite_name())
            .with("player", &party.name)
            .when(obedience::control_chance(world, party, creature) == 0)?;
    }
    let fits = followers::has_room(world, receiver, followers::slots(world, creature));
    NO_ROOM.with("receiver", world.definite_name(receiver)).with("creature", creature.definite_name()).unless(fits)
}

pub(super) fn propose(world: &mut World, giver: MobileId, pet: MobileId, target: Option<&Target>) -> Outcome {
    SUMMONED.when(service(world, pet)?.is_summoned())?;
    let receiver = friends::another_player(world, giver, target)?;
    may_transfer(world, giver, pet, receiver)?;
    PENDING.when([giver, receiver].iter().any(|&party| trade::partner(world, party).is_some()))?;
    if !heeds(world, giver, pet)? {
        return Ok(());
    }
    let mut token = creation::item(world, TOKEN, 1)?;
    let creature = world.mobile(pet)?;
    let slots = followers::slots(world, creature);
    let kind = world.mobile_template(creature).name.as_ref().filter(|&kind| *kind != creature.name);
    let details = token.details_mut();
    // A pet can be called anything, so the token says what it really is.
    details.name = Some(match kind {
        Some(kind) => TOKEN_NAME.with("name", &creature.name).with("kind", kind).into(),
        None => creature.full_name(),
    });
    details.transfer = Some(Box::new(TransferToken { creature: pet, giver, receiver, slots }));
    trade::open(world, giver, receiver)?;
    let side = world.worn_on(giver, Layer::Trade).ok_or(PENDING)?;
    world.add_item(token, ItemPlace::Inside(side, None), LedgerReason::TRANSFER_TOKENS)?;
    Ok(())
}

/// A token that has left the trade is used up. If it went to the receiver, the follower goes too.
pub(super) fn token_moved(world: &mut World, item: ItemId) -> Outcome {
    let Some(TransferToken { creature: pet, giver, receiver, .. }) = token_of(world, item) else { return Ok(()) };
    if goods::is_in_trade(world, item) && world.holder(item) == Some(giver) {
        return Ok(());
    }
    let was_received = world.holder(item) == Some(receiver);
    world.remove_item(item, LedgerReason::TRANSFER_TOKENS)?;
    if was_received { complete(world, giver, pet, receiver) } else { Ok(()) }
}

/// A bond does not pass on.
pub(super) fn terms_for_a_new_owner(terms: ServiceTerms) -> ServiceTerms {
    match terms {
        ServiceTerms::Tamed(tamed) => ServiceTerms::Tamed(Tamed { bond: Bond::None, ..tamed }),
        other => other,
    }
}

/// Whatever would have made the pet unfit to give has called the trade off before this.
fn complete(world: &mut World, giver: MobileId, pet: MobileId, receiver: MobileId) -> Outcome {
    own(world, giver, pet)?;
    let terms = terms_for_a_new_owner(service(world, pet)?.terms);
    ownership::pass_on(world, receiver, pet, terms)?;
    for (party, news) in [(giver, GIVEN), (receiver, RECEIVED)] {
        world.tell(
            party,
            news.with("giver", world.definite_name(giver))
                .with("pet", world.definite_name(pet))
                .with("receiver", world.definite_name(receiver)),
        );
    }
    Ok(())
}
