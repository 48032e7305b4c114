//! All faults are found at once, each where it is, and nothing that can never work goes unsaid.

use super::{Folder, assert_has_all, warnings};
use crate::{ops::program::Site, town::Town};

#[test]
fn every_fault_of_every_file_is_told_once_and_none_sets_off_another() {
    let mobiles = "[[mobile]]\nid = 'sprite'\nhitz = 5\nfame = 'much'\nscript_id = 'sprite'\n\
                   equipment = [{ items = ['wand', 'katanna', 'sheild'] }]\n\
                   [[mobile]]\nid = 'pixie'\nbase_id = 'sprite'";
    let spawns = "[[spawn]]\nid = 'glade'\nmobile_ids = ['pixie']\nmin_minutes = 9\nmax_minutes = 1\nareas = []";
    let fault = Town::plan()
        .file("templates/items/own.toml", "[[item]]\nid = 'wand'\nname = 'wand")
        .file("templates/mobiles/own.toml", mobiles)
        .file("templates/spawns/both/own.toml", spawns)
        .file("templates/places/own.toml", "[[place]]\nid = 'jhelom'\namend = true\nrules = ['gaurded']")
        .file("templates/maps/own.toml", "shapes = [\n{ circle = [9, 9, 1], ground = 'gras' },\n{ ground = 'sand' }]")
        .fault();
    assert_has_all(&fault, &["items/own.toml:3", "mobiles/own.toml:3", "mobiles/own.toml:4", "mobiles/own.toml:5"]);
    assert_has_all(&fault, &["`katanna`", "`sheild`", "both/own.toml:4", "both/own.toml:6"]);
    assert_has_all(&fault, &["places/own.toml:4", "did you mean `guarded`", "maps/own.toml:2", "maps/own.toml:3"]);
    assert_has_all(&fault, &["there are 11 faults"]);
}

#[test]
fn the_built_in_content_has_no_warning() {
    assert_eq!(Town::new().hub().content().warnings, []);
}

#[test]
fn what_can_never_take_effect_is_named() {
    let folder = Folder::with(&[
        ("scripts/a.luau", "print(1)"),
        ("scripts/notes.md", "Mine."),
        ("scripts/a.lua~", ""),
        ("templates/b.lua", ""),
        ("template/mobiles/c.toml", ""),
        ("templates/mobile/d.toml", ""),
        ("templates/places/own.toml", "[[place]]\nid = 'keep'\nname = 'Keep'\nx = 7000\ny = 9\nrules = ['guarded']"),
        (
            "templates/fixtures/own.toml",
            "fixture = [{ id = 'pad', item = 'teleporter', place = 'jhelom_square', x = 2 }]",
        ),
        ("templates/data/taming_own.toml", "creature = [{ template = 'trol', min_skill = 9 }]"),
    ]);
    let warnings = warnings(&folder.plan().build());
    assert_has_all(&warnings, &["a.luau", "b.lua", "must be called `templates`", "mobile/d.toml:1"]);
    assert_has_all(&warnings, &["places/own.toml:4", "no ground", "places/own.toml:6", "leads nowhere", "`troll`"]);
    assert!(!warnings.contains("notes.md") && !warnings.contains("a.lua~"), "{warnings}");
}

#[test]
fn settings_are_checked_with_the_rest_and_a_shard_may_still_have_tables_of_its_own() {
    let settings = "[pets]\nmax_followers = 8\n[market]\nstalls = 3\n[ultima.stable]\nfee = -1\nmax_pet = 3\n\
                    [world]\nstart = 'jelom_square'\n[ultima.faith]\nprayer_minutes = 0.5";
    let fault = Town::plan().file("liegeward.toml", settings).file("templates/items/own.toml", "[[item]]").fault();
    assert_has_all(&fault, &["liegeward.toml:1", "did you mean `ultima.pets`", "liegeward.toml:6", "liegeward.toml:7"]);
    assert_has_all(&fault, &["liegeward.toml:9", "`jhelom_square`", "own.toml:1", "there are 5 faults"]);
}

#[test]
fn one_run_of_check_names_the_faults_of_settings_templates_and_scripts() {
    let site = Site::new();
    site.write("liegeward.toml", "[pets]\nmax_followers = 8");
    site.write("templates/places/own.toml", "[[place]]\nid = 'jhelom'\namend = true\nrules = ['gaurded']");
    site.write("scripts/a.luau", "");
    site.write("scripts/b.lua", "local x = = 1");
    site.write("scripts/c.lua", "require('b')");
    site.write("scripts/d.lua", "\nerror('no luck')");
    site.write(
        "scripts/items/bell.lua",
        "local bell = {}\nfunction bell.on_speech(me)\n  npc.sya(me, 'npc.shout(x)') -- npc.yell(x)\nend\n\
         function bell.on_use(item) item.ring() end\nreturn bell",
    );
    let run = site.run(&["check"], "");
    assert!(!run.succeeded && !run.out.contains("sound"), "{}", run.out);
    assert_has_all(&run.errors, &["liegeward.toml:1", "own.toml:4", "a.luau", "b.lua:1", "d.lua:2"]);
    assert_has_all(&run.errors, &["bell.lua:2", "bell.lua:3", "no function `npc.sya`", "there are 7 faults"]);
}
