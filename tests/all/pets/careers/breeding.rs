//! Heredity, pedigrees and rare variants.

use liegeward_core::rules::careers::{self, state::Attribute};

use super::*;

fn strength_at_birth(town: &Town, id: MobileId) -> u32 {
    careers::born_with(&town.world(), &town.creature(id), Attribute::Strength)
}

/// Where the young are grown at once.
fn stud_farm(template: &str, level: u32) -> (Town, MobileId, MobileId) {
    trainer_in(Town::with(&["ultima.stable.breeding_days=0"]), template, level)
}

fn rest(town: &Town, parents: &[MobileId]) {
    for &parent in parents {
        town.world_mut(|world| pets::end_rest(world, parent)).ok();
    }
}

#[test]
fn every_creature_that_can_be_tamed_is_of_a_family() {
    let content = crate::town::built_in_content();
    let without: Vec<_> = content.taming.creatures.keys().filter(|id| content.taming.breed_of(id).is_none()).collect();
    assert!(without.is_empty(), "{without:?}");
}

#[test]
fn the_young_inherit_what_their_parents_were_born_with_and_not_what_they_earned() {
    let (mut town, mara, bess) = trainer_of("grizzlybear", 20);
    town.train(mara, "Bess strength 5");
    let mate = town.pet(mara, "grizzlybear");
    town.pet(mara, "horse");
    town.types(mara, &format!("#lua mobile.modify({mate}, 'blessing', {{ strength = 90 }})"));
    let mean = (strength_at_birth(&town, bess) + strength_at_birth(&town, mate)) / 2;
    assert!((126..=155).contains(&mean), "{mean}");
    town.expect(mara, "breed Bess with horse", "two others of one family");
    town.expect(mara, "breed Bess", "for 200 gold");
    town.expect(mara, "1", "A fine cub!");
    let cub = pets::stabled(&town.world(), mara)[0];
    assert!(strength_at_birth(&town, cub).abs_diff(mean) <= mean / 10 + 1);
    assert_eq!((town.career(cub).level(), town.career(cub).generation()), (1, 1));
    town.expect(mara, "pedigree cub", ".- Bess");
}

#[test]
fn traits_and_colours_are_handed_on_about_as_often_as_the_templates_say() {
    let (mut town, mara, bess) = stud_farm("horse", 1);
    let mate = town.pet(mara, "horse");
    town.types_all(mara, &["#set Bess colour golden", "#set Bess trait noble"]);
    let (mut golden, mut noble) = (0, 0);
    for _ in 0..100 {
        let foal = town.young_of(mara, "");
        let career = town.career(foal);
        if career.colour().is_some_and(|it| it == "golden") {
            assert_eq!((town.creature(foal).name.as_str(), town.creature(foal).hue), ("a golden horse", 2213));
            golden += 1;
        }
        noble += career.traits().iter().filter(|it| *it == "noble").count();
        town.world_mut(|world| world.remove_mobile(foal, liegeward_core::model::LedgerReason::STAFF)).unwrap();
        rest(&town, &[bess, mate]);
    }
    assert!((30..=60).contains(&golden) && (45..=75).contains(&noble), "{golden} {noble}");
}

#[test]
fn a_pedigree_goes_back_to_the_grandparents_and_kin_breed_no_better_than_their_mean() {
    let (mut town, mara, bess) = stud_farm("horse", 1);
    let mate = town.pet(mara, "horse");
    town.types(mara, "rename it Dobbin");
    let foal = town.young_of(mara, "Bess with Dobbin");
    town.types_all(mara, &["claim", &format!("rename {foal} Star")]);
    rest(&town, &[bess, mate]);
    town.expect(mara, "breed Star and Bess", "who are kin");
    let mean = (strength_at_birth(&town, bess) + strength_at_birth(&town, foal)).div_ceil(2);
    let second = town.young_of(mara, "Star and Bess");
    assert!(strength_at_birth(&town, second) <= mean);
    town.types_all(mara, &["claim", &format!("rename {second} Comet"), "#remove Dobbin"]);
    town.restart();
    let read = town.expect(mara, "pedigree Comet", "Comet horse, generation 2, stock");
    let tree: Vec<_> = read.lines().skip(1).take(5).map(|line| line.split("  horse").next().unwrap()).collect();
    assert_eq!(tree, ["  .- Bess", "  Comet", "  |  .- Bess", "  '- Star", "     '- Dobbin"], "{read}");
}

#[test]
fn no_line_passes_the_ceiling() {
    let (mut town, mara, bess) = stud_farm("horse", 1);
    let mate = town.pet(mara, "horse");
    town.types_all(mara, &["#set Bess strength 900", &format!("#set {mate} strength 900")]);
    let foal = town.young_of(mara, "");
    assert_eq!((strength_at_birth(&town, bess), strength_at_birth(&town, foal)), (900, 98 * 3 / 2));
}

#[test]
fn breeding_and_claiming_cannot_grow_a_herd_without_end() {
    let (mut town, mara, _) = stud_farm("horse", 1);
    town.pet(mara, "horse");
    for _ in 0..13 {
        town.young_of(mara, "");
        town.types(mara, "claim");
        rest(&town, &town.creature(mara).owned);
    }
    town.expect(mara, "breed", "You keep 15 creatures");
}

#[test]
fn a_few_wild_creatures_are_rare_unless_the_shard_says_no() {
    let rare = |town: Town| {
        let world = town.world();
        let wild = world.all_mobiles().iter().filter(|it| world.content.taming.creatures.contains_key(&it.template));
        let wild: Vec<_> = wild.collect();
        let coloured: Vec<_> = wild.iter().filter(|it| it.career().colour().is_some()).collect();
        assert!(coloured.iter().all(|it| it.career().traits().len() == 2 && it.hue != 0));
        coloured.len() * 1000 / wild.len()
    };
    let thousandths = rare(Town::new());
    assert!((5..50).contains(&thousandths), "{thousandths}");
    assert_eq!(rare(Town::with(&["ultima.careers.rare_variants=false"])), 0);
}
