//! The typed commands for pets. Orders need none: they are said.

use super::{
    fetching, mounts, news, order_words,
    orders::{self, Instruction},
    ownership,
    service::{own, service},
    stablemaster,
    state::{ServiceTerms, Tamed},
    veterinarian,
};
use crate::{
    model::{EntityId, Mobile, MobileId, Skill},
    protocol::{Command, Destination, Event, Outcome, SpeechKind, Target},
    rules::{
        naming::{self, SearchScope},
        refusals::has_power_over,
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::{CursorSpec, World},
};

crate::messages! {
    NO_FOOD("pets-no-food") = "You carry nothing that { $pet } eats. Animal Lore tells what it likes.";
    NOT_AN_ORDER("pets-not-an-order") = "Name a follower of yours and an order. `help orders` lists them.";
    WHICH_TO_GIVE("pets-which-to-give") = "Which creature?";
    CANNOT_BE_GIVEN("pets-cannot-be-given") = "That cannot be a pet: it can be neither tamed nor ridden.";
    GIVEN("pets-given-by-staff") = "{ $creature } now belongs to { $owner }.";
}

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::PETS.verb(
        &["tame"],
        "tame [X]",
        "Tries to tame a creature within 3 tiles. Stay near it for about 12 seconds.",
        |world, me, words| use_skill(world, me, Skill::AnimalTaming, words),
    ),
    HelpTopic::PETS.verb(
        &["lore"],
        "lore [X]",
        "Uses Animal Lore to learn what a creature is like, and what it eats.",
        |world, me, words| use_skill(world, me, Skill::AnimalLore, words),
    ),
    HelpTopic::PETS.verb(
        &["feed"],
        "feed X [with [N] FOOD]",
        "Feeds a pet, to keep it loyal. It eats all that it is given.",
        feed,
    ),
    HelpTopic::PETS.verb(&["rename", "name"], "rename X NAME", "Gives a pet a name of 1 to 16 letters.", rename),
    HelpTopic::PETS.verb(&["mount", "ride"], "mount X", "Rides a pet of yours that can carry you.", mount),
    HelpTopic::PETS
        .verb(&["dismount"], "dismount [MOUNT]", "Gets off your mount.", |world, me, _| mounts::dismount(world, me)),
    HelpTopic::PETS.verb(
        &["release", "dismiss"],
        "release X",
        "Lets a pet go, or ends a hireling's contract.",
        release,
    ),
    HelpTopic::PETS.verb(
        &["transfer"],
        "transfer X to PLAYER",
        "Offers a pet or a hireling to another player, in a secure trade.",
        transfer,
    ),
    HelpTopic::PETS.verb(
        &["order", "command"],
        "order X to ORDER",
        "Gives a follower an order, as saying its name and the order does: order Bess to stay.",
        order,
    ),
    HelpTopic::PETS.verb(
        &["stable"],
        "stable X",
        "Leaves a pet with a stablemaster within 12 tiles.",
        |world, me, words| stablemaster::offer_stall(world, me, Some(Target::Named(words.text.to_owned()))),
    ),
    HelpTopic::PETS.verb(
        &["claim"],
        "claim NAME | claim list | claim all",
        "Takes pets out of the stable.",
        |world, me, words| stablemaster::claim(world, me, words.text),
    ),
    HelpTopic::PETS.verb(
        &["fetch"],
        "fetch [X]",
        "Has a stablemaster fetch a stranded follower or a bonded pet's corpse, for a fee.",
        |world, me, words| fetching::offer(world, me, words.text),
    ),
    HelpTopic::PETS.verb(
        &["raise"],
        "raise [X]",
        "Has a veterinarian raise a bonded pet from its corpse, for a fee.",
        |world, me, words| veterinarian::offer(world, me, words.text),
    ),
    HelpTopic::STAFF.verb(
        &["#tame"],
        "#tame [X] [to WHO]",
        "Gives a creature to you or to a player: no roll, no limit and no bond.",
        give,
    ),
];

fn use_skill(world: &mut World, player: MobileId, skill: Skill, words: VerbInput) -> Outcome {
    let target = naming::typed_target(words.text);
    world.enqueue(player, Command::UseSkill { skill, target });
    Ok(())
}

fn own_pet(world: &mut World, player: MobileId, name: VerbInput) -> Outcome<MobileId> {
    naming::mobile(world, player, name.text, |_, it: &Mobile| it.owner() == Some(player))
}

