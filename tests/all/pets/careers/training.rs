//! Spending points, and what it does to slots and taming.

use super::*;

#[test]
fn the_result_is_shown_first_and_nothing_changes_until_it_is_confirmed() {
    let (mut town, mara, bess) = trainer_of("horse", 3);
    let hits = town.creature(bess).hits.max;
    town.expect(mara, "train Bess", "Hits +10, rank 1 of 5 (2 points)");
    let shown = town.expect(mara, "1", &format!("Hits * {hits} to {}", hits + 10));
    assert!(shown.contains("Points left: 6 to 4") && shown.contains("Follower slots: 1, as now"), "{shown}");
    town.expect(mara, "no", "You leave Bess as it is.");
    assert_eq!(town.creature(bess).hits.max, hits);
    town.train(mara, "Bess hits");
    assert_eq!(town.creature(bess).hits.max, hits + 10);
    town.train(mara, "bess in DAMAGE 2");
    town.expect(mara, "lore Bess", "Damage * 5-6");
    town.expect(mara, "train Bess armour", "That takes 2 training points, and Bess has 0.");
    town.expect(mara, "train Bess dancing", "cannot be trained in \"dancing\"");
}

#[test]
fn a_pet_trained_past_its_slots_takes_another_and_asks_more_taming() {
    let (mut town, mara, bess) = trainer_of("horse", 20);
    town.train(mara, "Bess hits 5");
    town.train(mara, "Bess damage 5");
    town.expect(mara, "train Bess hits", "Hits has 5 ranks");
    town.types(mara, "#set me taming 49.9");
    town.expect(mara, "train Bess str", "2 follower slots, which asks 50.0 Animal Taming. You have 49.9.");
    town.types_all(mara, &["#set me taming 50", "#set me lore 50"]);
    let shown = town.expect(mara, "train Bess str", "Follower slots: 1 to 2");
    assert!(shown.contains("asked: 29.1 to 50.0") && shown.contains("Obeys you: 100% to 70%"), "{shown}");
    town.types(mara, "yes");
    assert_eq!(town.slots(mara), 2);
    town.expect(mara, "pets", "Bess (pet, 2 slots)");

    // Releasing it sheds neither.
    town.types_all(mara, &["Bess release", "yes", "#set me taming 45"]);
    town.expect(mara, "tame horse", "You have no chance of taming this creature.");
    assert_eq!(town.career(bess).extra_slots(), 1);
}

#[test]
fn no_lesson_takes_a_pet_past_five_slots_or_its_owner_past_the_limit() {
    for (template, others, refusal) in
        [("greaterdragon", 0, "no pet can be trained past 5"), ("dragon", 2, "you have no room")]
    {
        let (mut town, mara, _) = trainer_of(template, 20);
        for _ in 0..others {
            town.pet(mara, "cat");
        }
        town.train(mara, "Bess hits 5");
        town.train(mara, "Bess damage 5");
        town.expect(mara, "train Bess armor", refusal);
    }
}

#[test]
fn an_ability_needs_its_level_its_breed_and_room() {
    let (mut town, mara, _) = trainer_of("horse", 9);
    for (lesson, refusal) in
        [("sunder", "from level 11"), ("venom", "not for a creature like Bess"), ("bloodthirst", "is a secret")]
    {
        town.expect(mara, &format!("train Bess {lesson}"), refusal);
    }
    for ability in ["maul", "Iron Hide", "challenge", "rend"] {
        town.train(mara, &format!("Bess {ability}"));
    }
    town.expect(mara, "train Bess maul", "knows Maul already");
    town.expect(mara, "train Bess evade", "no more than 4 abilities");
}

#[test]
fn only_the_owner_trains_and_the_answer_is_checked_again() {
    let (mut town, mara, bess) = trainer_of("horse", 3);
    let odo = town.commoner("Odo");
    town.expect(odo, "drill Bess hits", "no follower");
    town.expect(odo, "growth Bess", "Level 3 of 20");
    town.types(mara, "train Bess hits");
    town.as_owner(odo, "#tame Bess to Odo");
    town.expect(mara, "yes", "Bess is not your pet.");
    assert_eq!(town.career(bess).points_spent(), 0);
}

#[test]
fn training_calls_off_a_trade_of_the_pet() {
    let (mut town, mara, _) = trainer_of("horse", 3);
    let odo = town.commoner("Odo");
    town.types_all(mara, &["Bess transfer", "Odo"]);
    town.types(odo, "trade Mara");
    town.train(mara, "Bess hits");
    town.expect_heard(odo, "The trade with Mara is off.");
}

#[test]
fn a_career_lasts_through_stable_restart_transfer_and_death() {
    let (mut town, mara, bess) = trainer_of("horse", 12);
    town.types_all(mara, &["#set Bess colour golden", "#set Bess trait hardy"]);
    for lesson in ["Bess hits 5", "Bess strength 5", "Bess maul"] {
        town.train(mara, lesson);
    }
    let kept = |town: &Town, id| {
        let pet = town.creature(id);
        let pools = [pet.hits.max, pet.stamina.max, pet.mana.max];
        serde_json::json!([pet.stats, pools, pet.skills, pet.hue, pet.sex, pet.career, pet.breeding])
    };
    let before = kept(&town, bess);
    town.expect(mara, "stable Bess", "has been stabled");
    town.restart();
    town.types(mara, "claim");

    let odo = town.player("Odo");
    town.types_all(odo, &["#set me taming 100", "#set me lore 100", "#set me bank 5000"]);
    town.types_all(mara, &["Bess transfer", "Odo", "accept"]);
    town.types(odo, "accept");
    assert_eq!((town.slots(odo), kept(&town, bess)), (2, before.clone()));

    // What a blessing added does not stay.
    let bless = format!("#lua mobile.modify({bess}, 'blessing', {{ strength = 40 }})");
    town.types_all(odo, &["#set Bess bonded true", &bless, "#kill Bess"]);
    town.restart();
    let raised = town.raise(odo);
    assert_ne!(raised, bess);
    assert_eq!((town.slots(odo), kept(&town, raised)), (2, before));
    town.audit();
}
