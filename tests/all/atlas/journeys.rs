use liegeward_core::{
    model::{Facet, Position},
    protocol::{Event, MoveKind},
};

use super::{empty_town, position, whereabouts};
use crate::town::Town;

#[test]
fn a_bare_name_means_the_nearest_place_of_that_kind() {
    let (mut town, mara) = empty_town();
    town.expect(mara, "go bank", "Jhelom Bank");
    town.types(mara, "#go britain_square");
    town.expect(mara, "go to the BANK", "Britain Bank");
}

#[test]
fn a_long_walk_keeps_to_the_road() {
    let (mut town, mara) = empty_town();
    town.types(mara, "#go open_country");
    let read = town.types(mara, "go cinder pass");
    assert!(read.contains("Crossroads") && read.contains("Glass Desert"), "{read}");
    assert_eq!(whereabouts(&town, mara), "cinder_pass");
}

#[test]
fn a_short_walk_that_a_wall_spoils_goes_round_by_the_road() {
    let (mut town, mara) = empty_town();
    town.types_all(mara, &["#go trinsic_hall", "go mine"]);
    assert_eq!(whereabouts(&town, mara), "trinsic_mine");
}

#[test]
fn where_no_way_leads_nobody_sets_out() {
    let (mut town, mara) = empty_town();
    let start = position(&town, mara);
    town.expect(mara, "go jail", "no way there");
    town.expect(mara, "go sandbox", "no way there");
    town.expect(mara, "go tavren", "Did you mean tavern?");
    assert_eq!(position(&town, mara), start);
}

#[test]
fn going_to_a_creature_ends_beside_it_though_it_strolls() {
    for seed in 0..4 {
        let mut town = Town::seeded(seed);
        let mara = town.newcomer("Mara");
        town.types_all(mara, &["5w", "go to horse"]);
        let horse = town.world().online_state(mara).unwrap().it.unwrap();
        assert!(town.world().within(1, mara, horse), "seed {seed}");
    }
}

#[test]
fn a_dungeon_is_darker_than_any_night() {
    let (mut town, mara) = empty_town();
    town.keep_events(mara);
    let mut darkness_at = |place: &str| {
        town.types(mara, &format!("#go {place}"));
        town.events(mara).into_iter().find_map(|event| if let Event::Light(level) = event { Some(level) } else { None })
    };
    assert_eq!(darkness_at("blackhollow"), Some(20));
    assert!(darkness_at("crossroads").is_some_and(|level| level <= 12));
}

#[test]
fn a_road_with_too_long_a_leg_is_refused_at_the_start() {
    let fault = Town::plan().file("templates/roads/far.toml", "road = [{ points = [[10, 10], [900, 10]] }]").fault();
    assert!(fault.contains("far.toml:1") && fault.contains("over 300 tiles apart"), "{fault}");
}

#[test]
fn whoever_a_new_map_leaves_in_a_wall_or_at_sea_comes_back_on_firm_ground() {
    let (mut town, mara) = empty_town();
    for (x, y, refuge) in [(1310, 3775, "jhelom"), (3000, 3000, "jhelom_square")] {
        let stranded = Position::new(Facet::Trammel, x, y, 0);
        town.world_mut(|world| world.place(mara, stranded, MoveKind::Quietly)).unwrap();
        town.log_out(mara);
        assert!(town.log_in(mara).contains("The land has changed"));
        assert_eq!(town.world().terrain().stand_at(position(&town, mara)), Some(position(&town, mara)));
        assert_eq!(whereabouts(&town, mara), refuge);
    }
}

#[test]
fn a_walker_worn_out_by_a_load_is_told_so_and_not_that_the_way_is_blocked() {
    let (mut town, mara) = empty_town();
    town.types_all(mara, &["#go sandbox", "#add plate_chest 35"]);
    let read = town.expect_no(mara, "50e", "cannot go");
    assert!(position(&town, mara).x < 340, "{read}");
}

#[test]
fn a_journey_takes_the_moongate_without_asking_and_brings_a_follower() {
    let (mut town, mara) = empty_town();
    let dog = town.add_mobile(mara, "dog");
    town.types_all(mara, &["#tame dog", "all follow me"]);
    town.expect_no(mara, "go trinsic inn", "Pick your destination");
    town.wait("10s");
    assert_eq!(whereabouts(&town, mara), "trinsic_inn");
    assert!(town.world().within(10, mara, dog), "the dog is at {}", position(&town, dog));
}

#[test]
fn a_fighter_hired_in_the_pit_follows_up_its_stairs_through_a_teleporter_and_into_a_shop() {
    let mut town = Town::new();
    let mara = town.newcomer("Mara");
    town.types_all(mara, &["go pit", "go to fighter", "give 50 gold to fighter", "all follow me"]);
    let fighter = town.world().mobile(mara).unwrap().owned[0];
    for place in ["jhelom_square", "jhelom_farm_isle", "jhelom_bank"] {
        town.types(mara, &format!("go {place}"));
        town.wait("5s");
        assert_eq!(whereabouts(&town, fighter), place);
    }
}

#[test]
fn a_walk_ends_with_the_followers_at_heel_so_that_a_moongate_takes_them() {
    let (mut town, mara) = empty_town();
    let horse = town.add_mobile(mara, "horse");
    town.types_all(mara, &["#tame horse", "go stable"]);
    assert!(town.world().within(2, mara, horse), "the horse is at {}", position(&town, horse));
    town.types_all(mara, &["go moongate", "britain"]);
    assert!(whereabouts(&town, mara).starts_with("britain") && town.world().within(1, mara, horse));
}

#[test]
fn followers_that_come_the_same_way_stop_on_tiles_of_their_own() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let behind = position(&town, mara).offset(-6, 0).unwrap();
    let dogs = [(); 3].map(|()| {
        let dog = town.add_mobile(mara, "dog");
        town.types(mara, "#tame it");
        town.world_mut(|world| world.place(dog, behind, MoveKind::Jumped)).unwrap();
        dog
    });
    town.wait("5s");
    let tiles: std::collections::BTreeSet<_> = dogs.map(|dog| position(&town, dog)).into();
    assert!(tiles.len() == 3 && dogs.iter().all(|&dog| town.world().within(2, mara, dog)), "{tiles:?}");
}
