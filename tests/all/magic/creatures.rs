use liegeward_core::rules::combat::{self, state::Poison};

use super::*;

/// Whether a creature spends any mana in half a minute of fighting.
fn spends_mana(town: &mut Town, creature: MobileId, foe: MobileId) -> bool {
    assert_eq!(combat::opponent(&mobile(town, creature)), Some(foe));
    (0..30).any(|_| {
        town.wait("1s");
        !mobile(town, creature).mana.is_full()
    })
}

#[test]
fn the_mage_hireling_casts_at_what_it_is_set_on() {
    let mut town = Town::new();
    let mara = town.commoner("Mara");
    let (mage, cow) = (hireling(&mut town, mara, "hire_mage"), dummy(&mut town, mara));
    town.wait("10s");
    assert!(mobile(&town, mage).mana.is_full(), "it cast with nobody to fight");
    town.types_all(mara, &["all kill", "cow"]);
    assert!(spends_mana(&mut town, mage, cow));
    town.expect_heard(mara, "intones");
}

#[test]
fn a_wild_dragon_casts_and_a_tamed_one_does_not() {
    for is_tame in [false, true] {
        let mut town = Town::new();
        let mara = archmage(&mut town, "Mara");
        let cow = dummy(&mut town, mara);
        let dragon = if is_tame { pet(&mut town, mara, "dragon", false) } else { town.add_mobile(mara, "dragon") };
        town.world_mut(|world| combat::attack(world, dragon, cow)).unwrap();
        assert_eq!(spends_mana(&mut town, dragon, cow), !is_tame);
    }
}

#[test]
fn a_poisoned_caster_cures_itself_first() {
    let mut town = Town::new();
    let mara = town.commoner("Mara");
    let (mage, cow) = (hireling(&mut town, mara, "hire_mage"), dummy(&mut town, mara));
    town.world_mut(|world| combat::poison(world, mage, None, Poison::Lesser).and(combat::attack(world, mage, cow)))
        .unwrap();
    town.wait("2s");
    town.expect_heard(mara, "An Nox");
    assert!(!mobile(&town, mage).conditions.poisoned);
}

#[test]
fn a_lich_hurts_a_player_with_spells() {
    let mut town = Town::new();
    let mara = town.commoner("Mara");
    change(&town, mara, |mara| mara.hits = Pool::full(5000));
    let lich = town.add_mobile(mara, "lich");
    town.world_mut(|world| combat::attack(world, lich, mara)).unwrap();
    town.wait("60s");
    town.expect_heard(mara, "The lich hits you with * for");
    town.audit();
}
