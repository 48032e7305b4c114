//! What you can tell it.

use liegeward_core::{
    protocol::{Command, SpeechKind},
    rules::{combat, pets::state::Order},
};

use super::{owner_of, stand};
use crate::town::Town;

#[test]
fn every_wording_of_an_order_is_obeyed() {
    let (mut town, mara, horse) = owner_of("horse");
    for (order, wordings) in [
        (Order::Come, &["come", "all come", "a horse come"][..]),
        (
            Order::Follow(mara),
            &["follow", "follow me", "all follow", "ALL  Follow Me!", "horse follow", "say all follow"],
        ),
        (Order::Stay, &["stay", "all stay", "stop", "all stop", "A Horse, stay"]),
        (Order::Guard, &["guard", "all guard", "all guard me"]),
    ] {
        for words in wordings {
            town.types(mara, if order == Order::Guard { "all stay" } else { "all guard" });
            town.types(mara, words);
            assert_eq!(town.order(horse), order, "{words}");
        }
    }
}

#[test]
fn an_order_carries_14_tiles_but_not_15_by_word_or_by_menu() {
    let (mut town, mara, horse) = owner_of("horse");
    stand(&town, horse, mara, 15);
    town.types_all(mara, &["all stay", "horse stay"]);
    assert!(town.choose(mara, horse, 3006114).contains("That is too far away."));
    assert_eq!(town.order(horse), Order::Follow(mara));
    stand(&town, horse, mara, 14);
    town.types(mara, "all stay");
    assert_eq!(town.order(horse), Order::Stay);
    town.choose(mara, horse, 3006107);
    assert_eq!(town.order(horse), Order::Guard);
}

#[test]
fn all_is_for_every_pet_a_name_for_one_and_a_bare_order_for_the_nearest() {
    let (mut town, mara, horse) = owner_of("horse");
    let dog = town.pet(mara, "dog");
    stand(&town, horse, mara, 2);
    for (line, orders) in [
        ("all stay", [Order::Stay; 2]),
        ("horse guard", [Order::Guard, Order::Stay]),
        ("come", [Order::Guard, Order::Come]),
    ] {
        town.types(mara, line);
        assert_eq!([town.order(horse), town.order(dog)], orders, "{line}");
    }
    town.types(mara, "say I wish the horse would stay");
    assert_eq!(town.order(horse), Order::Guard);
}

#[test]
fn an_order_names_its_pet_as_any_command_would() {
    let (mut town, mara, near) = owner_of("horse");
    let far = town.pet(mara, "horse");
    town.types(mara, "all stay");
    stand(&town, far, mara, 5);
    for line in ["horse 2 guard", "2.horse guard", "it guard", &format!("{far} guard")] {
        town.types_all(mara, &["all stay", line]);
        assert_eq!([town.order(near), town.order(far)], [Order::Stay, Order::Guard], "{line}");
    }
}

#[test]
fn a_clients_keywords_give_orders_in_another_language() {
    let (mut town, mara, horse) = owner_of("horse");
    town.types(mara, "rename horse Bess");
    for (text, keywords, order) in
        [("alle bleiben", vec![0x170, 0x16F], Order::Stay), ("Bess bewache", vec![0x15C], Order::Guard)]
    {
        town.command(mara, Command::Say { text: text.into(), manner: SpeechKind::Say, hue: 0, keywords });
        assert_eq!(town.order(horse), order);
    }
}

#[test]
fn each_order_is_taken_from_the_owner_three_from_a_friend_and_none_from_a_stranger_a_ghost_or_staff() {
    for who in ["owner", "friend", "stranger", "ghost", "staff"] {
        let (mut town, mara, horse) = owner_of("packhorse");
        let (odo, pia, cow) = (town.commoner("Odo"), town.commoner("Pia"), town.add_mobile(mara, "cow"));
        town.toughen(mara, cow);
        town.types_all(mara, &["rename horse Bess", "#add apple", "#add katana", "give katana to Bess"]);
        town.types(
            mara,
            match who {
                "friend" => "Bess friend Odo",
                "ghost" => "#kill me",
                "staff" => "#power Odo implementor",
                _ => "look",
            },
        );
        let speaker = if ["owner", "ghost"].contains(&who) { mara } else { odo };
        for order in
            ["come", "stay", "follow", "stop", "guard", "patrol 3 north", "kill cow", "drop", "friend Pia", "release"]
        {
            let patrol = town.world().position_of(horse).map(|at| Order::Patrol { towards: at, back_to: at }).unwrap();
            let patrolling = town.service(horse).with_order(patrol);
            town.world_mut(|world| world.set_service(horse, Some(patrolling))).unwrap();
            let state = |town: &Town| {
                let service = town.world().mobile(horse).unwrap().service.clone();
                (service, town.opponent(horse), town.world().packed(horse))
            };
            let before = state(&town);
            town.types_all(speaker, &[&format!("say Bess {order}"), "yes"]);
            let expected = who == "owner" || (who == "friend" && ["stay", "follow", "stop"].contains(&order));
            assert_eq!(state(&town) != before, expected, "{order} from {who}");
        }
        assert_ne!(town.owner(horse), Some(pia));
    }
}

