use liegeward_core::{model::Rarity, rules::faith::state::Believer};

use super::*;

/// The deity, the characteristic and three skills, the alignment, and the holy item.
type Trial = (&'static str, [(&'static str, u8); 4], i32, &'static str);

#[rustfmt::skip]
const TRIALS: [Trial; 10] = [
    ("Sedae", [("mind_speed", 23), ("tactics", 30), ("archery", 25), ("healing", 20)], 100, "bronze sword"),
    ("Payren", [("soul", 23), ("animal_taming", 30), ("nature", 25), ("tracking", 20)], 50, "oak staff"),
    ("Eilanda", [("soul_strength", 21), ("long_spear", 30), ("leatherworking", 25), ("prayer", 20)], 75, "glimmersteel spear"),
    ("Shonin", [("body", 25), ("tactics", 70), ("swordsmanship", 25), ("polearms", 20)], 100, "electrum sword"),
    ("Asman", [("mind_logic", 25), ("masonry", 30), ("metallurgy", 25), ("alchemy", 20)], 75, "glimmersteel staff"),
    ("Kiane", [("mind", 24), ("restoration", 30), ("tailoring", 25), ("natural_substances", 20)], 50, "applewood staff"),
    ("Miridon", [("body_strength", 25), ("tactics", 50), ("aggressive_fighting", 25), ("provocation", 20)], -75, "seryll axe"),
    ("Laphaner", [("soul_depth", 23), ("puppeteering", 30), ("goldsmithing", 25), ("animal_taming", 20)], -50, "cherrywood staff"),
    ("Drakkar", [("body_control", 25), ("butchering", 30), ("natural_substances", 25), ("stealing", 20)], -100, "silver knife"),
    ("Qaleshin", [("body_stamina", 23), ("archaeology", 30), ("camping", 25), ("mining", 20)], 100, "walnut staff"),
];

const TRIAL: &[&str] = &["talk to priest", "becoming an adept", "yes"];

fn temple() -> (Court, MobileId) {
    let (mut court, pia) = court(&["convert", "payren"]);
    court.as_owner(pia, "#go jhelom_temple");
    (court, pia)
}

fn believer(court: &Court, player: MobileId) -> Believer {
    court.world().player(player).unwrap().believer.clone()
}

fn set(court: &mut Court, property: &str, value: impl std::fmt::Display) {
    let read = court.staff(&format!("#set Pia {property} {value}"));
    assert!(read.contains("You set"), "{read}");
}

/// Pia has exactly what that deity's trial asks.
fn prepare(court: &mut Court, row: usize) {
    let (deity, skills, alignment, _) = TRIALS[row];
    set(court, "deity", deity);
    for (property, value) in [("faith", 30), ("path_level", 4), ("alignment", alignment)] {
        set(court, property, value);
    }
    for (skill, least) in skills {
        set(court, skill, least);
    }
}

fn adept() -> (Court, MobileId) {
    let (mut court, pia) = temple();
    prepare(&mut court, 1);
    court.plays(pia, TRIAL, "Pia has become an adept of Payren");
    (court, pia)
}

#[test]
fn each_deitys_trial_asks_exactly_its_row_of_the_table_and_gives_its_holy_item() {
    let (mut court, pia) = temple();
    assert_eq!(court.world().content.faith.deities.len(), TRIALS.len());
    for (row, (deity, skills, alignment, holy_item)) in TRIALS.into_iter().enumerate() {
        prepare(&mut court, row);
        let skills = skills.map(|(skill, least)| (skill, f64::from(least), 0.1));
        let others = [("alignment", alignment.into(), alignment.signum().into()), ("path_level", 4.0, 1.0)];
        for (property, least, step) in skills.into_iter().chain(others) {
            set(&mut court, property, least - step);
            court.plays(
                pia,
                TRIAL,
                &format!("You do not pass the trial of {deity}. You need {}", property.replace('_', " ")),
            );
            set(&mut court, property, least);
        }
        court.plays(pia, TRIAL, &format!("You receive a rare {holy_item} of {deity}"));
        let world = court.world();
        let holy = world.packed(pia).into_iter().map(|id| world.item(id).unwrap());
        let holy: Vec<_> = holy.filter(|item| item.template.starts_with("holy_")).collect();
        assert_eq!(holy.len(), 1, "the last deity's item is destroyed");
        assert_eq!((holy[0].details().rarity, holy[0].quality.unwrap().get()), (Rarity::Rare, 30));
    }
    court.audit();
}

