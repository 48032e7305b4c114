//! Food, and the bond that it makes.

use std::time::Duration;

use strum::{EnumIter, IntoStaticStr};

use super::{
    loyalty, obedience, packs,
    service::{service, service_mut},
    state::{Bond, Tamed},
};
use crate::{
    model::{Item, ItemId, LedgerReason, Mobile, MobileId, ScriptEvent, Skill},
    protocol::{Animation, Outcome},
    rules::followers,
    world::{GameEvent, World},
};

crate::messages! {
    HAPPIER("pets-happier", cliloc 502060) = "Your pet looks happier.";
    BONDED("pets-bond-made", cliloc 1049666) = "Your pet has bonded with you!";
    SHIES_AWAY("pets-shies-away", cliloc 1043257) = "The animal shies away.";
    TOO_UNSKILLED("pets-bond-needs-skill", cliloc 1075268) =
        "Your pet cannot form a bond with you until your Animal Taming has risen.";
    EATS("pets-eats") = "{ $animal } eats { $food }.";
    NO_BOND("pets-bond-needs-tame-pet") = "Only a tame pet bonds.";
    YES_OR_NO("pets-bond-true-or-false") = "That is true or false.";
}

/// What came of feeding, as scripts know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
pub enum FeedingResult {
    Fed,
    AlreadyHappy,
    Bonded,
    WrongFood,
    NotYours,
}

pub(super) fn bonding_time(world: &World) -> Duration {
    world.settings().ultima.pets.bonding_days.duration()
}

/// Something is held out to an animal. What a pack animal will not eat, it carries.
pub(super) fn offer(world: &mut World, giver: MobileId, creature: MobileId, item: ItemId) -> Option<Outcome> {
    let animal = world.mobile(creature).ok().filter(|it| !it.is_human())?;
    let eaten = EATS.with("animal", animal.definite_name()).with("food", world.item_name(world.item(item).ok()?));
    let carries = packs::may_open(world, giver, animal);
    let result = match eat(world, giver, creature, item) {
        Ok(result) => result,
        Err(_) if world.mobile(creature).ok()?.service.is_none() => FeedingResult::NotYours,
        Err(refusal) => return Some(Err(refusal)),
    };
    let news = match result {
        FeedingResult::WrongFood if carries => return Some(packs::load(world, giver, creature, item)),
        FeedingResult::WrongFood | FeedingResult::NotYours => return Some(Err(SHIES_AWAY.into())),
        FeedingResult::AlreadyHappy => None,
        FeedingResult::Fed => Some(HAPPIER),
        FeedingResult::Bonded => Some(BONDED),
    };
    world.tell(giver, eaten);
    if let Some(news) = news {
        world.tell(giver, news);
    }
    Some(Ok(()))
}

/// The owner and the pet's friends may feed it. Only the owner's food counts towards the bond.
pub fn feed(world: &mut World, giver: MobileId, creature: MobileId, food: ItemId) -> FeedingResult {
    let eaten = eat(world, giver, creature, food);
    world.allow_refusal(eaten).unwrap_or(FeedingResult::NotYours)
}

fn eat(world: &mut World, giver: MobileId, creature: MobileId, food: ItemId) -> Outcome<FeedingResult> {
    let (pet, service) = (world.present(creature)?, service(world, creature)?);
    let is_owner = service.owner == giver;
    let Some(&tamed) = service.tamed().filter(|_| service.trusts(giver)) else {
        return Ok(FeedingResult::NotYours);
    };
    let Some(amount) = world.item(food).ok().filter(|food| is_edible(world, pet, food)).map(|food| food.amount) else {
        return Ok(FeedingResult::WrongFood);
    };
    let to = pet.template.clone();
    world.ask_scripts(ScriptEvent::BeforeFeed, (creature, giver, food))?;
    world.tell_scripts(ScriptEvent::Feed, (creature, giver, world.item(food)?.template.clone(), amount));
    world.remove_item(food, LedgerReason::PET_MEALS)?;
    loyalty::change(world, creature, (world.settings().ultima.pets.food_gain.0 * amount) as i32)?;
    world.animate(creature, Animation::Eat);
    world.report(GameEvent::Did { player: giver, deed: "feed", to });
    Ok(match tamed.loyalty {
        _ if is_owner && deepen_bond(world, giver, creature, tamed.bond)? => FeedingResult::Bonded,
        Tamed::FULL_LOYALTY => FeedingResult::AlreadyHappy,
        _ => FeedingResult::Fed,
    })
}

/// A servant's livery is never food, or a contract would make leather without end.
fn is_edible(world: &World, pet: &Mobile, food: &Item) -> bool {
    food.contents.is_empty() && !food.details().livery && world.content.taming.eats(&pet.template, &food.template)
}

pub(super) fn may_bond(world: &World, owner: &Mobile, pet: &Mobile) -> bool {
    let asks = followers::taming_asked(world, pet);
    asks.is_none_or(|asks| asks <= obedience::EASY || owner.skill(Skill::AnimalTaming) >= asks)
}

/// Returns whether this meal made the bond.
fn deepen_bond(world: &mut World, owner: MobileId, pet: MobileId, bond: Bond) -> Outcome<bool> {
    let deeper = match bond {
        Bond::Bonded => return Ok(false),
        _ if !may_bond(world, world.mobile(owner)?, world.mobile(pet)?) => {
            world.tell(owner, TOO_UNSKILLED);
            return Ok(false);
        }
        Bond::None => Bond::Growing(world.now().into()),
        Bond::Growing(since) if since.age(world.now()) >= bonding_time(world) => Bond::Bonded,
        Bond::Growing(_) => return Ok(false),
    };
    if deeper == Bond::Bonded {
        if let Err(refusal) = world.ask_scripts(ScriptEvent::BeforeBond, (pet, owner)) {
            world.tell(owner, refusal.message());
            return Ok(false);
        }
        world.tell_scripts(ScriptEvent::Bond, (pet, owner));
    }
    set_bond(world, pet, deeper)?;
    Ok(deeper == Bond::Bonded)
}

fn set_bond(world: &mut World, pet: MobileId, bond: Bond) -> Outcome {
    service_mut(world, pet)?.tamed_mut().ok_or(NO_BOND)?.bond = bond;
    Ok(())
}

pub(super) fn set_by_staff(world: &mut World, pet: MobileId, value: &str) -> Outcome {
    match value.to_lowercase().as_str() {
        "true" | "yes" | "1" => set_bond(world, pet, Bond::Bonded),
        "false" | "no" | "0" => set_bond(world, pet, Bond::None),
        _ => Err(YES_OR_NO.into()),
    }
}
