use super::*;

const ANNOUNCEMENT: &[&str] = &["announce", "Hot pies!", "rarely", "speak"];

#[test]
fn a_message_is_said_to_the_asker_alone_and_closes_the_conversation() {
    let (mut house, mara, pia) = house();
    house.teaches_a_message();
    house.hush();
    house.plays(pia, &["talk to servant", "opening hours"], "Odo * Dawn to dusk.");
    assert_eq!(house.heard(mara), "");
    house.expect(pia, "opening hours", "Unknown command");
}

#[test]
fn using_a_servant_its_menu_and_using_a_paper_are_other_ways_in() {
    let (mut house, mara, pia) = house();
    house.add_item(mara, "task_instruction");
    house.plays(mara, &["use instruction", "Odo", "message", "Hours", "Late."], "commits the instruction");
    house.plays(pia, &["use Odo", "hours"], "Late.");
    house.plays(pia, &["menu Odo", "talk", "hours"], "Late.");
}

#[test]
fn only_the_types_that_make_sense_are_offered() {
    let (mut house, mara, _) = house();
    let offered = |house: &mut House| {
        let read = house.hands_paper(50, &["cancel"]);
        ["Announce", "Message", "Bartender", "Waiter", "Merchant", "(GM)"].map(|label| read.contains(label))
    };
    let barrel = house.sets_down("small_wine_barrel");
    house.fill(barrel, "ale", 1000);
    let larder = house.sets_down("larder");
    house.shift(larder, 1);
    assert_eq!(offered(&mut house), [true, true, false, false, false, false]);
    house.world_mut(|world| liquids::set_sealed(world, barrel, true)).unwrap();
    house.shift(larder, 0);
    house.sets_down("bulk_bin");
    assert_eq!(offered(&mut house), [true, true, true, true, true, false]);
    assert_eq!(house.count(mara, "task_instruction"), 2, "a cancelled form uses no paper");
}

#[test]
fn a_new_task_uses_the_paper_up_and_new_terms_for_a_line_do_not() {
    let (mut house, mara, _) = house();
    for container in ["larder", "small_crate"] {
        house.sets_down(container);
    }
    house.sealed_barrel("ale", 1000);
    let tasks = [&["waiter", "0", "no"][..], &["merchant", "instruct"], &["bartender", "Ale", "200", "5", "no"]];
    for answers in tasks {
        house.instructs(answers);
    }
    assert_eq!(house.count(mara, "task_instruction"), 0);
    for answers in [&["waiter", "50", "yes"], tasks[1], &["bartender", "Dear ale", "300", "9", "yes"]] {
        assert!(contains(&house.hands_paper(99, answers), "hands the paper back"));
    }
    assert_eq!(house.count(mara, "task_instruction"), 3);
    let tasks = house.servant().tasks().to_vec();
    assert!(tasks.iter().all(|task| task.lines.len() == 1));
    assert!(tasks[0].lines[0].terms["markup"] == 50 && tasks[2].lines[0].terms["price"] == 9);
}

#[test]
fn capacity_follows_the_average_quality_of_the_instructions() {
    for (quality, capacity) in [(29, 5), (30, 6), (49, 6), (50, 7), (70, 8), (89, 8), (90, 9), (95, 10), (100, 10)] {
        let (mut house, mara, _) = house();
        for _ in 0..capacity {
            house.hands_paper(quality, ANNOUNCEMENT);
        }
        assert!(contains(&house.hands_paper(quality, &[]), "Odo already has too many tasks."), "{quality}");
        assert_eq!((house.servant().tasks().len(), house.count(mara, "task_instruction")), (capacity, 1), "{quality}");
    }
}

#[test]
fn the_paper_in_hand_counts_towards_the_average() {
    let (mut house, ..) = house();
    for _ in 0..5 {
        house.hands_paper(20, ANNOUNCEMENT);
    }
    assert!(contains(&house.hands_paper(79, &[]), "too many tasks"));
    assert!(contains(&house.hands_paper(80, ANNOUNCEMENT), "takes the paper"));
}

#[test]
fn a_message_weighs_a_tenth_and_a_drink_two_tenths() {
    let (mut house, ..) = house();
    for _ in 0..4 {
        house.hands_paper(1, ANNOUNCEMENT);
    }
    house.sealed_barrel("ale", 1000);
    house.hands_paper(1, &["bartender", "Ale", "200", "5", "no"]);
    for _ in 0..8 {
        assert!(contains(&house.hands_paper(1, &["message", "Hours", "Late."]), "takes the paper"));
    }
    assert!(contains(&house.hands_paper(1, &["bartender", "Ale", "200", "6", "no"]), "hands the paper back"));
    house.sealed_barrel("mead", 1000);
    assert!(contains(&house.hands_paper(1, &["bartender", "mead"]), "Odo already has too many tasks."));
    assert!(contains(&house.hands_paper(1, &[]), "Odo has too many tasks to learn another, but can take new terms"));
}

#[test]
fn a_paper_that_has_gone_meanwhile_teaches_nothing() {
    let (mut house, mara, pia) = house();
    house.hands_paper(50, &["message", "Hours"]);
    let paper = goods::carried(&house.world(), mara, "task_instruction")[0].id;
    house.hand_to(pia, paper);
    house.expect(mara, "Late.", "You no longer have the instruction");
    assert!(house.servant().tasks().is_empty());
}

#[test]
fn a_container_may_go_five_tiles_and_farther_or_destroyed_its_line_is_dropped() {
    let (mut house, mara, _) = house();
    let first = house.sets_down("larder");
    house.instructs(&["waiter", "0", "no"]);
    house.shift(first, 5);
    let second = house.sets_down("larder");
    house.instructs(&["waiter", "0", "no"]);
    house.shift(first, 6);
    house.expect_heard(mara, "Odo has dropped a line of the waiter task, because the larder is more than 5 tiles away");
    assert_eq!(house.servant().tasks()[0].lines.len(), 1);
    house.expect(
        mara,
        &format!("#remove {second}"),
        "dropped the whole waiter task, because its container was destroyed",
    );
    assert!(house.servant().tasks().is_empty());
    house.audit();
}

#[test]
fn a_container_on_another_floor_is_out_of_range() {
    let (mut house, ..) = house();
    let barrel = house.opens_a_bar(1000);
    let upstairs = liegeward_core::model::Position { z: 20, ..house.servant().spot() };
    house.world_mut(|world| world.move_item(barrel, ItemPlace::Ground(upstairs))).unwrap();
    assert!(house.servant().tasks().is_empty());
}

#[test]
fn one_servants_container_cannot_be_given_to_another() {
    let (mut house, _, pia) = house();
    house.opens_a_bar(1000);
    house.types_all(pia, &["#add servant_contract", "use contract", "Bess", "female", "#add task_instruction"]);
    let read = house.expect(pia, "give instruction to Bess", "Message");
    assert!(!read.contains("Bartender"));
}