/// With no food named, one piece of the first thing in the pack that it eats.
fn feed(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let (pet, food) = pet_and_food(world, player, words);
    let pet = own_pet(world, player, pet)?;
    let template = world.mobile(pet)?.template.clone();
    let eats =
        |world: &World, item| world.item(item).is_ok_and(|food| world.content.taming.eats(&template, &food.template));
    let (amount, item) = if let Some(food) = food {
        let (amount, food) = food.counted()?;
        (amount, naming::item(world, player, food.text, SearchScope::Items, eats)?)
    } else {
        let food = world.packed(player).into_iter().find(|&item| eats(world, item));
        (Some(1), food.ok_or_else(|| NO_FOOD.with("pet", world.definite_name(pet)))?)
    };
    world.enqueue(player, Command::Move { item, amount, to: Destination::Mobile(pet) });
    Ok(())
}

/// Reads `bess with apple`, `apple to bess`, `bess apple` or `bess`.
fn pet_and_food<'a>(world: &World, player: MobileId, words: VerbInput<'a>) -> (VerbInput<'a>, Option<VerbInput<'a>>) {
    if let Ok((pet, food)) = words.around(&["with"]) {
        return (pet, Some(food));
    }
    if let Ok((food, pet)) = words.around(&["to"]) {
        return (pet, Some(food));
    }
    let is_a_pet = |name: VerbInput| naming::peek(world, player, name.text, SearchScope::Mobiles, |_, _| true).is_ok();
    match words.first() {
        Ok((pet, food)) if !is_a_pet(words) && is_a_pet(pet) => (pet, Some(food)),
        _ => (words, None),
    }
}

/// A name with a space in it must reach the rule whole, to be refused for what it is.
fn rename(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let (pet, name) = words.around(&["to", "as"]).or_else(|_| words.last())?;
    if pet.is_empty() {
        return Err(words.misused());
    }
    let (creature, name) = match own_pet(world, player, pet) {
        Ok(creature) => (creature, name),
        Err(missing) => {
            let (first, rest) = words.first()?;
            (own_pet(world, player, first).map_err(|_| missing)?, rest)
        }
    };
    world.enqueue(player, Command::Rename { creature, name: name.text.to_owned() });
    Ok(())
}

fn mount(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let creature = naming::mobile(world, player, words.text, |world, it| {
        it.owner() == Some(player) && world.saddle(it).is_some()
    })?;
    if world.saddle(world.mobile(creature)?).is_none() {
        return mounts::mount(world, player, creature);
    }
    world.enqueue(player, Command::Use(creature.into()));
    Ok(())
}

fn release(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let is_own = move |world: &World, thing: EntityId| thing.mobile().is_some_and(|id| own(world, player, id).is_ok());
    naming::find_surely(world, player, words.text, SearchScope::Mobiles, is_own, move |world, pet| {
        orders::give(world, player, pet.mobile().into_iter().collect(), Instruction::Release, None)
    })
}

fn transfer(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let (pet, receiver) = words.around(&["to"])?;
    let pet = own_pet(world, player, pet)?;
    orders::may_order(world, player, pet, Instruction::Transfer)?;
    orders::give(world, player, vec![pet], Instruction::Transfer, naming::typed_target(receiver.text))
}

fn order(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let text = words.text.to_ascii_lowercase().replacen(" to ", " ", 1);
    NOT_AN_ORDER.when(order_words::parse(world, player, &text, &[]).is_none())?;
    world.enqueue(player, Command::Say { text, manner: SpeechKind::Say, hue: 0, keywords: Vec::new() });
    Ok(())
}

fn give(world: &mut World, staff: MobileId, words: VerbInput) -> Outcome {
    let padded = format!(" {}", words.text);
    let (creature, owner) = match (VerbInput { text: &padded, ..words }).around(&["to"]) {
        Ok((creature, owner)) => (creature.text, naming::character(world, staff, owner.text)?),
        Err(_) => world.character_named(words.text).map_or((words.text, staff), |owner| ("", owner)),
    };
    world.preset_target(staff, naming::typed_target(creature));
    let cursor = CursorSpec::new(WHICH_TO_GIVE)
        .preferring(|world, _, thing| thing.mobile().is_some_and(|id| service(world, id).is_err()));
    world.pick(staff, cursor, move |world, target| {
        let creature = world.present(target.mobile().ok_or(CANNOT_BE_GIVEN)?)?;
        has_power_over(world, staff, creature.id)?;
        let is_listed = world.content.taming.creatures.contains_key(&creature.template);
        CANNOT_BE_GIVEN.unless(!creature.is_summon() && (is_listed || world.saddle(creature).is_some()))?;
        let (creature, is_taken_away) = (creature.id, creature.owner() != Some(owner));
        if is_taken_away {
            news::tell_of_loss(world, creature)?;
        }
        ownership::take_on(world, owner, creature, ServiceTerms::Tamed(Tamed::NEW))?;
        let news = GIVEN.with("creature", world.definite_name(creature)).with("owner", world.definite_name(owner));
        world.send_to(&[staff, owner], Event::Notice(news.into()));
        Ok(())
    })
}
