//! A walk is told as a whole, and before what came of it.

use crate::town::Town;

#[test]
fn a_walk_is_told_before_what_stopped_it() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types(mara, "#go jhelom smithy");
    let read = town.types(mara, "9n");
    assert!(read.starts_with("You walk") && read.contains("You cannot go north"), "{read}");
}

#[test]
fn a_question_met_on_the_way_is_put_at_the_end() {
    let mut town = Town::new();
    let mara = town.newcomer("Mara");
    town.types(mara, "#kill me");
    let read = town.expect(mara, "go healer", "You come to Jhelom Healer.");
    assert!(read.ends_with("1. Yes\n  2. No\n") && read.matches("1. Yes").count() == 1, "{read}");
    town.expect(mara, "yes", "You return to life.");
}

#[test]
fn a_town_is_not_named_between_its_parts_but_only_on_the_way_in() {
    let mut town = Town::new();
    let mara = town.newcomer("Mara");
    town.expect_no(mara, "go pit", "pass through");
    let read = town.types(mara, "go provisioner");
    assert!(read.starts_with("You pass through Jhelom Square.\nYou walk"), "{read}");
    town.types(mara, "#go britain moongate");
    town.expect(mara, "go britain bank", "You pass through Britain.");
}
