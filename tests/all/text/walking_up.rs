//! A text player who acts on something in view walks up to it first.

use crate::{inspect::distance, pets::stand, town::Town};

#[test]
fn each_verb_walks_up_and_then_acts() {
    for (setup, line, done) in [
        ("#add horse", "tame horse", "You start to tame"),
        ("#add hire_fighter", "hire fighter", "I am available for hire"),
        ("#add hire_fighter", "pay fighter", "I thank thee"),
        ("#add hire_fighter", "give 30 gold to it", "I thank thee"),
        ("#add horse; #tame horse; stay", "mount horse", "You mount the horse"),
        ("#add horse; #tame horse; stay; #add apple", "feed horse", "The horse eats"),
        ("#add cow; #set cow hits 1", "bandage cow", "You begin applying"),
        ("#add pear; drop pear", "get pear", "You pick up a pear"),
        ("#add bag; drop bag", "put bread in bag", "in the bag"),
        ("#add baker", "buy bread from baker", "loaf of bread"),
    ] {
        let mut town = Town::new();
        let mara = town.player("Mara");
        town.types_all(mara, &[setup, "15n"]);
        let read = town.expect(mara, line, done);
        assert!(read.contains("You walk up to") && !read.contains("too far"), "{line}: {read}");
    }
}

#[test]
fn the_walk_ends_as_soon_as_the_thing_is_in_range() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let cow = town.add_mobile(mara, "cow");
    stand(&town, cow, mara, 16);
    town.expect(mara, "lore cow", "you can only lore tamed creatures");
    assert_eq!(distance(&town, mara, cow), 8);
}

#[test]
fn a_name_keeps_its_meaning_through_the_walk() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let [near, far] = [(); 2].map(|()| town.add_mobile(mara, "hire_fighter"));
    stand(&town, near, mara, -1);
    stand(&town, far, mara, 10);
    town.expect(mara, "give 30 gold to fighter 2", "I thank thee");
    assert_eq!(town.world().mobile(mara).unwrap().owned, [far]);
}

#[test]
fn tame_and_go_to_both_mean_the_wild_horse_and_not_ones_own() {
    for line in ["tame horse", "go to horse"] {
        let mut town = Town::new();
        let mara = town.player("Mara");
        town.types(mara, "#add horse; #tame horse");
        let wild = town.add_mobile(mara, "horse");
        stand(&town, wild, mara, 12);
        town.types(mara, line);
        assert!(distance(&town, mara, wild) <= 3, "{line}");
    }
}

#[test]
fn a_shard_can_have_players_refused_instead() {
    let mut town = Town::with(&["world.walk_up_first=false"]);
    let mara = town.player("Mara");
    town.types(mara, "#add horse; 9n");
    town.expect(mara, "tame horse", "That is too far away.");
}

#[test]
fn words_that_a_command_has_no_use_for_are_refused() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    for (line, usage) in [("quit smoking", "Usage: quit"), ("hide gold", "Usage: hide"), ("track orc", "Usage: track")]
    {
        town.expect(mara, line, usage);
    }
    assert!(town.world().is_online(mara));
}

#[test]
fn the_help_lists_every_profession() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let (read, content) = (town.types(mara, "help professions"), town.world().content.clone());
    for profession in content.professions.keys() {
        assert!(read.contains(profession.as_str()), "{profession}: {read}");
    }
}

#[test]
fn everyday_wordings_work() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types(mara, "#add horse; #tame horse");
    for line in ["get off", "get off the horse", "dismount horse"] {
        town.types(mara, "mount horse");
        town.expect(mara, line, "You dismount");
    }
    town.expect(mara, "mount horse; get off boots", "You put away");
    town.expect(mara, "#set me hits 1; heal me", "You begin applying");
}
