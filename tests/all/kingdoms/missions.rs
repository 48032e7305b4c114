use super::*;

const ERRAND: &str = r#"
[[mission]]
id = "errand"
name = "An errand"
briefing = "Off you go."
reward = { gold = 7, items = { pear = 2 } }
steps = [
  { talk = "banker", text = "Greet a banker." },
  { bring = "nuts", count = 3, to = "baker", text = "Take nuts to a baker." },
  { slay = ["rat"], count = 2, text = "Slay rats." },
  { reach = ["jhelom_bank"], text = "Go to the bank." },
]

[[mission]]
id = "chore"
name = "A chore"
briefing = "One log, please."
steps = [{ bring = "log", text = "Bring a log." }]
"#;

fn with_mission(name: &str) -> (Court, MobileId) {
    court_in(Town::plan().file("templates/data/missions_test.toml", ERRAND), &["start a mission", "Any work", name])
}

const ASK: &[&str] = &["talk to Odo", "any work"];

fn slays(court: &mut Court, killer: MobileId, template: &str) -> String {
    let pia = court.pia;
    let prey = court.add_mobile(pia, template);
    court.world_mut(|world| liegeward_core::rules::combat::kill(world, prey, Some(killer))).unwrap();
    court.heard(pia)
}

/// Asks the guide in Jhelom's square.
fn sees_the_guide(court: &mut Court, subject: &str, words: &str) {
    let pia = court.pia;
    court.as_owner(pia, "#go jhelom_square");
    court.plays(pia, &["talk to guide", subject], words);
}

#[test]
fn talk_bring_slay_and_reach_are_done_in_order_followed_in_the_journal_and_rewarded() {
    let (mut court, pia) = with_mission("an errand");
    court.expect(pia, "journal", "You are on no mission");
    court.plays(pia, ASK, "Off you go.*Mission begun: An errand");
    assert!(!slays(&mut court, pia, "rat").contains("Slay"));
    court.plays(pia, ASK, "Odo says, \"Greet a banker.");
    for what in ["banker", "baker", "nuts 2"] {
        court.add(pia, what);
    }
    court.expect(pia, "talk to banker", "Take nuts to a baker");
    court.expect(pia, "give nuts to baker", "You need 3 * and have 2");
    court.add(pia, "nuts 2");
    court.expect(pia, "give nuts to baker", "You hand 3");
    assert_eq!(court.count(pia, "nuts"), 1);
    assert!(!slays(&mut court, pia, "cat").contains("Slay"));
    slays(&mut court, pia, "rat");
    court.restart();
    court.expect(pia, "journal", "An errand, step 3 of 4: Slay rats. (1 of 2)");
    let dog = court.add_mobile(pia, "dog");
    court.as_owner(pia, "#tame dog");
    assert!(slays(&mut court, dog, "rat").contains("Go to the bank"), "a pet's kill counts");
    let before = court.bank(pia);
    assert!(court.as_owner(pia, "#go jhelom_bank").contains("Mission complete: An errand"));
    assert_eq!((court.bank(pia) - before, court.count(pia, "pear")), (7, 2));
    court.expect(pia, "journal", "Done: An errand");
    court.audit();
}

#[test]
fn removing_the_task_deletes_the_record_of_who_performed_its_mission() {
    let (mut court, pia) = with_mission("a chore");
    let una = court.commoner("Una");
    court.add(pia, "log");
    court.plays(pia, &[ASK, &["give log to Odo"], ASK].concat(), "already done that mission");
    court.plays(una, ASK, "Mission begun");
    let gil = court.gil;
    court.plays(gil, &["talk to Odo", "remove a task", "any work"], "forgets");
    court.expect_heard(una, "called off");
    assert!(!court.world().tables.missions.has_performers());
    court.instructs(&["start a mission", "Any work", "a chore"]);
    court.plays(pia, ASK, "Mission begun");
}

#[test]
fn a_character_that_is_erased_leaves_no_record_with_a_task() {
    let (mut court, pia) = court(&["start a mission", "Any work", "to market"]);
    court.plays(pia, ASK, "Mission begun");
    court.log_out(pia);
    court.world_mut(|world| liegeward_core::rules::characters::delete(world, pia)).unwrap();
    assert!(!court.world().tables.missions.has_performers());
}

#[test]
fn a_subject_is_a_hundred_characters_at_most() {
    let (mut court, _) = court(&["start a mission", &"a".repeat(100), "to market"]);
    let lines = ["#add task_instruction", "give instruction to Odo", "start a mission", &"a".repeat(101)];
    let gil = court.gil;
    court.plays(gil, &lines, "100 characters at most");
}

#[test]
fn a_repeatable_mission_is_offered_again_after_its_rest() {
    let (mut court, pia) = court_in(quiet(), &["start a mission", "Any work", "winter stores"]);
    court.add(pia, "log 20");
    court.plays(pia, &[ASK, ASK].concat(), "Your reward is a holiday coin");
    court.plays(pia, ASK, "again in 21h");
    court.wait("21h");
    court.plays(pia, &[ASK, ASK].concat(), "Mission complete");
    assert_eq!((court.count(pia, "holiday_coin"), court.count(pia, "log")), (2, 0));
}

