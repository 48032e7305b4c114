//! The two tasks that ship in Lua.

use std::collections::BTreeSet;

use liegeward_core::{model::LedgerReason, rules::goods::liquids};

use super::*;

const COINS: &[&str] = &["holiday coins", "blue, gold"];
const TREAT: &[&str] = &["talk to Odo", "treat"];

#[test]
fn a_holiday_coin_is_destroyed_for_a_jar_of_one_of_the_ticked_dyes() {
    let (mut court, pia) = court(COINS);
    court.add(pia, "holiday_coin 2");
    assert!(!court.expect(pia, "give 1 holiday coin to Odo", "dye, christmas blue").contains("christmas red"));
    court.expect(pia, "gold", "a jar of dye, christmas gold");
    assert_eq!(court.count(pia, "holiday_coin"), 1);
    let jar = goods::carried(&court.world(), pia, "pottery_jar")[0].id;
    let dye = liquids::content(&court.world(), jar).unwrap().clone();
    assert_eq!((dye.kind.as_str(), dye.grams.0, dye.quality.get()), ("christmas_dye_gold", 2000, 99));
    court.audit();
}

#[test]
fn each_of_the_nine_dyes_can_be_had() {
    let (mut court, pia) = court(&["holiday coins", "all"]);
    court.add(pia, "holiday_coin 9");
    for colour in ["blue", "red", "green", "gold", "yellow", "orange", "brown", "pink", "black"] {
        court.plays(pia, &["give holiday coin to Odo", colour], &format!("a jar of dye, christmas {colour}"));
    }
    assert_eq!(court.count(pia, "pottery_jar"), 9);
}

#[test]
fn talking_only_asks_for_the_coin_and_no_coin_gets_no_dye() {
    let (mut court, pia) = court(COINS);
    court.plays(pia, &["talk to Odo", "holiday coins"], "Hand me a holiday coin");
    let coin = court.add_item(pia, "holiday_coin");
    court.types_all(pia, &["give holiday coin to Odo", "cancel", "give holiday coin to Odo"]);
    court.world_mut(|world| world.remove_item(coin, LedgerReason::STAFF)).unwrap();
    court.expect(pia, "blue", "You have no holiday coin");
    assert_eq!(court.count(pia, "pottery_jar"), 0);
}

#[test]
fn a_treat_is_given_once_in_thirty_minutes_for_each_account() {
    let (mut court, pia) = court(&["christmas food", "1"]);
    court.plays(pia, TREAT, "Merry christmas");
    let (sister, stranger) = (court.sister("Una"), court.commoner("Bob"));
    court.wait("29m");
    court.restart();
    court.plays(sister, TREAT, "again in 1m");
    court.plays(stranger, TREAT, "Merry christmas");
    court.wait("1m");
    court.plays(sister, TREAT, "Merry christmas");
}

#[test]
fn each_group_gives_its_own_treats_at_quality_100_and_xmasfood_chooses_the_group() {
    let groups = [
        "candied_fruit chocolate christmas_cake gingerbread_cookie marshmallow roasted_chestnut",
        "mince_pie mint_humbugs nougat plain_toffee raspberry_trifle spiced_apple",
        "egg_nog hot_chocolate red_wine white_wine",
        "cherry_brandy moonshine pilsner strawberry_gin",
    ];
    let (mut court, pia) = court_in(quiet(), &["kingdom official"]);
    for (number, group) in (1..).zip(groups) {
        assert!(court.staff(&format!("#servant Odo xmasfood {number}")).contains("now hands out"));
        let mut seen = BTreeSet::new();
        for _ in 0..50 {
            court.as_owner(pia, "#inventory me clear");
            court.plays(pia, TREAT, "Merry christmas");
            court.wait("30m");
            let world = court.world();
            let treat = world.item(world.packed(pia)[0]).unwrap();
            let drink = treat.details().liquid.as_ref();
            assert_eq!(drink.map_or(treat.quality.unwrap(), |drink| drink.quality).get(), 100);
            assert!(drink.is_some() || goods::meal(&world, treat).is_some());
            assert_eq!(
                drink.is_some(),
                ["christmas tankard", "christmas goblet"].iter().any(|it| world.item_name(treat).contains(it))
            );
            seen.insert(drink.map_or(&treat.template, |drink| &drink.kind).to_string());
        }
        assert_eq!(Vec::from_iter(seen).join(" "), group);
    }
    assert!(court.staff("#servant Odo xmasfood 5").contains("from 1 to 4"));
}

#[test]
fn a_lua_task_without_its_script_is_refused() {
    let task = "[[task]]\nid = 'x'\nlabel = 'X'\nabout = 'X.'\nscript_id = 'x'";
    let fault = Town::plan().file("templates/data/tasks_x.toml", task).fault();
    assert!(fault.contains("there is no script scripts/tasks/x.lua"), "{fault}");
}
