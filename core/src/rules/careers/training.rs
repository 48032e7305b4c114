//! The rules of training: points, what they buy, and the slots and taming that a trained pet takes.

use super::{
    attributes::{self, rules_for},
    state::{Attribute, Career, Training},
};
use crate::{
    content::careers::{Ability, TrainingRules},
    model::{Key, Mobile, MobileId, Skill},
    protocol::{Message, Outcome},
    rules::{combat, followers, pets, refusals::alive},
    world::{GameEvent, World},
};

crate::messages! {
    UNTRAINABLE("careers-untrainable") = "{ $creature } cannot be trained.";
    NOT_YOURS("careers-not-yours") = "{ $pet } is not your pet.";
    NOT_HERE("careers-not-here") = "{ $pet } must be with you to be trained.";
    FIGHTING("careers-fighting") = "{ $pet } learns nothing in the middle of a fight.";
    TOO_FEW_POINTS("careers-too-few-points") =
        "That takes { $cost } training { $cost ->
            [one] point
           *[other] points
        }, and { $pet } has { $points }. Each level brings more.";
    NO_MORE_RANKS("careers-no-more-ranks") =
        "{ $attribute } has { $most } ranks, and { $pet } has { $ranks } of them.";
    NO_SUCH_ABILITY("careers-no-such-ability") = "There is no ability \"{ $name }\".";
    KNOWN("careers-ability-known") = "{ $pet } knows { $ability } already.";
    WRONG_BREED("careers-wrong-breed") = "{ $ability } is not for a creature like { $pet }.";
    SECRET("careers-ability-secret") = "{ $ability } is a secret, and { $pet } has not been shown it.";
    NO_SECRET("careers-ability-no-secret") = "{ $ability } is no secret to { $pet }.";
    LEVEL_TOO_LOW("careers-level-too-low") = "{ $ability } can be learnt from level { $level }.";
    TOO_MANY_ABILITIES("careers-too-many-abilities") = "A pet can know no more than { $most } abilities.";
    TOO_MANY_SLOTS("careers-too-many-slots") =
        "That would take { $pet } to { $slots } follower slots, and no pet can be trained past { $most }.";
    NO_ROOM("careers-no-room") =
        "That would take { $pet } to { $slots } follower slots, and you have no room. Stable another follower first.";
    TOO_UNSKILLED("careers-too-unskilled") =
        "That would take { $pet } to { $slots } follower slots, which asks { $asked } Animal Taming. \
         You have { $taming }.";
    NOTHING_TO_FORGET("careers-nothing-to-forget") = "{ $pet } has no training to forget.";
    NO_MORE_POINTS("careers-no-more-points") = "{ $pet } can gain { $room } more points in that way.";
}

/// As far as an order carries.
pub(super) const RANGE: u16 = 14;

/// What points can be spent on.
#[derive(Clone, Debug, PartialEq)]
pub enum TrainingPurchase {
    Ranks(Attribute, u32),
    Ability(Key),
}

pub(super) fn rules<'a>(world: &'a World, creature: &Mobile) -> Outcome<&'a TrainingRules> {
    let is_trainable = world.settings().ultima.careers.training
        && !creature.is_summon()
        && world.content.taming.creatures.contains_key(&creature.template);
    let rules = rules_for(world, creature).training.as_ref().filter(|_| is_trainable);
    rules.ok_or_else(|| UNTRAINABLE.with("creature", creature.definite_name()).into())
}

pub fn points_left(world: &World, creature: &Mobile) -> u32 {
    let Ok(rules) = rules(world, creature) else { return 0 };
    let career = creature.career();
    (career.levels_gained * rules.points_per_level.0 + career.extra_points).saturating_sub(career.points_spent())
}

pub(super) fn ability<'a>(world: &'a World, id: &str) -> Outcome<&'a Ability> {
    world.content.careers.abilities.get(id).ok_or_else(|| NO_SUCH_ABILITY.with("name", id).into())
}

pub(super) fn suits(world: &World, creature: &Mobile, ability: &Ability) -> bool {
    let breed = world.content.taming.breed_of(&creature.template);
    ability.breeds.is_empty() || breed.is_some_and(|breed| ability.breeds.contains(breed))
}

/// The owner has the pet at hand, or under the saddle.
pub(super) fn may_train(world: &World, owner: MobileId, pet: &Mobile) -> Outcome {
    alive(world, owner)?;
    let name = pet.definite_name();
    NOT_YOURS.with("pet", &name).unless(pet.owner() == Some(owner))?;
    rules(world, pet)?;
    let is_here = world.within(RANGE, owner, pet.id) || world.mobile(owner)?.mount == Some(pet.id);
    NOT_HERE.with("pet", &name).unless(is_here)?;
    FIGHTING.with("pet", name).when(combat::opponent(pet).is_some())
}

/// Whether the pet could learn it, points and slots aside.
pub(super) fn may_learn(world: &World, pet: &Mobile, id: &Key) -> Outcome {
    let (ability, career) = (ability(world, id)?, pet.career());
    let about = |refusal: Message| refusal.with("ability", &ability.name);
    about(KNOWN).with("pet", pet.definite_name()).when(career.abilities().contains(id))?;
    about(WRONG_BREED).with("pet", pet.definite_name()).unless(suits(world, pet, ability))?;
    about(SECRET).with("pet", pet.definite_name()).when(ability.secret && !career.secrets.contains(id))?;
    about(LEVEL_TOO_LOW).with("level", ability.level.0).when(career.level() < ability.level.0)?;
    let most = rules(world, pet)?.most_abilities.0;
    TOO_MANY_ABILITIES.with("most", most).when(career.abilities().len() >= most as usize)
}

