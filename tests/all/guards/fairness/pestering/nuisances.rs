//! Small things that a player can do without end are no way to block, flood or overhear others.

use liegeward_core::{
    model::ItemPlace,
    protocol::{Animation, Event},
    rules::{goods, spawning},
};

use super::*;
use crate::{guards::fairness::shops::keeps_a_seller, magic::archmage, pets::stand};

fn rook_and_mara() -> (Town, MobileId, MobileId) {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    (town, rook, mara)
}

fn pet(town: &mut Town, owner: MobileId, template: &str) -> MobileId {
    let pet = town.add_mobile(owner, template);
    town.as_owner(owner, &format!("#tame {pet}"));
    pet
}

fn builds(town: &mut Town, player: MobileId) {
    town.as_owner(player, "#set me bank 50000");
    town.add(player, "land_deed");
    town.plays(player, &["use deed", "yes", "house build", "cottage", "yes"], "is built");
}

#[test]
fn a_longer_name_catches_no_line_that_was_meant_for_another() {
    let mut town = Town::new();
    let [rook, mara, odo] = ["Mara the", "Mara", "Odo"].map(|name| town.commoner(name));
    for verb in ["tell", "mail"] {
        town.expect(odo, &format!("{verb} Mara the key is in the chest"), "Put the name that you mean in quotes");
    }
    town.types(odo, "tell \"Mara\" the key is in the chest");
    town.expect_heard(mara, "the key is in the chest");
    assert_eq!(town.heard(rook), "");
    town.expect(odo, "tell \"Mara the\" go away", "You tell Mara the");
}

#[test]
fn others_hear_only_so_much_barking_and_none_if_they_ignore_it() {
    let (mut town, rook, mara) = rook_and_mara();
    let odo = town.commoner("Odo");
    pet(&mut town, rook, "dog");
    town.types(odo, "ignore Rook");
    town.keep_events(mara);
    town.keep_events(odo);
    town.types_all(rook, &["all stay"; 100]);
    let [heard, ignored] =
        [mara, odo].map(|it| town.events(it).iter().filter(|event| matches!(event, Event::Sound { .. })).count());
    assert!((1..=25).contains(&heard) && ignored == 0, "{heard} {ignored}");
}

#[test]
fn a_door_is_not_shut_in_anothers_face() {
    let (mut town, rook, mara) = rook_and_mara();
    let door = town.add_item(rook, "door");
    let doorway = town.world().position_of(rook).unwrap().offset(1, 0).unwrap();
    town.world_mut(|world| world.move_item(door, ItemPlace::Ground(doorway))).unwrap();
    town.expect(mara, "open door", "You open");
    town.expect(rook, "use door", "about to go through");
    town.wait("5s");
    town.expect(rook, "use door", "You shut");
}

#[test]
fn a_pet_does_not_dog_a_friend_who_ignores_its_owner() {
    let (mut town, rook, mara) = rook_and_mara();
    let dog = pet(&mut town, rook, "dog");
    town.plays(rook, &["dog friend Mara", "dog follow Mara"], "follows Mara");
    town.types_all(mara, &["ignore Rook", "10n"]);
    town.wait("5s");
    assert!(town.world().within(3, dog, rook));
}

#[test]
fn an_area_spell_passes_over_a_player_who_ignores_its_caster() {
    let mut town = Town::new();
    let (rook, mara, odo) = (archmage(&mut town, "Rook"), town.commoner("Mara"), town.commoner("Odo"));
    town.types(mara, "ignore Rook");
    town.types(rook, "cast arch protection here");
    let armor = |id| town.world().mobile(id).unwrap().modifiers.sum(|it| it.armor);
    assert!(armor(mara) == 0 && armor(odo) > 0);
}

#[test]
fn a_muted_player_names_nothing() {
    let (mut town, rook, mara) = rook_and_mara();
    builds(&mut town, rook);
    pet(&mut town, rook, "dog");
    town.as_owner(mara, "#mute Rook 1h");
    for line in ["rename dog Rude", "house name Rude Words"] {
        town.expect(rook, line, "You are muted");
    }
}

