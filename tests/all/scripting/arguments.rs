//! No call ignores what it is given.

use std::collections::BTreeSet;

use liegeward_core::script;

use super::{expect_lua, lua, tame_horse};
use crate::town::Town;

#[test]
fn a_wrong_key_or_argument_is_an_error_that_names_it() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    for (code, error) in [
        ("mobile.set_stats(me, { strength = 500 })", "mobile.set_stats: bars cannot have the key \"strength\""),
        ("mobile.set_stats(me, { hits = {} })", "bars.hits must be integer, not a table"),
        ("mobile.modify(me, 'x', { armour = 5 })", "\"armour\"; did you mean armor?"),
        ("mobile.modify(me, 'x', { armor = 5000 })", "modifier: armor must be from -1000 to 1000"),
        ("mobile.teleport(me, { facet = 'trammel', x = 1, y = 1 })", "to needs the key map, and * \"facet\""),
        ("mobile.teleport(me, { map = 'malas', x = 1, y = 1 })", "to.map must be \"trammel\"|\"felucca\""),
        ("mobile.name({})", "who must be MobileId, not a table"),
        ("mobile.message(me)", "message must be Message, not nil"),
        ("mobile.message(me, { id = 'too-far', args = { by = 2 } })", "has no argument by"),
        ("mobile.message(me, { text = 'a', args = { 2 } })", "fewer {}"),
        ("mobile.set_prop(me, 'k', { 1, 2, name = 'x' })", "a list cannot also have the key \"name\""),
        ("item.give(me, 'apple', 1, 500)", "item.give: quality: it must be from 1 to 100"),
        ("pet.slots_of('hrose')", "pet.slots_of: * \"hrose\""),
        ("combat.poison(me, 9)", "level: no poison has level 9"),
        ("npc.play_sound(me, 'bark')", "sound must be"),
        ("gump.show(me, 'T', { { text = 'a' }, { txt = 'b' } })", "blocks[2] cannot have the key \"txt\""),
        ("gump.show(me, 'T', { text = 'a' })", "blocks must be a list"),
        ("gump.show(me, 'T', { { heading = 'a', text = 'b' } })", "exactly one key"),
        ("target.pick(me, { prompt = 'x', ground = 'no' }, print)", "aim.ground must be boolean"),
    ] {
        expect_lua(&mut town, mara, code, error);
    }
}

#[test]
fn a_fraction_or_a_number_out_of_range_is_refused() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let horse = tame_horse(&mut town, mara);
    for (code, error) in [
        ("mobile.charge(me, 2.5)", "gold must be integer, not 2.5"),
        ("mobile.charge(me, '2.5')", "gold must be integer"),
        ("mobile.charge(me, -5)", "gold cannot be -5: that is out of range"),
        ("mobile.set(me, { strength = 50.7 })", "properties.strength must be integer, not 50.7"),
        ("mobile.set(me, { str = 50.7 })", "must be a whole number"),
        ("mobile.set(me, { faith = 10, favor = 11 })", "favor cannot be"),
        ("mobile.modify(me, 'x', { armor = 1.5 })", "modifier.armor must be integer"),
        ("mobile.set_stats(me, { mana = -1 })", "bars.mana must be 0 or more, not -1"),
        ("mobile.set_stats(me, { hits = 9999 }), mobile.stats(me).hits == mobile.stats(me).hits_max", "true, true"),
        ("mobile.set_stats(me, { hits = -4 }), mobile.stats(me).hits", "true, 1"),
        ("skill.check(me, 'hiding', 0, 1e9)", "max: it must be from"),
        ("schedule.set('x', { after = 0.5, call = 'a.b' })", "after must be 1 second or more"),
        (format!("npc.set_prop({horse}, 'pet.loyalty', 101)").as_str(), "cannot be set to that"),
        (format!("npc.set_prop({horse}, 'pet.loyalty', 5.5)").as_str(), "cannot be set to that"),
    ] {
        expect_lua(&mut town, mara, code, error);
    }
}

#[test]
fn every_function_refuses_one_argument_too_many() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let stubs = script::editor_stubs();
    let functions: Vec<_> = stubs.lines().filter_map(|line| line.strip_prefix("function ")?.split_once('(')).collect();
    assert!(functions.len() > 100);
    let is_ours = |name: &str| name.contains('.') && !name.starts_with("table.");
    for (name, parameters) in functions.into_iter().filter(|(name, rest)| is_ours(name) && !rest.contains("...")) {
        let count = parameters.matches(',').count() + usize::from(!parameters.starts_with(')'));
        let read = lua(&mut town, mara, &format!("{name}({}'stray')", "nil, ".repeat(count)));
        assert!(read.contains(name) && read.contains("\"stray\", is too many"), "{name}: {read}");
    }
}

#[test]
fn an_error_in_a_script_names_its_line() {
    let fault = Town::plan().file("scripts/x.lua", "\n\nmobile.set_stats(1, { strength = 5 })").fault();
    assert!(fault.contains("x.lua:3") && fault.contains("mobile.set_stats") && fault.contains("strength"), "{fault}");
}

/// A type that is not declared would be neither checked nor in the manual.
#[test]
fn every_type_that_the_api_names_is_declared() {
    let stubs = script::editor_stubs();
    let (mut declared, mut named) = (BTreeSet::new(), BTreeSet::new());
    for line in stubs.lines() {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["---@alias" | "---@class" | "---@enum", name, ..] => drop(declared.insert(name)),
            ["---@param" | "---@field", _, kind, ..] | ["---@return", kind, ..] => {
                let words = kind.split(|letter: char| !letter.is_alphabetic());
                named.extend(words.filter(|word| word.starts_with(char::is_uppercase)));
            }
            _ => {}
        }
    }
    assert!(named.len() > 20);
    assert_eq!(named.difference(&declared).collect::<Vec<_>>(), Vec::<&&str>::new());
}
