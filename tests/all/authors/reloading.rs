//! A reload breaks nothing in progress, and doubles nothing.

use super::Folder;
use crate::town::Town;

fn bell(version: &str) -> String {
    format!(
        "return {{ on_use = function(_, user)\n\
           gump.ask(user, 'Bell', 'Which tune?', function(tune) wait(5) \
             mobile.message(user, '{version} ' .. tune) end)\n\
         end }}"
    )
}

#[test]
fn a_taming_and_its_cursor_go_on() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types_all(mara, &["#add horse", "#set me animal_taming 100", "tame", "#reload"]);
    town.expect(mara, "horse", "You start to tame");
    town.types_all(mara, &["#reload", "wait 4s", "#reload"]);
    town.expect(mara, "wait 30s", "accept you as master");
}

#[test]
fn an_open_form_is_answered_by_the_old_code_and_the_next_by_the_new() {
    let folder = Folder::with(&[
        ("templates/items/own.toml", "item = [{ id = 'bell', name = 'bell', script_id = 'bell' }]"),
        ("scripts/items/bell.lua", &bell("Old")),
    ]);
    let mut town = folder.plan().build();
    let mara = town.player("Mara");
    town.types_all(mara, &["#add bell", "use bell"]);
    folder.write("scripts/items/bell.lua", &bell("New"));
    for _ in 0..10 {
        town.hub().reload(town.hub().content()).unwrap();
    }
    town.types_all(mara, &["#reload", "jig"]);
    town.expect(mara, "wait 6s", "Old jig");
    town.types_all(mara, &["use bell", "reel"]);
    town.expect(mara, "wait 6s", "New reel");
}

#[test]
fn what_a_script_starts_as_it_loads_is_not_doubled() {
    let clock = "timer.every(10, function() world.broadcast('tick') wait(5) world.broadcast('tock') end)\n\
                 local function again() world.broadcast('chain') timer.after(10, again) end\n\
                 timer.after(10, again)\n\
                 timer.after(0, function() while true do wait(10) world.broadcast('loop') end end)";
    let mut town = Town::plan().file("scripts/clock.lua", clock).build();
    let mara = town.player("Mara");
    town.types_all(mara, &["wait 12s", "#reload"]);
    let read = town.types(mara, "wait 31s");
    assert_eq!(["tick", "tock", "chain", "loop"].map(|word| read.matches(word).count()), [3, 3, 3, 3], "{read}");
}

#[test]
fn old_code_that_would_run_for_ever_ends_after_an_hour() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types_all(mara, &["#lua timer.every(600, function() mobile.message(me, 'Still here') end)", "#reload"]);
    assert_eq!(town.types(mara, "wait 3h").matches("Still here").count(), 6);
}

#[test]
fn scripts_load_with_the_new_settings_and_a_broken_one_changes_nothing() {
    let fair = "local prize = world.setting('fair.prize')\nreturn { prize = prize }";
    let folder = Folder::with(&[("liegeward.toml", "[fair]\nprize = 3"), ("scripts/fair.lua", fair)]);
    let mut town = folder.plan().build();
    let mara = town.player("Mara");
    folder.write("liegeward.toml", "[fair]\nprize = 4");
    town.types(mara, "#reload");
    let prizes = "#lua require('fair').prize, world.setting('fair.prize')";
    town.expect(mara, prizes, "4, 4");

    folder.write("liegeward.toml", "[fair]\nprize = 5");
    folder.write("scripts/broken.lua", "error('no luck')");
    town.expect(mara, "#reload", "broken.lua:1");
    town.expect(mara, prizes, "4, 4");
}
