use liegeward_core::{
    protocol::Command,
    rules::{combat, followers},
};

use super::{alone_with, balance, bare, count, cram};
use crate::town::{Town, built_in_content};

#[test]
fn every_town_has_its_shops_a_banker_and_an_animal_trainer() {
    let (mut town, mara) = alone_with(&[]);
    for name in ["jhelom", "britain", "trinsic"] {
        for (place, ware) in [
            ("provisioner", "pickaxe"),
            ("smith", "longsword"),
            ("tailor", "cloak"),
            ("baker", "flour"),
            ("butcher", "raw ribs"),
            ("tavern", "ale"),
            ("docks", "fishing pole"),
            ("mage", "ink"),
            ("stable", "horse"),
        ] {
            town.types(mara, &format!("#go {name}_{place}"));
            town.expect(mara, "buy", ware);
        }
        let world = town.world();
        let near = world.mobiles_near(world.position_of(mara).unwrap(), 3);
        assert!(near.into_iter().any(|it| world.is_a(it, "animal_trainer")));
        drop(world);
        town.types(mara, &format!("#go {name}_bank"));
        town.expect(mara, "bank", "balance is 0 gold");
    }
}

#[test]
fn a_purchase_takes_its_exact_price_from_the_pack_and_then_the_bank() {
    let (mut town, mara) = alone_with(&["provisioner", "gold 20"]);
    town.expect(mara, "buy 5 apple", "You buy 5 apples for 15 gold.");
    town.expect(mara, "buy 2 apples", "cannot afford");
    town.types(mara, "#set me bank 10");
    town.expect(mara, "BUY  2 Apples from provisioner", "1 of it from your bank");
    assert_eq!((count(&town, mara, "apple"), count(&town, mara, "gold"), balance(&town, mara)), (7, 0, 9));
}

#[test]
fn a_shopkeeper_keeps_no_overpayment() {
    let (mut town, mara) = alone_with(&["provisioner", "gold 100"]);
    town.expect(mara, "give 50 gold to provisioner", "takes no gifts");
    town.types(mara, "buy apple");
    town.expect(mara, "inventory", "97 gold coins");
}

#[test]
fn at_the_follower_limit_no_gold_is_taken_and_nothing_is_given() {
    let (mut town, mara) = alone_with(&["gold 5000"]);
    let shopkeeper = town.add_mobile(mara, "stablemaster");
    town.expect(mara, "buy 4 dogs", "You buy 4 dogs for 320 gold.");
    town.expect(mara, "buy 2 horses", "too many followers");
    let line =
        |id| built_in_content().goods.shops["stablemaster"].sells.iter().position(|it| it.stock.template() == id);
    let lines = ["apple", "cat", "dog"].map(|id| (line(id).unwrap() as u32, 1)).into();
    assert!(town.command(mara, Command::Buy { shopkeeper, lines }).contains("too many followers"));
    assert_eq!((count(&town, mara, "gold"), count(&town, mara, "apple")), (4680, 0));
    town.types(mara, "buy horse");
    assert_eq!(followers::slots_used(&town.world(), mara), 5);
    town.restart();
}

#[test]
fn a_purchase_that_does_not_all_fit_is_refused_whole() {
    let (mut town, mara) = alone_with(&["provisioner", "gold 500"]);
    cram(&mut town, mara, 2);
    town.expect(mara, "buy 3 plates", "cannot hold more items");
    assert_eq!((count(&town, mara, "gold"), count(&town, mara, "plate")), (500, 0));
    town.expect(mara, "buy 2 plates", "You buy 2 plates");
}

#[test]
fn price_times_quantity_never_overflows() {
    let dear = "[[shop]]\nid = 'provisioner'\nsells = { ruby = 4294967295 }\nbuys = { amber = 4294967295 }";
    let mut town = Town::plan().file("templates/data/shops_dear.toml", dear).build();
    let mara = bare(&mut town, "Mara", &["gold 100"]);
    let shopkeeper = town.add_mobile(mara, "provisioner");
    town.expect(mara, "buy 2 rubies", "it costs 8589934590 gold");
    for lines in [vec![(0, u32::MAX)], vec![(0, 0)], vec![(u32::MAX, 1)], vec![(0, 999); 10_000], vec![]] {
        assert!(!town.command(mara, Command::Buy { shopkeeper, lines }).contains("You buy"));
    }
    let amber = town.add_item(mara, "amber 2");
    for lines in [vec![(amber.0, u32::MAX), (amber.0, 2)], vec![(amber.0, 2), (amber.0, 2)]] {
        assert!(town.command(mara, Command::Sell { shopkeeper, lines }).contains("not that many"));
    }
    town.types(mara, &format!("#set me bank {}", u64::MAX - 5));
    town.expect(mara, "sell amber", "cannot grow that large");
    assert_eq!((count(&town, mara, "gold"), count(&town, mara, "amber")), (100, 2));
    town.audit();
}

