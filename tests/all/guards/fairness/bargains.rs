//! Nobody pays a price that they did not read, or gets less than they were shown.

use liegeward_core::{
    model::{GoldAccount, ItemId},
    rules::{land::plots, pets},
};

use super::{shops::keeps_a_seller, *};

/// Mara, who is rich, stands by Rook's seller.
fn at_a_seller() -> (Town, MobileId, MobileId) {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    keeps_a_seller(&mut town, rook, "Odo", 0);
    town.as_owner(mara, "#go 300 301; #set me bank 9000");
    (town, rook, mara)
}

fn consigns_a_katana(town: &mut Town, rook: MobileId, price: u32) {
    let katana = town.add_item(rook, "katana");
    town.expect(rook, &format!("consign {katana} for {price}"), "up for sale");
}

#[test]
fn reading_what_a_seller_wants_is_not_reading_its_prices() {
    for look in [&["sell"][..], &["talk to Odo", "look through"]] {
        let (mut town, rook, mara) = at_a_seller();
        consigns_a_katana(&mut town, rook, 5000);
        town.expect(rook, "wanted 10 logs for 5", "will buy");
        town.types_all(mara, look);
        town.expect(mara, "buy katana", "Price: 5*000");
        assert_eq!(town.bank(mara), 9000);
    }
}

#[test]
fn reading_a_sellers_prices_is_not_reading_what_it_pays() {
    let (mut town, rook, mara) = at_a_seller();
    consigns_a_katana(&mut town, rook, 50);
    town.expect(rook, "wanted 10 rubies for 1", "will buy");
    town.add(mara, "ruby");
    town.expect(mara, "buy", "katana");
    town.expect(mara, "sell ruby", "for 1 gold?");
    assert_eq!(town.count(mara, "ruby"), 1);
}

#[test]
fn a_name_does_not_pass_unasked_to_a_dear_twin_of_what_has_gone() {
    let (mut town, rook, mara) = at_a_seller();
    consigns_a_katana(&mut town, rook, 50);
    consigns_a_katana(&mut town, rook, 5000);
    town.expect(mara, "buy", "katana");
    town.expect(rook, "reclaim katana", "hands * back");
    town.expect(mara, "buy katana", "Price: 5*000");
    assert_eq!(town.bank(mara), 9000);
}

#[test]
fn a_typed_order_asks_before_it_pays_for_water_that_is_called_ale() {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    town.as_owner(rook, "#set me strength 400; #add servant_contract; #add task_instruction; #add beer_stein");
    town.as_owner(rook, "#add small_wine_barrel; #set it liquid water 5000; #set it sealed 1");
    town.types_all(rook, &["use contract", "Odo", "male", "give stein to Odo", "give barrel to Odo"]);
    town.plays(rook, &["give instruction to Odo", "bartender", "Ale", "1", "25", "no"], "memory");
    town.plays(mara, &["buy ale"], "of water) costs 25 gold");
}

#[test]
fn an_offer_that_shrinks_before_the_other_joins_is_pointed_out_too() {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    town.add(rook, "ruby 10");
    town.add(mara, "katana");
    town.types_all(rook, &["give 10 rubies to Mara", "retract 9 rubies", "accept"]);
    town.types(mara, "offer katana");
    town.expect(mara, "accept", "Rook has taken something back");
}

/// Rook's pack horse, on offer to Mara in a trade that she has joined.
fn offers_a_horse(prepare: impl FnOnce(&mut Town, MobileId, MobileId)) -> (Town, [MobileId; 3], String) {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    let horse = town.add_mobile(rook, "packhorse");
    town.as_owner(rook, &format!("#tame {horse}"));
    prepare(&mut town, rook, horse);
    town.types(rook, "horse transfer Mara");
    let read = town.types(mara, "trade Rook").split_whitespace().collect::<Vec<_>>().join(" ");
    (town, [rook, mara, horse], read)
}

