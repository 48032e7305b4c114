//! A recording outlives changes that have nothing to do with it, and a playtest fails on a broken script.

use std::{fs, io, rc::Rc};

use liegeward::{
    Shard,
    playtest::{PlaytestRecorder, Runner},
};
use liegeward_core::protocol::{Command, Destination};

use super::{Folder, assert_has_all};
use crate::town::{Town, built_in_content};

fn flock(size: u32) -> String {
    format!(
        "spawn = [{{ id = 'a_far_flock', mobile_ids = ['orc'], max = {size}, min_minutes = 5, max_minutes = 9, \
         areas = [{{ x1 = 1430, y1 = 1700, x2 = 1440, y2 = 1710 }}] }}]"
    )
}

fn play(script: &std::path::Path) -> Result<(), String> {
    let runner = Runner::new(Shard::default(), built_in_content());
    runner.play_file(script, &mut io::sink()).map_err(|fault| fault.to_string())
}

#[test]
fn it_replays_after_its_folder_has_moved_and_an_unrelated_spawn_has_changed() {
    let folder = Folder::with(&[("old/shard/templates/spawns/both/far.toml", &flock(1)), ("old/tests/notes", "")]);
    let (old, new) = (folder.0.path().join("old"), folder.0.path().join("new"));
    let mut town = Town::plan().folder(old.join("shard")).build();
    let recorder =
        PlaytestRecorder::create(&old.join("tests/mine.play"), 1, &Shard::of_folder(old.join("shard")), &town.world());
    town.hub().set_recorder(Rc::new(recorder.unwrap()));

    let mara = town.newcomer("Mara");
    town.types_all(mara, &["go paddock", "wait 20s", "#add hire_fighter", "hire"]);
    let (horse, apple) = (town.add_mobile(mara, "horse"), town.add_item(mara, "apple"));
    town.types(mara, &format!("#tame {horse}"));
    town.command(mara, Command::Move { item: apple, amount: None, to: Destination::Mobile(horse) });
    town.expect(mara, &format!("rename #{horse} Bess"), "Bess");
    town.types_all(mara, &["go pit", "hire", "wait 20s", "hire"]);
    drop(town);

    fs::rename(&old, &new).unwrap();
    folder.write("new/shard/templates/spawns/both/far.toml", &flock(4));
    let script = fs::read_to_string(new.join("tests/mine.play")).unwrap();
    assert_has_all(&script, &["content ../shard", "#tame {@horse", "\"item\":{@apple", "for hire for"]);
    play(&new.join("tests/mine.play")).unwrap_or_else(|fault| panic!("{fault}\n{script}"));
}

#[test]
fn a_playtest_that_sets_off_a_broken_script_fails_with_its_file_and_line() {
    let folder = Folder::with(&[
        ("templates/items/own.toml", "item = [{ id = 'bell', name = 'bell', script_id = 'bell' }]"),
        ("scripts/items/bell.lua", "local bell = {}\nfunction bell.on_use()\n  bell.ring()\nend\nreturn bell"),
        ("bell.play", "content .\n> #add bell\n> use bell"),
        ("none.play", "> look {@bell}"),
    ]);
    assert_has_all(&play(&folder.0.path().join("bell.play")).unwrap_err(), &["bell.play:3", "bell.lua:3"]);
    assert_has_all(&play(&folder.0.path().join("none.play")).unwrap_err(), &["none.play:1", "no `bell` in view"]);

    let mut town = folder.plan().build();
    let mara = town.player("Mara");
    town.add(mara, "bell");
    town.expect(mara, "use bell", "bell.lua:3");
    assert_eq!(town.faults().len(), 1);
}
