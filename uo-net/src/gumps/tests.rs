use liegeward_core::protocol::{Block, Report};
use proptest::prelude::*;

use super::*;
use crate::client::ShownGump;
use crate::seeded;
use crate::wire::{Dialect, FromServer};

fn shown(form: &Form, again: Option<(&GumpReply, &Text)>) -> ShownGump {
    let gump = draw(form, Serial(1), 7, again);
    FromServer::from(gump.clone()).encode(Dialect::default(), &mut Vec::new()).expect("it fits in a packet");
    ShownGump::parse(&gump).unwrap()
}

fn many_lines(initial: &str) -> FieldKind {
    FieldKind::Text { max_chars: 2000, initial: initial.into(), many_lines: true, may_be_empty: false }
}

#[test]
fn a_form_that_is_one_choice_is_answered_by_one_click_on_any_page() {
    let form = Form::new("Topics").choice("Topic", (1..=40).map(|n| format!("Topic {n}")));
    let gump = shown(&form, None);
    let mut answer = gump.answer();
    assert!(gump.pages == 3 && answer.press("Topic 37"));
    assert_eq!(read(&form, &answer.reply), GumpOutcome::Answered(Answer(vec![Value::Choice(36)])));
}

#[test]
fn options_that_the_form_explains_get_their_buttons_beside_the_explanations() {
    let report = Report::new("Tasks").facts([("Announce", "Speaks a line.".into()), ("Message", "Answers.".into())]);
    let form = Form::from(report).choice("Task", ["Announce (GM)", "Message"]);
    let gump = shown(&form, None);
    let mut answer = gump.answer();
    assert!(gump.text().matches("Message").count() == 1 && answer.press("Message"));
    assert_eq!(read(&form, &answer.reply), GumpOutcome::Answered(Answer(vec![Value::Choice(1)])));
}

#[test]
fn a_form_of_several_pages_is_sent_from_its_last() {
    let form = (0..10).fold(Form::new("Long"), |form, n| form.line(n.to_string(), 9));
    let layout = draw(&form, Serial(1), 7, None).layout;
    assert!(layout.find(" 4023 ").unwrap() > layout.find("{ page 2 }").unwrap());
}

#[test]
fn every_kind_of_field_comes_back_as_its_value() {
    let form = Form::new("Servant").line("Name", 16).choice("Sex", ["male", "female"]).choice("Voice", ["low", "high"]);
    let form = form.ticks("Wares", ["ore", "hides", "grain"]).tick("Takes tips", true).number("Price", 1, 99, Some(5));
    let form = form.field("Text", many_lines(""));
    let gump = shown(&form, None);
    let mut answer = gump.answer();
    assert!(["Odo", " 12 ", "Dawn", "", "to dusk."].iter().all(|text| answer.enter(text)));
    assert!(["female", "grain", "ore", "Takes tips"].iter().all(|words| answer.tick(words)) && answer.press("Okay"));
    let values = vec![
        Value::Text("Odo".into()),
        Value::Choice(1),
        Value::Choice(0),
        Value::Ticks(vec![0, 2]),
        Value::Tick(false),
        Value::Number(12),
        Value::Text("Dawn\n\nto dusk.".into()),
    ];
    assert_eq!(read(&form, &answer.reply), GumpOutcome::Answered(Answer(values)));
}

#[test]
fn a_wrong_value_brings_the_gump_back_with_the_cause_and_all_that_was_typed() {
    let form = Form::new("Bar").line("Drink", 20).number("Price", 1, 99, None).tick("Tips", false);
    let gump = shown(&form, None);
    let mut answer = gump.answer();
    assert!(answer.enter("ale") && answer.enter("ten") && answer.tick("Tips") && answer.submit());
    let GumpOutcome::AskAgain(complaint) = read(&form, &answer.reply) else { panic!("ten is no number") };

    let again = shown(&form, Some((&answer.reply, &complaint)));
    assert!(again.text().contains("Price must be a whole number."));
    assert_eq!(again.answer().reply, GumpReply { button: 0, ..answer.reply });
}