#[test]
fn a_pets_buyer_reads_that_it_is_about_to_go_wild_and_that_its_load_stays() {
    let (.., read) = offers_a_horse(|town, rook, horse| {
        town.as_owner(rook, &format!("#set {horse} loyalty 5; #add ruby"));
        town.expect(rook, "give ruby to horse", "You load");
    });
    assert!(read.contains("it goes wild unless it is fed") && read.contains("without its load"), "{read}");
}

#[test]
fn a_pet_that_changes_while_it_is_on_offer_closes_no_trade() {
    for rook_accepts_first in [true, false] {
        let (mut town, [rook, mara, horse], _) = offers_a_horse(|_, _, _| ());
        if rook_accepts_first {
            town.types(rook, "accept");
        }
        town.world_mut(|world| pets::set_loyalty(world, horse, 1)).unwrap();
        if !rook_accepts_first {
            town.types_all(rook, &["trade", "accept"]);
        }
        let read = town.expect(mara, "accept", "changed");
        assert!(!read.contains("taken something back"), "{read}");
        assert_eq!(town.world().mobile(horse).unwrap().owner(), Some(rook));
    }
}

/// Rook's deed, to a cottage on Jhelom's common in which he stands.
pub(super) fn builds_a_cottage(town: &mut Town, rook: MobileId) -> ItemId {
    town.as_owner(rook, "#go jhelom_common; #set me bank 9000; #set me strength 400");
    let middle = town.world().position_of(rook).unwrap();
    let deed = town.add_item(rook, "land_deed");
    town.plays(rook, &["use deed", "yes", "house build", "cottage", "yes"], "is built");
    town.as_owner(rook, &format!("#go {} {}", middle.x, middle.y));
    deed
}

#[test]
fn what_a_seller_has_padlocked_is_not_counted_in_a_house_and_does_not_stay_there() {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    let deed = builds_a_cottage(&mut town, rook);
    let [chest, ..] = ["wooden_chest", "padlock", "ruby", "stool"].map(|it| town.add_item(rook, it));
    town.plays(rook, &["put ruby in chest", "use padlock on chest", "drop chest", "drop stool"], "You padlock");
    let here = town.world().position_of(rook).unwrap();
    town.as_owner(mara, &format!("#go {} {}", here.x, here.y));
    town.types_all(rook, &[&format!("give {deed} to Mara"), "accept"]);
    let read = town.expect(mara, "accept", "is done").split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(read.contains("keeps 1 item"), "{read}");
    assert_eq!(town.world().holder(chest), Some(rook));
}

#[test]
fn what_a_servant_earned_goes_to_whoever_paid_its_salary() {
    let (mut town, rook, mara) = at_a_seller();
    let earns = |town: &mut Town, price| {
        consigns_a_katana(town, rook, price);
        town.plays(mara, &["buy", "buy katana"], "You buy");
    };
    earns(&mut town, 70);
    town.plays(rook, &["guild create Grey Wolves", "guild hold Odo"], "now serves");
    earns(&mut town, 90);
    town.expect(rook, "guild release Odo", "no longer holds");
    let treasury = GoldAccount::Guild(town.world().mobile(rook).unwrap().guild.unwrap());
    assert_eq!((town.bank(rook), town.world().balance(&treasury).0), (5070, 90));
}

#[test]
fn a_sellers_permits_end_with_the_sale_of_a_plot() {
    let mut town = Town::new();
    let [rook, mara, odo] = ["Rook", "Mara", "Odo"].map(|name| town.commoner(name));
    let deed = builds_a_cottage(&mut town, rook);
    let (here, key) = (town.world().position_of(rook).unwrap(), plots::key_of(&town.world(), deed).unwrap());
    town.world_mut(|world| plots::grant_permit(world, key, odo)).unwrap();
    town.as_owner(mara, &format!("#go {} {}", here.x, here.y));
    town.types_all(rook, &[&format!("give {deed} to Mara"), "accept"]);
    town.expect(mara, "accept", "is done");
    assert!(plots::get(&town.world(), key).unwrap().permits().is_empty());
}
