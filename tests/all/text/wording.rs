//! A shard's own wording, and the commands that a message names, in all three frontends.

use std::rc::Rc;

use liegeward_core::{
    protocol::Access,
    text::{JoinOptions, Line, Tone},
};

use crate::{
    console::driver::Driver,
    town::{Online, Plan, Town},
    uo::driver::UoShard,
};

const WORDING: &str = "templates/messages/shard.ftl";

fn with_a_hint() -> Plan {
    Town::plan().file(
        WORDING,
        "hireling-offer = Try `tame horse`, `/market` or `peace` first.\n\
                                view-no-followers = None yet: `tame horse`.\n",
    )
}

#[test]
fn a_text_player_gets_a_hint_in_the_tone_of_commands_and_still_gets_tips() {
    let mut town = with_a_hint().build();
    let mara = town.player("Mara");
    town.stage.cast(mara, Access::Owner, JoinOptions { teaches: true, ..JoinOptions::default() }).unwrap();
    town.types(mara, "#add hire_fighter");
    let session = town.stage.session(mara).unwrap();
    session.type_line("hire");
    let lines = session.take_lines();
    let offer = lines.iter().find(|line| line.to_string().contains("Try tame horse, /market or peace first.")).unwrap();
    let commands: Vec<_> =
        offer.spans.iter().filter(|span| span.tone == Tone::Command).map(|span| &span.text).collect();
    assert_eq!(commands, ["tame horse", "/market", "peace"]);
    assert!(lines.iter().map(Line::to_string).any(|line| line.starts_with("Tip: Step up and pay")), "{lines:?}");
}

#[test]
fn the_full_screen_adds_the_key_to_a_hint() {
    let town = with_a_hint().build();
    let mut console = Driver::join(town.hub(), "Mara");
    console.type_line("#go sandbox; #add hire_fighter");
    let read = console.type_line("hire");
    assert!(read.contains("Try tame horse, /market or peace (F4) first."), "{read}");
}

#[test]
fn a_uo_client_gets_a_hint_as_it_must_be_typed_there() {
    let shard = UoShard::on(Rc::new(Online::of(with_a_hint())));
    let mut mara = shard.player("Mara");
    mara.add("hire_fighter");
    mara.say("[hire");
    mara.expect(r#"Try "[tame horse", [market or [peace first."#);
    mara.say("[pets");
    assert!(mara.gump().text().contains(r#"None yet: "[tame horse"."#), "{}", mara.gump().text());
}

#[test]
fn a_shard_rewords_the_narrator_the_prompt_and_the_help() {
    let wording = "narrator-you-say = { $words }, sagst du.\n\
                   prompt-hits = { $now } LP\n\
                   text-help-page-death = Geh zum Heiler: `go healer`.\n";
    let mut town = Town::plan().file(WORDING, wording).build();
    let mara = town.player("Mara");
    town.expect(mara, "say hallo", "\"hallo\", sagst du.");
    town.expect(mara, "help death", "Geh zum Heiler: 'go healer'.");
    town.expect(mara, "help heiler", "It comes up in 'help death'.");
    town.expect(mara, "help servants", "\n  1. 'go hall'");
    assert!(town.stage.session(mara).unwrap().prompt().to_string().contains(" LP, 0/5 followers"));
}