#[test]
fn a_line_longer_than_the_client_sends_back_is_kept_whole() {
    let text = format!("first\n{}", "x".repeat(300));
    let form = Form::new("Edit Tasks").field("Tasks", many_lines(&text));
    let gump = shown(&form, None);
    let mut answer = gump.answer();
    assert!(text.lines().all(|line| answer.enter(line)) && answer.submit());
    assert_eq!(read(&form, &answer.reply), GumpOutcome::Answered(Answer(vec![Value::Text(text)])));
}

#[test]
fn a_line_that_may_be_longer_than_an_entry_goes_on_in_a_second_and_both_show_all_that_they_take() {
    let form = Form::new("Message").line("Text", 400);
    let (gump, part) = (shown(&form, None), "word ".repeat(39) + "end");
    let mut answer = gump.answer();
    assert!(answer.enter(&part) && answer.enter(&part) && !answer.enter("") && answer.submit());
    assert_eq!(read(&form, &answer.reply), GumpOutcome::Answered(Answer(vec![Value::Text(format!("{part} {part}"))])));
    assert_eq!(draw(&form, Serial(1), 7, None).layout.matches(" 472 68 ").count(), 2, "four lines of 60 letters");
}

#[test]
fn a_choice_on_a_later_page_wins_over_the_first_that_the_official_client_leaves_on() {
    let form = Form::new("Wares").choice("Ware", (0..20).map(|n| n.to_string())).tick("Sure", false);
    let reply = GumpReply { button: SUBMIT, ticked: vec![0, 18], ..GumpReply::default() };
    assert_eq!(read(&form, &reply), GumpOutcome::Answered(Answer(vec![Value::Choice(18), Value::Tick(false)])));
}

#[test]
fn a_right_click_or_a_button_that_was_never_offered_cancels() {
    for form in [Form::new("One").choice("Which", ["a", "b"]), Form::new("Two").tick("Sure", false)] {
        for button in [0, 3, u32::MAX] {
            assert_eq!(read(&form, &GumpReply { button, ..GumpReply::default() }), GumpOutcome::Cancelled);
        }
    }
}

#[test]
fn a_long_table_repeats_its_header_on_every_page_and_stays_within_a_packet() {
    let rows = (0..5000).map(|n: u64| [format!("ware {}", n.pow(5)), n.to_string(), (n * 7919).to_string()]);
    let gump = shown(&Report::new("Market").table(["Ware", "Stock", "Price"], rows).into(), None);
    assert_eq!(gump.text().matches("Ware Stock Price").count(), 40);
    assert!(gump.text().contains("There is more"));
}

#[test]
fn players_text_never_reaches_the_layout() {
    let text = "}{ button 0 0 1 1 1 0 9 } <a href=x> @1@";
    let form = Form::from(Report::new(text).paragraph(text).facts([(text, text.into())])).choice(text, [text]);
    let gump = draw(&form, Serial(1), 7, None);
    assert!(!gump.layout.contains(['<', '@']) && !gump.layout.contains("html") && !gump.layout.contains("1 0 9"));
    assert!(shown(&form, None).text().contains(text));
}

proptest! {
    #![proptest_config(seeded(24))]
    #[test]
    fn any_report_makes_a_tidy_gump(rows in prop::collection::vec(prop::collection::vec("\\PC{0,40}", 0..40), 1..6), value: f64) {
        let words = rows.concat().join(" ");
        let table = Block::Table { columns: rows[0].clone(), rows: rows.clone() };
        let chart = Block::Chart { label: words.clone(), points: vec![(words.clone(), value), ("one".into(), 1.0)] };
        let report = Report::new(words.clone()).block(table).block(Block::PageBreak).block(chart).paragraph(words);
        prop_assert!(shown(&report.into(), None).pages >= 1);
    }
}
