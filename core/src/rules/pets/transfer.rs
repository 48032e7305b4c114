//! A pet or a hireling changes hands in a secure trade.

use super::state::{Bond, Tamed, Terms};
use super::{
    friends,
    obedience::{self, heeds},
    ownership,
    service::{EARSHOT, own, service},
    token::{TOKEN, named_by},
};
use crate::{
    model::{ItemId, ItemPlace, Layer, MobileId},
    protocol::{Message, Outcome, Target},
    rules::{
        combat, creation, followers,
        goods::{self, trade},
        refusals::{TOO_FAR, alive},
    },
    world::{CursorSpec, World},
};

const SUMMONED: Message = Message::cliloc(1005487, "You cannot transfer ownership of a summoned creature.");
const PENDING: Message = Message::cliloc(1010507, "You cannot transfer a pet with a trade pending.");
const FIGHTING: Message = Message::new("You cannot transfer a follower that is in a fight.");
const NO_ROOM: Message = Message::new("{} has too many followers to take {}.");
const WOULD_NOT_OBEY: Message = Message::new("{} refuses to be transferred, because it would not obey {}.");
const CRIMINAL: Message = Message::new("A hireling does not change hands while either of you is a criminal.");
const GIVEN: Message = Message::cliloc(1043253, "{} has transferred {} to {}.");
const RECEIVED: Message = Message::cliloc(1043252, "{} has transferred the allegiance of {} to {}.");
const WHY: &str = "transfer tokens";

pub(super) const TO_WHOM: CursorSpec =
    friends::for_another_player(Message::cliloc(502038, "To whom do you wish to transfer it?"));

fn may_transfer(world: &World, giver: MobileId, pet: MobileId, receiver: MobileId) -> Outcome {
    let (creature, service) = (own(world, giver, pet)?, service(world, pet)?);
    FIGHTING.when(combat::opponent(creature).is_some())?;
    TOO_FAR.unless(world.within(EARSHOT, giver, pet))?;
    for party in [world.present(giver)?, world.present(receiver)?] {
        alive(world, party.id)?;
        CRIMINAL.when(service.hired().is_some() && combat::is_criminal(world, party.id))?;
        WOULD_NOT_OBEY
            .with(creature.definite_name())
            .with(&party.name)
            .when(obedience::control_chance(world, party, creature) == 0)?;
    }
    let fits = followers::has_room(world, receiver, followers::slots_of(world, &creature.template));
    NO_ROOM.with(world.definite_name(receiver)).with(creature.definite_name()).unless(fits)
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
    let slots = followers::slots_of(world, &creature.template);
    let kind = world.mobile_template(creature).name.as_ref().filter(|&kind| *kind != creature.name);
    let details = token.details_mut();
    // A pet can be called anything, so the token says what it really is.
    details.name = Some(kind.map_or_else(|| creature.full_name(), |kind| format!("{}, {kind}", creature.name)));
    let props = [("creature", pet.0), ("giver", giver.0), ("receiver", receiver.0), ("slots", slots)];
    details.props.extend(props.map(|(key, value)| (key.into(), value.into())));
    trade::open(world, giver, receiver)?;
    let side = world.worn_on(giver, Layer::Trade).ok_or(PENDING)?;
    world.add_item(token, ItemPlace::Inside(side, None), WHY).map(drop)
}

/// A token that has left the trade is used up. If it went to the receiver, the follower goes too.
pub(super) fn token_moved(world: &mut World, item: ItemId) -> Outcome {
    let token = world.item(item)?;
    let [Some(pet), Some(giver), Some(receiver)] = ["creature", "giver", "receiver"].map(|key| named_by(token, key))
    else {
        return Ok(());
    };
    if goods::is_in_trade(world, item) && world.holder(item) == Some(giver) {
        return Ok(());
    }
    let was_received = world.holder(item) == Some(receiver);
    world.remove_item(item, WHY)?;
    if was_received { complete(world, giver, pet, receiver) } else { Ok(()) }
}

/// Whatever would have made the pet unfit to give has called the trade off before this.
fn complete(world: &mut World, giver: MobileId, pet: MobileId, receiver: MobileId) -> Outcome {
    own(world, giver, pet)?;
    let terms = match service(world, pet)?.terms {
        Terms::Tamed(tamed) => Terms::Tamed(Tamed { bond: Bond::None, ..tamed }),
        other => other,
    };
    ownership::pass_on(world, receiver, pet, terms)?;
    for (party, news) in [(giver, GIVEN), (receiver, RECEIVED)] {
        world.tell(
            party,
            news.with(world.definite_name(giver)).with(world.definite_name(pet)).with(world.definite_name(receiver)),
        );
    }
    Ok(())
}
