//! Powers, and the staff commands that belong to no rule module.

use liegeward_core::model::{Facet, Power};

use crate::town::Town;

#[test]
fn nobody_grants_more_power_than_they_have_or_lowers_a_superior() {
    let mut town = Town::new();
    let (owner, mara, odo) = (town.player("Keeper"), town.commoner("Mara"), town.commoner("Odo"));
    town.expect(mara, "#power demigod", "You need the power of demigod");
    town.types_all(owner, &["#power Mara demigod", "#power Odo high_god"]);
    town.expect(mara, "#power high_god", "You cannot grant more power than you have.");
    town.expect(mara, "#power Odo player", "Odo has more power than you.");
    town.expect(odo, "#power Mar player", "There is no character called");
    town.types(odo, "#power mara player");
    assert_eq!(town.world().mobile(mara).unwrap().power(), Power::Player);
}

#[test]
fn no_power_reaches_the_owners_commands_and_the_owner_plays_as_a_player() {
    let mut town = Town::new();
    let (owner, mara) = (town.player("Keeper"), town.commoner("Mara"));
    town.types(owner, "#power Mara implementor");
    for line in ["#lua 1", "#time advance 1m"] {
        town.expect(mara, line, "Only the server's own console");
    }
    assert_eq!(town.world().authority(owner), Power::Player);
}

#[test]
fn staff_go_to_a_place_or_to_coordinates_on_either_facet() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types(mara, "#go 300 310 felucca");
    let at = town.world().position_of(mara).unwrap();
    assert_eq!((at.facet, at.x, at.y), (Facet::Felucca, 300, 310));
    town.expect(mara, "#go 9000 1", "There is nowhere to stand");
    town.expect(mara, "#go nowhere", "There is no place");
    town.expect(mara, "#go britain bank trammel", "on Trammel");
}

#[test]
fn a_wrong_template_property_or_value_is_named() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.expect(mara, "#add hrose", "Did you mean horse?");
    town.expect(mara, "#add gold 0", "from 1 to");
    town.expect(mara, "#set me wings 2", "no property \"wings\"");
    town.expect(mara, "#set me animal_taming 121", "from 0 to 120");
    town.expect(mara, "#set me bank lots", "\"lots\" is not a number");
}

#[test]
fn set_takes_a_property_as_people_write_it_and_add_fills_even_a_full_pack() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types_all(mara, &["#set me animal taming 90", "#set me lore 80", "#set me STR 50", "#add gold 999,700"]);
    town.expect(
        mara,
        "#lua print(skill.value(me, 'animal_taming'), skill.value(me, 'animal_lore'), mobile.stats(me).strength)",
        "90 80 50",
    );
    town.expect(mara, "#lua item.count(me, 'gold')", "1000000");
}

#[test]
fn the_same_seed_and_lines_give_the_same_game() {
    let play = |seed| {
        let mut town = Town::seeded(seed);
        let mara = town.newcomer("Mara");
        town.types_all(mara, &["go pit", "hire", "look", "go paddock", "wait 1m", "tame horse", "wait 13s", "look"])
    };
    assert_eq!(play(5), play(5));
    assert_ne!(play(5), play(6));
}

#[test]
fn one_who_loses_the_power_cannot_finish_a_staff_dialog() {
    let mut town = Town::new();
    let (owner, mara, odo) = (town.player("Keeper"), town.commoner("Mara"), town.commoner("Odo"));
    for (line, answer) in [("#kill", "Odo"), ("#jail Odo ask", "3")] {
        town.types(owner, "#power Mara demigod");
        town.types(mara, line);
        town.types(owner, "#power Mara player");
        town.expect(mara, answer, "You no longer have the power");
    }
    assert!(town.world().mobile(odo).is_ok_and(|odo| odo.is_alive() && !odo.fighter.is_jailed()));
}

#[test]
fn set_leaves_a_superior_alone() {
    let mut town = Town::new();
    let (owner, mara) = (town.player("Keeper"), town.commoner("Mara"));
    town.types_all(owner, &["#power Mara demigod", "#power archangel"]);
    town.expect(mara, "#set Keeper bank 0", "Keeper has more power than you.");
}
