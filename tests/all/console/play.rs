//! The full screen on the real world.

use crossterm::event::{KeyCode, MouseButton};
use liegeward_tui::history;

use super::driver::Driver;
use crate::town::Town;

pub fn in_the_sandbox(town: &Town) -> Driver {
    let mut console = Driver::join(town.hub(), "Mara");
    console.type_line("#go sandbox");
    console
}

const A_FIRST_PLAYTEST: &str = "\
#go sandbox
#add hire_fighter
#add gold 100
hire
give 24 gold to fighter
#add horse
#set me animal_taming 100
tame horse
wait 13s
all follow
status
#add servant_contract
use contract
Odo
male
#add task_instruction
give instruction to Odo
message
Opening hours
Dawn to dusk.
talk to servant
opening hours
#set me bank 100
#servant Odo poll
balance
";

#[test]
fn a_first_playtest_works_typed_ahead_of_its_dialogs() {
    let town = Town::new();
    let mut console = Driver::join(town.hub(), "Mara");
    console.type_keys(A_FIRST_PLAYTEST);
    for words in ["I thank thee for paying me", "accept you as master", "followers 3/5", "Dawn to dusk."] {
        console.expect_heard(words);
    }
    console.expect_shown("Bank 99");
}

#[test]
fn the_gm_view_edits_a_servants_tasks() {
    let town = Town::new();
    let mut console = Driver::join(town.hub(), "Mara");
    console.type_keys(A_FIRST_PLAYTEST);
    console.press_all(&[KeyCode::F(2), KeyCode::Right]);
    console.click("Odo");
    console.click("Odo");
    console.expect_shown("ends the text");
    console.press_all(&[KeyCode::Up, KeyCode::End, KeyCode::Left]);
    console.type_keys(" Shut on feast days.");
    console.control('s');
    console.type_keys("talk to Odo\nopening hours\n");
    console.expect_heard("Dawn to dusk. Shut on feast days.");
}

#[test]
fn a_click_walks_the_character_to_that_tile() {
    let town = Town::new();
    let mut console = in_the_sandbox(&town);
    let mara = console.end.character;
    let start = town.world().position_of(mara).unwrap();
    console.click_at(MouseButton::Left, console.tile(6, -4));
    assert_eq!(town.world().position_of(mara).ok(), start.offset(6, -4));
    console.expect_shown(&format!("{}, {}", start.x + 6, start.y - 4));
}

#[test]
fn the_panes_follow_the_world() {
    let town = Town::new();
    let mut console = in_the_sandbox(&town);
    console.type_line("#add horse");
    console.type_line("#add longsword");
    console.drag_between(console.find("a longsword"), console.tile(0, 1));
    assert_eq!(console.buffer()[console.tile(0, 1)].symbol(), "*");
    console.click("a horse");
    console.click("Inspect");
    console.expect_shown("a horse (id ");
}

#[test]
fn a_fighter_is_hired_and_a_horse_tamed_by_mouse() {
    let town = Town::new();
    let mut console = in_the_sandbox(&town);
    console.type_keys("#add hire_fighter\n#set me animal_taming 100\n");
    console.right_click("the fi");
    console.click("Hire");
    console.expect_heard("I am available for hire");
    console.drag("Gold", "the fi");
    console.type_line("24");
    console.expect_heard("I thank thee for paying me");

    console.type_line("#add horse");
    console.click("a horse");
    console.click("Tame");
    console.type_line("wait 13s");
    console.expect_heard("It seems to accept you as master.");
    console.expect_shown(" 3/5 ");
}

#[test]
fn a_typed_name_answers_a_cursor() {
    let town = Town::new();
    let mut console = in_the_sandbox(&town);
    console.type_keys("#add horse\ntame\n");
    console.expect_shown("or name a target");
    assert!(console.type_line("horse").contains("You start to tame"));
    console.expect_not_shown("or name a target");
}

#[test]
fn escape_stops_a_wait_and_forgets_the_lines_typed_ahead() {
    let town = Town::new();
    let mut console = in_the_sandbox(&town);
    console.end.clock_runs = false;
    console.type_keys("wait 1h\nsay too late\n");
    console.expect_shown("1 line waiting");
    console.press(KeyCode::Esc);
    assert!(console.console.is_idle());
    console.expect_not_shown("too late");
}

#[test]
fn the_gm_view_lists_who_is_on() {
    let mut town = Town::new();
    town.player("Odo");
    let mut console = in_the_sandbox(&town);
    console.press(KeyCode::F(2));
    console.expect_shown("2 players on");
    console.click("Odo");
    console.expect_shown("Odo (id ");
}

#[test]
fn what_others_say_reaches_the_journal() {
    let mut town = Town::new();
    let odo = town.player("Odo");
    let mut console = in_the_sandbox(&town);
    town.types(odo, "say well met");
    console.expect_heard("well met");
}

#[test]
fn quit_ends_the_console_and_takes_the_character_out() {
    let town = Town::new();
    let mut console = in_the_sandbox(&town);
    console.type_line("quit");
    assert!(console.console.has_ended());
    assert!(!town.world().is_online(console.end.character));
}

#[test]
fn in_a_text_of_many_lines_a_comment_is_text_and_a_staff_command_still_gets_through() {
    let town = Town::new();
    let mut console = Driver::join(town.hub(), "Mara");
    console.type_keys(A_FIRST_PLAYTEST);
    console.type_keys("#add task_instruction\ngive instruction to Odo\nmessage\nPrices\n");
    console.type_keys("# Ale first\n#set me bank 77\n#2 is wine\n.\ntalk to Odo\nprices\n");
    console.expect_heard("# Ale first");
    console.expect_heard("#2 is wine");
    console.expect_shown("Bank 77");
}

#[test]
fn history_is_kept_from_one_run_to_the_next() {
    let (town, folder) = (Town::new(), tempfile::tempdir().unwrap());
    history::keep_in(folder.path());
    let mut first = in_the_sandbox(&town);
    first.type_line("say until tomorrow");
    history::write(first.console.history());

    let mut second = Driver::join(town.hub(), "Odo");
    second.console.remember(history::read());
    second.press(KeyCode::Up);
    second.expect_shown("say until tomorrow");
    second.press(KeyCode::Up);
    second.expect_shown("#go sandbox");
}
