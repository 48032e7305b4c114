//! Hirelings.

use std::collections::BTreeSet;

use liegeward_core::{
    model::{Facet, GoldAccount, Layer, MobileId, Position},
    rules::{combat, pets::state::Order},
};

use super::stand;
use crate::town::Town;

const PRICE: &str = "I am available for hire for";
const REGRETS: &str = "I regret nothing!";

fn beside(template: &str) -> (Town, MobileId, MobileId) {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let hireling = town.add_mobile(mara, template);
    (town, mara, hireling)
}

fn employer(days: u64) -> (Town, MobileId, MobileId) {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let fighter = town.hireling(mara, "hire_fighter", days);
    (town, mara, fighter)
}

fn held(town: &Town, hireling: MobileId) -> u64 {
    town.world().balance(&GoldAccount::Purse(hireling)).0
}

fn in_the_pit(town: &Town, facet: Facet) -> Vec<MobileId> {
    town.world().mobiles_where(Position::new(facet, 1399, 3743, -21), 12, |it| {
        it.template.starts_with("hire_") && it.service.is_none()
    })
}

#[test]
fn ten_stand_in_jhelom_on_each_facet_and_a_hired_one_is_replaced_in_5_to_10_minutes() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    assert_eq!([Facet::Trammel, Facet::Felucca].map(|facet| in_the_pit(&town, facet).len()), [10, 10]);
    town.expect(mara, &format!("#lua pet.hire(me, {})", in_the_pit(&town, Facet::Trammel)[0]), "Ok");
    town.wait("299s");
    assert_eq!(in_the_pit(&town, Facet::Trammel).len(), 9);
    town.wait("301s");
    assert_eq!(in_the_pit(&town, Facet::Trammel).len(), 10);
}

#[test]
fn the_other_towns_have_hirelings_too() {
    let town = Town::new();
    for id in ["britain", "trinsic"] {
        let world = town.world();
        assert!(
            world
                .all_mobiles()
                .iter()
                .any(|it| it.template.starts_with("hire_") && world.content.places[id].contains(it.position)),
            "{id}"
        );
    }
}

#[test]
fn each_of_the_ten_kinds_asks_the_pay_of_its_skills() {
    let (mut town, mara, _) = beside("cat");
    for (kind, pay) in [
        ("fighter", 7..=10),
        ("paladin", 10..=14),
        ("ranger", 9..=12),
        ("ranger_archer", 9..=12),
        ("mage", 12..=15),
        ("bard", 6..=8),
        ("bard_archer", 6..=8),
        ("thief", 8..=11),
        ("sailor", 8..=11),
        ("beggar", 1..=1),
    ] {
        for _ in 0..20 {
            let hireling = town.add_mobile(mara, &format!("hire_{kind}"));
            assert!(pay.contains(&town.wage(hireling)), "{kind}: {}", town.wage(hireling));
            town.types(mara, "#remove it");
        }
    }
}

#[test]
fn the_pay_is_ten_skills_over_35_plus_1() {
    let (mut town, mara, beggar) = beside("hire_beggar");
    let skills = [
        "anatomy",
        "tactics",
        "mace_fighting",
        "swordsmanship",
        "fencing",
        "archery",
        "resisting_spells",
        "healing",
        "magery",
        "parrying",
    ];
    for skill in skills {
        town.types(mara, &format!("#set beggar {skill} 35"));
    }
    town.types(mara, "#set beggar wrestling 100");
    assert_eq!(town.wage(beggar), 11);
    town.types(mara, "#set beggar anatomy 34.9");
    town.expect(mara, "hire", "I am available for hire for 10 gold coins a day.");
}

#[test]
fn hire_servant_or_a_greeting_is_answered_at_6_tiles_but_not_at_7() {
    let (mut town, mara, fighter) = beside("hire_fighter");
    for words in ["hire", "servant", "say Hail, friend", "say Can I HIRE you?"] {
        stand(&town, fighter, mara, 6);
        town.expect(mara, words, PRICE);
        stand(&town, fighter, mara, 7);
        town.expect_no(mara, words, PRICE);
    }
    stand(&town, fighter, mara, 3);
    town.expect_no(mara, "say this shire is high", PRICE);
    town.types(mara, "menu fighter");
    town.expect(mara, "hire", PRICE);
    town.expect(mara, "hire fighter", PRICE);
}

#[test]
fn the_one_who_answers_becomes_it() {
    let (mut town, mara, fighter) = beside("hire_fighter");
    town.types_all(mara, &["look shirt", "hire", "give 30 gold to it"]);
    assert_eq!(town.owner(fighter), Some(mara));
}

#[test]
fn pay_gives_a_sum_or_one_days_pay() {
    let (mut town, mara, fighter) = beside("hire_fighter");
    town.types_all(mara, &["pay fighter", "pay fighter 20", "pay fighter 3 gold", "pay 4 gold to fighter"]);
    assert_eq!(held(&town, fighter), town.wage(fighter) + 27);
    town.expect(mara, "pay me 5", "not for hire");
}

