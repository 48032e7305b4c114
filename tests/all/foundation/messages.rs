//! The catalog of messages, and a shard that rewords or translates them.

use std::{collections::BTreeSet, fs, path::Path, sync::Arc};

use liegeward_core::{
    messages::{Catalog, Message, Text, built_in_definitions},
    model::MobileId,
    protocol::{Access, Block, Event, View},
    text::JoinOptions,
};
use tempfile::TempDir;

use crate::town::{Plan, Town};

const OWN_FILE: &str = "templates/messages/own.ftl";
const OFFER_IN_OWN_WORDS: &str = "hireling-offer = My blade is thine for { $wage } crowns.\n";

fn english() -> Catalog {
    Catalog::new("en".parse().unwrap())
}

/// Words one message with these files in force.
fn worded(files: &[&str], message: Message) -> Text {
    let mut catalog = english();
    for file in files {
        catalog.add_file(file).unwrap();
    }
    Arc::new(catalog).install();
    message.text()
}

fn shard_with(messages: &str) -> Plan {
    Town::plan().file(OWN_FILE, messages)
}

fn beside_a_fighter(plan: Plan) -> (Town, MobileId) {
    let mut town = plan.build();
    let mara = town.player("Mara");
    town.add(mara, "hire_fighter");
    (town, mara)
}

#[test]
fn no_two_built_in_messages_share_an_id() {
    let definitions = built_in_definitions();
    assert!(definitions.len() > 500);
    let mut seen = BTreeSet::new();
    let repeated: Vec<_> = definitions.iter().map(|it| &*it.id).filter(|&id| !seen.insert(id)).collect();
    assert_eq!(repeated, [""; 0]);
}

#[test]
fn no_message_of_a_bundled_script_takes_the_id_of_another() {
    let mut catalog = english();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("templates/messages/scripts")).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        let new_ids = BTreeSet::from_iter(catalog.add_file(&text).unwrap());
        let ids = text.lines().filter(|line| line.starts_with(char::is_alphabetic));
        let taken = ids.filter_map(|line| line.split(' ').next()).filter(|&id| !new_ids.contains(id));
        assert_eq!(taken.collect::<Vec<_>>(), [""; 0]);
    }
}

#[test]
fn every_built_in_message_parses_and_can_be_worded() {
    let catalog = english();
    let errors = built_in_definitions().iter().filter_map(|it| catalog.check(&it.id).err()).collect::<Vec<_>>();
    assert_eq!(errors, [""; 0]);
}

#[test]
fn a_cliloc_takes_its_arguments_in_the_order_of_the_english_and_a_rewording_loses_it() {
    let first = "gift = { $giver } gives { $thing }.\n    .cliloc = 500001\n";
    let gift = || Message::named("gift").with("thing", "a pear").with("giver", "Mara");
    let cliloc = worded(&[first], gift()).cliloc.unwrap();
    assert_eq!((cliloc.number, cliloc.arguments), (500001, vec!["Mara".to_owned(), "a pear".to_owned()]));

    let reworded = worded(&[first, "gift = { $thing } comes from { $giver }.\n"], gift());
    assert_eq!((reworded.as_str(), &reworded.cliloc), ("A pear comes from Mara.", &None));

    let kept = worded(&[first, "gift = { $thing }, from { $giver }.\n    .cliloc = 500001\n"], gift());
    assert_eq!(kept.cliloc.unwrap().arguments, ["Mara", "a pear"]);

    assert!(worded(&[], Message::named("too-far")).cliloc.is_some());
    assert_eq!(worded(&["too-far = Come closer.\n"], Message::named("too-far")).cliloc, None);
}

#[test]
fn a_players_words_stay_text() {
    for words in ["{ $x }", "`drop all`", "007", "1e3", "-0", "12345678901234567890", "{ -term }"] {
        let text = worded(&["echo = Type `look`, not { $words }\n"], Message::named("echo").with("words", words));
        assert_eq!(text.parts(), [("Type ", false), ("look", true), (&*format!(", not {words}"), false)]);
    }
}

#[test]
fn a_script_marks_a_command_only_in_a_message_file() {
    let mut town = Town::plan().file("templates/messages/scripts/own.ftl", "tip = Try `look` at { $thing }.").build();
    let mara = town.player("Mara");
    let told = town.types(mara, "#lua mobile.message(me, { id = 'tip', args = { thing = '`this`' } })");
    assert!(told.contains("at `this`.") && !told.contains("`look`"), "{told}");
    town.expect(mara, "#lua mobile.message(me, 'Try `look`.')", "Try `look`.");
    town.expect(mara, "#lua messages.format({ id = 'tip', args = { thing = 7 } }):upper()", "TRY LOOK AT 7.");
    town.expect(mara, "#lua messages.format({ id = 'tip' })", "needs the argument thing");
    town.expect(mara, "#lua messages.format({ id = 'top' })", "there is no message");
}

