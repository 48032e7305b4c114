use liegeward_core::{
    model::{Key, MobileId, Skill, SkillLevel, SkillValue},
    protocol::{Block, Blow, Command, Event, Report},
};

use crate::town::Town;

#[test]
fn a_look_counts_like_creatures_and_gathers_them_by_direction() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types(mara, "#add horse; #add horse; #add horse; #add sheep");
    let read = town.expect(mara, "look", "Close by are *three horses");
    assert!(read.contains("a sheep") && read.contains("h horse"), "{read}");
}

#[test]
fn a_crowd_is_counted_and_not_listed() {
    let mut town = Town::new();
    let players: Vec<_> = ('a'..='t').map(|letter| town.player(&format!("Mar{letter}o"))).collect();
    town.expect(players[0], "look", "and 9 others.");
}

#[test]
fn those_who_come_and_go_are_told_of_but_not_their_steps_nor_whom_a_walk_brings_into_view() {
    let mut town = Town::new();
    let (mara, odo) = (town.player("Mara"), town.player("Odo"));
    town.types(odo, "3n");
    assert_eq!(town.heard(mara), "");
    town.types(odo, "20n");
    assert_eq!(town.heard(mara), "Odo walks out of sight.\n");
    assert_eq!(town.types(odo, "8s"), "You walk 8 tiles south.\n");
    assert_eq!(town.heard(mara), "Odo comes into view from the north.\n");
}

fn fight(town: &mut Town, reader: MobileId, attacker: MobileId, blows: &[(Option<u16>, u8)]) -> String {
    for &(damage, health) in blows {
        let (attacker, defender) = (Some((attacker, Key::from("a dog"))), (MobileId(9001), Key::from("a rat")));
        let blow = Blow { attacker, defender, cause: None, damage, health };
        town.world_mut(|world| world.send(reader, Event::Blow(Box::new(blow))));
    }
    town.heard(reader)
}

const BLOWS: [(Option<u16>, u8); 11] = [
    (Some(1), 90),
    (None, 90),
    (Some(3), 60),
    (Some(1), 55),
    (None, 55),
    (None, 55),
    (None, 55),
    (None, 55),
    (None, 55),
    (None, 55),
    (Some(4), 10),
];

#[test]
fn of_another_fight_only_the_start_and_each_turn_for_the_worse_are_told() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let story = "The dog attacks the rat.\nThe rat is wounded.\nThe rat is near death.\n";
    assert_eq!(fight(&mut town, mara, MobileId(9000), &BLOWS), story);
}

#[test]
fn of_the_players_own_fight_each_hit_is_told_but_only_a_run_of_misses() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let story = [
        "You hit the rat for 1.",
        "You hit the rat for 3. The rat is wounded.",
        "You hit the rat for 1.",
        "You keep missing the rat.",
        "You hit the rat for 4. The rat is near death.",
    ];
    assert_eq!(fight(&mut town, mara, mara, &BLOWS).lines().collect::<Vec<_>>(), story);
}

#[test]
fn a_screen_reader_gets_a_sentence_for_each_row_of_a_table() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let wares = Report::new("Wares")
        .table(["Ware", "Price"], [["apple", "3"], ["pear", "12"]].map(|row| row.map(String::from)));
    town.world_mut(|world| world.show_report(mara, wares.clone()));
    assert_eq!(town.heard(mara), "Wares\n  Ware   Price\n  apple      3\n  pear      12\n");
    town.types(mara, "screenreader on");
    town.world_mut(|world| world.show_report(mara, wares));
    assert_eq!(town.heard(mara), "Wares\napple, price: 3.\npear, price: 12.\n");
}

#[test]
fn no_view_gives_a_screen_reader_columns_or_drawings() {
    let mut town = Town::new();
    let mara = town.newcomer("Mara");
    town.types(mara, "screenreader");
    for view in ["look", "map", "places", "status", "skills", "inventory", "pets", "who", "help", "help see", "options"]
    {
        let read = town.types(mara, view);
        assert!(
            !read.is_empty() && read.lines().all(|line| !line.trim().contains("  ") && !line.contains(". .")),
            "{read}"
        );
    }
}

#[test]
fn skill_gains_during_a_stint_are_told_once_at_its_end() {
    let mut town = Town::new();
    let mara = town.commoner("Mara");
    town.stage.session(mara).unwrap().type_line("wait 1h");
    for value in [301, 302, 303] {
        let level = SkillLevel { value: SkillValue(value), ..SkillLevel::default() };
        town.world_mut(|world| world.send(mara, Event::SkillChanged { skill: Skill::Mining, level }));
        assert_eq!(town.heard(mara), "");
    }
    assert_eq!(town.command(mara, Command::Halt), "Your Mining is now 30.3.\n");
}

#[test]
fn a_chart_has_one_row_for_a_run_of_equal_values() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let points = [("Ant", 4.0), ("Luck", 4.0), ("Wurm", 4.0), ("Wrath", 2.0)].map(|(day, price)| (day.into(), price));
    let chart = Report::new("Logs").block(Block::Chart { label: "Price".into(), points: points.into() });
    town.types(mara, "screenreader");
    town.world_mut(|world| world.show_report(mara, chart));
    assert_eq!(town.heard(mara), "Logs\nAnt to Wurm, price: 4.\nWrath, price: 2.\n");
    town.expect(mara, "skills", "Animal Taming: 75.0.");
}

#[test]
fn the_large_map_shows_who_is_in_sight() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types(mara, "#add horse; 8s");
    let read = town.expect(mara, "map", "@ you h horse , grass");
    assert!(read.contains(", h ,"), "{read}");
}

#[test]
fn places_tables_those_within_a_walk_and_lets_a_far_town_stand_for_its_shops() {
    let mut town = Town::new();
    let mara = town.newcomer("Mara");
    let read = town.expect(mara, "places", "Far to the north: *Britain");
    assert!(read.contains("Jhelom Bank") && !read.contains("Britain Bank") && read.lines().count() < 45, "{read}");
}

#[test]
fn a_summon_is_not_called_tame() {
    let mut town = Town::new();
    let mara = crate::magic::archmage(&mut town, "Mara");
    town.types(mara, "cast earth elemental");
    town.expect(mara, "look", "With you is a summoned earth elemental");
}

#[test]
fn locking_a_skill_is_not_told_as_a_gain() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.expect_no(mara, "lock tactics", "is now 30");
}
