//! Carries out an order, whether it came by words or by menu.

use super::{
    friends, guarding,
    obedience::heeds,
    ownership, packs,
    service::{NOT_YOURS, in_earshot, listens_to, service_mut},
    state::Order,
    transfer,
};
use crate::{
    model::{EntityId, MobileId, Presence, ScriptEvent},
    protocol::{Command, Destination, Outcome, Target, TargetIntent},
    rules::{combat, goods},
    world::{CursorSpec, World},
};

crate::messages! {
    DROPS("pets-drops-load") = "{ $pet } puts down its load.";
    WHOM_TO_ATTACK("pets-whom-to-attack") = "Attack whom?";
    WHERE_TO_PATROL("pets-where-to-patrol") = "Patrol to where? Pick a spot, such as 5 north.";
    WILL_NOT_FIGHT("pets-will-not-fight") = "{ $pet } will not fight that.";
    COMES("pets-comes") = "{ $pet } comes to you.";
    FOLLOWS("pets-follows") = "{ $pet } follows you.";
    WHOM_TO_FOLLOW("pets-whom-to-follow") = "Follow whom?";
    FOLLOWS_FRIEND("pets-follows-friend") = "{ $pet } follows { $friend }.";
    ONLY_FRIENDS("pets-follows-only-friends") = "{ $pet } follows only its owner and its friends.";
    STAYS("pets-stays") = "{ $pet } stays.";
    STOPS("pets-stops") = "{ $pet } stops, and stays.";
    GUARDS("pets-guards", cliloc 1049671) = "{ $pet } is now guarding you.";
    PATROLS("pets-patrols") = "{ $pet } begins to patrol.";
    ATTACKS("pets-attacks") = "{ $pet } goes for { $victim }.";
    RIDDEN("pets-no-orders-while-ridden") = "{ $pet } takes no orders under a rider.";
    ONLY_MOVEMENT("pets-friend-orders-limited") = "{ $pet } takes only follow, stay and stop from a friend.";
}

/// What a follower can be told. Some of these set its standing `Order`, and the others are done once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Instruction {
    Come,
    Follow,
    Stay,
    Stop,
    Guard,
    Kill,
    Patrol,
    Drop,
    Undress,
    Release,
    Friend,
    Unfriend,
    Transfer,
}

impl Instruction {
    pub fn is_for_friends(self) -> bool {
        matches!(self, Instruction::Follow | Instruction::Stay | Instruction::Stop)
    }

    /// Whether words after it can name someone or somewhere.
    pub fn takes_target(self) -> bool {
        use Instruction::*;
        matches!(self, Follow | Kill | Patrol | Friend | Unfriend | Transfer)
    }

    /// What cannot be undone by another word is never given to `all`, nor to whichever pet is nearest.
    pub fn needs_name(self) -> bool {
        matches!(self, Instruction::Release | Instruction::Friend | Instruction::Unfriend | Instruction::Transfer)
    }
}

pub(super) fn may_order(world: &World, commander: MobileId, creature: MobileId, instruction: Instruction) -> Outcome {
    RIDDEN
        .with("pet", world.definite_name(creature))
        .when(matches!(world.mobile(creature)?.presence, Presence::RiddenBy(_)))?;
    let pet = world.present(creature)?;
    NOT_YOURS.with("pet", pet.definite_name()).unless(listens_to(pet, commander))?;
    ONLY_MOVEMENT
        .with("pet", pet.definite_name())
        .unless(pet.owner() == Some(commander) || instruction.is_for_friends())?;
    in_earshot(world, commander, creature)
}

/// A target, where the order has one, is asked for unless it came with the words. Each pet then rolls for itself.
pub(super) fn give(
    world: &mut World,
    commander: MobileId,
    pets: Vec<MobileId>,
    instruction: Instruction,
    target: Option<Target>,
) -> Outcome {
    let cursor = match instruction {
        // It is refused whoever is picked, so nobody is asked for.
        Instruction::Friend | Instruction::Transfer
            if pets.iter().all(|&pet| world.mobile(pet).is_ok_and(|pet| pet.is_summon())) =>
        {
            return give_each(world, commander, &pets, instruction, None);
        }
        Instruction::Kill => CursorSpec::new(WHOM_TO_ATTACK).intent(TargetIntent::Harmful).preferring(can_be_victim),
        Instruction::Follow if target.is_some() => friends::for_another_player(WHOM_TO_FOLLOW),
        Instruction::Patrol => CursorSpec::new(WHERE_TO_PATROL).or_ground(),
        Instruction::Friend => friends::WHOM_TO_ADD,
        Instruction::Unfriend => friends::WHOM_TO_REMOVE,
        Instruction::Transfer => transfer::TO_WHOM,
        _ => return give_each(world, commander, &pets, instruction, None),
    };
    world.preset_target(commander, target);
    world.pick(commander, cursor, move |world, target| give_each(world, commander, &pets, instruction, Some(&target)))
}

fn can_be_victim(world: &World, commander: MobileId, thing: EntityId) -> bool {
    let mobile = thing.mobile().and_then(|id| world.mobile(id).ok());
    mobile.is_some_and(|it| it.id != commander && it.owner() != Some(commander) && it.is_alive())
}