#[test]
fn quality_above_fifty_sells_for_more_and_what_is_sold_is_gone() {
    let (mut town, mara) = alone_with(&["blacksmith", "gold_ingot 4", "gold 1"]);
    let before = town.world().all_items().iter().count();
    town.expect(mara, "sell", "gold ingot * 34");
    town.expect(mara, "sell 2 ingots", "You sell 2 gold ingots for 68 gold.");
    town.types(mara, "#set ingots quality 100");
    town.expect(mara, "sell ingots", "for 102 gold");
    assert_eq!(town.world().all_items().iter().count(), before - 1);
}

#[test]
fn nothing_is_sold_that_is_anothers_or_has_something_in_it() {
    let (mut town, mara) = alone_with(&["bag", "ruby"]);
    let shopkeeper = town.add_mobile(mara, "provisioner");
    town.types(mara, "put ruby in bag");
    town.expect(mara, "sell bag", "must empty the bag");
    let odo = bare(&mut town, "Odo", &[]);
    let lines = vec![(town.add_item(odo, "amber").0, 1)];
    assert!(town.command(mara, Command::Sell { shopkeeper, lines }).contains("only what is in your pack"));
}

#[test]
fn selling_all_asks_first() {
    let (mut town, mara) = alone_with(&["blacksmith", "iron_ore 3", "pickaxe", "apple"]);
    town.expect(mara, "sell all", "Sell 3 lumps of iron ore and a pickaxe?");
    town.expect(mara, "yes", "You sell");
    assert_eq!((count(&town, mara, "pickaxe"), count(&town, mara, "apple")), (0, 1));
}

#[test]
fn the_wrong_shop_names_the_right_one_and_a_vague_name_is_not_guessed() {
    let (mut town, mara) = alone_with(&["provisioner", "iron_ore", "gold 100"]);
    town.expect(mara, "buy katana", "Try the blacksmith.");
    town.expect(mara, "sell ore", "Try the blacksmith.");
    town.expect(mara, "buy pottery", "Which do you mean: pottery bowl, pottery flask or pottery jar?");
    town.expect(mara, "buy moon", "No shop sells");
}

#[test]
fn game_words_and_the_menu_open_the_shop_but_idle_talk_does_not() {
    let (mut town, mara) = alone_with(&["baker"]);
    town.expect(mara, "vendor buy", "loaf of bread");
    town.expect_no(mara, "say I must buy a horse one day", "loaf of bread");
    town.types(mara, "talk to baker");
    town.expect(mara, "buy", "loaf of bread");
    town.types(mara, "12n");
    town.expect(mara, "buy bread from baker", "You walk up to");
}

#[test]
fn no_run_of_buying_crafting_and_selling_makes_gold_from_nothing() {
    let content = built_in_content();
    assert_eq!(content.goods.gold_from_nothing(&content.items), Vec::<String>::new());
}

#[test]
fn a_recipe_that_would_make_gold_from_nothing_is_found() {
    let alchemy = "[[recipe]]\nmakes = 'gold_ore'\nskill = 'alchemy'\nneeds = { apple = 1 }";
    let town = Town::plan().file("templates/data/recipes_stone.toml", alchemy).build();
    let content = town.world().content.clone();
    let faults = content.goods.gold_from_nothing(&content.items).join("\n");
    assert!(faults.contains("`gold_ore`") && faults.contains("`gold_ring`"), "{faults}");
}

#[test]
fn so_is_an_animal_that_is_worth_more_carved() {
    let farm = "[[shop]]\nid = 'farm'\nanimals = { cow = 1 }";
    let content = Town::plan().file("templates/data/shops_farm.toml", farm).build().world().content.clone();
    let faults = content.goods.gold_from_nothing(&content.items).join("\n");
    assert!(faults.contains("`cow` can be had for 1 gold, and carved"), "{faults}");
}

#[test]
fn a_misspelt_ware_stops_the_start_with_its_file_and_a_hint() {
    let fault =
        Town::plan().file("templates/data/shops_x.toml", "[[shop]]\nid = 'baker'\nsells = { braed = 3 }").fault();
    assert!(fault.contains("shops_x.toml:3") && fault.contains("did you mean `bread`"), "{fault}");
}

#[test]
fn buy_and_sell_open_a_conversation_with_a_servant_who_trades() {
    let (mut town, mara) = super::alone_with(&["servant_contract", "large_crate", "task_instruction"]);
    town.types_all(mara, &["use contract", "Odo", "male", "drop crate"]);
    town.expect(mara, "buy from Odo", "Odo keeps no shop.");
    town.types_all(mara, &["give instruction to Odo", "merchant", "instruct"]);
    let topics = town.types(mara, "use Odo");
    for line in ["sell", "buy from Odo"] {
        town.types(mara, "cancel");
        assert!(topics.contains("like to sell") && town.types(mara, line) == topics, "{line}: {topics}");
    }
}

#[test]
fn an_order_for_goods_does_not_name_a_hidden_player() {
    let (mut town, mara) = super::alone_with(&[]);
    let odo = town.player("Odo");
    town.world_mut(|world| combat::set_hidden(world.mobile_mut(odo).unwrap(), true));
    let read = town.command(mara, Command::Buy { shopkeeper: odo, lines: vec![(0, 1)] });
    assert_eq!(read.trim(), "You cannot see that.");
}
