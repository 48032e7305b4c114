//! Ignoring, muting and floods.

use liegeward_core::{
    protocol::{Access, Message, NewCharacter},
    rules::{characters, pets::state::Order, speech},
    text::JoinOptions,
};

use super::order_of;
use crate::town::Town;

const WAYS_TO_REACH_MARA: [&str; 9] = [
    "say psst",
    "whisper psst",
    "yell psst",
    "emote psst",
    "chat psst",
    "tell Mara psst",
    "mail Mara psst",
    "trade Mara",
    "give 1 gold to Mara",
];

#[test]
fn nothing_from_any_character_of_an_ignored_account_arrives_and_others_still_hear() {
    let mut town = Town::new();
    let (mara, pest, odo) = (town.commoner("Mara"), town.commoner("Pest"), town.commoner("Odo"));
    town.expect(mara, "ignore pest", "You now ignore Pest");
    town.restart();
    town.log_out(pest);
    let alias = town.world_mut(|world| characters::create(world, "pest", &NewCharacter::named("Saint")).unwrap());
    town.stage.cast(alias, Access::Player, JoinOptions::default()).unwrap();
    town.as_owner(alias, "#go Mara");
    town.hush();

    town.types_all(alias, &WAYS_TO_REACH_MARA);
    assert_eq!(town.heard(mara), "");
    town.expect_heard(odo, "psst");
    town.expect_no(mara, "ignore", "Saint");
    town.expect(mara, "unignore PEST", "no longer ignore Pest");
    town.types(alias, "tell Mara sorry");
    town.expect_heard(mara, "sorry");
}

#[test]
fn an_ignored_players_pets_servants_and_ghost_are_not_heard() {
    let mut town = Town::new();
    let (mara, pest, odo) = (town.commoner("Mara"), town.player("Pest"), town.commoner("Odo"));
    town.types_all(pest, &["#add servant_contract", "use contract", "Crier", "male"]);
    let servant = town.world().online_state(pest).unwrap().it.and_then(|it| it.mobile()).unwrap();
    let dog = town.add_mobile(pest, "dog");
    town.types(pest, "#tame dog");
    town.types(mara, "ignore Pest");
    town.hush();
    for mouthpiece in [servant, dog] {
        town.world_mut(|world| speech::say(world, mouthpiece, Message::plain("psst")).unwrap());
        town.expect_heard(odo, "psst");
    }
    town.types(pest, "dog friend Mara");
    assert_eq!(town.heard(mara), "");
    town.types(pest, "#kill me");
    town.hush();
    town.types(pest, "say psst");
    assert_eq!(town.heard(mara), "");
}

#[test]
fn nobody_ignores_the_staff_or_themselves() {
    let mut town = Town::new();
    let (mara, warden) = (town.commoner("Mara"), town.player("Warden"));
    town.expect(mara, "ignore me", "your own characters");
    town.types(mara, "ignore Warden");
    town.types_all(warden, &["#power demigod", "tell Mara stop that"]);
    town.expect_heard(mara, "stop that");
    town.expect(mara, "ignore Warden", "cannot ignore the staff");
}

#[test]
fn a_muted_player_reaches_nobody_but_the_staff_and_is_still_obeyed() {
    let mut town = Town::new();
    let (mara, pest, warden) = (town.commoner("Mara"), town.commoner("Pest"), town.player("Warden"));
    let dog = town.add_mobile(pest, "dog");
    town.as_owner(pest, "#tame dog");
    town.expect(warden, "#mute Pest", "Usage");
    town.expect(warden, "#mute pest 10m", "muted for 10m");
    town.restart();
    town.hush();

    town.types_all(pest, &WAYS_TO_REACH_MARA);
    town.expect(pest, "all stay", "You are muted for another 10m");
    assert!(!town.heard(mara).contains("Pest"));
    assert_ne!(order_of(&town, dog), Order::Follow(pest));
    town.expect(pest, "page why?", "number 1");
    town.wait("10m");
    town.types(pest, "say sorry");
    town.expect_heard(mara, "sorry");
    town.types_all(warden, &["#mute Pest 2d", "#unmute Pest"]);
    town.expect_no(pest, "chat thanks", "muted");
}

#[test]
fn a_flood_is_cut_off_on_every_channel_and_logging_out_does_not_lift_the_limit() {
    let mut town = Town::new();
    let (mara, pest) = (town.commoner("Mara"), town.commoner("Pest"));
    for _ in 0..30 {
        town.types_all(pest, &["tell Mara psst", "say psst", "chat psst"]);
    }
    assert_eq!(town.heard(mara).matches("psst").count(), 20);
    town.log_out(pest);
    town.log_in(pest);
    town.expect(pest, "tell Mara psst", "too fast");
    town.wait("4s");
    town.types_all(pest, &["tell Mara psst"; 5]);
    assert_eq!(town.heard(mara).matches("psst").count(), 2);
}

#[test]
fn dropping_and_picking_up_floods_nobody_and_is_not_told_to_one_who_ignores_it() {
    let mut town = Town::new();
    let [mara, pia, pest] = ["Mara", "Pia", "Pest"].map(|name| town.commoner(name));
    town.types(mara, "ignore Pest");
    for _ in 0..30 {
        town.types(pest, "drop knife; get knife");
    }
    let [told_mara, told_pia] = [mara, pia].map(|player| town.heard(player).matches("knife").count());
    assert_eq!((told_mara, told_pia), (0, 10));
    town.wait("1m");
    town.types(pest, "drop knife");
    town.expect_heard(pia, "Pest drops a skinning knife");
}