#[test]
fn come_walks_to_you_and_then_stays() {
    let (mut town, mara, horse) = owner_of("horse");
    stand(&town, horse, mara, 10);
    town.types_all(mara, &["all come", "wait 5s"]);
    assert_eq!((town.apart(horse, mara), town.order(horse)), (2, Order::Stay));
}

#[test]
fn kill_asks_for_a_target_and_the_pets_then_go_back_to_their_order() {
    let (mut town, mara, bear) = owner_of("grizzlybear");
    town.types(mara, "#power demigod");
    let chicken = town.add_mobile(mara, "chicken");
    town.types(mara, "all guard");
    town.expect(mara, "all attack", "Attack whom?");
    town.types_all(mara, &["chicken", "wait 3m"]);
    assert!(town.world().mobile(chicken).is_err());
    assert_eq!((town.order(bear), town.opponent(bear)), (Order::Guard, None));
}

#[test]
fn stop_ends_the_fight_too_and_a_pet_that_flees_by_nature_fights_when_sent() {
    let (mut town, mara, rabbit) = owner_of("rabbit");
    let sheep = town.add_mobile(mara, "sheep");
    for it in [rabbit, sheep] {
        town.toughen(mara, it);
    }
    town.types_all(mara, &["all kill sheep", "wait 4s"]);
    assert_eq!(town.opponent(rabbit), Some(sheep));
    town.types(mara, "all stop");
    assert_eq!((town.opponent(rabbit), town.order(rabbit)), (None, Order::Stay));
}

#[test]
fn a_pet_will_not_fight_you_your_other_pet_or_the_dead() {
    let (mut town, mara, dog) = owner_of("dog");
    town.pet(mara, "cat");
    let odo = town.player("Odo");
    town.types_all(odo, &["#kill me", "war"]);
    for victim in ["me", "cat", "Odo"] {
        town.expect(mara, &format!("dog kill {victim}"), "The dog will not fight that.");
    }
    assert_eq!(town.opponent(dog), None);
}

#[test]
fn sending_a_pet_against_an_innocent_is_a_crime_unless_that_one_fights_you() {
    for is_attacked_first in [false, true] {
        let (mut town, mara, dog) = owner_of("dog");
        let odo = town.player("Odo");
        for player in [mara, odo] {
            town.types(player, "#go felucca");
        }
        stand(&town, dog, mara, 1);
        if is_attacked_first {
            town.set_on(odo, mara);
        }
        town.types(mara, "all kill Odo");
        assert_eq!((town.opponent(dog), combat::is_criminal(&town.world(), mara)), (Some(odo), !is_attacked_first));
    }
}

#[test]
fn a_guard_fights_whoever_fights_its_owner_but_a_follower_does_not() {
    let (mut town, mara, dog) = owner_of("dog");
    let (cat, cow) = (town.pet(mara, "cat"), town.add_mobile(mara, "cow"));
    for it in [dog, cow] {
        town.toughen(mara, it);
    }
    town.types(mara, "dog guard");
    town.set_on(cow, mara);
    town.wait("2s");
    assert_eq!((town.opponent(dog), town.opponent(cat)), (Some(cow), None));
}

