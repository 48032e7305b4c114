//! What keeps the work of one input small, however long the line and however much is near.

use liegeward_core::world::VIEW_RANGE;

use crate::town::Town;

#[test]
fn only_so_many_loose_stacks_can_be_put_in_view_of_a_spot() {
    let mut town = Town::with(&["ultima.goods.most_stacks_in_view=6"]);
    let odo = town.commoner("Odo");
    let loose = |town: &Town| {
        let world = town.world();
        let about = world.items_around(world.position_of(odo).unwrap(), VIEW_RANGE);
        about.filter(|&id| world.is_movable(world.item(id).unwrap())).count()
    };
    town.add(odo, "apple 2");
    town.types(odo, "drop 1 apple");
    for _ in 0..6 {
        town.add(odo, "dagger");
    }
    town.expect(odo, "drop all daggers", "Too much lies about here");
    assert_eq!(loose(&town), 6);
    town.expect_no(odo, "drop 1 apple", "Too much");
    town.types(odo, "get apples");
    town.expect_no(odo, "drop dagger", "Too much");
    assert_eq!(loose(&town), 6);
}

#[test]
fn a_word_said_many_times_names_what_it_names_once() {
    let mut town = Town::new();
    let odo = town.commoner("Odo");
    town.add(odo, "apple 7");
    assert_eq!(town.types(odo, &format!("look{}", " apple".repeat(600))), town.expect(odo, "look apple", "7 apples"));
    town.expect(odo, &format!("spells heal{}", " x".repeat(1900)), "Mana");
}

#[test]
fn a_line_is_cut_after_its_first_few_words_only() {
    use liegeward_core::model::words::{MOST_WORDS_IN_A_NAME, cuts};
    assert_eq!(cuts("Old Tom hail"), [("Old", "Tom hail"), ("Old Tom", "hail"), ("Old Tom hail", "")]);
    assert_eq!(cuts(&"a ".repeat(2000)).len(), MOST_WORDS_IN_A_NAME);
}

#[test]
fn the_clock_times_one_wait_for_each_player_and_none_for_those_who_have_left() {
    let mut town = Town::new();
    let odo = town.commoner("Odo");
    for _ in 0..20 {
        town.stage.type_line(odo, "wait 1h").unwrap();
        town.stage.type_line(odo, "halt").unwrap();
    }
    town.stage.type_line(odo, "wait 1h").unwrap();
    assert_eq!(town.hub().pause_count(), 1);
    town.log_out(odo);
    assert_eq!(town.hub().pause_count(), 0);
}
