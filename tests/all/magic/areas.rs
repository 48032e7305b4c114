//! Spells that fall on an area, and those that send summons away.

use super::*;

fn hits_lost(town: &Town, id: MobileId) -> u16 {
    let hits = mobile(town, id).hits;
    hits.max - hits.now
}

#[test]
fn a_hostile_area_spell_falls_on_every_foe_and_on_no_innocent_or_follower() {
    let spells = ["chain lightning", "meteor swarm", "earthquake", "mass curse"];
    for (facet, spell) in on_both_facets(&spells) {
        let mut town = Town::new();
        let (mara, odo) = (archmage(&mut town, "Mara"), town.commoner("Odo"));
        meet_on(&mut town, facet, [mara, odo]);
        let dogs = [pet(&mut town, mara, "dog", false), pet(&mut town, odo, "dog", false)];
        town.expect(mara, &format!("cast {spell} here"), "No foe is near enough");
        let cows = [dummy(&mut town, mara), dummy(&mut town, mara), dummy(&mut town, mara)];
        let is_struck = |town: &Town, id| hits_lost(town, id) > 0 || mobile(town, id).caster.is_under("curse");
        for id in cows.into_iter().chain(dogs) {
            put(&town, id, place(&town, mara));
        }
        town.types(mara, &format!("cast {spell} here"));
        assert_eq!(cows.map(|cow| is_struck(&town, cow)), [true; 3], "{facet} {spell}");
        assert_eq!([mara, odo, dogs[0], dogs[1]].map(|id| is_struck(&town, id)), [false; 4], "{facet} {spell}");
        assert!(!mobile(&town, mara).fighter.is_criminal());
    }
}

#[test]
fn a_storm_is_shared_among_a_crowd() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    let cows: Vec<_> = (0..8).map(|_| dummy(&mut town, mara)).collect();
    for &cow in &cows {
        put(&town, cow, place(&town, mara).offset(5, 0).unwrap());
    }
    town.types(mara, "cast chain lightning 5 east");
    let total: u16 = cows.iter().map(|&cow| hits_lost(&town, cow)).sum();
    assert!((100..=210).contains(&total), "{total}");
}

#[test]
fn arch_cure_cures_friends_and_passes_over_outlaws_and_beasts() {
    let mut town = Town::new();
    let (mara, odo, rob) = (archmage(&mut town, "Mara"), town.commoner("Odo"), town.commoner("Rob"));
    town.expect(mara, "cast arch cure here", "no poison to cure");
    let cow = dummy(&mut town, mara);
    town.as_owner(rob, "#set me criminal 1");
    for id in [mara, odo, rob, cow] {
        town.as_owner(mara, &format!("#set {} poison lesser", id.0));
    }
    town.types(mara, "cast arch cure here");
    assert_eq!([mara, odo, rob, cow].map(|id| mobile(&town, id).conditions.poisoned), [false, false, true, true]);
}

#[test]
fn reveal_finds_the_hidden_on_felucca_and_no_player_on_trammel() {
    for (facet, is_found) in [("felucca", true), ("trammel", false)] {
        let mut town = Town::new();
        let (mara, odo) = (archmage(&mut town, "Mara"), archmage(&mut town, "Odo"));
        meet_on(&mut town, facet, [mara, odo]);
        town.types(odo, "cast invisibility me");
        town.expect(mara, "cast reveal 3 north", if is_found { "You find Odo" } else { "You find nobody" });
        let odo = mobile(&town, odo);
        assert_eq!([odo.conditions.hidden, odo.caster.is_under("invisibility")], [!is_found; 2]);
    }
}

#[test]
fn dispel_sends_away_a_summon_and_nothing_else() {
    let mut town = Town::new();
    let (mara, odo) = (archmage(&mut town, "Mara"), archmage(&mut town, "Odo"));
    town.types(odo, "cast earth elemental");
    town.expect(mara, "cast dispel elemental", "On Trammel");
    town.expect(mara, "cast mass dispel here", "no summon there that you can dispel");
    town.expect(odo, "cast dispel elemental", "fades away");
    let dog = pet(&mut town, odo, "dog", false);
    town.expect(odo, "cast dispel dog", "no summon there");
    assert_eq!(mobile(&town, odo).owned, [dog]);
}

#[test]
fn mass_dispel_sends_away_an_outlaws_summons() {
    let mut town = Town::new();
    let (mara, odo) = mages_on_felucca(&mut town);
    town.types_all(odo, &["cast earth elemental", "cast earth elemental", "all stay"]);
    town.as_owner(odo, "#set me criminal 1");
    assert_eq!(mobile(&town, odo).owned.len(), 2);
    for summon in mobile(&town, odo).owned {
        set_skill(&town, summon, Skill::ResistingSpells, 0);
    }
    town.types(mara, "cast mass dispel Odo");
    assert_eq!(mobile(&town, odo).owned, []);
}
