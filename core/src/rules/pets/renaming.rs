//! Giving a pet a name.

use super::service::NOT_YOURS;
use crate::{
    model::{Mobile, MobileId, words},
    protocol::Outcome,
    rules::{
        chosen_names, contact,
        refusals::{OUT_OF_SIGHT, alive},
    },
    world::World,
};

crate::messages! {
    SUMMONED("pets-rename-summon") = "A summoned creature cannot be renamed.";
    BAD_NAME("pets-name-invalid") = "A pet's name is 1 to 16 letters, with no digit, space or symbol.";
    MEANS_ALL("pets-name-all") = "A pet called All could never be given an order of its own.";
    RUDE("pets-name-rude", cliloc 1072622) = "That name isn't very polite.";
    RENAMED("pets-renamed", cliloc 1072623) = "Pet { $old_name } renamed to { $new_name }.";
}

const MAX_LETTERS: usize = 16;

pub fn may_rename(world: &World, player: MobileId, creature: &Mobile) -> Outcome {
    let is_staff = world.authority(player).is_staff();
    NOT_YOURS
        .with("pet", creature.definite_name())
        .unless(!creature.is_player() && (is_staff || creature.owner() == Some(player)))?;
    SUMMONED.when(!is_staff && creature.is_summon())
}

pub(super) fn rename(world: &mut World, player: MobileId, creature: MobileId, name: &str) -> Outcome {
    alive(world, player)?;
    OUT_OF_SIGHT.unless(world.is_in_view(player, creature.into()))?;
    may_rename(world, player, world.present(creature)?)?;
    contact::may_speak(world, player)?;
    let name = name.trim();
    BAD_NAME.unless((1..=MAX_LETTERS).contains(&name.chars().count()) && name.chars().all(char::is_alphabetic))?;
    // Some letters are drawn as blanks.
    BAD_NAME.unless(words::clean_line(name) == name)?;
    MEANS_ALL.when(name.eq_ignore_ascii_case("all"))?;
    RUDE.when(chosen_names::is_banned(world, name))?;
    chosen_names::check_for_follower(world, world.mobile(creature)?, name)?;
    let pet = world.mobile_mut(creature)?;
    let old = std::mem::replace(&mut pet.name, name.into());
    if let Some(service) = &mut pet.service {
        service.former_name.get_or_insert_with(|| old.clone());
    }
    world.tell(player, RENAMED.with("old_name", old).with("new_name", name));
    Ok(())
}