#[test]
fn a_guard_never_turns_on_its_owner_nor_falls_behind_a_rider() {
    let (mut town, mara, dog) = owner_of("dog");
    town.pet(mara, "horse");
    town.types_all(mara, &["mount horse", "all guard"]);
    town.world_mut(|world| combat::hurt(world, dog, Some(mara), 1, "a kick")).unwrap();
    town.types_all(mara, &["55e", "wait 4s"]);
    assert!(town.opponent(dog).is_none() && town.apart(dog, mara) <= 3);
}

#[test]
fn release_needs_the_name_and_asks_if_you_are_sure() {
    let (mut town, mara, horse) = owner_of("horse");
    for line in ["release", "all release", "friend", "transfer"] {
        town.expect(mara, line, "needs the name");
    }
    town.expect(mara, "horse release", "Are you sure");
    town.types(mara, "no");
    assert_eq!(town.owner(horse), Some(mara));
    town.types_all(mara, &["horse release", "yes"]);
    assert_eq!((town.owner(horse), town.slots(mara)), (None, 0));
}

#[test]
fn a_release_that_is_answered_late_cannot_free_what_has_become_anothers() {
    let (mut town, mara, horse) = owner_of("horse");
    let odo = town.player("Odo");
    town.types(mara, "horse release");
    town.types(odo, "#tame horse");
    town.expect(mara, "yes", "The horse is not yours.");
    assert_eq!(town.owner(horse), Some(odo));
}

#[test]
fn the_menu_has_every_command() {
    let (mut town, mara, _) = owner_of("horse");
    let menu = town.types(mara, "menu horse");
    for entry in
        ["Kill", "Follow", "Guard", "Stop", "Stay", "Rename", "Add Friend", "Remove Friend", "Transfer", "Release"]
    {
        assert!(menu.contains(entry), "{entry}: {menu}");
    }
    town.expect(mara, "rename", "status bar");
}

#[test]
fn a_patrol_shuttles_between_two_spots_until_it_is_stopped() {
    let (mut town, mara, dog) = owner_of("dog");
    stand(&town, dog, mara, 1);
    town.types(mara, "dog patrol 6 east");
    let mut beat = Vec::new();
    for _ in 0..30 {
        town.wait("500ms");
        beat.push(town.apart(dog, mara));
    }
    assert!(beat.iter().filter(|&&apart| apart == 6).count() > 2 && beat[8..].contains(&1), "{beat:?}");
    town.types(mara, "dog stop");
    assert_eq!(town.order(dog), Order::Stay);
}

#[test]
fn pets_lists_place_health_order_loyalty_obedience_and_prospects() {
    let (mut town, mara, _) = owner_of("horse");
    town.hireling(mara, "hire_fighter", 3);
    town.types_all(mara, &["#add apple", "feed horse with apple", "#set horse loyalty 73", "fighter guard"]);
    let listed = town.types(mara, "pets");
    for fact in ["beside you", "follow", "guard", "73", "100%", "bonds in 7d", "3 days of pay left"] {
        assert!(listed.contains(fact), "{fact}: {listed}");
    }
}

#[test]
fn words_after_an_order_are_obeyed_or_refused() {
    let (mut town, mara, dog) = owner_of("dog");
    let odo = town.player("Odo");
    for (line, refusal) in [
        ("dog guard Odo", "guards only its owner"),
        ("dog follow Odo", "follows only its owner and its friends"),
        ("dog stay with Odo", "takes no \"with odo\""),
        ("dog come to the bank", "takes no"),
        ("dog drop sword", "takes no \"sword\""),
        ("dog release Odo", "takes no \"odo\""),
    ] {
        town.expect(mara, line, refusal);
        assert_eq!(town.order(dog), Order::Follow(mara), "{line}");
    }
    town.types(mara, "dog stay here please");
    assert_eq!(town.order(dog), Order::Stay);
    town.types(mara, "dog friend Odo");
    town.expect(mara, "dog follow Odo", "The dog follows Odo.");
    assert_eq!(town.order(dog), Order::Follow(odo));
}

#[test]
fn an_order_may_be_worded_as_a_command() {
    let (mut town, mara, horse) = owner_of("horse");
    let odo = town.player("Odo");
    town.types(mara, "order the horse to stay");
    assert_eq!(town.order(horse), Order::Stay);
    town.expect(mara, "order horse to sing", "help orders");
    town.types(mara, "transfer horse to Odo");
    for player in [odo, mara, odo] {
        town.types(player, "accept");
    }
    assert_eq!(town.owner(horse), Some(odo));
}
