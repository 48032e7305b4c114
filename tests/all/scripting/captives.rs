//! A creature that is put away in an item.

use liegeward_core::model::{ItemId, MobileId, Presence};

use super::{expect_lua, lua, tame_horse};
use crate::town::Town;

/// Mara's bonded horse Bess is in a dagger in her pack.
fn with_bess_put_away(mut town: Town) -> (Town, MobileId, MobileId, ItemId) {
    let mara = town.player("Mara");
    let (bess, dagger) = (tame_horse(&mut town, mara), town.add_item(mara, "dagger"));
    lua(&mut town, mara, &format!("mobile.set({bess}, {{ name = 'Bess', strength = 321, bonded = true }})"));
    assert_eq!(lua(&mut town, mara, &format!("pet.put_away({bess}, {dagger})")), "true");
    town.audit();
    (town, mara, bess, dagger)
}

#[test]
fn the_same_creature_comes_back_after_a_restart_and_takes_no_slot_meanwhile() {
    let (mut town, mara, bess, dagger) = with_bess_put_away(Town::new());
    town.expect(mara, "status", "followers 0/5");
    town.expect(mara, &format!("look {dagger}"), "Holds Bess, a horse");
    town.wait("3h");
    town.restart();
    expect_lua(&mut town, mara, &format!("pet.bring_back({dagger}, me)"), &format!("{bess}, nil"));
    expect_lua(&mut town, mara, &format!("local b = mobile.get({bess}) return b.strength, b.bonded"), "321, true");
    town.expect(mara, "status", "followers 1/5");
    expect_lua(&mut town, mara, &format!("pet.bring_back({dagger}, me)"), "nil, * holds no creature");
    town.audit();
}

#[test]
fn it_stays_in_while_there_is_no_slot_for_it() {
    let (mut town, mara, bess, dagger) = with_bess_put_away(Town::with(&["ultima.pets.max_followers=1"]));
    tame_horse(&mut town, mara);
    expect_lua(&mut town, mara, &format!("pet.bring_back({dagger}, me)"), "too many followers");
    assert_eq!(lua(&mut town, mara, &format!("pet.inside({dagger})")), bess.to_string());
}

#[test]
fn another_player_gets_it_as_by_a_transfer() {
    let (mut town, mara, bess, dagger) = with_bess_put_away(Town::new());
    let tom = town.player("Tom");
    town.types(tom, "#set me animal_taming 100");
    lua(&mut town, tom, &format!("pet.bring_back({dagger}, me)"));
    expect_lua(&mut town, tom, &format!("pet.owner({bess}) == me, mobile.get({bess}).bonded"), "true, false");
    town.expect_no(mara, "pets", "Bess");
    town.audit();
}

#[test]
fn a_dragon_does_not_come_out_for_one_whom_it_would_not_obey() {
    let mut town = Town::new();
    let (mara, tom) = (town.player("Mara"), town.player("Tom"));
    let (dagger, dragon) = (town.add_item(mara, "dagger"), town.add_mobile(mara, "dragon"));
    lua(
        &mut town,
        mara,
        &format!("pet.tame(me, {dragon}) mobile.set({dragon}, {{ loyalty = 10 }}) pet.put_away({dragon}, {dagger})"),
    );
    town.types_all(tom, &["#set me animal_taming 0", "#set me animal_lore 0"]);
    expect_lua(&mut town, tom, &format!("pet.bring_back({dagger}, me)"), "would not obey you");
}

#[test]
fn the_item_stays_with_its_bearer_through_death() {
    let (mut town, mara, _, dagger) = with_bess_put_away(Town::new());
    lua(&mut town, mara, "combat.kill(me)");
    assert_eq!(town.world().holder(dagger), Some(mara));
}

#[test]
fn when_the_item_decays_the_pet_goes_to_the_stable() {
    let (mut town, mara, bess, dagger) = with_bess_put_away(Town::new());
    town.types(mara, &format!("drop {dagger}"));
    town.expect(mara, "wait 3h", "safe in the stable");
    assert_eq!(town.world().mobile(bess).unwrap().presence, Presence::Stabled);
    town.audit();
}

#[test]
fn a_full_stable_takes_it_and_no_more_are_put_away_until_there_is_room() {
    let (mut town, mara, bess, dagger) = with_bess_put_away(Town::with(&["ultima.stable.max_pets=1"]));
    let other = tame_horse(&mut town, mara);
    town.add(mara, "gold 100");
    assert_eq!(lua(&mut town, mara, &format!("stable.stable(me, {other})")), "true");
    expect_lua(&mut town, mara, &format!("item.delete({dagger})"), "safe in the stable");
    town.restart();
    assert_eq!(town.world().mobile(bess).unwrap().presence, Presence::Stabled);
    let (third, knife) = (tame_horse(&mut town, mara), town.add_item(mara, "dagger"));
    expect_lua(&mut town, mara, &format!("pet.put_away({third}, {knife})"), "false, First claim");
    expect_lua(&mut town, mara, &format!("stable.claim(me, {bess}), pet.put_away({third}, {knife})"), "true, true");
    town.audit();
}

#[test]
fn only_an_animal_goes_in_and_only_into_a_single_empty_thing() {
    let (mut town, mara, _, full) = with_bess_put_away(Town::new());
    let (horse, fighter) = (town.add_mobile(mara, "horse"), town.add_mobile(mara, "hire_fighter"));
    let (empty, apple) = (town.add_item(mara, "dagger"), town.add_item(mara, "apple"));
    for (creature, item, refusal) in [
        (mara, empty, "cannot be put away"),
        (fighter, empty, "cannot be put away"),
        (horse, full, "already holds"),
        (horse, apple, "cannot hold a creature"),
    ] {
        expect_lua(&mut town, mara, &format!("pet.put_away({creature}, {item})"), refusal);
    }
    lua(&mut town, mara, &format!("pet.put_away({horse}, {empty}) item.delete({empty})"));
    assert!(town.world().mobile(horse).is_err());
    town.audit();
}
