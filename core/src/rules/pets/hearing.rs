//! Finds an order in what a player says: `all follow`, `Bess stay`, or a bare `come`.

use super::{
    orders::{self, Instruction},
    service::{EARSHOT, listens_to},
};
use crate::{
    model::{EntityId, Mobile, MobileId, Presence, words},
    protocol::{Outcome, Target},
    rules::{
        followers,
        naming::{self, SearchScope},
        refusals::{SILENT, alive},
    },
    world::{PlayerSpeech, World},
};

crate::messages! {
    NEEDS_NAME("pets-needs-name") = "That order needs the name of one follower before it, as in: horse release.";
    NOBODY_HEARS("pets-nobody-hears") = "No follower of yours is near enough to hear that.";
}

const MAX_NAME_WORDS: usize = 4;
const ATTENDED_AT: &str = "pet.attended_at";
const ATTENTION_MS: u64 = 500;

/// An order's words, then a UO client's keyword ids for it after a name and after `all`.
type Phrasing = (Instruction, &'static [&'static str], &'static [u16], &'static [u16]);

/// A line can carry several ids, so the more particular orders go first.
const ORDERS: [Phrasing; 12] = [
    (Instruction::Release, &["release"], &[0x16D], &[]),
    (Instruction::Transfer, &["transfer"], &[0x16E], &[]),
    (Instruction::Unfriend, &["unfriend"], &[], &[]),
    (Instruction::Friend, &["friend"], &[0x15B], &[]),
    (Instruction::Kill, &["kill", "attack"], &[0x15D, 0x15E], &[0x168, 0x169]),
    (Instruction::Guard, &["guard"], &[0x15C], &[0x166, 0x16B]),
    (Instruction::Follow, &["follow"], &[0x15A, 0x163], &[0x165, 0x16C]),
    (Instruction::Come, &["come"], &[0x155], &[0x164]),
    (Instruction::Stay, &["stay"], &[0x16F], &[0x170]),
    (Instruction::Stop, &["stop"], &[0x161], &[0x167]),
    (Instruction::Patrol, &["patrol"], &[0x15F], &[]),
    (Instruction::Drop, &["drop"], &[0x156], &[]),
];

#[derive(Clone, Copy, PartialEq)]
enum Addressee {
    All,
    Named(MobileId),
    Nearest,
}

struct Heard {
    addressee: Addressee,
    instruction: Instruction,
    /// What follows the order: `rat` in `all kill rat`.
    rest: String,
}

pub(super) fn understands(world: &World, player: MobileId, line: &str) -> bool {
    parse(world, player, line, &[]).is_some()
}

pub(super) fn hear(world: &mut World, said: &PlayerSpeech) -> Outcome {
    let speaker = said.speaker;
    world.online_state_mut(speaker)?.notes.remove(ATTENDED_AT);
    if let Some(heard) = parse(world, speaker, &said.text, &said.keywords) {
        let outcome = alive(world, speaker).and_then(|()| act_on(world, speaker, heard));
        world.tell_if_refused(speaker, outcome);
    }
    Ok(())
}

/// Succeeds for the first who asks after the player has spoken, or in half a second.
pub fn attend(world: &mut World, player: MobileId) -> Outcome {
    let now = world.now().0;
    let notes = &mut world.online_state_mut(player)?.notes;
    SILENT.when(notes.get(ATTENDED_AT).and_then(|at| at.as_u64()).is_some_and(|at| now < at + ATTENTION_MS))?;
    notes.insert(ATTENDED_AT.into(), now.into());
    Ok(())
}

fn listeners(world: &World, speaker: MobileId) -> Vec<MobileId> {
    world
        .position_of(speaker)
        .map_or(Vec::new(), |here| world.mobiles_where(here, EARSHOT, |it| listens_to(it, speaker)))
}

