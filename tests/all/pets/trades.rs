//! Hirelings who wear their owner's gear, bandage and play.

use liegeward_core::{
    model::{ItemId, ItemPlace, Layer},
    protocol::Destination,
    rules::goods,
};

use super::*;

fn employer_of(template: &str) -> (Town, MobileId, MobileId) {
    employer_in(Town::new(), template)
}

fn employer_in(mut town: Town, template: &str) -> (Town, MobileId, MobileId) {
    let mara = town.player("Mara");
    let hireling = town.hireling(mara, template, 2);
    (town, mara, hireling)
}

impl Town {
    fn worn(&self, who: MobileId) -> Vec<ItemId> {
        let mut worn = self.world().mobile(who).unwrap().worn.clone();
        let is_dress = |place| matches!(place, ItemPlace::Worn(_, layer) if Layer::is_dress(layer));
        worn.retain(|&item| is_dress(self.world().item(item).unwrap().place));
        worn.sort();
        worn
    }

    fn hits(&self, who: MobileId) -> u16 {
        self.world().mobile(who).unwrap().hits.now
    }

    fn bandages(&self, who: MobileId) -> u64 {
        goods::count(&self.world(), who, "bandage")
    }
}

#[test]
fn a_hireling_fights_with_its_owners_weapon_and_takes_up_its_own_again() {
    let (mut town, mara, paladin) = employer_of("hire_paladin");
    let (own_kit, damage) =
        (town.worn(paladin), |town: &Town| combat::damage_range(&town.world(), town.world().mobile(paladin).unwrap()));
    let own_damage = damage(&town);
    let hammer = town.add_item(mara, "war_hammer");
    town.expect(mara, "give hammer to paladin", "takes up the war hammer");
    assert!(town.worn(paladin).contains(&hammer) && damage(&town).1 > own_damage.1);

    let axe = town.add_item(mara, "battle_axe");
    town.expect(mara, "give axe to paladin", "hands back the war hammer");
    town.restart();
    town.expect(mara, "paladin undress", "hands back your gear");
    assert!(town.world().carries(mara, hammer) && town.world().carries(mara, axe));
    assert_eq!((town.worn(paladin), damage(&town)), (own_kit, own_damage));
    town.expect(mara, "paladin undress", "wears nothing of yours");
}

#[test]
fn gear_comes_back_however_the_contract_ends_and_the_hirelings_own_never_does() {
    for ending in ["paladin release", "#kill paladin", "wait 61m"] {
        let (mut town, mara, _) = employer_of("hire_paladin");
        let tunic = town.add_item(mara, "chainmail_tunic");
        town.types_all(mara, &["give tunic to paladin", ending]);
        assert!(town.world().carries(mara, tunic), "{ending}");
        assert_eq!(goods::count(&town.world(), mara, "plate_chest"), 0, "{ending}");
        town.audit();
    }
}

#[test]
fn only_the_owner_drags_gear_on_and_off_and_only_what_was_lent() {
    let (mut town, mara, paladin) = employer_of("hire_paladin");
    let (odo, own_kit) = (town.commoner("Odo"), town.worn(paladin));
    let (lent, unwanted) = (town.add_item(mara, "katana"), town.add_item(odo, "katana"));
    let drag = |item, to| Command::Move { item, amount: None, to };
    town.command(odo, drag(unwanted, Destination::Wear(paladin)));
    town.command(mara, drag(lent, Destination::Wear(paladin)));
    town.command(odo, drag(lent, Destination::Mobile(odo)));
    for &item in &own_kit {
        town.command(mara, drag(item, Destination::Mobile(mara)));
        assert_eq!(town.world().holder(item), Some(paladin));
    }
    assert!(town.worn(paladin).contains(&lent) && town.world().carries(odo, unwanted));
    town.command(mara, drag(lent, Destination::Mobile(mara)));
    assert_eq!(town.worn(paladin), own_kit);
}

#[test]
fn a_paladin_bandages_people_and_a_ranger_animals_while_the_bandages_last() {
    for (kind, tends_people) in [("paladin", true), ("ranger", false)] {
        let (mut town, mara, healer) = employer_of(&format!("hire_{kind}"));
        let horse = town.pet(mara, "horse");
        town.types_all(mara, &["horse stay", "#set horse hits 5", "#set me hits 10", "5n", "wait 10s"]);
        assert!(town.hits(mara) < 15 && town.hits(horse) < 10, "{kind}");

        town.expect(mara, &format!("give 6 bandages to {kind}"), "I will bind thy wounds");
        town.wait("30s");
        assert_eq!((town.hits(mara) > 30, town.hits(horse) > 15), (tends_people, !tends_people), "{kind}");
        assert!(town.bandages(healer) < 6, "{kind}");
    }
}

#[test]
fn a_paladin_bandages_its_owners_party_and_no_stranger() {
    let (mut town, mara, _) = employer_of("hire_paladin");
    let pia = town.player("Pia");
    town.types(pia, "#set me hits 10");
    town.types_all(mara, &["give 6 bandages to paladin", "wait 20s"]);
    assert!(town.hits(pia) < 20);
    town.types(mara, "party invite Pia");
    town.types_all(pia, &["party accept", "wait 20s"]);
    assert!(town.hits(pia) > 30);
}

#[test]
fn one_with_no_skill_takes_no_bandages() {
    let (mut town, mara, fighter) = employer_of("hire_fighter");
    town.expect(mara, "give 5 bandages to fighter", "Tis crass of me");
    assert_eq!(town.bandages(fighter), 0);
}

#[test]
fn a_bard_weakens_one_foe_sets_two_on_each_other_and_calms_the_one_that_would_kill() {
    for (foes, hits, song) in [(1, 5000, "falters"), (2, 5000, "turns on its fellow"), (1, 1000, "grows calm")] {
        let (mut town, mara, bard) = employer_of("hire_bard");
        town.toughen(mara, bard);
        town.types_all(mara, &["#set me max_hits 5000", &format!("#set me hits {hits}")]);
        town.world_mut(|world| combat::set_frozen(world.mobile_mut(mara).unwrap(), true));
        for _ in 0..foes {
            let bull = town.add_mobile(mara, "bull");
            town.set_on(bull, mara);
        }
        town.expect(mara, "wait 40s", song);
    }
}

#[test]
fn a_shard_can_turn_gear_and_trades_off() {
    let settings = ["ultima.pets.hireling_gear=false", "ultima.pets.hireling_trades=false"];
    let (mut town, mara, _) = employer_in(Town::with(&settings), "hire_paladin");
    town.add(mara, "katana");
    town.expect(mara, "give katana to paladin", "Tis crass of me");
    town.expect(mara, "give bandage to paladin", "Tis crass of me");
}
