use crate::town::Town;

#[test]
fn lines_typed_during_a_walk_wait_their_turn() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    for line in ["5n", "say here", "2e; say there"] {
        town.stage.session(mara).unwrap().type_line(line);
    }
    town.stage.finish();
    let story = "You walk 5 tiles north.\nYou say, \"here\"\nYou walk 2 tiles east.\nYou say, \"there\"\n";
    assert_eq!(town.heard(mara), story);
}

#[test]
fn halt_ends_a_wait_at_once_and_forgets_what_was_typed_ahead() {
    let mut town = Town::new();
    let mara = town.commoner("Mara");
    let session = town.stage.session(mara).unwrap();
    session.type_line("wait 1h");
    for _ in 0..101 {
        session.type_line("say later");
    }
    session.type_line("halt");
    assert!(!session.is_busy());
    town.expect_heard(mara, "too far ahead");
    town.expect_no(mara, "wait 0s", "later");
}

#[test]
fn again_repeats_the_last_line_and_repeat_counts() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types(mara, "repeat 2 say hail");
    assert_eq!(town.types_all(mara, &["!", "again"]).matches("hail").count(), 4);
    town.expect(mara, "repeat often", "Say how often");
}

#[test]
fn aliases_and_options_outlast_a_restart() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types_all(mara, &["alias greet emote bows to $*", "option map off"]);
    town.expect(mara, "option hints off", "Hints are now off.");
    town.expect(mara, "alias quit look", "must keep its meaning");
    town.restart();
    town.expect(mara, "GREET the crowd", "Mara *bows to the crowd");
    town.expect_no(mara, "look", "@");
    town.types(mara, "unalias greet");
    town.expect(mara, "greet", "Unknown command");
}

#[test]
fn a_chain_ends_at_speech_and_at_code() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    for line in [
        "time; say one; two",
        "'one; two",
        ":one; two",
        "tell Mara one; two",
        "#broadcast one; two",
        "alias x one; two",
    ] {
        town.expect(mara, line, "one; two");
    }
    town.expect_no(mara, "#lua local a = 1; return a", "Unknown command \"return");
}

#[test]
fn a_wait_just_past_the_longest_that_can_be_counted_is_refused() {
    let mut town = Town::new();
    let mara = town.commoner("Mara");
    town.expect(mara, &format!("wait {}s 1000ms", u64::MAX), "is not a span");
}
