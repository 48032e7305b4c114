//! Notice boards, descriptions and socials.

use crate::town::Town;

#[test]
fn each_capital_has_its_own_board_whose_notices_last_two_weeks() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.expect(mara, "board", "You see no notice board");
    for capital in ["jhelom", "britain", "trinsic"] {
        town.types(mara, &format!("#go {capital}_square"));
        town.expect(mara, "board", "Nothing is pinned");
        town.expect(mara, &format!("board post Horses for sale in {capital}"), "notice 1");
    }
    town.restart();
    town.expect(mara, "board 1", "> Horses for sale in trinsic");
    town.types(mara, "#go sandbox");
    town.wait("14d");
    town.types(mara, "#go trinsic_square");
    town.expect(mara, "board", "Nothing is pinned");
}

#[test]
fn a_board_has_limits_and_heeds_ignore_and_only_a_writer_or_staff_takes_a_notice_down() {
    let mut town = Town::with(&["ultima.social.notices=4"]);
    let [mara, pest] = ["Mara", "Pest"].map(|name| town.commoner(name));
    town.add(mara, "notice_board");
    town.types_all(pest, &["board post psst"; 3]);
    town.expect(pest, "board post psst", "You have 3 notices here");
    town.types_all(mara, &["board post", "Lost:", "one horse.", "."]);
    town.expect(mara, "board post more", "it holds 4 notices");
    town.expect(pest, "board remove 4", "not yours");
    town.types(mara, "ignore Pest");
    town.expect_no(mara, "board", "psst");
    town.expect(pest, "board remove 2", "You take notice 2 down");
    town.expect(pest, "board 4", "> one horse.");
}

#[test]
fn a_description_is_read_by_all_but_those_who_ignore_its_writer() {
    let mut town = Town::new();
    let [mara, odo] = ["Mara", "Odo"].map(|name| town.commoner(name));
    town.types(odo, "describe Tall, and smells of `horse`.");
    town.expect(odo, &format!("describe {}", "x".repeat(501)), "500 characters at most");
    town.restart();
    town.expect(mara, "look Odo", "> Tall, and smells of `horse`.");
    town.types(mara, "ignore Odo");
    town.expect_no(mara, "look Odo", "Tall");
    town.as_owner(mara, "#undescribe Odo");
    town.expect_no(odo, "look me", "Tall");
}

#[test]
fn a_social_is_an_emote_alone_or_at_someone() {
    let mut town = Town::new();
    let [mara, odo] = ["Mara", "Odo"].map(|name| town.commoner(name));
    town.types_all(mara, &["wave", "BOW to odo"]);
    let read = town.expect_heard(odo, "Mara*waves.");
    assert!(read.contains("bows to Odo."), "{read}");
}

#[test]
fn on_a_full_board_an_accounts_extra_notice_gives_way_to_one_who_has_none() {
    let mut town = Town::with(&["ultima.social.notices=2"]);
    let [mara, pia, pest] = ["Mara", "Pia", "Pest"].map(|name| town.commoner(name));
    town.add(mara, "notice_board");
    town.types_all(pest, &["board post first", "board post second"]);
    town.expect(mara, "board post Lost horse", "You pin up notice 3");
    town.expect_no(mara, "board", "first");
    for player in [pest, pia] {
        town.expect(player, "board post more", "The board is full");
    }
}
