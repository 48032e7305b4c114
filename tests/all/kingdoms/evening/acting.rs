use super::*;

#[test]
fn a_game_master_speaks_as_a_creature_and_never_as_a_player() {
    let (mut town, gil, pia) = evening();
    town.add_mobile(gil, "horse");
    town.types(gil, "#say horse Good evening, `friend`.");
    let read = town.expect_heard(pia, "horse * Good evening, `friend`.");
    assert!(!read.contains("Gil"));
    town.types(gil, "#emote it stamps a hoof");
    town.expect_heard(pia, "horse * stamps a hoof");
    town.expect(gil, "#say Pia I am a thief", "Nobody may speak as a player");
    town.expect(gil, "#say horse", "Usage");
    assert_eq!(town.heard(pia), "");
}

#[test]
fn a_hidden_game_master_walks_unseen_and_unlisted_until_they_show_themselves() {
    let (mut town, gil, pia) = evening();
    town.expect(gil, "#hide", "You are hidden");
    town.restart();
    town.hush();
    town.types(gil, "2n");
    assert_eq!(town.heard(pia), "");
    town.expect_no(pia, "look", "Gil");
    town.expect_no(pia, "who", "Gil");
    town.expect(gil, "who", "Gil");
    town.expect(gil, "#hide off", "You can be seen");
    town.expect(pia, "look", "Gil");
    town.expect(pia, "who", "Gil");
    assert!(town.as_owner(pia, "#hide").contains("Only a character with power"));
}
