//! Walls and fields, and what an ill-willed mage cannot do with them.

use super::*;

fn pieces(town: &Town, near: MobileId) -> Vec<Position> {
    let world = town.world();
    let items = world.items_near(world.position_of(near).unwrap(), 18).into_iter();
    items.filter(|&item| world.is_a(item, "field")).map(|item| world.position_of(item).unwrap()).collect()
}

fn dummy_to_the_north(town: &mut Town, mage: MobileId, tiles: i32) -> MobileId {
    let cow = dummy(town, mage);
    put(town, cow, place(town, mage).offset(0, -tiles).unwrap());
    cow
}

#[test]
fn a_wall_lies_across_the_line_of_sight_stops_a_walker_and_soon_goes() {
    for (spell, length, seconds) in [("wall of stone", 3, 10), ("energy field", 5, 36)] {
        let mut town = Town::new();
        let mara = archmage(&mut town, "Mara");
        let start = place(&town, mara);
        town.expect(mara, &format!("cast {spell} 2 east"), &format!("{spell} rises"));
        assert_eq!(pieces(&town, mara).iter().map(|at| at.x).collect::<Vec<_>>(), vec![start.x + 2; length]);
        town.types(mara, "4 east");
        assert_eq!(place(&town, mara).x, start.x + 1);
        town.restart();
        town.wait(&format!("{seconds}s"));
        assert_eq!(pieces(&town, mara), []);
    }
}

#[test]
fn a_wall_gives_way_to_the_innocent_on_either_facet_and_stops_a_criminal() {
    for (facet, is_criminal, gets_through) in
        [("trammel", true, true), ("felucca", false, true), ("felucca", true, false)]
    {
        let mut town = Town::new();
        let (mara, odo) = (archmage(&mut town, "Mara"), town.commoner("Odo"));
        meet_on(&mut town, facet, [mara, odo]);
        town.as_owner(odo, &format!("#set me criminal {}", u8::from(is_criminal)));
        town.types(mara, "cast energy field 3 north");
        town.types(odo, "6 north");
        assert_eq!(place(&town, odo).y == 294, gets_through, "{facet} {is_criminal}");
    }
}

#[test]
fn no_field_stands_in_a_town_or_by_a_door_and_a_refusal_costs_nothing() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    let door = town.add_item(mara, "door");
    let doorway = town.world().position_of(door).unwrap();
    put(&town, mara, doorway.offset(0, 4).unwrap());
    town.expect(mara, "cast wall of stone 3 north", "no room for it there");
    town.as_owner(mara, "#go britain_square");
    town.expect(mara, "cast fire field here", "cannot cast this in town");
    assert_eq!(count(&town, mara, "garlic") + count(&town, mara, "black_pearl"), 100);
}

#[test]
fn a_mage_has_three_fields_at_most_and_none_after_leaving() {
    let mut town = Town::new();
    let (mara, odo) = (archmage(&mut town, "Mara"), town.commoner("Odo"));
    for tiles in 1..=6 {
        town.types(mara, &format!("cast fire field {tiles} north"));
    }
    assert_eq!(pieces(&town, odo).len(), 15);
    town.log_out(mara);
    town.wait("1s");
    assert_eq!(pieces(&town, odo), []);
}

#[test]
fn a_fire_field_burns_each_second_until_it_is_dispelled() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    let cow = dummy_to_the_north(&mut town, mara, 4);
    town.expect(mara, "cast dispel field 4 north", "no wall or field there");
    town.types(mara, "cast fire field cow");
    town.wait("4500ms");
    assert_eq!(mobile(&town, cow).hits.now, 5000 - 5 * 4);
    town.add(mara, "scroll_of_fire_field");
    town.expect(mara, "cast dispel field fire", "You unravel it.");
    assert_eq!(pieces(&town, mara), []);
}

#[test]
fn poison_and_paralyze_fields_catch_a_foe_who_runs_through() {
    for spell in ["poison", "paralyze"] {
        let mut town = Town::new();
        let (mara, odo) = mages_on_felucca(&mut town);
        town.as_owner(odo, "#set me criminal 1");
        town.types(mara, &format!("cast {spell} field 4 north"));
        town.types(odo, "8 north");
        let caught = mobile(&town, odo).conditions;
        assert_eq!((caught.poisoned, caught.frozen), (spell == "poison", spell == "paralyze"));
        assert!(!mobile(&town, mara).fighter.is_criminal());
        town.wait("15s");
        assert!(!mobile(&town, odo).conditions.frozen, "one who stands in it is held only once");
    }
}

#[test]
fn no_field_touches_the_innocent_their_pets_or_its_caster() {
    for (facet, spell) in on_both_facets(&["fire", "poison", "paralyze"]) {
        let mut town = Town::new();
        let (mara, odo) = (archmage(&mut town, "Mara"), town.commoner("Odo"));
        meet_on(&mut town, facet, [mara, odo]);
        let dog = pet(&mut town, odo, "dog", false);
        put(&town, dog, place(&town, odo));
        town.expect(mara, &format!("cast {spell} field here"), "rises");
        town.wait("5s");
        for id in [mara, odo, dog] {
            let it = mobile(&town, id);
            assert!(it.hits.is_full() && !it.conditions.poisoned && !it.conditions.frozen, "{facet} {spell}");
        }
    }
}
