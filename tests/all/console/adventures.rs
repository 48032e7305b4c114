//! Shops, trades, containers, spellbooks and fights in the full screen, on the real rules.

use crossterm::event::KeyCode::{Down, Enter, Esc, F, Right, Tab};
use liegeward_core::rules::goods::{self, money};

use super::{driver::Driver, play::in_the_sandbox};
use crate::town::Town;

fn count(town: &Town, console: &Driver, template: &str) -> u64 {
    goods::count(&town.world(), console.end.character, template)
}

#[test]
fn a_shop_sells_by_mouse_and_buys_by_key() {
    let town = Town::new();
    let mut console = in_the_sandbox(&town);
    console.type_line("#add baker");
    let apples = count(&town, &console, "apple");
    console.right_click("the ba");
    console.click("Buy");
    console.click("apple");
    console.click("+");
    console.click("[ Buy");
    console.expect_heard("You buy 2 apples for 6 gold");
    console.expect_shown("Gold 294");
    assert!(!console.console.journal().any(|line| line.contains("In stock")), "the window has the wares");
    assert_eq!(count(&town, &console, "apple"), apples + 2);

    console.type_keys("#add blacksmith\n#add iron_ingot 5\nsell to blacksmith\n");
    console.expect_shown("Sell to");
    console.click("iron ingot");
    console.press_all(&[Right, Right, Enter]);
    console.expect_heard("You sell 3 iron ingots");
    console.expect_not_shown("Sell to");
}

#[test]
fn a_trade_is_struck_by_mouse_and_key() {
    let mut town = Town::new();
    let odo = town.player("Odo");
    let mut console = in_the_sandbox(&town);
    console.type_keys("#add ruby\n#set me bank 100\n");
    console.drag("a ruby", "Odo");
    town.types(odo, "trade");
    console.settle();
    console.expect_shown("Trade with Odo");
    console.press_all(&[Down, Enter]);
    console.type_line("40");
    town.types_all(odo, &["#add katana", "offer katana"]);
    console.settle();
    console.expect_shown("a katana");
    console.click("Accept");
    console.type_line("accept");
    town.types(odo, "accept");
    console.expect_heard("The trade with Odo is done.");
    console.expect_not_shown("Call it off");
    let world = town.world();
    assert_eq!((goods::count(&world, odo, "ruby"), money::balance(&world, console.end.character).0), (1, 60));
    assert_eq!(count(&town, &console, "katana"), 1);
}

#[test]
fn a_chest_is_filled_by_mouse_emptied_by_key_and_shuts_when_it_is_moved() {
    let town = Town::new();
    let mut console = in_the_sandbox(&town);
    console.type_keys("#add wooden_chest\ndrop chest\n#add ruby\n");
    console.click("a wooden chest");
    console.click("Open");
    console.drag("a ruby", "There is nothing here");
    assert_eq!(count(&town, &console, "ruby"), 0);
    console.expect_shown("1 a ruby");
    console.press(Enter);
    console.type_line("take");
    assert_eq!(count(&town, &console, "ruby"), 1);
    console.expect_shown("There is nothing here");
    console.type_line("#remove chest");
    console.expect_not_shown("There is nothing here");
}

#[test]
fn a_spellbook_casts_by_mouse_and_by_key() {
    let town = Town::new();
    let mut console = in_the_sandbox(&town);
    console.type_keys("#add full_spellbook\n#set me magery 100\n#set me intelligence 100\n#set me mana 100\n");
    console.type_keys("#add sulfurous_ash 5\n#add garlic 5\n#add ginseng 5\n#add spider_silk 5\n#add cow\n");
    console.type_line("use spellbook");
    console.click("Magic Arrow");
    town.hub().change(|world| world.hurry_to(world.now() + std::time::Duration::from_secs(1)));
    console.settle();
    console.click("a cow");
    assert_eq!(count(&town, &console, "sulfurous_ash"), 4);

    console.type_keys("#remove cow\nwait 2s\n#set me hits 10\nuse spellbook\nheal\n");
    town.hub().change(|world| world.hurry_to(world.now() + std::time::Duration::from_secs(1)));
    console.settle();
    console.press_all(&[Tab, Enter]);
    assert!(town.world().mobile(console.end.character).unwrap().hits.now > 15, "{}", console.screen());
}

#[test]
fn a_fight_a_death_and_a_resurrection_are_played_by_mouse_and_key() {
    let town = Town::new();
    let mut console = in_the_sandbox(&town);
    console.type_keys("#set me wrestling 120\n#set me mace_fighting 120\n#add rat\n#set rat hits 1\n");
    console.press(F(4));
    console.click("a rat");
    console.type_line("wait 20s");
    console.expect_shown("the corpse of a rat");

    console.type_keys("#add dragon\nwait 1m\n");
    console.expect_heard("You are a ghost");
    console.expect_shown("DEAD");
    console.type_keys("#remove dragon\n#add healer\nn\n");
    console.expect_shown("Do you wish to return to life?");
    console.press(Esc);
    console.right_click("the he");
    console.click("Ask for life");
    console.click("Yes");
    console.expect_heard("You return to life.");
    console.expect_not_shown("DEAD");
    console.click("the corpse of Mara");
    console.click("Open");
    console.expect_shown("Gold 300");
}

#[test]
fn a_page_is_answered_from_the_gm_view() {
    let mut town = Town::new();
    let odo = town.commoner("Odo");
    let mut console = in_the_sandbox(&town);
    town.types(odo, "page My horse is in a wall");
    console.press(F(2));
    console.click("Pages");
    console.expect_shown("My horse is in a wall");
    console.press(Enter);
    console.expect_shown("The page of Odo");
    console.type_line("On my way");
    console.settle();
    town.expect_heard(odo, "answers your page: On my way");
}

#[test]
fn a_typed_command_walks_up_to_what_it_names_and_a_bard_calms_it() {
    let town = Town::new();
    let mut console = in_the_sandbox(&town);
    console.type_keys("#set me musicianship 100\n#set me peacemaking 100\n#add lute\n#add cow\n15n\ncalm cow\n");
    console.expect_heard("You walk up to the cow.");
    console.expect_heard("Your music calms the cow.");
}