#[test]
fn only_one_of_a_crowd_answers_and_it_is_a_free_one() {
    let (mut town, mara, _) = employer(2);
    town.types(mara, "#add hire_bard 6");
    for _ in 0..2 {
        let read = town.types(mara, "hire");
        assert_eq!((read.matches(PRICE).count(), read.lines().count()), (1, 2), "{read}");
    }
}

#[test]
fn gold_is_taken_from_2_tiles_and_the_days_are_what_it_covers() {
    let (mut town, mara, fighter) = beside("hire_fighter");
    let (gold, sum) = (town.purse(mara), town.wage(fighter) * 4 - 1);
    stand(&town, fighter, mara, 3);
    town.expect_too_far(mara, &format!("give {sum} gold to fighter"));
    stand(&town, fighter, mara, 2);
    town.expect(
        mara,
        &format!("give {sum} gold to fighter"),
        "I thank thee for paying me. I will work for thee for 3 days.",
    );
    assert_eq!((town.purse(mara), held(&town, fighter), town.slots(mara)), (gold - sum, sum, 2));
}

#[test]
fn too_little_gold_or_anything_else_is_given_back() {
    let (mut town, mara, fighter) = beside("hire_fighter");
    let (gold, katana) = (town.purse(mara), town.add_item(mara, "katana"));
    let stacks = town.world().packed(mara).len();
    town.expect(mara, &format!("give {} gold to fighter", town.wage(fighter) - 1), PRICE);
    town.expect(mara, "give katana to fighter", "Tis crass of me, but I want gold");
    assert!(town.purse(mara) == gold && town.world().carries(mara, katana) && town.owner(fighter).is_none());
    assert_eq!(town.world().packed(mara).len(), stacks);
}

#[test]
fn anothers_hireling_says_so_and_takes_nothing() {
    let (mut town, _, _) = employer(1);
    let odo = town.commoner("Odo");
    let gold = town.purse(odo);
    for line in ["hire", "give 50 gold to fighter"] {
        town.expect(odo, line, "I have already been hired.");
    }
    assert_eq!(town.purse(odo), gold);
}

#[test]
fn with_room_for_only_one_more_follower_the_gold_comes_back() {
    let (mut town, mara, _) = employer(1);
    town.hireling(mara, "hire_bard", 1);
    town.add(mara, "hire_thief");
    let gold = town.purse(mara);
    town.expect(mara, "give 50 gold to thief", "I see you already have an escort");
    assert_eq!((town.purse(mara), town.slots(mara)), (gold, 4));
}

#[test]
fn it_pays_at_the_end_of_each_period_and_leaves_when_another_is_not_covered() {
    let (mut town, mara, fighter) = employer(2);
    let wage = town.wage(fighter);
    town.wait("1799s");
    assert_eq!(held(&town, fighter), 2 * wage);
    town.restart();
    town.wait("1s");
    assert_eq!(held(&town, fighter), wage);
    town.expect(mara, "wait 1799s", "will leave in 10m unless given more gold");
    town.expect(mara, "wait 1s", REGRETS);
    assert!(town.world().mobile(fighter).is_err() && town.slots(mara) == 0);
    assert!(town.world().items_near(town.world().position_of(mara).unwrap(), 5).is_empty());
}

#[test]
fn more_gold_from_its_owner_lengthens_the_contract() {
    let (mut town, mara, fighter) = employer(1);
    town.types_all(mara, &["wait 29m", "give 1 gold to fighter"]);
    town.expect(mara, &format!("give {} gold to fighter", town.wage(fighter) - 1), "for 2 days");
    town.expect_no(mara, "wait 30m", REGRETS);
    town.expect(mara, "wait 1m", REGRETS);
}

#[test]
fn far_from_every_player_it_pays_all_periods_when_someone_comes_and_distance_ends_nothing() {
    let (mut town, mara, fighter) = employer(5);
    let wage = town.wage(fighter);
    town.types_all(mara, &["#go britain", "wait 100m"]);
    assert_eq!((held(&town, fighter), town.slots(mara)), (5 * wage, 2));
    town.types(mara, "#go sandbox");
    assert_eq!(held(&town, fighter), 2 * wage);
    town.expect_no(mara, "wait 49m", REGRETS);
    town.expect(mara, "wait 1m", REGRETS);
}

#[test]
fn an_absent_owner_learns_at_login_that_it_has_left() {
    let (mut town, mara, _) = employer(1);
    town.log_out(mara);
    town.wait("2h");
    assert!(town.log_in(mara).contains("has left your service"));
}

#[test]
fn the_period_is_a_setting() {
    let mut town = Town::with(&["ultima.pets.hire_pay_minutes=2"]);
    let mara = town.player("Mara");
    town.hireling(mara, "hire_beggar", 1);
    town.expect(mara, "#lua pet.hire_period(), pet.hire_period(it)", "120, 120");
    town.expect(mara, "wait 2m", REGRETS);
}