#[test]
fn conversion_sets_faith_and_favor_to_one_and_pushes_alignment_to_the_deitys_side() {
    for (deity, before, after) in [("payren", -40, 1), ("payren", 40, 40), ("drakkar", 40, -1), ("drakkar", -40, -40)] {
        let (mut court, pia) = temple();
        for (property, value) in [("deity", "kiane"), ("faith", "25"), ("favor", "20")] {
            set(&mut court, property, value);
        }
        set(&mut court, "alignment", before);
        court.plays(pia, &["talk to priest", deity], "you lose any faith that you had");
        court.expect(pia, "yes", "You are now a follower");
        let me = believer(&court, pia);
        assert_eq!((me.deity().unwrap(), me.faith(), me.favor(), me.alignment()), (deity, 1, 1, after));
    }
}

#[test]
fn a_servant_preaches_the_altars_text_and_converts_nobody_twice_in_a_week() {
    let (mut court, pia) = court_in(quiet(), &["convert", "payren"]);
    court.instructs(&["convert", "kiane"]);
    court.plays(pia, &["talk to Odo", "payren", "no"], "Payren walks behind the herd");
    assert_eq!(believer(&court, pia).deity(), None);
    court.plays(pia, &["talk to Odo", "payren", "yes", "talk to Odo", "payren"], "You already follow Payren");
    court.wait("20h 59m");
    court.plays(pia, &["talk to Odo", "kiane"], "converted within the last week");
    court.wait("1m");
    court.plays(pia, &["talk to Odo", "kiane", "yes"], "follower of Kiane");
}

#[test]
fn neither_an_adept_nor_a_ghost_converts() {
    let (mut court, pia) = adept();
    court.plays(pia, &["talk to priest", "kiane"], "An adept cannot convert");
    set(&mut court, "deity", "sedae");
    court.types_all(pia, &["talk to priest", "kiane"]);
    court.as_owner(pia, "#kill me");
    court.types(pia, "yes");
    assert!(believer(&court, pia).follows("sedae"));
}

#[test]
fn prayer_at_the_deitys_altar_raises_faith_and_moves_alignment_once_in_twenty_minutes() {
    let (mut court, pia) = temple();
    court.expect(pia, "pray", "You follow no deity");
    set(&mut court, "deity", "miridon");
    court.expect(pia, "pray", "You pray to Miridon");
    let me = believer(&court, pia);
    assert!((2..=3).contains(&me.faith()) && me.alignment() == -5, "{me:?}");
    court.wait("19m");
    court.expect(pia, "pray", "again in 1m");
    court.wait("1m");
    court.as_owner(pia, "#go sandbox");
    court.as_owner(pia, "#add altar_sedae");
    court.expect(pia, "pray", "near an altar of Miridon");
}

#[test]
fn every_temple_has_each_deitys_altar_within_reach_of_its_middle() {
    let (mut court, pia) = temple();
    for town in ["jhelom", "britain", "trinsic"] {
        court.as_owner(pia, &format!("#go {town}_temple"));
        for (deity, ..) in TRIALS {
            set(&mut court, "deity", deity);
            court.expect_no(pia, "pray", "near an altar");
        }
    }
    court.plays(pia, &["go to altar of kiane", "use altar of kiane"], "Kiane gathers what others");
}

#[test]
fn meditation_chooses_a_path_and_raises_its_level() {
    let (mut court, pia) = temple();
    court.plays(pia, &["meditate", "embers"], "the Path of Embers, at level 1");
    court.expect(pia, "meditate", "again in 30m");
    for _ in 0..9 {
        court.wait("30m");
        court.expect(pia, "meditate", "You meditate");
    }
    assert!(believer(&court, pia).path_level() >= 4);
}

#[test]
fn only_followers_with_a_faith_of_thirty_are_offered_the_trial_which_fills_their_favor() {
    let (mut court, pia) = temple();
    prepare(&mut court, 1);
    set(&mut court, "faith", 29);
    court.expect_no(pia, "talk to priest", "Becoming");
    set(&mut court, "faith", 42);
    court.plays(pia, TRIAL, "has become an adept");
    assert_eq!(believer(&court, pia).favor(), 42);
    court.plays(pia, &["history"], "Pia has become an adept of Payren");
}

