//! Offers need consent, and have a cooldown.

use liegeward_core::{
    model::MobileId,
    protocol::Event,
    rules::goods::{self, trade},
};

use crate::town::Town;

fn market() -> (Town, [MobileId; 3]) {
    let mut town = Town::new();
    let players = ["Mara", "Odo", "Pest"].map(|name| town.commoner(name));
    (town, players)
}

#[test]
fn thirty_offers_are_one_line_and_keep_nobody_from_trading() {
    let (mut town, [mara, odo, pest]) = market();
    for _ in 0..30 {
        town.types_all(pest, &["trade Mara", "offer 1 coins", "accept", "decline", "trade Mara"]);
    }
    assert_eq!(town.heard(mara).matches("Pest").count(), 2, "the offer, and the command that looks at it");
    town.wait("30s");
    town.types(pest, "trade Mara");
    town.add(odo, "ruby");
    town.types_all(odo, &["give ruby to Mara", "accept"]);
    town.expect(mara, "accept", "Odo and Pest each wait");
    town.expect(mara, "accept Odo", "The trade with Odo is done");
    assert_eq!(goods::count(&town.world(), mara, "ruby"), 1);
    town.restart();
}

#[test]
fn no_window_opens_before_consent() {
    let (mut town, [mara, odo, _]) = market();
    town.keep_events(mara);
    town.types(odo, "give 5 gold to Mara");
    assert!(matches!(town.events(mara)[..], [Event::Notice(_)]));
    town.types(mara, "trade Odo");
    assert!(town.events(mara).iter().any(|event| matches!(event, Event::Trade(it) if it.their_goods.len() == 1)));
}

#[test]
fn the_cooldown_doubles_until_an_offer_is_accepted() {
    let (mut town, [mara, _, pest]) = market();
    for wait in ["30s", "1m", "2m"] {
        town.types(pest, "trade Mara");
        town.expect(mara, "decline", "You turn Pest down");
        town.expect(pest, "trade Mara", &format!("You may ask again in {wait}"));
        town.wait(wait);
    }
    town.types(pest, "trade Mara");
    town.types_all(mara, &["trade Pest", "decline"]);
    town.expect_no(pest, "trade Mara", "ask again");
}

#[test]
fn goods_come_back_when_an_offer_lapses_or_its_receiver_leaves_or_ignores() {
    for ending in ["", "quit", "ignore Odo", "decline Odo"] {
        let (mut town, [mara, odo, _]) = market();
        town.add(odo, "ruby");
        town.expect(odo, "give ruby to Mara", "You offer a ruby");
        if ending.is_empty() {
            town.wait("2m");
        }
        town.types(mara, ending);
        town.expect_heard(odo, "The trade with Mara is off");
        assert_eq!((goods::count(&town.world(), odo, "ruby"), trade::partner(&town.world(), odo)), (1, None));
        town.audit();
    }
}

#[test]
fn goods_can_be_taken_back_from_an_offer_that_waits() {
    let (mut town, [_, odo, _]) = market();
    town.add(odo, "ruby");
    town.types_all(odo, &["give ruby to Mara", "retract ruby"]);
    assert_eq!(goods::count(&town.world(), odo, "ruby"), 1);
}

#[test]
fn befriending_a_pet_over_and_over_is_no_way_to_flood() {
    let (mut town, [mara, _, pest]) = market();
    town.add(pest, "dog");
    town.as_owner(pest, "#tame dog");
    for _ in 0..40 {
        town.types_all(pest, &["dog friend Mara", "menu dog", "remove friend", "Mara"]);
    }
    assert!((1..=20).contains(&town.heard(mara).matches("granted").count()));
}

#[test]
fn a_shard_can_have_trades_open_at_once() {
    let mut town = Town::with(&["ultima.social.ask_before_trading=false"]);
    let (mara, odo) = (town.commoner("Mara"), town.commoner("Odo"));
    town.types(odo, "trade Mara");
    assert_eq!(trade::partner(&town.world(), mara), Some(odo));
    town.types(mara, "decline");
    town.expect(odo, "trade Mara", "ask again");
}