#[test]
fn it_always_obeys_has_no_loyalty_and_takes_no_food() {
    let (mut town, mara, fighter) = employer(25);
    town.types_all(mara, &["#set me animal_taming 0", "#add bread", "wait 11h"]);
    for (line, order) in
        [("all stay", Order::Stay), ("guard", Order::Guard), ("fighter follow me", Order::Follow(mara))]
    {
        town.types(mara, line);
        assert_eq!(town.order(fighter), order);
    }
    town.expect(mara, "give bread to fighter", "Tis crass of me");
    town.expect(mara, &format!("#lua pet.loyalty({fighter})"), "nil");
}

#[test]
fn the_archers_shoot_from_afar() {
    for kind in ["hire_ranger_archer", "hire_bard_archer"] {
        let (mut town, mara, cow) = beside("cow");
        let archer = town.hireling(mara, kind, 1);
        town.toughen(mara, cow);
        stand(&town, cow, mara, 8);
        town.world_mut(|world| combat::set_frozen(world.mobile_mut(cow).unwrap(), true));
        town.types_all(mara, &["all kill cow", "wait 1m"]);
        assert!(town.apart(archer, cow) > 4 && !town.world().mobile(cow).unwrap().hits.is_full(), "{kind}");
    }
}

#[test]
fn release_ends_the_contract_at_once_and_the_gold_is_gone() {
    let (mut town, mara, fighter) = employer(3);
    let (odo, gold) = (town.commoner("Odo"), town.purse(mara));
    let name = town.world().mobile(fighter).unwrap().name.clone();
    town.types(mara, &format!("{name} release"));
    assert_eq!((town.slots(mara), town.purse(mara)), (0, gold));
    // It has no spawn region, and would leave as a stray.
    town.world_mut(|world| world.set_timer_named(fighter.into(), "spawning.stray", None));
    town.expect_no(mara, "wait 2h", REGRETS);
    town.expect(odo, &format!("give {} gold to fighter", town.wage(fighter)), "for 1 days");
}

#[test]
fn a_killed_hirelings_corpse_holds_nothing() {
    let (mut town, mara, _) = employer(3);
    town.types(mara, "#kill fighter");
    let world = town.world();
    let left = world.items_near(world.position_of(mara).unwrap(), 5);
    assert!(left.len() == 1 && world.contents_within(left[0]).is_empty());
    assert_eq!(town.slots(mara), 0);
}

#[test]
fn one_fighter_or_paladin_in_five_is_bareheaded() {
    for kind in ["hire_fighter", "hire_paladin"] {
        let (mut town, mara, _) = beside("cat");
        town.types(mara, &format!("#add {kind} 300"));
        let world = town.world();
        let added = world.mobiles_where(world.position_of(mara).unwrap(), 2, |it| it.template == kind);
        let bareheaded = added.iter().filter(|&&id| world.worn_on(id, Layer::Helm).is_none()).count();
        assert!((40..80).contains(&bareheaded), "{kind}: {bareheaded}");
    }
}

#[test]
fn each_keeps_its_own_name_through_a_restart() {
    let mut town = Town::new();
    let names = |town: &Town| {
        in_the_pit(town, Facet::Trammel)
            .iter()
            .map(|&id| town.world().mobile(id).unwrap().full_name())
            .collect::<BTreeSet<_>>()
    };
    let before = names(&town);
    town.restart();
    assert!(before.len() > 5 && names(&town) == before);
}

#[test]
fn hire_in_the_menu_reaches_3_tiles_and_hire_by_name_6() {
    let (mut town, mara, fighter) = beside("hire_fighter");
    for (tiles, by_menu, by_name) in [(3, true, true), (4, false, true), (6, false, true), (7, false, false)] {
        stand(&town, fighter, mara, tiles);
        assert_eq!(town.choose(mara, fighter, 3006120).contains("available for hire"), by_menu, "{tiles}");
        let read = town.expect(mara, "hire fighter", "available for hire");
        assert_eq!(!read.contains("You walk up to"), by_name, "{tiles}");
    }
}

#[test]
fn hire_with_no_hireling_near_tells_where_they_wait() {
    let (mut town, mara, fighter) = beside("hire_fighter");
    town.expect_no(mara, "hire", "No hireling");
    stand(&town, fighter, mara, 7);
    town.expect(mara, "hire", "No hireling is within 6 tiles");
    town.expect_no(mara, "say I may hire someone", "No hireling");
}

#[test]
fn pay_hands_over_coins_whatever_else_is_called_gold() {
    let (mut town, mara, fighter) = beside("hire_fighter");
    town.add_item(mara, "gold_ingot 50");
    town.expect(mara, "pay fighter 20", "I thank thee");
    town.expect(mara, "pay fighter 0", "not a number that fits");
    assert_eq!(held(&town, fighter), 20);
}

#[test]
fn pets_counts_the_days_that_a_far_hireling_has_not_yet_settled() {
    let (mut town, mara, _) = employer(5);
    town.types_all(mara, &["#go britain", "wait 100m"]);
    town.expect(mara, "pets", "2 days of pay left");
    town.wait("50m");
    town.expect(mara, "pets", "out of pay");
}
