use super::{alone_with, bare, count};

#[test]
fn the_receiver_of_a_gift_is_named_last_or_first() {
    for line in ["give the fighter 20 gold", "give 20 gold to it"] {
        let (mut town, mara) = alone_with(&["gold 50", "hire_fighter"]);
        town.expect(mara, "give 20 gold", "Usage");
        town.expect(mara, "give gold coins", "Usage");
        town.expect(mara, line, "I thank thee");
        town.expect(mara, "inventory", "30 gold");
    }
}

#[test]
fn a_receiver_out_of_reach_is_walked_up_to_and_becomes_it() {
    let (mut town, mara) = alone_with(&["hire_fighter"]);
    town.types_all(mara, &["5w", "#add gold 50"]);
    town.expect(mara, "go to it", "which is being carried");
    town.expect(mara, "give 20 gold to it", "can take nothing");
    town.expect(mara, "give 20 gold to fighter", "I thank thee");
    town.expect(mara, "give 20 gold to it", "I thank thee");
}

#[test]
fn a_gift_to_a_player_shows_the_trade_once() {
    let (mut town, mara) = alone_with(&["apple 5"]);
    bare(&mut town, "Odo", &[]);
    let read = town.types(mara, "give 2 apples to Odo");
    assert_eq!(read.matches("You offer 2 apples").count(), 1, "{read}");
}

#[test]
fn a_sum_from_several_stacks_is_held_out_as_one() {
    let (mut town, mara) = alone_with(&["bag", "gold 14"]);
    town.types_all(mara, &["put 7 gold in bag", "#add hire_fighter"]);
    town.expect(mara, "give 12 gold to fighter", "I will work for thee");
    assert_eq!(count(&town, mara, "gold"), 2);
    town.audit();
}
