//! What keys and the mouse do on the main screen.

use crossterm::event::{Event as TerminalEvent, KeyCode::*, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use liegeward_core::{
    protocol::{Command, CursorId, Destination, Target},
    text::Line,
};
use liegeward_tui::link::Update;
use ratatui::layout::Position;

use super::{
    driver::Driver,
    fixture::{APPLE, BAG, FIGHTER, Fixture, GOLD, HORSE, ME, SWORD, at, console},
    windows::cursor,
};

fn targeted(target: Target) -> [Command; 1] {
    [Command::Target { cursor: CursorId(7), target: Some(target) }]
}

fn input_line(console: &Driver<Fixture>) -> String {
    console.screen().lines().nth_back(1).unwrap().to_owned()
}

#[test]
fn a_click_on_the_ground_walks_there() {
    let mut console = console(80, 24);
    console.click_at(MouseButton::Left, console.tile(-5, 3));
    assert_eq!(console.sent(), [Command::WalkTo(at(-5, 3))]);
}

#[test]
fn either_button_opens_a_creatures_menu() {
    for button in [MouseButton::Left, MouseButton::Right] {
        let mut console = console(80, 24);
        console.click_at(button, console.tile(2, -1));
        console.click("Attack");
        assert_eq!(console.sent(), [Command::OpenMenu(FIGHTER.into()), Command::Attack(FIGHTER)]);
    }
}

#[test]
fn a_click_outside_a_menu_only_closes_it() {
    let mut console = console(80, 24);
    console.click("Aldric");
    console.sent();
    console.click_at(MouseButton::Left, console.tile(-9, 3));
    console.expect_not_shown("Attack");
    assert_eq!(console.sent(), []);
}

#[test]
fn a_click_answers_a_cursor_with_a_creature_an_item_or_the_ground() {
    let mut console = console(100, 30);
    let places = [console.tile(-1, 1), console.find("an apple"), console.tile(3, 3)];
    for (place, target) in
        places.into_iter().zip([Target::Entity(HORSE.into()), Target::Entity(APPLE.into()), Target::Ground(at(3, 3))])
    {
        console.receive(cursor());
        console.click_at(MouseButton::Left, place);
        assert_eq!(console.sent(), targeted(target));
    }
}

#[test]
fn keys_answer_a_cursor_by_the_crosshair_or_from_a_list() {
    let mut console = console(80, 24);
    console.receive(cursor());
    console.press_all(&[Tab, Right, PageUp, Enter]);
    assert_eq!(console.sent(), targeted(Target::Entity(FIGHTER.into())));
    console.receive(cursor());
    console.press_all(&[Tab, Left, Enter]);
    assert_eq!(console.sent(), targeted(Target::Ground(at(-1, 0))));
    console.receive(cursor());
    console.press_all(&[Tab, Tab, Enter]);
    assert_eq!(console.sent(), targeted(Target::Entity(HORSE.into())));
}

#[test]
fn dragging_a_stack_onto_a_creature_asks_how_many() {
    let mut console = console(80, 24);
    console.drag_between(console.find("100 gold"), console.tile(2, -1));
    console.expect_shown("How many? (1 to 100)");
    console.type_line("24");
    assert_eq!(console.sent(), [Command::Move { item: GOLD, amount: Some(24), to: Destination::Mobile(FIGHTER) }]);
}

#[test]
fn an_item_is_dragged_to_a_creature_a_bag_the_ground_or_the_pack() {
    let mut console = console(100, 30);
    console.drag("an apple", "Bess");
    console.drag("an apple", "a bag");
    console.drag_between(console.find("an apple"), console.tile(0, 1));
    console.drag_between(console.tile(1, 2), console.find("an apple"));
    let moves = [
        (APPLE, Destination::Mobile(HORSE)),
        (APPLE, Destination::Item(BAG, None)),
        (APPLE, Destination::Ground(at(0, 1))),
        (SWORD, Destination::Mobile(ME)),
    ];
    assert_eq!(console.sent(), moves.map(|(item, to)| Command::Move { item, amount: None, to }));
}

#[test]
fn keys_alone_give_gold_to_a_creature() {
    let mut console = console(80, 24);
    console.press_all(&[BackTab, Enter, Down, Down, Enter, Down, Enter, Char('9'), Enter]);
    let gift = Command::Move { item: GOLD, amount: Some(9), to: Destination::Mobile(FIGHTER) };
    assert_eq!(console.sent(), [Command::OpenMenu(GOLD.into()), gift]);
}

#[test]
fn arrows_walk_with_shift_or_on_the_map() {
    let mut console = console(80, 24);
    console.event(TerminalEvent::Key(KeyEvent::new(Up, KeyModifiers::SHIFT)));
    console.press_all(&[Tab, Left, PageDown]);
    assert_eq!(console.sent(), ["n", "w", "se"].map(|way| Command::Typed(way.into())));
}

#[test]
fn history_brings_back_earlier_lines_and_then_the_unfinished_one() {
    let mut console = console(80, 24);
    console.type_keys("look\nwho\nsay he");
    console.press_all(&[Up, Up, Up]);
    assert_eq!(input_line(&console), "› look");
    console.press_all(&[Down, Down]);
    assert_eq!(input_line(&console), "› say he");
}

#[test]
fn tab_completes_commands_names_and_places() {
    let cases = [
        ("ta", 1, "talk"),
        ("ta", 2, "tame"),
        ("tame WO", 1, "tame wolf"),
        ("go fi", 1, "go fighters' pit"),
        ("go pi", 1, "go pit"),
        ("go pit; ta", 1, "go pit; talk"),
        ("help hireli", 2, "help hirelings"),
        ("bess f", 1, "bess follow"),
    ];
    for (typed, tabs, completed) in cases {
        let mut console = console(80, 24);
        console.type_keys(typed);
        console.press_all(&vec![Tab; tabs]);
        assert_eq!(input_line(&console), format!("› {completed}"));
    }
}

#[test]
fn the_caret_counts_a_wide_character_as_two_columns() {
    let mut console = console(80, 24);
    console.type_keys("say 馬だ");
    assert_eq!(console.caret(), Position::new(10, 22));
}

fn with_a_long_journal() -> Driver<Fixture> {
    let mut console = console(80, 24);
    console.end.news.extend((0..100).map(|number| Update::Line(Line::plain(format_args!("news {number}.")))));
    console.settle();
    console
}

#[test]
fn a_reader_who_scrolled_back_is_not_moved_by_news() {
    let mut console = with_a_long_journal();
    console.press(PageUp);
    console.mouse(MouseEventKind::ScrollUp, Position::new(5, 18));
    console.expect_shown("news 88.");
    console.end.news.extend((0..20).map(|_| Update::Line(Line::plain("later"))));
    console.settle();
    console.expect_shown("news 88.");
    console.press(Esc);
    console.expect_shown("later");
}

#[test]
fn a_search_goes_back_through_the_journal_in_any_case() {
    let mut console = with_a_long_journal();
    console.control('f');
    console.type_keys("NEWS 2");
    console.expect_shown("match 1 of 11");
    console.expect_shown("news 29.");
    console.press_all(&[Up; 10]);
    console.expect_shown("news 2.");
}

#[test]
fn a_paste_goes_into_an_open_search_and_runs_nothing() {
    let mut console = with_a_long_journal();
    console.control('f');
    console.event(TerminalEvent::Paste("news 2\n".into()));
    console.expect_shown("match 1 of 11");
    assert!(console.end.lines.is_empty());
}

#[test]
fn a_search_is_no_longer_than_a_line() {
    let mut console = console(80, 24);
    console.control('f');
    console.type_keys(&("x".repeat(4095) + "yz"));
    assert!(input_line(&console).ends_with("xy"));
}

#[test]
fn cutting_a_line_and_putting_it_back_twice_never_takes_it_past_its_limit() {
    let mut console = console(80, 24);
    console.type_keys("x");
    for letter in "uyy".repeat(14).chars() {
        console.control(letter);
    }
    console.press(Enter);
    assert_eq!(console.end.lines, ["x".repeat(4096)]);
}

#[test]
fn the_gm_view_opens_a_servants_tasks_and_inspects_any_id() {
    let mut console = console(80, 24);
    console.press_all(&[F(2), Right, Down, Enter]);
    assert_eq!(console.sent(), [Command::Typed("#servant 22 tasks".into())]);
    console.type_line("77");
    console.expect_shown("Thing 77");
}
