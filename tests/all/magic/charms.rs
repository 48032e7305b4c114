//! Spells that lie on someone: stats, armour, sight, reflection, shapes and disguises.

use liegeward_core::{
    model::{Notoriety, Stats},
    protocol::{Query, View},
};

use super::*;

fn darkness(town: &Town, player: MobileId) -> u8 {
    town.world().online_state(player).unwrap().light.unwrap()
}

#[test]
fn six_spells_each_shift_one_stat_and_put_it_back() {
    for (spell, shift) in [
        ("strength", [13, 0, 0]),
        ("agility", [0, 13, 0]),
        ("cunning", [0, 0, 13]),
        ("weaken", [-13, 0, 0]),
        ("clumsy", [0, -13, 0]),
        ("feeblemind", [0, 0, -13]),
    ] {
        let mut town = Town::new();
        let mara = archmage(&mut town, "Mara");
        let cow = dummy(&mut town, mara);
        change(&town, cow, |cow| cow.stats = Stats { strength: 50, dexterity: 50, intelligence: 50 });
        let shifts = |town: &Town| {
            let stats = mobile(town, cow).stats;
            [stats.strength, stats.dexterity, stats.intelligence].map(|stat| i32::from(stat) - 50)
        };
        town.types(mara, &format!("cast {spell} cow"));
        assert_eq!(shifts(&town), shift, "{spell}");
        town.wait("145s");
        assert_eq!(shifts(&town), [0; 3], "{spell}");
    }
}

#[test]
fn night_sight_lifts_the_dark_while_it_lasts() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    while darkness(&town, mara) == 0 {
        assert!(town.world().now().seconds() < 86_400.0, "night never falls");
        town.wait("10m");
    }
    town.types(mara, "cast night sight me");
    assert_eq!(darkness(&town, mara), 0);
    town.as_owner(mara, "#kill me");
    assert!(darkness(&town, mara) > 0);
}

#[test]
fn protection_adds_armour_once_and_status_says_for_how_long() {
    let mut town = Town::new();
    let (mara, odo) = (archmage(&mut town, "Mara"), town.commoner("Odo"));
    let armor = |town: &Town, id| combat::armor(&town.world(), &mobile(town, id));
    let before = [armor(&town, mara), armor(&town, odo)];
    town.expect(mara, "cast protection me", "You are now protected.");
    town.expect(mara, "status", "protected for 2m 24s");
    assert_eq!([armor(&town, mara), armor(&town, odo)], [before[0] + 12, before[1]]);
    town.types(mara, "cast arch protection here");
    assert_eq!([armor(&town, mara), armor(&town, odo)], before.map(|armor| armor + 12));
    town.wait("145s");
    assert_eq!([armor(&town, mara), armor(&town, odo)], before);
}

#[test]
fn reactive_armor_returns_part_of_a_blow_even_after_a_restart() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    town.types(mara, "cast reactive armor me");
    town.restart();
    change(&town, mara, |mara| mara.hits = Pool::full(5000));
    town.add(mara, "orc");
    town.wait("30s");
    town.expect_heard(mara, "reactive armor*orc");
    town.wait("60s");
    assert!(mobile(&town, mara).attached_scripts.is_empty());
}

#[test]
fn magic_reflection_turns_one_spell_on_its_caster() {
    let mut town = Town::new();
    let (mara, odo) = mages_on_felucca(&mut town);
    town.types_all(odo, &["5 east", "cast magic reflection"]);
    town.expect(mara, "cast fireball Odo", "Odo turns your Fireball back on you!");
    assert!(!mobile(&town, mara).hits.is_full() && mobile(&town, odo).hits.is_full());
    assert!(mobile(&town, mara).fighter.is_criminal() && !mobile(&town, odo).fighter.is_criminal());
    town.types(mara, "cast fireball Odo");
    assert!(!mobile(&town, odo).hits.is_full());
}

