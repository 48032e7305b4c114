use liegeward_core::{model::Facet, rules::combat};

use super::{empty_town, position, tile, whereabouts};
use crate::town::Town;

#[test]
fn stepping_into_a_moongate_offers_the_other_towns_and_the_other_facet() {
    let (mut town, mara) = empty_town();
    town.types(mara, "#go 1498 3771");
    let form = town.expect(mara, "e", "Pick your destination");
    assert!(form.contains("Britain") && form.contains("Trinsic") && form.matches("Jhelom").count() == 1, "{form}");
    town.types(mara, "trinsic on felucca");
    assert_eq!((whereabouts(&town, mara).as_str(), position(&town, mara).facet), ("trinsic_moongate", Facet::Felucca));
}

#[test]
fn enter_walks_up_to_a_moongate_and_the_answer_needs_it_still_at_hand() {
    let (mut town, mara) = empty_town();
    town.types(mara, "#go 1490 3771");
    town.expect(mara, "enter moongate", "Pick your destination");
    town.types(mara, "#go sandbox");
    town.expect(mara, "1", "too far away to use the gate");
    assert_eq!(whereabouts(&town, mara), "sandbox");
}

#[test]
fn stepping_on_a_teleporter_ends_the_walk_at_its_other_end() {
    let (mut town, mara) = empty_town();
    town.types_all(mara, &["#go 1405 3824", "9e"]);
    assert_eq!(tile(&town, mara), (1124, 3623));
}

#[test]
fn a_walk_keeps_off_a_teleporter_that_lies_in_its_way() {
    let (mut town, mara) = empty_town();
    town.types(mara, "#go 1404 3824");
    let beyond = position(&town, mara).offset(10, 0).unwrap();
    town.command(mara, liegeward_core::protocol::Command::WalkTo(beyond));
    assert_eq!(position(&town, mara), beyond);
}

#[test]
fn a_listening_stone_answers_only_to_its_word_spoken_close_by() {
    let (mut town, mara) = empty_town();
    town.types_all(mara, &["#go 5552 700", "say daylight", "#go 5543 699", "n", "say daylights"]);
    town.expect(mara, "enter stone", "seems to be listening");
    assert_eq!(whereabouts(&town, mara), "blackhollow_furnace");
    town.types(mara, "Daylight!");
    assert_eq!(whereabouts(&town, mara), "blackhollow_mouth");
}

#[test]
fn a_teleporter_to_where_nobody_can_stand_moves_nobody() {
    let fixture = "fixture = [{ id = 'trap', item = 'teleporter', place = 'sandbox', x = 1, to = { x = 40, y = 40 } }]";
    let mut town = Town::plan().file("templates/fixtures/trap.toml", fixture).build();
    let mara = town.player("Mara");
    town.expect(mara, "e", "leads nowhere");
    assert_eq!(whereabouts(&town, mara), "sandbox");
}

#[test]
fn a_teleporter_to_an_unknown_place_is_refused_at_the_start() {
    let fixture = "fixture = [{ id = 'trap', item = 'teleporter', place = 'sandbox', to = { place = 'jial' } }]";
    let fault = Town::plan().file("templates/fixtures/trap.toml", fixture).fault();
    assert!(fault.contains("trap.toml:1") && fault.contains("no place `jial`"), "{fault}");
}

#[test]
fn a_criminal_cannot_escape_by_moongate_nor_a_murderer_to_trammel() {
    let (mut town, mara) = empty_town();
    town.types(mara, "#go 1498 3771 felucca");
    town.world_mut(|world| combat::set_murders(world, mara, 5).unwrap());
    town.types(mara, "enter moongate");
    town.expect(mara, "britain on trammel", "murderer");
    town.world_mut(|world| combat::set_criminal(world, mara, true).unwrap());
    town.expect(mara, "enter moongate", "cannot escape so easily");
    assert_eq!(position(&town, mara).facet, Facet::Felucca);
}
