use liegeward_core::{
    model::{ItemId, Layer, MobileId},
    protocol::{Command, Destination},
    rules::goods::{self, trade},
};

use super::{balance, bare, count, cram};
use crate::town::Town;

/// Mara has offered a katana, and Odo 40 of the 100 gold in his bank.
fn haggling(mut town: Town) -> (Town, MobileId, MobileId) {
    let (mara, odo) = (bare(&mut town, "Mara", &["katana", "apple 5"]), bare(&mut town, "Odo", &[]));
    town.types(odo, "#set me bank 100");
    town.expect(mara, "give katana to Odo", "You offer a katana.");
    town.expect(odo, "offer 40 gold", "40 gold from the bank");
    (town, mara, odo)
}

#[track_caller]
fn assert_called_off(town: &Town, mara: MobileId, odo: MobileId) {
    assert_eq!((count(town, mara, "katana"), balance(town, mara), balance(town, odo)), (1, 0, 100));
    for player in [mara, odo] {
        assert_eq!((trade::partner(&town.world(), player), town.world().worn_on(player, Layer::Trade)), (None, None));
    }
    town.audit();
}

#[test]
fn goods_and_gold_change_hands_once_both_accept() {
    let (mut town, mara, odo) = haggling(Town::new());
    town.types(mara, "accept");
    assert_eq!(count(&town, odo, "katana"), 0);
    town.expect(odo, "accept", "The trade with Mara is done.");
    assert_eq!((count(&town, odo, "katana"), balance(&town, mara), balance(&town, odo)), (1, 40, 60));
    town.restart();
}

#[test]
fn any_change_clears_both_ticks() {
    for change in ["offer 1 apple", "offer bag", "retract katana", "retract 1 apple", "put 1 apple in jar", "fill jar"]
    {
        let (mut town, mara, odo) = haggling(Town::new());
        for thing in ["bag", "pottery_jar", "well"] {
            town.add(mara, thing);
        }
        town.types_all(mara, &["drop well", "offer 2 apples", "offer jar"]);
        town.types(odo, "accept");
        town.types(mara, change);
        town.expect_no(mara, "accept", "is done");
        assert_eq!(balance(&town, odo), 100, "{change}");
    }
    let (mut town, mara, odo) = haggling(Town::new());
    town.types(mara, "accept");
    town.types(odo, "offer 1 gold");
    town.expect_no(odo, "accept", "is done");
}

#[test]
fn what_is_on_offer_cannot_be_taken_by_the_partner_or_used_by_anyone() {
    let (mut town, mara, odo) = haggling(Town::new());
    town.add(mara, "pottery_jar");
    town.types_all(mara, &["#set jar liquid ale", "offer jar", "offer apples"]);
    town.expect(odo, "look katana", "Weighs");
    for (player, line) in [(odo, "get katana"), (odo, "drink jar"), (odo, "eat apple"), (mara, "eat apple")] {
        town.expect(player, line, "on offer in a trade");
    }
}

#[test]
fn a_trade_ends_cleanly_on_refusal_distance_travel_and_logout() {
    for ending in ["decline", "trade cancel", "8n", "#go jhelom_bank", "quit"] {
        let (mut town, mara, odo) = haggling(Town::new());
        town.types(odo, "accept");
        town.types(mara, ending);
        town.expect_heard(odo, "The trade with Mara is off.");
        assert_called_off(&town, mara, odo);
    }
}

#[test]
fn a_trade_ends_cleanly_on_a_dropped_link_and_on_death() {
    let (mut town, mara, odo) = haggling(Town::new());
    town.log_out(mara);
    assert_called_off(&town, mara, odo);
    let (mut town, mara, odo) = haggling(Town::new());
    town.types(mara, "#kill Odo");
    assert_called_off(&town, mara, odo);
}

#[test]
fn goods_on_offer_at_a_crash_return_to_their_owner() {
    let (mut town, mara, odo) = haggling(Town::new());
    town.world_mut(|world| world.tables.goods = Default::default());
    town.restart();
    assert_called_off(&town, mara, odo);
}

#[test]
fn an_emptied_bank_or_a_full_pack_stops_the_whole_trade() {
    let (mut town, mara, odo) = haggling(Town::new());
    town.expect(odo, "offer 101 gold", "does not cover");
    town.types_all(odo, &["accept", "#set me bank 39"]);
    town.expect(mara, "accept", "Odo no longer has that much gold");
    town.types(odo, "#set me bank 100");
    cram(&mut town, odo, 0);
    town.types(odo, "accept");
    town.expect(mara, "accept", "Odo has no room");
    town.types(mara, "decline");
    assert_called_off(&town, mara, odo);
}

#[test]
fn a_third_player_cannot_cut_in() {
    let (mut town, _, _) = haggling(Town::new());
    let pia = bare(&mut town, "Pia", &["ruby"]);
    town.expect(pia, "give ruby to Odo", "Odo is trading with someone else.");
    assert_eq!(count(&town, pia, "ruby"), 1);
}

/// Offers a token for followers of so many slots.
fn offer_herd(town: &mut Town, giver: MobileId, receiver: MobileId, slots: u32) -> ItemId {
    let herd = town.add_item(giver, "follower_token");
    let token = serde_json::json!({ "creature": 0, "giver": giver, "receiver": receiver, "slots": slots });
    town.world_mut(|world| {
        trade::offer(world, giver, herd).unwrap();
        world.item_mut(herd).unwrap().details_mut().transfer = serde_json::from_value(token).unwrap();
    });
    assert!(goods::is_in_trade(&town.world(), herd));
    herd
}

#[test]
fn a_token_must_fit_the_receivers_followers_and_lasts_only_while_on_offer() {
    let (mut town, mara, odo) = haggling(Town::new());
    let item = offer_herd(&mut town, mara, odo, 6);
    town.types(mara, "accept");
    town.expect(odo, "accept", "Odo cannot take on that many more followers.");
    town.command(mara, Command::Move { item, amount: None, to: Destination::Mobile(mara) });
    let second = offer_herd(&mut town, mara, odo, 6);
    town.types(odo, "decline");
    assert!(town.world().item(item).is_err() && town.world().item(second).is_err());
}

#[test]
fn followers_that_are_given_away_make_room_for_those_received() {
    let (mut town, mara, odo) = haggling(Town::new());
    for (giver, receiver) in [(mara, odo), (odo, mara)] {
        town.types_all(giver, &["#add dog", "#tame it"]);
        offer_herd(&mut town, giver, receiver, 5);
    }
    town.types(mara, "accept");
    town.expect(odo, "accept", "is done");
}
