use liegeward_core::{
    model::{Direction, Sex},
    protocol::{Access, Answer, Command, Destination, Event, Value},
};

use super::*;

#[test]
fn a_first_use_signs_the_contract_and_summons_where_you_stand_facing_your_way_in_your_kingdom() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types_all(mara, &["2e", "#add servant_contract", "use contract", "bess"]);
    town.expect(mara, "female", "You sign the contract");
    let world = town.world();
    let bess = world.mobile(world.online_state(mara).unwrap().it.unwrap().mobile().unwrap()).unwrap();
    assert_eq!((bess.name.as_str(), bess.sex, bess.facing), ("Bess", Sex::Female, Direction::East));
    assert_eq!(bess.position, world.mobile(mara).unwrap().position);
    assert_eq!(bess.servant.as_ref().unwrap().kingdom(), "saltmarch");
}

#[test]
fn each_servant_has_a_random_face() {
    let faces = [1, 2].map(|seed| house_in(Town::seeded(seed)).0.servant().face());
    assert_ne!(faces[0], faces[1]);
}

#[test]
fn a_servant_cannot_take_a_players_name_or_a_nonsensical_one() {
    let (mut house, mara, _) = house();
    house.plays(mara, &["use contract", "rename", "Pia"], "already a character called Pia");
    house.plays(mara, &["use contract", "rename", "<b>x</b>"], "A name is 2 to 16");
}

#[test]
fn manage_servant_shows_the_name_the_number_of_tasks_and_the_salary() {
    let (mut house, mara, _) = house();
    house.opens_a_bar(1000);
    let read = house.expect(mara, "use contract", "Manage Servant");
    for words in ["Odo the bartender", "Tasks * 1,", "6 gold a day"] {
        assert!(contains(&read, words), "{read}");
    }
    assert!(!contains(&read, "Edit Tasks"));
}

#[test]
fn the_employer_can_rename_a_servant_move_it_and_remove_a_task() {
    let (mut house, mara, _) = house();
    house.teaches_a_message();
    house.plays(mara, &["use contract", "rename", "Otto"], "Odo will answer to Otto");
    house.plays(mara, &["9n", "use contract", "move here"], "Otto will stand here");
    assert_eq!(house.world().position_of(house.odo), house.world().position_of(mara));
    house.plays(mara, &["use contract", "remove a task", "dawn to dusk"], "forgets that task");
    assert!(house.servant().tasks().is_empty());
    house.plays(mara, &["#go jhelom_square", "use contract", "move here"], "A servant may stand only on land");
}

#[test]
fn dismissal_drops_clothes_and_goods_pays_out_the_coins_and_frees_the_contract() {
    let (mut house, mara, _) = house();
    house.opens_a_bar(1000);
    house.sells_an_ale();
    let goods = [house.gives(mara, "cloak", "puts on"), house.gives(mara, "plate", "takes")];
    house.plays(mara, &["use contract", "dismiss", "yes"], "You dismiss Odo");
    assert!(!house.is_employed() && goods.iter().all(|&item| house.lies_on_the_ground(item)));
    assert_eq!(house.bank(mara), 1100);
    house.summon("Otto", "male");
    assert!(house.servant().tasks().is_empty());
    house.audit();
}

#[test]
fn whoever_owns_the_contract_pays_the_salary_and_gives_the_orders() {
    let (mut house, mara, pia) = house();
    house.teaches_a_message();
    let bag = house.add_item(mara, "bag");
    house.types_all(mara, &["put contract in bag", "drop bag"]);
    assert_eq!(house.salary(), 1, "a contract on the ground is still its last holder's");
    house.expect(pia, &format!("get {bag}"), "You now employ Odo, at 1 gold a day");
    assert_eq!((house.salary(), house.bank(pia)), (0, 999));
    house.expect_no(mara, "talk to Odo", "Collect earnings");
    house.expect(pia, "talk to Odo", "Collect earnings");
    house.audit();
}

#[test]
fn a_servant_cannot_be_dismissed_while_its_contract_is_in_a_trade() {
    let (mut house, mara, pia) = house();
    house.keep_events(mara);
    let contract = house.contract;
    let form = |house: &mut House| {
        let forms = house.events(mara).into_iter();
        forms.filter_map(|it| if let Event::Form(id, _) = it { Some(id) } else { None }).next_back()
    };
    let choose = |house: &mut House, form, index| {
        let answer = Some(Answer(vec![Value::Choice(index)]));
        house.command(mara, Command::Answer { form, answer })
    };
    house.command(mara, Command::Use(contract.into()));
    let manage = form(&mut house).unwrap();
    choose(&mut house, manage, 4);
    let really = form(&mut house).unwrap();
    house.command(mara, Command::Move { item: contract, amount: None, to: Destination::Mobile(pia) });
    assert!(goods::is_in_trade(&house.world(), contract));
    let read = choose(&mut house, really, 0);
    assert!(contains(&read, "while the contract is in a trade"), "{read}");
    house.types(mara, "accept");
    house.expect(pia, "accept", "You now employ Odo");
}

#[test]
fn a_form_left_open_gives_no_orders_once_the_contract_has_changed_hands() {
    let (mut house, mara, pia) = house();
    house.opens_a_bar(1000);
    house.sells_an_ale();
    house.types(mara, "talk to Odo");
    house.hand_to(pia, house.contract);
    house.expect(mara, "collect", "takes orders only from the owner of the contract");
    assert_eq!((house.bank(mara), house.earnings()), (1000, Gold(100)));
}

#[test]
fn a_servant_whose_contract_is_destroyed_is_dismissed() {
    let (mut house, mara, _) = house();
    house.expect(mara, "#remove contract", "because the contract was destroyed");
    assert!(!house.is_employed());
    house.audit();
}

#[test]
fn a_servant_is_the_same_after_a_restart() {
    let (mut house, mara, pia) = house();
    house.teaches_a_message();
    house.opens_a_bar(1000);
    house.sells_an_ale();
    let before = house.servant();
    house.restart();
    assert_eq!(house.servant(), before);
    house.expect(pia, "get barrel", "in the care of Odo");
    house.wait("3h");
    assert_eq!(house.bank(mara), 993);
}

#[test]
fn a_crown_paid_servant_greets_each_newcomer_once_and_teaches_the_game() {
    let mut town = Town::new();
    let mara = town.stage.enter("Mara", Access::Player).unwrap();
    town.expect_heard(mara, "Welcome to Jhelom, Mara!");
    for (topic, words) in [("hiring", "pit"), ("taming", "paddock"), ("keeping a servant", "contracts")] {
        town.types(mara, "talk to servant");
        town.expect(mara, topic, words);
    }
    town.log_out(mara);
    assert!(!contains(&town.log_in(mara), "Welcome to Jhelom"));
}
