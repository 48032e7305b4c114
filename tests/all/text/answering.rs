use liegeward_core::{
    model::MobileId,
    protocol::{FieldKind, Form, Message},
    world::CursorSpec,
};

use crate::town::Town;

/// The player is told the answer that reached the rule.
fn asked(form: Form) -> (Town, MobileId, String) {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.world_mut(|world| {
        world.ask(mara, form, move |world, answer| {
            world.tell(mara, format!("Got {:?}", answer.0).into());
            Ok(())
        })
    })
    .unwrap();
    let question = town.heard(mara);
    (town, mara, question)
}

fn topics() -> Form {
    Form::new("Odo").choice("Topics", ["Opening hours", "Opening night", "Sell a ware", "Female", "Male"])
}

fn text(many_lines: bool) -> FieldKind {
    FieldKind::Text { max_chars: 30, initial: String::new(), many_lines, may_be_empty: false }
}

#[test]
fn a_choice_takes_its_number_or_any_words_that_single_it_out() {
    for (typed, index) in [("2", 1), (" OPENING  hours ", 0), ("night", 1), ("war", 2), ("male", 4)] {
        let (mut town, mara, question) = asked(topics());
        assert!(question.contains("1. Opening hours"));
        town.expect(mara, typed, &format!("Got [Choice({index})]"));
    }
}

#[test]
fn an_unclear_choice_is_asked_again() {
    let (mut town, mara, _) = asked(topics());
    town.expect(mara, "opening", "Do you mean 1 (Opening hours) or 2 (Opening night)?");
    town.expect(mara, "9", "from 1 to 5");
    town.expect(mara, "mlae", "Do you mean 5 (Male)?");
    town.expect(mara, "1", "Got [Choice(0)]");
}

#[test]
fn a_line_that_is_no_choice_of_a_conversation_closes_it_and_runs() {
    for (typed, answer) in
        [("s", "You walk 1 tile south"), ("status", "followers 0/5"), ("say opening; hours", "You say")]
    {
        let (mut town, mara, _) = asked(topics());
        town.expect(mara, typed, answer);
        town.expect(mara, "1", "Unknown command");
    }
}

#[test]
fn a_form_asks_field_by_field_and_again_after_a_bad_answer() {
    let form = Form::new("Bar")
        .line("Drink", 10)
        .number("Price", 1, 9, Some(3))
        .tick("Tips", false)
        .ticks("Days", ["Ant", "Luck", "Wurm"]);
    let (mut town, mara, question) = asked(form);
    assert!(question.contains("Drink:") && !question.contains("Price"));
    town.expect(mara, "far too long a name", "10 characters at most");
    town.expect(mara, "look; n", "Price (1 to 9; Enter for 3)");
    town.expect(mara, "12", "from 1 to 9");
    town.expect(mara, "", "Tips");
    town.expect(mara, "maybe", "yes or no");
    town.expect(mara, "Y", "3. Wurm");
    town.expect(mara, "wurm, 1", r#"Got [Text("look; n"), Number(3), Tick(true), Ticks([0, 2])]"#);
}

#[test]
fn a_lone_full_stop_ends_a_text_of_many_lines() {
    let (mut town, mara, _) = asked(Form::new("Letter").field("Text", text(true)));
    assert_eq!(town.types_all(mara, &["Dear Odo.", "", "  look"]), "");
    town.expect(mara, "this line makes it too long", "30 characters at most");
    town.expect(mara, " . ", r#"Got [Text("Dear Odo.\n\n  look")]"#);
}

#[test]
fn cancel_quit_and_staff_commands_get_through_a_question() {
    let (mut town, mara, _) = asked(Form::new("Letter").field("Text", text(false)));
    town.expect_no(mara, "#add apple", "Got");
    town.expect(mara, "Cancel", "Cancelled.");
    town.expect(mara, "inventory", "an apple");

    let (mut town, mara, _) = asked(Form::new("Letter").field("Text", text(true)));
    town.expect(mara, "quit", "Farewell");
}

#[test]
fn a_question_that_another_covered_is_asked_again() {
    let (mut town, mara, _) = asked(Form::new("Letter").field("Subject", text(false)).field("Text", text(false)));
    town.types(mara, "Hours");
    town.world_mut(|world| world.confirm(mara, "Invitation", "Will you come?".to_owned().into(), |_| Ok(()))).unwrap();
    town.expect(mara, "no", "Text:");
    town.expect(mara, "Dawn", r#"Got [Text("Hours"), Text("Dawn")]"#);
}

#[test]
fn a_cursor_takes_a_name_or_a_way_and_gives_way_to_a_command() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.add(mara, "bandage");
    let cases = [("bandage", "Got Entity(Item"), ("n", "Got Ground"), ("look", "Sandbox"), ("look bandage", "bandage")];
    for (typed, answer) in cases {
        town.world_mut(|world| {
            world.pick(mara, CursorSpec::new(Message::plain("At what?")).or_ground(), move |world, target| {
                world.tell(mara, format!("Got {target:?}").into());
                Ok(())
            })
        })
        .unwrap();
        town.expect_heard(mara, "At what?");
        town.expect(mara, typed, answer);
        town.expect(mara, "mara", "Unknown command");
    }
}

#[test]
fn an_unknown_line_leaves_a_conversation_open_and_a_command_says_that_it_closed_it() {
    let (mut town, mara, _) = asked(topics());
    town.expect(mara, "waitress", "still open");
    assert_eq!(town.types(mara, ""), "");
    town.expect(mara, "night", "Got [Choice(1)]");

    let (mut town, mara, _) = asked(topics());
    town.expect(mara, "time", "You leave the question unanswered.");
}

#[test]
fn in_a_form_one_letter_may_single_out_a_choice() {
    let (mut town, mara, _) = asked(Form::new("Summon").line("Name", 10).choice("Sex", ["Male", "Female"]));
    town.types(mara, "Odo");
    town.expect(mara, "x", "2. Female");
    town.expect(mara, "F", r#"Got [Text("Odo"), Choice(1)]"#);
}

#[test]
fn a_comment_in_a_text_of_many_lines_is_no_staff_command() {
    let (mut town, mara, _) = asked(Form::new("Tasks").field("Text", text(true)));
    town.types_all(mara, &["# pies", "#add apple", "#ale"]);
    town.expect(mara, ".", r##"Got [Text("# pies\n#ale")]"##);
}

#[test]
fn lines_with_nothing_to_see_add_one_empty_line_to_a_text_however_many_they_are() {
    let (mut town, mara, _) = asked(Form::new("Tasks").field("Text", text(true)));
    town.types(mara, "pies");
    for _ in 0..20 {
        town.types_all(mara, &["        ", "\u{200B} \u{200B}"]);
    }
    town.types(mara, "ale");
    town.expect(mara, ".", r#"Got [Text("pies\n\nale")]"#);
}
