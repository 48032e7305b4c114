//! Who hears what.

use crate::{pets::stand, town::Town};

#[test]
fn speech_carries_15_tiles_a_whisper_1_and_a_yell_18() {
    let mut town = Town::new();
    let (mara, odo) = (town.player("Mara"), town.player("Odo"));
    for (verb, tiles) in [("say", 15), ("whisper", 1), ("yell", 18)] {
        for (distance, is_heard) in [(tiles, true), (tiles + 1, false)] {
            stand(&town, odo, mara, distance);
            town.hush();
            town.types(mara, &format!("{verb} psst"));
            assert_eq!(town.heard(odo).contains("psst"), is_heard, "{verb} at {distance}");
        }
    }
}

#[test]
fn a_tell_and_the_chat_reach_across_the_world() {
    let mut town = Town::new();
    let (mara, odo, pia) = (town.player("Mara"), town.newcomer("Old Odo"), town.newcomer("Pia"));
    town.types(mara, "tell old odo meet me");
    town.expect_heard(odo, "meet me");
    assert!(!town.heard(pia).contains("meet me"));
    town.types(odo, "chat off");
    town.types(mara, "chat good morning");
    town.expect_heard(pia, "good morning");
    assert!(!town.heard(odo).contains("good morning"));
}

#[test]
fn the_living_hear_a_ghost_moan() {
    let mut town = Town::new();
    let (mara, odo) = (town.player("Mara"), town.player("Odo"));
    town.types(mara, "#kill me");
    town.expect(mara, "say help me", "help me");
    let heard = town.heard(odo);
    assert!(heard.contains("oOoO") && !heard.contains("help me"), "{heard}");
}