#[test]
fn campfires_are_not_piled_up_and_keep_nobody_from_building() {
    let (mut town, rook, mara) = rook_and_mara();
    town.add(rook, "kindling 10");
    town.as_owner(rook, "#set me camping 100");
    town.expect(rook, "use kindling", "You light");
    town.expect(rook, "use kindling", "A fire burns here already");
    builds(&mut town, mara);
}

#[test]
fn a_pack_horse_drops_no_more_than_its_owner_could() {
    let mut town = Town::with(&["ultima.goods.most_stacks_in_view=2", "ultima.fairness.furniture=1"]);
    let rook = town.commoner("Rook");
    let horse = pet(&mut town, rook, "packhorse");
    for (template, refusal) in [("stool", "An account may leave 1"), ("dagger", "Too much lies about")] {
        for _ in 0..3 {
            let item = town.add_item(rook, template);
            town.expect(rook, &format!("give {item} to {horse}"), "You load");
        }
        town.expect(rook, "all drop", refusal);
    }
    assert_eq!(["stool", "dagger"].map(|it| goods::count(&town.world(), horse, it)), [2, 2]);
}

#[test]
fn dropping_all_leaves_no_more_furniture_than_dropping_each() {
    let mut town = Town::with(&["ultima.fairness.furniture=2"]);
    let rook = town.commoner("Rook");
    town.as_owner(rook, "#add stool; #add stool; #add stool");
    town.expect(rook, "drop all stools", "An account may leave 2");
    assert_eq!(town.count(rook, "stool"), 1);
}

#[test]
fn a_servant_puts_down_no_more_than_its_employer_could() {
    let mut town = Town::with(&["ultima.goods.most_stacks_in_view=2"]);
    let rook = town.commoner("Rook");
    town.as_owner(rook, "#set me bank 900; #add servant_contract; #add dagger; #add ruby");
    town.types_all(rook, &["use contract", "Odo", "male", "drop dagger", "drop ruby"]);
    town.plays(rook, &["talk to Odo", "undress"], "Too much lies about");
}

#[test]
fn what_a_stranger_lets_fall_in_a_house_lands_on_the_doorstep() {
    let (mut town, rook, mara) = rook_and_mara();
    builds(&mut town, mara);
    let (horse, dagger) = (pet(&mut town, rook, "packhorse"), town.add_item(rook, "dagger"));
    town.types_all(rook, &[&format!("give {dagger} to {horse}"), "3n"]);
    stand(&town, horse, rook, 0);
    town.expect(rook, "all drop", "puts down its load");
    let world = town.world();
    let is_indoors = |at| world.terrain().building_at(at).is_some();
    assert!(is_indoors(world.position_of(horse).unwrap()) && !is_indoors(world.position_of(dagger).unwrap()));
}

#[test]
fn one_address_takes_none_of_a_servers_last_connections() {
    let town = Town::with(&["limits.connections=8"]);
    let admit = |host| town.hub().admit(std::net::IpAddr::from([192, 0, 2, host])).ok();
    let held: Vec<_> = (0..8).filter_map(|_| admit(1)).collect();
    assert_eq!((held.len(), admit(2).is_some()), (6, true));
}

#[test]
fn one_mages_gate_keeps_no_other_from_a_runes_spot() {
    let mut town = Town::new();
    for (name, spot) in [("Rook", "300 300"), ("Mara", "305 300")] {
        let mage = archmage(&mut town, name);
        town.add(mage, "britain_rune");
        town.as_owner(mage, &format!("#go {spot}"));
        town.expect(mage, "cast gate travel britain", "A shimmering gate opens");
    }
}

