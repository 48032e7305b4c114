use super::*;

#[test]
fn the_salary_is_taken_each_day_while_the_owner_is_offline_and_the_servant_sleeps() {
    let (mut house, mara, pia) = house();
    house.teaches_a_message();
    house.teaches_a_message();
    for player in [mara, pia] {
        house.log_out(player);
    }
    house.wait("179m");
    assert_eq!(house.bank(mara), 1000);
    house.wait("361m");
    assert_eq!(house.bank(mara), 994);
}

#[test]
fn three_drinks_cost_8_a_day_and_count_as_one_task() {
    let (mut house, ..) = house();
    for drink in ["ale", "mead", "brandy"] {
        let barrel = house.sealed_barrel(drink, 1000);
        house.instructs(&["bartender", drink, "200", "5", "no"]);
        house.shift(barrel, 1);
    }
    assert_eq!((house.salary(), house.servant().tasks().len()), (8, 1));
}

#[test]
fn a_waiter_and_a_merchant_cost_10_each_however_many_containers_they_have() {
    let (mut house, ..) = house();
    for (container, answers) in [("larder", &["waiter", "0", "no"][..]), ("small_crate", &["merchant", "instruct"])] {
        for _ in 0..2 {
            let container = house.sets_down(container);
            house.instructs(answers);
            house.shift(container, 1);
        }
    }
    assert_eq!((house.salary(), house.servant().tasks().len()), (20, 2));
}

#[test]
fn an_unpaid_servant_quits_and_keeps_clothes_goods_and_coins() {
    let (mut house, mara, _) = house();
    let barrel = house.opens_a_bar(1000);
    house.sells_an_ale();
    let goods = [house.gives(mara, "cloak", "puts on"), house.gives(mara, "plate", "takes")];
    house.types(mara, "#set me bank 5");
    house.log_out(mara);
    house.wait("3h");
    assert!(contains(&house.log_in(mara), "Odo has quit, because your bank could not cover the salary of 6 gold"));
    assert!(!house.is_employed() && goods.iter().all(|&item| house.world().item(item).is_err()));
    assert_eq!((house.bank(mara), house.grams_in(barrel)), (5, 800));
    house.summon("Otto", "male");
    house.audit();
}

#[test]
fn the_owner_is_warned_a_day_before_the_bank_runs_dry() {
    let (mut house, mara, _) = house();
    house.teaches_a_message();
    house.types(mara, "#set me bank 2");
    house.expect_no(mara, "#servant Odo poll", "warns you");
    house.expect(mara, "#servant Odo poll", "Odo warns you that your bank holds 0 gold");
    house.expect(mara, "#servant Odo poll", "goes unpaid and quits");
}

#[test]
fn a_demigod_summons_anywhere_and_the_crown_pays() {
    let (mut house, mara, _) = house();
    house.types_all(mara, &["use contract", "dismiss", "yes", "#go jhelom_square", "#power hero"]);
    house.expect(mara, "use contract", "A servant may stand only on land");
    house.types(mara, "#power demigod");
    house.summon("Odo", "male");
    house.teaches_a_message();
    assert_eq!(house.salary(), 0);
    house.expect(mara, "use contract", "paid by the crown");
}

#[test]
fn a_servant_never_wanders_and_the_poll_puts_it_back_on_its_spot() {
    let (mut house, ..) = house();
    let (odo, spot) = (house.odo, house.servant().spot());
    house.wait("10m");
    assert_eq!(house.world().position_of(odo), Ok(spot));
    let passage = liegeward_core::protocol::MoveKind::Jumped;
    house.world_mut(|world| world.place(odo, spot.offset(7, 7).unwrap(), passage)).unwrap();
    house.wait("3h");
    assert_eq!(house.world().position_of(odo), Ok(spot));
}

#[test]
fn the_ledger_shows_sales_tips_salary_and_what_ran_out() {
    let (mut house, mara, pia) = house();
    house.opens_a_bar(400);
    house.sells_an_ale();
    house.types_all(pia, &["talk to Odo", "drink", "ale", "yes"]);
    house.salary();
    house.plays(mara, &["talk to Odo", "ledger"], "Ant, week 1 * 2 * 200 * 5 * 6 * Best ale");
    house.expect(mara, "servants", "Odo * bartender * 6 * 205");
}
