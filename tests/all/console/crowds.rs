//! The full screen among thousands.

use crossterm::event::KeyCode::{Tab, Up};
use liegeward_core::{
    model::{ItemId, ItemPlace, Layer, MobileId},
    protocol::{Event, ItemLook, MobileRole, MoveKind, Query},
    text::Line,
};
use liegeward_tui::link::Update;

use super::fixture::{FIGHTER, at, console, item, mobile, pose};

#[test]
fn those_who_come_go_move_and_dress_are_shown_without_asking_for_the_scene_again() {
    let mut console = console(80, 24);
    console.end.queries.clear();
    let appear = |id, name, at| Event::MobileAppeared {
        look: Box::new(mobile(MobileId(id), name, MobileRole::Creature, at)),
        how: MoveKind::Walked,
    };
    let hat = ItemLook { place: ItemPlace::Worn(FIGHTER, Layer::Shirt), ..item(ItemId(0x4000_0099), "a tunic", 1) };
    let news = (100..2600).map(|id| appear(id, "a dog", at(10, 5))).chain([
        appear(50, "a yak", at(17, 0)),
        appear(51, "a zebra", at(18, 0)),
        Event::ItemShown(Box::new(hat)),
        Event::Vanished { entity: FIGHTER.into(), how: MoveKind::Walked },
        Event::MobileMoved(pose(MobileId(50), at(0, 1))),
    ]);
    console.end.news.extend(news.map(Update::Event));
    console.settle();
    console.expect_shown("ya a yak              1 s");
    console.expect_not_shown("Aldric the");
    console.press_all(&[Tab, Tab, Up, Up]);
    console.expect_shown("a zebra");
    assert!(!console.end.queries.contains(&Query::Scene));
}

#[test]
fn a_search_keeps_count_as_news_comes_in() {
    let mut console = console(80, 24);
    console.control('f');
    console.type_keys("hire");
    console.end.news.extend(["Hire me!", "No."].map(|line| Update::Line(Line::plain(line))));
    console.settle();
    console.expect_shown("match 2 of 2");
}
