use liegeward_core::protocol::{Query, View};

use super::*;

/// A mage with a bonded horse, an unbonded dog and a hireling.
fn party(town: &mut Town) -> (MobileId, [MobileId; 3]) {
    let mara = archmage(town, "Mara");
    town.add(mara, "britain_rune");
    (mara, [pet(town, mara, "horse", true), pet(town, mara, "dog", false), hireling(town, mara, "hire_fighter")])
}

fn are_with<const N: usize>(town: &Town, leader: MobileId, followers: [MobileId; N]) -> [bool; N] {
    followers.map(|follower| town.world().within(4, leader, follower))
}

fn is_in_britain(town: &Town, id: MobileId) -> bool {
    town.world().content.places["britain_square"].contains(place(town, id))
}

#[test]
fn recall_takes_only_bonded_pets() {
    let mut town = Town::new();
    let (mara, followers) = party(&mut town);
    town.types(mara, "cast recall britain");
    assert!(is_in_britain(&town, mara));
    assert_eq!(are_with(&town, mara, followers), [true, false, false]);
}

#[test]
fn sacred_journey_spends_a_tithe_and_takes_only_bonded_pets() {
    let mut town = Town::new();
    let (mara, followers) = party(&mut town);
    town.expect(mara, "cast sacred journey britain", "takes 15 tithing points, and you have 0");
    town.expect(mara, "tithe 20", "at an ankh");
    town.add(mara, "ankh");
    town.expect(mara, "tithe 90,000", "cannot afford");
    town.expect(mara, "tithe -5", "not a number");
    town.expect(mara, "tithe 20 gold", "have 20 tithing points");
    town.restart();
    town.types(mara, "cast sacred journey britain");
    assert!(is_in_britain(&town, mara));
    assert_eq!(are_with(&town, mara, followers), [true, false, false]);
    town.expect(mara, "tithe", "You have 5 tithing points");
    assert!(matches!(town.query(mara, Query::Status), Some(View::Status(status)) if status.tithing == 5));
}

#[test]
fn teleport_takes_nobody() {
    let mut town = Town::new();
    let (mara, followers) = party(&mut town);
    let from = place(&town, mara);
    town.expect(mara, "cast teleport 13 east", "too far");
    town.expect(mara, "cast teleport horse", "That location is blocked.");
    town.types(mara, "cast teleport 12 east");
    assert_eq!(Some(place(&town, mara)), from.offset(12, 0));
    assert_eq!(are_with(&town, mara, followers), [false; 3]);
}

#[test]
fn gate_travel_takes_all_followers_and_leads_both_ways() {
    let mut town = Town::new();
    let (mara, followers) = party(&mut town);
    let from = place(&town, mara);
    town.expect(mara, "cast gate travel britain", "A shimmering gate opens");
    town.expect(mara, "cast gate travel britain", "already a gate");
    town.types(mara, "enter gate");
    assert!(is_in_britain(&town, mara));
    assert_eq!(are_with(&town, mara, followers), [true; 3]);
    town.types(mara, "enter gate");
    assert_eq!(place(&town, mara), from);
}

#[test]
fn gates_close_after_thirty_seconds_even_across_a_restart() {
    let mut town = Town::new();
    let (mara, _) = party(&mut town);
    let gates = |town: &Town| town.world().all_items().iter().filter(|it| it.template == "spell_gate").count();
    town.types(mara, "cast gate britain");
    town.restart();
    town.wait("29s");
    assert_eq!(gates(&town), 2);
    town.wait("2s");
    assert_eq!(gates(&town), 0);
}

#[test]
fn a_summon_takes_the_gate_but_a_blade_spirit_stays_behind() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    town.add(mara, "britain_rune");
    let summons = ["cast earth elemental", "cast blade spirits east"].map(|line| {
        town.types(mara, line);
        newest_follower(&town, mara)
    });
    town.types(mara, "cast gate britain");
    assert_eq!(are_with(&town, mara, summons), [true, true]);
    town.types(mara, "enter gate");
    assert_eq!(are_with(&town, mara, summons), [true, false]);
}

#[test]
fn a_marked_rune_keeps_its_place_and_its_name() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    let home = place(&town, mara);
    town.add(mara, "rune");
    town.expect(mara, "cast recall rune", "not marked");
    town.expect(mara, "cast mark rune", "You now have a rune to");
    town.types(mara, "use rune");
    town.expect(mara, "my camp", "labelled \"my camp\".");
    town.expect(mara, &format!("label rune as {}", "x".repeat(41)), "1 to 40");
    town.expect(mara, "label rune as Home", "labelled \"Home\"");
    town.restart();
    town.as_owner(mara, "#go 300 300 felucca");
    town.expect(mara, "cast recall home", "another facet");
    town.as_owner(mara, "#go 300 300 trammel");
    town.types(mara, "cast recall home");
    assert_eq!(place(&town, mara), home);
}

#[test]
fn recall_refuses_a_criminal_an_aggressor_the_overloaded_and_a_warded_place() {
    let mut town = Town::new();
    let (mara, odo) = (archmage(&mut town, "Mara"), town.commoner("Odo"));
    town.add(mara, "britain_rune");
    for player in [mara, odo] {
        town.as_owner(player, "#go 300 300 felucca");
    }
    town.types(mara, "cast curse Odo");
    town.types(odo, "peace");
    town.as_owner(odo, "#go 370 370 trammel");
    town.expect(mara, "cast recall britain", "criminal");
    town.world_mut(|world| combat::set_criminal(world, mara, false).unwrap());
    town.expect(mara, "cast recall britain", "heat of battle");
    town.wait("30s");
    town.add(mara, "gold 60000");
    change(&town, mara, |mara| mara.stats.strength = 1);
    town.expect(mara, "cast recall britain", "too encumbered");
    change(&town, mara, |mara| mara.stats.strength = 5000);
    town.as_owner(mara, "#go jail");
    town.expect(mara, "cast recall britain", "doth not appear to work");
    town.expect(mara, "cast mark britain", "doth not appear to work");
    assert_eq!(count(&town, mara, "black_pearl"), 50);
}

#[test]
fn a_rune_in_the_bank_takes_nobody_anywhere() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    town.add(mara, "banker");
    let rune = town.add_item(mara, "britain_rune");
    town.types_all(mara, &["bank", "put rune in bank box"]);
    town.expect(mara, &format!("cast recall {rune}"), "must be in your pack");
}

#[test]
fn a_load_on_offer_in_a_trade_still_weighs() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    town.commoner("Odo");
    town.add(mara, "britain_rune");
    town.add(mara, "ruby");
    town.as_owner(mara, "#set ruby weight 150000");
    town.expect(mara, "give ruby to Odo", "You offer a ruby");
    town.expect(mara, "cast recall britain", "too encumbered");
}
