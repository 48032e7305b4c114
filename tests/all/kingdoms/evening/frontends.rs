//! The same forms on a UO client, over telnet and on the full screen.

use super::*;
use crate::{
    console::driver::Driver,
    telnet::{Client, listen},
    town::Online,
    uo::driver::UoShard,
};

#[test]
fn a_uo_client_fills_in_gumps() {
    let shard = UoShard::start(&[]);
    let mut gil = shard.player("Gil");
    gil.owner("#power demigod");
    gil.say("#spawner add wolves");
    gil.answer(&["timberwolf", "4", "1", "2", "6"]);
    gil.expect("The spawner wolves is saved");
    gil.say("#mission add rats");
    // The briefing is long enough to get two boxes.
    gil.answer(&["Vermin", "Hurry,", "friend.", "slay 2 rat: Kill two rats."]);
    gil.expect("The mission rats is saved");
    gil.say("#say wolf Good evening");
    gil.expect("Good evening");
}

#[test]
fn a_telnet_client_answers_field_by_field() {
    let online = Online::start(&[]);
    let mut gil = Client::create(listen(&online), "Gil");
    online.run(|town| {
        let owner = town.player("Ada");
        town.types(owner, "#power Gil demigod");
    });
    gil.types("#go sandbox");
    for line in [ADD_WOLVES, ADD_RATS].concat() {
        gil.send_line(line);
    }
    gil.until("The mission rats is saved");
    assert_eq!(online.run(|town| kinds_in(town, WOLVES)), ["timberwolf"; 4]);
}

#[test]
fn the_full_screen_shows_a_window() {
    let town = Town::new();
    let mut console = Driver::join(town.hub(), "Gil");
    console.type_line("#go sandbox");
    console.type_line("#spawner add wolves");
    console.expect_shown("How many to keep");
    console.type_keys("timberwolf\n4\n1\n2\n6\n");
    assert_eq!(kinds_in(&town, WOLVES), ["timberwolf"; 4]);
}