#[test]
fn no_creature_is_spawned_in_a_players_house() {
    let spawn = "[[spawn]]\nid = 'rats'\nmobile_ids = ['rat']\nmax = 30\nmin_minutes = 1\nmax_minutes = 2\n\
                 areas = [{ x1 = 295, y1 = 295, x2 = 305, y2 = 305 }]";
    let mut town = Town::plan().file("templates/spawns/trammel/rats.toml", spawn).build();
    let rook = town.commoner("Rook");
    town.as_owner(rook, "#go 300 300");
    builds(&mut town, rook);
    town.world_mut(|world| spawning::restock(world, &"trammel/rats".into())).unwrap();
    let world = town.world();
    let spots: Vec<_> = world.residents("trammel/rats").iter().map(|&rat| world.position_of(rat).unwrap()).collect();
    assert!(spots.len() >= 20 && spots.iter().all(|&at| world.terrain().building_at(at).is_none()));
}

#[test]
fn a_hidden_players_gestures_reach_no_client_that_cannot_see_them() {
    let (mut town, rook, mara) = rook_and_mara();
    town.as_owner(rook, "#set me hidden true");
    town.keep_events(rook);
    town.keep_events(mara);
    town.world_mut(|world| world.animate(rook, Animation::Punch));
    let saw = [rook, mara].map(|it| town.events(it).iter().any(|event| matches!(event, Event::Animation { .. })));
    assert_eq!(saw, [true, false]);
}

#[test]
fn a_strangers_pet_takes_no_line_that_was_meant_for_one_of_the_townsfolk() {
    let (mut town, rook, mara) = rook_and_mara();
    for player in [rook, mara] {
        town.as_owner(player, "#go jhelom_square");
    }
    for name in ["Guide", "Tobias"] {
        let rabbit = pet(&mut town, rook, "rabbit");
        town.expect(rook, &format!("rename {rabbit} {name}"), name);
        town.expect(mara, &format!("look {name}"), "Tobias the guide");
        town.expect(mara, &format!("talk to {rabbit}"), "has nothing to say");
    }
    town.expect_no(rook, "look my tobias", "the guide");
}

#[test]
fn a_player_called_fighter_catches_no_pay_by_standing_nearer() {
    let (mut town, _, mara) = rook_and_mara();
    let fighter = town.add_mobile(mara, "hire_fighter");
    let namesake = town.commoner("Fighter");
    for player in [mara, namesake] {
        town.types(player, "5e");
    }
    town.add(mara, "gold 100");
    town.types(mara, "give 100 gold to fighter");
    assert_eq!(town.world().mobile(fighter).unwrap().owner(), Some(mara));
}

#[test]
fn a_new_piece_on_its_owners_land_is_not_snatched_before_it_can_be_secured() {
    let (mut town, rook, mara) = rook_and_mara();
    town.add(mara, "land_deed");
    town.add(mara, "small_crate");
    town.plays(mara, &["use deed", "yes", "drop crate"], "You drop");
    town.expect(rook, "get crate", "Mara has just put that on their own land");
    town.wait("10m");
    town.expect(rook, "get crate", "You pick up");
}

#[test]
fn a_shopkeeper_hears_of_only_so_many_deals_and_of_none_by_one_they_ignore() {
    let (mut town, rook, mara) = rook_and_mara();
    keeps_a_seller(&mut town, mara, "Odo", 0);
    town.add(mara, "arrow 100");
    town.expect(mara, "consign 100 arrows for 1 each", "up for sale");
    town.as_owner(rook, "#go 300 301; #set me bank 900");
    town.types_all(rook, &["buy 1 arrow"; 40]);
    assert_eq!(town.heard(mara).matches("has sold").count(), 10);
    town.wait("1m");
    town.types(mara, "ignore Rook");
    town.expect(rook, "buy 1 arrow", "You buy");
    assert_eq!(town.heard(mara), "");
}

#[test]
fn an_ignored_player_comes_and_goes_without_a_word() {
    let (mut town, rook, mara) = rook_and_mara();
    town.types(mara, "ignore Rook");
    town.log_out(rook);
    town.log_in(rook);
    town.as_owner(rook, "#go 303 303");
    assert_eq!(town.heard(mara), "");
}
