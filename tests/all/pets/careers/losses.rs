//! Nobody is lost: the owner is told, the stablemaster fetches and the veterinarian raises.

use liegeward_core::rules::{combat, goods::money};

use super::*;

fn wealth(town: &Town, player: MobileId) -> u64 {
    money::wealth(&town.world(), player).0
}

#[test]
fn a_death_out_of_sight_is_told_with_its_killer_and_what_can_be_done() {
    let (mut town, mara, bess) = trainer_of("horse", 1);
    town.types_all(mara, &["#set Bess bonded true", "Bess stay"]);
    let troll = town.add_mobile(mara, "troll");
    stand(&town, bess, mara, 22);
    town.world_mut(|world| combat::kill(world, bess, Some(troll))).unwrap();
    let read = town.expect_heard(mara, "Bess has been killed by a troll (*22 tiles east");
    assert!(read.contains("can be raised for 3d") && !read.contains("left the world"), "{read}");
    town.types(mara, "#remove troll");
    town.log_out(mara);
    town.wait("3d");
    assert!(town.log_in(mara).contains("Bess can no longer be raised"));
}

#[test]
fn every_parting_is_told_once_at_login() {
    for (line, news) in [
        ("#kill Bess", "Bess has died"),
        ("#remove Bess", "Bess has left the world"),
        ("#tame Bess to Odo", "Bess serves you no longer"),
        ("#lua pet.release(pet.owner(it), it)", "Bess serves you no longer"),
        ("#lua npc.delete(it)", "Bess has left the world"),
    ] {
        let (mut town, mara, _) = trainer_of("horse", 1);
        let odo = town.player("Odo");
        town.log_out(mara);
        town.types_all(odo, &["look Bess", line]);
        town.restart();
        let read = town.log_in(mara);
        assert!(read.contains(news) && read.matches("Bess ").count() == 1, "{line}: {read}");
    }
}

#[test]
fn a_hireling_that_leaves_is_told_of_once() {
    let (mut town, mara, _) = owner_of("cat");
    town.hireling(mara, "hire_fighter", 1);
    let read = town.expect(mara, "wait 31m", "the gold ran out");
    assert!(!read.contains("left the world"), "{read}");
}

#[test]
fn a_stablemaster_fetches_a_stranded_follower_for_a_fee() {
    let (mut town, mara, bess) = trainer_of("horse", 1);
    town.expect(mara, "fetch", "No follower of yours is stranded");
    town.types(mara, "Bess stay");
    stand(&town, bess, mara, 40);
    let gold = wealth(&town, mara);
    town.expect(mara, "fetch Dobbin", "Nothing that is stranded or dead answers");
    town.expect(mara, "fetch bess", "Bess (*40 tiles east");
    town.expect(mara, "1", "Here is Bess. That is 50 gold.");
    assert_eq!((town.apart(mara, bess), wealth(&town, mara)), (0, gold - 50));
    town.audit();
}

#[test]
fn nothing_is_fetched_out_of_a_fight_or_for_one_who_cannot_pay() {
    let (mut town, mara, bess) = trainer_of("horse", 1);
    let troll = town.add_mobile(mara, "troll");
    stand(&town, bess, mara, 14);
    stand(&town, troll, bess, 1);
    town.set_on(bess, troll);
    town.types(mara, "fetch");
    town.expect(mara, "1", "while it is in a fight");
    town.types_all(mara, &["#kill troll", "#set me bank 0", "#lua item.take(me, 'gold', item.count(me, 'gold'))"]);
    town.types_all(mara, &["fetch", "1"]);
    assert_eq!(town.apart(mara, bess), 14);
}

#[test]
fn a_beginner_gets_a_bonded_pet_back_in_any_capital_as_it_was() {
    for capital in ["jhelom", "britain", "trinsic"] {
        let (mut town, mara, bess) = owner_of("horse");
        town.types_all(mara, &["rename it Bess", "#set Bess bonded true", "#set Bess strength 150", "#kill Bess"]);
        town.types_all(mara, &["#set me bank 500", &format!("#go {capital}_stable")]);
        let gold = wealth(&town, mara);
        town.expect(mara, "raise", "The corpse must be here.");
        town.types_all(mara, &["fetch", "1"]);
        town.expect(mara, "raise", "84 times in 100");
        let raised = town.raise(mara);
        let pet = town.creature(raised);
        assert!(raised != bess && pet.service.unwrap().is_bonded());
        assert_eq!((pet.name.as_str(), pet.stats.strength, wealth(&town, mara)), ("Bess", 150, gold - 150));
        town.audit();
    }
}

#[test]
fn the_veterinarian_charges_nothing_if_the_owner_walks_off() {
    let (mut town, mara, _) = trainer_of("horse", 1);
    town.expect(mara, "raise", "No bonded pet of yours is dead.");
    town.types_all(mara, &["#set Bess bonded true", "#kill Bess", "raise", "1", "raise"]);
    town.expect(mara, "1", "at work on your pet already");
    let gold = wealth(&town, mara);
    let read = town.types_all(mara, &["n", "n", "n", "n", "wait 10s"]);
    assert!(read.contains("owner must be nearby"), "{read}");
    assert_eq!(wealth(&town, mara), gold);
}
