use liegeward_core::{
    protocol::{Access, CommandHelp, Query, View},
    text::{JoinOptions, Tone, own_commands},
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

#[test]
fn every_command_that_a_help_page_shows_is_one_that_the_game_knows() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let index = town.types(mara, "help");
    let topics: Vec<_> = index.lines().skip(1).filter_map(|row| row.split_whitespace().next()).collect();
    assert!(topics.len() > 12, "{index}");
    let mut known: Vec<_> = commands(&town, mara).into_iter().chain(own_commands()).flat_map(|it| it.names).collect();
    known.extend(["all", "Bess", "guards", "n", "5ne", "8w"].map(String::from));
    for topic in topics {
        let session = town.stage.session(mara).unwrap();
        session.type_line(&format!("help {topic}"));
        let lines = session.take_lines();
        assert!(lines.iter().any(|line| line.to_string().to_lowercase().starts_with(&format!("{topic}: "))), "{topic}");
        for span in lines.iter().flat_map(|line| &line.spans).filter(|span| span.tone == Tone::Command) {
            let verb = span.text.trim_matches('\'').split(' ').next().unwrap();
            assert!(known.iter().any(|name| name == verb), "help {topic}: {}", span.text);
        }
    }
}

#[test]
fn the_tips_lead_a_newcomer_through_hiring_and_taming_and_are_not_given_again() {
    let mut town = Town::new();
    let mara = town.newcomer("Mara");
    let arrive = |town: &mut Town| {
        town.stage.cast(mara, Access::Player, JoinOptions { teaches: true, ..JoinOptions::default() }).unwrap();
        town.heard(mara)
    };
    let mut read = arrive(&mut town);
    for _ in 0..4 {
        let tip = read.lines().rfind(|line| line.starts_with("Tip:")).unwrap_or_else(|| panic!("{read}")).to_owned();
        read = tip.split('\'').skip(1).step_by(2).map(|line| town.types(mara, line)).collect();
        while read.contains("start to tame") {
            town.wait("13s");
            read = town.heard(mara);
            if !read.contains("Tip:") {
                read = town.types_all(mara, &["go to horse", "tame horse"]);
            }
        }
    }
    town.expect(mara, "1", "You know the basics.");
    town.expect(mara, "status", "followers 3/5");
    assert!(!arrive(&mut town).contains("Tip:"));
}

#[test]
fn a_newcomer_who_is_too_far_away_is_told_how_to_get_there() {
    let mut town = Town::with(&["world.walk_up_first=false"]);
    let mara = town.player("Mara");
    town.stage.cast(mara, Access::Owner, JoinOptions { teaches: true, ..JoinOptions::default() }).unwrap();
    town.types(mara, "#add horse; 9n");
    town.expect(mara, "tame horse", "'go to it' takes you there");
    town.expect(mara, "go to it; tame it", "You start to tame");
}

#[test]
fn help_finds_the_starts_of_words_and_knows_directions_and_staff() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.expect(mara, "help n", "A direction alone");
    town.expect(mara, "help oong", "The help says nothing of that");
    town.expect(mara, "help fleeing", "runs away");
    town.expect(mara, "#help", "#add TEMPLATE");
}

#[test]
fn the_tips_follow_a_newcomer_who_tames_before_hiring() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let arrive =
        |town: &mut Town| town.stage.cast(mara, Access::Owner, JoinOptions { teaches: true, ..JoinOptions::default() });
    arrive(&mut town).unwrap();
    town.expect(mara, "#add horse; #tame horse", "Now for a fighter");
    town.expect(mara, "#add hire_fighter; hire", "Step up and pay");
    arrive(&mut town).unwrap();
    town.expect_heard(mara, "'go pit', then 'hire'");
    town.expect(mara, "give 30 gold to fighter", "'talk to servant'");
}
