use liegeward_core::{
    protocol::{CommandHelp, Query, View},
    text::own_commands,
};

use crate::town::Town;

fn commands(town: &Town, player: liegeward_core::model::MobileId) -> Vec<CommandHelp> {
    let Some(View::Commands(commands)) = town.query(player, Query::Commands) else { panic!("no command table") };
    commands
}

#[test]
fn every_command_has_help_under_each_of_its_names_and_none_is_hidden_by_the_sessions_own() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let (table, list) = (commands(&town, mara), town.types(mara, "commands"));
    for command in &table {
        assert!(list.contains(&command.names[0]), "{list}");
        for name in &command.names {
            assert!(own_commands().all(|own| !own.names.contains(name)), "{name}");
            assert!(town.types(mara, &format!("help {name}")).contains(&command.usage), "{name}");
        }
    }
}

#[test]
fn help_searches_for_any_other_word_and_suggests_when_it_finds_none() {
    let mut town = Town::new();
    let mara = town.commoner("Mara");
    town.expect(mara, "help nearest first", "places");
    town.expect(mara, "help invetnory", "Try 'help inventory'");
    town.expect_no(mara, "commands", "#add");
}