#[test]
fn plurals_follow_the_servers_language() {
    let polish = "hireling-paid-for = { $days } { $days ->\n  [one] doba\n  [few] doby\n *[many] dób\n}.\n";
    for (language, forms) in [("pl", ["doba", "doby", "dób", "doby"]), ("en", ["doba", "dób", "dób", "dób"])] {
        let mut town = shard_with(polish).settings(&[&format!("server.language='{language}'")]).build();
        let mara = town.player("Mara");
        for (days, form) in [1, 3, 5, 22].into_iter().zip(forms) {
            let line = format!("#lua messages.format({{ id = 'hireling-paid-for', args = {{ days = {days} }} }})");
            town.expect(mara, &line, &format!("{days} {form}."));
        }
    }
    assert!(Town::plan().settings(&["server.language='no such'"]).fault().contains("server.language"));
}

#[test]
fn a_mistake_in_a_message_file_is_named_with_its_line() {
    for (line, cause) in [
        ("hireling-offer = { $price } gold.", "has no argument $price; it has $wage"),
        ("too-far = Again.", "words the message too-far twice"),
        ("hireling-offer = { $wage gold.", "Expected"),
        ("hireling-offer = { -crown }", "cannot be worded"),
        ("hireling-offer = Type `hire.", "does not close it"),
        ("hireling-offer = Gold.\n    .cliloc = many", "which is a number"),
    ] {
        let fault = shard_with(&format!("# Ours.\ntoo-far = Come closer.\n{line}\n")).fault();
        assert!(fault.contains("own.ftl:3") && fault.contains(cause), "{line}: {fault}");
    }
}

#[test]
fn an_id_that_nothing_says_is_warned_of() {
    let town = shard_with("too-far = Come closer.\nhireling-ofer = Gold.\n").build();
    let warnings = town.world().content.warnings.iter().map(ToString::to_string).collect::<Vec<_>>();
    assert!(
        matches!(&warnings[..], [only] if only.contains("own.ftl:2") && only.contains("hireling-ofer")),
        "{warnings:?}"
    );
}

#[test]
fn a_message_file_with_a_bom_and_crlf_reads_the_same() {
    let file = "\u{FEFF}hireling-offer = { $wage ->\r\n  [one] One crown\r\n *[other] Some crowns\r\n}, friend.\r\n";
    let (mut town, mara) = beside_a_fighter(shard_with(&format!("{file}too-far = No.\r\n    .cliloc = 500446\r\n")));
    assert!(!town.expect(mara, "hire", "Some crowns, friend.\"").contains('\r'));
}

#[test]
fn a_reload_picks_up_a_message_file_and_a_broken_one_changes_nothing() {
    let overlay = TempDir::new().unwrap();
    let (mut town, mara) = beside_a_fighter(Town::plan().folder(overlay.path()));
    town.expect(mara, "hire", "I am available for hire");

    fs::create_dir_all(overlay.path().join("templates/messages")).unwrap();
    fs::write(overlay.path().join(OWN_FILE), OFFER_IN_OWN_WORDS).unwrap();
    town.expect(mara, "#reload", "are reloaded");
    town.expect(mara, "hire", "My blade is thine for * crowns.");

    fs::write(overlay.path().join(OWN_FILE), "hireling-offer = {").unwrap();
    town.expect(mara, "#reload", "own.ftl:1");
    town.expect(mara, "hire", "My blade is thine");
}

#[test]
fn a_shard_rewords_the_hirelings_offer_and_still_gets_its_tips() {
    let mut town = shard_with(OFFER_IN_OWN_WORDS).build();
    let mara = town.newcomer("Mara");
    town.stage.cast(mara, Access::Player, JoinOptions { teaches: true, ..JoinOptions::default() }).unwrap();
    town.expect_heard(mara, "Tip: *go pit");
    town.types(mara, "go pit");
    let heard = town.expect(mara, "hire", "My blade is thine for * crowns.");
    assert!(!heard.contains("for hire") && heard.contains("Tip: Step up and pay"), "{heard}");
}

#[test]
fn a_description_marks_the_command_that_it_names() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.add(mara, "bandage");
    town.keep_events(mara);
    town.types(mara, "look bandage");
    let events = town.events(mara);
    let Some(Event::Shown(view)) = events.first() else { panic!("{events:?}") };
    let View::Report(report) = &**view else { panic!("{view:?}") };
    let Block::Paragraph(description) = &report.body[0] else { panic!("{report:?}") };
    assert!(description.parts().contains(&("bandage", true)), "{description:?}");
}

#[test]
fn what_the_model_shows_is_translated_and_what_is_typed_is_not() {
    let german = "direction-north = Norden\nskill-name-animal_taming = Zähmen\ncalendar-morning = Morgen\n";
    let mut town = shard_with(german).build();
    let mara = town.player("Mara");
    town.add(mara, "sign");
    town.types_all(mara, &["#set me animal_taming 50", "4 south"]);
    town.expect(mara, "look sign", "Norden");
    town.expect(mara, "skills", "Zähmen");
    town.expect(mara, "time", "Morgen");
    let before = town.world().position_of(mara).unwrap();
    town.types(mara, "north");
    assert_eq!(town.world().position_of(mara).unwrap().y, before.y - 1);
}

#[test]
fn a_list_and_a_state_of_health_are_translated_wherever_they_are_shown() {
    let mut town = shard_with("list-and = { $others } und { $last }\nhealth-unhurt = heil\n").build();
    let mara = town.player("Mara");
    town.add(mara, "horse");
    town.add(mara, "cat");
    town.expect(mara, "look", " und ");
    town.expect(mara, "look horse", "Heil");
}