#[test]
fn mana_vampire_moves_as_much_mana_as_fits() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    let cow = dummy(&mut town, mara);
    change(&town, cow, |cow| cow.mana = Pool::full(100));
    town.expect(mara, "cast mana vampire cow", "You drain 40 mana.");
    assert_eq!([mobile(&town, mara).mana.now, mobile(&town, cow).mana.now], [500, 60]);
}

#[test]
fn polymorph_changes_the_body_but_not_the_name_and_keeps_its_bearer_on_foot() {
    let mut town = Town::new();
    let (mara, odo) = (archmage(&mut town, "Mara"), town.commoner("Odo"));
    let looks = |town: &Town| (mobile(town, mara).body, mobile(town, mara).hue);
    let own = looks(&town);
    pet(&mut town, mara, "horse", false);
    town.expect(mara, "mount horse", "You mount");
    town.expect(mara, "cast polymorph wolf", "dismount first");
    town.types(mara, "dismount");
    town.expect(mara, "cast polymorph Odo", "You know no such shape. There is a chicken");
    town.types(mara, "cast polymorph into wolf");
    town.expect_heard(odo, "Mara takes the shape of a wolf.");
    town.expect(odo, "look", "Mara (in the shape of a wolf)");
    town.expect(mara, "mount horse", "cannot ride in that shape");
    town.expect(mara, "cast polymorph", "Which shape?");
    town.types(mara, "1");
    town.restart();
    assert_eq!(looks(&town), (0xD0, 0));
    town.wait("145s");
    assert_eq!(looks(&town), own);
    town.types_all(mara, &["cast polymorph ogre", "cast polymorph me"]);
    assert_eq!(looks(&town), own);
}

#[test]
fn one_who_dies_in_another_shape_leaves_their_own_corpse_and_rises_as_they_were() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    let own = mobile(&town, mara);
    town.types(mara, "cast polymorph troll");
    town.as_owner(mara, "#kill me");
    let corpse = town.world().items_near(own.position, 0)[0];
    assert_eq!(combat::corpse_of(&town.world(), corpse).unwrap().pose().0, own.body);
    town.world_mut(|world| combat::resurrect(world, mara)).unwrap();
    assert_eq!((mobile(&town, mara).body, mobile(&town, mara).hue), (own.body, own.hue));
}

#[test]
fn incognito_shows_a_stranger_of_the_same_colour() {
    let mut town = Town::new();
    let (mara, odo) = (archmage(&mut town, "Mara"), town.commoner("Odo"));
    town.types(mara, "cast incognito");
    town.as_owner(mara, "#set me criminal 1");
    for line in ["look", "look stranger"] {
        assert!(!town.expect(odo, line, "a stranger").contains("Mara"), "{line}");
    }
    let Some(View::Mobile(look)) = town.query(odo, Query::Mobile(mara)) else { panic!("she is not in view") };
    assert_eq!((look.name.as_str(), look.pose.notoriety), ("a stranger", Notoriety::Criminal));
    assert!(matches!(town.query(odo, Query::Health(mara)), Some(View::Health { name, .. }) if name == "a stranger"));
    town.restart();
    town.expect(odo, "tell Mara hello", "You tell Mara");
}

#[test]
fn a_word_a_spell_or_a_blow_ends_a_disguise() {
    for line in ["say boo", "cast bless me", "kill cow"] {
        let mut town = Town::new();
        let (mara, odo) = (archmage(&mut town, "Mara"), town.commoner("Odo"));
        dummy(&mut town, mara);
        town.types_all(mara, &["cast incognito", line]);
        town.wait("5s");
        town.expect(odo, "look", "Mara");
    }
}

#[test]
fn a_blessing_is_held_back_from_one_who_turns_criminal_while_it_is_spoken() {
    let mut town = Town::new();
    let (mara, odo) = mages_on_felucca(&mut town);
    start(&mut town, mara, "cast bless Odo");
    town.world_mut(|world| combat::set_criminal(world, odo, true)).unwrap();
    town.wait("2s");
    town.expect_heard(mara, "has become a crime");
    assert!(!mobile(&town, mara).fighter.is_criminal() && !mobile(&town, odo).caster.is_under("bless"));
}
