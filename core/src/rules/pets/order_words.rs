//! Finds an order in what a player says: `all follow`, `Bess stay`, or a bare `come`.

use super::{
    orders::Instruction,
    service::{listeners, listens_to},
};
use crate::{
    model::{EntityId, Mobile, MobileId, words},
    rules::{
        followers,
        naming::{self, SearchScope},
    },
    world::World,
};

const MAX_NAME_WORDS: usize = 4;

/// The ways to say one order.
struct Phrasing {
    instruction: Instruction,
    words: &'static [&'static str],
    /// A UO client's keyword ids for it after a name.
    ids_after_name: &'static [u16],
    /// A UO client's keyword ids for it after `all`.
    ids_after_all: &'static [u16],
}

const fn phrasing(
    instruction: Instruction,
    words: &'static [&'static str],
    ids_after_name: &'static [u16],
    ids_after_all: &'static [u16],
) -> Phrasing {
    Phrasing { instruction, words, ids_after_name, ids_after_all }
}

/// A line can carry several ids, so the more particular orders go first.
const ORDERS: [Phrasing; 13] = [
    phrasing(Instruction::Release, &["release"], &[0x16D], &[]),
    phrasing(Instruction::Transfer, &["transfer"], &[0x16E], &[]),
    phrasing(Instruction::Unfriend, &["unfriend"], &[], &[]),
    phrasing(Instruction::Friend, &["friend"], &[0x15B], &[]),
    phrasing(Instruction::Kill, &["kill", "attack"], &[0x15D, 0x15E], &[0x168, 0x169]),
    phrasing(Instruction::Guard, &["guard"], &[0x15C], &[0x166, 0x16B]),
    phrasing(Instruction::Follow, &["follow", "heel", "retreat"], &[0x15A, 0x163], &[0x165, 0x16C]),
    phrasing(Instruction::Come, &["come"], &[0x155], &[0x164]),
    phrasing(Instruction::Stay, &["stay"], &[0x16F], &[0x170]),
    phrasing(Instruction::Stop, &["stop"], &[0x161], &[0x167]),
    phrasing(Instruction::Patrol, &["patrol"], &[0x15F], &[]),
    phrasing(Instruction::Drop, &["drop"], &[0x156], &[]),
    phrasing(Instruction::Undress, &["undress"], &[], &[]),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Addressee {
    All,
    Named(MobileId),
    Nearest,
}

pub(super) struct SpokenOrder {
    pub addressee: Addressee,
    pub instruction: Instruction,
    /// What follows the order: `rat` in `all kill rat`.
    pub rest: String,
}

/// The text is tried first. The ids then cover a client that speaks another language.
pub(super) fn parse(world: &World, speaker: MobileId, text: &str, ids: &[u16]) -> Option<SpokenOrder> {
    let said: Vec<_> = words::split(text).collect();
    if said.first()? == "all"
        && let Some(order) = from_words(Addressee::All, &said[1..])
    {
        return Some(order);
    }
    // Most talk holds no order, and so costs no search for followers.
    let has_order_word = said.iter().any(|word| instruction_for(word).is_some());
    let has_order_id =
        ORDERS.iter().flat_map(|it| [it.ids_after_name, it.ids_after_all]).flatten().any(|id| ids.contains(id));
    if !has_order_word && !has_order_id {
        return None;
    }
    after_name(world, speaker, &said, ids)
        .or_else(|| after_description(world, speaker, &said))
        .or_else(|| unaddressed(&said))
        .or_else(|| from_ids(Addressee::All, ids))
}

fn instruction_for(word: &str) -> Option<Instruction> {
    ORDERS.iter().find(|phrasing| phrasing.words.contains(&word)).map(|phrasing| phrasing.instruction)
}

/// The order that these words begin with.
fn from_words(addressee: Addressee, said: &[String]) -> Option<SpokenOrder> {
    let (first, rest) = said.split_first()?;
    Some(SpokenOrder { addressee, instruction: instruction_for(first)?, rest: rest.join(" ") })
}

fn from_ids(addressee: Addressee, ids: &[u16]) -> Option<SpokenOrder> {
    let phrasing = ORDERS.iter().find(|phrasing| {
        let own_ids = if addressee == Addressee::All { phrasing.ids_after_all } else { phrasing.ids_after_name };
        own_ids.iter().any(|id| ids.contains(id))
    })?;
    Some(SpokenOrder { addressee, instruction: phrasing.instruction, rest: String::new() })
}

/// `Bess stay`.
fn after_name(world: &World, speaker: MobileId, said: &[String], ids: &[u16]) -> Option<SpokenOrder> {
    // The player's own come after those in earshot, so that one too far away or ridden is still known by its name.
    let near = listeners(world, speaker).into_iter().filter_map(|id| world.present(id).ok());
    let owned = followers::owned(world, speaker).filter(|pet| followers::is_active(pet));
    for pet in near.chain(owned) {
        let addressee = Addressee::Named(pet.id);
        for length in name_lengths(pet, said) {
            if let Some(order) = from_words(addressee, &said[length..]).or_else(|| from_ids(addressee, ids)) {
                return Some(order);
            }
        }
    }
    None
}

/// The follower is named as in any command: `horse 2 stay`, `it stay`, or by its id.
fn after_description(world: &World, speaker: MobileId, said: &[String]) -> Option<SpokenOrder> {
    let length = (1..said.len().min(MAX_NAME_WORDS + 1)).find(|&at| instruction_for(&said[at]).is_some())?;
    let listens = |world: &World, thing: EntityId| {
        thing.mobile().and_then(|id| world.mobile(id).ok()).is_some_and(|pet| listens_to(pet, speaker))
    };
    let pet = naming::peek(world, speaker, &said[..length].join(" "), SearchScope::Mobiles, listens).ok()?;
    if !listens(world, pet) {
        return None;
    }
    from_words(Addressee::Named(pet.mobile()?), &said[length..])
}

/// `come`, `follow me` or `come here`, which the nearest follower obeys.
fn unaddressed(said: &[String]) -> Option<SpokenOrder> {
    let order = from_words(Addressee::Nearest, said)?;
    match order.rest.as_str() {
        "" | "me" | "here" => Some(SpokenOrder { rest: String::new(), ..order }),
        _ => None,
    }
}

/// For each way in which the line begins with this pet's name, how many words that takes. `a grey wolf` answers to
/// `grey wolf` and `wolf` too, and a hireling to its trade.
fn name_lengths(pet: &Mobile, said: &[String]) -> Vec<usize> {
    let mut lengths = Vec::new();
    for name in [pet.full_name().as_str(), &pet.name] {
        let name: Vec<_> = words::split(name).collect();
        for skipped in 0..name.len() {
            if said.starts_with(&name[skipped..]) {
                lengths.push(name.len() - skipped);
            }
        }
    }
    lengths
}
