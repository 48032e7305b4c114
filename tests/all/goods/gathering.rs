use liegeward_core::protocol::{Command, MoveKind};

use super::{alone_with, count};
use crate::town::Town;

#[test]
fn a_newcomer_earns_gold_within_five_minutes_with_bare_hands() {
    for seed in 1..=3 {
        let mut town = Town::seeded(seed);
        let mara = town.newcomer("Mara");
        let (start, purse) = (town.world().now(), count(&town, mara, "gold"));
        town.types_all(mara, &["go copse", "forage", "forage", "forage", "go provisioner"]);
        for find in ["berries", "mushrooms", "herbs", "flowers", "nuts"] {
            town.types(mara, &format!("sell all {find}"));
        }
        assert!(count(&town, mara, "gold") >= purse + 20, "seed {seed}");
        assert!(town.world().now().since(start).as_secs() < 300);
    }
}

#[test]
fn each_town_has_ore_fish_and_crops_at_a_named_place() {
    let (mut town, mara) = alone_with(&["pickaxe", "fishing_pole", "sickle", "hatchet"]);
    for name in ["jhelom", "britain", "trinsic"] {
        for (place, work) in [("mine", "mine"), ("docks", "fish"), ("fields", "harvest")] {
            let place = if (name, place) == ("britain", "fields") { "farms" } else { place };
            town.types(mara, &format!("#go {name}_{place}"));
            let mut read = town.types(mara, work);
            if let Some((_, way)) = read.split_once("The nearest is ") {
                town.types(mara, &way.trim().trim_end_matches('.').replace("tiles ", ""));
                read = town.types(mara, work);
            }
            assert!(read.contains(&format!("You begin to {work}")), "{name}: {read}");
        }
    }
    town.types(mara, "#go jhelom_copse");
    town.expect(mara, "chop", "You get 2 logs.");
}

#[test]
fn gathering_needs_its_tool_and_its_ground() {
    let (mut town, mara) = alone_with(&[]);
    town.expect(mara, "mine", "You need a pickaxe");
    town.add(mara, "pickaxe");
    town.expect(mara, "use pickaxe", "You can mine only beside rock or in a cave.");
    town.expect(mara, "gather", "forage * (here)");
}

#[test]
fn a_spent_patch_stays_spent_through_a_restart_and_then_regrows() {
    let (mut town, mara) = alone_with(&[]);
    town.types(mara, "#set me nature 120");
    town.expect(mara, "forage", "You get");
    town.types_all(mara, &["forage"; 4]);
    town.restart();
    town.expect(mara, "forage", "nothing left here");
    town.wait("21m");
    assert!(town.world().tables.goods.worked_patches() == 0);
    town.expect(mara, "forage", "You get");
}

#[test]
fn skill_sets_the_quality_and_opens_the_richer_yields() {
    let (mut town, mara) = alone_with(&["pickaxe"]);
    town.types_all(mara, &["#go jhelom_mine", "mine"]);
    town.expect(mara, "look ore", "Quality 20");
    assert_eq!(count(&town, mara, "copper_ore") + count(&town, mara, "silver_ore") + count(&town, mara, "gold_ore"), 0);
    town.types_all(mara, &["#set me mining 100", "mine", "mine"]);
    assert!(count(&town, mara, "copper_ore") + count(&town, mara, "silver_ore") + count(&town, mara, "gold_ore") > 0);
}

#[test]
fn work_stops_when_no_more_can_be_carried() {
    let (mut town, mara) = alone_with(&["rock 98"]);
    town.expect(mara, "forage", "You can carry no more.");
}

#[test]
fn a_players_own_menu_offers_what_can_be_gathered_there() {
    let (mut town, mara) = alone_with(&[]);
    let menu = town.expect(mara, "menu me", "Forage");
    assert!(!menu.contains("Mine"), "{menu}");
    let entry = menu.lines().find_map(|line| line.trim().strip_suffix(". Forage")).unwrap();
    town.expect(mara, entry, "You begin to forage.");
}

#[test]
fn a_step_ends_the_work() {
    let (mut town, mara) = alone_with(&[]);
    town.types(mara, "#set me nature 120");
    town.stage.command(mara, Command::Typed("forage".into())).unwrap();
    town.world_mut(|world| {
        let aside = world.position_of(mara).unwrap().offset(1, 0).unwrap();
        world.place(mara, aside, MoveKind::Quietly).unwrap();
    });
    town.wait("30s");
    town.expect_heard(mara, "You break off your work.");
    assert!(!town.world().is_busy(mara));
}

#[test]
fn a_cow_is_milked_into_a_vessel_until_she_is_dry() {
    let (mut town, mara) = alone_with(&["cow"]);
    town.types_all(mara, &["#tame cow", "#set me nature 120"]);
    town.expect(mara, "milk cow", "You need a vessel");
    town.add(mara, "small_bucket");
    town.expect(mara, "milk cow", "nothing left");
    town.expect(mara, "look bucket", "4 kg of milk");
}

#[test]
fn a_carcass_is_carved_once_with_a_blade() {
    let (mut town, mara) = alone_with(&["cow"]);
    town.types_all(mara, &["#kill cow", "remove all", "drop all", "#set me butchering 0"]);
    town.expect(mara, "carve", "You need a blade");
    town.add(mara, "dagger");
    town.expect(mara, "use dagger on corpse", "You carve 3 bones, 6 hides and 6 cuts of raw ribs");
    town.expect(mara, "carve corpse", "nothing useful");
    assert_eq!(count(&town, mara, "hides"), 6);
}

#[test]
fn a_shards_resource_is_listed_with_words_that_can_be_typed() {
    let truffles = "[[resource]]\nid = 'truffles'\nverb = 'snuffle'\nfound = 'in grass'\nskill = 'nature'\n\
                    scenery = ['grass']\nstock = 3\nregrow_minutes = 60\nyields = [{ item = 'mushroom' }]";
    let mut town = Town::plan().file("templates/data/resources_own.toml", truffles).build();
    let mara = town.player("Mara");
    town.expect(mara, "gather", "gather truffles");
    town.expect(mara, "gather truffles", "You begin to snuffle.");
}
