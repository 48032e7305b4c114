//! The context menus of followers, wild animals and stablemasters.

use super::{
    breeding,
    orders::{self, Instruction},
    packs, renaming,
    service::{EARSHOT, listens_to},
    stablemaster,
};
use crate::{
    model::{Mobile, MobileId, Skill, words},
    protocol::{Command, Message, Target},
    rules::{module::MenuItem, refusals::ARMS_LENGTH},
    world::{VIEW_RANGE, World},
};

const ORDERS: [(Instruction, Message); 11] = [
    (Instruction::Kill, Message::cliloc(3006111, "Kill")),
    (Instruction::Follow, Message::cliloc(3006108, "Follow")),
    (Instruction::Guard, Message::cliloc(3006107, "Guard")),
    (Instruction::Stop, Message::cliloc(3006112, "Stop")),
    (Instruction::Stay, Message::cliloc(3006114, "Stay")),
    (Instruction::Patrol, Message::new("Patrol")),
    (Instruction::Drop, Message::cliloc(3006109, "Drop")),
    (Instruction::Friend, Message::cliloc(3006110, "Add Friend")),
    (Instruction::Unfriend, Message::cliloc(3006099, "Remove Friend")),
    (Instruction::Transfer, Message::cliloc(3006113, "Transfer")),
    (Instruction::Release, Message::cliloc(3006118, "Release")),
];
const RENAME: Message = Message::cliloc(3006098, "Rename");
const HOW_TO_RENAME: Message = Message::new("Edit the name in its status bar, or type: rename {} NAME");
const OPEN_PACK: Message = Message::cliloc(3006145, "Open Backpack");
const TAME: Message = Message::cliloc(3006130, "Tame");
const RIDE: Message = Message::new("Ride");
const STABLE: Message = Message::cliloc(3006126, "Stable");
const CLAIM_ALL: Message = Message::cliloc(3006127, "Claim All");
const BREED: Message = Message::new("Breed");

pub(super) fn entries(world: &World, player: MobileId, creature: &Mobile) -> Vec<MenuItem> {
    let mut menu = Vec::new();
    if !world.mobile(player).is_ok_and(Mobile::is_alive) {
        return menu;
    }
    let id = creature.id;
    if listens_to(creature, player) {
        add_orders(world, player, creature, &mut menu);
    }
    if packs::may_open(world, player, creature) {
        menu.push(MenuItem::new(OPEN_PACK, ARMS_LENGTH, move |world| packs::open(world, player, id)));
    }
    if creature.service.is_none() && world.content.taming.creatures.contains_key(&creature.template) {
        let tame = Command::UseSkill { skill: Skill::AnimalTaming, target: Some(Target::Entity(id.into())) };
        menu.push(MenuItem::command(TAME, VIEW_RANGE, player, tame));
    }
    if world.mobile_template(creature).has(stablemaster::TRAIT) {
        menu.extend([
            MenuItem::new(STABLE, stablemaster::RANGE, move |world| stablemaster::offer_stall(world, player, None)),
            MenuItem::new(CLAIM_ALL, stablemaster::RANGE, move |world| stablemaster::claim(world, player, "")),
            MenuItem::new(BREED, stablemaster::RANGE, move |world| breeding::offer(world, player)),
        ]);
    }
    menu
}

fn add_orders(world: &World, player: MobileId, pet: &Mobile, menu: &mut Vec<MenuItem>) {
    let (id, is_owner) = (pet.id, pet.owner() == Some(player));

    let offered = ORDERS.into_iter().filter(|&(instruction, _)| match instruction {
        _ if !is_owner => instruction.is_for_friends(),
        Instruction::Drop => packs::may_open(world, player, pet),
        Instruction::Friend | Instruction::Unfriend | Instruction::Transfer => !pet.is_summon(),
        _ => true,
    });
    menu.extend(offered.map(|(instruction, label)| {
        MenuItem::new(label, EARSHOT, move |world| orders::give(world, player, vec![id], instruction, None))
    }));
    if is_owner && renaming::may_rename(world, player, pet).is_ok() {
        let reminder = HOW_TO_RENAME.with(words::without_article(&pet.name));
        menu.push(MenuItem::new(RENAME, EARSHOT, move |world| {
            world.tell(player, reminder);
            Ok(())
        }));
    }
    if is_owner && !pet.is_summon() && world.saddle(pet).is_some() {
        menu.push(MenuItem::command(RIDE, ARMS_LENGTH, player, Command::Use(id.into())));
    }
}
