//! How typed lines and the names in them are read.

use liegeward_core::{
    model::EntityId,
    protocol::{Command, Query, View},
};

use crate::{pets::stand, town::Town};

#[test]
fn a_thing_is_named_by_any_word_by_count_by_id_or_as_it() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let [near, far] = [2, 5].map(|tiles| {
        let wolf = town.add_mobile(mara, "greywolf");
        stand(&town, wolf, mara, tiles);
        wolf
    });
    for (name, meant) in [
        ("wolf", near),
        ("  GREY  wolf ", near),
        ("wolf 2", far),
        ("it", far),
        ("2.wolf", far),
        (&near.to_string(), near),
    ] {
        town.types(mara, &format!("look {name}"));
        assert_eq!(town.world().online_state(mara).unwrap().it, Some(EntityId::from(meant)), "{name}");
    }
    town.expect(mara, "look wolf 3", "You see no \"wolf 3\" here.");
}

#[test]
fn an_id_out_of_view_names_nothing() {
    let mut town = Town::new();
    let mara = town.commoner("Mara");
    let horse = town.add_mobile(mara, "horse");
    stand(&town, horse, mara, 19);
    town.expect(mara, &format!("look {horse}"), "You see no");
    assert!(town.command(mara, Command::OpenMenu(horse.into())).contains("You cannot see that."));
}

#[test]
fn gold_for_one_of_two_fighters_is_asked_about() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let [_, second] = [(); 2].map(|()| town.add_mobile(mara, "hire_fighter"));
    town.types(mara, "look shirt");
    town.expect(mara, "give 24 gold to fighter", "Which do you mean?");
    town.expect(mara, "2", "I thank thee");
    assert_eq!(town.world().mobile(second).unwrap().owner(), Some(mara));
}

#[test]
fn an_unknown_line_gets_a_suggestion_and_is_never_spoken() {
    let mut town = Town::new();
    let (mara, odo) = (town.player("Mara"), town.player("Odo"));
    town.expect(mara, "invntory", "Did you mean inventory?");
    town.expect(mara, "my password is swordfish", "Unknown command");
    assert_eq!(town.heard(odo), "");
}

#[test]
fn no_line_harms_the_world() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types_all(mara, &["#add horse", "#tame horse", "#add bag", "#add hire_mage"]);
    let Some(View::Commands(commands)) = town.query(mara, Query::Commands) else { panic!() };
    let endless = "é ".repeat(1500);
    let arguments = [
        "",
        "0",
        "-1",
        "4294967296 gold to horse",
        "it",
        "me to me",
        "bag in bag",
        "\u{1b}[2J",
        "99999 99999",
        "ß to İ",
        &endless,
    ];
    let harmless =
        |name: &&String| !["quit", "#shutdown", "#kick", "wait", "#ban", "#reload", "#backup"].contains(&name.as_str());
    for name in commands.iter().map(|command| &command.names[0]).filter(harmless) {
        for argument in arguments {
            let read = town.command(mara, Command::Typed(format!("{name} {argument}")));
            assert!(!read.contains('\u{1b}'), "{name} {argument}");
        }
    }
    town.audit();
}

#[test]
fn letter_case_does_not_matter_and_a_stride_has_one_count() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.add(mara, "horse");
    town.expect(mara, "USE ANATOMY ON HORSE", "The horse *you");
    town.expect(mara, "TRAIN TACTICS TO 20", "Nobody here teaches Tactics");
    town.expect(mara, "5n5", "Unknown command");
    town.expect(mara, "look in pack", "bandages");
}

#[test]
fn my_means_only_ones_own_servant_or_corpse() {
    let mut town = Town::new();
    let (mara, pia) = (town.player("Mara"), town.player("Pia"));
    town.types_all(mara, &["#add servant_contract", "use contract", "Odo", "male", "#kill me"]);
    for line in ["look my servant", "look my corpse"] {
        town.expect(pia, line, "You see no");
        town.expect_no(mara, line, "You see no");
    }
}

#[test]
fn a_console_gets_its_usual_name_on_a_shard_that_bans_it() {
    let town = Town::plan().file("templates/data/banned_names.toml", "starts_with = ['wander']\nwords = []").build();
    let character = town.hub().console_character(None).unwrap();
    assert_eq!(town.world().mobile(character).unwrap().name, "Wanderer");
}
