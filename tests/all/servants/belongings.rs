use liegeward_core::model::Layer;

use super::*;

#[test]
fn the_owners_clothes_and_armour_are_worn_and_armour_left_in_the_pack_is_dropped() {
    let (mut house, mara, _) = house();
    let shirt = house.gives(mara, "fancy_shirt", "Odo puts on the fancy shirt");
    assert_eq!(house.world().worn_on(house.odo, Layer::Shirt), Some(shirt));
    house.gives(mara, "shirt", "puts on");
    assert_eq!(house.count(house.odo, "fancy_shirt"), 1);
    let leather = house.gives(mara, "leather_tunic", "puts on");
    house.gives(mara, "plate_chest", "puts on");
    assert!(house.lies_on_the_ground(leather));
}

#[test]
fn anyone_may_give_an_empty_vessel_of_the_listed_kinds() {
    let (mut house, _, pia) = house();
    for vessel in [
        "pottery_bowl",
        "pottery_jar",
        "beer_stein",
        "pottery_flask",
        "skull_mug",
        "small_bucket",
        "water_skin",
        "plate",
    ] {
        house.gives(pia, vessel, "Odo takes");
        assert_eq!(house.count(house.odo, vessel), 1);
    }
}

#[test]
fn a_full_vessel_and_anything_else_is_handed_back() {
    let (mut house, mara, pia) = house();
    let stein = house.add_item(pia, "beer_stein");
    house.fill(stein, "ale", 100);
    house.expect(pia, "give stein to Odo", "takes only empty vessels");
    let mut kept = vec![(pia, stein), (mara, house.gives(mara, "katana", "hands it back"))];
    kept.push((pia, house.gives(pia, "apple", "hands it back")));
    for owners_only in ["cloak", "lantern", "task_instruction"] {
        kept.push((pia, house.gives(pia, owners_only, "only from the owner of the contract")));
    }
    assert!(kept.into_iter().all(|(giver, item)| house.world().carries(giver, item)));
}

#[test]
fn a_servant_carries_100_items_and_no_more_than_its_strength_allows() {
    let (mut house, mara, _) = house();
    house.types(mara, "#set Odo strength 1");
    house.add_item(mara, "plate");
    house.types(mara, "#set it weight 30000");
    house.expect(mara, "give plate to Odo", "cannot carry any more");
    house.types(mara, "#set Odo strength 50");
    for _ in 0..100 {
        house.gives(mara, "pottery_flask", "Odo takes");
    }
    house.gives(mara, "pottery_flask", "cannot carry any more");
}

#[test]
fn a_strangers_plates_leave_room_for_cups() {
    let (mut house, _, pia) = house();
    for _ in 0..50 {
        house.gives(pia, "plate", "Odo takes");
    }
    house.gives(pia, "plate", "has enough of those");
    house.gives(pia, "beer_stein", "Odo takes");
}

#[test]
fn a_lantern_is_kept_burning_and_is_put_out_as_it_drops() {
    let (mut house, mara, _) = house();
    let lantern = house.gives(mara, "lantern", "Odo takes");
    let is_lit = |house: &House| house.world().item(lantern).unwrap().details().lit;
    assert!(is_lit(&house));
    house.world_mut(|world| goods::set_lit(world, lantern, false)).unwrap();
    house.wait("3h");
    assert!(is_lit(&house));
    house.types_all(mara, &["talk to Odo", "put down"]);
    assert!(house.lies_on_the_ground(lantern) && !is_lit(&house));
}

#[test]
fn only_the_owner_can_have_a_servant_put_down_its_goods_or_undress() {
    let (mut house, mara, pia) = house();
    let (cloak, plate) = (house.gives(mara, "cloak", "puts on"), house.gives(mara, "plate", "takes"));
    house.expect(pia, "talk to Odo", "no business with you");
    house.types_all(mara, &["talk to Odo", "put down"]);
    assert!(house.lies_on_the_ground(plate) && !house.lies_on_the_ground(cloak));
    house.types_all(mara, &["talk to Odo", "undress"]);
    assert!(house.lies_on_the_ground(cloak));
}
