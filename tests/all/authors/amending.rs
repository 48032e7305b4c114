//! `amend = true`.

use liegeward_core::model::{Roll, Skill};

use super::{Folder, assert_has_all};
use crate::town::{Town, built_in_content};

#[test]
fn an_amendment_changes_only_its_keys_whatever_its_file_is_called_and_heirs_get_them_too() {
    let file = "[[mobile]]\nid = 'dragon'\namend = true\nhits = 900\nskills = { magery = 12 }\n\
                [[mobile]]\nid = 'old_dragon'\nbase_id = 'dragon'";
    let content = Town::plan().file("templates/mobiles/a.toml", file).build().hub().content();
    let usual = built_in_content().mobiles["dragon"].clone();
    for id in ["dragon", "old_dragon"] {
        let dragon = &content.mobiles[id];
        assert_eq!((dragon.hits, dragon.skills[&Skill::Magery]), (Some(Roll::fixed(900)), Roll::fixed(12)));
        assert_eq!((&dragon.name, dragon.strength), (&usual.name, usual.strength));
        assert_eq!(dragon.skills[&Skill::Tactics], usual.skills[&Skill::Tactics]);
    }
}

#[test]
fn the_amendment_of_the_upper_overlay_wins() {
    let lower =
        Folder::with(&[("templates/mobiles/z.toml", "mobile = [{ id = 'rat', amend = true, hits = 7, fame = 3 }]")]);
    let upper = "mobile = [{ id = 'rat', amend = true, hits = 8 }]";
    let content = lower.plan().file("templates/mobiles/a.toml", upper).build().hub().content();
    assert_eq!((content.mobiles["rat"].hits, content.mobiles["rat"].fame), (Some(Roll::fixed(8)), Roll::fixed(3)));
}

#[test]
fn entries_with_no_id_are_amended_by_what_they_are_known_by() {
    let town = Town::plan()
        .file("templates/data/taming_own.toml", "creature = [{ template = 'horse', amend = true, slots = 2 }]")
        .file("templates/data/recipes_own.toml", "recipe = [{ makes = 'bread', amend = true, difficulty = 77 }]")
        .file("templates/data/shops_own.toml", "shop = [{ id = 'baker', amend = true, sells = { bread = 99 } }]")
        .file("templates/data/carcasses_own.toml", "carcass = [{ creatures = ['cow'], amend = true, yields.bone = 9 }]")
        .file("templates/data/trades_own.toml", "trade = [{ number = 11, amend = true, name = 'Odds' }]")
        .file("templates/data/pet_food_own.toml", "food = [{ kind = 'eggs', amend = true, items = ['omelette'] }]")
        .build();
    let (content, usual) = (town.hub().content(), built_in_content());
    assert!(content.taming.creatures["horse"].slots == 2 && content.taming.eats("horse", "hay"));
    assert_eq!(content.goods.difficulty("bread"), Some(77));
    assert_eq!(content.goods.recipes.len(), usual.goods.recipes.len());
    let baker = &content.goods.shops["baker"].sells;
    assert!(baker.iter().any(|offer| offer.price.0 == 99) && baker.len() == usual.goods.shops["baker"].sells.len());
    let yields = &content.goods.carcasses["cow"].yields;
    assert!(yields["bone"] == 9 && yields["hides"] == usual.goods.carcasses["cow"].yields["hides"]);
    assert_eq!(content.market.trades[&11], "Odds");
}

#[test]
fn a_spawn_for_both_facets_can_be_amended_on_one() {
    let flock = "spawn = [{ id = 'flock', mobile_ids = ['sheep'], max = 2, min_minutes = 1, max_minutes = 2, \
                 areas = [{ x1 = 1377, y1 = 3758, x2 = 1384, y2 = 3769 }] }]";
    let town = Town::plan()
        .file("templates/spawns/both/flock.toml", flock)
        .file("templates/spawns/felucca/flock.toml", "spawn = [{ id = 'flock', amend = true, max = 5 }]")
        .build();
    assert_eq!(["trammel/flock", "felucca/flock"].map(|id| town.world().residents(id).len()), [2, 5]);
}

#[test]
fn a_fault_is_blamed_on_the_file_that_has_it() {
    let mobiles = "[[mobile]]\nid = 'dragn'\namend = true\n\n\
                   [[mobile]]\nid = 'dragon'\namend = true\nhits = 'many'\nloot = ['swag']\n\n\
                   [[mobile]]\nid = 'rat'\nhits = 5\n\n\
                   [[mobile]]\nid = 'cat'\namend = 'yes'";
    let fault = Town::plan()
        .file("templates/mobiles/a.toml", mobiles)
        .file("templates/data/recipes_own.toml", "[[recipe]]\namend = true\n[[recipe]]\namend = true\nmakes = 'gold'")
        .fault();
    assert_has_all(&fault, &["a.toml:2", "nothing to amend", "did you mean `dragon`", "a.toml:8", "a.toml:9"]);
    assert_has_all(&fault, &["a.toml:12", "add `amend = true`", "a.toml:17", "expected a boolean"]);
    assert_has_all(&fault, &["own.toml:2", "give the `makes`", "own.toml:5", "no recipe has this `makes`"]);
    assert!(!fault.contains("--> templates/mobiles/creatures.toml"), "{fault}");
}
