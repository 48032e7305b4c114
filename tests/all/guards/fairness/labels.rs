//! What a player writes on a sign, a rune or a menu passes for nothing else.

use super::{bargains::builds_a_cottage, shops::keeps_a_seller, *};
use crate::magic::archmage;

#[test]
fn a_sign_leads_nobody_into_the_wilds_unasked_nor_takes_anothers_name() {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    builds_a_cottage(&mut town, mara);
    town.expect(mara, "house name The Prancing Pony", "Prancing Pony");
    town.as_owner(rook, "#go 1204 2639; #set me max_hits 9000; #set me hits 9000; #add land_deed");
    town.plays(rook, &["use deed", "yes", "house name Prancing Pony"], "too like it");
    town.types(rook, "house name Pony");
    town.as_owner(mara, "#go jhelom_square");
    let here = town.world().position_of(mara).unwrap();
    town.expect(mara, "go pony", "Pony is outside any town");
    town.types(mara, "no");
    assert_eq!(town.world().position_of(mara).unwrap(), here);
}

#[test]
fn a_runes_name_says_where_it_leads_and_a_true_one_wins_over_a_label() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    town.add(mara, "britain_rune");
    town.expect(mara, "label rune as Jhelom\" and 900 gold", "no quotation marks");
    town.expect(mara, "label rune as Jhelom", "a rune to Britain*, labelled \"Jhelom\"");
    town.add(mara, "jhelom_rune");
    town.types_all(mara, &["look labelled", "cast recall jhelom"]);
    let world = town.world();
    assert!(world.content.places.around(world.position_of(mara).unwrap()).any(|(id, _)| id == "jhelom"));
}

#[test]
fn an_order_for_blank_runes_takes_no_marked_one() {
    let mut town = Town::new();
    let (rook, mara) = (archmage(&mut town, "Rook"), town.commoner("Mara"));
    keeps_a_seller(&mut town, mara, "Odo", 0);
    town.expect(mara, "wanted 5 blank rune for 10", "will buy");
    town.as_owner(rook, "#go 300 301; #add rune");
    town.plays(rook, &["cast mark rune", "sell rune"], "Odo has no order");
    assert_eq!(town.count(rook, "rune"), 1);
}

#[test]
fn a_bartenders_menu_takes_no_fortune_without_a_last_question() {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    town.as_owner(mara, "#set me bank 30000");
    town.as_owner(rook, "#set me strength 400; #add servant_contract; #add task_instruction; #add beer_stein");
    town.as_owner(rook, "#add small_wine_barrel; #set it liquid water 5000; #set it sealed 1");
    town.types_all(rook, &["use contract", "Odo", "male", "give stein to Odo", "give barrel to Odo"]);
    let instruction = |name| ["give instruction to Odo", "bartender", name, "500", "20000", "no"];
    for name in ["No, thank you", "Ale, 2 gold for 500 g"] {
        town.plays(rook, &instruction(name), "may not read as a price");
        town.types(rook, "cancel");
    }
    town.plays(rook, &instruction("Northern Ale"), "memory");
    town.plays(mara, &["talk to Odo", "drink", "no"], "Answer with a number");
    town.plays(mara, &["north", "no"], "costs 20*000 gold. Do you want it?");
    town.types(mara, "no");
    assert_eq!(town.bank(mara), 30000);
}

#[test]
fn no_label_makes_a_command_the_answer_to_a_question() {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    keeps_a_seller(&mut town, rook, "Odo", 0);
    let [dear, cheap] = ["jhelom_rune", "britain_rune"].map(|it| town.add_item(rook, it));
    town.types(rook, &format!("label {dear} as look"));
    town.types_all(rook, &[&format!("consign {dear} for 7000"), &format!("consign {cheap} for 20")]);
    town.as_owner(mara, "#go 300 301; #set me bank 9000");
    town.plays(mara, &["buy", "buy rune"], "Which");
    town.types(mara, "look");
    assert_eq!(town.bank(mara), 9000);
}

#[test]
fn the_game_vouches_for_the_staff_and_nobody_takes_their_ranks_or_builds_on_their_names() {
    let mut town = Town::new();
    let [keeper, rook, mara] = ["Keeper", "Rook", "Mara"].map(|name| town.commoner(name));
    town.as_owner(keeper, "#power Keeper demigod");
    for (teller, is_staff) in [(keeper, true), (rook, false)] {
        town.types(teller, "tell Mara Show me your deed.");
        assert_eq!(town.heard(mara).contains("is one of the staff"), is_staff);
    }
    for name in ["Implementor", "High God", "Shard Team", "Keepers", "Keeper Jr"] {
        assert!(town.make_character("crow", name).is_err(), "{name}");
    }
    town.make_character("crow", "Beekeeper").unwrap();
}
