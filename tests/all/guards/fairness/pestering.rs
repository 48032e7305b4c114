//! What needs no consent does no harm.

use liegeward_core::{
    protocol::{Message, MoveKind},
    rules::contact,
};

use super::*;

#[test]
fn bystanders_hear_only_a_few_of_the_replies_that_one_player_draws() {
    let mut town = Town::new();
    let (rook, mara, odo) = (town.commoner("Rook"), town.commoner("Mara"), town.commoner("Odo"));
    let fighter = town.add_mobile(rook, "hire_fighter");
    town.types(odo, "ignore Rook");
    town.hush();
    let asked = town.types_all(rook, &[format!("hire {fighter}").as_str(); 40]);
    let replies = |read: String| read.matches("available for hire").count();
    assert_eq!((replies(asked), replies(town.heard(odo))), (40, 0));
    assert!((1..=11).contains(&replies(town.heard(mara))));
}

#[test]
fn a_leader_leads_no_idle_member_anywhere() {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    town.types(rook, "party invite Mara");
    town.types(mara, "party accept");
    for player in [rook, mara] {
        town.as_owner(player, "#go jhelom_market");
    }
    town.wait("3m");
    let start = town.world().position_of(mara).unwrap();
    town.expect(rook, "go jhelom square", "You set out without Mara");
    town.expect_heard(mara, "you seem to be away");
    assert_eq!(town.world().position_of(mara).unwrap(), start);
}

#[test]
fn a_strangers_pet_takes_no_order_that_was_meant_for_ones_own() {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    let [strangers, own] = [rook, mara].map(|owner| {
        let dog = town.add_mobile(owner, "dog");
        town.as_owner(owner, &format!("#tame {dog}"));
        town.types(owner, &format!("{dog} stay"));
        dog
    });
    town.expect(rook, &format!("{strangers} friend Mara"), "will now accept");
    let here = town.world().position_of(mara).unwrap();
    town.world_mut(|world| {
        world.place(strangers, here, MoveKind::Quietly).unwrap();
        world.place(own, here.offset(5, 0).unwrap(), MoveKind::Quietly).unwrap();
    });
    town.types(mara, "dog follow me");
    town.wait("5s");
    assert!(town.world().within(3, mara, own));
}

#[test]
fn favours_that_nobody_asked_for_push_out_no_news() {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    town.log_out(mara);
    town.world_mut(|world| world.tell_or_keep(mara, Message::plain("Your lease has ended.")));
    for _ in 0..60 {
        town.world_mut(|world| contact::notify(world, rook, mara, Message::plain("You are a friend.")));
        town.wait("2s");
    }
    let read = town.log_in(mara);
    assert!(read.contains("Your lease has ended") && read.matches("You are a friend").count() <= 10, "{read}");
}

#[test]
fn words_of_power_draw_on_what_bystanders_hear_of_a_player() {
    let mut town = Town::new();
    let (rook, mara) = (crate::magic::archmage(&mut town, "Rook"), town.commoner("Mara"));
    let is_heard = |town: &mut Town| {
        town.expect(rook, "cast night sight me", "In Lor");
        town.heard(mara).contains("In Lor")
    };
    assert!(is_heard(&mut town));
    for _ in 0..20 {
        town.world_mut(|world| contact::tell_bystanders(world, rook, 5, Message::plain("Rook fidgets.")));
    }
    assert!(!is_heard(&mut town));
}

#[test]
fn a_strangers_pack_horse_takes_no_load_that_was_meant_for_ones_own() {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    let [his, hers] = [rook, mara].map(|owner| {
        let horse = town.add_mobile(owner, "packhorse");
        town.as_owner(owner, &format!("#tame {horse}"));
        horse
    });
    town.expect(rook, &format!("rename {his} Horse"), "renamed");
    town.expect(rook, "Horse friend Mara", "will now accept");
    town.add(mara, "log 10");
    town.expect(mara, "put logs in horse", "You put");
    assert_eq!([his, hers].map(|horse| town.count(horse, "log")), [0, 10]);
}

#[test]
fn a_gift_goes_unasked_to_no_animal_that_bears_a_players_name() {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    town.newcomer("Odo");
    let horse = town.add_mobile(rook, "packhorse");
    town.as_owner(rook, &format!("#tame {horse}"));
    town.types_all(rook, &[&format!("rename {horse} Odo"), "Odo friend Mara"]);
    town.add(mara, "log 10");
    town.expect(mara, "give logs to Odo", "a follower of Rook");
    assert_eq!(town.count(horse, "log"), 0);
}

mod nuisances;
