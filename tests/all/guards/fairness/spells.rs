//! No spell is a way to hide, move, hinder or cheat those who cannot strike back.

use liegeward_core::{model::Position, rules::combat};

use super::*;
use crate::magic::archmage;

fn rook_and_mara() -> (Town, MobileId, MobileId) {
    let mut town = Town::new();
    let (rook, mara) = (archmage(&mut town, "Rook"), town.commoner("Mara"));
    (town, rook, mara)
}

fn forms_a_party(town: &mut Town, rook: MobileId, mara: MobileId) {
    town.types(rook, "party invite Mara");
    town.types(mara, "party accept");
}

fn place_of(town: &Town, id: MobileId) -> Position {
    town.world().position_of(id).unwrap()
}

#[test]
fn invisibility_hides_only_the_casters_own_side() {
    let (mut town, rook, mara) = rook_and_mara();
    let [baker, cow, dog] = ["baker", "cow", "dog"].map(|it| town.add_mobile(mara, it));
    town.as_owner(mara, &format!("#tame {dog}"));
    let hides = |town: &mut Town, target: MobileId| {
        town.types(rook, &format!("cast invisibility {target}"));
        town.world().mobile(target).unwrap().conditions.hidden
    };
    assert_eq!([baker, cow, dog, mara].map(|it| hides(&mut town, it)), [false; 4]);
    forms_a_party(&mut town, rook, mara);
    assert!(hides(&mut town, mara));
}

#[test]
fn nobody_heals_or_strengthens_another_players_foe() {
    let (mut town, rook, mara) = rook_and_mara();
    let ettin = town.add_mobile(mara, "ettin");
    town.add(rook, "bandage 5");
    town.as_owner(mara, &format!("#set me max_hits 5000; #set me hits 5000; #set {ettin} hits 60"));
    town.world_mut(|world| combat::attack(world, mara, ettin)).unwrap();
    for help in ["cast greater heal", "cast bless", "cast reactive armor", "bandage"] {
        town.expect(rook, &format!("{help} {ettin}"), "is in another player's fight");
    }
}

#[test]
fn ignoring_a_player_keeps_their_spells_off() {
    let (mut town, rook, mara) = rook_and_mara();
    town.expect(rook, "cast bless Mara", "takes hold of Mara");
    town.types(mara, "ignore Rook");
    town.expect(rook, "cast bless Mara", "wants no help from you");
}

/// Rook opens a gate to Britain, and Mara stands one tile north of it.
fn beside_a_gate() -> (Town, MobileId, MobileId) {
    let (mut town, rook, mara) = rook_and_mara();
    town.add(rook, "britain_rune");
    town.as_owner(rook, "#go 300 300");
    town.as_owner(mara, "#go 300 299");
    town.expect(rook, "cast gate travel britain", "A shimmering gate opens");
    town.types(rook, "e");
    (town, rook, mara)
}

#[test]
fn a_strangers_gate_takes_only_those_who_agree() {
    let (mut town, rook, mara) = beside_a_gate();
    town.expect(mara, "s", "Rook opened this gate");
    assert!(place_of(&town, mara).is_within(1, place_of(&town, rook)));
    town.expect(mara, "enter gate", "This gate leads to Britain");
    town.types(mara, "yes");
    assert!(!place_of(&town, mara).is_within(100, place_of(&town, rook)));
}

#[test]
fn a_gate_takes_its_casters_party_at_a_step_but_no_criminal() {
    let (mut town, rook, mara) = beside_a_gate();
    forms_a_party(&mut town, rook, mara);
    town.as_owner(rook, "#set me criminal 1");
    town.expect(rook, "w", "cannot escape so easily");
    town.types(mara, "s");
    assert!(!place_of(&town, mara).is_within(100, place_of(&town, rook)));
}

#[test]
fn a_gate_in_a_doorway_shuts_nobody_in() {
    let (mut town, rook, mara) = rook_and_mara();
    town.add(rook, "britain_rune");
    town.as_owner(mara, "#go jhelom_bank");
    let door = town.world().items_near(place_of(&town, mara), 8).into_iter().find(|&it| town.world().is_a(it, "door"));
    let door = town.world().position_of(door.unwrap()).unwrap();
    town.as_owner(rook, &format!("#go {} {}", door.x, door.y - 1));
    town.expect(rook, "cast gate travel britain", "A shimmering gate opens");
    town.expect(mara, "go square", "Jhelom Square");
}

#[test]
fn a_blessing_adds_nothing_to_what_a_buyer_reads_of_a_pet() {
    let (mut town, rook, mara) = rook_and_mara();
    let horse = town.add_mobile(rook, "horse");
    town.as_owner(rook, &format!("#tame {horse}; #set {horse} strength 50"));
    town.expect(rook, &format!("cast bless {horse}"), "takes hold");
    town.types(rook, "horse transfer Mara");
    town.expect(mara, "accept", "strength 50");
}

#[test]
fn a_rune_on_the_ground_is_not_taken_for_ones_own() {
    let mut town = Town::new();
    let (rook, mara) = (archmage(&mut town, "Rook"), archmage(&mut town, "Mara"));
    for (player, rune, label) in [(rook, "trinsic_rune", "home"), (mara, "britain_rune", "home town")] {
        let rune = town.add_item(player, rune);
        town.expect(player, &format!("label {rune} as {label}"), "It is now");
    }
    town.expect(rook, "drop rune", "You drop");
    town.expect(mara, "cast recall home", "Britain");
}
