//! The examples in the manual of 0.1.0 run unchanged, and do what it says.

use rusqlite::Connection;

use super::{kept, read_kept};
use crate::ops::program::{Site, assert_has};

fn empty_site() -> Site {
    let site = Site::new();
    site.write("liegeward.toml", "");
    site
}

#[test]
fn the_tutorial_makes_a_sound_shard_that_passes_its_playtest() {
    let (site, shard) = (empty_site(), kept("tutorial"));
    site.succeeds(&["check", "--content", &shard], "");
    site.prints(&["playtest", "--content", &shard, &kept("tutorial/tests")], "", "ok * marsh.play");
    site.prints(
        &["repl", "--clock", "manual", "--seed", "1", "--content", &shard],
        "#go jhelom_paddock\n",
        "marsh hound",
    );
}

#[test]
fn the_snippets_of_templates_and_scripts_do_what_the_manual_says() {
    let (manual, claims) = (kept("manual"), kept("claims"));
    let (snippets, blackout) = (kept("claims/snippets.play"), kept("claims/blackout.play"));
    let site = empty_site();
    site.succeeds(&["check", "--content", &manual], "");
    site.succeeds(&["playtest", "--content", &manual, "--content", &claims, &snippets, &blackout], "");
}

#[test]
fn the_lines_in_the_players_pages_work() {
    empty_site().succeeds(&["playtest", &kept("claims/players.play")], "");
}

#[test]
fn the_playtests_of_the_release_pass() {
    empty_site().prints(&["playtest", &kept("playtests")], "", "ok * two_players.play");
}

#[test]
fn the_sample_playtest_passes_and_prints_its_transcript() {
    empty_site().prints(&["playtest", "--transcript", &kept("taming.play")], "", "It seems to accept you as master.");
}

#[test]
fn piped_lines_are_played_recorded_and_replayed() {
    let site = empty_site();
    let record = ["repl", "--clock", "manual", "--seed", "1", "--record", "first.play"];
    site.prints(&record, "#go sandbox\n#add horse\nlook\n", "Close by is a horse");
    site.prints(&["playtest", "--transcript", "first.play"], "", "You add a horse");
}

#[test]
fn edit_tasks_takes_the_sample_tasks() {
    let site = empty_site();
    let play = |lines: &str| site.succeeds(&["repl", "--clock", "manual", "--set", "world.empty_field=true"], lines);
    let read = play(
        "#power demigod\n#add servant_contract\nuse contract\nSybil\nfemale\n#add small_wine_barrel\n\
         #lua print('barrel=' .. it)\n#set barrel liquid ale\n#set barrel sealed 1\ndrop barrel\n\
         #add beer_stein\ngive stein to Sybil\n",
    );
    let barrel = read.lines().find_map(|line| line.strip_prefix("barrel=")).expect(&read);
    // The sample names a barrel by its id, which a reader replaces too.
    let tavern = read_kept("tasks/tavern.toml").replace("1073742001", barrel);
    let edit = |tasks: &str| format!("#servant Sybil tasks\n{tasks}.\nupdate\nservants\n");

    let read = play(&(edit(&read_kept("tasks/vendor.toml")) + &edit(&tavern) + "talk to Sybil\ndrink\n"));
    for words in ["Sybil * vendor", "Sybil * announce, bartender", "Best ale, 5 gold for 200 g"] {
        assert_has(&read, words);
    }
}

#[test]
fn an_operator_copies_files_backs_up_and_reads_the_database() {
    let site = Site::new();
    site.succeeds(&["init", "templates/data/taming.toml", "scripts/mobiles"], "");
    for path in ["liegeward.toml", "templates/data/taming.toml", "scripts/mobiles/hireling.lua"] {
        assert!(site.world.join(path).is_file(), "{path}");
    }
    site.succeeds(&["repl", "--set", "world.empty_field=true", "--as", "Mara"], "");
    site.succeeds(&["backup", "backup.db"], "");

    let query = "SELECT id, record ->> 'name' FROM mobiles WHERE record ->> 'player' IS NOT NULL";
    let database = Connection::open(site.folder.path().join("backup.db")).unwrap();
    assert_eq!(database.query_row(query, [], |row| row.get::<_, String>(1)).unwrap(), "Mara");
}
