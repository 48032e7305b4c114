//! What the full screen looks like.

use crossterm::event::{
    Event as TerminalEvent, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use insta::assert_snapshot;
use liegeward_core::protocol::{Block, Event, FormId, Query, Report, View};
use liegeward_tui::screen::Palette;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use ratatui::style::{Color, Modifier};

use super::{
    fixture::{FIGHTER, at, console, console_in, pose},
    windows::{cursor, every_kind_of_field, fighters_menu, shop, trade},
};

#[test]
fn the_main_screen_at_80_by_24() {
    assert_snapshot!(console(80, 24).screen());
}

#[test]
fn the_main_screen_at_250_by_70() {
    assert_snapshot!(console(250, 70).screen());
}

#[test]
fn a_narrow_screen_shows_the_side_only_while_it_has_the_focus() {
    let mut console = console(40, 16);
    console.expect_not_shown("Nearby");
    console.press_all(&[KeyCode::Tab, KeyCode::Tab]);
    assert_snapshot!(console.screen());
}

#[test]
fn a_resized_screen_is_the_same_as_one_that_began_so() {
    let mut resized = console(80, 24);
    resized.resize(3, 2);
    resized.resize(180, 50);
    assert_eq!(resized.screen(), console(180, 50).screen());
}

#[test]
fn a_creatures_menu() {
    let mut console = console(80, 24);
    console.right_click("Al");
    console.receive(fighters_menu());
    assert_snapshot!(console.screen());
}

#[test]
fn a_form() {
    let mut console = console(100, 36);
    console.receive(Event::Form(FormId(1), Box::new(every_kind_of_field())));
    console.type_keys("Od");
    assert_snapshot!(console.screen());
}

#[test]
fn a_shop() {
    let mut console = console(80, 24);
    console.receive(shop());
    console.press_all(&[KeyCode::Right, KeyCode::Right, KeyCode::Down, KeyCode::Right]);
    assert_snapshot!(console.screen());
}

#[test]
fn a_trade() {
    let mut console = console(80, 24);
    console.receive(trade(false));
    assert_snapshot!(console.screen());
}

#[test]
fn a_chart() {
    let points =
        [("day 1", 4.0), ("day 2", 9.0), ("day 3", 7.0), ("day 4", 16.0)].map(|(day, price)| (day.into(), price));
    let report = Report::new("Apples").block(Block::Chart { label: "Price".into(), points: points.into() });
    let mut console = console(80, 24);
    console.receive(Event::Shown(Box::new(View::Report(report))));
    assert_snapshot!(console.screen());
}

#[test]
fn the_help_page() {
    let mut console = console(80, 24);
    console.press(KeyCode::Char('?'));
    assert_snapshot!(console.screen());
    console.press(KeyCode::PageDown);
    console.expect_shown("A wall, a fence");
}

#[test]
fn the_gm_view() {
    let mut console = console(80, 24);
    console.press(KeyCode::F(2));
    assert_snapshot!("gm_online", console.screen());
    console.click("Servants");
    assert_snapshot!("gm_servants", console.screen());
    console.click("Log");
    assert_snapshot!("gm_log", console.screen());
    console.click("Load");
    assert_snapshot!("gm_load", console.screen());
}

#[test]
fn without_colour_the_selection_and_the_unseen_still_show() {
    let mut console = console_in(Palette::Plain, 0, 80, 24);
    console.press_all(&[KeyCode::Tab, KeyCode::Tab]);
    assert!(console.buffer().content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    assert!(console.buffer()[console.find("Bess")].modifier.contains(Modifier::REVERSED));
    assert!(console.buffer()[console.tile(-7, -4)].modifier.contains(Modifier::DIM));
    assert!(!console.buffer()[console.tile(-7, 0)].modifier.contains(Modifier::DIM));
}

#[test]
fn a_terminal_without_true_colour_is_sent_none() {
    let console = console_in(Palette::Indexed, 0, 80, 24);
    assert!(
        console
            .buffer()
            .content
            .iter()
            .flat_map(|cell| [cell.fg, cell.bg])
            .all(|colour| !matches!(colour, Color::Rgb(..)))
    );
}

#[test]
fn night_darkens_the_map_away_from_the_player() {
    let [day, night] = [0, 25].map(|darkness| {
        let console = console_in(Palette::TrueColour, darkness, 80, 24);
        [1, 10].map(|west| match console.buffer()[console.tile(-west, 0)].bg {
            Color::Rgb(red, ..) => red,
            other => panic!("the road is {other}"),
        })
    });
    assert_eq!(day[0], day[1]);
    assert!(night[1] < night[0] / 2 && night[0] < day[0], "{day:?} by day, {night:?} by night");
}

#[test]
fn anothers_step_moves_them_on_the_map_and_asks_the_world_nothing() {
    let mut console = console(80, 24);
    console.end.queries.clear();
    console.receive(Event::MobileMoved(pose(FIGHTER, at(3, 3))));
    assert_eq!(console.buffer()[console.tile(3, 3)].symbol(), "A");
    assert_eq!(console.end.queries, Vec::<Query>::new());
}

#[test]
fn the_nearby_list_keeps_its_order_under_the_pointer() {
    let mut console = console(80, 24);
    let row = console.find("Aldric");
    console.mouse(MouseEventKind::Moved, row);
    console.receive(Event::MobileMoved(pose(FIGHTER, at(12, 0))));
    assert_eq!(console.find("Aldric"), row);
    console.mouse(MouseEventKind::Moved, console.tile(0, 0));
    assert_eq!(console.find("Aldric").y, row.y + 2);
}

#[derive(Clone, Debug)]
enum RecordedAction {
    Terminal(TerminalEvent),
    World(Event),
    Resize(u16, u16),
}

fn happening() -> impl Strategy<Value = RecordedAction> {
    use KeyCode::*;
    let codes = [Enter, Enter, Esc, Tab, BackTab, Up, Down, Left, Right, Home, PageUp, PageDown, Backspace, Delete];
    let codes = codes.into_iter().chain(" .1?馬tfs\u{301}".chars().map(Char)).chain((1..=6).map(F)).collect::<Vec<_>>();
    let modifiers = select(vec![KeyModifiers::NONE, KeyModifiers::NONE, KeyModifiers::SHIFT, KeyModifiers::CONTROL]);
    let key =
        (select(codes), modifiers).prop_map(|(code, modifiers)| TerminalEvent::Key(KeyEvent::new(code, modifiers)));
    let left = [MouseEventKind::Down, MouseEventKind::Drag, MouseEventKind::Up].map(|kind| kind(MouseButton::Left));
    let kinds = [&left[..], &[MouseEventKind::Down(MouseButton::Right), MouseEventKind::ScrollUp]].concat();
    let mouse = (select(kinds), 0..70u16, 0..20u16).prop_map(|(kind, column, row)| {
        TerminalEvent::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })
    });
    let events =
        vec![cursor(), shop(), trade(false), fighters_menu(), Event::Form(FormId(1), Box::new(every_kind_of_field()))];
    prop_oneof![
        12 => key.prop_map(RecordedAction::Terminal),
        4 => mouse.prop_map(RecordedAction::Terminal),
        1 => select(events).prop_map(RecordedAction::World),
        1 => (0..12u16, 0..12u16).prop_map(|(columns, rows)| RecordedAction::Resize(columns, rows)),
        1 => (0..70u16, 0..20u16).prop_map(|(columns, rows)| RecordedAction::Resize(columns, rows)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        max_shrink_iters: 200,
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]
    #[test]
    fn nothing_done_at_any_size_leaves_the_console_stuck(happenings in prop::collection::vec(happening(), 80)) {
        let mut console = console(64, 16);
        for happening in happenings {
            match happening {
                RecordedAction::Terminal(event) => console.event(event),
                RecordedAction::World(event) => console.receive(event),
                RecordedAction::Resize(columns, rows) => console.resize(columns, rows),
            }
        }
        console.press_all(&[KeyCode::Esc; 10]);
        console.type_line("look");
        prop_assert_eq!(console.end.lines.last().map(String::as_str), Some("look"));
    }
}
