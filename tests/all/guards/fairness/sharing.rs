use liegeward_core::{
    model::{Area, ItemId},
    protocol::MoveKind,
    rules::goods,
};

use super::*;

const PIT: &str = "trammel/jhelom_hirelings";

fn in_the_pit(town: &Town) -> Vec<MobileId> {
    let world = town.world();
    let (spawn, mut hirelings) = (&world.content.spawns[PIT], world.residents(PIT).to_vec());
    hirelings.retain(|&id| Area::around(world.position_of(id).unwrap(), 4).overlaps(&spawn.areas[0]));
    hirelings
}

fn hires(town: &mut Town, player: MobileId, hireling: MobileId) {
    let at = town.world().position_of(hireling).unwrap();
    town.world_mut(|world| world.place(player, at, MoveKind::Jumped)).unwrap();
    town.add(player, "gold 100");
    town.expect(player, &format!("give 100 gold to {hireling}"), "I will work for thee");
}

fn releases(town: &Town, creature: MobileId) {
    town.world_mut(|world| liegeward_core::rules::pets::release(world, creature)).unwrap();
}

#[test]
fn the_pit_fills_again_when_its_hirelings_are_released_elsewhere() {
    let mut town = Town::new();
    let rook = rook(&mut town);
    let (away, taken) = (town.world().position_of(rook).unwrap(), in_the_pit(&town));
    for &hireling in &taken {
        hires(&mut town, rook, hireling);
        town.world_mut(|world| world.place(hireling, away, MoveKind::Quietly)).unwrap();
        releases(&town, hireling);
    }
    town.wait("16m");
    assert_eq!((taken.len(), in_the_pit(&town).len()), (10, 10));
    town.wait("50m");
    assert!(taken.iter().all(|&id| !town.world().exists(id.into())));
}

#[test]
fn one_released_in_a_pit_that_has_filled_meanwhile_does_not_swell_it() {
    let mut town = Town::new();
    let (rook, hireling) = (rook(&mut town), in_the_pit(&town)[0]);
    hires(&mut town, rook, hireling);
    town.wait("11m");
    releases(&town, hireling);
    town.wait("61m");
    assert_eq!(town.world().residents(PIT).len(), 10);
}

#[test]
fn a_creature_that_was_lured_away_is_replaced_once_nobody_is_near_it() {
    let mut town = Town::new();
    let (rook, lured) = (rook(&mut town), in_the_pit(&town)[0]);
    let away = town.world().position_of(rook).unwrap();
    town.world_mut(|world| world.place(lured, away, MoveKind::Quietly)).unwrap();
    town.log_out(rook);
    town.wait("20m");
    assert_eq!((town.world().exists(lured.into()), in_the_pit(&town).len()), (false, 10));
}

#[test]
fn no_furniture_stands_in_a_doorway_and_no_padlock_in_a_street() {
    let mut town = Town::new();
    let rook = rook(&mut town);
    let [chest, _] = ["wooden_chest", "padlock"].map(|it| town.add_item(rook, it));
    town.as_owner(rook, "#go britain_square");
    town.add(rook, "door");
    town.expect(rook, "drop chest", "in the way of the wooden door");
    town.as_owner(rook, "#go jhelom_square");
    town.plays(rook, &["use padlock on chest", "drop chest"], "A padlocked thing may be left only on land");

    let horse = town.add_mobile(rook, "packhorse");
    town.as_owner(rook, "#tame it; #set me animal_taming 120; #set me animal_lore 120");
    town.plays(rook, &[&format!("give {chest} to {horse}"), "all drop"], "may be left only on land");
    let here = liegeward_core::model::ItemPlace::Ground(town.world().position_of(rook).unwrap());
    town.world_mut(|world| world.move_item(chest, here)).unwrap();
    town.expect_heard(rook, "The padlock has come off");
    assert_eq!(town.world().item(chest).unwrap().keyholder(), None);
}

#[test]
fn padlocked_furniture_makes_no_wall_and_no_deed_takes_in_a_passage() {
    let mut town = Town::new();
    let rook = rook(&mut town);
    town.as_owner(rook, "#go crossroads");
    for _ in 0..2 {
        let [locked, _] = ["small_crate", "padlock"].map(|it| town.add_item(rook, it));
        town.expect(rook, &format!("use padlock on {locked}"), "You padlock");
    }
    let crates: Vec<_> = goods::carried(&town.world(), rook, "small_crate").iter().map(|it| it.id).collect();
    town.types(rook, "3s");
    town.expect(rook, &format!("drop {}", crates[0]), "You drop");
    town.plays(rook, &["s", &format!("drop {}", crates[1])], "so that anyone can get past");
    town.plays(rook, &["s", &format!("drop {}", crates[1])], "You drop");

    town.as_owner(rook, "#go rootdeep_mouth");
    town.add(rook, "land_deed");
    town.expect(rook, "use deed", "in the way of");
}

#[test]
fn a_row_of_padlocked_furniture_does_not_run_from_one_plot_into_the_next() {
    let mut town = Town::new();
    let rook = rook(&mut town);
    for east in [320, 331] {
        town.as_owner(rook, &format!("#go {east} 320"));
        let deed = town.add_item(rook, "land_deed");
        town.plays(rook, &[&format!("use {deed}"), "yes"], "This land is now yours");
    }
    for (east, answer) in [(324, "You drop"), (325, "You drop"), (326, "off this plot")] {
        town.as_owner(rook, &format!("#go {east} 320"));
        let [locked, _] = ["small_crate", "padlock"].map(|it| town.add_item(rook, it));
        town.plays(rook, &[&format!("use padlock on {locked}"), &format!("drop {locked}")], answer);
    }
}