/// The career that the pet would have after the lesson. It makes every check, and changes nothing.
pub(super) fn plan(world: &World, owner: MobileId, pet: &Mobile, lesson: &TrainingPurchase) -> Outcome<Career> {
    may_train(world, owner, pet)?;
    let (rules, mut career) = (rules(world, pet)?, pet.career().clone());
    let cost = match *lesson {
        TrainingPurchase::Ranks(attribute, count) => {
            let most = if rules.ranks.contains_key(&attribute) { rules.most_ranks.0 } else { 0 };
            let ranks = career.ranks(attribute);
            NO_MORE_RANKS
                .with("attribute", attributes::name(attribute))
                .with("most", most)
                .with("pet", pet.definite_name())
                .with("ranks", ranks)
                .when(count > most.saturating_sub(ranks))?;
            career.training.ranks.insert(attribute, ranks + count);
            count * rules.rank_cost.0
        }
        TrainingPurchase::Ability(ref id) => {
            may_learn(world, pet, id)?;
            career.training.abilities.push(id.clone());
            ability(world, id)?.cost.0
        }
    };
    let points = points_left(world, pet);
    TOO_FEW_POINTS.with("cost", cost).with("pet", pet.definite_name()).with("points", points).when(cost > points)?;
    career.training.points_spent += cost;
    career.training.extra_slots = career.points_spent().saturating_sub(1) / rules.points_per_slot.0;
    if career.extra_slots() > pet.career().extra_slots() {
        check_larger_pet(world, world.mobile(owner)?, pet, career.extra_slots())?;
    }
    Ok(career)
}

/// No lesson leaves an owner with a pet that does not fit, or that they could not have tamed.
fn check_larger_pet(world: &World, owner: &Mobile, pet: &Mobile, extra_slots: u32) -> Outcome {
    let slots = followers::slots_of(world, &pet.template) + extra_slots;
    let about = |refusal: Message| refusal.with("pet", pet.definite_name()).with("slots", slots);
    let most = rules(world, pet)?.most_slots.0.min(followers::limit(world));
    about(TOO_MANY_SLOTS).with("most", most).when(slots > most)?;
    about(NO_ROOM).unless(followers::has_room(world, owner.id, extra_slots - pet.career().extra_slots()))?;
    let asked = followers::taming_for(world, &pet.template, extra_slots).unwrap_or_default();
    let taming = owner.skill(Skill::AnimalTaming);
    about(TOO_UNSKILLED).with("asked", asked).with("taming", taming).when(taming < asked)
}

pub fn train(world: &mut World, owner: MobileId, id: MobileId, lesson: &TrainingPurchase) -> Outcome {
    let pet = world.mobile(id)?;
    let (planned, to) = (plan(world, owner, pet, lesson)?, pet.template.clone());
    set_training(world, id, planned.training)?;
    world.report(GameEvent::Did { player: owner, deed: "train_pet", to });
    if let TrainingPurchase::Ability(ability) = lesson {
        world.report(GameEvent::Did { player: owner, deed: "teach_ability", to: ability.clone() });
    }
    Ok(())
}

/// Gives back every point, with the slots that they took.
pub fn forget_training(world: &mut World, id: MobileId) -> Outcome {
    let pet = world.mobile(id)?;
    NOTHING_TO_FORGET.with("pet", pet.definite_name()).when(pet.career().training == Training::default())?;
    set_training(world, id, Training::default())
}

fn set_training(world: &mut World, id: MobileId, training: Training) -> Outcome {
    // The other party agreed to the pet as it was.
    pets::cancel_trade(world, id)?;
    let pet = world.mobile_mut(id)?;
    pet.career_mut().training = training;
    if let Some(owner) = pet.owner() {
        world.touch_status(owner);
    }
    attributes::settle(world, id)
}

pub fn add_points(world: &mut World, id: MobileId, points: u32) -> Outcome {
    let pet = world.mobile(id)?;
    let room = rules(world, pet)?.most_extra_points.0.saturating_sub(pet.career().extra_points);
    NO_MORE_POINTS.with("pet", pet.definite_name()).with("room", room).when(points > room)?;
    world.mobile_mut(id)?.career_mut().extra_points += points;
    Ok(())
}

/// Lets the pet learn a secret ability, for its points as usual.
pub fn reveal_secret(world: &mut World, id: MobileId, secret: &str) -> Outcome {
    let (pet, ability) = (world.mobile(id)?, ability(world, secret)?);
    rules(world, pet)?;
    let about = |refusal: Message| refusal.with("ability", &ability.name).with("pet", pet.definite_name());
    about(WRONG_BREED).unless(suits(world, pet, ability))?;
    about(NO_SECRET).when(!ability.secret || pet.career().secrets.iter().any(|known| known == secret))?;
    world.mobile_mut(id)?.career_mut().secrets.push(secret.into());
    Ok(())
}
