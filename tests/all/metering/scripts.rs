//! No call of a script's outruns its budget. Each of these would take from seconds to hours if it were started.

use crate::town::Town;

const LONG: &str = "local long = (' '):rep(1e6) .. '9' ";

#[test]
fn a_call_whose_work_outgrows_its_arguments_is_not_started() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let class = "'[' .. ('b'):rep(1e6) .. ' ]*x'";
    for search in [
        "('a'):rep(2e6):find(('a'):rep(1e6) .. 'b', 1, true)".to_owned(),
        "('a'):rep(2e6):split(('a'):rep(1e6) .. 'ba')".to_owned(),
        format!("long:match({class})"),
        format!("long:gmatch({class})()"),
        format!("string.gsub(long, {class}, '')"),
    ] {
        town.expect(mara, &format!("#lua {LONG} return {search}"), "too long to search");
    }
    for call in [
        "table.sort(table.move(table.create(1e4, long), 1, 1e4, 1e4 + 1, table.create(1e4, long .. '9')))",
        "table.foreachi(table.create(1e5, long), utf8.offset)",
        "math.max(table.unpack(table.create(7000, long)))",
        "bit32.bor(table.unpack(table.create(7000, long)))",
        "string.char(table.unpack(table.create(7000, long)))",
        "string.format(('%d'):rep(7000), table.unpack(table.create(7000, long)))",
        "local many = table.create(4e5, 1) while true do table.find(many, 2) end",
        "print(table.unpack(table.create(20, long)))",
        "gump.choose(me, 'Which', table.create(1e4, long), print)",
    ] {
        town.expect(mara, &format!("#lua {LONG} {call}"), "steps");
    }
}

#[test]
fn the_charged_functions_work_and_fail_as_they_always_did() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    for (code, answer) in [
        ("return ('a,b'):find(',', 1, true)", "2, 2"),
        ("return select('#', ('a'):find('b'))", "1"),
        ("local list = { 3, 1, 2 } table.sort(list) return table.concat(list, '<')", "1<2<3"),
        ("return type(select(2, pcall(string.format, '%d', 'x')))", "string"),
        ("local count = 0 for _ = 1, 35000 do count += ('a'):find('a', 1, true) end return count", "35000"),
    ] {
        town.expect(mara, &format!("#lua {code}"), answer);
    }
    let broken = Town::plan().file("scripts/common/broken.lua", "\nreturn string.format('%d', 'x')").fault();
    assert!(broken.contains("broken.lua:2: invalid argument #2 to 'format'"), "{broken}");
}

#[test]
fn only_the_start_of_a_long_error_reaches_the_log_and_the_staff() {
    let script = "commands.add({ name = 'rant', help = 'Fails.', run = function() error(('no '):rep(1e5)) end })";
    let mut town = Town::plan().file("scripts/common/rant.lua", script).build();
    let odo = town.commoner("Odo");
    town.types(odo, "rant");
    let faults = town.faults();
    assert_eq!(faults.len(), 1);
    assert!(faults[0].contains("rant.lua:1") && faults[0].len() < 5000, "{} bytes", faults[0].len());
}
