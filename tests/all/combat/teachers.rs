use liegeward_core::model::Skill;
use strum::IntoEnumIterator;

use super::*;

#[test]
fn a_lesson_costs_ten_gold_a_point_up_to_30() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.add(mara, "weapons_master");
    town.expect(mara, "train swords 31", "from 0.0 up to 30.0");
    town.expect(mara, "train swords 10", "You pay 100 gold");
    town.expect(mara, "train", "Swordsmanship, up to 30 for 200 gold");
    town.types(mara, "swordsmanship");
    town.expect(mara, "30", "Your Swordsmanship is now 30.0");
    assert_eq!(count(&town, mara, "gold"), 0);
    town.expect(mara, "train swords", "The rest comes by use");
    town.audit();
}

#[test]
fn a_lesson_is_refused_whole_to_the_poor_the_locked_and_the_absent() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types_all(mara, &["#add weapons_master", "#set me bank 0", "train fencing 1", "lock polearms"]);
    town.expect(mara, "train swords 30", "cannot afford");
    town.expect(mara, "train polearms 5", "not set to rise");
    town.types(mara, "train swords");
    put(&town, mara, 12, mara);
    town.expect(mara, "5", "too far");
    assert_eq!((count(&town, mara, "gold"), mobile(&town, mara).skill(Skill::Swordsmanship).0), (290, 0));
}

#[test]
fn a_lesson_keeps_under_the_total_cap_which_characteristics_stand_outside() {
    let mut town = Town::with(&["ultima.skills.total_cap=265"]);
    let mara = town.player("Mara");
    town.add(mara, "weapons_master");
    town.expect(mara, "train swords 5", "total cap");
    town.expect(mara, "train body 25", "Your Body is now 25.0");
    town.types(mara, "lock healing down");
    town.expect(mara, "train swords 5", "Your Healing is now 25.0");
}

#[test]
fn every_skill_and_characteristic_of_an_adept_is_taught_where_a_player_is_told_in_each_capital() {
    use Skill::*;
    let common = [Tactics, Wrestling, Archery, Healing, AnimalTaming, Tracking, Swordsmanship, Alchemy, Tailoring];
    let odd = [Provocation, Stealing, Camping, Mining];
    for capital in ["jhelom", "britain", "trinsic"] {
        let mut town = Town::with(&["ultima.skills.total_cap=5000", "ultima.spawns.enabled=false"]);
        let mara = town.player("Mara");
        set(&mut town, mara, "me", &["bank 100000"]);
        for skill in Skill::iter().filter(|skill| skill.uo_id().is_none()).chain(common).chain(odd) {
            town.types_all(mara, &[&format!("#set me {} 0", skill.key()), &format!("#go {capital}_square")]);
            let told = town.expect(mara, &format!("train {}", skill.name()), "Ask the * at");
            let place = told.rsplit(" at ").next().unwrap().trim().trim_end_matches('.');
            town.types(mara, &format!("#go {place}"));
            town.expect(mara, &format!("train {} 30", skill.name()), "is now 30.0");
        }
    }
}

#[test]
fn a_shopkeeper_teaches_a_third_of_its_own_trade() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.add(mara, "baker");
    town.expect(mara, "say teach me", "Cooking, up to 26 for 260 gold");
}