#[test]
fn staff_cannot_grow_the_audit_log_without_end_nor_act_outside_it() {
    let mut town = empty_field(&[]);
    let rook = rook(&mut town);
    town.as_owner(rook, "#power demigod");
    let line = format!("#broadcast {}", "a".repeat(3900));
    let taken = (0..1000).take_while(|_| !town.types(rook, &line).contains("share of the audit log")).count();
    assert!((400..600).contains(&taken), "{taken}");
    town.wait("1h");
    town.expect(rook, "#set me hits 5", "You set");
}

#[test]
fn an_account_holds_only_so_much_land_and_loses_it_by_staying_away() {
    let mut town = empty_field(&["ultima.fairness.plots=1", "ultima.fairness.land_days=10"]);
    let (rook, crow, mara) = (rook(&mut town), town.stranger("rook", "Crow"), town.commoner("Mara"));
    for player in [rook, crow, mara] {
        town.add(player, "land_deed");
    }
    town.plays(rook, &["use deed", "yes"], "This land is now yours");
    town.expect(crow, "use deed", "An account holds 1 plot at most");
    town.log_out(rook);
    town.wait("11d");
    town.log_out(crow);
    town.wait("9d");
    town.expect(mara, "use deed", "the land that Rook claimed");
    town.wait("2d");
    town.plays(mara, &["use deed", "yes"], "This land is now yours");
    assert!(town.log_in(rook).contains("is free again"));
    town.audit();
}

#[test]
fn an_account_leases_one_place_in_a_town() {
    let mut town = Town::new();
    let (rook, crow) = (rook(&mut town), town.stranger("rook", "Crow"));
    for player in [rook, crow] {
        town.as_owner(player, "#go jhelom_hall; #set me bank 100");
    }
    town.plays(rook, &["talk to trader", "north stall"], "You lease");
    town.plays(crow, &["talk to trader", "inn"], "only one place to each tenant");
}

#[test]
fn a_customer_fills_half_of_a_merchants_crate_at_most_and_a_crowded_one_is_soon_cleared() {
    let mut town = Town::new();
    let (rook, mara) = (rook(&mut town), town.commoner("Mara"));
    for player in [rook, mara] {
        town.as_owner(player, "#go jhelom_market; go to crate");
    }
    let leaves = |town: &mut Town, player| {
        let dagger = town.add_item(player, "dagger");
        town.types(player, &format!("put {dagger} in crate"))
    };
    let refusal = (0..126).map(|_| leaves(&mut town, rook)).find(|read| !read.contains("You put")).unwrap();
    assert!(refusal.contains("free for other customers"), "{refusal}");
    for _ in 0..2 {
        assert!(leaves(&mut town, mara).contains("You put"));
    }
    town.wait("31m");
    town.expect_heard(rook, "to your bank box");
}

/// Mara padlocks a crate and leaves it where she stands.
fn leaves_a_locked_crate(town: &mut Town, mara: MobileId) -> ItemId {
    let [locked, _] = ["small_crate", "padlock"].map(|it| town.add_item(mara, it));
    town.plays(mara, &[&format!("use padlock on {locked}"), &format!("drop {locked}")], "You drop");
    locked
}

#[test]
fn building_or_pulling_down_a_house_opens_nobody_elses_padlock() {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    for player in [rook, mara] {
        town.as_owner(player, "#go 1460 2265; #set me bank 9000");
    }
    let outdoors = leaves_a_locked_crate(&mut town, mara);
    town.add(rook, "land_deed");
    town.plays(rook, &["use deed", "yes", "house build", "cottage", "yes", "house coowner Mara"], "is built");
    town.as_owner(mara, "#go 1460 2265");
    let indoors = leaves_a_locked_crate(&mut town, mara);
    town.plays(rook, &["house", "pull the house down", "yes"], "pulled down");
    for locked in [outdoors, indoors] {
        assert_eq!(town.world().holder(locked), Some(mara));
    }
}

#[test]
fn a_merchant_whose_barrel_another_holds_buys_from_the_customers_vessel() {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    let [_, honey] = [(rook, "water 100"), (mara, "honey 5000")].map(|(player, liquid)| {
        town.as_owner(player, "#go britain_market; go to large barrel");
        let bucket = town.add_item(player, "small_bucket");
        town.as_owner(player, &format!("#set {bucket} liquid {liquid}"));
        bucket
    });
    town.expect(rook, "pour bucket into large barrel", "You pour");
    town.expect(mara, "pour bucket into large barrel", "sell straight from your pack");
    town.plays(mara, &["talk to godwin", "sell", "all"], "You sell some honey");
    assert!(town.world().item(honey).unwrap().details().liquid.is_none());
}

#[test]
fn a_merchant_whose_crate_others_fill_buys_from_the_customers_pack() {
    let mut town = Town::new();
    let [rook, crow, mara] = ["Rook", "Crow", "Mara"].map(|name| town.commoner(name));
    for player in [rook, crow, mara] {
        town.as_owner(player, "#go jhelom_market; go to crate");
    }
    for player in [rook, crow] {
        for _ in 0..62 {
            let dagger = town.add_item(player, "dagger");
            town.expect(player, &format!("put {dagger} in crate"), "You put");
        }
    }
    town.add(mara, "log 10");
    town.plays(mara, &["talk to merchant", "sell", "all"], "You sell 10 logs");
    assert_eq!(town.count(mara, "log"), 0);
}