#[test]
fn a_mission_can_be_abandoned_and_begun_again() {
    let (mut court, pia) = court(&["start a mission", "Any work", "to market"]);
    court.expect(pia, "abandon market", "no mission called");
    court.plays(pia, &[ASK, &["abandon market"], ASK].concat(), "You abandon the mission \"To market\".*Mission begun");
}

#[test]
fn a_faulty_mission_is_refused_with_its_cause() {
    for (step, cause) in [
        ("slay = ['ratt']", "did you mean `rat`"),
        ("deed = 'juggle'", "the deeds are hire"),
        ("talk = 'giver', bring = 'log'", "a step has one of"),
        ("bring = 'ale'", "cannot deal in a liquid"),
    ] {
        let text = format!("[[mission]]\nid = 'x'\nname = 'X'\nbriefing = 'Go.'\nsteps = [{{ text = 'Do.', {step} }}]");
        let fault = Town::plan().file("templates/data/missions_x.toml", &text).fault();
        assert!(fault.contains(cause) && fault.contains("missions_x.toml:5"), "{fault}");
    }
}

#[test]
fn the_guide_teaches_hiring_taming_feeding_and_stabling() {
    let (mut court, pia) = court(&["kingdom official"]);
    for subject in ["sword for hire", "four legs", "roof"] {
        sees_the_guide(&mut court, subject, "Mission begun");
    }
    court.as_owner(pia, "#go sandbox");
    for what in ["hire_fighter", "apple 3", "horse"] {
        court.add(pia, what);
    }
    court.expect(pia, "give 30 gold to fighter", "Tell the guide");
    court.staff("#set Pia animal_taming 100");
    court.plays(pia, &["tame horse"], "You start");
    court.wait("13s");
    court.expect(pia, "give 1 apple to horse", "Show the guide");
    court.as_owner(pia, "#go jhelom_stable");
    court.add(pia, "dog");
    court.as_owner(pia, "#tame it");
    court.plays(pia, &["stable", "dog"], "Return to the guide");
    for subject in ["sword for hire", "four legs", "roof"] {
        sees_the_guide(&mut court, subject, "Mission complete");
    }
    court.as_owner(pia, "#go britain_square");
    court.plays(pia, &["talk to guide", "roof"], "already done that mission");
}

#[test]
fn the_guide_teaches_opening_a_shop_and_selling_to_the_market() {
    let (mut court, pia) = court(&["kingdom official"]);
    for subject in ["open for business", "to market"] {
        sees_the_guide(&mut court, subject, "begun");
    }
    court.as_owner(pia, "#go jhelom_hall");
    court.plays(pia, &["talk to trader", "cancel"], "Use a servant contract");
    court.as_owner(pia, "#go sandbox");
    for it in ["servant_contract", "small_crate", "task_instruction", "hatchet"] {
        court.add(pia, it);
    }
    let opening = ["3n", "use contract", "Nell", "female", "give crate to Nell", "give instruction to Nell"];
    court.plays(pia, &[&opening[..], &["merchant", "instruct"]].concat(), "Tell the guide that you are open");
    court.as_owner(pia, "#go jhelom_copse");
    court.plays(pia, &["forage"], "city merchant's crate");
    court.add(pia, "log 10");
    court.as_owner(pia, "#go jhelom_market");
    court.plays(pia, &["put logs in crate", "talk to Marta", "sell", "all"], "what you were paid");
    for subject in ["open for business", "to market"] {
        sees_the_guide(&mut court, subject, "complete");
    }
}

#[test]
fn a_hireling_and_a_fed_pet_count_though_they_came_before_the_mission() {
    let (mut court, _) = with_mission("a chore");
    let pia = court.pia;
    for line in ["#add hire_fighter", "pay fighter", "#add horse", "#tame horse", "#add apple", "feed horse"] {
        court.as_owner(pia, line);
    }
    sees_the_guide(&mut court, "sword", "Tell the guide whom you have hired.");
    sees_the_guide(&mut court, "sword", "Mission complete");
    sees_the_guide(&mut court, "four legs", "Show the guide your pet.");
}

#[test]
fn an_early_deed_counts_for_one_step_and_never_for_a_repeatable_mission() {
    for (repeatable, next) in [(false, "Eat again."), (true, "Eat once.")] {
        let mission = format!(
            "[[mission]]\nid = 'meals'\nname = 'Meals'\nbriefing = 'Eat.'\nrepeatable = {repeatable}\n\
             steps = [{{ deed = 'eat', text = 'Eat once.' }}, {{ deed = 'eat', text = 'Eat again.' }}]"
        );
        let plan = Town::plan().file("templates/data/missions_test.toml", &mission);
        let (mut court, _) = court_in(plan, &["start a mission", "Any work", "meals"]);
        let pia = court.pia;
        court.add(pia, "apple");
        court.types(pia, "eat apple");
        court.restart();
        court.plays(pia, ASK, &format!("Meals: {next}"));
    }
}

#[test]
fn a_text_player_is_told_the_way_to_each_step_that_has_a_place() {
    let (mut court, pia) = with_mission("a roof for the night");
    court.plays(pia, ASK, "Head for Britain Stable, * tiles southeast.");
    court.expect(pia, "journal", "Head for *Stable");
    court.expect(pia, "arrow ROOF", "Head for *Stable");
    court.as_owner(pia, "#go britain_stable");
    court.expect_no(pia, "journal", "Head for");
    court.expect(pia, "arrow errand", "You are on no mission called");
}
