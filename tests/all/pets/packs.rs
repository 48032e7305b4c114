//! Pack animals, and hirelings' packs.

use liegeward_core::{
    model::ItemPlace,
    protocol::{Command, Destination},
    rules::goods,
};

use super::owner_of;

#[test]
fn a_pack_animal_eats_food_and_carries_the_rest_for_its_owner() {
    let (mut town, mara, llama) = owner_of("packllama");
    let katana = town.add_item(mara, "katana");
    town.types_all(mara, &["#add carrot", "give carrot to llama", "give katana to llama"]);
    assert_eq!(town.world().packed(llama), [katana]);
    town.restart();
    town.expect(mara, "use llama", "katana");
    town.types(mara, "get katana");
    assert!(town.world().carries(mara, katana));
}

#[test]
fn a_stranger_cannot_take_from_a_pack_animal_and_a_friend_can() {
    let (mut town, mara, _) = owner_of("packhorse");
    let (odo, katana) = (town.commoner("Odo"), town.add_item(mara, "katana"));
    town.types(mara, "give katana to horse");
    let take = Command::Move { item: katana, amount: None, to: Destination::Mobile(odo) };
    town.command(odo, take);
    assert!(!town.world().carries(odo, katana));
    town.types(mara, "horse friend Odo");
    town.types(odo, "get katana from horse");
    assert!(town.world().carries(odo, katana));
}

#[test]
fn a_followers_pack_answers_to_its_name_and_a_bare_drop_is_an_order() {
    let (mut town, mara, llama) = owner_of("packllama");
    let katana = town.add_item(mara, "katana");
    town.types(mara, "put katana in llama");
    assert_eq!(town.world().packed(llama), [katana]);
    town.types(mara, "get katana from llama");
    assert!(town.world().carries(mara, katana));
    town.expect(mara, "look llama", "(tame)");
    town.expect(mara, "drop", "The pack llama carries nothing");
}

#[test]
fn drop_empties_the_pack_on_the_pets_tile() {
    let (mut town, mara, llama) = owner_of("packllama");
    let katana = town.add_item(mara, "katana");
    town.types_all(mara, &["give katana to llama", "llama drop"]);
    assert_eq!(town.world().item(katana).unwrap().place, ItemPlace::Ground(town.world().position_of(llama).unwrap()));
    town.expect(mara, "llama drop", "carries nothing");
}

#[test]
fn a_load_falls_into_the_corpse_and_comes_back_from_a_pet_that_goes_wild() {
    let (mut town, mara, _) = owner_of("packllama");
    let katana = town.add_item(mara, "katana");
    town.types_all(mara, &["give katana to llama", "#set llama loyalty 10", "wait 1h"]);
    assert!(town.world().carries(mara, katana));
    town.types_all(mara, &["#tame llama", "give katana to llama", "#kill llama"]);
    town.expect(mara, "open corpse", "katana");
}

#[test]
fn a_hireling_hands_back_what_its_owner_packed_however_the_contract_ends() {
    for ending in ["fighter release", "wait 30m", "#kill fighter"] {
        let (mut town, mara, _) = owner_of("cat");
        let fighter = town.hireling(mara, "hire_fighter", 1);
        let (katana, gold) = (town.add_item(mara, "katana"), town.purse(mara));
        assert!(!town.choose(mara, fighter, 3006145).contains("gold"), "its own gold is not in that pack");
        town.types_all(mara, &["put katana in knapsack", "put 5 gold in knapsack"]);
        assert_eq!(goods::count(&town.world(), fighter, "gold"), 5);
        town.types(mara, ending);
        assert!(town.world().carries(mara, katana) && town.purse(mara) == gold, "{ending}");
        town.audit();
    }
}
