//! Keeps a staff command that names one character from hitting someone nearer whose name is alike.

use super::{SearchScope, matching::matches};
use crate::{
    model::{EntityId, MobileId},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    NAMESAKE("naming-namesake") =
        "That could be the character { $character } (id { $id }), or { $other } (id { $other_id }) here. Give the id.";
}

/// Refuses a character's exact name that fits another mobile in view too. A creature gives way only to a character who
/// is in the world, so that nobody spoils the word `horse` for staff by taking it as a name.
pub fn refuse_namesakes(world: &World, staff: MobileId, name: &str) -> Outcome {
    let Some(character) = world.character_named(name) else { return Ok(()) };
    let in_view = matches(world, staff, name, SearchScope::Mobiles, &|_, _| true).unwrap_or_default();
    for other in in_view.into_iter().filter_map(EntityId::mobile) {
        if other != character && (world.is_online(character) || world.mobile(other)?.is_player()) {
            let refusal = NAMESAKE.with("character", world.definite_name(character)).with("id", character);
            return Err(refusal.with("other", world.definite_name(other)).with("other_id", other).into());
        }
    }
    Ok(())
}
