//! The context menus of followers, wild animals and stablemasters.

use super::{
    fetching, gear,
    orders::{self, Instruction},
    packs, renaming,
    service::{EARSHOT, listens_to},
    stablemaster, veterinarian,
};
use crate::{
    model::{Mobile, MobileId, Skill, words},
    protocol::{Command, Message, Target},
    rules::{module::MenuItem, refusals::ARMS_LENGTH},
    world::{VIEW_RANGE, World},
};

const ORDERS: [(Instruction, Message); 12] = [
    (Instruction::Kill, KILL),
    (Instruction::Follow, FOLLOW),
    (Instruction::Guard, GUARD),
    (Instruction::Stop, STOP),
    (Instruction::Stay, STAY),
    (Instruction::Patrol, PATROL),
    (Instruction::Drop, DROP),
    (Instruction::Undress, UNDRESS),
    (Instruction::Friend, FRIEND),
    (Instruction::Unfriend, UNFRIEND),
    (Instruction::Transfer, TRANSFER),
    (Instruction::Release, RELEASE),
];

crate::messages! {
    RENAME("pets-menu-rename", cliloc 3006098) = "Rename";
    HOW_TO_RENAME("pets-how-to-rename") = "Edit the name in its status bar, or type: `rename { $pet } NAME`";
    OPEN_PACK("pets-menu-open-pack", cliloc 3006145) = "Open Backpack";
    TAME("pets-menu-tame", cliloc 3006130) = "Tame";
    RIDE("pets-menu-ride") = "Ride";
    STABLE("pets-menu-stable", cliloc 3006126) = "Stable";
    CLAIM_ALL("pets-menu-claim-all", cliloc 3006127) = "Claim All";
    FETCH("pets-menu-fetch") = "Fetch a Follower";
    RAISE("pets-menu-raise") = "Raise a Pet";
    KILL("pets-menu-kill", cliloc 3006111) = "Kill";
    FOLLOW("pets-menu-follow", cliloc 3006108) = "Follow";
    GUARD("pets-menu-guard", cliloc 3006107) = "Guard";
    STOP("pets-menu-stop", cliloc 3006112) = "Stop";
    STAY("pets-menu-stay", cliloc 3006114) = "Stay";
    PATROL("pets-menu-patrol") = "Patrol";
    DROP("pets-menu-drop", cliloc 3006109) = "Drop";
    UNDRESS("pets-menu-undress") = "Return Gear";
    FRIEND("pets-menu-friend", cliloc 3006110) = "Add Friend";
    UNFRIEND("pets-menu-unfriend", cliloc 3006099) = "Remove Friend";
    TRANSFER("pets-menu-transfer", cliloc 3006113) = "Transfer";
    RELEASE("pets-menu-release", cliloc 3006118) = "Release";
}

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
            MenuItem::new(FETCH, stablemaster::RANGE, move |world| fetching::offer(world, player, "")),
        ]);
    }
    if world.mobile_template(creature).has(veterinarian::TRAIT) {
        menu.push(MenuItem::new(RAISE, veterinarian::RANGE, move |world| veterinarian::offer(world, player, "")));
    }
    menu
}

fn add_orders(world: &World, player: MobileId, pet: &Mobile, menu: &mut Vec<MenuItem>) {
    let (id, is_owner) = (pet.id, pet.owner() == Some(player));
    for (instruction, label) in ORDERS {
        let is_offered = match instruction {
            _ if !is_owner => instruction.is_for_friends(),
            Instruction::Undress => !gear::lent(world, pet).is_empty(),
            Instruction::Drop => packs::may_open(world, player, pet),
            Instruction::Friend | Instruction::Unfriend | Instruction::Transfer => !pet.is_summon(),
            _ => true,
        };
        if is_offered {
            menu.push(MenuItem::new(label, EARSHOT, move |world| {
                orders::give(world, player, vec![id], instruction, None)
            }));
        }
    }
    if is_owner && renaming::may_rename(world, player, pet).is_ok() {
        let reminder = HOW_TO_RENAME.with("pet", words::without_article(&pet.name));
        menu.push(MenuItem::new(RENAME, EARSHOT, move |world| {
            world.tell(player, reminder);
            Ok(())
        }));
    }
    if is_owner && !pet.is_summon() && world.saddle(pet).is_some() {
        menu.push(MenuItem::command(RIDE, ARMS_LENGTH, player, Command::Use(id.into())));
    }
}
