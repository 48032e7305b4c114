//! Who hears what.

use liegeward_core::protocol::{Animation, Event};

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

#[test]
fn a_reply_goes_to_whoever_last_told() {
    let mut town = Town::new();
    let (mara, odo) = (town.player("Mara"), town.newcomer("Odo"));
    town.expect(odo, "reply what", "Nobody has told you");
    town.types(mara, "tell Odo meet me");
    town.types(odo, "reply at once");
    town.expect_heard(mara, "Odo*at once");
}

#[test]
fn an_emoted_bow_is_played() {
    let mut town = Town::new();
    let (mara, odo) = (town.player("Mara"), town.player("Odo"));
    town.keep_events(odo);
    town.expect(mara, ":bows deeply", "bows deeply");
    assert!(town.events(odo).iter().any(|event| matches!(event, Event::Animation { animation: Animation::Bow, .. })));
}

#[test]
fn each_subject_refuses_a_ghosts_talk_itself() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types_all(mara, &["#add servant_contract", "use contract", "Odo", "male", "#add weapons_master", "#kill me"]);
    for listener in ["Odo", "master"] {
        town.expect(mara, &format!("talk to {listener}"), "You are dead");
    }
    town.add(mara, "healer");
    town.expect(mara, "talk to healer", "return to life");
}