#[test]
fn an_adept_who_has_lost_the_holy_item_receives_another() {
    let (mut court, pia) = adept();
    court.expect_no(pia, "talk to priest", "an adept of");
    court.as_owner(pia, "#remove oak staff");
    court.plays(pia, &["talk to priest", "receive the items of an adept of payren", "yes"], "a rare oak staff");
    assert_eq!(court.count(pia, "holy_staff_payren"), 1);
}

#[test]
fn an_adept_who_gives_holy_items_away_gets_one_a_week() {
    let (mut court, pia) = adept();
    // The operator's accounts, which have no password, have no limits.
    court.world_mut(|world| world.tables.accounts.get_mut("pia").unwrap().password = Some("none fits".into()));
    let ask = ["drop oak staff", "talk to priest", "receive the items of an adept of payren", "yes"];
    court.plays(pia, &ask, "You receive");
    court.plays(pia, &ask, "replaced only once");
}

#[test]
fn on_felucca_the_window_warns_and_failing_faith_loses_adepthood() {
    let (mut court, pia) = temple();
    prepare(&mut court, 1);
    assert!(!court.types_all(pia, &TRIAL[..2]).contains("championhood"));
    court.as_owner(pia, "#go jhelom_temple felucca");
    court.plays(pia, &[&["cancel"], TRIAL].concat(), "championhood");
    assert!(contains(&court.as_owner(pia, "#kill me"), "no longer an adept"));
    assert!(!believer(&court, pia).is_adept());
}

#[test]
fn a_high_god_needs_no_faith_but_only_an_implementor_is_spared_the_trial() {
    let (mut court, pia) = temple();
    let trial = &["talk to priest", "adept of payren", "yes"];
    court.staff("#power Pia demigod");
    court.expect_no(pia, "talk to priest", "Becoming");
    for power in ["high_god", "archangel"] {
        court.staff(&format!("#power Pia {power}"));
        court.plays(pia, trial, "You do not pass the trial");
    }
    court.staff("#power Pia implementor");
    court.plays(pia, trial, "has become an adept of Payren");

    court.staff("#power Pia high_god");
    prepare(&mut court, 5);
    for (key, to) in [("deity", "sedae"), ("faith", "1")] {
        set(&mut court, key, to);
    }
    for _even_as_an_adept in 0..2 {
        court.plays(pia, &["talk to priest", "adept of kiane", "yes"], "has become an adept of Kiane");
    }
    assert_eq!(court.count(pia, "holy_staff_kiane"), 1);
}

#[test]
fn an_adept_spends_favor_on_a_blessing_that_heals() {
    let (mut court, pia) = adept();
    court.expect(pia, "bless", "no wound");
    set(&mut court, "hits", 10);
    court.expect(pia, "bless priest", "only yourself");
    court.expect(pia, "bless", "wounds close");
    assert_eq!((court.world().mobile(pia).unwrap().hits.now, believer(&court, pia).favor()), (25, 20));
}

#[test]
fn a_player_becomes_an_adept_without_staff_help() {
    let mut town = quiet().build();
    let pia = town.stage.enter("Pia", Access::Player).unwrap();
    let mut court = Court { town, gil: pia, pia };
    court.plays(pia, &["talk to guide", "quiet way", "go temple", "meditate", "embers"], "Mission complete");
    court.plays(pia, &["talk to priest", "payren", "yes"], "follower of Payren");
    while believer(&court, pia).faith() < 30 {
        court.expect(pia, "pray", "You pray");
        court.types(pia, "meditate");
        court.wait("30m");
    }
    court.plays(pia, &["go stable", "train nature 25", "train tracking 20"], "You pay");
    court.types_all(pia, &["go mage", "train soul 23", "go temple"]);
    court.plays(pia, TRIAL, "Pia has become an adept of Payren");
    court.restart();
    court.expect(pia, "faith", "an adept of Payren");
}

#[test]
fn a_shard_sets_what_a_prayer_gives_and_how_soon_another_may_follow() {
    let settings = ["ultima.faith.prayer_minutes=2", "ultima.faith.prayer_alignment=9"];
    let (mut court, pia) = court_in(Town::plan().settings(&settings), &["convert", "payren"]);
    court.as_owner(pia, "#go jhelom_temple");
    set(&mut court, "deity", "payren");
    court.expect(pia, "pray", "your alignment 10");
    court.expect(pia, "pray", "You can pray again in");
    court.wait("2m");
    court.expect(pia, "pray", "your alignment 19");
}
