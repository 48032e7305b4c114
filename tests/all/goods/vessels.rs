use liegeward_core::{
    model::{Grams, Quality},
    rules::goods::liquids,
};

use super::alone_with;

#[test]
fn a_pour_moves_as_much_as_fits_and_mixes_quality_by_weight() {
    let (mut town, mara) = alone_with(&["small_bucket"]);
    let stein = town.add_item(mara, "beer_stein");
    town.types_all(mara, &["#set bucket liquid ale 5000 80", "#set stein liquid ale 250 40"]);
    town.expect(mara, "pour bucket into stein", "You pour 750 g of ale");
    assert_eq!(liquids::content(&town.world(), stein).unwrap().quality, Quality::clamped(70));
    town.expect(mara, "fill stein from bucket", "is full");
    town.expect(mara, "look bucket", "4.25 kg of ale");
}

#[test]
fn liquids_do_not_mix_with_each_other_or_with_food() {
    let (mut town, mara) = alone_with(&["pottery_jar", "pottery_bowl", "tankard", "bread 2"]);
    town.types_all(mara, &["#set jar liquid milk", "#set tankard liquid ale 100", "put 1 bread in bowl"]);
    town.expect(mara, "pour jar into tankard", "something else in it");
    town.expect(mara, "pour jar into bowl", "something else in it");
    town.expect(mara, "put bread in jar", "has liquid in it");
    town.expect_no(mara, "look jar", "holds nothing");
    town.expect(mara, "look bowl", "holds a loaf of bread");
    town.expect(mara, "empty tankard", "You pour away 100 g of ale.");
}

#[test]
fn a_sealed_barrel_gives_and_takes_nothing_by_hand() {
    let (mut town, mara) = alone_with(&["small_wine_barrel", "goblet"]);
    town.expect(mara, "seal barrel", "is empty");
    town.types_all(mara, &["#set barrel liquid red wine 1000", "#set goblet liquid red_wine 100", "seal barrel"]);
    for line in ["pour barrel into goblet", "pour goblet into barrel", "drink barrel", "empty barrel"] {
        town.expect(mara, line, "is sealed");
    }
    town.types(mara, "unseal barrel");
    town.expect(mara, "use barrel on goblet", "You pour 300 g of red wine");
}

#[test]
fn a_tap_draws_through_the_seal_all_or_nothing_and_a_dry_barrel_is_unsealed() {
    let (mut town, mara) = alone_with(&[]);
    let (barrel, stein) = (town.add_item(mara, "small_wine_barrel"), town.add_item(mara, "beer_stein"));
    town.types_all(mara, &["#set barrel liquid ale 500", "seal barrel"]);
    town.world_mut(|world| {
        assert!(liquids::pour(world, barrel, stein, Grams(501)).is_err() && liquids::is_empty(world, stein));
        liquids::pour(world, barrel, stein, Grams(499)).unwrap();
        assert!(world.item(barrel).unwrap().details().sealed);
        liquids::draw(world, barrel, Grams(1)).unwrap();
        assert!(!world.item(barrel).unwrap().details().sealed && liquids::is_empty(world, barrel));
    });
}

#[test]
fn water_comes_from_a_well_or_a_shore() {
    let (mut town, mara) = alone_with(&["tankard"]);
    town.expect(mara, "fill tankard", "no well or open water");
    for place in ["jhelom_square", "britain_square", "trinsic_square", "jhelom_docks"] {
        town.types(mara, &format!("#go {place}"));
        town.expect(mara, "fill tankard", "600 g of water");
        town.types(mara, "empty tankard");
    }
}
