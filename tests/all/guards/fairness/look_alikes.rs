//! Two things of different worth never read alike where a player pays for one.

use liegeward_core::model::Quality;

use super::*;

fn traders() -> (Town, MobileId, MobileId) {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    (town, rook, mara)
}

/// What the other reads of an offer.
fn shown(town: &mut Town, rook: MobileId, mara: MobileId, thing: impl std::fmt::Display) -> String {
    town.types(rook, "trade Mara");
    town.types(mara, "trade Rook");
    town.types(rook, &format!("offer {thing}"));
    let read = town.heard(mara);
    town.types(rook, "decline");
    read.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_trade_tells_a_blank_deed_from_bare_land_and_from_a_house() {
    let (mut town, rook, mara) = traders();
    for player in [rook, mara] {
        town.as_owner(player, "#go jhelom_common; #set me bank 9000");
    }
    let deed = town.add_item(rook, "land_deed");
    assert!(shown(&mut town, rook, mara, deed).contains("Blank: it holds no land"));
    town.plays(rook, &["use deed", "yes", "house name Great Tower"], "now yours");
    assert!(shown(&mut town, rook, mara, deed).contains("with no house"));
    town.types_all(rook, &["house build", "cottage", "yes"]);
    let read = shown(&mut town, rook, mara, deed);
    assert!(read.contains("With a cottage"), "{read}");
}

#[test]
fn a_trade_tells_quality_and_what_a_bag_holds() {
    let (mut town, rook, mara) = traders();
    let [bag, katana] = ["bag", "katana"].map(|it| town.add_item(rook, it));
    assert!(shown(&mut town, rook, mara, bag).contains("a bag, empty"));
    town.world_mut(|world| world.item_mut(katana).unwrap().quality = Some(Quality::clamped(5)));
    town.types(rook, &format!("put {katana} in {bag}"));
    let read = shown(&mut town, rook, mara, bag);
    assert!(read.contains("In the bag: a katana, quality 5"), "{read}");
}

#[test]
fn a_trade_tells_a_pets_level_and_stock() {
    let (mut town, rook, mara) = traders();
    let horse = town.add_mobile(rook, "horse");
    town.as_owner(rook, &format!("#tame {horse}; #set {horse} level 3"));
    town.types(rook, "horse transfer Mara");
    town.expect(mara, "accept", "Level 3, strength * stock");
}

#[test]
fn an_acceptance_that_was_meant_for_a_better_offer_closes_no_trade() {
    for switch in ["offer 5 gold", "retract bag", "retract 9 apples", "get katana from bag"] {
        let (mut town, rook, mara) = traders();
        town.as_owner(rook, "#set me bank 5000; #add bag; #add katana; #add apple 10");
        town.types(rook, "trade Mara");
        town.types(mara, "trade Rook");
        town.types_all(rook, &["put katana in bag", "offer bag", "offer apples", "offer 5000 gold", switch, "accept"]);
        town.expect(mara, "accept", "Rook has taken something back");
        town.expect(mara, "accept", "is done");
    }
}

#[test]
fn a_trade_tells_a_spellbooks_highest_circle() {
    let (mut town, rook, mara) = traders();
    let book = town.add_item(rook, "full_spellbook");
    let read = shown(&mut town, rook, mara, book);
    assert!(read.contains("Holds 64 spells, with 8 of circle 8 and none higher"), "{read}");
}
