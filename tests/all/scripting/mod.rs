//! What shard authors can do in Lua: events and refusals, modifiers, items, commands and forms.

mod arguments;
mod captives;
mod commands;
mod events;
mod examples;
mod houses;
mod modifiers;
mod things;

use liegeward_core::model::MobileId;

use crate::town::Town;

/// Runs Lua as that player, and returns all that they read.
#[track_caller]
pub fn lua(town: &mut Town, player: MobileId, code: &str) -> String {
    town.as_owner(player, &format!("#lua {}", code.replace('\n', " "))).trim().to_owned()
}

#[track_caller]
fn expect_lua(town: &mut Town, player: MobileId, code: &str, words: &str) {
    let read = lua(town, player, code);
    assert!(liegeward::playtest::contains(&read, words), "\n{code}\nexpected: {words}\nseen: {read}");
}

/// A town with a wearable `charm` whose script has these functions of `charm`.
fn with_charm(hooks: &str) -> (Town, MobileId) {
    let template = "[[item]]\nid = 'charm'\nname = 'charm'\ngraphic = 0x108A\nlayer = 'ring'\nscript_id = 'charm'";
    let mut town = Town::plan()
        .file("templates/items/charm.toml", template)
        .file("scripts/items/charm.lua", &format!("local charm = {{}}\n{hooks}\nreturn charm"))
        .build();
    let mara = town.player("Mara");
    (town, mara)
}

fn tame_horse(town: &mut Town, owner: MobileId) -> MobileId {
    let horse = town.add_mobile(owner, "horse");
    town.as_owner(owner, "#set me animal_taming 100");
    assert_eq!(lua(town, owner, &format!("pet.tame(me, {horse})")), "Ok");
    horse
}