fn act_on(world: &mut World, speaker: MobileId, Heard { addressee, instruction, rest }: Heard) -> Outcome {
    let near = listeners(world, speaker);
    let may_order = |world: &World, pet| orders::may_order(world, speaker, pet, instruction);
    let mut pets: Vec<_> = near.iter().copied().filter(|&pet| may_order(world, pet).is_ok()).collect();
    match addressee {
        Addressee::Named(pet) => {
            may_order(world, pet)?;
            pets = vec![pet];
        }
        _ if pets.is_empty() => {
            let why_not = near.first().and_then(|&pet| may_order(world, pet).err());
            world.narrate(speaker, why_not.map_or(NOBODY_HEARS, |why| why.message()));
            return Ok(());
        }
        _ if instruction.needs_name() => return Err(NEEDS_NAME.into()),
        Addressee::Nearest => pets.truncate(1),
        Addressee::All => pets.sort_unstable(),
    }
    let rest = rest.strip_prefix("to ").unwrap_or(&rest);
    orders::give(world, speaker, pets, instruction, (!rest.is_empty()).then(|| Target::Named(rest.to_owned())))
}

/// The text is tried first. The ids then cover a client that speaks another language.
fn parse(world: &World, speaker: MobileId, text: &str, ids: &[u16]) -> Option<Heard> {
    let said: Vec<_> = words::split(text).collect();
    let by_word =
        |at: usize| ORDERS.iter().find(|order| said.get(at).is_some_and(|word| order.1.contains(&word.as_str())));
    let by_id =
        |all: bool| ORDERS.iter().find(|order| (if all { order.3 } else { order.2 }).iter().any(|id| ids.contains(id)));
    let heard =
        |addressee, at: usize| Some(Heard { addressee, instruction: by_word(at)?.0, rest: said[at + 1..].join(" ") });
    let unworded = |addressee, all| Some(Heard { addressee, instruction: by_id(all)?.0, rest: String::new() });
    if said.first()? == "all"
        && let Some(heard) = heard(Addressee::All, 1)
    {
        return Some(heard);
    }
    if (0..said.len()).all(|at| by_word(at).is_none()) && by_id(true).or(by_id(false)).is_none() {
        return None;
    }
    // The player's own come after those in earshot, so that one too far away or ridden is still known by its name.
    let near = listeners(world, speaker).into_iter().filter_map(|id| world.present(id).ok());
    let known = near.chain(followers::owned(world, speaker).filter(|pet| pet.presence != Presence::Stabled));
    let mut named = known.flat_map(|pet| name_lengths(pet, &said).map(|length| (Addressee::Named(pet.id), length)));
    let by_name = named.find_map(|(pet, length)| heard(pet, length).or_else(|| unworded(pet, false)));
    let bare = || heard(Addressee::Nearest, 0).filter(|it| ["", "me", "here"].contains(&it.rest.as_str()));
    let bare = || bare().map(|heard| Heard { rest: String::new(), ..heard });
    // As any command would name it: `horse 2`, `it`, an id.
    let by_description = || {
        let at = (1..said.len().min(MAX_NAME_WORDS + 1)).find(|&at| by_word(at).is_some())?;
        let listens = |world: &World, it: EntityId| {
            it.mobile().and_then(|id| world.mobile(id).ok()).is_some_and(|it| listens_to(it, speaker))
        };
        let pet = naming::peek(world, speaker, &said[..at].join(" "), SearchScope::Mobiles, listens)
            .ok()
            .filter(|&it| listens(world, it))?;
        heard(Addressee::Named(pet.mobile()?), at)
    };
    by_name.or_else(by_description).or_else(bare).or_else(|| unworded(Addressee::All, true))
}

/// For each way in which the line begins with this pet's name, how many words that takes. `a grey wolf` answers to
/// `grey wolf` and `wolf` too, and a hireling to its trade.
fn name_lengths(pet: &Mobile, said: &[String]) -> impl Iterator<Item = usize> {
    let names = [pet.full_name(), pet.name.to_string()].map(|name| words::split(&name).collect::<Vec<_>>());
    let lengths =
        names.iter().flat_map(|name| (0..name.len()).map(|from| &name[from..])).filter(|name| said.starts_with(name));
    lengths.map(<[String]>::len).collect::<Vec<_>>().into_iter()
}
