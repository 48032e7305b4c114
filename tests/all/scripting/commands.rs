//! Commands and forms of a shard's own.

use std::rc::Rc;

use liegeward_core::text::own_commands;

use super::{expect_lua, lua, tame_horse};
use crate::town::{Online, Plan, Town};

const SCRIPT: &str = r#"
commands.add({
  name = "praise", aliases = { "laud" }, usage = "praise PET [N times] | praise PET with FOOD", topic = "Pets",
  help = "Tells a follower how good it is.", alive = true,
  takes = { PET = "follower", N = "number", FOOD = "carried" },
  run = function(player, _, found)
    mobile.message(player, `Praised {mobile.name(found.PET)}, {found.N}, {found.FOOD and item.template(found.FOOD)}.`)
  end,
})
commands.add({
  name = "echo", usage = "echo WORDS", help = "Says it back.", power = "demigod",
  run = function(player, words) mobile.message(player, "Echo: " .. words) end,
})
commands.add({
  name = "enrol", help = "Enters the show.",
  run = function(player)
    local fields = { { key = "name", label = "Stage name" }, { key = "age", label = "Age", kind = "number", max = 30 } }
    gump.form(player, { title = "The show", fields = fields }, function(answers)
      mobile.message(player, `Enrolled {answers.name}, {answers.age}.`)
    end)
  end,
})
"#;

fn shard() -> Plan {
    Town::plan().file("scripts/own.lua", SCRIPT)
}

#[test]
fn a_command_resolves_names_as_a_built_in_one_does() {
    let mut town = shard().build();
    let mara = town.player("Mara");
    town.add(mara, "horse");
    town.expect(mara, "praise horse", "The horse is not your follower.");
    let horse = tame_horse(&mut town, mara);
    town.types_all(mara, &[&format!("#set {horse} title the old mare"), "#add apple"]);
    for (line, answer) in [
        ("praise horse", "Praised a horse, nil, nil."),
        ("LAUD  it 3 Times", "Praised a horse, 3, nil."),
        ("praise old mare with apple", "Praised a horse, nil, apple."),
        ("praise", "Usage: praise PET [N times] | praise PET with FOOD"),
        ("praise horse with moon", "moon"),
        ("prase horse", "Did you mean praise?"),
        ("help praise", "Tells a follower how good it is."),
        ("commands", "praise"),
    ] {
        town.expect(mara, line, answer);
    }
    lua(&mut town, mara, "combat.kill(me)");
    town.expect_no(mara, "praise horse", "Praised");
}

#[test]
fn a_staff_command_needs_its_power_and_is_hidden_without_it() {
    let mut town = shard().build();
    let (mara, tom) = (town.player("Mara"), town.commoner("Tom"));
    town.expect(mara, "#echo \") error(\"x", "Echo: \") error(\"x");
    town.expect(tom, "#echo hi", "You need the power of demigod");
    town.expect_no(tom, "echo hi", "Echo: hi");
    town.expect_no(tom, "commands", "#echo");
    town.types(mara, "#power Tom demigod");
    town.expect(tom, "#echo hi", "Echo: hi");
}

#[test]
fn a_command_that_could_never_work_is_an_error() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let add = |rest: &str| format!("commands.add({{ help = 'h', run = print, {rest} }})");
    for (rest, error) in [
        ("name = 'look'", "there is already a command \"look\""),
        ("name = 'set', power = 'demigod'", "there is already a command \"#set\""),
        ("name = 'two words'", "must be one word"),
        ("name = '#x'", "needs a power"),
        ("name = 'zap', power = 'god'", "command.power must be"),
        ("name = 'zap', usage = 'zap X', takes = { Y = 'item' }", "takes has Y"),
        ("name = 'zap', usage = 'zap X', takes = { X = 'thingy' }", "thingy"),
        ("name = 'zap', usage = 'zap [X'", "brackets"),
        ("name = 'zap', usgae = 'zap'", "did you mean usage?"),
    ] {
        expect_lua(&mut town, mara, &add(rest), error);
    }
    for name in own_commands().flat_map(|command| command.names) {
        expect_lua(&mut town, mara, &add(&format!("name = '{name}'")), "commands.add:");
    }
}

#[test]
fn a_reload_replaces_the_commands() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("scripts")).unwrap();
    let write = |name: &str| {
        let script =
            format!("commands.add({{ name = '{name}', help = 'h', run = function(p) npc.say(p, 'Ran') end }})");
        std::fs::write(folder.path().join("scripts/own.lua"), script).unwrap();
    };
    write("before");
    let mut town = Town::plan().folder(folder.path()).build();
    let mara = town.player("Mara");
    write("after");
    town.types(mara, "#reload");
    town.expect(mara, "after", "Ran");
    town.expect(mara, "before", "Unknown command");
}

#[test]
fn a_form_has_every_kind_of_field() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let code =
        "gump.form(me, { title = 'T', blocks = { { rows = { { 'Prize', 'Gold' }, { 'First', 500 } } } }, fields = {
        { key = 'a', label = 'A' }, { key = 'b', label = 'B', kind = 'number', min = 1, max = 5 },
        { key = 'c', label = 'C', kind = 'choice', options = { 'red', 'blue' } },
        { key = 'd', label = 'D', kind = 'tick' }, { key = 'e', label = 'E', kind = 'text' },
        { key = 'f', label = 'F', kind = 'ticks', options = { 'x', 'y', 'z' } } } }, print)";
    expect_lua(&mut town, mara, code, "First * 500");
    let read = town.types_all(mara, &["Bess", "9", "4", "blue", "yes", "one", "two", ".", "1 3"]);
    assert!(read.contains("from 1 to 5"), "{read}");
    assert!(read.contains(r#"{"a":"Bess","b":4,"c":2,"d":true,"e":"one\ntwo","f":[1,3]}"#), "{read}");
    let code = "gump.form(me, { title = 'T', fields = { { key = 'a', label = 'A', min = 3 } } }, print)";
    expect_lua(&mut town, mara, code, "the field a: a line has no use for min");
}

#[test]
fn a_command_and_its_form_work_on_telnet_and_a_uo_client() {
    let online = Rc::new(Online::of(shard()));
    let mut typist = crate::telnet::client::Client::create(crate::telnet::client::listen(&online), "Tom");
    typist.expect("enrol", "Stage name");
    typist.expect("Star", "Age");
    typist.expect("7", "Enrolled Star, 7.");

    let mut clicker = crate::uo::driver::UoShard::on(online).player("Mara");
    clicker.say("[enrol");
    clicker.answer(&["Moon", "9"]);
    clicker.expect("Enrolled Moon, 9.");
}

#[test]
fn the_console_completes_a_command_that_was_added_while_it_ran() {
    let town = Town::new();
    let mut console = crate::console::driver::Driver::join(town.hub(), "Mara");
    console.type_line("#lua commands.add({ name = 'yodel', help = 'h', run = function(p) npc.say(p, 'Ayee') end })");
    console.type_keys("yod");
    console.press(crossterm::event::KeyCode::Tab);
    console.expect_shown("yodel");
    assert!(console.type_line("").contains("Ayee"));
}