fn give_each(
    world: &mut World,
    commander: MobileId,
    pets: &[MobileId],
    instruction: Instruction,
    target: Option<&Target>,
) -> Outcome {
    for &pet in pets {
        let outcome = may_order(world, commander, pet, instruction)
            .and_then(|()| carry_out(world, commander, pet, instruction, target));
        world.tell_if_refused(commander, outcome);
    }
    Ok(())
}

/// All that could refuse the order is checked before the roll, so that a hopeless order costs no loyalty.
fn carry_out(
    world: &mut World,
    commander: MobileId,
    pet: MobileId,
    instruction: Instruction,
    target: Option<&Target>,
) -> Outcome {
    let aimed_at = target.and_then(Target::entity);
    world.ask_scripts(ScriptEvent::BeforeOrder, (pet, commander, instruction, aimed_at))?;
    let (order, reply) = match instruction {
        Instruction::Come => (Order::Come, COMES),
        Instruction::Follow => match aimed_at.filter(|&leader| leader != commander.into()) {
            Some(leader) => return send_along(world, commander, pet, leader),
            None => (Order::Follow(commander), FOLLOWS),
        },
        Instruction::Stay => (Order::Stay, STAYS),
        Instruction::Stop => (Order::Stay, STOPS),
        Instruction::Guard => (Order::Guard, GUARDS),
        Instruction::Patrol => {
            let back_to = world.position_of(pet)?;
            let towards = match target {
                Some(&Target::Ground(at)) => at,
                _ => world.position_of(aimed_at.unwrap_or(commander.into()))?,
            };
            (Order::Patrol { towards, back_to }, PATROLS)
        }
        Instruction::Kill => return send_against(world, commander, pet, target.and_then(Target::mobile)),
        Instruction::Release => return ownership::ask_to_release(world, commander, pet),
        Instruction::Drop => return drop_load(world, commander, pet),
        Instruction::Undress => {
            packs::return_gear(world, pet)?;
            world.tell_scripts(ScriptEvent::Order, (pet, commander, instruction, ()));
            return Ok(());
        }
        Instruction::Friend => return friends::add(world, commander, pet, target),
        Instruction::Unfriend => return friends::remove(world, commander, pet, target),
        Instruction::Transfer => return transfer::propose(world, commander, pet, target),
    };
    if heeds(world, commander, pet)? {
        world.tell_scripts(ScriptEvent::Order, (pet, commander, instruction, aimed_at));
        if matches!(order, Order::Come | Order::Follow(_)) {
            combat::withdraw(world, pet)?;
        } else {
            combat::stand_ground(world, pet)?;
        }
        service_mut(world, pet)?.order = order;
        let reply = reply.with("pet", world.definite_name(pet));
        if order == Order::Guard {
            world.tell(commander, reply);
            return guarding::take_post(world, commander);
        }
        world.narrate(commander, reply);
    }
    Ok(())
}

/// `Bess follow Odo`. A stranger is never followed, or a pet could be set to pester one.
fn send_along(world: &mut World, commander: MobileId, pet: MobileId, leader: EntityId) -> Outcome {
    let name = world.definite_name(pet);
    let leader = leader.mobile().filter(|&leader| world.mobile(pet).is_ok_and(|pet| listens_to(pet, leader)));
    let leader = leader.ok_or_else(|| ONLY_FRIENDS.with("pet", &name))?;
    if heeds(world, commander, pet)? {
        world.tell_scripts(ScriptEvent::Order, (pet, commander, Instruction::Follow, leader));
        combat::withdraw(world, pet)?;
        service_mut(world, pet)?.order = Order::Follow(leader);
        world.tell(commander, FOLLOWS_FRIEND.with("pet", name).with("friend", world.definite_name(leader)));
    }
    Ok(())
}

/// The standing order is kept, and the pet goes back to it when the fight is over.
fn send_against(world: &mut World, commander: MobileId, pet: MobileId, victim: Option<MobileId>) -> Outcome {
    let victim = victim.filter(|&victim| can_be_victim(world, commander, victim.into()));
    let victim = victim.ok_or_else(|| WILL_NOT_FIGHT.with("pet", world.definite_name(pet)))?;
    combat::may_attack(world, pet, victim)?;
    if heeds(world, commander, pet)? {
        world.narrate(
            commander,
            ATTACKS.with("pet", world.definite_name(pet)).with("victim", world.definite_name(victim)),
        );
        combat::attack(world, pet, victim)?;
        world.tell_scripts(ScriptEvent::Order, (pet, commander, Instruction::Kill, victim));
    }
    Ok(())
}

fn drop_load(world: &mut World, owner: MobileId, pet: MobileId) -> Outcome {
    let (load, here) = (packs::load_of(world, pet), world.position_of(pet)?);
    packs::CARRIES_NOTHING.with("pet", world.definite_name(pet)).when(load.is_empty())?;
    if heeds(world, owner, pet)? {
        for item in load {
            if goods::holds_lasting(world, item) {
                // By the owner's hand, so that it blocks no door and counts as theirs.
                world.enqueue(owner, Command::Move { item, amount: None, to: Destination::Ground(here) });
            } else {
                goods::let_fall(world, owner, item, here)?;
            }
        }
        world.tell_scripts(ScriptEvent::Order, (pet, owner, Instruction::Drop, ()));
        world.tell(owner, DROPS.with("pet", world.definite_name(pet)));
    }
    Ok(())
}
