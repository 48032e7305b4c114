//! Tasks that a shard adds in Lua.

use super::*;

const TASK: &str = r#"
[[task]]
id = "crier"
label = "Dawn crier"
about = "Cries a line at each poll."
script_id = "crier"
polled = true
fields = [
  { key = "line", label = "Line", type = "text", max = 12 },
  { key = "times", label = "Times", type = "number", min = 1, max = 3 },
]
"#;

const SCRIPT: &str = "return { on_poll = function(me, task) npc.say(me, task.data.line:rep(task.data.times)) end }";

fn crier(task: &str) -> Plan {
    quiet().file("templates/data/tasks_crier.toml", task).file("scripts/tasks/crier.lua", SCRIPT)
}

#[test]
fn a_polled_task_is_called_each_day_with_its_answers_also_after_a_restart() {
    let (mut court, pia) = court_in(crier(TASK), &["dawn crier", "Up \"{}\"!", "2"]);
    court.restart();
    court.wait("3h");
    court.expect_heard(pia, "Up \"{}\"!Up \"{}\"!");
}

#[test]
fn a_task_that_is_not_polled_is_not_called() {
    let (mut court, _) = court_in(crier(&TASK.replace("polled = true", "")), &["dawn crier", "Up!", "1"]);
    assert!(!court.staff("#servant Odo poll").contains("Up!"));
}

#[test]
fn a_text_field_is_held_to_its_length_in_the_form_and_in_edit_tasks() {
    let (mut court, _) = court_in(crier(TASK), &["dawn crier", "Thirteen long", "Twelve long!", "1"]);
    assert!(court.staff("#servant Odo poll").contains("Twelve long!"));
    let data = "data = { line = 'Thirteen long', times = 1 }";
    let edit = ["#servant Odo tasks", "[[task]]", "type = 'crier'", "quality = 1", data, ".", "update"];
    let gil = court.gil;
    court.plays(gil, &edit, "\"line\" must be one line of 1 to 12 characters");
}

#[test]
fn a_task_with_the_id_of_a_built_in_one_is_a_fault() {
    let town = crier(&TASK.replace("\nid = \"crier\"", "\nid = \"waiter\"")).build();
    assert_eq!(town.hub().sim().audit(), ["a task in Lua has the id `waiter`, which is a built-in task's"]);
}
