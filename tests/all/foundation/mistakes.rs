//! A small shard, and what its author is told of the usual mistakes.

use crate::town::{Plan, Town};

const FILES: [(&str, &str); 7] = [
    (
        "templates/mobiles/own.toml",
        "[[mobile]]\nid = 'sprite'\nname = 'a sprite'\nbody = 74\nscript_id = 'sprite'\ntraits = ['poison_lesser']\n\
         equipment = [{ items = ['sling'], amount = 1, chance = 0.5 }]\ntags = { shop = 'swag' }\n\
         comment = 'Of the marsh'\nblood_hue = 68\nresistances = { fire = '1d10+5' }",
    ),
    (
        "templates/items/own.toml",
        "[[item]]\nid = 'sling'\nname = 'leather sling'\nlayer = 'two_handed'\n\
         weapon = { skill = 'archery', damage = 3, speed = 30, ammunition = 'arrow' }",
    ),
    ("templates/data/shops_own.toml", "[[shop]]\nid = 'swag'\nsells = { sling = 12 }\nbuys = { sling = 3 }"),
    ("templates/data/carcasses_own.toml", "[[carcass]]\ncreatures = ['sprite']\nyields = { hides = 2 }"),
    (
        "templates/data/spells_own.toml",
        "[[spell]]\nid = 'hex'\nname = 'Hex'\nnumber = 19\ncircle = 1\nwords = 'An'\n\
         reagents = ['garlic']\nscript_id = 'hex'",
    ),
    ("scripts/spells/hex.lua", "return { cast = spell.pay }"),
    (
        "scripts/mobiles/sprite.lua",
        "local sprite = {}\nfunction sprite.on_speech(me) timer.alarm(me, 'on_cue', 1) end\n\
         function sprite.on_cue(me) npc.say(me, 'Boo') end\nreturn sprite",
    ),
];

fn shard_with(right: &str, wrong: &str) -> Plan {
    FILES.iter().fold(Town::plan(), |plan, (path, text)| plan.file(path, &text.replace(right, wrong)))
}

#[test]
fn the_sound_shard_plays_whatever_its_files_are_called() {
    let mut town = shard_with("", "").file("scripts/mobiles/sprite.old.lua", "return {}").build();
    assert_eq!(town.world().content.warnings, []);
    let mara = town.player("Mara");
    town.types_all(mara, &["#add sprite", "say hello"]);
    town.expect(mara, "wait 2s", "Boo");
    town.expect(mara, "buy sling", "You buy a leather sling for 12 gold.");
}

#[test]
fn a_mistake_that_would_fail_in_play_is_refused_with_its_file_and_cause() {
    for (right, wrong, file, cause) in [
        ("'a sprite'", "''", "mobiles/own.toml:3", "a name cannot be empty"),
        ("poison_lesser", "poison_strong", "mobiles/own.toml:6", "a poison is lesser"),
        ("chance = 0.5", "chance = 50", "mobiles/own.toml:7", "a chance is from 0 to 1"),
        ("amount = 1", "amount = 5000", "mobiles/own.toml:7", "125 at most"),
        ("layer = 'two_handed'", "", "items/own.toml:5", "a weapon needs the `layer`"),
        ("layer = 'two_handed'", "stackable = true\nvessel = 5", "items/own.toml:4", "a vessel cannot stack"),
        ("'arrow'", "'arow'", "items/own.toml:5", "did you mean `arrow`"),
        ("hides = 2", "katana = 2", "carcasses_own.toml:3", "one at a time"),
        ("['garlic']", "['garlic', 'garlic']", "spells_own.toml:7", "each is listed once"),
        ("cast =", "casts =", "hex.lua:1", "needs a function `cast`"),
        ("return sprite", "", "sprite.lua:3", "returning its table"),
    ] {
        let fault = shard_with(right, wrong).fault();
        assert!(fault.contains(file) && fault.contains(cause), "{wrong}: {fault}");
    }
    let fault = Town::plan().file("scripts/skills/hidding.lua", "return { on_use = print }").fault();
    assert!(fault.contains("did you mean `hiding`"), "{fault}");
}

#[test]
fn an_id_may_have_capitals_and_an_items_name_its_article() {
    let cake = "item = [{ id = '0x09E9_Cake', name = 'an oat cake', stackable = true }]";
    let mut town = Town::plan().file("templates/items/own.toml", cake).build();
    let mara = town.player("Mara");
    town.expect(mara, "#add 0x09E9_Cake", "You add an oat cake");
    town.expect(mara, "#add 0x09e9_cake 3", "3 oat cakes");
}

#[test]
fn what_only_looks_like_a_mistake_loads_with_a_warning() {
    for (right, wrong, cause) in [
        ("id = 'swag'", "id = 'swagg'", "did you mean `swag`"),
        ("sling = 3", "sling = 30", "gold from nothing"),
        ("poison_lesser", "fire_breth", "did you mean `fire_breath`"),
        ("on_speech", "on_speach", "nothing calls `on_speach`"),
        (".on_speech", ":on_speech", "goes to `self`"),
    ] {
        let warnings = format!("{:?}", shard_with(right, wrong).build().world().content.warnings);
        assert!(warnings.contains(cause), "{warnings}");
    }
}

#[test]
fn a_broken_script_is_blamed_for_its_own_fault_even_if_another_caught_it() {
    let plan = Town::plan().file("scripts/a.lua", "pcall(require, 'b')").file("scripts/b.lua", "error('no luck')");
    assert!(plan.fault().contains("b.lua:1: no luck"));
}
