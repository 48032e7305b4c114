use liegeward_core::rules::combat;

use super::*;

#[test]
fn bless_does_not_stack_and_wears_off_after_a_restart() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    let figures = |town: &Town| {
        let mara = mobile(town, mara);
        (mara.stats, mara.hits.max, mara.mana.max)
    };
    let before = figures(&town);
    town.types_all(mara, &["cast bless me", "cast bless me"]);
    town.restart();
    town.expect(mara, "status", "under Bless");
    assert_eq!((figures(&town).0.strength, figures(&town).2), (before.0.strength + 13, before.2 + 13));
    town.wait("145s");
    town.expect_heard(mara, "Bless wears off.");
    assert_eq!(figures(&town), before);
}

#[test]
fn a_curse_leaves_each_stat_a_point_and_gives_back_what_it_took() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    let cow = dummy(&mut town, mara);
    change(&town, cow, |cow| (cow.stats.strength, cow.stats.intelligence) = (30, 5));
    let before = mobile(&town, cow).stats;
    town.types(mara, "cast curse cow");
    assert_eq!((mobile(&town, cow).stats.strength, mobile(&town, cow).stats.intelligence), (17, 1));
    town.wait("145s");
    assert_eq!(mobile(&town, cow).stats, before);
}

#[test]
fn paralysis_holds_until_a_wound_or_its_time() {
    let mut town = Town::new();
    let (mara, odo) = mages_on_felucca(&mut town);
    town.types(mara, "5 east");
    town.types(mara, "cast paralyze Odo");
    town.expect(odo, "north", "frozen");
    town.expect(odo, "cast heal me", "frozen");
    town.types(mara, "cast magic arrow Odo");
    assert!(!mobile(&town, odo).conditions.frozen);
    town.types(mara, "cast paralyze Odo");
    town.restart();
    assert!(mobile(&town, odo).conditions.frozen);
    town.wait("32s");
    assert!(!mobile(&town, odo).conditions.frozen);
}

#[test]
fn invisibility_shakes_off_a_foe_until_the_next_step() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    let cow = dummy(&mut town, mara);
    town.world_mut(|world| combat::attack(world, cow, mara)).unwrap();
    town.types(mara, "cast invisibility me");
    assert!(mobile(&town, mara).conditions.hidden);
    assert_eq!(combat::opponent(&mobile(&town, cow)), None);
    town.expect(mara, "2 north", "revealed");
    town.expect_no(mara, "status", "Invisibility");
}

#[test]
fn gift_of_life_raises_a_bonded_pet_once() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    pet(&mut town, mara, "dog", false);
    town.expect(mara, "cast gift of life dog", "yourself or a bonded pet");
    let horse = pet(&mut town, mara, "horse", true);
    let half = mobile(&town, horse).hits.max / 2;
    town.expect(mara, "cast gift of life horse", "takes hold of the horse");
    town.restart();
    town.as_owner(mara, "#kill horse");
    town.wait("4s");
    town.expect(mara, "yes", "returns to life");
    let raised = mobile(&town, newest_follower(&town, mara));
    assert_eq!((raised.template.as_str(), raised.hits.now), ("horse", half));
    assert!(raised.service.unwrap().is_bonded());
    town.as_owner(mara, "#kill horse");
    town.wait("5s");
    assert!(!town.heard(mara).contains("Gift of Life"));
}

#[test]
fn gift_of_life_raises_its_caster_only_while_it_lasts() {
    for (wait, lives) in [("9m", true), ("11m", false)] {
        let mut town = Town::new();
        let mara = archmage(&mut town, "Mara");
        town.types(mara, "cast gift of life me");
        town.wait(wait);
        town.as_owner(mara, "#kill me");
        town.wait("4s");
        town.types(mara, "yes");
        let hits = mobile(&town, mara).hits;
        assert_eq!(hits.now, if lives { hits.max / 2 } else { 0 });
        town.audit();
    }
}

#[test]
fn gift_of_renewal_heals_five_times() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    let mut read = town.types(mara, "cast gift of renewal me");
    town.wait("20s");
    read += &town.heard(mara);
    assert_eq!(read.matches("You heal yourself").count(), 5);
}
