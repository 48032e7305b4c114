use super::*;

#[test]
fn a_bought_animal_that_is_released_leaves_unless_someone_takes_it_on() {
    let mut town = Town::new();
    let rook = rook(&mut town);
    let chickens = [(); 2].map(|()| {
        let chicken = town.add_mobile(rook, "chicken");
        town.as_owner(rook, "#tame it");
        town.plays(rook, &["chicken release", "yes"], "You release");
        chicken
    });
    town.as_owner(rook, &format!("#tame {}", chickens[1]));
    town.restart();
    town.wait("61m");
    assert_eq!(chickens.map(|it| town.world().exists(it.into())), [false, true]);
}

#[test]
fn a_padlocked_lockedthat_nobody_opens_goes_to_its_owners_bank_box() {
    let mut town = empty_field(&[]);
    let rook = rook(&mut town);
    let [locked, ..] = ["small_crate", "padlock", "ruby"].map(|it| town.add_item(rook, it));
    town.plays(rook, &["put ruby in crate", "use padlock on crate", "drop crate"], "You drop");
    town.wait("27d");
    town.expect(rook, "open crate", "ruby");
    town.restart();
    town.wait("27d");
    assert_eq!(town.world().holder(locked), None);
    town.wait("8d");
    town.expect_heard(rook, "sent to your bank box");
    assert_eq!((town.world().holder(locked), town.world().contents_within(locked).len()), (Some(rook), 1));
}

#[test]
fn what_is_nobodys_goes_whatever_it_holds_but_a_paper_in_use_falls_out() {
    let mut town = empty_field(&[]);
    let rook = rook(&mut town);
    let [chest, ruby, contract, spare] =
        ["wooden_chest", "ruby", "servant_contract", "land_deed"].map(|it| town.add_item(rook, it));
    town.plays(rook, &["use contract", "Odo", "male"], "enters your service");
    town.types_all(rook, &["put ruby in chest", "put contract in chest", "drop chest", "drop deed"]);
    town.erase(rook);
    town.wait("15d");
    assert_eq!([chest, ruby, contract, spare].map(|it| town.world().exists(it.into())), [false, false, true, false]);
}

#[test]
fn an_account_leaves_only_so_much_furniture_standing() {
    let mut town = empty_field(&["ultima.fairness.furniture=2"]);
    let (rook, crow) = (rook(&mut town), town.stranger("rook", "Crow"));
    town.as_owner(crow, "#go sandbox");
    let stools = [rook, rook, crow].map(|player| town.add_item(player, "stool"));
    for stool in &stools[..2] {
        town.expect(rook, &format!("drop {stool}"), "You drop");
    }
    town.expect(crow, &format!("drop {}", stools[2]), "An account may leave 2 pieces");
    town.types(rook, &format!("get {}", stools[0]));
    town.expect(crow, &format!("drop {}", stools[2]), "You drop");
}

#[test]
fn furniture_that_a_servant_sets_down_counts_against_the_givers_limit() {
    let mut town = empty_field(&["ultima.fairness.furniture=1"]);
    let rook = rook(&mut town);
    town.add(rook, "servant_contract");
    town.plays(rook, &["use contract", "Odo", "male"], "enters your service");
    for answer in ["sets the small crate down", "An account may leave 1"] {
        let small_crate = town.add_item(rook, "small_crate");
        town.expect(rook, &format!("give {small_crate} to Odo"), answer);
    }
    assert_eq!(town.count(rook, "small_crate"), 1);
}

#[test]
fn an_account_employs_only_so_many_even_by_picking_up_contracts() {
    let mut town = empty_field(&["ultima.fairness.servants=1"]);
    let (rook, mara) = (rook(&mut town), town.commoner("Mara"));
    for (player, servant) in [(rook, "Odo"), (mara, "Bess")] {
        town.add(player, "servant_contract");
        town.plays(player, &["use contract", servant, "male"], "enters your service");
    }
    let second = town.add_item(rook, "servant_contract");
    town.expect(rook, &format!("use {second}"), "An account employs 1 servant at most");
    town.types(mara, "drop contract");
    town.expect(rook, "get contract", "still in the name of Mara");
}

mod unused_accounts;
